"""What comes with an entry when it is added: its minimums and its groups' defaults."""

import math

from catalog.rules.evaluation.costs import main_cost
from catalog.rules.evaluation.effects import is_hidden, name_of
from catalog.rules.evaluation.limits import imagine, limit_status
from catalog.rules.evaluation.nodes import ForceNode, Node
from catalog.rules.findings import Level
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Slot
from catalog.rules.lists.army import Pick

# One default can call for another, as when a squad's size sets its number of rifles.
_MOST_PASSES = 3
_MOST_COPIES = 200
_MOST_PICKS = 600
_DEEPEST = 12


def starter(slot: Slot, holder: Node, count: int = 1, depth: int = 0, complete: bool = False) -> Node:
    """The entry as it would be if added to `holder`, defaults and all. The holder is not changed.

    With `complete`, a required choice that has no default takes its cheapest member.
    """
    node = imagine(slot, holder, count)
    if node.menu.required and depth < _DEEPEST:
        fill(node, depth, complete)
    return node


def fill(holder: Node, depth: int = 0, complete: bool = False) -> None:
    """Adds what the holder's minimums ask for, where the data says what that is."""
    # Entries go before groups, since an entry's own minimum may also meet its group's.
    required = sorted(holder.menu.required, key=lambda slot: (slot.is_group, -len(slot.groups)))
    for _ in range(_MOST_PASSES):
        before = sum(child.count for child in holder.children)
        for slot in required:
            missing = shortfall(slot, holder)
            chosen = (_default_of(slot, holder) if slot.is_group else slot) if missing else None
            if chosen and not is_hidden(imagine(chosen, holder)):
                _add(
                    holder,
                    chosen,
                    min(missing, room_for(chosen, holder)) if slot.is_group else missing,
                    depth,
                    complete,
                )
            if complete and missing and slot.is_group:
                _add_cheapest(slot, holder, depth)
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
        found = limit_status(node, limit)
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


def room_for(slot: Slot, holder: Node) -> int:
    """How many more of an entry its own maximums and its groups' allow in this holder."""
    room = _MOST_COPIES
    for node in (imagine(each, holder) for each in (slot, *slot.groups)):
        for limit in node.entry.limits:
            is_count = limit.query.field == p.PICKS and not limit.query.percent
            if (
                limit.is_max
                and limit.level is Level.PROBLEM
                and is_count
                and (found := limit_status(node, limit))
            ):
                room = min(room, math.floor(found.bound - found.actual))
    return room


def _add_cheapest(group: Slot, holder: Node, depth: int) -> None:
    if not shortfall(group, holder):
        return
    shown = (member for member in group.entries() if not is_hidden(imagine(member, holder)))
    for member in sorted(shown, key=lambda member: main_cost(starter(member, holder, 1, depth + 1, True))):
        _add(holder, member, min(shortfall(group, holder), room_for(member, holder)), depth, True)


def has_open_choices(node: Node) -> bool:
    return any(
        slot.is_group and shortfall(slot, each) and not is_hidden(imagine(slot, each))
        for each in (node, *node.descendants())
        for slot in each.menu.required
    )


def _add(holder: Node, slot: Slot, count: int, depth: int, complete: bool) -> None:
    if count <= 0:
        return
    if slot.entry.stacks and not isinstance(holder, ForceNode):
        count += _held(holder, slot)
        holder.children = [child for child in holder.children if child.slot is not slot]
        holder.children.append(starter(slot, holder, count, depth + 1, complete))
    else:
        first = starter(slot, holder, 1, depth + 1, complete)
        # Minimums multiply through their parents, so a few lines of data can ask for millions.
        size = 1 + sum(1 for _ in first.descendants())
        room = (_MOST_PICKS - sum(1 for _ in holder.descendants())) // size
        holder.children += [copy_of(first, holder) for _ in range(min(count, room))]
    holder.forget()


def copy_of(node: Node, holder: Node, count: int | None = None) -> Node:
    copy = Node(node.slot, holder, count or node.count)
    copy.categories, copy.primary = node.categories, node.primary
    copy.children = [copy_of(child, copy) for child in node.children]
    return copy


def as_pick(node: Node) -> Pick:
    return Pick(node.slot.key, node.count, tuple(map(as_pick, node.children)), label=name_of(node))
