"""A game's units or weapons as cells, and those cells as a file that runs no formula."""

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.cells import FORMULA, Number
from catalog.formats.spreadsheets.columns import Column, Kind, columns_of
from catalog.rules import for_json, plain

CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
}


def holder_of(unit: s.Unit, field: str) -> s.Unit | s.UnitModel:
    """A row shows a unit with its first model. A cost or a year is that model's where only it gives one."""
    on_model = unit.models and getattr(unit, field) is None and getattr(unit.models[0], field) is not None
    return unit.models[0] if on_model else unit


def cell_of(pack: s.Pack, item: Any, column: Column) -> str:
    model = item.models[0] if isinstance(item, s.Unit) and item.models else None
    match column.field:
        case "factions":
            return _names(pack.factions, item.factions)
        case "troop_type":
            return _names(pack.troop_types, [item.troop_type])
        case "availability":
            return _names(pack.availabilities, [item.availability])
        case "training":
            return _names(pack.training_levels, [item.training])
        case "cost":
            holder = holder_of(item, "cost")
            return _number(holder.cost and holder.cost * (getattr(holder, "count", 1) or 1))
        case "other_cost":
            return _number(_named(item.other_costs, column.name))
        case "in_service":
            dated = holder_of(item, "in_service")
            return (
                f"{dated.in_service}–{dated.until}"
                if dated.in_service and dated.until
                else _number(dated.in_service)
            )
        case "count":
            return _number(model.count if model and model.count else None)
        case "weapons":
            return (
                "; ".join(weapon_text(pack, each) for each in model.weapons if each.weapon) if model else ""
            )
        case "traits":
            return "; ".join(getattr(model or item, "traits", ()))
        case "stat":
            rows = [item] if isinstance(item, s.Weapon) else model.profiles if model else []
            for row in rows:
                if (getattr(pack.table_of(row), "id", ""), getattr(row, "row", "")) == (
                    column.table,
                    column.row,
                ):
                    return _named(row.stats, column.name) or ""
            return ""
    return str(getattr(item, column.field))


def weapon_text(pack: s.Pack, carried: s.ModelWeapon) -> str:
    """Such as "MG (hull)". A faction in brackets is the only one to carry it."""
    notes = [carried.mount, _names(pack.factions, [carried.faction])]
    return _names(pack.weapons, [carried.weapon]) + "".join(f" ({note})" for note in notes if note)


def _names(items: Iterable[s.Named], keys: list[Any]) -> str:
    return "; ".join(each.name for each in items if each.id in keys)


def _named(values: dict[str, Any], name: str) -> Any:
    return next((value for key, value in values.items() if key.casefold() == name.casefold()), None)


def _number(number: Decimal | int | None) -> str:
    return "" if number is None else Number(plain(number))


def written_columns(pack: s.Pack, kind: Kind) -> list[Column]:
    """Those that this game has a use for."""
    names = [item.name.casefold() for item in getattr(pack, kind)]
    wanted = {
        "cost": pack.costs,
        "in_service": pack.has_years,
        "availability": pack.availabilities,
        "training": pack.training_levels,
        "id": len(set(names)) < len(names),
    }
    return [column for column in columns_of(pack, kind) if wanted.get(column.field, True)]


def write_spreadsheet(pack: s.Pack, kind: Kind, extension: str, heads_only: bool = False) -> bytes:
    columns = written_columns(pack, kind)
    rows = [[column.head for column in columns]]
    rows += [
        [cell_of(pack, item, column) for column in columns]
        for item in ([] if heads_only else getattr(pack, kind))
    ]
    if extension == "xlsx":
        return _workbook(rows, kind.capitalize())
    stream = io.StringIO()
    # Quoted throughout, so that a program that splits at another mark finds no formula inside a cell.
    writer = csv.writer(stream, delimiter="," if extension == "csv" else "\t", quoting=csv.QUOTE_ALL)
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return stream.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads a Windows code page.


def _guarded(cell: str) -> str:
    if isinstance(cell, Number):
        return f"{cell}0" if re.search(r"\.\d{3}$", cell) else cell  # 1.125 could be read as 1125.
    return f"'{cell}" if FORMULA.match(cell) else cell


def _workbook(rows: list[list[str]], title: str) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "B2"
    for index, texts in enumerate(zip(*rows, strict=True), 1):
        dimensions = sheet.column_dimensions[get_column_letter(index)]
        dimensions.width = min(max(12, *(len(text) + 2 for text in texts)), 40)
        dimensions.number_format = "@"  # Text, so that 1:2 does not become a time.
        for number, text in enumerate(texts, 1):
            cell = sheet.cell(number, index)
            if isinstance(text, Number):
                cell.value = for_json(Decimal(text))
            else:
                cell.value, cell.number_format = text or None, "@"
                cell.data_type = "s"
        sheet.cell(1, index).font = Font(bold=True)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
