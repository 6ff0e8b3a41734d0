"""Modifiers with `scope` or `affects`, which change other things than their carrier."""

from dataclasses import replace

import pytest

from catalog.rules import Force, details_of, evaluate_army, flattened, offers_for
from tests.battlescribe_xml import at_most, entry, for_every, modifier, named, when
from tests.catalog.battlescribe.games import codes, force, pick, played
from tests.catalog.dialect.games import game, is_a, messages, names, nodes, profile, stats


def armed(*modifiers):
    def thing(key, kind, *inside, table="Weapon", **fields):
        return entry(
            key, type=kind, profiles=[profile(key, table, hits=1)], selectionEntries=list(inside), **fields
        )

    knife = thing("knife", "upgrade", table="Melee Weapon", category="blade")
    trooper = thing(
        "trooper", "model", thing("gun", "upgrade", knife), entry("charm", modifiers=list(modifiers))
    )
    book = game(thing("squad", "unit", trooper, table="Unit"), categoryEntries=[named("blade")])
    return played(book, pick("squad", pick("trooper", pick("gun", "knife"), pick("charm", count=2))), "squad")


@pytest.mark.parametrize(
    ("scope", "affects", "changed"),
    [
        ("unit", "profiles.Unit", "squad"),
        ("unit", "profiles.Weapon", ""),
        ("unit", "entries.profiles", "trooper"),
        ("unit", "self.entries.profiles.all", "squad trooper"),
        ("unit", "entries.recursive.profiles.weapon", "trooper gun"),
        ("unit", "recursive.entries.profiles.Melee Weapon", "knife"),
        ("unit", "self.entries.recursive.blade.profiles", "knife"),
        ("unit", "entries.blade.profiles", ""),
        ("unit", "entries.recursive.gun.profiles", "gun"),
        ("model", "self.entries.recursive.profiles", "trooper gun knife"),
        ("model-or-unit", "profiles", "trooper"),
        ("upgrade", "profiles", ""),
        ("root-entry", "profiles", "squad"),
        ("squad", "profiles", "squad"),
        ("force", "entries.profiles", "squad other"),
        ("roster", "entries.recursive.profiles.Unit", ""),
        ("roster", "entries.forces.recursive.profiles.Unit", "squad other"),
        ("unit", "entries.recursive", ""),
    ],
)
def test_what_a_path_reaches(scope, affects, changed):
    # The carrier's number is 2, and it still fires once.
    found = stats(armed(modifier("increment", "hits", 1, scope=scope, affects=affects)), "hits")
    order = ["squad", "trooper", "gun", "knife", "other"]
    assert found == ["2" if each in changed.split() else "1" for each in order]


def test_conditions_and_repeats_are_asked_from_the_carrier():
    afar = {"scope": "unit", "affects": "profiles"}
    per_charm = modifier(
        "increment", "hits", 1, is_a("charm"), repeats=[for_every(1, "charm", "parent")], **afar
    )
    assert stats(armed(per_charm, modifier("set", "hits", 9, is_a("squad"), **afar)), "hits")[0] == "3"


def test_a_changed_stat_names_the_pick_that_changed_it():
    evaluation = armed(modifier("increment", "hits", 1, scope="unit", affects="profiles"))
    (stat,) = details_of(nodes(evaluation, "squad")[0]).profiles[0].stats
    assert (stat.was, stat.value, stat.cause) == ("1", "2", "Charm")


def test_a_scope_alone_changes_that_picks_name_cost_category_and_limit():
    changes = [
        modifier("append", "name", "(elite)", scope="parent"),
        modifier("multiply", "pts", 2, scope="parent"),
        modifier("add", "category", "elite", scope="parent"),
        modifier("set", "most", 0, scope="parent"),
    ]
    squad = entry("squad", 10, constraints=[at_most(1)], selectionEntries=[entry("medal", modifiers=changes)])
    book = game(squad, categoryEntries=[named("elite")])
    evaluation = played(book, pick("squad", "medal"))

    assert (names(evaluation)[0], evaluation.total, codes(evaluation)) == ("Squad (elite)", 20, ["too-many"])
    assert nodes(evaluation, "squad")[0].categories == ("elite",)
    (offer,) = flattened(offers_for(nodes(played(book, "squad"), "squad")[0]))
    assert (offer.price, bool(offer.reason)) == ({"pts": 10}, True)


