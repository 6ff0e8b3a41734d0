import pytest

from catalog.formats.battlescribe.dataset import Dataset
from catalog.formats.battlescribe.game import compile_dataset
from catalog.games.cache import RulebookCache
from catalog.games.importing import import_battlescribe
from catalog.games.rulebooks import rulebook_of
from catalog.rules import Army, Force, Pick, evaluate_army
from tests.catalog.battlescribe.games import only_game, sample_files
from tests.factories import PlayerFactory


def test_the_cache_drops_the_least_recently_used_past_its_count():
    cache = RulebookCache(most=2)
    cache.put("a", "A", 1)
    cache.put("b", "B", 1)
    cache.get("a")

    cache.put("c", "C", 1)

    assert [cache.get(key) for key in "abc"] == ["A", None, "C"]


def test_the_cache_drops_old_rulebooks_past_its_size_and_always_keeps_the_newest():
    cache = RulebookCache(most_bytes=10)
    cache.put("a", "A", 6)

    cache.put("b", "B", 60)

    assert [cache.get(key) for key in "ab"] == [None, "B"]


def total(rulebook, faction, unit):
    return evaluate_army(rulebook, Army("game", forces=(Force(faction, "company", (Pick(unit),)),))).total


def play(cache, faction, unit):
    return total(cache.get("game", [faction]), faction, unit)


@pytest.fixture
def dataset():
    return Dataset.thawed(only_game(sample_files()).frozen())


def holding(dataset, most_bytes):
    cache = RulebookCache(most_bytes=most_bytes)
    cache.put("game", compile_dataset(dataset), 0, dataset)
    return cache


def compiled(cache):
    return [each.id for each in cache.get("game").factions if each.is_compiled]


def test_a_game_weighs_only_the_files_of_the_factions_in_use(dataset):
    cache = holding(dataset, dataset.size - 1)
    assert play(cache, "lowlanders", "militia") == 30

    assert compiled(cache) == ["lowlanders"]
    assert not dataset.catalogues["highlanders"].is_parsed


def test_a_full_cache_drops_the_faction_that_was_used_least_recently_and_its_file(dataset):
    cache = holding(dataset, dataset.size - 1)
    before = cache.get("game")
    assert [play(cache, "lowlanders", "militia"), play(cache, "highlanders", "captain")] == [30, 50]
    highlanders = before.faction("highlanders").codex

    assert play(cache, "highlanders", "captain") == 50

    assert compiled(cache) == ["highlanders"]
    assert cache.get("game").faction("highlanders").codex is highlanders
    assert not dataset.catalogues["lowlanders"].is_parsed
    # A request that began earlier finishes with what it had, and a later one compiles it again.
    assert total(before, "lowlanders", "militia") == 30
    assert play(cache, "lowlanders", "militia") == 30


def test_players_who_bring_the_same_data_share_its_compiled_factions_under_their_own_ids(site):
    owners = PlayerFactory.create_batch(2)
    revisions = [
        import_battlescribe(sample_files(), "test", lambda owner=owner: owner.pk, game_id)[0].revision
        for owner, game_id in zip(owners, ("mine", "theirs"), strict=True)
    ]
    mine, theirs = map(rulebook_of, revisions)

    assert (mine.id, theirs.id) == ("mine", "theirs")
    assert mine.faction("lowlanders").codex is theirs.faction("lowlanders").codex
