import re

import pytest

from armybuilder.lists.opening import open_list
from armybuilder.sheets.sheet import make_sheet
from catalog.formats.list_files import read_list_file
from catalog.formats.packs.write_ins import add_write_in
from catalog.rules import fingerprint
from tests.games import packs
from tests.lists.tabs import Tab

# Made-up numbers.
HALFTRACK = {
    "name": "Halftrack",
    "type": "support",
    "cost": "20.5",
    "year": "1941",
    "stat_1": '9"',
    "weapon_0": "Flare gun",
    "weapon_0_0": '11"',
    "weapon_0_traits": "Slow",
    "weapon_1": "mg",
    "text": "Carries ten.",
}


@pytest.fixture
def written(troop):
    assert troop.do("write-in", uid=troop.force, **HALFTRACK) == "Wrote in Halftrack, +20.5"
    return troop


def test_a_write_in_is_totalled_and_marked_as_the_players(written):
    assert written.evaluation.total == 495.5
    assert "Entered by the player" in written.text()


def test_a_write_in_is_printed_with_its_stats_and_weapons(written):
    sheet = written.text("sheet.txt")

    for part in ("Halftrack", '9"', "Flare gun", '11"', "Carries ten.", "Entered by the player"):
        assert part in sheet


def test_a_weapon_given_by_name_takes_the_games_profile(written):
    weapon = written.army.find(written.uid("write-in")).write_in.weapons[1]

    assert (weapon.name, weapon.stats) == ("MG", {"Range": '24"', "Damage": "3xD6"})


def test_a_write_in_goes_out_and_comes_back_in_a_list_file(written):
    assert open_list(written.text("list.yaml").encode(), "list.yaml").army == written.army


@pytest.mark.parametrize(
    ("change", "problem"), [({"cost": "26"}, "cost-limit"), ({"year": "1943"}, "in-service")]
)
def test_a_write_in_is_checked_like_any_unit(written, change, problem):
    assert written.evaluation.problems == []

    written.do("write-in", uid=written.uid("write-in"), **HALFTRACK | change)

    assert [each.code for each in written.evaluation.problems] == [problem]


def test_a_write_in_counts_against_a_house_limit(written):
    written.do("house-limit", key="support", most=1)

    assert [each.code for each in written.evaluation.problems] == ["too-many"]


def test_a_write_in_with_no_cost_or_year_leaves_them_unchecked(troop):
    troop.do("remove", uid=troop.uid("m12a2"))

    troop.do("write-in", uid=troop.force, name="Mystery")

    assert {"unknown-cost", "unknown-year"} <= {each.code for each in troop.evaluation.unchecked}


def test_a_bad_write_in_comes_back_as_it_was_typed(troop):
    response = troop.edit("write-in", uid=troop.force, **HALFTRACK | {"cost": "x", "view-open": "write-in"})

    assert response.status_code == 400
    assert 'value="Flare gun"' in response.content.decode()


def test_a_stale_tab_does_not_overwrite_a_write_in(written):
    uid = written.uid("write-in")
    was = fingerprint(written.army.find(uid).write_in)
    written.do("write-in", uid=uid, was=was, **HALFTRACK | {"cost": "1"})

    assert written.edit("write-in", uid=uid, was=was, **HALFTRACK | {"cost": "2"}).status_code == 409


def test_a_squad_has_boxes_for_each_model_and_counts_and_costs_as_one_unit(guest):
    tab = Tab(guest, "veteran-sappers")
    tab.do("house-limit", key="specialist", most=2)

    tab.do(
        "write-in",
        uid=tab.force,
        name="Cooks",
        type="specialist",
        models=3,
        stat_6="2",
        weapon_0="Ladle",
        text="Hot.",
    )

    block = make_sheet(tab.evaluation).units[-1]
    assert tab.evaluation.problems == []
    assert ([(each.title, each.weapons) for each in block.models], block.own.texts) == (
        [("3 × Cooks", ["Ladle", "Molotov Cocktail"])],
        ["Hot."],
    )
    assert [[counter.boxes for counter in track.counters] for track in block.tracking.tracks] == [[2]] * 3
    assert read_list_file(tab.text("list.yaml").encode()).army == tab.army
    assert "3 × Cooks" in tab.text(f"?open={block.uid}")


