"""What rows do to a game."""

from catalog.formats.packs.starter import starter_pack
from tests.catalog.packs.orchard import army, judged, orchard
from tests.catalog.spreadsheets.conftest import imported, planned, workbook
from tests.games import packs


def test_only_a_name_is_required_and_the_rest_stays_unknown():
    pack = imported("Name\nScouts\n")
    assert (pack.units[-1].id, pack.units[-1].cost, pack.units[-1].in_service) == ("scouts", None, None)
    assert {each.code.value for each in judged(army("scouts"), pack).unchecked} == {
        "unknown-cost",
        "unknown-year",
        "unknown-rule",
    }


def test_a_row_that_names_another_units_model_says_that_it_makes_a_new_unit():
    summary = planned("Name,Points\nM12A2,90\n", packs()["world-at-war"]).summary
    assert (
        summary
        == '1 unit added; M12A2 is a new unit, and not the model of that name in M12 "General Longstreet"'
    )


def test_a_known_name_updates_its_unit_and_a_blank_cell_changes_nothing():
    plan = planned("Name,Points,Type,Aim\nSQUAD,55,,\nSprayer,30,Support,5+\n")
    expected = orchard()
    expected.units[0].cost = 55
    assert plan.pack == expected
    assert [(row.verb, row.details) for row in plan.rows] == [("Change", ["Points: 50 → 55"]), ("Same", [])]


def test_planning_leaves_the_game_as_it_was():
    pack = orchard()
    planned("Name,Faction,Points\nSquad,,55\nBadger,Badgers,9\n", pack)
    assert pack == orchard()


def test_a_unit_priced_by_the_model_keeps_its_price_there():
    (unit,) = imported('Name,Points\n"M12 ""General Longstreet""",115\n', packs()["world-at-war"]).units
    assert (unit.cost, [model.cost for model in unit.models]) == (None, [115, 100])


def test_an_id_column_renames_a_unit_that_lists_already_know():
    unit = imported("Id,Name\nsprayer,Drencher\n").units[2]
    assert (unit.id, unit.name, unit.models[0].name) == ("sprayer", "Drencher", "Drencher")


def test_two_factions_may_each_have_a_unit_of_one_name():
    rows = "Name,Faction,Points\nScouts,Gnomes,20\nScouts,Moles,25\n"
    pack = imported(rows)
    assert [(unit.id, unit.cost) for unit in pack.units[3:]] == [("scouts", 20), ("scouts-2", 25)]
    assert imported(rows, pack) == pack
    assert "add an Id column" in planned("Name,Points\nScouts,1\n", pack).errors[0].error


def test_names_that_differ_only_in_punctuation_are_two_units():
    pack = imported("Name,Points\nMk 1/2,10\nMk 12,20\n")
    assert [(unit.name, unit.cost) for unit in pack.units[3:]] == [("Mk 1/2", 10), ("Mk 12", 20)]
    assert planned("Name,Points\nMk 12+,30\n", pack).summary == "1 unit added; Mk 12+ has the id mk-12-3"
    assert planned("Name,Points\nMk-12,30\n", pack).summary == "1 unit changed"


def test_what_a_row_names_and_the_game_lacks_is_added_and_said():
    plan = planned("Name,Faction,Type,Weapons,Training\nBrock,Badgers,Recon,Claws,Wild\n")
    assert plan.summary == (
        "1 unit added; new faction Badgers; new troop type Recon; new weapon Claws; new training level Wild"
    )
    assert plan.pack.troop_types[-1].symbol == "recon"


def test_a_likely_slip_in_a_type_is_pointed_out():
    assert planned("Name,Type\nJeep,Suport\n").notes == ["new troop type Suport (or did you mean Support?)"]


def test_an_id_drops_latin_accents_and_keeps_other_alphabets_whole():
    pack = imported("Name\nLégion Étrangère\nСтрелковый взвод\n")
    assert [unit.id for unit in pack.units[3:]] == ["legion-etrangere", "стрелковый-взвод"]


def test_a_new_availability_code_is_unchecked_until_it_has_a_limit():
    pack = imported("Name,Type,Points,In Service,Availability\nScouts,Support,5,1900,B\n")
    assert [each.message for each in judged(army("scouts"), pack).unchecked] == [
        "What Availability B allows is not in the source."
    ]


def test_a_letter_names_the_games_own_availability_code():
    assert (
        imported("Name,Availability\nJeep,c\n", packs()["world-at-war"]).units[1].availability
        == "availability-c"
    )


def test_a_weapons_cell_gives_numbers_mounts_and_factions():
    model = (
        imported('Name,Weapons\nCart,"2 x Sling; Bow (roof); Hose, long; Trowel (Moles)"\n')
        .units[-1]
        .models[0]
    )
    assert [(each.weapon, each.mount, each.faction) for each in model.weapons] == [
        ("sling", "", None),
        ("sling", "", None),
        ("bow", "roof", None),
        ("hose", "", None),
        ("trowel", "", "moles"),
    ]


def test_a_row_cannot_take_away_a_weapon_that_an_option_swaps():
    (row,) = planned("Name,Weapons\nBarrow,Bow\n").errors
    assert row.place == "row 2"
    assert "Hose replaces “sling”, which no such model carries" in row.error


def test_a_workbook_brings_weapons_and_the_units_that_carry_them():
    pack = imported(
        workbook(
            Units=[["Name", "Weapons"], ["Raker", "Rake"]],
            Weapons=[["Name", "Range", "Rate", "Traits"], ["Rake", '2"', "1:2", "Sticky/1, Brave"]],
        )
    )
    rake = pack.weapons[-1]
    assert (rake.stats, rake.traits) == ({"Range": '2"', "Rate": "1:2"}, ["Sticky/1", "Brave"])
    assert pack.units[-1].models[0].weapons[0].weapon == rake.id


def test_stats_keep_the_games_order_of_tables():
    model = imported("Name,Plate,Move\nCart,2,6\n").units[-1].models[0]
    assert [row.table for row in model.profiles] == ["profile", "hull"]


def test_a_game_with_no_stats_yet_takes_them_from_the_heads():
    pack = imported("Name,Points,Pluck,Speed\nMouse,5,3+,8\n", starter_pack("shed", "Shed"))
    assert [stat.name for stat in pack.tables[0].stats] == ["Pluck", "Speed"]
    assert pack.units[0].models[0].profiles[0].stats == {"Pluck": "3+", "Speed": "8"}


def test_a_game_with_no_costs_refuses_one():
    (row,) = planned("Name,Points\nSnipers,10\n", packs()["ae-wwii"]).errors
    assert "this game has no costs" in row.error


def test_a_new_value_drops_the_reading_that_explained_the_old_one():
    bow = imported("Name,Rate\nBow,2\n").weapons[1]
    assert (bow.stats["Rate"], bow.stat_readings) == ("2", {})
