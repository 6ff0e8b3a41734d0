"""Answers queries and conditions from the point of view of one node."""

import operator
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal

from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Kind
from catalog.rules.game.primitives import Comparison, Condition, Join, Number, Query, Test

_COMPARE: dict[Test, Callable[[Number, Number], bool]] = {
    Test.LESS_THAN: operator.lt,
    Test.GREATER_THAN: operator.gt,
    Test.EQUAL_TO: operator.eq,
    Test.NOT_EQUAL_TO: operator.ne,
    Test.AT_LEAST: operator.ge,
    Test.AT_MOST: operator.le,
}


def holds(node: Node, condition: Condition) -> bool:
    if isinstance(condition, Comparison):
        query, test, value = condition
        if test is Test.IS or test is Test.IS_NOT:
            return _is_instance(node, query) == (test is Test.IS)
        found = measure(node, query)
        return found is not None and _COMPARE[test](found, value)
    join, parts = condition
    if join is Join.ALL:
        return all(holds(node, part) for part in parts)
    return any(holds(node, part) for part in parts) == (join is Join.ANY)


def measure(node: Node, query: Query) -> Number | None:
    """What the query finds, for one copy of its scope. None where the list does not say."""
    field = query.field
    if field != p.PICKS:
        roster = node.roster
        if field == p.YEAR:
            return roster.army.year
        if field.startswith(p.SIZE_OF):
            return size_of(roster, field.removeprefix(p.SIZE_OF))
        if field.startswith(p.LIMIT_OF):
            return roster.limits.get(field.removeprefix(p.LIMIT_OF), -1)
    scope = scope_of(node, query.scope)
    if scope is None:
        return 0
    found = amount(node, scope, query, query.target)
    if query.percent:
        whole = amount(node, scope, everything(query), p.ANY)
        return Decimal(found) * 100 / whole if whole else 0
    return found


def everything(query: Query) -> Query:
    return query._replace(target=p.ANY, also=(), shared=True)


def size_of(roster: Roster, cost_id: str) -> Number:
    if cost_id in roster.limits:
        return roster.limits[cost_id]
    return amount(roster, roster, Query(p.ROSTER, field=cost_id, deep=True, child_forces=True), p.ANY)


def scope_of(node: Node, scope: str) -> Node | None:
    """The node whose contents a query measures."""
    if scope == p.PARENT:
        return node.parent
    if scope in (p.FORCE, p.PRIMARY_CATEGORY):
        return node.force
    if scope in (p.ROSTER, p.FACTION):
        return node.roster
    if scope == p.SELF:
        # What is picked from a group or in a category is held by its parent.
        return node.parent if node.entry.kind in (Kind.GROUP, Kind.CATEGORY) else node
    if scope == p.ANCESTOR:
        return node.unit
    # A category gathers picks from the whole force, so it is never one of them.
    if scope in node.force.faction.codex.categories:
        return node.force
    holder: Node | None = node
    while holder is not None:
        if scope in holder.slot.tags:
            return holder.parent if _is_group_of(holder, scope) else holder
        holder = holder.parent
    # An id that is not above this node means wherever it is in the list.
    return node.roster


def _is_group_of(node: Node, scope: str) -> bool:
    return node.slot.is_group or scope not in (node.entry.id, node.entry.link)


def amount(node: Node, scope: Node, query: Query, target: Hashable) -> Number:
    """The count or cost of what answers to `target` in `scope`, for one copy of `scope`."""
    key = (query, target, _viewpoint(node, query))
    if (known := scope.memo.get(key)) is not None:
        return known
    found: Number
    if query.field == p.FORCES:
        found = sum(force.answers_to(target) for force in _counted_forces(node, scope, query))
    elif query.field == p.PICKS:
        found = sum([match.number for match in matches(node, scope, query, target)]) // scope.number
    else:
        found = _spent(matches(node, scope, query, target), query) / scope.number
        if node.roster.loops:
            return found  # A figure reached inside a loop depends on where the loop was entered.
    scope.memo[key] = found
    return found


