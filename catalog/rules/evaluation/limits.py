"""Checks every limit that bears on a list."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from catalog.rules.evaluation.costs import total_costs
from catalog.rules.evaluation.effects import is_hidden, update_categories, wanted_in
from catalog.rules.evaluation.event_limits import event_limits
from catalog.rules.evaluation.list_limits import list_limits
from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.evaluation.queries import amount, changed_number, everything, holds, matches, size_of
from catalog.rules.evaluation.reach import effects_on
from catalog.rules.evaluation.scopes import scope_of
from catalog.rules.findings import Code, Level
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Kind, Slot
from catalog.rules.game.primitives import Limit, Number, Query

_CATEGORY = Kind.CATEGORY  # Looking a member up on its enum is slow.
_PICKED = frozenset(Kind) - {Kind.GROUP, Kind.CATEGORY, Kind.FORCE}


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

    @property
    def excess(self) -> Number:
        """How far it is from being met, or how much it has to spare as a negative number."""
        return self.actual - self.bound if self.limit.is_max else self.bound - self.actual

    def counted(self) -> Sequence[Node]:
        if self.query.field == p.FORCES:
            targets = (self.target, *self.query.also)
            return [force for force in self.scope.roster.all_forces() if any(map(force.answers_to, targets))]
        return matches(self.node, self.scope, self.query, self.target)

    def surplus(self) -> Sequence[Node]:
        """Those that take it over a maximum: the last of what is counted. The earlier ones are allowed."""
        counted, field = list(self.counted()), self.query.field
        if field != p.FORCES:
            counted.sort(key=lambda node: node.order)
        every, left = set(counted), self.excess
        for place, node in reversed(list(enumerate(counted))):
            if field == p.PICKS:
                left -= Decimal(node.number) / self.scope.number
            elif field in p.COUNTS:
                left -= 1
            elif every.isdisjoint(node.ancestors()):
                left -= total_costs(node).get(field, Decimal(0)) / self.scope.number
            else:
                continue  # Its cost is in that of the pick that holds it.
            if left <= 0:
                return counted[place:]
        return counted


def imagine(slot: Slot, parent: Node, count: int = 1) -> Node:
    """A node for an entry that is not picked, as it would be here."""
    node = Node(slot, parent, count)
    if slot.category_effects or p.CATEGORY in node.roster.reached:
        update_categories(node)
    return node


def limits_on(node: Node) -> Sequence[Limit]:
    """The limits that a pick, group, category, force or list carries, wherever they came from."""
    roster = node.roster
    if node is roster:
        if roster.list_limits is None:
            roster.list_limits = tuple(list_limits(roster))
        return roster.list_limits
    limits, house = node.entry.limits, roster.ruled.house_limits
    if roster.rules and (added := event_limits(node, roster.rules)):
        limits = (*added, *limits)
    return [limit for limit in limits if limit.house_key not in house] if house else limits


def count_limits(node: Node, is_max: bool) -> Iterator[LimitStatus]:
    """Where each of the node's maximums, or minimums, on a plain number of picks stands."""
    for limit in limits_on(node):
        is_count = limit.is_max == is_max and limit.query.field == p.PICKS and not limit.query.percent
        if is_count and not _counts_contents(node, limit) and (found := limit_status(node, limit)):
            yield found


def _counts_contents(node: Node, limit: Limit) -> bool:
    """Whether it is about what a pick has in it or attached to it, and not about how many of it there are."""
    return limit.of_others and limit.query.scope == p.SELF and node.entry.kind in _PICKED


def limit_status(node: Node, limit: Limit) -> LimitStatus | None:
    """None where the limit does not apply here."""
    if limit.when is not None and not holds(node, limit.when):
        return None
    effects = effects_on(node, limit.id)
    bound = changed_number(node, limit.value, effects) if effects else limit.value
    query = limit.query
    # No count is below 0, but a cost may be.
    if not limit.signed and (bound < 0 or (bound == 0 and not limit.is_max and query.field in p.COUNTS)):
        return None
    scope = scope_of(node, query.scope)
    # A limit that is scoped to a force type or an entry holds only inside one.
    if scope is None or (scope is node.roster and query.scope not in p.NAMED_SCOPES):
        return None
    target = query.target if query.shared or node.entry.kind is _CATEGORY else node.slot
    if query.counts_siblings and scope is not node.roster:
        count: Number = scope.held(target)
        return LimitStatus(node, limit, scope, query, target, count, bound)
    of_size = query.field.startswith((p.LIMIT_OF, p.SIZE_OF))
    if of_size:
        query = query._replace(field=query.field.partition("::")[2], deep=True)
    if scope is node and not (limit.of_others or isinstance(node, ForceNode | Roster)):
        query = query._replace(inclusive=True)
    count = amount(node, scope, query, target)
    if query.joined:
        scope = scope.joined()[0]  # It is one breach, whichever of the units it is seen from.
    if query.percent:
        whole = (
            size_of(node.roster, query.field) if of_size else amount(node, scope, everything(query), p.ANY)
        )
        bound = Decimal(bound) * whole / 100
        if (
            of_size
            and limit.is_max
            and limit.level is Level.PROBLEM
            and query.field not in node.roster.limits
        ):
            # A list that is just begun has one unit that is all of its total.
            limit = limit._replace(level=Level.UNCHECKED, code=Code.UNKNOWN_LIMIT)
    return LimitStatus(node, limit, scope, query, target, count, bound)


