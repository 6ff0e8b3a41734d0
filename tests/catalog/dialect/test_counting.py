"""Scopes, conditions and constraints."""

from dataclasses import replace
from decimal import Decimal

import pytest

from catalog.rules import Army, Force, choices, evaluate_army, flattened, offers_for, own_costs
from tests.battlescribe_xml import at_least, at_most, entry, for_every, link, modifier, named, when
from tests.catalog.battlescribe import games
from tests.catalog.battlescribe.games import codes, pick, played
from tests.catalog.dialect.games import among, game, is_a, messages, nodes, profile, stats


@pytest.mark.parametrize(
    ("scope", "carrier", "counted", "count"),
    [
        ("root-entry", "sight", "gun", 6),
        ("root-entry", "squad", "gun", 6),
        ("root-entry", "sight", "squad", 0),
        ("root-entry-self", "sight", "squad", 1),
        ("unit", "sight", "gun", 6),
        ("unit", "squad", "gun", 0),
        ("unit-self", "squad", "gun", 6),
        ("model", "sight", "gun", 2),
        ("model", "trooper", "gun", 0),
        ("model-self", "trooper", "model", 1),
        ("model-or-unit", "sight", "gun", 2),
        ("model-or-unit", "trooper", "gun", 6),
        ("upgrade", "sight", "sight", 1),
        ("upgrade", "gun", "sight", 0),
        ("upgrade-self", "gun", "sight", 1),
        ("non-upgrade-entry", "sight", "gun", 2),
        ("non-upgrade-entry", "squad", "squad", 1),
        ("primary-catalogue", "sight", "gun", 6),
        ("trooper", "sight", "gun", 2),
        ("depot", "sight", "crate", 4),
    ],
)
def test_what_a_scope_counts_for_one_copy_of_it(scope, carrier, counted, count):
    per = modifier("increment", "pts", 1, repeats=[for_every(1, counted, scope, includeChildSelections=True)])

    def thing(key, kind, *inside):
        return entry(key, type=kind, selectionEntries=list(inside), modifiers=[per] if key == carrier else [])

    squad = thing(
        "squad", "unit", thing("trooper", "model", thing("gun", "upgrade", thing("sight", "upgrade")))
    )
    book = game(squad, thing("depot", "unit", entry("crate")))
    picks = pick("squad", pick("trooper", pick("gun", "sight", count=2), count=3))
    (node,) = nodes(played(book, picks, pick("depot", pick("crate", count=4))), carrier)
    assert own_costs(node)["pts"] / node.number == count


def fires(*picks, **terms):
    flag = entry("flag", 0, modifiers=[modifier("set", "pts", 1, **terms)])
    others = [entry("a", category="red"), entry("b", category="red"), entry("c")]
    return played(game(flag, *others, categoryEntries=[named("red")]), "flag", *picks).total == 1


EACH = [when("atLeast", 1, key) for key in "abc"]


@pytest.mark.parametrize(
    ("group", "results"),
    [
        ({"type": "count"}, [False, True, True, True]),
        ({"type": "count", "min": 2}, [False, False, True, True]),
        ({"type": "count", "min": 0, "max": 1}, [True, True, False, False]),
        ({"type": "not"}, [True, True, True, False]),
    ],
)
def test_groups_with_none_to_three_passing_members(group, results):
    assert [fires(*"abc"[:n], conditionGroups=[{**group, "conditions": EACH}]) for n in range(4)] == results


def test_always_never_and_at_least_none_in_self():
    tests = [{"type": "always"}, {"type": "never"}, when("atLeast", 0, "a", "self"), when("atLeast", 0, "a")]
    assert [fires(conditions=[test]) for test in tests] == [True, False, False, True]


def test_conditions_ignore_shared():
    def total(make):
        flag = entry("flag", 0, modifiers=[modifier("set", "pts", 1, when("atLeast", 1, "a", shared=False))])
        book = make(flag, entryLinks=[link("to-a", "a")], sharedSelectionEntries=[entry("a")])
        return played(book, "flag", "to-a::a").total

    assert (total(game), total(games.game)) == (1, 0)


def test_a_local_group_counts_the_picks_that_pass_all_its_conditions():
    two = [
        {"localConditionGroups": [among("atLeast", 2, "force", is_a("red"), is_a("b", type="notInstanceOf"))]}
    ]
    assert [fires(*picks, conditionGroups=two) for picks in ("a", "ab", "ac", "aa")] == [False] * 3 + [True]


def test_a_local_group_repeats_on_a_modifier_and_our_reading_only_tests_inside_a_group():
    pairs = {"localConditionGroups": [among("atLeast", 2, "force", is_a("a"), repeats=3)]}

    def total(**terms):
        book = game(entry("flag", 0, modifiers=[modifier("increment", "pts", 1, **terms)]), entry("a"))
        return played(book, "flag", pick("a", count=5)).total

    assert (total(**pairs), total(conditionGroups=[pairs])) == (6, 1)


def test_our_reading_opposed_local_groups_fire_unless_they_balance():
    scales = [among("always", 1, "roster", is_a("a")), among("always", 1, "roster", is_a("b"), repeats=-1)]
    found = [fires(*picks, localConditionGroups=scales) for picks in ("", "ab", "a", "abb")]
    assert found == [False, False, True, True]


