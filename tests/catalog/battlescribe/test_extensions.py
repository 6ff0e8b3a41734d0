"""What is not standard is counted on import, and makes a list that it could affect unchecked."""

import pytest

from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.battlescribe.survey import survey
from tests.battlescribe_xml import at_least, at_most, entry, files, link, modifier, named, slot, when
from tests.catalog.battlescribe.games import BARE, codes, game, pick, played

DOUBLED = modifier("multiply", "pts", 2)
EXTENSIONS = {
    "modifier type “multiply”": {"modifiers": [DOUBLED]},
    "“affects” on a modifier": {"modifiers": [modifier("set", "pts", 1, affects="entries")]},
    "scope “root-entry”": {"modifiers": [modifier("set", "pts", 1, when("atLeast", 0, "any", "root-entry"))]},
    "condition type “before”": {"modifiers": [modifier("set", "pts", 1, when("before", 0, "any"))]},
    "conditionGroup type “not”": {
        "modifiers": [modifier("set", "pts", 1, conditionGroups=[{"type": "not"}])]
    },
    "“localConditionGroups” in a modifier": {
        "modifiers": [modifier("set", "pts", 1, localConditionGroups=[{"type": "and"}])]
    },
    "field “error”": {"modifiers": [modifier("add", "error", "Not allowed")]},
    "constraint type “exactly”": {"constraints": [at_most(0, type="exactly")]},
    "a constraint whose value is not a number": {"constraints": [at_most("lots")]},
    "selectionEntry type “mount”": {"type": "mount"},
    "“associations” in a selectionEntry": {"associations": [named("leader")]},
    "modifier type “replace”": {"rules": [named("rule", modifiers=[modifier("replace", "name", "x")])]},
    "scope “unit”": {"categoryLinks": [slot("elite", at_most(1, scope="unit"))]},
}


def surveyed(*entries, **catalogue):
    given = files(BARE, {"selectionEntries": list(entries), "categoryEntries": [named("elite")], **catalogue})
    return survey(load_datasets(given, "test")[0][0])


@pytest.mark.parametrize("what", EXTENSIONS)
def test_an_extension_is_counted(what):
    assert surveyed(entry("a", **EXTENSIONS[what]), entry("b", **EXTENSIONS[what])).unsupported == {what: 2}


@pytest.mark.parametrize("what", EXTENSIONS)
def test_an_extension_is_not_half_followed_and_leaves_only_lists_that_use_it_unchecked(what):
    book = game(entry("odd", 10, **EXTENSIONS[what]), entry("plain"))
    evaluation = played(book, "odd")
    assert (evaluation.verdict, evaluation.total) == ("provisional", 10)
    assert what in evaluation.unchecked[0].message
    # A limit that cannot be read may be a minimum, which bears on lists that lack its entry too.
    assert played(book, "plain").verdict == ("provisional" if "exactly" in what else "legal")


def test_an_extension_on_a_group_a_category_or_a_force_reaches_the_list():
    group = named("kit", modifiers=[DOUBLED], selectionEntries=[entry("axe")])
    book = game(
        entry("sapper", selectionEntryGroups=[group]),
        entry("guard", category="elite"),
        categoryEntries=[named("elite", modifiers=[DOUBLED])],
        system={"forceEntries": [named("patrol"), named("raid", modifiers=[DOUBLED])]},
    )
    assert codes(played(book, "sapper")) == []
    for evaluation in (played(book, pick("sapper", "axe")), played(book, "guard"), played(book, kind="raid")):
        assert codes(evaluation) == ["unsupported"]


def test_a_minimum_that_cannot_be_followed_is_reported_though_its_entry_is_not_picked():
    book = game(entry("squad", selectionEntries=[entry("medic", constraints=[at_least(1, scope="unit")])]))
    assert codes(played(book, "squad")) == ["unsupported"]


def test_an_extension_outside_any_entry_bears_on_every_list():
    book = game(system={"costTypes": [named("pts", modifiers=[modifier("set", "hidden", True)])]})
    assert codes(played(book)) == ["unsupported"]


def test_what_only_arranges_things_is_counted_apart_and_leaves_a_list_legal():
    sorted_entry = entry("a", sortIndex=1)
    found = surveyed(sorted_entry)
    assert (found.unsupported, found.cosmetic) == ({}, {"“sortIndex” on a selectionEntry": 1})
    assert played(game(sorted_entry), "a").verdict == "legal"


def test_links_to_nothing_and_missing_catalogues_are_counted():
    found = surveyed(entryLinks=[link("a", "gone")], catalogueLinks=[named("allies", targetId="gone")])
    assert (found.broken_links, found.missing_catalogues) == ({"faction-1.cat": 1}, ["Allies, for Faction 1"])
