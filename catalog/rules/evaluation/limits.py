"""Checks every limit that bears on a list."""

from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from catalog.rules.evaluation.effects import changed_number, is_hidden, update_categories
from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.evaluation.queries import amount, everything, holds, matches, scope_of, size_of
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Kind, Slot
from catalog.rules.game.primitives import Limit, Number, Query


class LimitStatus(NamedTuple):
    """Where a limit stands: what was counted, against what."""

    node: Node
    limit: Limit
    scope: Node
    query: Query
    target: Hashable
    actual: Number
    bound: Number

    @property
    def is_broken(self) -> bool:
        return self.actual > self.bound if self.limit.is_max else self.actual < self.bound

    def counted(self) -> Sequence[Node]:
        if self.query.field == p.FORCES:
            return [force for force in self.scope.roster.all_forces() if force.answers_to(self.target)]
        return matches(self.node, self.scope, self.query, self.target)


def imagine(slot: Slot, parent: Node, count: int = 1) -> Node:
    """A node for an entry that is not picked, as it would be here."""
    node = Node(slot, parent, count)
    if slot.category_effects:
        update_categories(node)
    return node


def limit_status(node: Node, limit: Limit) -> LimitStatus | None:
    """None where the limit does not apply here."""
    if limit.when is not None and not holds(node, limit.when):
        return None
    if limit.house_key and limit.house_key in node.roster.army.house_limits:
        return None
    effects = node.entry.effects.get(limit.id)
    bound = changed_number(node, limit.value, effects) if effects else limit.value
    if bound < 0 or (bound == 0 and not limit.is_max):
        return None
    query = limit.query
    scope = scope_of(node, query.scope)
    # A limit that is scoped to a force type or an entry holds only inside one.
    if scope is None or (scope is node.roster and query.scope not in p.NAMED_SCOPES):
        return None
    target = query.target if query.shared or node.entry.kind is Kind.CATEGORY else node.slot
    if query.counts_siblings and scope is not node.roster:  # The short cut for nearly every limit.
        count: Number = sum([pick.count for pick in scope.matching(target)])
        return LimitStatus(node, limit, scope, query, target, count, bound)
    of_size = query.field.startswith((p.LIMIT_OF, p.SIZE_OF))
    if of_size:
        query = query._replace(field=query.field.partition("::")[2], deep=True)
    if scope is node and not isinstance(node, ForceNode):
        query = query._replace(inclusive=True)
    count = amount(node, scope, query, target)
    if query.percent:
        whole = (
            size_of(node.roster, query.field) if of_size else amount(node, scope, everything(query), p.ANY)
        )
        bound = Decimal(bound) * whole / 100
    return LimitStatus(node, limit, scope, query, target, count, bound)


def broken_limits(roster: Roster) -> Iterator[LimitStatus]:
    """Each broken limit, once for each place that breaks it."""
    seen = set()
    for node, is_picked in _limited(roster):
        for limit in node.entry.limits:
            if limit.is_max and not is_picked:
                continue
            found = limit_status(node, limit)
            if found is None or not found.is_broken:
                continue
            key = (limit.id, found.scope, found.target)
            # What the data hides cannot be required.
            if key not in seen and (limit.is_max or not is_hidden(node)):
                seen.add(key)
                yield found


def _limited(roster: Roster) -> Iterator[tuple[Node, bool]]:
    """Everything whose limits count, and whether it is in the list."""
    for force in roster.all_forces():
        yield force, True
        for slot in category_slots(force):
            yield Node(slot, force), True
        yield from _limited_in(force)
    yield from _missing_forces(roster)


def category_slots(force: ForceNode) -> list[Slot]:
    """The force's own slots, and the other categories whose limits it could break."""
    own = force.type.category_slots if force.type else {}
    others = force.faction.codex.limited
    # A minimum in a force is only for the forces that have a slot for the category.
    needed = {
        key
        for key, slot in others.items()
        for limit in slot.entry.limits
        if not limit.is_max and limit.query.scope == p.ROSTER
    }
    return [
        *own.values(),
        *(
            slot
            for key, slot in others.items()
            if key not in own and (key in needed or force.matching(key, True))
        ),
    ]


def _limited_in(holder: Node) -> Iterator[tuple[Node, bool]]:
    present: set[Slot] = set()
    for child in holder.children:
        if child.slot not in present:
            present.add(child.slot)
            if child.entry.limits:
                yield child, True
            for group in child.slot.groups:
                if group not in present:
                    present.add(group)
                    if group.entry.limits:
                        yield Node(group, holder), True
        elif child.entry.effects and child.entry.limits:
            yield child, True  # Its own picks may move its limits.
        if child.known:
            yield from _limited_in(child)
    for slot in holder.menu.required:
        if slot not in present:
            yield imagine(slot, holder), False


def _missing_forces(roster: Roster) -> Iterator[tuple[Node, bool]]:
    """Force types that a minimum asks for, and that the list has none of."""
    holders: list[tuple[ForceNode | Roster, ForceNode]] = [(roster, force) for force in roster.forces[:1]]
    holders += [(force, force) for force in roster.all_forces() if force.type and force.type.inner]
    for holder, model in holders:
        types = model.type.inner if holder is model and model.type else model.faction.codex.force_types
        for force_type in types:
            if force_type.entry.may_be_required and all(
                force.type is not force_type for force in holder.forces
            ):
                node = ForceNode(model.choice, model.faction, force_type, holder)
                node.known = False
                yield node, False
