import gc

import pytest

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import LARGEST_ARCHIVE, File
from catalog.games import importing
from catalog.games.importing import import_battlescribe
from catalog.games.rulebooks import rulebook_of
from catalog.games.search import matching
from catalog.models import Game, IndexRow, Revision, RevisionContent
from tests.battlescribe_xml import entry, files, repository
from tests.catalog.battlescribe.bad_games import BAD_GAMES
from tests.catalog.battlescribe.games import BARE, SYSTEM, sample_files
from tests.factories import PlayerFactory

pytestmark = pytest.mark.usefixtures("site")


def stored():
    return [model.objects.count() for model in (Game, Revision, RevisionContent, IndexRow)]


def imported(given, player=None, **options):
    (one,) = import_battlescribe(given, "test", (lambda: player.pk) if player else None, **options)
    return one


def test_an_import_tells_its_progress_and_reports_factions_and_units():
    steps = []
    report = imported(sample_files(), progress=steps.append).revision.report
    assert steps == [
        "Unpacking test",
        *(f"Reading {file.name}" for file in sample_files()[:2]),
        "Indexing Highlanders",
        f"Reading {sample_files()[2].name}",
        "Indexing Lowlanders",
        "Saving",
    ]
    assert (report["factions"], report["units"]) == ([["Highlanders", 2], ["Lowlanders", 1]], 3)
    assert gc.isenabled()


def test_units_are_indexed_at_their_starting_cost_beside_weapons_and_rules():
    rows = imported(sample_files()).revision.index.all()
    assert [(row.name, row.cost, row.category_name) for row in matching(rows, "SCOUT")] == [
        ("Scout squad", 22, "Troops")
    ]
    assert [(row.kind, row.faction_keys) for row in matching(rows, "morale")] == [
        ("rule", ["highlanders", "lowlanders"])
    ]
    assert [row.text for row in matching(rows, "carbine")] == ['Range 12"']


def test_search_ignores_accents_and_puts_names_that_start_with_the_words_first():
    units = [entry("a", name="Gebirgsjäger"), entry("b", name="Jäger squad"), entry("c", name="Pioneers")]
    rows = imported(files(BARE, {"selectionEntries": units})).revision.index.all()
    assert [row.name for row in matching(rows, "jager")] == ["Jäger squad", "Gebirgsjäger"]


def test_the_same_data_in_another_wrapping_adds_nothing():
    first, before = imported(sample_files()), stored()
    again = imported([repository(sample_files())])
    assert (first.is_new, again.is_new, again.revision, stored()) == (True, False, first.revision, before)


def test_changed_data_adds_a_revision_and_leaves_the_old_one_as_it_was():
    old, new = imported(sample_files()), imported(sample_files(scout_cost=12))
    assert (new.is_new, new.game, new.game.current, new.game.revisions.count()) == (
        True,
        old.game,
        new.revision,
        2,
    )
    squads = [rulebook_of(each.revision).factions[0].codex.menu.find("scout-squad") for each in (old, new)]
    assert [squad.entry.menu.find("scout").entry.costs["pts"] for squad in squads] == [10, 12]


def test_a_players_import_never_touches_the_sites_game_or_another_players():
    site = imported(sample_files())
    games = [imported(sample_files(cost), PlayerFactory()).game for cost in (11, 12)]
    assert len({site.game, *games}) == 3
    assert [game.visibility for game in (site.game, *games)] == ["listed", "private", "private"]
    assert Game.objects.get(pk=site.game.pk).current == site.revision


def test_another_game_of_the_same_name_gets_an_id_of_its_own():
    first, second = imported(sample_files()), imported(files({**SYSTEM, "id": "second-edition"}, {}))
    assert first.game.slug == "border-skirmish"
    assert second.game.slug.startswith("border-skirmish-")


def test_an_id_that_another_game_has_is_refused():
    taken = Game.objects.first().slug
    with pytest.raises(BadInputError, match=f"another game has the id “{taken}”"):
        imported(sample_files(), game_id=taken)


def test_a_game_system_with_no_catalogues_is_its_own_faction():
    report = imported(files({**BARE, "selectionEntries": [entry("gang")]})).revision.report
    assert report["factions"] == [["Test Game", 1]]


@pytest.mark.parametrize("case", BAD_GAMES)
def test_bad_data_is_refused_by_file_and_cause_and_leaves_nothing(case):
    make, message = BAD_GAMES[case]
    given, before = make(), stored()
    with pytest.raises(BadInputError, match=f"^{message}"):
        import_battlescribe(given, given[0].name)
    assert stored() == before
    assert gc.isenabled()


def test_an_archive_past_the_limit_is_refused_unopened():
    with pytest.raises(BadInputError, match=r"big\.zip: an archive may be at most 100 MB"):
        imported([File("big.zip", b"PK".ljust(LARGEST_ARCHIVE + 1))])


def test_when_a_second_game_cannot_be_saved_the_first_is_not_kept(monkeypatch):
    monkeypatch.setattr(importing, "MOST_IMPORTED_GAMES", 1)
    player, before = PlayerFactory(), stored()
    with pytest.raises(BadInputError, match="which is the most"):
        imported([*sample_files(), *files({**BARE, "id": "other"})], player)
    assert stored() == before


def test_a_game_with_the_most_revisions_takes_no_new_one_but_still_knows_its_own(monkeypatch):
    monkeypatch.setattr(importing, "MOST_REVISIONS", 1)
    player = PlayerFactory()
    imported(sample_files(), player)
    assert not imported(sample_files(), player).is_new
    with pytest.raises(BadInputError, match="revisions, which is the most"):
        imported(sample_files(11), player)