def test_a_vehicle_has_a_row_for_each_facing_and_keeps_them_in_a_pack(troop):
    form = troop.client.get(f"{troop.url}?open=write-in").context["b"].detail["write_in"]
    names = {field.label: field.name for field in form}

    troop.do(
        "write-in", uid=troop.force, name="Tank", **{names["Front Save"]: "2+", names["Rear Save"]: "5+"}
    )

    (table,) = make_sheet(troop.evaluation).units[-1].tables
    saves = [(row.name, stat.value) for row in table.rows for stat in row.stats if stat.name == "Save"]
    assert saves == [("Front", "2+"), ("Rear", "5+")]
    pack = packs()["world-at-war"].model_copy(deep=True)
    (model,) = add_write_in(pack, troop.army.forces[0].picks[-1].write_in, "us-army").models
    assert [(each.row, each.stats) for each in model.profiles] == [
        ("Front", {"Save": "2+"}),
        ("Rear", {"Save": "5+"}),
    ]


def test_another_known_weapons_name_brings_that_weapons_stats(troop):
    troop.do("write-in", uid=troop.force, name="Jeep", weapon_0="MG")
    troop.do("write-in", uid=troop.force, name="Gun", weapon_0="M8B Cannon")
    jeep = troop.uid("write-in")
    form = troop.client.get(f"{troop.url}?open={jeep}").context["b"].detail["write_in"]

    troop.do("write-in", **{field.name: field.value() or "" for field in form} | {"weapon_0": "M8B Cannon"})

    first, second = (pick.write_in.weapons for pick in troop.army.forces[0].picks[-2:])
    assert first == second


def test_a_cost_left_blank_shows_as_unknown_and_never_as_zero(troop):
    response = troop.edit("write-in", uid=troop.force, name="Jeep")

    assert re.findall(r'class="figure is-big">(.*?)<', response.content.decode()) == [
        "475",
        "475",
        "unknown",
        "unknown",
    ]


PASTED = """Otter Carrier - 60 points\r
In Service: 1941
Asset: Support
Type\tSize\tMove\tClose Combat\tFacing\tTarget\tSave\tKill
Otter\t2\t6"\t2xD6\tFront\t64\t5+\t7+
Unit: Otter with MG and Harpoon
Options: A radio may be added for +5 points.
Weapon\tRange\tDamage
Harpoon\t12"\tD6
"""


def test_a_pasted_entry_is_written_in_with_its_doubts(troop):
    assert troop.do("paste-unit", uid=troop.force, entry=PASTED) == "Wrote in Otter Carrier, +60"
    unit = troop.army.find(troop.uid("write-in")).write_in

    assert (unit.category, unit.year, unit.stats["Move"], unit.stats["Front Target"]) == (
        "support",
        1941,
        '6"',
        "6+",
    )
    assert [(each.name, each.stats["Range"]) for each in unit.weapons] == [("MG", '24"'), ("Harpoon", '12"')]
    assert unit.text.splitlines() == [
        "Check: Otter: Front Target “64” is read as 6+, since the other values there are scores.",
        "Option, not in the cost: A radio may be added for +5 points.",
    ]


@pytest.mark.parametrize(
    ("entry", "cause"), [("A story.", "no unit"), (PASTED + PASTED.replace("Carrier", "Tug"), "2 units")]
)
def test_a_paste_that_is_not_one_unit_changes_nothing(troop, entry, cause):
    before = troop.army
    response = troop.edit("paste-unit", uid=troop.force, entry=entry)

    assert (response.status_code, troop.army) == (409, before)
    assert cause in response.content.decode()
