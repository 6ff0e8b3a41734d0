"""Each kind of option, with a list that keeps its rule and one that breaks it."""

import pytest

from catalog.formats.packs import schema as s
from catalog.formats.packs.unknowns import find_unknowns
from catalog.rules import details_of, fixes_for, parts_of
from tests.catalog.packs.orchard import army, judged, orchard, patrol, pick, problems


def squad(*options):
    return pick("squad", *options)


def barrow(*options):
    return pick("barrow", pick("barrow", *options))


def times(count, option):
    return pick(option, count=count)


def models(unit, pack=None, **force):
    """By each kind of model's title: its weapons, and its stats."""
    (node,) = judged(army(patrol(unit, **force)), pack).roster.forces[0].children
    found = {}
    for part in parts_of(node)[1:]:
        profiles = details_of(part.node).profiles
        weapons = sorted(each.name for each in profiles if each.table.for_weapons)
        rows = [each for each in profiles if not each.table.for_weapons]
        found[part.title] = (weapons, {stat.name: stat.value for row in rows[:1] for stat in row.stats})
    return found


def weapons(unit, pack=None, **force):
    return {title: carried for title, (carried, _) in models(unit, pack, **force).items()}


KINDS = {
    "add": (barrow("tin", times(2, "pips")), 102, barrow("tin", times(3, "pips")), "too-many"),
    "swap for the unit, charged once": (squad("bows"), 60, squad(times(2, "bows")), "too-many"),
    "swap for one model": (squad(times(2, "hoseman")), 66, squad(times(3, "hoseman")), "too-many"),
    "one of several, and no more": (barrow("iron"), 120, barrow("tin", "iron"), "too-many"),
    "one of several, and no fewer": (barrow("tin"), 100, barrow(), "too-few"),
    "per model": (squad("pips", times(2, "more")), 82, squad(times(2, "pips")), "too-many"),
    "per unit": (squad("drill", times(2, "more")), 73, squad(times(2, "drill")), "too-many"),
    "extra models": (squad(times(2, "more")), 68, squad(times(3, "more")), "too-many"),
    "a stat change": (squad("boots"), 53, squad(times(2, "boots")), "too-many"),
    "requires": (squad("flag", "drill"), 59, squad("flag"), "not-eligible"),
    "excludes": (squad("boots", "drill"), 58, squad("boots", "bows"), "not-eligible"),
}


@pytest.mark.parametrize(("passing", "cost", "failing", "code"), KINDS.values(), ids=KINDS)
def test_each_kind_of_option_has_a_list_that_passes_and_one_that_fails(passing, cost, failing, code):
    good, bad = judged(army(passing)), judged(army(failing))
    assert (good.verdict_text, good.total) == ("Legal", cost)
    assert [found for found, _ in problems(bad)] == [code]
    assert fixes_for(bad, bad.problems[0])


def test_a_swap_for_the_unit_reaches_only_the_models_that_carry_the_weapon():
    assert weapons(squad("bows")) == {"Boss": ["Trowel"], "4 × Gnome": ["Bow"]}


def test_a_model_that_made_its_own_swap_has_nothing_left_for_the_units():
    assert weapons(squad("bows", "hoseman")) == {
        "Boss": ["Trowel"],
        "3 × Gnome": ["Bow"],
        "Hoseman": ["Hose, long"],
    }


@pytest.mark.parametrize(
    ("options", "carried"),
    [
        ([], ["Sling", "Sling"]),
        (["hose"], ["Hose, long", "Sling"]),
        ([times(2, "hose")], ["Hose, long", "Hose, long"]),
        ([times(2, "pips")], ["Pips", "Pips", "Sling", "Sling"]),
    ],
)
def test_twin_weapons_are_swapped_and_added_one_at_a_time(options, carried):
    assert weapons(barrow("tin", *options)) == {"Barrow": carried}


def test_a_weapon_cannot_be_given_up_more_often_than_it_is_carried():
    pack = orchard()
    swap = s.OptionWeapon(weapon="bow", replaces="sling")
    pack.units[1].options.append(s.Option(id="bow", name="Bow", model="barrow", weapons=[swap]))
    assert weapons(barrow("tin", "hose", "bow"), pack) == {"Barrow": ["Bow", "Hose, long"]}
    assert problems(judged(army(barrow("tin", "hose", "bow")), pack)) == []
    assert problems(judged(army(barrow("tin", times(2, "hose"), "bow")), pack)) == [
        ("too-many", "Barrow swaps its Sling 3 times, and has 2 to give up.")
    ]


def swap(model, weapon, replaces):
    return s.Option(
        id="swap", name="Swap", model=model, weapons=[s.OptionWeapon(weapon=weapon, replaces=replaces)]
    )