def test_later_copies_cost_more_whether_they_are_picks_or_a_count():
    earlier = among("atLeast", 2, "parent", {"type": "before", "scope": "self"}, is_a("tank"))
    dearer = modifier("increment", "pts", 10, conditionGroups=[{"localConditionGroups": [earlier]}])
    book = game(entry("tank", 145, modifiers=[dearer]), entry("jeep"))
    evaluation = played(book, "tank", "jeep", "tank", "tank", "tank")

    assert [own_costs(node)["pts"] for node in nodes(evaluation, "tank")] == [145, 145, 155, 155]
    assert (
        played(book, pick("tank", count=4)).total == played(book, "tank", pick("tank", count=3)).total == 600
    )
    offers = (next(flattened(offers_for(played(book, *["tank"] * n).roster.forces[0])[1:])) for n in range(3))
    assert [(offer.name, offer.price["pts"]) for offer in offers] == [
        ("Tank", 145),
        ("Tank", 145),
        ("Tank", 155),
    ]


def test_a_constraint_in_root_entry_self_is_checked():
    gun = entry(
        "gun", constraints=[at_most(1, scope="root-entry-self", includeChildSelections=True, shared=True)]
    )
    book = game(entry("squad", selectionEntries=[entry("trooper", selectionEntries=[gun])]))
    armed = pick("trooper", "gun")
    assert codes(played(book, pick("squad", armed), pick("squad", armed))) == []
    assert codes(played(book, pick("squad", armed, armed))) == ["too-many"]


def test_exactly_is_a_minimum_and_a_maximum_that_move_together():
    more = modifier("set", "most", 2, when("atLeast", 1, "big"))
    book = game(entry("a", constraints=[at_most(1, type="exactly")], modifiers=[more]), entry("big"))
    found = [
        codes(played(book, *picks)) for picks in ([], ["a"], ["a", "a"], ["big", "a"], ["big", "a", "a"])
    ]
    assert found == [["too-few"], [], ["too-many"], ["too-few"], []]


@pytest.mark.parametrize(("negative", "found"), [(False, []), (True, ["cost-limit"])])
def test_negative_makes_minus_one_a_limit(negative, found):
    most = at_most(-1, field="pts", scope="self", negative=negative)
    book = game(entry("hero", 0, constraints=[most], selectionEntries=[entry("flaw", -1)]))
    assert (codes(played(book, "hero")), codes(played(book, pick("hero", "flaw")))) == (found, [])


def test_a_constraint_counts_its_child_id_and_words_its_own_error():
    text = "{this}: {current} of {value} {of} in {scope}, {difference} over, by {jeep} in {force}. $5 {what}"
    most = at_most(1, scope="force", childId="red", message=text)
    book = game(
        entry("flag", constraints=[most]), entry("jeep", category="red"), categoryEntries=[named("red")]
    )
    assert messages(played(book, "flag", pick("jeep", count=3))) == [
        "Flag: 3 of 1 Red in Patrol, 2 over, by Jeep in Patrol. $5 what"
    ]
    assert messages(played(book, "flag", "flag", "jeep")) == []


def test_a_linked_force_has_its_targets_cost_and_the_links_modifiers():
    wing = named(
        "wing",
        costs=[{"typeId": "pts", "value": 100}],
        constraints=[at_most(1, field="forces", scope="roster")],
    )
    linked = named("hired", targetId="wing", modifiers=[modifier("increment", "pts", 20)])
    system = {"forceEntries": [named("patrol", forceEntryLinks=[linked])], "sharedForceEntries": [wing]}
    book = game(system=system)

    def with_wings(*keys, **fields):
        inner = tuple(Force("faction-1", key) for key in keys)
        return evaluate_army(
            book, Army(book.id, forces=(Force("faction-1", "patrol", forces=inner),), **fields)
        )

    assert (with_wings("hired::wing").total, codes(with_wings("hired::wing"))) == (120, [])
    assert (with_wings("wing").total, codes(with_wings("wing"))) == (120, [])
    assert codes(with_wings("hired::wing", "hired::wing")) == ["too-many"]
    assert codes(with_wings("hired::wing", limits={"pts": Decimal(119)})) == ["cost-limit"]


def test_our_reading_a_cost_limit_of_nothing_is_unset():
    system = {"costTypes": [{"id": "pts", "name": "pts", "defaultCostLimit": 0}]}
    book = game(entry("a", 5), system=system)
    assert choices.new_army(book).limits == {}
    assert evaluate_army(book, replace(played(book, "a").army, limits={"pts": Decimal(0)})).verdict == "legal"
    assert choices.new_army(games.game(system=system)).limits == {"pts": 0}


def test_a_minimum_in_a_hidden_group_is_not_asked_for():
    group = named("campaign", hidden=True, selectionEntries=[entry("scar", constraints=[at_least(1)])])
    assert codes(played(game(entry("squad", selectionEntryGroups=[group])), "squad")) == []


@pytest.mark.parametrize(("make", "hits"), [(game, ["2", "1"]), (games.game, ["1", "2"])])
def test_a_profiles_parent_is_that_of_its_pick_where_battlescribe_takes_the_pick_itself(make, hits):
    keener = modifier("increment", "hits", 1, when("atLeast", 1, "charm", "parent"))
    blade = entry(
        "blade", profiles=[profile("blade", "Weapon", keener, hits=1)], selectionEntries=[entry("charm")]
    )
    book = make(entry("hero", selectionEntries=[blade, entry("charm")]))
    beside, inside = pick("hero", "blade", "charm"), pick("hero", pick("blade", "charm"))
    assert stats(played(book, beside, inside), "hits") == hits
