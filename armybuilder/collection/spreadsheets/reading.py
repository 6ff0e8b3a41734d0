"""Finds names and counts in a spreadsheet, as players keep them."""

import re
from dataclasses import dataclass, field, replace

from openpyxl.utils import get_column_letter

from armybuilder.collection.models import HIGHEST_COUNT, LONGEST_NAME, MOST_HOLDINGS
from armybuilder.collection.spreadsheets.columns import (
    KNOWN_HEADS,
    columns_under,
    columns_with_no_heads,
    head_of,
)
from armybuilder.collection.spreadsheets.counts import count_and_name, count_in
from armybuilder.collection.units import plain_name
from catalog.formats.bad_input import BadInputError
from catalog.formats.spreadsheets.cells import read_sheets
from catalog.formats.spreadsheets.grid import RULING, Row, Sheet, Unreadable
from catalog.formats.text_files import one_line

MOST_ROWS = MOST_HOLDINGS
_HEADS_WITHIN = 20  # Rows, under any title and notes.
_IN_UNITS = ("unitsowned", "units", "squads")
_TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum")
_ALL = (
    *("yes", "y", "all", "true", "x", *"✓✔✅☑", "done", "painted", "fully painted", "finished"),
    *("complete", "completed", "battle ready", "parade ready", "tabletop", "tabletop ready"),
)
_NONE = (
    *("", "no", "n", "none", "false", *"☐✗✘❌", "unpainted", "not painted", "not yet"),
    *("wip", "in progress", "primed", "built", "assembled"),
)
_MOST_STATUSES = 10  # That a note names.
_SHARE = re.compile(r"([0-9]{1,4}) ?(?:/|of) ?[0-9]{1,4}|([0-9]{1,3})(?:[.,][0-9]{1,9})? ?%")


@dataclass(frozen=True)
class Counted:
    place: str
    name: str
    owned: int
    painted: int | None = None  # None where the sheet does not say.
    faction: str = ""
    in_units: bool | None = None
    is_downloaded: bool = False  # It says how it is counted, as our own files do. Their names have no slips.
    written: str = ""  # The whole cell, where the count was taken from it.
    is_bare: bool = False  # A name with no count at all, which may be a heading.
    headings: tuple[str, ...] = ()  # Since the row before: the sheet's title, and rows with no count.


@dataclass
class Reading:
    rows: list[Counted] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # The rows that could not be read.
    notes: list[str] = field(default_factory=list)  # How it was read, and what was passed over.


def read_counts(data: bytes) -> Reading:
    sheets = [each for each in read_sheets(data, lambda cell: head_of(cell) in KNOWN_HEADS) if each.rows]
    if not sheets:
        raise BadInputError("the file is empty")
    tables = [_Table(sheet) for sheet in sheets]
    has_heads = any(table.heads for table in tables)
    read = [table for table in tables if table.heads or not has_heads]
    if (count := sum(len(table.rows) for table in read)) > MOST_ROWS:
        raise BadInputError(f"there are {count:,} rows, and a collection may have at most {MOST_ROWS:,}")
    reading = Reading()
    for table in tables:
        if table in read:
            table.read_into(reading)
        else:
            reading.notes.append(f"The sheet “{table.sheet.title}” has no column of units, and is left out.")
    if not reading.rows:
        raise BadInputError(reading.problems[0] if reading.problems else "no row has a unit and a count")
    return reading


