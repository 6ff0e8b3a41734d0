"""What a list needs of a collection: its shopping list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from armybuilder.collection.measures import is_unknown
from armybuilder.collection.stock import Line, Stock, amount_text
from armybuilder.collection.units import Unit, Units, key_of, stored
from catalog.display.sizes import size_of
from catalog.rules import Node, Roster, is_setting, parts_of


@dataclass(frozen=True)
class Need:
    line: Line
    count: int  # In the line's own measure.
    is_sure: bool = True  # Or else it may take more.

    @property
    def to_buy(self) -> int:
        return max(0, self.count - self.line.owned)

    @property
    def to_paint(self) -> int:
        """With those that are still to be bought."""
        return max(0, self.count - self.line.painted)

    def amount(self, count: int) -> str:
        return amount_text(count, self.line.in_units) + ("" if self.is_sure else " or more")

    def wanted(self, is_painted: bool) -> Line:
        return self.line.with_counts(self.count, self.count if is_painted else 0)


def unit_of(units: Units, node: Node) -> Unit:
    key = "" if node.pick and node.pick.write_in else key_of(node.entry.key)
    return units.find(key, stored(node.entry.name) or key, stored(node.force.faction.key))


def fielded(roster: Roster) -> Iterator[Node]:
    """Its picks that stand on the table, a scenario's free units among them."""
    return (node for force in roster.all_forces() for node in force.contents() if is_fielded(node))


def is_fielded(node: Node) -> bool:
    return not (node.entry.is_order or is_setting(node))


def needs_of(nodes: Iterable[Node], stock: Stock) -> list[Need]:
    """One for each different unit, in the list's order."""
    copies: dict[tuple[str, str], list[tuple[Unit, Node]]] = defaultdict(list)
    for node in nodes:
        unit = unit_of(stock.units, node)
        copies[unit.identity].append((unit, node))
    return [_need(stock, each[0][0], [node for _, node in each]) for each in copies.values()]


def _need(stock: Stock, unit: Unit, nodes: list[Node]) -> Need:
    sizes = [size_of(parts_of(node)) for node in nodes]
    line = stock.line(unit) or Line(unit, in_units=all(map(is_unknown, sizes)))
    if line.in_units:
        return Need(line, sum(node.count for node in nodes))
    models = sum(size.models or node.count for size, node in zip(sizes, nodes, strict=True))
    return Need(line, models, all(size.models and size.is_sure for size in sizes))


def total_text(amounts: Iterable[tuple[int, bool]]) -> str:
    """Such as “12 models and 1 unit”, from counts and whether each is in whole units."""
    totals = {False: 0, True: 0}
    for count, in_units in amounts:
        totals[in_units] += count
    return " and ".join(amount_text(count, in_units) for in_units, count in totals.items() if count)


def shopping_text(name: str, needs: list[Need]) -> str:
    """Empty where there is nothing to buy or to paint."""
    parts = {
        "To buy": [(need, need.to_buy) for need in needs if need.to_buy],
        "To paint": [(need, need.to_paint) for need in needs if need.to_paint],
    }
    sections = [
        "\n".join([title, *(f"- {need.line.unit.name}: {need.amount(count)}" for need, count in lines)])
        for title, lines in parts.items()
        if lines
    ]
    return "\n\n".join([f"Shopping list for {name}", *sections]) if sections else ""
