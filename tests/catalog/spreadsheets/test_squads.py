"""Sheets of models, options and limits, as an author types them."""

import re
from pathlib import Path

import pytest

from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.plan import plan_files, plan_import
from catalog.formats.spreadsheets.planned import HeadsError
from catalog.formats.spreadsheets.taken_for import choices_in
from tests.catalog.packs.orchard import orchard
from tests.catalog.spreadsheets.conftest import imported, new_game, planned, workbook
from tests.games import packs

SQUAD = {
    "Units": [["Name", "Nation", "Type", "Points"], ["Reed Guard", "Fenfolk", "Infantry", 45]],
    "Models": [
        ["Unit", "Model", "Number", "Leader", "Move", "Weapons"],
        ["Reed Guard", "Reeve", 1, "x", '6"', "Sabre & Pistol"],
        [None, "Guard", 4, None, '5"', "Pike"],
    ],
    "Upgrades": [
        ["Unit", "Option", "Cost", "Model", "Weapons", "Replaces", "Max", "For every", "Adds model"],
        ["Reed Guard", "More guards", "8 pts", None, None, None, 5, None, "Guard"],
        [None, "Thrower", 8, "Guard", "Fire Pot", "Pike", 1, 5],
        [None, "Great axe", "free", "Reeve", "Great Axe", "Sabre and Pistol"],
    ],
    "Limits": [["Type", "Min", "Max"], ["Infantry", 1, 3], ["Infantry", None, "50%"]],
    "Weapons": [["Name", "Range"], ["Sabre", 1], ["Pistol", 8]],
}


def test_a_real_squad_is_typed_into_a_new_game():
    pack = imported(workbook(**SQUAD), new_game(), "army.xlsx")
    (unit,) = pack.units
    assert [(e.name, e.count, e.leads, [w.weapon for w in e.weapons]) for e in unit.models] == [
        ("Reeve", 1, True, ["sabre", "pistol"]),
        ("Guard", 4, False, ["pike"]),
    ]
    assert (unit.cost, unit.models[1].profiles[0].stats) == (45, {"Move": '5"'})
    assert [each.model_dump(exclude_defaults=True, exclude={"name"}) for each in unit.options] == [
        {"id": "more-guards", "cost": 8, "most": 5, "adds_model": "guard"},
        {"id": "thrower", "cost": 8, "model": "guard", "for_every": 5}
        | {"weapons": [{"weapon": "fire-pot", "replaces": "pike"}]},
        {"id": "great-axe", "model": "reeve", "gives_up": ["pistol"]}
        | {"weapons": [{"weapon": "great-axe", "replaces": "sabre"}]},
    ]
    assert pack.limits == [
        s.Limit(categories=["infantry"], least=1, most=3),
        s.Limit(categories=["infantry"], measure="percent", most=50),
    ]
    assert imported(workbook(**SQUAD), pack, "army.xlsx") == pack


def test_pasted_rows_are_known_by_their_heads():
    plan = planned("Unit\tOption\tPoints\nSquad\tBows\t12\n", file="The pasted text")
    assert [(row.name, row.verb, row.details) for row in plan.rows] == [
        ("Squad: Bows", "Change", ["Points: 10 → 12"])
    ]
    assert plan.pack.units[0].options[0].weapons == orchard().units[0].options[0].weapons


def test_an_option_changes_stats_and_weapons():
    rows = 'Unit,Option,Stat changes,New stats,Weapon changes\nSquad,Steel,"Aim -1, +1 Wounds",Move: 7,'
    option = imported(rows + "Sling (Range = 24; Rate +1)\n").units[0].options[-1]
    assert (option.stat_shifts, option.stat_values) == ({"Aim": -1, "Wounds": 1}, {"Move": "7"})
    assert option.weapon_changes == [
        s.WeaponChange(weapon="sling", stat_values={"Range": "24"}, stat_shifts={"Rate": 1})
    ]


def test_a_total_under_options_is_no_option():
    plan = planned("Unit,Option,Points\nSquad,Horn,2\nTotal,,2\n")
    assert plan.summary == "1 option added; ignored the total in row 3"


def test_units_share_a_set_of_options():
    sheets = {
        "Units": [["Name", "Option sets"], ["Squad", "Kit (Boss)"], ["Sprayer", "Kit"]],
        "Options": [["Option set", "Option", "Points"], ["Kit", "Horn", 2]],
    }
    pack = imported(workbook(**sheets))
    assert [each.name for each in pack.option_sets[0].options] == ["Horn"]
    assert [[e.model for e in unit.option_sets] for unit in pack.units] == [["boss"], [], [None]]


def test_a_limit_on_the_same_things_is_changed_and_another_is_added():
    rows = 'Category,Detachment,Max,Per,Per category\nInfantry,Foot,4\nSupport,,1,2,"Infantry, Armour"\n'
    first, _, added = imported(rows).limits
    assert (first.most, added.per, added.per_categories) == (4, 2, ["infantry", "armour"])


def test_a_models_change_holds_beside_an_export_of_units_that_is_as_it_was():
    files = [
        ("units.csv", b"Name,Models,Aim\nSprayer,2,5+\n"),
        ("models.csv", b"Unit,Model,Aim\nSprayer,Sprayer,3+\n"),
    ]
    assert plan_files(orchard(), files).pack.units[2].models[0].profiles[0].stats["Aim"] == "3+"


