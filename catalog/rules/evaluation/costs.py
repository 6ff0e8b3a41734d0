"""What picks cost. Nothing is carried over from an earlier total."""

from decimal import Decimal

from catalog.rules.evaluation.effects import changed_number
from catalog.rules.evaluation.nodes import ForceNode, Node, Roster

Costs = dict[str, Decimal]

_ZERO = Decimal(0)
# Deeper than any real chain of costs that rest on costs, and well inside Python's stack.
_LONGEST_CHAIN = 40


def own_cost(node: Node, cost_id: str) -> Decimal:
    """The cost of all of a node's copies, without what is picked inside them."""
    base = node.entry.costs.get(cost_id, _ZERO)
    effects = node.entry.effects.get(cost_id)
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
    changed = changed_number(node, base, effects)
    roster.pricing.pop()
    node.costs[cost_id] = cost = (base if step in roster.loops else Decimal(changed)) * node.number
    return cost


def own_costs(node: Node) -> Costs:
    return {cost.id: own_cost(node, cost.id) for cost in node.roster.rulebook.costs}


def total_costs(node: Node) -> Costs:
    """The cost of a pick, a force or the list, with everything in it."""
    if isinstance(node, ForceNode | Roster):
        parts = [pick for force in node.all_forces() for pick in force.descendants()]
    else:
        parts = [node, *node.descendants()]
    return {
        cost.id: sum([own_cost(part, cost.id) for part in parts], _ZERO)
        for cost in node.roster.rulebook.costs
    }


def main_cost(node: Node) -> Decimal:
    """The total in the cost that players mean by a list's size. Nothing, in a game that has none."""
    cost = node.roster.rulebook.main_cost
    return total_costs(node)[cost.id] if cost else _ZERO
