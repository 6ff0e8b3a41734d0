from decimal import Decimal

import pytest

from catalog.formats.packs import schema as s
from catalog.formats.packs.changes import find_changes
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.renames import followed, renamed_costs, renamed_stats, retitled
from catalog.games.drafts import store_draft
from catalog.rules import WRITE_IN, Pick, Rule, WriteIn, WriteInWeapon
from tests.catalog.packs.orchard import army, orchard
from tests.lists.tabs import Tab


def rename(editor, part, old, new):
    rows = editor.game.costs if part == "costs" else editor.game.tables.get(stats__name=old).stats
    row = rows.get(name=old)
    key = str(row.pk) if part == "costs" else f"{row.table.slug}.{row.pk}"
    editor.save("edit", part, key, changes={"Name": new})


@pytest.mark.slow
def test_a_list_keeps_its_limits_and_its_write_ins_values_through_every_renaming(editor):
    hose = WriteInWeapon("Can", {"Range": "2"}, "Sticky/3, Loud")
    unit = WriteIn("Cook", "support", Decimal(5), 1901, {"Move": "4", "Front Plate": "2"}, (hose,))
    limits = {"points": Decimal(40), "acorns": Decimal(9)}
    listed = army("squad", Pick(WRITE_IN, write_in=unit), limits=limits, house_limits={"Support": 0})
    tab = Tab(editor.client, listed, revision=editor.game.current)
    for old, new in (("points", "gold"), ("acorns", "nuts")):
        rename(editor, "costs", old, new)
    for old, new in (("Move", "Pace"), ("Plate", "Armour"), ("Range", "Throw")):
        rename(editor, "stats", old, new)
    editor.save("edit", "rules", "sticky", changes={"Name": "Gluey (X)"})
    editor.save("edit", "troop-types", "support", changes={"Name": "Helpers"})
    editor.save("publish")

    tab.do("update", revision=tab.client.get(f"{tab.url}update/").context["chosen"].pk)

    assert (tab.army.limits, tab.army.house_limits) == ({"gold": 40, "nuts": 9}, {"support": 0})
    assert "This list costs 55 gold, 15 over its limit of 40." in [x.message for x in tab.evaluation.problems]
    moved = tab.army.forces[0].picks[1].write_in
    assert moved.stats == {"Pace": "4", "Front Armour": "2"}
    assert moved.weapons == (WriteInWeapon("Can", {"Throw": "2"}, "Gluey (3), Loud"),)
    assert editor.pack.weapons[2].traits == ["Gluey (2)"]


def test_shared_options_and_changes_to_weapons_follow_a_renaming_and_its_undo(editor):
    change = s.WeaponChange(weapon="sling", stat_values={"Range": "9"})
    option = s.Option(
        id="a", name="A", other_costs={"acorns": 1}, stat_shifts={"Aim": 1}, weapon_changes=[change]
    )
    pack = orchard()
    pack.option_sets.append(s.OptionSet(id="kit", name="Kit", options=[option]))
    store_draft(editor.game, pack)
    for part, old in (("costs", "acorns"), ("stats", "Aim"), ("stats", "Range")):
        rename(editor, part, old, f"New {old}")
    (option,) = editor.pack.option_sets[0].options
    assert [*option.other_costs, *option.stat_shifts, *option.weapon_changes[0].stat_values] == [
        "New acorns",
        "New Aim",
        "New Range",
    ]
    assert not find_mistakes(editor.pack)
    assert [change.details for change in find_changes(pack, editor.pack)] == [
        (f"name: {old} → New {old}",) for old in ("acorns", "Aim", "Range")
    ]
    for step in editor.game.steps.reverse():
        editor.client.post(editor.url("undo"), {"step": step.pk})
    assert editor.pack == pack


def priced(**costs):
    first, *others = costs
    unit = s.Unit(id="a", name="A", cost=costs[first], other_costs={name: costs[name] for name in others})
    return s.Pack(id="a", name="A", costs=list(costs), units=[unit])


@pytest.mark.parametrize(
    ("new", "limits"),
    [
        ({"gold": 70, "acorns": 2}, {"gold": 500, "acorns": 5}),
        ({"gold": 7, "fame": 1, "nuts": 2}, {"gold": 500, "nuts": 5}),
        ({"acorns": 7, "points": 2}, {"acorns": 500, "points": 5}),
        ({"acorns": 2, "points": 7}, {"points": 500, "acorns": 5}),
        ({"gold": 7, "acorns": 2, "points": 1}, {"gold": 500, "acorns": 5}),
        ({"acorns": 2}, {"points": 500, "acorns": 5}),
        ({"points": 7, "fame": 1}, {"points": 500, "acorns": 5}),
    ],
)
def test_a_limit_follows_its_cost_and_never_passes_to_another(new, limits):
    renames = renamed_costs(priced(points=7, acorns=2), priced(**new))
    assert followed({"points": 500, "acorns": 5}, renames) == limits


def test_a_new_column_in_place_of_a_deleted_one_is_no_renaming():
    pack = orchard()
    pack.tables[1].stats = [s.Stat(name="Crew")]
    for profile in pack.units[1].models[0].profiles:
        profile.stats = {}
    assert renamed_stats(orchard(), pack, for_weapons=False) == {}


@pytest.mark.parametrize(
    ("trait", "old", "new", "result"),
    [
        ("slow", "Slow", "Lumbering", "Lumbering"),
        ('3" Blast', "Blast", "Burst", '3" Burst'),
        ("Blast/3", "Blast/X", "Burst", "Blast/3"),
        ("Slowish", "Slow", "Lumbering", "Slowish"),
    ],
)
def test_a_trait_follows_its_rule_and_never_loses_its_value(trait, old, new, result):
    assert retitled(trait, [Rule("a", old, None)], {"a": new}) == result
