"""A save does no more work in a big game. The times are in tests/benchmarks/editor.py."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.games import drafts, own_games
from tests.catalog.editor.big_games import SAVES, big_game, send


@pytest.fixture
def items_read(monkeypatch):
    """Few queries can still read every row, so the units and weapons that come back are counted too."""
    read, read_part = [], drafts.read_part

    def counting(game, part, ids=None):
        items = read_part(game, part, ids)
        read.extend(items if part in ("units", "weapons") else ())
        return items

    monkeypatch.setattr(drafts, "read_part", counting)
    return read


@pytest.mark.parametrize(
    "names", [["a unit"], pytest.param(SAVES, marks=pytest.mark.slow)], ids=["one", "all"]
)
def test_a_save_makes_as_many_queries_and_reads_as_much_whatever_the_games_size(guest, items_read, names):
    work = []
    for units in (10, 60):
        game, counts = own_games.start_game(guest.player.pk, big_game(units)), {}
        for turn, name in enumerate(names, 100):
            form = SAVES[name](guest, f"/editor/games/{game.handle}/", turn)
            items_read.clear()
            with CaptureQueriesContext(connection) as queries:
                page = send(guest, form)
                if "/edit/" in page:
                    guest.get(page)
            counts[name] = len(queries), len(items_read)
        assert game.steps.count() == len(names) - ("an undo" in counts)
        work.append(counts)
    assert work[0] == work[1]
    assert work[0]["a unit"][0] < 300  # With the page that follows.
