"""Answers queries and conditions from the point of view of one node.

A cost rests on conditions, and a condition may ask for a cost, so one pick's own cost is here too.
"""

import math
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from decimal import Decimal

from catalog.rules.evaluation.nodes import UNPICKED, Carried, ForceNode, Node, Roster
from catalog.rules.evaluation.order import (
    Queue,
    asks_for_order,
    comes_before,
    copies_before,
    has_too_many_to_price,
    is_priced_in_order,
)
from catalog.rules.evaluation.reach import effects_on
from catalog.rules.evaluation.scopes import forces_in, is_instance, picks_in, scope_of
from catalog.rules.game import primitives as p
from catalog.rules.game.arithmetic import apply_to_number
from catalog.rules.game.primitives import Comparison, Condition, Effect, Join, Joined, Number, Query, Test

_ZERO = Decimal(0)
# Deeper than any real chain of costs that rest on costs, and well inside Python's stack.
_LONGEST_CHAIN = 40
_IS, _IS_NOT, _BEFORE, _ALL, _ANY = Test.IS, Test.IS_NOT, Test.BEFORE, Join.ALL, Join.ANY

_COMPARE: dict[Test, Callable[[Number, Number], bool]] = {
    Test.LESS_THAN: operator.lt,
    Test.GREATER_THAN: operator.gt,
    Test.EQUAL_TO: operator.eq,
    Test.NOT_EQUAL_TO: operator.ne,
    Test.AT_LEAST: operator.ge,
    Test.AT_MOST: operator.le,
}


def holds(node: Node, condition: Condition, asker: Node | None = None) -> bool:
    """In a filter, `node` is each pick in turn, and `asker` carries the rule."""
    if isinstance(condition, Comparison):
        query, test, value = condition
        if asker is not None and query.from_asker:
            node = asker
        if test is _IS or test is _IS_NOT:
            return is_instance(node, query) == (test is _IS)
        if test is _BEFORE:
            return asker is not None and comes_before(node, asker)
        # Data asks whether there is a limit at all by comparing it with 0 or -1.
        found = measure(node, query if query.field == p.PICKS or value <= 1 else _by_size(query))
        return found is not None and _COMPARE[test](found, value)
    if isinstance(condition, Joined):
        join, parts = condition
        # These loops run more often than any others, and `all` or `any` would double their cost.
        decisive = join is not _ALL
        for part in parts:
            if holds(node, part, asker) is decisive:
                return join is _ANY
        return join is not _ANY
    passing = sum(holds(node, part, asker) for part in condition.parts)
    return condition.least <= passing and (condition.most is None or passing <= condition.most)


def measure(node: Node, query: Query) -> Number | None:
    """What the query finds, for one copy of its scope. None where the list does not say."""
    field = query.field
    if field != p.PICKS:
        roster = node.roster
        if field == p.YEAR:
            return roster.year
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


def _by_size(query: Query) -> Query:
    """A rule that goes by the list's limit goes by its total, where it has none."""
    if query.field.startswith(p.LIMIT_OF):
        return query._replace(field=p.SIZE_OF + query.field.removeprefix(p.LIMIT_OF))
    return query


def everything(query: Query) -> Query:
    return query._replace(target=p.ANY, also=(), shared=True, where=None)


def size_of(roster: Roster, cost_id: str) -> Number:
    if cost_id in roster.limits:
        return roster.limits[cost_id]
    return amount(roster, roster, Query(p.ROSTER, field=cost_id, deep=True, child_forces=True), p.ANY)


def amount(node: Node, scope: Node, query: Query, target: Hashable) -> Number:
    """The count or cost of what answers to `target` in `scope`, for one copy of `scope`."""
    if query.where is not None or query.joined:
        return _amount(node, scope, query, target)  # It rests on more than the scope's contents.
    key = (query, target, _viewpoint(node, query))
    known: Number | None = scope.memo.get(key)
    if known is not None:
        return known
    found = _amount(node, scope, query, target)
    # A figure reached inside a loop depends on where the loop was entered.
    if not node.roster.loops:
        scope.memo[key] = found
    return found


def _amount(node: Node, scope: Node, query: Query, target: Hashable) -> Number:
    if query.field == p.FORCES:
        targets = (target, *query.also)
        forces = (force for force in forces_in(node, scope, query) if any(map(force.answers_to, targets)))
        return sum(query.where is None or holds(force, query.where, node) for force in forces)
    if query.where is not None and _only_counts_earlier(query) and node.order != UNPICKED:
        return _earlier(node, scope, query, target)
    picks = matches(node, scope, query, target)
    if query.field == p.ATTACHED:
        # Copies of a leader are shared out among the copies of its unit.
        leaders = {link.source for link in scope.links if link.association.joins}
        return sum(math.ceil(pick.count / scope.count) if pick in leaders else 1 for pick in picks)
    if query.field != p.PICKS:
        return _spent(node, scope, picks, query, target) / scope.number
    if query.where is not None and node.number > 1 and asks_for_order(query):
        return sum(copies_before(pick, node, scope) for pick in picks) // scope.number
    return sum([pick.number for pick in picks]) // scope.number


