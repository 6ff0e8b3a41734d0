from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings

from catalog.rules import (
    Force,
    Pick,
    WriteIn,
    advise,
    evaluate_army,
    flattened,
    fresh_copy,
    make_legal,
    offers_for,
    points_left,
    what_fits,
)
from tests.games import evaluated, example
from tests.generated import any_list, any_ruled_list, randoms


def offered(name):
    return [
        (fix.label, sum(fix.price.values())) for fixes in advise(evaluated(name)).values() for fix in fixes
    ]


def ruled_or_not(random):
    return random.choice([any_list, any_list, any_ruled_list])(random)


def ids(findings):
    return {finding.id for finding in findings}


def test_a_pick_before_its_time_can_go_or_the_year_can_move():
    assert offered("rockets-too-early")[:2] == [
        ("Remove the M12A1E1 upgrade", -30),
        ("Set the year to 1942", 0),
    ]


def test_a_missing_leader_can_be_added():
    assert offered("no-leader")[0] == ('Add M12A1 to M12 "General Longstreet"', 110)


def test_a_house_limit_can_be_raised():
    assert ("Raise the house limit to 2", 0) in offered("house-limit-on-support")


@pytest.mark.parametrize(
    "name",
    [
        "over-the-limit",
        "rockets-too-early",
        "five-walkers",
        "no-leader",
        "entry-that-is-gone",
        "motorized-minefield",
        "trap-in-each-detachment",
    ],
)
def test_a_list_with_one_fault_is_mended_in_one_step(name):
    mended = make_legal(evaluated(name))

    assert (len(mended.steps), mended.result.problems) == (1, [])


def test_mending_drops_an_upgrade_before_a_walker():
    army = replace(example("mixed-troop"), limits={"points": Decimal(465)})

    mended = make_legal(evaluated(army))

    assert mended.result.total == 460
    assert len(mended.result.army.forces[0].picks[0].picks) == 4


def test_mending_keeps_the_unit_that_the_player_named():
    walker = Pick("m12-longstreet", picks=(Pick("m12a1"),))
    picks = (walker, replace(walker, name="Old Faithful", uid="named"))
    army = replace(
        example("lone-walker"), limits={"points": Decimal(150)}, forces=(Force("us-army", "", picks),)
    )

    (kept,) = make_legal(evaluated(army)).result.army.forces[0].picks

    assert kept.name == "Old Faithful"


@pytest.mark.parametrize(
    ("changes", "steps", "total"), [({}, 62, 500), ({"year": 1941, "limits": {}}, 60, 60 * 445)]
)
def test_a_list_that_is_far_from_legal_is_mended_too(changes, steps, total):
    army = example("mixed-troop")
    force = replace(army.forces[0], picks=tuple(map(fresh_copy, army.forces[0].picks * 60)))

    mended = make_legal(evaluated(replace(army, forces=(force,), **changes)))

    assert (len(mended.steps), mended.result.total) == (steps, total)


def troop(*walkers, count=1):
    return Pick("m12-longstreet", count, walkers)


def mended_to(limit, *picks):
    army = replace(example("mixed-troop"), limits={"points": Decimal(limit)})
    return make_legal(evaluated(replace(army, forces=(Force("us-army", "", picks),)) if picks else army))


def test_mending_trims_the_only_unit_and_does_not_empty_the_list():
    assert [mended_to(limit).result.total for limit in (150, 125, 110)] == [140, 125, 110]
    assert mended_to(100) is None


def test_twins_keep_the_numbers_that_they_had_before_the_first_step():
    assert sorted(mended_to(150).steps) == [
        'Remove M12A1 #1 from M12 "General Longstreet"',
        'Remove M12A1 #2 from M12 "General Longstreet"',
        "Remove M12A2",
    ]


GUNNER = Pick("m12a1", picks=(Pick("pintle-mg"),))


@pytest.mark.parametrize(
    ("limit", "unit", "total"),
    [
        (355, troop(replace(GUNNER, count=3)), 345),
        (240, troop(GUNNER, count=2), 235),
        (560, troop(Pick("m12a1", 3), count=2), 550),
    ],
)
def test_counted_picks_are_mended_one_copy_at_a_time(limit, unit, total):
    assert mended_to(limit, unit).result.total == total


