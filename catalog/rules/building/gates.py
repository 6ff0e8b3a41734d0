"""Finds the pick, such as a theatre of war, that decides which units a force is offered."""

from catalog.rules.evaluation.nodes import ForceNode
from catalog.rules.game.entries import Slot

_FEWEST_GATED = 5


def is_gate(slot: Slot, force: ForceNode) -> bool:
    """Whether a third or more of the force's entries show or hide by this entry, or by a choice in it."""
    hiding = force.menu.hiding
    enough = max(len(force.menu.slots) / 3, _FEWEST_GATED)
    if not hiding or sum(hiding.values()) < enough:
        return False
    ids = {each.entry.id for each in (slot, *slot.entry.menu.slots.values())}
    return sum(hiding.get(each, 0) for each in ids) >= enough