@pytest.mark.parametrize(
    ("model", "giver", "carried"),
    [
        ("boss", "boss-bow", {"Boss": ["Pips", "Trowel"], "4 × Gnome": ["Sling"]}),
        ("gnome", "bows", {"Boss": ["Trowel"], "3 × Gnome": ["Bow"], "Swap": ["Pips"]}),
    ],
)
def test_a_weapon_that_an_option_gives_can_be_swapped_only_with_that_option(model, giver, carried):
    pack = orchard()
    pack.units[0].options.append(swap(model, "pips", "bow"))
    assert problems(judged(army(squad("swap")), pack)) == [
        ("not-eligible", "Squad has no Bow for Swap to replace.")
    ]
    assert problems(judged(army(squad("swap", giver)), pack)) == []
    assert weapons(squad("swap", giver), pack) == carried


def test_a_swap_for_the_unit_needs_a_model_that_still_has_the_weapon():
    pack = orchard()
    pack.units[0].options[1].most = 4
    assert problems(judged(army(squad("bows", times(4, "hoseman"), "more")), pack)) == []
    assert problems(judged(army(squad("bows", times(4, "hoseman"))), pack)) == [
        ("not-eligible", "Squad has no Sling for Bows to replace.")
    ]


def test_a_unit_of_picked_models_needs_one_even_where_no_minimum_is_given():
    pack = orchard()
    pack.units[1].least_models = pack.units[1].models[0].least = 0
    pack.limits.clear()
    (problem,) = judged(army("barrow"), pack).problems
    assert (problem.entry, problem.message) == ("barrow", "Barrow needs at least 1 model, and has 0.")


@pytest.mark.parametrize(("stat", "shifted"), [("D6", "D6 (-1)"), ("2D6", "2D6 (-1)"), ("12cm", "11cm")])
def test_a_change_to_a_stat_never_turns_one_die_into_another(stat, shifted):
    pack = orchard()
    pack.units[0].models[1].profiles[0].stats["Aim"] = stat
    assert models(squad("drill"), pack)["4 × Gnome"][1]["Aim"] == shifted


def test_a_unit_with_no_troop_type_is_unchecked_where_limits_go_by_type():
    pack = orchard()
    pack.units[0].troop_type = None
    assert [each.code.value for each in judged(army(*["squad"] * 4), pack).unchecked] == ["unknown-rule"]
    assert [each.field for each in find_unknowns(pack) if each.unchecked] == ["troop_type"]
    del pack.limits[0]
    assert judged(army("squad"), pack).verdict_text == "Legal"


def test_the_only_model_of_its_kind_takes_several_options():
    unit = squad("drill", "flag", "boss-bow")
    assert judged(army(unit)).verdict_text == "Legal"
    assert weapons(unit) == {"Boss": ["Bow", "Trowel"], "4 × Gnome": ["Sling"]}


def test_a_version_renames_its_model():
    pack = orchard()
    pack.units[0].options[-1].is_version = True
    assert list(weapons(squad("boss-bow"), pack)) == ["Boss's bow", "4 × Gnome"]
    assert list(weapons(barrow("iron"))) == ["Iron"]


def test_a_unit_cannot_upgrade_more_models_than_it_has():
    pack = orchard()
    pack.units[0].options[1].most = 9
    assert problems(judged(army(squad(times(5, "hoseman"), "more")), pack)) == []
    assert problems(judged(army(squad(times(5, "hoseman"))), pack)) == [
        ("too-many", "Squad has 5 upgraded models, and only 4 × Gnome to upgrade.")
    ]


def test_extra_models_count_toward_the_units_fewest():
    pack = orchard()
    pack.units[0].least_models = 6
    assert problems(judged(army(squad("more")), pack)) == []
    assert [code for code, _ in problems(judged(army(squad()), pack))] == ["too-few"]


def test_an_option_per_model_arms_the_extra_models_too():
    assert weapons(squad("pips", "more")) == {"Boss": ["Pips", "Trowel"], "5 × Gnome": ["Pips", "Sling"]}


def test_a_stat_moves_or_is_replaced():
    assert models(squad("drill", "boots"))["4 × Gnome"][1] == {"Move": '7"', "Aim": "3+", "Wounds": "1"}
    assert models(barrow("iron"))["Iron"][1] == {"Plate": "5"}


def test_an_option_is_paid_in_each_of_the_games_costs():
    assert judged(army(squad("drill"), "sprayer")).costs_by_name == {"points": 85, "acorns": 3}


@pytest.mark.parametrize(("year", "codes"), [(1903, ["in-service"]), (1905, []), (1906, ["in-service"])])
def test_an_option_and_its_model_each_have_their_years(year, codes):
    assert [code for code, _ in problems(judged(army(barrow("iron"), year=year)))] == codes


def test_a_weapon_for_one_faction_is_not_carried_by_another():
    assert weapons(pick("sprayer")) == {"2 × Sprayer": ["Hose, long"]}
    assert weapons(pick("sprayer"), faction="moles") == {"2 × Sprayer": ["Hose, long", "Trowel"]}


def test_a_hero_is_open_only_to_its_factions_and_troop_types():
    def codes(unit, faction):
        return [code for code, _ in problems(judged(army(patrol(unit, "squad", "squad", faction=faction))))]

    assert codes(pick("sprayer", "elder"), "gnomes") == []
    assert codes(pick("sprayer", "elder"), "moles") == ["not-eligible"]
    assert codes(squad("elder"), "gnomes") == ["unknown-entry"]
