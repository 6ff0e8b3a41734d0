"""The made-up example game says all that a pack can, and leaves nothing to check by hand."""

import json

import pytest
from pydantic import BaseModel

from catalog.formats.list_files import read_list_file, write_list_file
from catalog.formats.packs import schema
from catalog.formats.packs.references import walk
from catalog.formats.packs.unknowns import find_unknowns
from catalog.games.publishing import load_bundled_games
from catalog.models import Game
from catalog.rules import make_legal
from tests.catalog.editor.conftest import Editor
from tests.factories import GameFactory
from tests.games import evaluated, packs, rulebook
from tests.sheets.pdf_pages import pages_of
from tests.sheets.reading import page_text, squeezed

PACK, BOOK = packs()["brinewick-example"], rulebook("brinewick-example")
WARDENS, CLANS = "sluice-wardens", "kiln-clans"
# These tell where a source is lacking or unclear, and a game of our own has no such place.
ABOUT_A_SOURCE = {"Pack.gaps", "Pack.lacks", "Pack.readings", "Sourced.readings", "Stats.stat_readings"}


def company(faction, *picks, kind="raiding"):
    return {"faction": faction, "type": kind, "picks": list(picks)}


def unit(key, *picks, **counts):
    counted = [{"entry": name.replace("_", "-"), "count": count} for name, count in counts.items()]
    return {"entry": key, "picks": [*picks, *counted]}


def played(*forces, **fields):
    file = {"format": 1, "game": PACK.id, "limits": {"points": 1000}, "forces": forces}
    return evaluated(read_list_file(json.dumps(file | fields).encode()).army)


def declared(kind, field):
    return f"{next(each for each in reversed(kind.__mro__) if field in _fields(each)).__name__}.{field}"


def _fields(kind):
    return kind.model_fields if issubclass(kind, schema.Schema) else {}


def test_every_field_of_a_pack_is_used():
    kinds = [each for each in vars(schema).values() if isinstance(each, type) and issubclass(each, BaseModel)]
    every = {
        declared(kind, field) for kind in set(kinds) - {schema.Gap, schema.Reading} for field in _fields(kind)
    }
    used = {
        declared(type(item), field)
        for item in (PACK, *(item for _, item in walk(PACK)))
        for field in item.model_dump(exclude_defaults=True)
    }
    assert every - used == {*ABOUT_A_SOURCE, "Pack.format"}


def test_it_has_two_whole_armies_with_choices_and_nothing_unknown():
    assert (len(PACK.factions), len(PACK.units)) == (2, 24)
    assert all(each.options for each in PACK.units)
    assert find_unknowns(PACK) == []


@pytest.mark.parametrize("limits", [{}, {"points": 500}], ids=["no limit", "500 points"])
@pytest.mark.parametrize("kind", ["line", "raiding"])
@pytest.mark.parametrize("faction", [WARDENS, CLANS])
def test_a_new_list_is_made_plainly_legal(faction, kind, limits):
    start = played(company(faction, kind=kind), limits=limits)
    assert start.verdict == "illegal"
    assert make_legal(start).result.verdict == "legal"


GANG, GUARD, MILITIA = "brickfield-gang", "sluice-guard", "polder-militia"
CLAN_CORE = ("kiln-mother", GANG, GANG)


def wardens(*picks):
    return [company(WARDENS, "lock-captain", MILITIA, MILITIA, *picks, kind="line")]


def clans(*picks):
    return [company(CLANS, *CLAN_CORE, *picks, kind="line")]


def scouts(rifles):
    return unit("stilt-scouts", {**unit("stilt-scout", "long-rifle"), "count": rifles}, stilt_scout=1)


