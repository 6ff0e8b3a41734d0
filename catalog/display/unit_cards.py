"""What the builder and the sheets both say of a unit in a list."""

from decimal import Decimal

from catalog.display.amounts import cost_text
from catalog.rules import (
    Category,
    Code,
    Evaluation,
    Finding,
    ForceNode,
    Node,
    name_of,
    primitives,
    total_costs,
)


def category_of(node: Node) -> Category | None:
    return node.force.faction.codex.categories.get(node.primary)


def tags_of(node: Node) -> str:
    """What kind of unit this is, such as "Veteran · Specialist"."""
    known = node.force.faction.codex.categories
    categories = [known[key] for key in dict.fromkeys(node.categories) if key in known]
    # Community games give a unit a dozen keywords, and only the main one says where it belongs.
    shown = [each for each in categories if each.role or each.id == node.primary]
    tags = [
        each.name for each in sorted(shown, key=lambda each: each.role != "training") if each.role != "orders"
    ]
    if node.pick and node.pick.name:
        tags.insert(0, name_of(node))
    if node.pick and node.pick.write_in:
        tags.append("Entered by the player")
    if node.is_given:
        tags.append("Free with the scenario")
    return " · ".join(tags)


def places_of(evaluation: Evaluation, finding: Finding) -> list[Node]:
    """Overspending is laid on what spends, or on the force where it is simply too big."""
    nodes = [evaluation.nodes[uid] for uid in finding.picks if uid in evaluation.nodes]
    breach, main = finding.breach, evaluation.rulebook.main_cost
    if breach is None or breach.field not in evaluation.costs:
        return nodes
    holder = evaluation.nodes.get(breach.holder)
    if (
        isinstance(holder, ForceNode)
        and main
        and breach.field == main.id
        and primitives.ANY in breach.targets
    ):
        return [holder]
    return [node for node in nodes if total_costs(node)[breach.field]] or nodes


def problems_by_uid(evaluation: Evaluation) -> dict[str, list[str]]:
    """Each problem, under the picks that cause it and under their units."""
    found: dict[str, list[str]] = {}
    for finding in evaluation.problems:
        nodes = places_of(evaluation, finding)
        for uid in dict.fromkeys(uid for node in nodes for uid in (node.uid, owner_of(node).uid)):
            found.setdefault(uid, []).append(finding.message)
    return found


def messages_by_uid(evaluation: Evaluation) -> dict[str, list[str]]:
    """The warnings and notes that the game's data raises, under their units and forces."""
    found: dict[str, list[str]] = {}
    for finding in evaluation.notes:
        if finding.code in (Code.DATA_WARNING, Code.DATA_INFO):
            for uid in filter(evaluation.nodes.__contains__, finding.picks):
                found.setdefault(owner_of(evaluation.nodes[uid]).uid, []).append(finding.message)
    return found


def owner_of(node: Node) -> Node:
    return node if isinstance(node, ForceNode) else node.unit


def joint_cost(group: list[Node]) -> str:
    """Of a unit with its leaders."""
    rulebook, costs = group[0].roster.rulebook, [total_costs(unit) for unit in group]
    summed = {kind.id: sum((each[kind.id] for each in costs), Decimal(0)) for kind in rulebook.costs}
    return cost_text(rulebook, summed, with_zero=True)


def unit_cost(unit: Node) -> str:
    if unit.is_given:
        return ""
    cost = cost_text(unit.roster.rulebook, total_costs(unit), with_zero=not unit.entry.is_order)
    return "unknown" if unit.entry.cost_unknown and cost == "0" else cost
