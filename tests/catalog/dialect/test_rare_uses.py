"""Uses of the dialect that none of today's games has, with the values that its description gives."""

from dataclasses import replace

import pytest

from catalog.rules import Attachment
from tests.battlescribe_xml import at_least, at_most, entry, modifier, named, when
from tests.catalog.battlescribe.games import codes, force, pick, played
from tests.catalog.dialect.games import among, game, is_a

LEADS = named("leading", scope="force", childId="guards", action="group")


def led(*captain, count=1):
    leader = replace(pick("captain", *captain, count=count), attachments=(Attachment("squad"),))
    return leader, replace(pick("guards"), ref="squad")


@pytest.mark.parametrize(("limit", "riders", "found"), [(at_most, 2, []), (at_least, 1, ["too-few"])])
def test_a_limit_in_self_counts_its_child_id_in_place_of_its_owner(limit, riders, found):
    two = limit(2, scope="self", childId="rider")
    book = game(entry("squad", constraints=[two], selectionEntries=[entry("rider")]))
    assert codes(played(book, pick("squad", pick("rider", count=riders)))) == found


@pytest.mark.parametrize("fields", [{"childId": "rider"}, {"field": "associations"}])
def test_a_minimum_on_what_a_pick_has_asks_nothing_of_a_list_without_it(fields):
    book = game(entry("squad", constraints=[at_least(2, scope="self", **fields)]), entry("jeep"))
    assert codes(played(book, "jeep")) == []


def test_a_cost_can_fall_below_a_minimum_of_nothing():
    solvent = at_least(0, field="pts", scope="force")
    book = game(entry("debt", -5), system={"forceEntries": [named("patrol", constraints=[solvent])]})
    assert codes(played(book, "debt")) == ["too-few"]


def test_a_relative_modifier_can_require_what_is_not_picked():
    demands = modifier("set", "least", 1, scope="parent", affects="entries.horn")
    kit = [entry("flag", modifiers=[demands]), entry("horn", constraints=[at_least(0)])]
    assert codes(played(game(entry("squad", selectionEntries=kit)), pick("squad", "flag"))) == ["too-few"]


def test_a_local_group_filters_forces_too():
    with_jeep = among("atLeast", 1, "roster", when("atLeast", 1, "jeep", "self"), field="forces")
    dearer = modifier("increment", "pts", 1, localConditionGroups=[with_jeep])
    book = game(entry("flag", 0, modifiers=[dearer]), entry("jeep"))
    assert played(book, force("flag"), force("jeep")).total == 1


def test_instance_of_traverses_the_attached_unit():
    dearer = modifier("increment", "pts", 1, is_a("guards", traverseAssociationGroup=True))
    book = game(entry("captain", 0, associations=[LEADS], modifiers=[dearer]), entry("guards"))
    assert played(book, *led()).total == 1


def test_our_reading_two_copies_of_a_leader_are_two_leaders():
    only_one = at_most(1, field="associations", scope="self", childId="captain")
    book = game(entry("captain", associations=[LEADS]), entry("guards", constraints=[only_one]))
    assert codes(played(book, *led(count=2))) == ["too-many"]


def test_copies_of_a_unit_each_come_before_the_next_ones_options():
    earlier = among("atLeast", 1, "roster", is_a("relic"), when("before", 1, "any", "self"))
    relic = entry("relic", 10, modifiers=[modifier("increment", "pts", 1, localConditionGroups=[earlier])])
    book = game(entry("squad", selectionEntries=[relic]))
    assert played(book, pick("squad", "relic", count=3)).total == 10 + 11 + 12


@pytest.mark.parametrize("scope", ["roster", "parent", "root-entry"])
@pytest.mark.parametrize("counted", ["squad", "flag", "relic", "horn"])
def test_counts_cost_what_so_many_separate_picks_do(scope, counted):
    earlier = among("atLeast", 1, scope, is_a(counted), when("before", 1, "any", "self"))
    relic = entry("relic", 10, modifiers=[modifier("increment", "pts", 1, localConditionGroups=[earlier])])
    book = game(entry("squad", selectionEntries=[entry("flag"), relic, entry("horn")]))
    stacked = pick("squad", pick("flag", count=2), pick("relic", count=2), "horn", count=3)
    apart = [pick("squad", "flag", "flag", "relic", "relic", "horn") for _ in range(3)]
    assert played(book, stacked).total == played(book, *apart).total


def test_a_message_on_an_entrys_link_to_a_category_is_raised():
    linked = named("to-elite", targetId="elite", modifiers=[modifier("add", "error", "No.")])
    book = game(entry("squad", categoryLinks=[linked]), categoryEntries=[named("elite")])
    assert codes(played(book, "squad")) == ["data-error"]
