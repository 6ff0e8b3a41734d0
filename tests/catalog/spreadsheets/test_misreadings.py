"""Sheets as people type them, that could be taken for something that they do not say."""

from decimal import Decimal

import pytest

from catalog.formats.bad_input import BadInputError
from catalog.formats.spreadsheets.exporting import write_spreadsheet
from catalog.formats.spreadsheets.plan import plan_files
from tests.catalog.spreadsheets.conftest import imported, new_game, planned, workbook
from tests.games import packs


def unit_of(text):
    (unit,) = imported(text, new_game()).units
    return unit


def stats_of(pack):
    return [stat.name for table in pack.tables for stat in table.stats]


@pytest.mark.parametrize(
    ("file", "heads", "kind"),
    [
        ("weapons.csv", "Name,Range,Damage", "weapons"),
        ("my/Fen Armoury (2).csv", "Name,Type,Range,Points", "weapons"),
        ("weapons.csv", "Name,Pluck", "weapons"),
        ("weapon_list.tsv", "Name,Strength,AP", "weapons"),
        ("The pasted text", "Name,Range,Damage", "weapons"),
        ("Book1.csv", "Name,Type,Rng,ROF,Special Rules", "weapons"),
        ("units.csv", "Weapon,Range", "weapons"),
        ("units.csv", "Name,Range,Damage", "units"),
        ("Book1.csv", "Name,Move,Range,Damage", "units"),
        ("Book1.csv", "Name,Points,Range", "units"),
        ("Book1.csv", "Name,Weapon,Range,Damage", "units"),
        ("heavy weapons.csv", "Name,Faction,Points", "units"),
        ("weapon teams.csv", "Name,Range", "units"),
        ("weapons.csv", "Name,Move,Wounds", "units"),
        ("models.csv", "Name,Points,Move", "units"),
        ("scenario.csv", "Name,Points", "units"),
        ("Book1.csv", "Unit,Faction,Points,Min,Max,Move", "units"),
    ],
)
def test_a_sheet_is_what_its_name_and_its_heads_say(file, heads, kind):
    plan = planned(f"{heads}\nEel Spear{',1' * heads.count(',')}\n", new_game(), file)
    assert [(row.kind, row.verb) for row in plan.rows] == [(kind, "Add")]


def test_a_sheet_of_weapons_gives_its_stats_to_weapons():
    pack = imported("Name,Range,Damage\nEel Spear,12,D6\n", new_game(), "weapons.csv")
    assert (pack.units, pack.weapons[0].stats) == ([], {"Range": "12", "Damage": "D6"})


def test_options_with_no_unit_do_not_become_units():
    with pytest.raises(BadInputError, match="row 1: a sheet of options needs a column “Unit”"):
        planned("Name,Points\nBanner,5\n", file="options.csv")


@pytest.mark.parametrize(
    "rows",
    [
        'Scouts,"6"","12"",40\n',
        'Scouts,"6"",12",40\n',
        'Scouts,"6,12",40\n',
        'Scouts,6,"12"",40',
        'Scouts,6,12,"40\n',
        'Scouts,"6,12,40\nSpies,5",10,30\n',
        'Scouts,"6"",12,40\nSpies,"5"",10,30\n',
    ],
)
@pytest.mark.parametrize("mark", ",;\t")
def test_an_open_quotation_mark_is_refused_by_its_row(rows, mark):
    try:
        (row,) = planned(f"Name,Move,Range,Points\n{rows}".replace(",", mark), new_game()).errors
        message = f"{row.place}: {row.error}"
    except BadInputError as error:
        message = str(error)
    assert "row 2" in message
    assert "a quotation mark opens a cell and never closes it" in message


@pytest.mark.parametrize("cells", ['6",12"', '"6""","12"""', '"6""" , 12"'])
def test_inch_marks_are_not_open_quotations(cells):
    unit = unit_of(f"Name,Move,Range,Points\nScouts,{cells},40\n")
    assert (unit.models[0].profiles[0].stats, unit.cost) == ({"Move": '6"', "Range": '12"'}, 40)


@pytest.mark.parametrize(
    "heads",
    [
        "Name,Nation,Unit Type,Points Cost,Special Rules,Weapon 1,Weapon 2",
        "Unit Name,Army,Class,Pts Value,Abilities,Primary Weapon,Secondary Weapon",
        "Squad,Nationality,Battlefield Role,Base Cost,Keywords,Weapon,Weapon",
        "Name,SIDE,category,Point cost (pts),Special Rule #1,Ranged weapon,Melee weapon",
    ],
)
def test_other_words_for_the_heads_are_no_stats(heads):
    pack = imported(f"{heads}\nMoss Scouts,Fenfolk,Infantry,40,Stealthy,Sling,Knife\n", new_game())
    (unit,), (model,) = pack.units, pack.units[0].models
    assert (unit.factions, unit.troop_type, unit.cost) == (["fenfolk"], "infantry", 40)
    assert (model.traits, [each.weapon for each in model.weapons]) == (["Stealthy"], ["sling", "knife"])
    assert stats_of(pack) == []