class _Table:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        found = [
            (row, columns_under(row, sheet.rows[n + 1 : n + 50]))
            for n, row in enumerate(sheet.rows[:_HEADS_WITHIN])
        ]
        row, columns = max(found, key=lambda each: len(each[1].fields))
        self.heads = row if columns.fields else None
        self.rows = [each for each in sheet.rows if not self.heads or each.number > row.number]
        columns = columns if self.heads else columns_with_no_heads(self.rows[:50])
        self.columns, self.stages = columns.fields, columns.stages
        self._unfinished: dict[str, None] = {}  # The statuses that were taken as not painted.

    def read_into(self, reading: Reading) -> None:
        reading.notes.append(self._how_it_is_read())
        passed, headings = [], [self.sheet.title]
        for row in self.rows:
            try:
                counted = self._counted(row)
            except BadInputError as problem:
                reading.problems.append(str(problem))
                counted = None
            else:
                passed += [] if counted else [str(row.number)]
            if counted:
                reading.rows.append(replace(counted, headings=tuple(filter(None, headings))))
                headings = []
            else:
                cells = (row.cell(self.columns[key]) for key in ("name", "faction") if key in self.columns)
                headings += [one_line(cell)[:LONGEST_NAME] for cell in cells]
        if statuses := [f"“{each}”" for each in self._unfinished][:_MOST_STATUSES]:
            reading.notes.append(f"Taken as not painted: {', '.join(statuses)}.")
        if passed:
            where = f" of the sheet “{self.sheet.title}”" if self.sheet.title else ""
            rows = f"row{'s' * (len(passed) > 1)} {', '.join(passed)}"
            reading.notes.append(f"Left out as headings, totals or units with no count: {rows}{where}.")

    def _how_it_is_read(self) -> str:
        def title(index: int) -> str:
            return f"“{self._head_of(index)}”" if self.heads else f"column {get_column_letter(index + 1)}"

        said = {
            "name": "names",
            "owned": "how many you own",
            "size": "each unit’s size",
            "faction": "factions",
        }
        said |= dict.fromkeys(("painted", "unpainted", "status"), "what is painted")
        read = ", ".join(f"{title(i)} for {said[key]}" for key, i in self.columns.items() if key in said)
        text = f"{f'In the sheet “{self.sheet.title}”, read' if self.sheet.title else 'Read'} {read}."
        if self.stages:
            text += f" What you own is {' + '.join(map(title, self.stages))}."
        elif "owned" not in self.columns:
            text += " No column says how many you own, so a row is 1 unless it says, as in “10x”."
        filled = sorted({index for row in self.rows for index, cell in enumerate(row.cells) if cell})
        unread = [title(index) for index in filled if index not in (*self.columns.values(), *self.stages)]
        return f"{text} Not kept: {', '.join(unread)}." if unread else text

    def _head_of(self, index: int) -> str:
        return (one_line(self.heads.cell(index))[:40] if self.heads else "") or get_column_letter(index + 1)

    def _cell(self, row: Row, key: str) -> str:
        cell = row.cell(self.columns[key]) if key in self.columns else ""
        if isinstance(cell, Unreadable):
            raise self._problem(row, key, cell)
        if key == "name":
            return cell
        is_copy = key in ("owned", "painted") and self.columns.get(key) in row.from_above | row.from_left
        return cell if cell.strip(RULING) and not is_copy else ""

    def _problem(self, row: Row, key: str | int, cause: str) -> BadInputError:
        index = key if isinstance(key, int) else self.columns.get(key, self.columns["name"])
        return BadInputError(
            cause, place=self.sheet.place(row.number, index, self._head_of(index) if self.heads else "")
        )

    def _counted(self, row: Row) -> Counted | None:
        name = one_line(self._cell(row, "name"))
        is_total = plain_name(name) in _TOTALS and not self._cell(row, "measure")
        if is_total or (self.heads and row.cells == self.heads.cells):
            return None
        typed, written, is_bare = self._cell(row, "owned"), "", False
        if self.stages:
            counts = [self._count(row, i, row.cell(i)) for i in self.stages if row.cell(i).strip(RULING)]
            typed = str(sum(counts)) if counts else ""
        elif "owned" not in self.columns and name:
            typed, rest = count_and_name(name[: 2 * LONGEST_NAME])
            written, is_bare, typed, name = name if typed else "", not typed, typed or "1", rest
        painted = self._cell(row, "painted")
        if not typed and (_word(painted) in _NONE or count_in(painted) == 0):
            return None
        if not name:
            raise self._problem(row, "name", "there is a count, but no unit’s name")
        if len(name) > LONGEST_NAME:
            raise self._problem(row, "name", f"a name may have at most {LONGEST_NAME} characters")
        if not typed:
            raise self._problem(
                row, "owned", f"some of “{name}” are painted, but this does not say how many you own"
            )
        owned = self._count(row, "owned", typed)
        if size := self._cell(row, "size"):
            owned = self._count(row, "size", f"{owned} × {self._count(row, 'size', size)}")
        return Counted(
            self.sheet.place(row.number),
            name,
            owned,
            self._painted(row, owned),
            one_line(self._cell(row, "faction"))[:LONGEST_NAME],
            False if size else self._in_units(row),
            bool(self._cell(row, "measure")),
            written,
            is_bare,
        )

    def _count(self, row: Row, key: str | int, cell: str) -> int:
        if (count := count_in(cell)) is None or count > HIGHEST_COUNT:
            raise self._problem(row, key, f"“{cell[:40]}” is not a whole number from 0 to {HIGHEST_COUNT:,}")
        return count

    def _painted(self, row: Row, owned: int) -> int | None:
        key = next((key for key in ("painted", "unpainted", "status") if key in self.columns), None)
        if key is None:
            return None
        cell = self._cell(row, key)
        text = _word(cell)
        if key == "status":
            if text not in (*_ALL, *_NONE):
                self._unfinished[one_line(cell)[:40]] = None
            return owned if text in _ALL else 0
        if text in (*_ALL, *_NONE):
            count = owned if text in _ALL else 0
        elif share := _SHARE.fullmatch(text):
            count = int(share[1]) if share[1] else round(owned * int(share[2]) / 100)
        else:
            count = self._count(row, key, cell)
        if count > owned:
            raise self._problem(row, key, f"{count:,} is more than the {owned:,} that you own")
        return count if key == "painted" else owned - count

    def _in_units(self, row: Row) -> bool | None:
        if text := plain_name(self._cell(row, "measure")).removesuffix("s"):
            if text not in ("model", "unit", "wholeunit"):
                raise self._problem(row, "measure", "write “models” or “units”")
            return text != "model"
        head = head_of(self._head_of(self.columns["owned"])) if "owned" in self.columns else ""
        return True if head in _IN_UNITS else None


def _word(cell: str) -> str:
    return one_line(cell).casefold().removesuffix("\ufe0f")
