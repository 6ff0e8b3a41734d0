"""A sheet as rows of text, whatever kind of file it came from."""

from dataclasses import dataclass
from decimal import Decimal

from openpyxl.utils import get_column_letter

from catalog.formats.bad_input import BadInputError

MOST_COLUMNS = 200
MOST_LINES = 20_000  # Of one sheet, up to the last that has anything.
# In all the files of one import, whether their sheets are used or not.
MOST_FILLED_ROWS = 30_000
MOST_CELLS = 1_000_000  # In each row, up to the last that has anything.
MOST_CHARACTERS = 4_000_000  # Many cells can show one long text that the file holds once.
RULING = " -–—_=*~`"


class Number(str):
    """A cell that the file holds as a number, so that its point is surely a decimal one."""


class Formatted(str):
    """A number as its format shows it, such as +1, 4" or 1/2."""

    number: Decimal

    @classmethod
    def of(cls, text: str, number: Decimal) -> "Formatted":
        cell = cls(text)
        cell.number = number
        return cell


class Unreadable(str):
    """A cell whose typed text the file has lost. The text says why."""


@dataclass(frozen=True)
class Row:
    number: int  # As a spreadsheet shows it.
    cells: list[str]
    # The columns whose text is that of a merged cell, which starts above them or to their left.
    from_above: frozenset[int] = frozenset()
    from_left: frozenset[int] = frozenset()

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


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


@dataclass
class Tally:
    """Counts while files are read, so that reading stops at a limit."""

    rows: int = 0
    cells: int = 0
    characters: int = 0

    def add_row(self) -> None:
        self.rows += 1
        if self.rows > MOST_FILLED_ROWS:
            raise BadInputError(f"the sheets of one import may have at most {MOST_FILLED_ROWS:,} rows")

    def add_cells(self, cells: int, characters: int) -> None:
        self.cells += cells
        self.characters += characters
        if self.cells > MOST_CELLS:
            raise BadInputError(
                f"the sheets of one import may have at most {MOST_CELLS:,} cells, counting the gaps in a row"
            )
        if self.characters > MOST_CHARACTERS:
            raise BadInputError(f"the sheets of one import may show at most {MOST_CHARACTERS:,} characters")


def filled(rows: list[Row], title: str) -> list[Row]:
    """Without blank rows, and those that only rule a line."""
    rows = [row for row in rows if any(cell.strip(RULING) for cell in row.cells)]
    for row in rows:
        if any(row.cells[MOST_COLUMNS:]):
            place = Sheet(title, []).place(row.number)
            raise BadInputError(f"a sheet may have at most {MOST_COLUMNS} columns", place=place)
    return rows
