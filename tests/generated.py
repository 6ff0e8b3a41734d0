"""Made-up games, and lists for any game, drawn from a random source."""

from dataclasses import replace
from decimal import Decimal
from functools import cache

from hypothesis import strategies as st

from catalog.formats.packs.compile import compile_pack
from catalog.rules import EventRules, Force, Pick, build, changes, choices, flattened, offers_for
from tests import battlescribe_xml, games

CATEGORIES = ["leaders", "troops", "guns"]
SHARED = ["radio", "flag"]
WORDS = ["", "", "", "Ёжик", 'a "b": #c', "<i>&amp;</i>", "- no", "1:2", "null", "010", "🎲 'x'"]

# Hypothesis seeds these, and its profile fixes that seed.
randoms = st.randoms(use_true_random=True)


def _bounds(random, owner, most_least=1, scope="parent"):
    least = random.choice([0, 0, *range(1, most_least + 1)])
    limits = [("min", least)] if least else []
    if random.random() < 0.7:
        limits.append(("max", max(least, 1) + random.randrange(3)))
    return [
        {"id": f"{owner}-{kind}", "type": kind, "value": value, "scope": scope, "shared": True}
        for kind, value in limits
    ]


def _query(random, targets):
    return {
        "field": "selections",
        "scope": random.choice(["force", "roster"]),
        "childId": random.choice(targets),
        "shared": True,
        "includeChildSelections": True,
        "includeChildForces": True,
    }


def _modifier(random, entry, units):
    things = [*units, *SHARED, *(f"{unit}-kit" for unit in units)]
    change = random.choice(
        [
            {"type": "increment", "field": "pts", "value": 7},
            {"type": "set", "field": "hidden", "value": True},
            {"type": "add", "field": "category", "value": random.choice(CATEGORIES)},
            *({"type": "increment", "field": each["id"], "value": 1} for each in entry["constraints"]),
            *({"type": "decrement", "field": each["id"], "value": 1} for each in entry["constraints"][-1:]),
        ]
    )
    # A category that rests on categories would rest on the list's order.
    query = _query(random, things if change["field"] == "category" else [*things, *CATEGORIES])
    if change["type"] == "increment" and random.random() < 0.5:
        return {**change, "repeats": [{**query, "value": random.choice([1, 2]), "repeats": 1}]}
    if change["field"] == "category" and random.random() < 0.3:
        change |= {"scope": "force", "affects": f"entries.recursive.{random.choice(things)}"}
    test = {"type": random.choice(["atLeast", "lessThan"]), "value": random.choice([1, 2])}
    return {**change, "conditions": [query | test]}


def _entry(random, key, kind, units, constraints=None):
    constraints = _bounds(random, key) if constraints is None else constraints
    entry = {"id": key, "name": key.title(), "type": kind, "constraints": constraints}
    entry["costs"] = [{"name": "pts", "typeId": "pts", "value": random.choice([0, 2.5, 5, 10, 30])}]
    if random.random() < 0.3:
        entry["modifiers"] = [_modifier(random, entry, units)]
    return entry


def _link(random, key, units):
    link = {**_entry(random, key, "selectionEntry", units), "targetId": random.choice(SHARED)}
    return link if random.random() < 0.5 else {**link, "costs": []}


def _in_category(key, category, primary=True):
    return [{"id": f"{key}-is", "targetId": category, "primary": primary}]


def _unit(random, key, units):
    arms = [_entry(random, f"{key}-arm-{n}", "upgrade", units, []) for n in range(3)]
    group = {"id": f"{key}-arms", "name": "Arms", "constraints": _bounds(random, f"{key}-arms")}
    category = random.choice(CATEGORIES)
    model = _entry(random, f"{key}-model", "model", units)
    model["selectionEntries"] = [_entry(random, f"{key}-kit", "upgrade", units)]
    model["entryLinks"] = [_link(random, f"{key}-link", units)] if random.random() < 0.6 else []
    if random.random() < 0.4:
        model["categoryLinks"] = _in_category(model["id"], random.choice([category, *CATEGORIES]), False)
    return {
        **_entry(random, key, "unit", units, _bounds(random, key, 0, random.choice(["parent", "roster"]))),
        "categoryLinks": _in_category(key, category),
        "selectionEntries": [model],
        "selectionEntryGroups": [{**group, "selectionEntries": arms}],
    }


