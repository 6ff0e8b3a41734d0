import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from armybuilder.accounts.models import Player
from armybuilder.collection import writer
from armybuilder.collection.models import Holding
from armybuilder.hosting.tidying import tidy
from catalog.formats.bad_input import BadInputError
from catalog.games.publishing import load_bundled_games
from catalog.models import Game
from tests.collection.games import counts, step
from tests.conftest import new_guest
from tests.hosting.conftest import needs_postgres


def give(player, game, **owned):
    holdings = [Holding(name=name, owned=count, painted=painted) for name, (count, painted) in owned.items()]
    writer.take_in(player.pk, game, "slug", "A game", holdings)


def test_signing_in_keeps_the_higher_counts(guest, stranger):
    both, one = Game.objects.all()[:2]
    give(guest.player, both, Rifles=(20, 2), Tank=(1, 1))
    give(guest.player, one, Scouts=(3, 0))
    give(guest.player, None, Riders=(5, 0))
    give(stranger.player, both, Rifles=(10, 10))
    writer.hand_over(guest.player.pk, stranger.player.pk)
    assert counts(stranger.player) == {"Rifles": (20, 10), "Tank": (1, 1), "Scouts": (3, 0), "Riders": (5, 0)}
    assert not guest.player.collections.exists()


def test_signing_in_loses_nothing_to_a_limit(guest, stranger, monkeypatch):
    monkeypatch.setattr(writer, "MOST_HOLDINGS", 1)
    game = Game.objects.first()
    give(guest.player, game, Rifles=(20, 2))
    give(stranger.player, game, Tank=(1, 1))
    writer.hand_over(guest.player.pk, stranger.player.pk)
    assert counts(stranger.player) == {"Rifles": (20, 2), "Tank": (1, 1)}


def test_past_a_limit_nothing_changes(guest, monkeypatch):
    monkeypatch.setattr(writer, "MOST_HOLDINGS", 2)
    monkeypatch.setattr(writer, "MOST_GAMES", 1)
    first, second = Game.objects.all()[:2]
    give(guest.player, first, Rifles=(1, 0))
    with pytest.raises(BadInputError, match="at most 2 different units"):
        give(guest.player, first, Rifles=(5, 0), Tank=(1, 0), Scouts=(1, 0))
    with pytest.raises(BadInputError, match="at most 1 games"):
        give(guest.player, second, Tank=(1, 0))
    assert counts(guest.player) == {"Rifles": (1, 0)}


def test_a_guest_who_has_only_a_collection_is_not_tidied(guest, stranger):
    step(guest, "sluice-guard", "owned+1")
    Player.objects.update(last_seen=timezone.now() - timedelta(days=60))
    tidy()
    assert list(Player.objects.all()) == [guest.player]


@needs_postgres
def test_taps_at_once_are_all_counted(transactional_db):
    load_bundled_games()
    guest, start = new_guest(), threading.Barrier(6)

    def tap(_):
        try:
            start.wait()
            return step(guest, "sluice-guard", "owned+1").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(tap, range(6))) == {200}
    assert counts(guest.player) == {"Sluice Guard": (6, 0)}
