"""Tiny games in New Recruit's dialect. Where a test says "our reading", no real roster confirms it."""

from catalog.rules import details_of, name_of
from tests.battlescribe_xml import entry, named
from tests.catalog.battlescribe import games


def game(*entries, **fields):
    """The mark is one attribute that only New Recruit writes."""
    return games.game(*entries, entry("mark", sortIndex=99), **fields)


def profile(key, kind="Weapon", *modifiers, **stats):
    characteristics = [{"name": name, "typeId": name, "value": value} for name, value in stats.items()]
    return named(key, typeId=kind, typeName=kind, characteristics=characteristics, modifiers=list(modifiers))


def is_a(key, scope="self", **fields):
    return {"type": "instanceOf", "value": 1, "field": "selections", "scope": scope, "childId": key, **fields}


def among(test, value, scope, *conditions, **fields):
    """A local condition group."""
    query = {"field": "selections", "scope": scope, "includeChildSelections": True}
    return {"type": test, "value": value, **query, "repeats": 1, "conditions": list(conditions), **fields}


def nodes(evaluation, key):
    return [node for node in evaluation.roster.all_picks() if node.entry.id == key]


def names(evaluation):
    return [name_of(node) for node in evaluation.roster.all_picks()]


def stats(evaluation, name):
    """Every value of one stat in the list, in its order."""
    return [
        stat.value
        for node in evaluation.roster.all_picks()
        for each in details_of(node).profiles
        for stat in each.stats
        if stat.name == name
    ]


def messages(evaluation):
    return [finding.message for finding in evaluation.findings]
