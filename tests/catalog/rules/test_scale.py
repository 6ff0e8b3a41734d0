"""Ten times the list is at most twelve times the work, counted in calls so that every machine agrees."""

import cProfile
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings

from catalog.rules import Mover, advise, evaluate_army, make_legal
from catalog.rules.advice import search
from catalog.rules.advice.plans import carry_out
from tests import big_lists
from tests.catalog.battlescribe.games import pick
from tests.generated import any_list, randoms
from tests.shared import slow_but

KINDS = {kind.__name__: kind for kind in big_lists.KINDS}


def counted(work, *arguments):
    profile = cProfile.Profile(builtins=False)
    result = profile.runcall(work, *arguments)
    return result, sum(each.callcount for each in profile.getstats())


def mended(kind, units):
    return counted(make_legal, evaluate_army(*kind(units)))


@pytest.mark.parametrize("name", slow_but(list(KINDS), "at_an_event"))
def test_mending_grows_in_step_with_the_list(name, monkeypatch):
    # These are the same for a list of any size, and would hide what grows faster in lists as small as these.
    monkeypatch.setattr(search, "_CAREFUL", search._CAREFUL._replace(budget=1))
    monkeypatch.setattr(search, "_HASTY", search._HASTY._replace(budget=1, budget_for_better=1))
    for fixed in ("_BUDGET_FOR_NEEDLESS", "_PATIENCE"):
        monkeypatch.setattr(search, fixed, 1)
    (few, less), (many, more) = (mended(KINDS[name], units) for units in (20, 200))

    assert more <= 12 * less
    if KINDS[name] in big_lists.HOPELESS:
        assert few is many is None
    else:
        assert evaluate_army(many.result.rulebook, many.result.army).problems == []


@pytest.mark.slow
def test_the_longest_list_is_mended():
    assert make_legal(evaluate_army(*big_lists.over_the_limit(1000))).result.total == 500


def test_a_long_list_that_is_just_over_loses_just_its_last_upgrades():
    assert make_legal(evaluate_army(*big_lists.just_over(100))).result.total == 125 * 100 - 30


@pytest.mark.parametrize("name", ["priced_by_order", "one_huge_unit", "at_an_event"])
def test_evaluating_grows_in_step_with_the_list(name):
    evaluate_army(*KINDS[name](20))
    less, more = (counted(evaluate_army, *KINDS[name](units))[1] for units in (30, 300))

    assert more <= 11 * less


@pytest.mark.slow
def test_a_long_list_has_fixes_for_its_first_problems_only():
    assert [bool(fixes) for fixes in advise(evaluate_army(*big_lists.unknown(1000))).values()] == [True] * 9


def test_millions_of_copies_are_not_priced_one_by_one_and_the_total_says_so():
    rulebook, army = big_lists.priced_by_order(1)
    force = replace(army.forces[0], picks=tuple(pick("dear", count=10_000) for _ in range(200)))

    evaluation, calls = counted(evaluate_army, rulebook, replace(army, forces=(force,), limits={}))

    assert calls < 50_000
    assert evaluation.total == Decimal(10 * 10_000 + 15 * 199 * 10_000)
    assert (evaluation.total_is_unsure, evaluation.verdict) == (True, "provisional")


@given(randoms)
@settings(max_examples=12)
def test_many_moves_in_one_pass_do_what_they_do_one_by_one(source):
    rulebook, army = any_list(source)
    roster = evaluate_army(rulebook, army).roster
    inner_first = list(roster.all_picks())[::-1]
    moves = [Mover(roster).remove(node, 1) for node in inner_first if source.random() < 0.8]
    one_by_one = army
    for move in moves:
        one_by_one = move.make(one_by_one)
    idle = [replace(move, make=lambda army: army, at=()) for move in moves[:1] * 9]

    assert carry_out([*moves, *idle], army)[0] == one_by_one


def test_many_moves_leave_no_attachment_to_what_has_gone():
    rulebook, army = big_lists.wrongly_attached(50)
    roster = evaluate_army(rulebook, army).roster
    moves = [Mover(roster).remove(node) for node in roster.all_picks() if node.pick.ref]

    after, made = carry_out(moves, army)

    assert len(made) == 10
    assert not any(each.attachments or each.ref for each in after.forces[0].picks)
