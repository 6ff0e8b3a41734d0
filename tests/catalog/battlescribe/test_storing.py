"""A stored game opens as the same game, and parses no more than is needed."""

import pytest

from catalog.formats.battlescribe import dataset as datasets
from catalog.formats.battlescribe import markup
from catalog.formats.battlescribe.dataset import Dataset
from catalog.formats.battlescribe.game import compile_dataset
from tests.battlescribe_xml import entry, files, named, zipped
from tests.catalog.battlescribe.games import BARE, only_game

DRAWS_ON_LIBRARY = {
    "catalogueLinks": [named("link", targetId="library")],
    "selectionEntries": [entry("scout")],
}
FILES = files(
    BARE,
    DRAWS_ON_LIBRARY,
    {"costTypes": [named("fuel", defaultCostLimit=9)], "selectionEntries": [entry("tank")]},
    DRAWS_ON_LIBRARY,
    {"id": "library", "library": True, "selectionEntries": [entry("mule")]},
)


@pytest.fixture
def parsed(monkeypatch):
    """The name of each whole file that is parsed, in turn."""
    names, parse = [], markup.parse
    whole = {data for _, data in FILES}
    monkeypatch.setattr(
        markup, "parse", lambda data, name: (data in whole and names.append(name)) or parse(data, name)
    )
    return names


def as_first_released(dataset):
    return zipped((f"{place:04}/{file.file_name}", file.data) for place, file in enumerate(dataset.files))


@pytest.mark.parametrize(
    "store",
    [Dataset.frozen, as_first_released, lambda each: Dataset.thawed(each.frozen()).frozen()],
    ids=["now", "first release", "twice"],
)
def test_a_stored_game_is_the_same_game(store):
    def said(dataset):
        ids = [dataset.defines(key) for key in ("tank", "fuel", "system", "tan", "horse", "")]
        kept = [(file.file_name, file.name, file.data) for file in dataset.files]
        return ids, kept, dataset.content_hash, dataset.size, compile_dataset(dataset).costs

    dataset = only_game(FILES)
    assert said(Dataset.thawed(store(dataset))) == said(dataset)
    assert said(dataset)[0] == [True, True, True, False, False, False]


def test_a_faction_parses_only_the_files_that_it_draws_on(parsed):
    stored = only_game(FILES).frozen()
    parsed.clear()
    book = compile_dataset(Dataset.thawed(stored))
    assert ([cost.id for cost in book.costs], parsed) == (["pts", "fuel"], ["game.gst"])
    assert list(book.faction("faction-1").codex.menu.slots) == ["scout", "mule"]
    assert parsed == ["game.gst", "faction-1.cat", "faction-4.cat"]


@pytest.mark.parametrize(("room", "times"), [(datasets.MOST_PARSED, 1), (0, 2)])
def test_going_through_a_game_keeps_a_library_parsed_while_there_is_room(parsed, monkeypatch, room, times):
    monkeypatch.setattr(datasets, "MOST_PARSED", room)
    dataset = only_game(FILES)
    for file in dataset.one_at_a_time():
        assert dataset.find(file, "entry", "horse") is None
    assert parsed.count("faction-4.cat") == times
