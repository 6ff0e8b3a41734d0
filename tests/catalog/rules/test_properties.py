"""What holds for every list, on the bundled games and on made-up ones."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

from catalog.rules import (
    Control,
    Force,
    build,
    changes,
    choices,
    evaluate_army,
    flattened,
    offers_for,
    parts_of,
    total_costs,
)
from catalog.rules.evaluation.checks import check
from tests.generated import any_game, any_list, any_ruled_list, randoms


def result(evaluation):
    return evaluation.costs, sorted((each.level, each.code, each.message) for each in evaluation.findings)


@given(randoms)
@settings(max_examples=100)
def test_the_order_of_edits_does_not_change_the_result(random):
    rulebook, army = any_list(random)
    # Each edit adds one pick, and needs only its holder to be there.
    waiting = [(force.uid, pick) for force in army.forces for pick in force.picks]
    forces = random.sample(army.forces, len(army.forces))
    rebuilt = replace(army, forces=tuple(replace(force, picks=()) for force in forces))
    while waiting:
        holder, pick = waiting.pop(random.randrange(len(waiting)))
        rebuilt = changes.add_pick(rebuilt, holder, replace(pick, picks=()))
        waiting += [(pick.uid, inner) for inner in pick.picks]
        evaluate_army(rulebook, rebuilt)

    assert result(evaluate_army(rulebook, rebuilt)) == result(evaluate_army(rulebook, army))


@given(randoms)
def test_the_itemised_parts_add_up_to_the_total(random):
    evaluation = evaluate_army(*any_list(random))
    parts = [part for force in evaluation.roster.forces for unit in force.children for part in parts_of(unit)]

    assert {key: sum(part.costs[key] for part in parts) for key in evaluation.costs} == evaluation.costs


@given(randoms)
def test_a_count_costs_the_same_as_that_many_copies(random):
    rulebook, army = any_list(random)
    apart = army
    while counted := [part for part in apart.walk() if getattr(part, "count", 1) > 1]:
        apart = changes.split(apart, counted[0].uid)

    before, after = evaluate_army(rulebook, army), evaluate_army(rulebook, apart)
    assert (after.costs, after.verdict) == (before.costs, before.verdict)


@given(randoms)
def test_the_price_shown_on_an_option_is_what_choosing_it_costs(random):
    rulebook, army = any_list(random)
    before = evaluate_army(rulebook, army)
    for holder in (*before.roster.all_forces(), *before.roster.all_picks()):
        for offer in flattened(offers_for(holder)):
            if offer.picked and offer.control in (Control.RADIO, Control.CHECK, Control.FIXED):
                continue
            take = choices.choose if offer.control is Control.RADIO else choices.add
            after = evaluate_army(rulebook, take(holder, offer.slot))

            assert offer.price == {key: after.costs[key] - cost for key, cost in before.costs.items()}


def excesses(evaluation):
    """By how much each maximum is broken. The list's cost limit is shown by prices, and blocks nothing."""
    limits = ((each, each.breach) for each in evaluation.problems if each.breach and each.breach.field)
    return {
        (each.id, breach.targets): breach.count - breach.bound
        for each, breach in limits
        if breach.count > breach.bound and breach.rule != "cost-limit"
    }


@pytest.mark.parametrize("listed", [any_list, any_ruled_list])
@given(randoms)
@settings(max_examples=40)
def test_an_offer_is_blocked_just_when_taking_it_breaks_a_maximum(listed, random):
    rulebook, army = listed(random)
    before = evaluate_army(rulebook, army)
    was = excesses(before)
    for holder in (*before.roster.all_forces(), *before.roster.all_picks()):
        for offer in flattened(offers_for(holder)):
            if offer.picked and offer.control in (Control.RADIO, Control.CHECK, Control.FIXED):
                continue
            take = choices.choose if offer.control is Control.RADIO else choices.add
            now = excesses(evaluate_army(rulebook, take(holder, offer.slot)))

            assert bool(offer.reason) == any(excess > was.get(key, 0) for key, excess in now.items())
    # Judging an offer leaves no trace in the list.
    assert (total_costs(before.roster), check(before.roster)) == (before.costs, list(before.findings))


@given(randoms)
def test_adding_a_unit_and_removing_it_leaves_the_list_as_it_was(random):
    rulebook = any_game(random)
    faction = rulebook.playable_factions[0]
    force = Force(faction.key, faction.codex.force_types[0].key)
    army = choices.add_force(rulebook, choices.new_army(rulebook), force)
    holder = build(rulebook, army).forces[0]

    added = choices.add(holder, random.choice(list(holder.menu.slots.values())))

    assert added != army
    assert changes.remove(added, added.forces[0].picks[-1].uid) == army
