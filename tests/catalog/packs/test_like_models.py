"""Several like models that come with a unit: what a required group gives them, and how they are listed."""

import pytest

from armybuilder.sheets.tables import sheet_tables
from catalog.display.tables import stat_tables
from catalog.formats.packs.files import read_pack
from catalog.rules import details_of, parts_of
from tests.catalog.packs.fen import (
    GUARDS,
    HEAD,
    kit,
    n,
    one_unit,
    said,
    swap,
    taking,
    unit_of,
    unit_text,
)

UNARMED = "{id: guard, name: Guard, count: 5}"
MORE = "more, adds_model: guard, most: 5, cost: 9"
POT = f"pot, model: guard, cost: 8, {swap('sabre', 'pot')}"
TEAM = f"team, model: guard, team: 2, cost: 20, {swap('sabre', 'gun')}"
BOWS = f"bows, per_model: true, cost: 3, {swap('sabre', 'bow')}"


def arms(most=1, cost=0):
    return [
        f"sabre, model: guard, group: Arms, is_default: true, most: {most}, cost: {cost}, weapons: [sabre]",
        f"axe, model: guard, group: Arms, most: {most}, cost: 2, weapons: [axe]",
    ]


# The unit's models and options; what is picked; the total, and the weapons on the sheet.
CASES = {
    "all have the default": ([UNARMED, *arms()], ["sabre"], 45, {"sabre": 5}),
    "but those that choose": ([UNARMED, *arms(5)], [n(2, "axe")], 49, {"sabre": 3, "axe": 2}),
    "extra ones too": ([UNARMED, *arms(), MORE], ["axe", n(2, "more")], 65, {"sabre": 6, "axe": 1}),
    "beside their own": ([GUARDS, *arms(5)], ["axe"], 47, {"pike": 5, "sabre": 4, "axe": 1}),
    "each pays": ([UNARMED, *arms(5, 1), MORE], ["sabre", "axe", "more"], 61, {"sabre": 5, "axe": 1}),
    "one may swap it": ([UNARMED, *arms(), POT], ["sabre", "pot"], 53, {"sabre": 4, "pot": 1}),
    "so may a team": ([UNARMED, *arms(), TEAM], ["sabre", "team"], 65, {"sabre": 3, "gun": 1}),
    "so may the unit": ([UNARMED, *arms(), BOWS], ["axe", "bows"], 59, {"bow": 4, "axe": 1}),
    "a choice for one armed model": ([GUARDS, *arms()], ["sabre"], 45, {"pike": 5, "sabre": 1}),
    "a priced choice for one": ([UNARMED, *arms(1, 10)], ["sabre"], 55, {"sabre": 1}),
}


@pytest.mark.parametrize(("unit", "picks", "total", "weapons"), CASES.values(), ids=CASES)
def test_a_required_group_arms_every_model(unit, picks, total, weapons):
    evaluation = taking(one_unit(*unit), *picks)
    assert (said(evaluation), evaluation.total, kit(evaluation)) == ([], total, weapons)


def test_a_second_of_a_lone_armed_model_has_to_choose_too():
    pack = one_unit("{id: guard, name: Guard, weapons: [pike]}", *arms(), MORE)
    assert said(taking(pack, "sabre", "more")) == ["More needs 1 from “Arms”, and has none."]
    assert kit(taking(pack, "sabre", n(1, "more", "axe"))) == {"pike": 2, "sabre": 1, "axe": 1}


def test_a_model_is_not_listed_as_its_weapon():
    options = (f"{key}, model: guard, most: 2, {swap('pike', 'pot')}" for key in ("pot", "thrower"))
    unit = unit_of(taking(one_unit(GUARDS, *options), n(2, "pot"), "thrower"))
    assert [part.title for part in parts_of(unit)[1:]] == ["2 × Guard", "2 × Guard (Pot)", "Thrower"]


@pytest.mark.parametrize("weapons", ["bow, pike", "pike, bow"])
@pytest.mark.parametrize("lay_out", [stat_tables, sheet_tables])
def test_weapon_tables_follow_the_pack(weapons, lay_out):
    head = HEAD.replace("[Range]}]", "[Range]}, {id: hand, name: Hand, for_weapons: true, stats: [Reach]}]")
    head = head.replace("name: Pike", "name: Pike, table: hand")
    unit = unit_text(f"{{id: guard, name: Guard, weapons: [{weapons}]}}")
    guard = parts_of(unit_of(taking(read_pack(f"{head}units: [{unit}]".encode()))))[1]
    tables = lay_out(("", profile) for profile in details_of(guard.node).profiles)
    assert [table.name for table in tables] == ["Weapon", "Hand"]
