import json
from dataclasses import replace
from decimal import Decimal

import pytest

from catalog.rules import Force, Pick
from catalog.rules.evaluation.wording import with_article
from tests.games import evaluated, example
from tests.shared import LISTS

EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))


def codes(findings):
    return [finding.code for finding in findings]


@pytest.mark.parametrize("file", sorted(path.name for path in LISTS.glob("*.yaml")))
def test_each_example_gives_its_expected_result(file):
    evaluation = evaluated(file.removesuffix(".yaml"))

    assert {
        "verdict": evaluation.verdict,
        "costs": evaluation.costs_by_name,
        "problems": sorted(codes(evaluation.problems)),
    } == EXPECTED[file]


def test_a_problem_names_its_entry_its_pick_and_its_source():
    evaluation = evaluated("rockets-too-early")

    (problem,) = evaluation.problems

    assert problem.message == "The M12A1E1 entered service in 1942, and this list is set in 1941."
    assert (problem.entry, problem.source) == ("m12a1e1", "World at War walker supplement, section 5")
    assert [evaluation.nodes[uid].slot.key for uid in problem.picks] == ["m12a1e1"]


def test_a_list_with_no_year_has_its_years_unchecked():
    evaluation = evaluated(replace(example("rockets-too-early"), year=None))

    assert evaluation.problems == []
    assert "no-year" in codes(evaluation.unchecked)


def test_an_unknown_year_is_unchecked_only_where_that_walker_is_picked():
    assert "unknown-year" in codes(evaluated("unknown-year").unchecked)
    assert "unknown-year" not in codes(evaluated("lone-walker").unchecked)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("lone-walker", "support"),
        ("lone-walker", "availability-c"),
        ("veteran-sappers", "specialist"),
        ("veteran-sappers", "special-orders"),
        ("veteran-sappers", "heroes"),
    ],
)
def test_a_house_limit_turns_an_unchecked_rule_into_a_checked_one(name, key):
    unset, roomy, tight = (
        evaluated(replace(example(name), house_limits=limits)) for limits in ({}, {key: 3}, {key: 0})
    )

    assert key in [finding.house_key for finding in unset.unchecked]
    assert (len(roomy.unchecked), roomy.problems) == (len(unset.unchecked) - 1, [])
    assert codes(tight.problems) == ["too-many"]


@pytest.mark.parametrize(
    ("walker", "code"),
    [
        (Pick("m12a1", picks=(Pick("pintle-mg", 2),)), "too-many"),
        (Pick("m12a1", picks=(Pick("pintle-mg"), Pick("pintle-mg"))), "too-many"),
        (Pick("m12a2", picks=(Pick("pintle-mg"),)), "unknown-entry"),
    ],
)
def test_an_option_is_checked_on_each_walker(walker, code):
    unit = Pick("m12-longstreet", picks=(Pick("m12a1"), walker))
    army = replace(example("mixed-troop"), forces=(Force("us-army", picks=(unit,)),))

    assert codes(evaluated(army).problems) == [code]


def test_a_count_gives_each_copy_its_own_options():
    unit = Pick("m12-longstreet", 2, (Pick("m12a1", 2, (Pick("pintle-mg"),)),))
    evaluation = evaluated(replace(example("mixed-troop"), forces=(Force("us-army", picks=(unit,)),)))

    assert (evaluation.total, evaluation.problems) == (500, [])


def test_a_unit_has_one_hero_at_most():
    unit = Pick("combat-engineers", picks=(Pick("sapper", 2),))
    army = replace(example("veteran-sappers"), forces=(Force("red-army", "infantry", (unit,)),))

    assert codes(evaluated(army).problems) == ["too-many"]


def test_a_limit_on_a_cost_that_the_game_lacks_is_unchecked():
    evaluation = evaluated(replace(example("veteran-sappers"), limits={"points": Decimal(5)}))

    assert "unknown-limit" in codes(evaluation.unchecked)


@pytest.mark.parametrize("forces", [(), (Force("martians", "infantry"),), (Force("red-army"),)])
def test_a_list_without_a_proper_force_is_never_legal(forces):
    assert evaluated(replace(example("veteran-sappers"), forces=forces)).verdict == "illegal"


@pytest.mark.parametrize(
    "phrase",
    ["an Infantry Squad", "a Squad", "an M8", "a US Marine", "a Universal Carrier", "an 88mm gun", "a Boss"],
)
def test_a_name_takes_the_article_that_is_spoken(phrase):
    assert with_article(phrase.split(" ", 1)[1]) == phrase


@pytest.mark.parametrize("name", ["Combat Engineers", "The Colonel", "Dice: 3"])
def test_plurals_and_labels_take_no_article(name):
    assert with_article(name) == name


def test_a_force_inside_one_that_takes_none_is_unchecked():
    army = example("lone-walker")
    nested = replace(army, forces=(replace(army.forces[0], forces=(Force("us-army"),)),))

    assert "does not offer" in " ".join(finding.message for finding in evaluated(nested).unchecked)