def test_a_head_that_could_be_a_faction_is_a_stat_over_numbers():
    assert stats_of(imported("Name,Force,Skills,Hit Points\nScouts,3,4+,2\n", new_game())) == [
        *("Force", "Skills", "Hit Points")
    ]


def test_a_plain_head_comes_before_a_likely_one():
    plan = planned("Name,Army,Faction,Total cost,Points\nScouts,First,Fenfolk,80,40\n", new_game())
    assert (plan.pack.units[0].factions, plan.pack.units[0].cost) == (["fenfolk"], 40)
    assert plan.notes[:2] == ["ignored the column “Army”", "ignored the column “Total cost”"]


def test_a_price_for_each_model_is_not_the_units():
    unit = unit_of("Name,Unit size,Points per model\nScouts,5,8\n")
    assert (unit.cost, unit.models[0].count, unit.models[0].cost) == (None, 5, 8)


def test_a_misspelt_cost_does_not_become_a_new_games_stat():
    with pytest.raises(BadInputError, match="is it “Points”"):
        planned("Name,Pionts\nScouts,40\n", new_game())


LONG = "While it stands in reeds, it cannot be shot at; it loses this cover if it runs. " * 4 + "So be it."


@pytest.mark.parametrize(
    "text", [LONG, "Cannot be shot at while it stands in reeds.", "Hides, if it stands still"]
)
@pytest.mark.parametrize("head", ["Rules", "Special Rules", "Abilities"])
def test_the_words_of_a_rule_are_kept_whole(head, text):
    data = f'Name,Points,{head}\nMoss Scouts,40,"{text}"\n'
    pack = imported(data, new_game())
    assert [(rule.name, rule.text) for rule in pack.rules] == [("Moss Scouts rules", text)]
    assert (pack.units[0].rules, stats_of(pack)) == (["moss-scouts-rules"], [])
    assert planned(data, pack).summary == "1 unit unchanged"


def test_long_text_under_any_head_is_no_stat():
    pack = imported(f'Name,Tactics\nMoss Scouts,"{LONG}"\n', new_game())
    assert (pack.rules[0].text, stats_of(pack)) == (LONG, [])


def test_a_rule_that_the_game_has_is_linked_and_another_is_a_trait():
    unit = imported('Name,Special Rules\nScouts,"Brave, Sticky/2"\n').units[-1]
    assert (unit.rules, unit.models[0].traits) == (["brave"], ["Sticky/2"])


@pytest.mark.parametrize(
    "heading", ["INFANTRY,,", "Infantry", "Marsh infantry,,", "-- Foot --,,", "Foot:,-,-", "Foot,Points,Move"]
)
def test_a_heading_is_no_unit_and_the_summary_says_so(heading):
    plan = planned(f"Name,Points,Move\n{heading}\nMoss Scouts,40,6\n", new_game())
    assert [unit.name for unit in plan.pack.units] == ["Moss Scouts"]
    assert f"ignored the heading “{heading.split(',')[0]}” in row 2" in plan.summary


def test_headings_further_down_are_found_too():
    rows = "Name,Points\nScouts,40\nHEAVY HORSE,\nLancers,60\nArtillery,\nBog Cannon,90\n"
    assert [unit.name for unit in imported(rows, new_game()).units] == ["Scouts", "Lancers", "Bog Cannon"]


def test_a_unit_of_which_only_the_name_is_known_is_still_a_unit():
    plan = planned("Name,Points\nSpies,\nLancers,60\nM12,\nSappers,\n", new_game())
    assert plan.summary == "4 units added; took “Spies” for units with only a name, and not for headings"


def test_a_table_in_sections_may_call_them_anything():
    rows = "Name,Points\nMarsh levies,\nScouts,40\nThe household,\nLancers,60\n"
    assert [unit.name for unit in imported(rows, new_game()).units] == ["Scouts", "Lancers"]


def test_weapons_with_no_stats_are_no_headings():
    game = packs()["ae-wwii"]
    pack = imported(write_spreadsheet(game, "weapons", "csv"), new_game(), "ae-wwii-weapons.csv")
    assert [each.name for each in pack.weapons] == [each.name for each in game.weapons]