def test_a_new_units_row_cannot_contradict_its_models():
    sheets = {"Units": [["Name", "Models"], ["Band", 5]], "Models": [["Unit", "Model"], ["Band", "Chief"]]}
    (row,) = planned(workbook(**sheets)).errors
    assert (row.place, row.error[:36]) == (
        "sheet Units, row 2, column B (Models)",
        "Band has rows on the sheet of models",
    )


@pytest.mark.parametrize(
    ("rows", "place", "cause"),
    [
        (
            "Unit,Option\nSqaud,Horn",
            "A (Unit)",
            "“Sqaud” is not among the units of this game; is it “Squad”?",
        ),
        ("Unit,Option\n,Horn", "A (Unit)", "must name the one unit or option set"),
        ("Unit,Option,For model\nSquad,Horn,Chief", "C (For model)", "the models of Squad: Boss, Gnome"),
        ("Unit,Option,Replaces\nSquad,Horn,Lance", "C (Replaces)", "“Lance” is not among the weapons"),
        ("Unit,Option,Most\nSquad,Horn,lots", "C (Most)", "“lots” is not a whole number"),
        ("Unit,Option,Most\nSquad,Horn,2000", "C (Most)", "less than or equal to 1000"),
        ("Unit,Option,Default\nSquad,Horn,maybe", "C (Default)", "neither yes nor no"),
        ("Unit,Option,Stat changes\nSquad,Horn,faster", "C (Stat changes)", "such as Aim +1"),
        ("Category,Max\nInfantri,1", "A (Categories)", "is it “Infantry”?"),
        ("Category,Max,Scope\nInfantry,1,table", "C (Scope)", "'detachment' or 'list'"),
        ("Category,Min,Max\nSupport,3,1", "", "has a minimum above its maximum"),
        ("Unit,Option,Weapons,Replaces\nSprayer,Bows,Bow,Sling", "", "which no such model carries"),
    ],
)
def test_a_wrong_cell_is_named_with_its_cause(rows, place, cause):
    (row,) = planned(rows).errors
    assert row.place == "row 2" + (place and f", column {place}")
    assert cause in row.error


def test_a_unit_has_room_for_a_thousand_options():
    (row,) = planned("Unit,Option\n" + "".join(f"Sprayer,Nozzle {n}\n" for n in range(1001))).errors
    assert (row.place[:8], row.error) == ("row 1002", "an import may leave at most 1,000 options here")


def test_reading_stops_after_a_hundred_wrong_rows():
    assert len(planned("Name,Points\n" + "".join(f"Unit {n},lots\n" for n in range(150))).errors) == 100


def test_the_examples_of_the_guide_make_a_squad():
    guide = (Path(__file__).parents[3] / "docs" / "spreadsheets.md").read_text(encoding="utf-8")
    pack = packs()["world-at-war"]
    sheets = re.findall(r"(?s)```csv\n(.*?)```", guide)
    plan = plan_files(pack, [(f"{number}.csv", each.encode()) for number, each in enumerate(sheets)])
    squad = plan.pack.units[-1]
    assert (plan.errors, [model.count for model in squad.models]) == ([], [1, 4])
    assert [(each.cost, each.for_every) for each in squad.options] == [(12, None), (15, 5)]
    assert [(each.most, each.measure) for each in plan.pack.limits] == [
        (3, "count"),
        (1, "count"),
        (25, "percent"),
    ]


def test_the_plan_says_what_it_took_each_sheet_and_column_for():
    plan = planned(
        workbook(Army=[["Name", "Nation", "Painted"], ["Scouts", "Moles", "yes"]], Todo=[["Glue"]])
    )
    assert list(map(str, plan.sheets)) == [
        "units.csv, sheet Army: read as units (Name, Nation → Faction, Painted → left out)",
        "units.csv, sheet Todo: left out",
    ]


def test_the_author_says_what_a_sheet_and_its_columns_are():
    data = b"Bezeichnung;Weite;Gewicht\nRake;2;9\n"
    with pytest.raises(HeadsError) as caught:
        plan_import(orchard(), data)
    choices = choices_in(caught.value.sheets) | {"sheet-0": "weapons"}
    with pytest.raises(HeadsError, match="needs a column “Name”") as caught:
        plan_import(orchard(), data, choices=choices)
    keys = [column.key for column in caught.value.sheets[0].columns]
    choices |= dict(zip(keys, ["is-name", "is-range", "new-stat"], strict=True))
    plan = plan_import(orchard(), data, choices=choices)
    assert (plan.pack.weapons[-1].name, plan.pack.weapons[-1].stats) == (
        "Rake",
        {"Range": "2", "Gewicht": "9"},
    )
    assert choices_in(plan.sheets) == choices


@pytest.mark.parametrize(
    "data", [workbook(**SQUAD), b"Name,Pluck,Weapon 1,Weapon 2,,Army\nMouse,3,Pin,Tack,x,Shed\n"]
)
def test_choosing_what_was_guessed_changes_nothing(data):
    guessed = plan_import(new_game(), data)
    assert plan_import(new_game(), data, choices=choices_in(guessed.sheets)).pack == guessed.pack
