from dataclasses import replace

import pytest

from armybuilder.sheets.counters import MOST_TRACKS
from armybuilder.sheets.sheet import make_sheet
from armybuilder.sheets.text import as_text
from catalog.formats.packs.compile import compile_pack
from catalog.rules import Pick, WriteIn, evaluate_army
from tests.games import example, packs
from tests.sheets.reading import FORMATS, said, sheet_of, troop, walkers


def boxes(block):
    return {
        track.title: {each.label: each.boxes for each in track.counters} for track in block.tracking.tracks
    }


def keys(sheet):
    return [each.key for block in sheet.blocks for track in block.tracking.tracks for each in track.counters]


def test_each_walker_has_its_hits_and_its_one_shot_explosives():
    each = {"Hits/2": 2, "Improved Anti-Tank Explosives": 1}
    assert boxes(sheet_of("mixed-troop").units[0]) == {"M12A1 #1": each, "M12A1E1": each, "M12A1 #2": each}


def test_each_engineer_has_his_final_drive_a_wound_and_three_charges():
    assert boxes(sheet_of("veteran-sappers").units[0]) == {
        "Engineer": {"DR": 4, "W": 1, "Satchel Charges": 3},
        "Sapper": {"DR": 5, "W": 1, "Satchel Charges": 3},
    }


def test_a_models_number_is_the_same_beside_its_gear_and_beside_its_boxes():
    (unit,) = sheet_of(
        troop(walkers(Pick("m12a1", picks=(Pick("pintle-mg"),)), Pick("m12a1", count=3)))
    ).units
    assert [(each.title, each.remark) for each in unit.models] == [
        ("M12A1", "#1, leader"),
        ("3 × M12A1", "#2–4"),
    ]
    assert list(boxes(unit)) == [f"M12A1 #{number}" for number in (1, 2, 3, 4)]


def test_where_the_data_tracks_nothing_each_model_of_a_squad_has_a_box():
    squad, lone = sheet_of(troop(walkers(Pick("m12a2", count=3)), walkers(Pick("m12a2")))).units
    assert (boxes(squad), boxes(lone)) == ({"Models": {"M12A2": 3}}, {})


def test_the_trap_has_one_box_and_each_minefield_has_room_for_its_kind():
    molotovs, minefield, trap = sheet_of("veteran-sappers").orders
    assert (boxes(molotovs), boxes(trap)) == ({}, {"": {"Trap": 1}})
    assert [(each.label, each.choices) for each in minefield.tracking.tracks[0].counters] == [
        (f"Minefield {number}", ("anti-personnel", "anti-vehicular")) for number in (1, 2, 3)
    ]


def test_what_is_tracked_follows_the_games_data():
    pack = packs()["world-at-war"]
    rules = [rule.model_copy(update={"tracked": rule.id == "piercing"}) for rule in pack.rules]
    rulebook = compile_pack(pack.model_copy(update={"rules": rules}))
    (unit,) = make_sheet(evaluate_army(rulebook, example("lone-walker"))).units
    assert boxes(unit) == {"M12A1": {"M8B Cannon": 1, "Improved Anti-Tank Explosives": 3}}


def test_counters_have_keys_of_their_own_that_outlast_an_edit():
    army = example("clear-the-field")
    force = army.forces[0]
    longer = replace(army, forces=(replace(force, picks=(Pick("combat-engineers"), *force.picks)),))
    before, after = keys(sheet_of(army)), keys(sheet_of(longer))
    assert len(set(before)) == 12
    assert len(set(after)) == 18
    assert set(before) < set(after)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_horde_gets_a_bounded_number_of_boxes_and_says_so(kind):
    sheet = sheet_of(troop(walkers(Pick("m12a1", count=1000))))
    assert len(sheet.units[0].tracking.tracks) == MOST_TRACKS
    assert "960morehavenoboxeshere" in said(sheet, kind)


@pytest.mark.parametrize(
    ("wounds", "line"), [("3", "W ☐☐☐"), ("500", "W ... of 500"), ("D6", None), ("²", None)]
)
def test_a_large_number_is_written_in_and_a_dice_roll_has_no_boxes(wounds, line):
    army = example("pooled-molotovs")
    unit = Pick("write-in", write_in=WriteIn("Golem", stats={"W": wounds}))
    text = as_text(sheet_of(replace(army, forces=(replace(army.forces[0], picks=(unit,)),))))
    assert line in text if line else "To tick off" not in text


def test_a_unit_named_after_its_models_is_not_numbered_among_them():
    pack = packs()["world-at-war"].model_copy(deep=True)
    pack.units[0].name = "M12A1"

    sheet = make_sheet(evaluate_army(compile_pack(pack), example("mixed-troop")))

    assert list(boxes(sheet.units[0])) == ["M12A1 #1", "M12A1E1", "M12A1 #2"]
