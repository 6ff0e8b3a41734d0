"""Today's games, and New Recruit's rosters against what it stored in them."""

import json
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from decimal import Decimal

from catalog.formats.battlescribe.roster_reader import RosterFile, read_roster
from catalog.rules import (
    Army,
    Force,
    build,
    choices,
    details_of,
    evaluate_army,
    force_offers,
    make_legal,
    name_of,
    own_costs,
    with_required_forces,
)
from tests.corpus.data import rulebooks
from tests.shared import CURRENT


def game_paths():
    return sorted((CURRENT / "games").glob("*.zip"))


def roster_index():
    """Sorted by data, so that each game is compiled once."""
    index = CURRENT / "rosters" / "index.jsonl"
    lines = index.read_text(encoding="utf-8").splitlines() if index.exists() else []
    return sorted(map(json.loads, lines), key=lambda line: line["data"])


def evaluated(line):
    """The roster as it was stored, and what we make of it with every stored cost zeroed."""
    stored = read_roster((CURRENT / "rosters" / line["roster"]).read_bytes())
    zeroed = RosterFile(deepcopy(stored.root))
    for cost in zeroed.root.iter("cost"):
        cost.set("value", "0")
    books = rulebooks(CURRENT / "rosters" / line["data"])
    rulebook = next(each for each in books if each.system_id == stored.system_id)
    return stored.root, evaluate_army(rulebook, zeroed.army(rulebook))


def _units(root, evaluation):
    """Each stored unit's selections, with our nodes for it."""
    ours = [unit for force in evaluation.roster.all_forces() for unit in force.children]
    theirs = [each for force in root.iter("force") for each in force.iterfind("selections/selection")]
    for element, unit in zip(theirs, ours, strict=True):
        selections = [each for each in element.iter("selection") if _is_kept(each)]
        yield selections, [unit, *unit.descendants()]


def _is_kept(selection):
    return all(int(each.get("number")) > 0 for each in (selection, *selection.iterancestors("selection")))


def _entry(selection):
    return selection.get("entryId").split("::")[-1]


def _spaced(text):
    return " ".join((text or "").split())


def _lines(text):
    return (text or "").replace("\r\n", "\n").strip()


def differences(root, evaluation):
    """How many of each kind of thing are stored, and those that we do not show as they are stored."""
    stored, missing = Counter(), []
    for selections, nodes in _units(root, evaluation):
        ours, spent = set(), Counter()
        for node in nodes:
            key = node.entry.id
            ours.add(("name", key, _spaced(name_of(node))))
            ours.update(("category", key, each) for each in node.categories)
            ours.update(
                ("characteristic", key, _spaced(profile.name), stat.name, _lines(stat.value))
                for profile in details_of(node, with_hidden=True).profiles
                for stat in profile.stats
            )
            spent.update({(key, cost): float(amount) for cost, amount in own_costs(node).items()})
        theirs, paid = [], Counter()
        for each in selections:
            key = _entry(each)
            theirs.append(("name", key, _spaced(each.get("name"))))
            theirs += [("category", key, c.get("entryId")) for c in each.iterfind("categories/category")]
            theirs += [
                ("characteristic", key, _spaced(profile.get("name")), _spaced(c.get("name")), _lines(c.text))
                for profile in each.iterfind("profiles/profile")
                for c in profile.iterfind("characteristics/characteristic")
            ]
            for cost in each.iterfind("costs/cost"):
                paid[key, cost.get("typeId")] += float(cost.get("value"))
        theirs += [("cost", *key, round(amount, 2)) for key, amount in paid.items() if amount]
        ours.update(("cost", *key, round(amount, 2)) for key, amount in spent.items())
        stored.update(fact[0] for fact in theirs)
        missing += [
            (fact, sorted(each for each in ours if each[:-1] == fact[:-1])[:1])
            for fact in theirs
            if fact not in ours
        ]
    return stored, missing


def first_force_type(rulebook, faction):
    empty = build(rulebook, Army(rulebook.id))
    return next(iter(force_offers(empty, faction)), None)


def new_list(rulebook, faction, force_type):
    """As the site's form starts one, at 2,000 points."""
    force, army = Force(faction.key, force_type.key), choices.new_army(rulebook)
    army = replace(army, limits={**army.limits, rulebook.main_cost.name: Decimal(2000)})
    return with_required_forces(rulebook, choices.add_force(rulebook, army, force), force.uid)


def made_legal(rulebook, faction):
    """What “Make it legal” makes of a new list of the faction's first type."""
    army = new_list(rulebook, faction, first_force_type(rulebook, faction).type)
    return make_legal(evaluate_army(rulebook, army))
