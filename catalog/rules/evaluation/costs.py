"""What picks cost. Nothing is carried over from an earlier total."""

from collections.abc import Iterable
from decimal import Decimal

from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.evaluation.queries import own_cost, summed

Costs = dict[str, Decimal]

_ZERO = Decimal(0)


def own_costs(node: Node) -> Costs:
    return _costs_of(node.roster, [node])


def total_costs(node: Node) -> Costs:
    """The cost of a pick, a force or the list, with everything in it."""
    if isinstance(node, ForceNode | Roster):
        parts = [part for force in node.all_forces() for part in (force, *force.descendants())]
    else:
        parts = [node, *node.descendants()]
    return _costs_of(node.roster, parts)


def _costs_of(roster: Roster, parts: Iterable[Node]) -> Costs:
    costs = {cost.id: _ZERO for cost in roster.rulebook.costs}
    reached = roster.reached.intersection(costs)
    found: dict[str, list[Decimal]] = {}
    for part in parts:
        for key in reached.union(part.entry.priced) if reached else part.entry.priced:
            if key in costs:
                found.setdefault(key, []).append(own_cost(part, key))
    for key, amounts in found.items():
        costs[key] = summed(amounts)
    return costs


def main_cost(node: Node) -> Decimal:
    """The total in the cost that players mean by a list's size. Nothing, in a game that has none."""
    cost = node.roster.rulebook.main_cost
    return total_costs(node)[cost.id] if cost else _ZERO
