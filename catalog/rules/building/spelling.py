"""Rewrites a list's ids as its game spells them, and notes each pick's name."""

from dataclasses import replace

from catalog.rules.evaluation.nodes import ForceNode, Node
from catalog.rules.evaluation.tree import build
from catalog.rules.game.rulebook import Rulebook
from catalog.rules.lists.army import Army, Force, Pick


def respell(rulebook: Rulebook, army: Army) -> Army:
    """Nothing is added or dropped: an id that the game does not have stays as it was typed."""
    roster = build(rulebook, army)
    codexes = [force.faction.codex for force in roster.all_forces()]
    categories = {}
    for category in (each for codex in codexes for each in codex.categories.values()):
        categories[category.id.casefold()] = category.id
        categories.setdefault(category.name.casefold(), category.id)
    scenario = rulebook.scenario(army.scenario)
    role = scenario.role(army.role) if scenario else None
    return replace(
        army,
        game=rulebook.id,
        forces=tuple(map(_force, roster.forces)),
        limits={
            cost.name if (cost := rulebook.cost_named(key)) else key: most
            for key, most in army.limits.items()
        },
        house_limits={categories.get(key.casefold(), key): most for key, most in army.house_limits.items()},
        scenario=scenario.id if scenario else army.scenario,
        role=role.id if role else army.role,
    )


def _force(node: ForceNode) -> Force:
    choice = node.choice
    return replace(
        choice,
        faction=choice.faction if node.faction is node.roster.rulebook.common else node.faction.key,
        type=node.type.key if node.type and choice.type else choice.type,
        picks=tuple(map(_pick, node.children)),
        forces=tuple(map(_force, node.forces)),
    )


def _pick(node: Node) -> Pick:
    assert node.pick is not None
    if not node.known:
        return node.pick
    return replace(
        node.pick, entry=node.slot.key, label=node.entry.name, picks=tuple(map(_pick, node.children))
    )