def test_a_change_to_every_copy_says_so():
    rockets = Pick("m12a1", 3, (Pick("m12a1e1"),))
    army = replace(example("rockets-too-early"), forces=(Force("us-army", "", (troop(rockets, count=2),)),))

    assert make_legal(evaluated(replace(army, limits={}))).steps == (
        'Remove the M12A1E1 upgrade from all 3 × M12A1 in all 2 × M12 "General Longstreet"',
    )


def test_of_two_like_units_mending_keeps_the_one_that_the_player_changed():
    as_it_comes, changed = troop(Pick("m12a1")), troop(GUNNER)

    assert mended_to(130, as_it_comes, changed).result.army.forces[0].picks == (changed,)


def test_a_unit_that_has_to_go_is_not_altered_first():
    army = example("mixed-troop")
    (force,) = army.forces
    jeep = Pick("", write_in=WriteIn("Jeep", cost=Decimal(10), year=1940))
    army = replace(army, year=1940, forces=(replace(force, picks=(*force.picks, jeep)),))

    assert make_legal(evaluated(army)).steps == ('Remove M12 "General Longstreet"',)


def test_the_search_finds_nothing_where_only_a_setting_is_wrong():
    assert make_legal(evaluated(replace(example("veteran-sappers"), scenario="no-such-thing"))) is None


def test_what_fits_is_what_the_remaining_points_buy():
    fits = what_fits(evaluated("mixed-troop"))

    assert fits.units == []
    assert [(fit.name, fit.price) for fit in fits.upgrades] == [("Pintle MG", 15)] * 2


def test_what_fits_leaves_out_what_is_not_yet_in_service():
    army = replace(example("lone-walker"), year=1941, limits={"points": Decimal(150)})

    assert [fit.name for fit in what_fits(evaluated(army)).upgrades] == ["Pintle MG"]


@given(randoms)
@settings(max_examples=120)
def test_every_fix_does_what_it_says(random):
    rulebook, army = ruled_or_not(random)
    before = evaluate_army(rulebook, army)
    for problem, fixes in advise(before).items():
        assert len(fixes) <= 3
        for fix in fixes:
            after = evaluate_army(rulebook, fix.result.army)
            unfinished = ids(after.problems) - (ids(before.problems) - {problem})

            assert unfinished <= ids(fix.leaves) <= ids(after.problems)
            assert fix.price == {key: after.costs[key] - cost for key, cost in before.costs.items()}


@pytest.mark.slow
@given(randoms)
@settings(max_examples=80)
def test_mending_gives_a_legal_list_with_the_same_settings_and_then_leaves_it_alone(random):
    rulebook, army = ruled_or_not(random)

    mended = make_legal(evaluate_army(rulebook, army))

    if mended is None:
        # A made-up game may ask for the impossible. In a bundled one, the year or a limit allows no unit.
        assert rulebook.system_id or army.year or army.limits or army.house_limits or army.rules
        return
    legal = mended.result.army
    assert evaluate_army(rulebook, legal).problems == []
    assert replace(legal, forces=()) == replace(army, forces=())
    assert [(each.faction, each.type) for each in legal.forces] == [
        (each.faction, each.type) for each in army.forces
    ]
    again = make_legal(evaluate_army(rulebook, legal))
    assert (again.steps, again.result.army) == ((), legal)


@pytest.mark.slow
@given(randoms)
@settings(max_examples=20)
def test_the_search_gives_the_same_answer_each_time(random):
    rulebook, army = any_list(random)

    first, second = (make_legal(evaluate_army(rulebook, army)) for _ in range(2))

    assert (first and (first.steps, first.result.army)) == (second and (second.steps, second.result.army))


@pytest.mark.slow
@given(randoms)
@settings(max_examples=120)
def test_whatever_fits_costs_what_it_says_and_adds_no_problem(random):
    rulebook, army = ruled_or_not(random)
    before = evaluate_army(rulebook, army)
    fits = what_fits(before)
    for fit in (*fits.units, *fits.upgrades):
        after = evaluate_army(rulebook, fit.move.make(army))

        assert after.total - before.total == fit.price <= points_left(before)
        assert ids(after.problems) <= ids(before.problems)


def test_a_unit_that_nothing_stands_against_fits():
    army = replace(example("lone-walker"), limits={"points": Decimal(220)})
    evaluation = evaluated(army)

    on_offer = [offer.name for offer in flattened(offers_for(evaluation.roster.forces[0]))]
    assert [fit.name for fit in what_fits(evaluation).units] == on_offer == ['M12 "General Longstreet"']
