"""What each sheet and column was taken for, and what else the author may say that it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from openpyxl.utils import get_column_letter

from catalog.formats.spreadsheets.columns import WITH_STATS, Column
from catalog.formats.spreadsheets.grid import MOST_COLUMNS
from catalog.formats.spreadsheets.kinds import SHEETS, TABS
from catalog.formats.spreadsheets.tables import LEAVE_OUT, NEW_STAT, Table, choice_of
from catalog.formats.text_files import one_line

Choices = Mapping[str, str]  # By the `key` of a sheet or a column.


@dataclass(frozen=True)
class TakenColumn:
    key: str
    head: str
    example: str
    choice: str
    label: str


@dataclass(frozen=True)
class TakenSheet:
    key: str
    file: str
    title: str
    choice: str  # Its kind.
    columns: list[TakenColumn] = field(default_factory=list)
    offered: list[tuple[str, str]] = field(default_factory=list)  # For its columns.

    @property
    def kinds(self) -> list[tuple[str, str]]:
        return [*((kind.key, kind.title) for kind in TABS), (LEAVE_OUT, "Leave it out")]

    @property
    def label(self) -> str:
        return SHEETS[self.choice].many if self.choice in SHEETS else "left out"

    @property
    def columns_text(self) -> str:
        return ", ".join(
            each.head if each.head.casefold() == each.label.casefold() else f"{each.head} → {each.label}"
            for each in self.columns
        )

    def __str__(self) -> str:
        name = ", ".join(filter(None, [self.file, self.title and f"sheet {self.title}"]))
        return f"{name}: read as {self.label} ({self.columns_text})" if self.columns else f"{name}: left out"


def choices_in(sheets: list[TakenSheet]) -> dict[str, str]:
    columns = {column.key: column.choice for sheet in sheets for column in sheet.columns}
    return columns | {sheet.key: sheet.choice for sheet in sheets}


def sheet_key(number: int) -> str:
    return f"sheet-{number}"


def _column_key(number: int, kind: str, index: int) -> str:
    """With the kind in it, so that a sheet that is given another kind starts afresh."""
    return f"sheet-{number}-{kind}-{index}"


def chosen_columns(choices: Choices, number: int, kind: str) -> dict[int, str]:
    keys = {index: _column_key(number, kind, index) for index in range(MOST_COLUMNS)}
    return {index: choices[key] for index, key in keys.items() if key in choices}


def _label(column: Column) -> str:
    return f"{column.head} (stat)" if column.field == "stat" else column.head


def taken_sheet(number: int, file: str, table: Table) -> TakenSheet:
    columns = []
    for index in range(min(len(table.heads.cells), MOST_COLUMNS)):
        head, column = one_line(table.heads.cell(index))[:60], table.columns.get(index)
        example = one_line(next((row.cell(index) for row in table.rows if row.cell(index)), ""))
        if not example:
            continue
        if index in table.new_stats:
            choice, label = NEW_STAT, "a new stat"
        else:
            choice, label = (choice_of(column), column.head) if column else (LEAVE_OUT, "left out")
        key, head = _column_key(number, table.kind, index), head or f"Column {get_column_letter(index + 1)}"
        columns.append(TakenColumn(key, head, example[:200], choice, label))
    offered = [(choice_of(column), _label(column)) for column in table.offered]
    offered += [(NEW_STAT, "A new stat")] if table.kind in WITH_STATS else []
    offered.append((LEAVE_OUT, "Leave it out"))
    return TakenSheet(sheet_key(number), file, table.sheet.title, table.kind, columns, offered)
