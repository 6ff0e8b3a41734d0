"""What comes with an entry when it is added: its minimums and its groups' defaults."""

import math

from catalog.rules import primitives as p
from catalog.rules.army import Pick
from catalog.rules.effects import is_hidden, name_of
from catalog.rules.entries import Slot
from catalog.rules.limits import imagine, standing
from catalog.rules.nodes import ForceNode, Node

# One default can call for another, as when a squad's size sets its number of rifles.
_MOST_PASSES = 3
_MOST_COPIES = 200
_DEEPEST = 12


def starter(slot: Slot, holder: Node, count: int = 1, depth: int = 0) -> Node:
    """The entry as it would be if added to `holder`, defaults and all. The holder is not changed."""
    node = imagine(slot, holder, count)
    if node.menu.required and depth < _DEEPEST:
        fill(node, depth)
    return node


def fill(holder: Node, depth: int = 0) -> None:
    """Adds what the holder's minimums ask for, where the data says what that is."""
    # Entries go before groups, since an entry's own minimum may also meet its group's.
    required = sorted(holder.menu.required, key=lambda slot: (slot.is_group, -len(slot.groups)))
    for _ in range(_MOST_PASSES):
        before = sum(child.count for child in holder.children)
        for slot in required:
            chosen = _default_of(slot, holder) if slot.is_group else slot
            if (
                chosen is not None
                and (missing := shortfall(slot, holder))
                and not is_hidden(imagine(chosen, holder))
            ):
                _add(holder, chosen, missing, depth)
        settled = before == sum(child.count for child in holder.children)
        if settled or not any(slot.entry.effects for slot in required):
            return


def shortfall(slot: Slot, holder: Node) -> int:
    """How many more of an entry or group the holder needs."""
    node = imagine(slot, holder)
    missing = 0
    for limit in slot.entry.limits:
        if limit.is_max or limit.query.field != p.PICKS or limit.query.percent:
            continue
        found = standing(node, limit)
        # A minimum over the force or the list is not this one pick's to meet.
        if found and (found.scope is holder or isinstance(holder, ForceNode)):
            elsewhere = found.actual if found.scope is holder else max(found.actual, _held(holder, slot))
            missing = max(missing, math.ceil(found.bound - elsewhere))
    return min(missing, _MOST_COPIES)


def _held(holder: Node, slot: Slot) -> int:
    return sum(child.count for child in holder.matching(slot))


def _default_of(group: Slot, holder: Node) -> Slot | None:
    members = list(group.entries())
    if wanted := group.entry.default:
        for member in members:
            if wanted in (member.entry.link, member.entry.id, member.key):
                return member
    shown = [member for member in members if not is_hidden(imagine(member, holder))]
    return shown[0] if len(shown) == 1 else None


def _add(holder: Node, slot: Slot, count: int, depth: int) -> None:
    if slot.entry.stacks and not isinstance(holder, ForceNode):
        count += _held(holder, slot)
        holder.children = [child for child in holder.children if child.slot is not slot]
        holder.children.append(starter(slot, holder, count, depth + 1))
    else:
        holder.children += [starter(slot, holder, 1, depth + 1) for _ in range(count)]
    holder.forget()


def as_pick(node: Node) -> Pick:
    return Pick(node.slot.key, node.count, tuple(map(as_pick, node.children)), label=name_of(node))
