"""Reads an XLSX workbook as a spreadsheet shows it."""

import datetime
import io
import re
import warnings
import zipfile
from decimal import Decimal
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from catalog.formats.bad_input import BadInputError
from catalog.formats.spreadsheets.grid import MOST_COLUMNS, Formatted, Number, Row, Sheet, Unreadable, filled
from catalog.formats.spreadsheets.number_formats import as_shown
from catalog.formats.text_files import printable, size_text
from catalog.rules import plain

LARGEST_UNPACKED = 16 * 2**20
MOST_SHEETS = 40
MOST_MERGED = 100_000  # Cells of one sheet.
_MOST_LINES = 20_000  # Blank ones too: a sheet can say that it has a million.
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""")


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            _check_archive(archive)
            # One holds each formula's last result, and the other shows where there is a formula with none.
            values, typed = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=each, keep_links=False)
                for each in (True, False)
            )
            if len(values.worksheets) > MOST_SHEETS:
                raise BadInputError(f"a workbook may have at most {MOST_SHEETS} sheets")
            pairs = zip(values.worksheets, typed.worksheets, strict=True)
            return [_read_worksheet(archive, *pair) for pair in pairs if pair[0].sheet_state == "visible"]
    except BadInputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise BadInputError("this is not a readable XLSX file; save it again as XLSX or CSV") from None


def _check_archive(archive: zipfile.ZipFile) -> None:
    # `zipfile` reads no more of a member than the size that it declares.
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
        raise BadInputError(
            f"the workbook is too large: unpacked, it may be at most {size_text(LARGEST_UNPACKED)}"
        )
    if any(b"<!ENTITY" in archive.read(member).replace(b"\0", b"") for member in archive.infolist()):
        raise BadInputError("the workbook declares XML entities, which no spreadsheet program does")


def _read_worksheet(archive: zipfile.ZipFile, values: Any, typed: Any) -> Sheet:
    rows: dict[int, list[str]] = {}
    for sheet in (values, typed):
        sheet.reset_dimensions()  # Some programs write the wrong ones.
    for number, (cells, sources) in enumerate(zip(values.iter_rows(), typed.iter_rows(), strict=True), 1):
        if number > _MOST_LINES:
            raise BadInputError(
                f"a sheet may have at most {_MOST_LINES:,} lines, blank or not", place=f"sheet {values.title}"
            )
        if len(cells) > 10 * MOST_COLUMNS:
            raise BadInputError(
                f"a sheet may have at most {MOST_COLUMNS} columns",
                place=f"sheet {values.title}, row {number}",
            )
        if any(source.value is not None for source in sources):
            rows[number] = [_text(*pair) for pair in zip(cells, sources, strict=False)]
    # openpyxl gives merged ranges only by making every cell of them, and one range can be the whole sheet.
    ranges = [each.decode() for each in _MERGED.findall(archive.read(values._worksheet_path))]
    return Sheet(values.title, filled(_with_merged(rows, ranges, values.title), values.title))


def _with_merged(rows: dict[int, list[str]], ranges: list[str], title: str) -> list[Row]:
    """Each cell of a merged range shows the range's text, in the rows that have anything else."""
    above: dict[int, set[int]] = {number: set() for number in rows}
    beside: dict[int, set[int]] = {number: set() for number in rows}
    width, last, count = max(map(len, rows.values()), default=0), max(rows, default=0), 0
    for each in ranges:
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(each))
        columns, numbers = range(left - 1, min(right, width)), range(top, min(bottom, last) + 1)
        if (count := count + len(columns) * len(numbers)) > MOST_MERGED:
            raise BadInputError(
                f"a sheet may have at most {MOST_MERGED:,} merged cells", place=f"sheet {title}"
            )
        text = rows[top][left - 1] if 0 < left <= len(rows.get(top, ())) else ""
        for number, column in ((n, c) for c in columns for n in numbers if text and n in rows):
            rows[number] += [""] * (column + 1 - len(rows[number]))
            rows[number][column] = text
            if number > top:
                above[number].add(column)
            if column >= left:
                beside[number].add(column)
    return [
        Row(number, cells, frozenset(above[number]), frozenset(beside[number]))
        for number, cells in rows.items()
    ]


def _text(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        has_no_result = source.data_type == "f" and cell.data_type != "str"
        return Unreadable("this formula has no saved result; type its value") if has_no_result else ""
    if cell.data_type == "e":
        return Unreadable(f"this cell shows the error {value}; format it as text, and type it again")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable(
            "the spreadsheet turned this into a date or a time; format the column as text, and type it again"
        )
    if isinstance(value, int | float) and not isinstance(value, bool):
        number = Decimal(f"{value:.15g}")
        shown = as_shown(number, cell.number_format)
        return Number(shown) if shown == plain(number) else Formatted.of(shown, number) if shown else ""
    # A character that XML cannot hold is written as _x000D_, and an emoji may be two of those.
    whole = unescape(str(value)).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return printable(whole).strip()
