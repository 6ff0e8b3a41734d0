"""Reads a spreadsheet file, as people really save it, into rows of text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from catalog.formats.bad_input import BadInputError
from catalog.formats.spreadsheets.grid import MOST_COLUMNS, Number, Row, Sheet, Tally, Unreadable, filled
from catalog.formats.spreadsheets.workbook_parts import LARGEST_UNPACKED
from catalog.formats.spreadsheets.workbooks import read_workbook
from catalog.formats.text_files import check_size, decode

__all__ = ["LARGEST_UNPACKED", "Number", "Row", "Sheet", "Unreadable", "is_workbook", "read_sheets"]

LARGEST_FILE = 2**20
MOST_ROWS = 1000  # Of units and weapons together, in a file that is not a whole game.
MOST_ROWS_IN_ALL = 20_000
MOST_COLUMNS_IN_ALL = 600  # The preview has a menu for each.
OPEN_QUOTE = 'a quotation mark opens a cell and never closes it; write a cell such as 6" as "6"""'
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"

# What a spreadsheet would run, were it not behind an apostrophe.
FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def is_workbook(data: bytes) -> bool:
    """A zip has its members' names in the clear, so even a damaged workbook is known."""
    return data.startswith(_OLD_OFFICE) or (data.startswith(_ZIP) and b"xl/workbook." in data)


def read_sheets(data: bytes, is_head: Callable[[str], bool], tally: Tally | None = None) -> list[Sheet]:
    """`is_head` knows a column's head, which is how the delimiter is found."""
    check_size(data, LARGEST_FILE, "a spreadsheet")
    if data.startswith(_OLD_OFFICE):
        raise BadInputError("this is an old or password-protected Excel file; save it as XLSX or CSV")
    tally = tally or Tally()
    return read_workbook(data, tally) if data.startswith(_ZIP) else [_read_text(decode(data), is_head, tally)]


def _read_text(text: str, is_head: Callable[[str], bool], tally: Tally) -> Sheet:
    delimiters = ",;\t|"
    if declared := re.match(r'"?sep=([^\n"])"?[,;\t]*\n', text):
        delimiters, text = declared[1], text[declared.end() :]

    every_line = list(filter(None, text.split("\n")))

    def fit(delimiter: str) -> tuple[int, bool]:
        blank = f' "{delimiter}'
        lines = list(islice((line for line in every_line if line.strip(blank)), 50))
        found = (sum(is_head(cell) for cell in line.split(delimiter)[:MOST_COLUMNS]) for line in lines)
        # With no head known, the author will say which is which, and needs the columns apart to do so.
        return max(found, default=0), all(delimiter in line for line in lines)

    delimiter = max(delimiters, key=fit)
    rows = []
    for number, cells in _split(text, delimiter):
        if shown := "".join(cells).strip():
            tally.add_row()
            tally.add_cells(len(cells), len(shown))
            rows.append(Row(number, [cell and _unguarded(cell) for cell in cells]))
    return Sheet("", filled(rows, ""), delimiter)


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number, start = 0, 0
    try:
        for number, cells in enumerate(reader, 1):
            record, start = text[start : lines.tell()], lines.tell()
            if '"' in record and _has_open_quote(record, delimiter):
                raise BadInputError(OPEN_QUOTE, place=f"row {number}")
            yield number, cells
    except csv.Error:
        raise BadInputError(
            "a cell is far too long; is a quotation mark left open?", place=f"row {number + 1}"
        ) from None


def _has_open_quote(record: str, delimiter: str) -> bool:
    """Whether a quoted cell has no end, or took in its neighbours and ended at a mark of theirs."""
    mark = re.escape(delimiter)
    cells = re.findall(rf' *"((?:[^"]|"")*+)("?)([^{mark}\n]*)|[^{mark}\n]+', record)
    return any(
        (inside and not end) or (after.strip() and (delimiter in inside or "\n" in inside))
        for inside, end, after in cells
    )


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    if kept_as_text := re.fullmatch(r'="([^"]*)"', cell):
        return kept_as_text[1]
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
