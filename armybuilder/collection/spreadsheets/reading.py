"""Finds names and counts in a spreadsheet, as players keep them."""

import re
from dataclasses import dataclass, field

from openpyxl.utils import get_column_letter

from armybuilder.collection.models import HIGHEST_COUNT, LONGEST_NAME, MOST_HOLDINGS
from armybuilder.collection.units import plain_name
from catalog.formats.bad_input import BadInputError
from catalog.formats.names import fold
from catalog.formats.spreadsheets.cells import read_sheets
from catalog.formats.spreadsheets.grid import RULING, Formatted, Number, Row, Sheet, Unreadable
from catalog.formats.text_files import one_line

MOST_ROWS = MOST_HOLDINGS
_HEADS_WITHIN = 20  # Rows, under any title and notes.
# For each field, its heads, the likeliest first.
_HEADS = {
    "name": "unit unitname name datasheet model modelname miniature mini squad units models item kit",
    "owned": "owned own modelsowned ownedmodels totalowned numberowned totalmodels modelcount numberofmodels "
    "noofmodels models miniatures minis figures quantity qty count have amount number total howmany "
    "unitsowned units squads",
    "painted": "painted modelspainted paintedmodels numberpainted totalpainted qtypainted fullypainted "
    "finished done complete completed",
    "unpainted": "unpainted topaint notpainted",
    "status": "status paintstatus paintingstatus state stage progress",
    "faction": "faction army nation",
    "measure": "countedin",
}
_IN_UNITS = ("unitsowned", "units", "squads")
_TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum")
_ALL = ("yes", "y", "all", "true", "x", *"✓✔✅☑", "done", "painted", "finished", "complete", "completed")
_NONE = ("", "no", "n", "none", "false", "unpainted", "☐")
_COUNT = re.compile(r"[x×]? ?([0-9]{1,9})(?:[.,]0{1,2})? ?(?:[x×]|models?|minis?|figures?)?")
_THOUSANDS = re.compile(r"(?<=^[0-9])[,.' ](?=[0-9]{3}$)")
_SHARE = re.compile(r"([0-9]{1,4}) ?(?:/|of) ?[0-9]{1,4}|([0-9]{1,3})(?:[.,][0-9]{1,9})? ?%")
_IN_NAME = re.compile(r"([0-9]{1,4}) ?[x×] (.+)|(.+) [x×] ?([0-9]{1,4})", re.IGNORECASE)


@dataclass(frozen=True)
class Counted:
    place: str
    name: str
    owned: int
    painted: int | None = None  # None where the sheet does not say.
    faction: str = ""
    in_units: bool | None = None
    is_downloaded: bool = False  # It says how it is counted, as our own files do. Their names have no slips.


@dataclass
class Reading:
    rows: list[Counted] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # The rows that could not be read.
    notes: list[str] = field(default_factory=list)  # How it was read, and what was passed over.


def read_counts(data: bytes) -> Reading:
    known = {head for heads in _HEADS.values() for head in heads.split()}
    sheets = [each for each in read_sheets(data, lambda cell: _head(cell) in known) if each.rows]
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


def _head(cell: str) -> str:
    text = re.sub(r"\(.*\)", "", cell[:100]).strip()
    return "number" if text == "#" else plain_name(text)


def _is_count(cell: str) -> bool:
    return bool(_COUNT.fullmatch(_figures(cell)))


def _figures(cell: str) -> str:
    if isinstance(cell, Number | Formatted):
        return f"{cell.number.normalize():f}" if isinstance(cell, Formatted) else cell
    return _THOUSANDS.sub("", fold(one_line(cell)))