def kit_of(cell, models=1):
    """Units come first, so their weapons are in a later file."""
    weapons = b"Weapon,Range\nSabre,1\nPistol,8\nBall & Chain,2\nKnife,1\n2 Pounder,30\nAxe and Shield,1\n"
    units = f'Name,Models,Weapons\nScouts,{models},"{cell}"\n'.encode()
    plan = plan_files(new_game(), [("units.csv", units), ("weapons.csv", weapons)])
    return [row.error for row in plan.errors] or [
        each.weapon for each in plan.pack.units[0].models[0].weapons
    ]


@pytest.mark.parametrize(
    ("cell", "kit"),
    [
        *(
            (f"Sabre{mark}Pistol", ["sabre", "pistol"])
            for mark in (" & ", "&", " and ", " + ", "/", " with ")
        ),
        ("Sabre, Knife, and Pistol", ["sabre", "knife", "pistol"]),
        ("Ball & Chain", ["ball-chain"]),
        ("Ball & Chain & Axe and Shield", ["ball-chain", "axe-and-shield"]),
        ("Sabre & Net", ["sabre", "net"]),
        ("Hook & Line", ["hook-line"]),
        ("Sabre +1", ["sabre-1"]),
        *(
            (cell, ["pistol"] * 2)
            for cell in ("2 Pistols", "two pistols", "2xPistol", "2 x Pistols", "2 Pistol")
        ),
        *(
            (cell, ["pistol"] * 2)
            for cell in ("Pistols (2)", "Pistol (x2)", "Pistol x2", "A pair of Pistols")
        ),
        ("3 Knives and a Sabre", ["knife", "knife", "knife", "sabre"]),
        ("2 Pounder (hull)", ["2-pounder"]),
        ("2 x 2 Pounder", ["2-pounder"] * 2),
        ("6 Pounder", ["6-pounder"]),
    ],
)
def test_weapons_are_joined_and_counted_as_people_write_them(cell, kit):
    assert kit_of(cell) == kit


def test_weapons_that_could_be_meant_in_two_ways_are_refused():
    assert "write “Pistol” for one each, or “5 x Pistol” for 5 each" in kit_of("5 Pistols", models=5)[0]
    assert "is a choice" in kit_of("Sabre or Pistol")[0]


DATES = ["12-Jun", "Jun-12", "12. Jun", "12-Jun-26", "06/12/2026", "12.06.2026", "2026-06-12 00:00:00"]


@pytest.mark.parametrize(
    "cell", [*DATES, "02-févr", "3. Okt", "06/12/26", "1:02", "01:02:00", "1:02 AM", "#NAME?"]
)
def test_what_a_spreadsheet_made_of_a_stat_is_refused(cell):
    (row,) = planned(f"Name,Points,Range\nMoss Scouts,40,{cell}\n", new_game()).errors
    assert row.place == "row 2, column C (Range)"
    assert cell in row.error


@pytest.mark.parametrize(
    "cell", ["6-12", "1:2", "1/2", "6/12/24", "10-20-30", "1:10", "March", "2D6", "\\12-Jun"]
)
def test_a_stat_that_is_no_date_is_kept(cell):
    assert unit_of(f"Name,Move\nScouts,{cell}\n").models[0].profiles[0].stats == {"Move": cell.lstrip("\\")}


@pytest.mark.parametrize(
    ("cell", "cost"), [("8.05E+01", "80.5"), ("8,05E+01", "80.5"), ("4e1 pts", "40"), ("1.25E-01", "0.125")]
)
def test_a_cost_may_have_an_exponent(cell, cost):
    assert unit_of(f"Name;Points\nScouts;{cell}\n").cost == Decimal(cost)


def test_a_year_may_have_an_exponent_unless_that_rounded_it():
    unit = unit_of("Name,Year,Models\nScouts,1.941E+03,5.00E+00\n")
    assert (unit.in_service, unit.models[0].count) == (1941, 5)
    assert "is not a year" in planned("Name,Year\nScouts,1.94E+03\n").errors[0].error


def test_a_stat_keeps_a_head_that_a_later_column_has_too():
    pack = new_game()
    pack.tables[0].stats = imported("Name,Pluck\nMouse,1\n", new_game()).tables[0].stats
    pack.tables[0].stats[0].name = "Rules"
    unit = imported(workbook(Units=[["Name", "Rules"], ["Mouse", "Shy"]]), pack).units[0]
    assert unit.models[0].profiles[0].stats == {"Rules": "Shy"}