def made_up_game(random):
    units = [f"unit-{n}" for n in range(random.randint(3, 6))]
    slots = [
        {"id": f"slot-{key}", "targetId": key, "constraints": _bounds(random, key, 2)} for key in CATEGORIES
    ]
    shared = [
        _entry(random, key, "upgrade", units, _bounds(random, key, 0, random.choice(["parent", "roster"])))
        for key in SHARED
    ]
    for entry in shared:
        for limit in entry["constraints"]:
            limit["includeChildSelections"] = limit["scope"] == "roster"
    return battlescribe_xml.rulebook(
        {
            "costTypes": [{"id": "pts", "name": "pts"}],
            "categoryEntries": [{"id": key, "name": key.title()} for key in CATEGORIES],
            "forceEntries": [{"id": "band", "name": "Band", "categoryLinks": slots}],
            "sharedSelectionEntries": shared,
        },
        {"selectionEntries": [_unit(random, key, units) for key in units]},
    )


def bundled_game(random):
    return _without_minimums(random.choice(sorted(games.packs())))


@cache
def _without_minimums(game):
    """So that a list with no picks is legal, and every list can be mended."""
    pack = games.packs()[game]
    if not any(limit.least for limit in pack.limits):
        return games.rulebook(game)
    limits = [limit.model_copy(update={"least": None}) for limit in pack.limits]
    return compile_pack(pack.model_copy(update={"limits": limits}))


def any_game(random):
    return random.choice([bundled_game, made_up_game])(random)


def any_army(random, rulebook):
    """What a careless player might click together: often illegal."""
    army = choices.new_army(rulebook, random.choice(WORDS))
    if rulebook.main_cost:
        army = replace(army, limits={rulebook.main_cost.name: Decimal(random.choice([100, 250, 600]))})
    if rulebook.has_years:
        army = replace(army, year=random.choice([None, 1940, 1941, 1942]))
    if rulebook.scenarios and random.random() < 0.4:
        scenario = random.choice(rulebook.scenarios)
        army = replace(army, scenario=scenario.id, role=random.choice(scenario.roles).id)
    for _ in range(random.choice([1, 1, 2])):
        faction = random.choice(rulebook.playable_factions)
        force = Force(faction.key, random.choice(faction.codex.force_types).key)
        army = choices.add_force(rulebook, army, force)
    if random.random() < 0.5:
        categories = sorted(build(rulebook, army).forces[0].faction.codex.categories)
        army = replace(army, house_limits={random.choice(categories): random.randrange(4)})
    for _ in range(random.randrange(14)):
        army = _any_edit(random, build(rulebook, army))
    return army


def _any_edit(random, roster):
    army, picks, forces = roster.army, list(roster.all_picks()), list(roster.all_forces())
    roll = random.random()
    if picks and roll < 0.1:
        return changes.remove(army, random.choice(picks).uid)
    if picks and roll < 0.17:
        return changes.set_count(army, random.choice(picks).uid, 2)
    if picks and roll < 0.27:
        field = random.choice(["name", "note", "secret_note"])
        return changes.update(army, random.choice(picks).uid, **{field: random.choice(WORDS)})
    if roll > 0.97:
        return changes.add_pick(army, forces[0].uid, Pick("long-gone"))
    holder = random.choice([node for node in (*forces, *picks) if node.menu.top])
    on_offer = list(flattened(offers_for(holder)))
    return choices.add(holder, random.choice(on_offer).slot) if on_offer else army


def any_list(random):
    rulebook = any_game(random)
    return rulebook, any_army(random, rulebook)


def any_rules(random, rulebook, army):
    """An event's, which bear on this list more often than not."""
    roster = build(rulebook, army)
    holders = [*roster.all_forces(), *roster.all_picks()]
    slots = [slot for holder in holders for slot in (*holder.menu.slots.values(), *holder.menu.given)]
    categories = sorted(roster.forces[0].faction.codex.categories)
    ids = sorted({each for slot in slots for each in (slot.key, slot.entry.link) if each})
    picked = [node.slot.key for node in roster.all_picks()]
    pools = [each for each in (ids, ids, picked, categories) if each]
    return EventRules(
        name="Cup",
        game=rulebook.id,
        year=random.choice([None, 1941]),
        limits={rulebook.main_cost.name: Decimal(300)}
        if rulebook.main_cost and random.random() < 0.5
        else {},
        house_limits={random.choice(categories): 1} if random.random() < 0.3 else {},
        banned=tuple(random.choice(random.choice(pools)) for _ in range(random.randrange(4))),
        most_copies=random.choice([None, 1, 1, 2]),
    )


def any_ruled_list(random):
    rulebook, army = any_list(random)
    return rulebook, replace(army, rules=any_rules(random, rulebook, army))