def test_rules_are_reached_too():
    louder = modifier("append", "description", "Twice.", affects="rules")
    book = game(entry("drum", rules=[named("beat", description="Move.")], modifiers=[louder]))
    assert details_of(nodes(played(book, "drum"), "drum")[0]).rules[0].text == "Move. Twice."


def test_our_reading_a_group_carries_its_modifier_once_when_anything_is_picked_from_it():
    dearer = modifier("increment", "pts", 1, scope="parent")
    kit = named("kit", modifiers=[dearer], selectionEntries=[entry("axe"), entry("saw")])
    book = game(entry("squad", 10, selectionEntryGroups=[kit]))
    assert [played(book, each).total for each in ("squad", pick("squad", "axe", "saw"))] == [10, 11]


def regiments():
    """The first hero leads, and a leader opens the regiment to its kin."""
    leads = modifier("set-primary", "category", "leader", when("lessThan", 1, "leader"), scope="root-entry")
    opens = modifier("add", "category", "welcome", is_a("leader"), scope="force", affects="entries.kin")
    is_shut = modifier("set", "hidden", True, is_a("welcome", type="notInstanceOf"))
    return game(
        entry("chief", modifiers=[leads, opens]),
        entry("seer", modifiers=[leads]),
        entry("cousins", category="kin", modifiers=[is_shut]),
        categoryEntries=[named(key) for key in ("leader", "welcome", "kin")],
    )


def test_the_first_hero_of_each_force_leads_it_and_stays_the_leader():
    evaluation = played(regiments(), "seer", "chief", "chief")
    second = Force(evaluation.army.forces[0].faction, "patrol", (pick("chief"), pick("seer")))
    both = evaluate_army(
        evaluation.rulebook, replace(evaluation.army, forces=(*evaluation.army.forces, second))
    )
    assert [node.primary for node in both.roster.all_picks()] == ["leader", "", "", "leader", ""]


def test_our_reading_an_effect_reaches_what_is_on_offer_and_an_unpicked_carrier_does_nothing():
    def on_offer(*picks):
        force = played(regiments(), *picks).roster.forces[0]
        return "Cousins" in [offer.name for offer in flattened(offers_for(force))]

    assert [on_offer(), on_offer("seer", "chief"), on_offer("chief")] == [False, False, True]
    assert codes(played(regiments(), "cousins", "chief")) == []
    assert codes(played(regiments(), "cousins", "seer")) == ["not-eligible"]


def test_the_primary_catalogue_is_the_nearest_force():
    dearer = modifier("increment", "pts", 1, scope="primary-catalogue", affects="entries")
    book = game(entry("banner", modifiers=[dearer]), entry("squad", 10))
    assert played(book, force("banner", "squad"), force("squad")).total == 22


def test_our_reading_a_catalogues_rule_is_carried_by_the_force():
    said = modifier("add", "warning", "{this} pays the tithe.")
    tithe = named("tithe", modifiers=[modifier("increment", "pts", 1, affects="entries"), said])
    evaluation = played(game(entry("squad", 10), rules=[tithe]), "squad", "squad")
    assert (evaluation.total, messages(evaluation)) == (22, ["Patrol pays the tithe."])


def test_add_info_on_a_rule_is_noted_as_not_followed():
    oath = named("oath", modifiers=[modifier("add", "add-info", "fearless")])
    evaluation = played(game(entry("squad", rules=[oath]), sharedRules=[named("fearless")]), "squad")
    assert (evaluation.verdict, codes(evaluation)) == ("legal", ["unsupported"])