def broken_limits(roster: Roster) -> Iterator[LimitStatus]:
    """Each broken limit, once for each place that breaks it."""
    if roster.broken is None:
        roster.broken = list(_broken_limits(_limited(roster)))
    return iter(roster.broken)


def broken_inside(pick: Node) -> Iterator[LimitStatus]:
    """The rules that a pick's own contents break, whatever else the list holds. It may be a starter."""
    for found in _broken_limits(_limited_in(pick, is_thorough=False)):
        if found.limit.level is Level.PROBLEM and pick in (found.scope, *found.scope.ancestors()):
            yield found


def _broken_limits(limited: Iterable[tuple[Node, bool]]) -> Iterator[LimitStatus]:
    seen = set()
    for node, is_picked in limited:
        for limit in limits_on(node):
            if not is_picked and (limit.is_max or _counts_contents(node, limit)):
                continue
            if _is_plainly_met(node, limit):
                continue
            found = limit_status(node, limit)
            if found is None or not found.is_broken:
                continue
            key = (limit.id, found.scope, found.target, limit.query.field)
            # What the data hides cannot be required.
            if key not in seen and (limit.is_max or not is_hidden(node)):
                seen.add(key)
                yield found


def _is_plainly_met(node: Node, limit: Limit) -> bool:
    """A short cut for nine limits in ten: a fixed number of siblings."""
    holder, query, roster = node.parent, limit.query, node.roster
    if holder is None or holder is roster or limit.id in node.entry.effects or limit.id in roster.reached:
        return False
    if not query.counts_siblings:
        return False
    count = holder.held(query.target if query.shared or node.entry.kind is _CATEGORY else node.slot)
    return count <= limit.value if limit.is_max else count >= limit.value


def _limited(roster: Roster) -> Iterator[tuple[Node, bool]]:
    """Everything whose limits count, and whether it is in the list."""
    for force in roster.all_forces():
        yield force, True
        for slot in category_slots(force):
            yield Node(slot, force), True
        yield from _limited_in(force)
    yield from _missing_forces(roster)
    yield roster, True


def category_slots(force: ForceNode) -> list[Slot]:
    """The force's own slots, and the other categories whose limits it could break."""
    own = force.type.category_slots if force.type else {}
    others = force.faction.codex.limited
    needed = force.faction.codex.needed
    if not others:
        return list(own.values())
    held = dict.fromkeys(key for node in force.descendants() if node.known for key in node.categories)
    return [*own.values(), *(others[key] for key in needed | held if key in others and key not in own)]


def _limited_in(holder: Node, is_thorough: bool = True) -> Iterator[tuple[Node, bool]]:
    """Unless it is thorough, hidden groups stay unopened: loading them would double the time of an import."""
    present: set[Slot] = set()
    is_ruled = holder.roster.rules is not None
    for child in holder.children:
        if child.slot not in present:
            present.add(child.slot)
            if child.entry.limits or is_ruled:
                yield child, True
            for group in child.slot.groups:
                if group not in present:
                    present.add(group)
                    if group.entry.limits:
                        yield Node(group, holder), True
        elif (child.entry.limits or is_ruled) and (
            child.entry.effects
            or child.links
            or child.children
            or child.categories is not child.slot.categories
        ):
            yield child, True  # Its limits may count, or be moved by, what is in it.
        if child.known:
            yield from _limited_in(child, is_thorough)
    menu = holder.menu
    if not is_thorough:
        unpicked = (slot for slot in wanted_in(holder) if slot not in present and slot.entry.may_be_required)
        yield from ((imagine(slot, holder), False) for slot in unpicked)
        return
    for slot in wanted_in(holder) if menu.required else ():
        if slot not in present and slot.entry.may_be_required and menu.has(slot):
            yield imagine(slot, holder), False
    if holder.roster.reached and menu.dormant:
        for key in sorted(menu.dormant.keys() & holder.roster.reached):
            yield from ((imagine(slot, holder), False) for slot in menu.dormant[key] if slot not in present)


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
