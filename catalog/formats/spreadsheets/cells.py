"""Reads a spreadsheet file, as people really save it, into rows of text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import openpyxl
from openpyxl.utils import get_column_letter

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import check_size, decode, size_text
from catalog.rules import plain

LARGEST_FILE = 2**20
LARGEST_UNPACKED = 16 * 2**20
MOST_ROWS = 1000  # Of units and weapons together.
MOST_COLUMNS = 200
_MOST_LINES = 20_000  # Blank ones too: a sheet can say that it has a million.
_MOST_SHEETS = 20
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"

# What a spreadsheet would run, were it not behind an apostrophe.
FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


class Number(str):
    """A cell that the file holds as a number, so that its point is surely a decimal one."""


class Unreadable(str):
    """A cell whose typed text the file has lost. The text says why."""


@dataclass(frozen=True)
class Row:
    number: int  # As a spreadsheet shows it.
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: list[Row]
    delimiter: str = ""

    def place(self, row: int, column: int | None = None, head: str = "") -> str:
        place = f"{self.title and f'sheet {self.title}, '}row {row}"
        if column is not None:
            place += f", column {get_column_letter(column + 1)}" + (f" ({head})" if head else "")
        return place


def is_workbook(data: bytes) -> bool:
    """A zip has its members' names in the clear, so even a damaged workbook is known."""
    return data.startswith(_OLD_OFFICE) or (data.startswith(_ZIP) and b"xl/workbook." in data)


def read_sheets(data: bytes, is_head: Callable[[str], bool]) -> list[Sheet]:
    """`is_head` knows a column's head, which is how the delimiter is found."""
    check_size(data, LARGEST_FILE, "a spreadsheet")
    if data.startswith(_OLD_OFFICE):
        raise BadInputError("this is an old or password-protected Excel file; save it as XLSX or CSV")
    return _read_workbook(data) if data.startswith(_ZIP) else [_read_text(decode(data), is_head)]


def _read_text(text: str, is_head: Callable[[str], bool]) -> Sheet:
    delimiters = ",;\t|"
    if declared := re.match(r'"?sep=([^\n"])"?[,;\t]*\n', text):
        delimiters, text = declared[1], text[declared.end() :]

    def heads_found(delimiter: str) -> int:
        lines = [line for line in text.split("\n") if line.strip(f' "{delimiter}')][:50]
        return max(
            (sum(is_head(cell) for cell in line.split(delimiter)[:MOST_COLUMNS]) for line in lines), default=0
        )

    delimiter = max(delimiters, key=heads_found)
    rows = [Row(number, list(map(_unguarded, cells))) for number, cells in _split(text, delimiter)]
    return Sheet("", _filled(rows, ""), delimiter)


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number, start = 0, 0
    try:
        for number, cells in enumerate(reader, 1):
            record, start = text[start : lines.tell()], lines.tell()
            if record.count("\n") > 1 and not _is_well_quoted(record, delimiter):
                raise BadInputError(
                    "a quotation mark opens a cell and never closes it", place=f"row {number}"
                )
            yield number, cells
    except csv.Error:
        raise BadInputError(
            "a cell is far too long; is a quotation mark left open?", place=f"row {number + 1}"
        ) from None


def _is_well_quoted(record: str, delimiter: str) -> bool:
    try:
        list(csv.reader(io.StringIO(record), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    if kept_as_text := re.fullmatch(r'="([^"]*)"', cell):
        return kept_as_text[1]
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _filled(rows: list[Row], title: str) -> list[Row]:
    """Without blank rows, and those that only rule a line."""
    rows = [row for row in rows if any(cell.strip(" -–—_=*~`") for cell in row.cells)]
    for row in rows:
        if any(row.cells[MOST_COLUMNS:]):
            place = Sheet(title, []).place(row.number)
            raise BadInputError(f"a sheet may have at most {MOST_COLUMNS} columns", place=place)
    return rows


def _read_workbook(data: bytes) -> list[Sheet]:
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            # One holds each formula's last result, and the other shows where there is a formula with none.
            values, typed = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=each, keep_links=False)
                for each in (True, False)
            )
            if len(values.worksheets) > _MOST_SHEETS:
                raise BadInputError(f"a workbook may have at most {_MOST_SHEETS} sheets")
            pairs = zip(values.worksheets, typed.worksheets, strict=True)
            return [_read_worksheet(*pair) for pair in pairs if pair[0].sheet_state == "visible"]
    except BadInputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise BadInputError("this is not a readable XLSX file; save it again as XLSX or CSV") from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # `zipfile` reads no more of a member than the size that it declares.
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise BadInputError(
                f"the workbook is too large: unpacked, it may be at most {size_text(LARGEST_UNPACKED)}"
            )
        if any(b"<!ENTITY" in archive.read(member).replace(b"\0", b"") for member in archive.infolist()):
            raise BadInputError("the workbook declares XML entities, which no spreadsheet program does")


def _read_worksheet(values: Any, typed: Any) -> Sheet:
    rows: list[Row] = []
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
            rows.append(Row(number, [_text(*pair) for pair in zip(cells, sources, strict=False)]))
    return Sheet(values.title, _filled(rows, values.title))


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
        return f"{plain(number * 100)}%" if cell.number_format.endswith("%") else Number(plain(number))
    return str(value).strip()
