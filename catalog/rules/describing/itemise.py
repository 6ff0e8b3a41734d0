"""Breaks a unit's cost down into its models and what each has taken."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from catalog.rules.evaluation.costs import Costs, own_costs
from catalog.rules.evaluation.effects import name_of
from catalog.rules.evaluation.nodes import Node
from catalog.rules.evaluation.wording import title_of
from catalog.rules.figures import counted
from catalog.rules.game.entries import Kind


@dataclass(slots=True)
class Upgrade:
    name: str
    count: int  # For one model.
    costs: Costs  # For one model.
    is_version: bool = False
    repeats_holder: bool = False  # Community data wraps a weapon in an upgrade of the same name.

    def __str__(self) -> str:
        return f"{self.count} × {self.name}" if self.count > 1 else self.name


@dataclass(slots=True)
class Part:
    """Identical models, or the unit itself, with their upgrades. A unit's parts add up to its cost."""

    node: Node
    name: str
    count: int
    costs: Costs
    upgrades: list[Upgrade] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)  # Those of one of the models, its upgrades' too.
    leads: bool = False

    @property
    def title(self) -> str:
        return f"{self.count} × {self.name}" if self.count > 1 else self.name

    @property
    def upgrade_names(self) -> str:
        # A version's name is already the model's.
        named = (each for each in self.upgrades if not (each.is_version and each.name == self.name))
        counts: Counter[str] = Counter()
        for each in named:
            counts[each.name] += 0 if each.repeats_holder else each.count
        return ", ".join(counted(counts))


def parts_of(unit: Node) -> list[Part]:
    """The unit's own part comes first, then its models in the list's order."""
    parts: dict[object, Part] = {}
    has_leader = False
    for part in _parts(unit):
        part.leads = part.node.entry.leads and not has_leader
        has_leader |= part.leads
        twin = parts.setdefault(_likeness(part), part)
        if twin is not part:
            twin.count += part.count
            twin.costs = _sum(twin.costs, part.costs)
    return list(parts.values())


def _parts(node: Node) -> Iterator[Part]:
    name = (node.pick and node.pick.name) or node.entry.listed_as or title_of(node)
    part = Part(node, name, node.number, own_costs(node), nodes=[node])
    models: list[Node] = []
    _gather(part, node, models)
    yield part
    for model in models:
        yield from _parts(model)


def _gather(part: Part, holder: Node, models: list[Node]) -> None:
    for node in holder.contents():
        if node.entry.kind is not Kind.UPGRADE:
            models.append(node)
            continue
        costs = own_costs(node)
        each = {key: cost / part.count for key, cost in costs.items()}
        name = title_of(node) if node.known else f"{name_of(node)} (unknown)"
        repeats = holder is not part.node and node.count == 1 and name == title_of(holder)
        part.upgrades.append(Upgrade(name, node.number // part.count, each, node.entry.is_version, repeats))
        part.costs = _sum(part.costs, costs)
        part.nodes.append(node)
        _gather(part, node, models)


def _likeness(part: Part) -> object:
    # Models inside different parents may be changed by them, so only siblings are alike.
    picks = sorted(
        (
            node.slot.key,
            node.number // part.count,
            *((pick.name, pick.note, pick.secret_note) if pick else ()),
        )
        for node in part.nodes
        for pick in [node.pick]
    )
    return part.node.parent, part.node.slot, tuple(picks)


def _sum(first: Costs, second: Costs) -> Costs:
    return {key: cost + second.get(key, Decimal(0)) for key, cost in first.items()}
