"""A collection as a file that runs no formula, and that reads back."""

from collections.abc import Mapping

from armybuilder.collection.stock import Line, Stock
from catalog.formats.names import fold
from catalog.formats.spreadsheets.exporting import write_rows, write_workbook
from catalog.formats.spreadsheets.grid import Number
from catalog.rules import natural_order

HEADS = ["Unit", "Faction", "Owned", "Painted", "Counted in"]


def write_stock(stock: Stock, factions: Mapping[str, str], extension: str) -> bytes:
    lines = sorted(stock, key=lambda line: natural_order(fold(line.unit.name)))
    rows = [HEADS, *(_cells(line, stock, factions) for line in lines)]
    return write_workbook({"Collection": rows}) if extension == "xlsx" else write_rows(rows, extension)


def _cells(line: Line, stock: Stock, factions: Mapping[str, str]) -> list[str]:
    unit = line.unit
    # A unit that several factions share is said to be one's only where that tells it from a namesake.
    is_shared = len(unit.slots) > 1 and len(stock.units.named(unit.name)) == 1
    faction = "" if is_shared else factions.get(unit.faction, unit.faction)
    return [
        unit.name,
        faction,
        Number(line.owned),
        Number(line.painted),
        "units" if line.in_units else "models",
    ]