def _viewpoint(node: Node, query: Query) -> str:
    """What, besides the scope's node, decides a query's answer."""
    if query.scope == p.PRIMARY_CATEGORY:
        return node.unit.primary
    return node.force.faction.id if query.scope == p.FACTION else ""


def matches(node: Node, scope: Node, query: Query, target: Hashable) -> Sequence[Node]:
    if query.also:
        single = query._replace(also=())
        found = (match for tag in (target, *query.also) for match in matches(node, scope, single, tag))
        return list(dict.fromkeys(found))
    if isinstance(scope, ForceNode | Roster):
        picks = _matches_in_forces(node, scope, query, target)
    else:
        picks = scope.matching(target, query.deep)
        if query.inclusive:
            picks = [scope, *picks]
    if not query.shared and isinstance(target, str):
        # Unshared, an entry's id does not reach its copies behind links.
        return [pick for pick in picks if not (pick.entry.link and pick.entry.id == target)]
    return picks


def _matches_in_forces(
    node: Node, scope: ForceNode | Roster, query: Query, target: Hashable
) -> Sequence[Node]:
    deep = query.deep
    if isinstance(scope, Roster):
        if query.scope not in p.NAMED_SCOPES:
            return _matches_elsewhere(scope, query, target)
        forces = list(scope.all_forces()) if query.child_forces else scope.forces
        if query.scope == p.FACTION:
            forces = [force for force in scope.all_forces() if force.faction is node.force.faction]
    else:
        forces = list(scope.all_forces()) if query.child_forces else [scope]
    # A force's type stands for all that is picked in such a force.
    picks = [
        pick
        for force in forces
        for pick in force.matching(p.ANY if force.entry.id == target else target, deep)
    ]
    if query.scope == p.PRIMARY_CATEGORY:
        return [pick for pick in picks if pick.unit.primary == node.unit.primary]
    if isinstance(scope, ForceNode) and query.scope in scope.faction.codex.categories:
        return [
            pick
            for pick in picks
            if any(query.scope in each.categories for each in (pick, *pick.ancestors()))
        ]
    return picks


def _matches_elsewhere(roster: Roster, query: Query, target: Hashable) -> list[Node]:
    holders: list[Node] = []
    for force in roster.all_forces():
        if query.scope in force.slot.tags:
            holders += force.all_forces() if query.child_forces else [force]
    return list(dict.fromkeys(pick for holder in holders for pick in holder.matching(target, query.deep)))


def _counted_forces(node: Node, scope: Node, query: Query) -> list[ForceNode]:
    if isinstance(scope, Roster):
        return list(scope.all_forces()) if query.child_forces else scope.forces
    force = scope.force
    inner = list(force.all_forces())[1:] if query.child_forces else force.forces
    return inner if query.scope == p.PARENT and node is node.force else [force, *inner]


def _spent(picks: Sequence[Node], query: Query) -> Decimal:
    # Costs rest on conditions and conditions on costs, so one of the two modules must import late.
    from catalog.rules.evaluation.costs import own_cost

    if query.deep:
        picks = list(dict.fromkeys(part for pick in picks for part in (pick, *pick.descendants())))
    return sum((own_cost(pick, query.field) for pick in picks), Decimal(0))


def _is_instance(node: Node, query: Query) -> bool:
    scope, target = query.scope, query.target
    if scope == p.ANCESTOR:
        # Real rosters count a pick among its own ancestors.
        return node.answers_to(target) or any(
            above.answers_to(target) for above in node.ancestors() if above is not node.roster
        )
    if scope == p.FACTION:
        return node.force.faction.id == target
    if scope == p.PRIMARY_CATEGORY:
        return node.unit.primary == target
    if scope in p.NAMED_SCOPES:
        holder = node if scope == p.SELF else scope_of(node, scope)
        return holder is not None and holder.answers_to(target)
    return any(each.answers_to(scope) and each.answers_to(target) for each in (node, *node.ancestors()))
