"""Reads an XLSX workbook as a spreadsheet shows it."""

import zipfile
import zlib
from decimal import Decimal
from xml.parsers.expat import ExpatError

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.escape import unescape

from catalog.formats.bad_input import BadInputError
from catalog.formats.spreadsheets.grid import (
    MOST_COLUMNS,
    MOST_LINES,
    Formatted,
    Number,
    Row,
    Sheet,
    Tally,
    Unreadable,
    filled,
)
from catalog.formats.spreadsheets.number_formats import LONGEST_CODE, as_shown
from catalog.formats.spreadsheets.workbook_parts import Attributes, PartReader, Workbook
from catalog.formats.text_files import printable
from catalog.rules import plain

MOST_MERGED = 100_000  # Cells, in all sheets.
MOST_DIFFERENT = 100_000  # Texts and numbers. One that repeats costs little.
MOST_FORMATTED = 5000  # Different numbers that have a format of their own.
_DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, ArithmeticError, LookupError, ValueError, TypeError)
_NO_RESULT = Unreadable("this formula has no saved result; type its value")
_DATE = Unreadable(
    "the spreadsheet turned this into a date or a time; format the column as text, and type it again"
)


def read_workbook(data: bytes, tally: Tally | None = None) -> list[Sheet]:
    tally = tally or Tally()
    try:
        workbook = Workbook(data)
        texts, sheets, merged = _Texts(workbook), [], 0
        for title, xml in workbook.sheets:
            reader = _SheetReader(title, texts, tally, merged)
            reader.read(xml)
            sheets.append(Sheet(title, filled(reader.with_merged(), title)))
            merged = reader.merged
    except (*_DAMAGE, EOFError, OSError, RuntimeError):
        raise BadInputError("this is not a readable XLSX file; save it again as XLSX or CSV") from None
    return sheets


class _Texts(dict[tuple[str, str, str], str]):
    """What a cell shows, by its type, its style and its value. Each is worked out once."""

    def __init__(self, workbook: Workbook) -> None:
        self.workbook, self.formatted = workbook, 0
        self.dates: dict[str, bool] = {}

    def __missing__(self, key: tuple[str, str, str]) -> str:
        if len(self) >= MOST_DIFFERENT:
            raise BadInputError(f"a workbook may have at most {MOST_DIFFERENT:,} different texts and numbers")
        kind, style, value = key
        if kind == "n":
            text = self._number(int(style or 0), value)
        elif kind == "e":
            text = Unreadable(f"this cell shows the error {value[:40]}; format it as text, and type it again")
        elif kind == "b":
            text = str(bool(int(value)))
        elif kind == "d":
            text = _DATE
        else:
            text = _unescaped(self.workbook.strings[int(value)] if kind == "s" else value)
        self[key] = text
        return text

    def _number(self, style: int, value: str) -> str:
        formats = self.workbook.formats
        code = formats[style] if 0 <= style < len(formats) else "General"
        if code == "General" and len(value) < 15 and value.isascii() and value.isdecimal():
            return Number(int(value))
        if code not in self.dates:
            self._count_formatted(code)
            self.dates[code] = is_date_format(code[:LONGEST_CODE])
        if self.dates[code]:
            return _DATE
        if code not in ("General", "@"):
            self._count_formatted(code)
        number = Decimal(f"{float(value):.15g}")
        if not number.is_finite():
            raise ValueError("no spreadsheet holds such a number")
        if code in ("General", "@"):
            return Number(plain(number))
        shown = as_shown(number, code)
        return Number(shown) if shown == plain(number) else Formatted.of(shown, number) if shown else ""

    def _count_formatted(self, code: str) -> None:
        self.formatted += 1 + min(len(code), LONGEST_CODE) // 80  # A long code takes as long as several.
        if self.formatted > MOST_FORMATTED:
            raise BadInputError(
                f"a workbook may have at most {MOST_FORMATTED:,} different numbers with a format; "
                "format them as General"
            )


