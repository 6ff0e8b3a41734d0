"""A game, or one of its sheets, as a file that runs no formula."""

import csv
import io
import re
from decimal import Decimal
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.cells import FORMULA, Number
from catalog.formats.spreadsheets.columns import (
    KINDS,
    OF_FIRST_MODEL,
    Column,
    Kind,
    columns_of,
    usual_columns,
)
from catalog.formats.spreadsheets.kinds import GAME, SHEETS, TABS, items_of
from catalog.formats.spreadsheets.showing import Cells, cell_of, fits_a_row, holder_of, weapon_text
from catalog.rules import for_json

__all__ = ["cell_of", "holder_of", "weapon_text", "write_game", "write_spreadsheet", "written_columns"]

CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
}
Rows = list[list[str]]


def _is_of_use(pack: s.Pack, kind: Kind, column: Column) -> bool:
    """Whether an author of this game may want to type in it. Any other is written only if it has a value."""
    wanted = {
        "cost": pack.costs,
        "in_service": pack.has_years,
        "availability": pack.availabilities,
        "training": pack.training_levels,
        "readings": pack.readings,
        "option_sets": pack.option_sets,
        "stats": kind == "tables",
        "table": kind == "profiles",
    }
    return bool(wanted.get(column.field, column.field not in ("until", "other_costs", "stat_readings")))


def _own_columns(pack: s.Pack, kind: Kind) -> list[Column]:
    """Models have a sheet of their own, and so have their named rows of stats."""
    columns = [column for column in columns_of(pack, kind) if not column.row]
    own = [column for column in columns if not (kind == "units" and column.field in OF_FIRST_MODEL)]
    return sorted(own, key=lambda column: column.field == "id")


def written_columns(pack: s.Pack, kind: Kind) -> list[Column]:
    """Those that this game has a use for."""
    if kind not in KINDS:
        return [column for column in _own_columns(pack, kind) if _is_of_use(pack, kind, column)]
    names = [item.name.casefold() for item in getattr(pack, kind)]
    columns = [column for column in usual_columns(pack, kind) if _is_of_use(pack, kind, column)]
    return [column for column in columns if column.field != "id" or len(set(names)) < len(names)]


def rows_of(pack: s.Pack, kind: Kind, heads_only: bool = False) -> Rows:
    """One sheet of the whole game, under its heads."""
    cells = Cells(pack)
    cells.lookup.may_add = False
    items = [] if heads_only else items_of(pack, kind)
    if kind == "profiles":
        items = [(within, row) for within, row in items if not fits_a_row(pack, within[-1])]
    columns = []
    for column in _own_columns(pack, kind):
        texts = [cells.exact(within, item, column) for within, item in items]
        if _is_of_use(pack, kind, column) or any(texts):
            columns.append([column.head, *texts])
    return [list(row) for row in zip(*columns, strict=True)]


def write_game(pack: s.Pack, heads_only: bool = False) -> bytes:
    """Every sheet in one workbook. An empty one has no sheet for the game, so it adds and never replaces."""
    kinds = [kind for kind in TABS if not (heads_only and kind.key == GAME)]
    return write_workbook({kind.title: rows_of(pack, kind.key, heads_only) for kind in kinds})


def write_spreadsheet(pack: s.Pack, kind: Kind, extension: str, heads_only: bool = False) -> bytes:
    if kind in KINDS:
        columns, cells = written_columns(pack, kind), Cells(pack, is_flat=True)
        items = [] if heads_only else getattr(pack, kind)
        rows = [[column.head for column in columns]]
        rows += [[cells.text((), item, column) for column in columns] for item in items]
    else:
        rows = rows_of(pack, kind, heads_only)
    return write_workbook({SHEETS[kind].title: rows}) if extension == "xlsx" else write_rows(rows, extension)


def write_rows(rows: Rows, extension: str) -> bytes:
    stream = io.StringIO()
    # Quoted throughout, so that a program that splits at another mark finds no formula inside a cell.
    writer = csv.writer(stream, delimiter="," if extension == "csv" else "\t", quoting=csv.QUOTE_ALL)
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return stream.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads a Windows code page.


def _guarded(cell: str) -> str:
    if isinstance(cell, Number):
        return f"{cell}0" if re.search(r"\.\d{3}$", cell) else cell  # 1.125 could be read as 1125.
    return f"'{cell}" if FORMULA.match(cell) else cell


def write_workbook(sheets: dict[str, Rows]) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        _fill(book.create_sheet(title), rows)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _fill(sheet: Any, rows: Rows) -> None:
    sheet.freeze_panes = "B2"
    for index, texts in enumerate(zip(*rows, strict=True), 1):
        dimensions = sheet.column_dimensions[get_column_letter(index)]
        dimensions.width = min(max(12, *(len(text) + 2 for text in texts)), 40)
        dimensions.number_format = "@"  # Text, so that 1:2 does not become a time.
        for number, text in enumerate(texts, 1):
            if isinstance(text, Number):
                sheet.cell(number, index).value = for_json(Decimal(text))
            elif text:
                cell = sheet.cell(number, index)
                # A spreadsheet would show a typed _x000D_ as the character with that code.
                cell.value, cell.number_format = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text), "@"
                cell.data_type = "s"
                if "\n" in text:
                    cell.alignment = Alignment(wrap_text=True, vertical="top")
        sheet.cell(1, index).font = Font(bold=True)