class _Table:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        found = [
            (row, _columns(row, sheet.rows[n + 1 : n + 50]))
            for n, row in enumerate(sheet.rows[:_HEADS_WITHIN])
        ]
        row, columns = max(found, key=lambda each: len(each[1]))
        self.heads = row if columns else None
        self.rows = [each for each in sheet.rows if not columns or each.number > row.number]
        self.columns = columns or _guessed(self.rows[:50])

    def read_into(self, reading: Reading) -> None:
        reading.notes.append(self._how_it_is_read())
        passed = []
        for row in self.rows:
            try:
                counted = self._counted(row)
            except BadInputError as problem:
                reading.problems.append(str(problem))
            else:
                reading.rows += [counted] if counted else []
                passed += [] if counted else [str(row.number)]
        if passed:
            where = f" of the sheet “{self.sheet.title}”" if self.sheet.title else ""
            rows = f"row{'s' * (len(passed) > 1)} {', '.join(passed)}"
            reading.notes.append(f"Left out as headings, totals or units with no count: {rows}{where}.")

    def _how_it_is_read(self) -> str:
        def title(index: int) -> str:
            return f"“{self._head_of(index)}”" if self.heads else f"column {get_column_letter(index + 1)}"

        said = {"name": "names", "owned": "how many you own", "faction": "factions"}
        said |= dict.fromkeys(("painted", "unpainted", "status"), "what is painted")
        read = ", ".join(f"{title(i)} for {said[key]}" for key, i in self.columns.items() if key in said)
        text = f"{f'In the sheet “{self.sheet.title}”, read' if self.sheet.title else 'Read'} {read}."
        if "owned" not in self.columns:
            text += " No column says how many you own, so a row is 1 unless it says, as in “10x”."
        filled = sorted({index for row in self.rows for index, cell in enumerate(row.cells) if cell})
        unread = [title(index) for index in filled if index not in self.columns.values()]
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

    def _problem(self, row: Row, key: str, cause: str) -> BadInputError:
        index = self.columns.get(key, self.columns["name"])
        return BadInputError(
            cause, place=self.sheet.place(row.number, index, self._head_of(index) if self.heads else "")
        )

    def _counted(self, row: Row) -> Counted | None:
        name, typed = one_line(self._cell(row, "name")), self._cell(row, "owned")
        is_total = plain_name(name) in _TOTALS and not self._cell(row, "measure")
        if is_total or (self.heads and row.cells == self.heads.cells):
            return None
        if "owned" not in self.columns:
            found = _IN_NAME.fullmatch(name[: 2 * LONGEST_NAME])
            typed, name = (found[1] or found[4], found[2] or found[3]) if found else ("1" * bool(name), name)
        if not typed and _figures(self._cell(row, "painted")) in (*_NONE, "0"):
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
        faction = one_line(self._cell(row, "faction"))[:LONGEST_NAME]
        painted, is_downloaded = self._painted(row, owned), bool(self._cell(row, "measure"))
        place = self.sheet.place(row.number)
        return Counted(place, name, owned, painted, faction, self._in_units(row), is_downloaded)

    def _count(self, row: Row, key: str, cell: str) -> int:
        found = _COUNT.fullmatch(_figures(cell))
        if not found or int(found[1]) > HIGHEST_COUNT:
            raise self._problem(row, key, f"“{cell[:40]}” is not a whole number from 0 to {HIGHEST_COUNT:,}")
        return int(found[1])

    def _painted(self, row: Row, owned: int) -> int | None:
        key = next((key for key in ("painted", "unpainted", "status") if key in self.columns), None)
        if key is None:
            return None
        cell = self._cell(row, key)
        text = one_line(cell).casefold().removesuffix("\ufe0f")
        if key == "status":
            return owned if text in (*_ALL, "fully painted") else 0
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
        head = _head(self._head_of(self.columns["owned"])) if "owned" in self.columns else ""
        return True if head in _IN_UNITS else None


def _has_counts(rows: list[Row], index: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(index))]
    return 2 * sum(map(_is_count, cells)) > len(cells)


def _columns(heads: Row, rows: list[Row]) -> dict[str, int]:
    """Empty unless it is a row of heads. “Models” heads names or counts, as what is under it shows."""
    places = {_head(cell): index for index, cell in reversed(list(enumerate(heads.cells))) if cell}
    columns: dict[str, int] = {}
    for key, known in _HEADS.items():
        for head in known.split():
            index = places.get(head)
            if index is None or index in columns.values():
                continue
            if not (key == "name" and head in _HEADS["owned"].split() and _has_counts(rows, index)):
                columns.setdefault(key, index)
    if "name" not in columns and "owned" in columns:
        others = (index for index in range(len(heads.cells)) if index not in columns.values())
        texts = (i for i in others if any(row.cell(i) for row in rows) and not _has_counts(rows, i))
        if (index := next(texts, None)) is not None:
            columns = {"name": index, **columns}
    if "name" not in columns or any(map(_is_count, heads.cells)):
        return {}
    if "owned" not in columns:
        # Under heads that we do not know, the first column of figures is the likeliest.
        others = (index for index in range(len(heads.cells)) if index not in columns.values())
        unpriced = (
            i for i in others if not re.search("p(oin)?ts|cost|price|year|^id$", _head(heads.cell(i)))
        )
        if (index := next((i for i in unpriced if _has_counts(rows, i)), None)) is not None:
            columns["owned"] = index
    return columns


def _guessed(rows: list[Row]) -> dict[str, int]:
    """With no heads: the first column of text has the names, and then come how many, and how many painted."""
    filled = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    counts = [index for index in filled if _has_counts(rows, index)]
    name = next((index for index in filled if index not in counts), None)
    if name is None:
        raise BadInputError("no column has units’ names; give the columns the heads Unit, Owned and Painted")
    return {"name": name, **dict(zip(("owned", "painted"), counts, strict=False))}