def _unescaped(text: str) -> str:
    if (
        "_x" in text
    ):  # A character that XML cannot hold is written as _x000D_, and an emoji may be two of those.
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return printable(text).strip()


class _SheetReader(PartReader):
    """Keeps only the cells that show something, so an empty one costs the same in any row or column."""

    def __init__(self, title: str, texts: _Texts, tally: Tally, merged: int) -> None:
        super().__init__()
        self.title, self.texts, self.tally, self.merged = title, texts, tally, merged
        self.rows: dict[int, list[str]] = {}
        self.ranges: list[str] = []
        self.number = 0
        self.cell: Attributes = {}
        self.has_formula = False
        self.anchor, self.steps = "", 0  # A cell with no address follows the last that had one.

    def opened(self, name: str, attributes: Attributes) -> None:
        if name == "c":
            self.cell, self.has_formula = attributes, False
            if "r" in attributes:
                self.anchor, self.steps = attributes["r"], 0
            else:
                self.steps += 1
        elif name == "f":
            self.has_formula = True
        elif name == "row":
            self.number = int(float(attributes["r"])) if "r" in attributes else self.number + 1
            self.anchor, self.steps = "", 0
            self.runs.clear()
        elif name == "mergeCell" and ":" in attributes.get("ref", ""):
            self.ranges.append(attributes["ref"])
            self._count_merged(2)

    def closed(self, name: str) -> None:
        if name != "c" or not (self.runs or self.has_formula):
            return
        kind = self.cell.get("t", "n")
        if value := self.take_text():
            text = self.texts[kind, self.cell.get("s", "") if kind == "n" else "", value]
        else:
            text = "" if kind == "str" else _NO_RESULT
        if text:
            letters = self.anchor.rstrip("0123456789").strip("$")
            self._put(
                self.number, (column_index_from_string(letters) if letters else 0) + self.steps - 1, text
            )

    def _put(self, number: int, column: int, text: str) -> None:
        if column >= MOST_COLUMNS:
            place = f"sheet {self.title}, row {number}"
            raise BadInputError(f"a sheet may have at most {MOST_COLUMNS} columns", place=place)
        if (cells := self.rows.get(number)) is None:
            if number > MOST_LINES:
                cause = f"a sheet may have at most {MOST_LINES:,} lines, blank or not"
                raise BadInputError(cause, place=f"sheet {self.title}")
            cells = self.rows[number] = []
            self.tally.add_row()
        added = max(column + 1 - len(cells), 0)
        self.tally.add_cells(added, len(text))
        cells += [""] * added
        cells[column] = text

    def _count_merged(self, cells: int) -> None:
        self.merged += cells
        if self.merged > MOST_MERGED:
            cause = f"a workbook may have at most {MOST_MERGED:,} merged cells"
            raise BadInputError(cause, place=f"sheet {self.title}")

    def with_merged(self) -> list[Row]:
        """Each cell of a merged range shows the range's text, in the rows that have anything else."""
        rows = self.rows
        above: dict[int, set[int]] = {}
        beside: dict[int, set[int]] = {}
        width, last = max(map(len, rows.values()), default=0), max(rows, default=0)
        for each in self.ranges:
            left, top, right, bottom = (edge or 0 for edge in range_boundaries(each))
            columns, numbers = range(left - 1, min(right, width)), range(top, min(bottom, last) + 1)
            self._count_merged(max(len(columns) * len(numbers) - 2, 0))  # Two were counted as it was read.
            text = rows[top][left - 1] if 0 < left <= len(rows.get(top, ())) else ""
            for number, column in ((n, c) for c in columns for n in numbers if text and n in rows):
                self._put(number, column, text)
                if number > top:
                    above.setdefault(number, set()).add(column)
                if column >= left:
                    beside.setdefault(number, set()).add(column)
        return [
            Row(number, cells, frozenset(above.get(number, ())), frozenset(beside.get(number, ())))
            for number, cells in sorted(rows.items())
        ]