# The points of the legal list, that list, and one that breaks the rule. The cores cost 105 and 134.
RULES = {
    "for every five models": (
        234,
        wardens(unit(GUARD, extra_gateman=5, eel_gun=2)),
        wardens(unit(GUARD, extra_gateman=4, eel_gun=2)),
    ),
    "for every five of a kind": (
        216,
        clans(unit(GANG, extra_hod_carrier=5, ember_pot=2)),
        clans(unit(GANG, extra_hod_carrier=4, ember_pot=2)),
    ),
    "once per list": (
        180,
        wardens(unit(GUARD, "old-colours")),
        wardens(unit(GUARD, "old-colours"), unit("lock-captain", "old-colours")),
    ),
    "one faction's limit": (255, wardens(*["seawall-battery"] * 2), clans(*["slag-battery"] * 2)),
    "per several categories": (
        155,
        [company(WARDENS, GUARD, unit("causeway-riders", "pistol"), "harpoon-team")],
        wardens("harpoon-team", "harpoon-team"),
    ),
    "allies": (
        147,
        [*wardens(), company(CLANS, GANG)],
        [*wardens(), company(CLANS, *[unit(GANG, extra_hod_carrier=10)] * 3)],
    ),
    "two different of a group": (
        160,
        wardens(unit("lock-captain", "storm-lantern", "signal-horn")),
        wardens(unit("lock-captain", "storm-lantern", "signal-horn", "spyglass")),
    ),
    "teams": (
        211,
        wardens(unit("lockgate-marines", swivel_gun=2)),
        wardens(unit("lockgate-marines", swivel_gun=3)),
    ),
    "a weapon's stat": (
        197,
        clans(unit("ridge-crossbows", "steel-bows", "barbed-bolts")),
        wardens(unit("seawall-battery", "mud-mortar", "rifled-barrel")),
    ),
    "two weapons for one": (
        156,
        wardens(unit("lock-captain", "great-maul")),
        wardens(unit("lock-captain", "great-maul", "scattergun")),
    ),
    "a cap across picked models": (158, wardens(scouts(2)), wardens(scouts(3))),
}


@pytest.mark.parametrize(("points", "legal", "illegal"), RULES.values(), ids=RULES)
def test_its_rules_hold_as_its_book_gives_them(points, legal, illegal):
    evaluation = played(*legal)
    assert (evaluation.total, list(evaluation.findings)) == (points, [])
    assert played(*illegal).verdict == "illegal"


def test_a_list_that_sets_no_year_is_in_the_games_own():
    strider = clans(unit("chimney-strider", "glazed-strider"))
    (problem,) = played(*strider).findings
    assert problem.message == "The Glazed Strider entered service in 1874, and this list is set in 1873."
    assert played(*strider, year=1874).verdict == "legal"


def test_a_site_from_before_the_game_gains_it(site):
    game = Game.objects.filter(slug=PACK.id)
    game.update(current=None)
    game.delete()
    assert [each.name for each in load_bundled_games()] == [PACK.name]
    assert Game.objects.listed_for(None).published().filter(slug=PACK.id).exists()


@pytest.mark.slow
def test_an_author_sets_the_usual_year_within_bounds(guest):
    editor = Editor(guest, GameFactory(owner=guest.player, pack=packs()["world-at-war"]))
    label = "Year of a list that sets none"
    assert [editor.open("about").send({label: typed}).status_code for typed in ("0", "100000")] == [400] * 2
    editor.save("about", changes={label: "1942"})
    editor.game.refresh_from_db()
    assert editor.pack.default_year == 1942


@pytest.mark.parametrize(
    "options", [["text"], ["markdown"], ["html"], ["pdf"], ["pdf", "--cards"]], ids=" ".join
)
def test_every_sheet_says_that_the_game_is_made_up(program, tmp_path, options):
    listed, sheet = tmp_path / "list.yaml", tmp_path / "sheet"
    listed.write_text(write_list_file(played(*wardens()).army), encoding="utf-8")
    program("sheet", "--format", *options, "-o", sheet, listed)
    text = (
        page_text(pages_of(sheet.read_bytes())[0])
        if "pdf" in options
        else squeezed(sheet.read_text(encoding="utf-8"))
    )
    assert squeezed("made-up example") in text
