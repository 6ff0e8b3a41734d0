"""A place to look at an entry outside any player's list."""

from catalog.rules.evaluation.nodes import ForceNode
from catalog.rules.evaluation.tree import build
from catalog.rules.game.rulebook import Faction, Rulebook
from catalog.rules.lists.army import Army, Force


def empty_force(rulebook: Rulebook, faction: Faction) -> ForceNode:
    types = faction.codex.force_types
    army = Army(rulebook.id, forces=(Force(faction.key, types[0].key if types else ""),))
    return build(rulebook, army).forces[0]