def _only_counts_earlier(query: Query) -> bool:
    is_before = isinstance(query.where, Comparison) and query.where.test is _BEFORE
    return is_before and query.field == p.PICKS and not query.joined


def _earlier(node: Node, scope: Node, query: Query, target: Hashable) -> int:
    key = (query, target, _viewpoint(node, query))
    if (queue := scope.memo.get(key)) is None:
        queue = scope.memo[key] = Queue(matches(node, scope, query._replace(where=None), target))
    count, near = queue.split(node)
    count += sum(copies_before(pick, node, scope) for pick in near if comes_before(pick, node))
    return int(count // scope.number)


def _viewpoint(node: Node, query: Query) -> str:
    """What, besides the scope's node, decides a query's answer."""
    if query.scope == p.PRIMARY_CATEGORY:
        return node.unit.primary
    return node.force.faction.id if query.scope == p.FACTION and node is not node.roster else ""


def matches(node: Node, scope: Node, query: Query, target: Hashable) -> Sequence[Node]:
    if query.also or (query.joined and scope.links):
        places = scope.joined() if query.joined else [scope]
        found = (picks_in(node, place, query, tag) for place in places for tag in (target, *query.also))
        picks: Sequence[Node] = list(dict.fromkeys(pick for each in found for pick in each))
    else:
        picks = picks_in(node, scope, query, target)
    where = query.where
    return picks if where is None else [pick for pick in picks if holds(pick, where, node)]


def _spent(node: Node, scope: Node, picks: Sequence[Node], query: Query, target: Hashable) -> Decimal:
    if query.deep and (target != p.ANY or query.where or query.scope not in p.NAMED_SCOPES):
        picks = list(dict.fromkeys(part for pick in picks for part in (pick, *pick.descendants())))
    if isinstance(scope, ForceNode | Roster) and query.scope in (p.ROSTER, p.FORCE, p.PARENT, p.SELF):
        forces = forces_in(scope, scope, query) if query.child_forces or scope is node.roster else [scope]
        picks = [*picks, *(force for force in forces if force.answers_to(target))]
    field, is_reached = query.field, query.field in node.roster.reached
    return summed([own_cost(pick, field) for pick in picks if is_reached or field in pick.entry.priced])


def summed(costs: Iterable[Decimal]) -> Decimal:
    """Three thirds of a cost make a whole."""
    total = sum(costs, _ZERO)
    return total if total == total.to_integral_value() else round(total, 9).normalize() + 0


def active(node: Node, effects: Iterable[Effect | Carried]) -> Iterator[tuple[Effect, int]]:
    """Each effect that applies here, with how many times."""
    for each in effects:
        if isinstance(each, Carried):
            carrier, effect, _ = each
            if effect.reach and effect.reach.only and not node.answers_to(effect.reach.only):
                continue
        else:
            carrier, effect = node, each
        if effect.when is not None and not holds(carrier, effect.when):
            continue
        if times := _times(carrier, effect) if effect.repeats else 1:
            yield effect, times


def _times(node: Node, effect: Effect) -> int:
    times = 0
    for repeat in effect.repeats:
        found = (measure(node, _by_size(repeat.query)) or 0) + repeat.besides
        if found > 0 and repeat.every > 0:
            steps = Decimal(found) / repeat.every
            times += repeat.times * (math.ceil(steps) if repeat.round_up else math.floor(steps))
    return times


def changed_number(node: Node, value: Number, effects: Iterable[Effect | Carried]) -> Number:
    for effect, times in active(node, effects):
        value = apply_to_number(value, effect, times)
    return value


def own_cost(node: Node, cost_id: str) -> Decimal:
    """The cost of all of a node's copies, without what is picked inside them."""
    base = node.entry.costs.get(cost_id, _ZERO)
    effects = effects_on(node, cost_id)
    if not effects:
        return base * node.number
    if cost_id in node.costs:
        return node.costs[cost_id]
    roster = node.roster
    step = (node, cost_id)
    if step in roster.pricing or len(roster.pricing) > _LONGEST_CHAIN:
        # A cost that rests on itself has no answer, so all in the loop keep their base cost.
        roster.loops.update(roster.pricing[roster.pricing.index(step) if step in roster.pricing else 0 :])
        return base * node.number
    roster.pricing.append(step)
    if node.number > 1 and is_priced_in_order(node, cost_id) and not has_too_many_to_price(roster):
        cost = _copy_by_copy(node, base, effects)
    else:
        cost = Decimal(changed_number(node, base, effects)) * node.number
    roster.pricing.pop()
    node.costs[cost_id] = cost = base * node.number if step in roster.loops else cost
    return cost


def _copy_by_copy(node: Node, base: Decimal, effects: Sequence[Effect | Carried]) -> Decimal:
    """For a price that rises with the copies before it, so that a count costs what so many picks would."""
    earlier, cost = node.roster.earlier_copies, _ZERO
    for copy in range(node.number):
        earlier[node] = copy
        cost += changed_number(node, base, effects)
    del earlier[node]
    return cost
