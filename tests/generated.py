"""Made-up games, and lists for any game, drawn from a random source."""

from dataclasses import replace
from decimal import Decimal

from hypothesis import strategies as st

from catalog.rules import Force, Pick, build, changes, choices, flattened, offers_for
from tests import battlescribe_xml, games

CATEGORIES = ["leaders", "troops", "guns"]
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


def _entry(random, key, kind, units):
    entry = {"id": key, "name": key.title(), "type": kind, "constraints": _bounds(random, key)}
    entry["costs"] = [{"name": "pts", "typeId": "pts", "value": random.choice([0, 2.5, 5, 10, 30])}]
    if random.random() < 0.3:
        change = random.choice(
            [
                {"type": "increment", "field": "pts", "value": 7},
                {"type": "set", "field": "hidden", "value": True},
                *({"type": "increment", "field": each["id"], "value": 1} for each in entry["constraints"]),
            ]
        )
        condition = {
            "type": random.choice(["atLeast", "lessThan"]),
            "value": random.choice([1, 2]),
            "field": "selections",
            "scope": random.choice(["force", "roster"]),
            "childId": random.choice([*units, *CATEGORIES, *(f"{unit}-kit" for unit in units)]),
            "shared": True,
            "includeChildSelections": True,
            "includeChildForces": True,
        }
        entry["modifiers"] = [{**change, "conditions": [condition]}]
    return entry


def _unit(random, key, units):
    arms = [{**_entry(random, f"{key}-arm-{n}", "upgrade", units), "constraints": []} for n in range(3)]
    group = {"id": f"{key}-arms", "name": "Arms", "constraints": _bounds(random, f"{key}-arms")}
    model = _entry(random, f"{key}-model", "model", units)
    model["selectionEntries"] = [_entry(random, f"{key}-kit", "upgrade", units)]
    return {
        **_entry(random, key, "unit", units),
        "constraints": _bounds(random, key, 0, random.choice(["parent", "roster"])),
        "categoryLinks": [{"id": f"{key}-is", "targetId": random.choice(CATEGORIES), "primary": True}],
        "selectionEntries": [model],
        "selectionEntryGroups": [{**group, "selectionEntries": arms}],
    }


def made_up_game(random):
    units = [f"unit-{n}" for n in range(random.randint(3, 6))]
    slots = [
        {"id": f"slot-{key}", "targetId": key, "constraints": _bounds(random, key, 2)} for key in CATEGORIES
    ]
    return battlescribe_xml.rulebook(
        {
            "costTypes": [{"id": "pts", "name": "pts"}],
            "categoryEntries": [{"id": key, "name": key.title()} for key in CATEGORIES],
            "forceEntries": [{"id": "band", "name": "Band", "categoryLinks": slots}],
        },
        {"selectionEntries": [_unit(random, key, units) for key in units]},
    )


def bundled_game(random):
    return games.rulebook(random.choice(sorted(games.packs())))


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
