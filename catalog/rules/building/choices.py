"""Edits that need the rulebook: adding with defaults, and changing one choice for another."""

from dataclasses import replace

from catalog.rules.building.defaults import as_pick, fill, starter
from catalog.rules.evaluation.limits import imagine, limit_status
from catalog.rules.evaluation.nodes import ForceNode, Node
from catalog.rules.evaluation.tree import build
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Slot
from catalog.rules.game.rulebook import Rulebook
from catalog.rules.lists import changes
from catalog.rules.lists.army import Army, Force


def add(holder: Node, slot: Slot, count: int = 1) -> Army:
    """Adds copies of an entry, each with its defaults. No limit stops it."""
    army = holder.roster.army
    if slot.entry.stacks and not isinstance(holder, ForceNode):
        if held := holder.matching(slot):
            return changes.set_count(army, held[-1].uid, held[-1].count + count)
        return changes.add_pick(army, holder.uid, as_pick(starter(slot, holder, count)))
    first = as_pick(starter(slot, holder))
    copies = (first, *(changes.fresh_copy(first) for _ in range(count - 1)))
    return changes.swap(army, holder.uid, lambda part: [replace(part, picks=(*part.picks, *copies))])


def choose(holder: Node, slot: Slot) -> Army:
    """Takes one entry in place of its rivals, where its group allows only one."""
    army = holder.roster.army if holder.matching(slot) else add(holder, slot)
    for rival in rivals(holder, slot):
        army = changes.remove(army, rival.uid)
    return army


def rivals(holder: Node, slot: Slot) -> list[Node]:
    group = next((group for group in slot.groups if most_here(imagine(group, holder)) == 1), None)
    return [node for node in holder.matching(group) if node.slot is not slot] if group else []


def most_here(node: Node) -> int | None:
    """The most of an entry or group that one holder can ever have."""
    bounds = [
        int(found.bound)
        for limit in node.entry.limits
        if limit.is_max and not limit.when and limit.code is None and not limit.query.percent
        if limit.query.field == p.PICKS and limit.query.target in (node.entry.id, node.entry.link)
        if (found := limit_status(node, limit))
    ]
    return min(bounds, default=None)


def set_number(holder: Node, slot: Slot, number: int) -> Army:
    """Makes the holder have `number` of an entry. The last ones go first."""
    held = holder.matching(slot)
    surplus = sum(node.count for node in held) - number
    if surplus < 0:
        return add(holder, slot, -surplus)
    army = holder.roster.army
    for node in reversed(held):
        if surplus > 0:
            army = changes.set_count(army, node.uid, node.count - surplus)
            surplus -= node.count
    return army


def add_force(rulebook: Rulebook, army: Army, force: Force, holder: str = "") -> Army:
    """Adds a force, with the picks that the game requires of every such force."""
    army = changes.add_force(army, force, holder)
    node = next(each for each in build(rulebook, army).all_forces() if each.uid == force.uid)
    fill(node)
    return changes.update(
        army, force.uid, picks=tuple(child.pick or as_pick(child) for child in node.children)
    )


def new_army(rulebook: Rulebook, name: str = "") -> Army:
    limits = {cost.name: cost.default_limit for cost in rulebook.costs if cost.default_limit is not None}
    return Army(rulebook.id, name, limits=limits)
