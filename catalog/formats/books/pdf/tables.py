"""Lines up the cells of a PDF's table, so that an empty cell keeps its place and a wrapped one is whole."""

import re
from dataclasses import dataclass
from itertools import pairwise

_LINE_PITCH = 1.5  # In ems, the most from one line of a cell to its next.
_HALF_A_LINE = 0.9  # Cells that are centred on a taller one are less than this below its first line.
_ROW_PITCH = 3.2
_MOST_COLUMNS = 60
_UNFINISHED = re.compile(r"(?:,|[^\W\d]-)$")
_WORDY = re.compile(r"[^\W\d]{3}")


@dataclass(slots=True, eq=False)
class Cell:
    text: str
    left: float
    right: float


@dataclass(slots=True)
class Row:
    cells: list[Cell]
    y: float
    size: float


@dataclass(eq=False)
class _Column:
    left: float
    right: float


_Placed = dict[_Column, str]


def table_at(rows: list[Row], start: int) -> tuple[list[str], int]:
    """The lines of the table that starts at a row, or that row alone, and where the next thing starts."""
    first = rows[start]
    if not 1 < len(first.cells) <= _MOST_COLUMNS and not _is_just_above_cells(rows, start):
        return ["\t".join(cell.text for cell in first.cells)], start + 1
    columns = [_Column(cell.left, cell.right) for cell in first.cells]
    placed = [{column: cell.text for column, cell in zip(columns, first.cells, strict=True)}]
    pitches: list[float] = []
    for at in range(start + 1, len(rows)):
        above, row = rows[at - 1], rows[at]
        pitch = (row.y - above.y) / row.size
        if not _may_follow(rows, at, pitch, pitches):
            break
        if not (found := _place(row, columns, is_same_row=pitch < _HALF_A_LINE)):
            break
        placed.append(found)
        pitches.append(pitch)
    lines = [[cells.get(column, "") for column in columns] for cells in _unwrapped(placed, pitches)]
    return ["\t".join(line) if any(line[1:]) else line[0] for line in lines], start + len(placed)


def _is_just_above_cells(rows: list[Row], at: int) -> bool:
    return (
        at + 1 < len(rows)
        and len(rows[at + 1].cells) > 1
        and rows[at + 1].y - rows[at].y < _HALF_A_LINE * rows[at].size
    )


def _may_follow(rows: list[Row], at: int, pitch: float, pitches: list[float]) -> bool:
    above, row = rows[at - 1], rows[at]
    if not 0.8 < row.size / above.size < 1.25 or pitch > _ROW_PITCH:
        return False
    if len(row.cells) == 1 and not _is_just_above_cells(rows, at):
        return pitch < _LINE_PITCH
    # A wider gap than between its rows ends a table, unless those may have been the lines of one row.
    return len(pitches) < 2 or pitch < max(2.3, 1.35 * max(pitches))


def _place(row: Row, columns: list[_Column], is_same_row: bool) -> _Placed | None:
    """Puts each cell in a column, which it widens or adds. None if the row is not one of this table's."""
    homes = list(columns) if _fits_in_order(row.cells, columns) else _by_position(row, columns, is_same_row)
    if homes is None:
        return None
    new = [home for home in homes if home not in columns]
    if len(columns) + len(new) > _MOST_COLUMNS or (len(new) > (len(homes) + 1) // 3 and not is_same_row):
        return None
    for home, cell in zip(homes, row.cells, strict=True):
        home.left, home.right = min(home.left, cell.left), max(home.right, cell.right)
    columns += new
    columns.sort(key=lambda column: column.left)
    return {home: cell.text for home, cell in zip(homes, row.cells, strict=True)}


def _fits_in_order(cells: list[Cell], columns: list[_Column]) -> bool:
    """A cell for each column need not be right under it: a head may be centred, and its figures not."""
    return len(cells) == len(columns) > 1 and all(
        cell.right < next_column.left and column.right < next_cell.left
        for (cell, next_cell), (column, next_column) in zip(pairwise(cells), pairwise(columns), strict=True)
    )


def _by_position(row: Row, columns: list[_Column], is_same_row: bool) -> list[_Column] | None:
    under = [[c for c in columns if c.left < cell.right and cell.left < c.right] for cell in row.cells]
    taken = [column for found in under for column in found]
    if any(len(found) > 1 for found in under) or len(set(taken)) < len(taken):
        return None
    homes, reach = [], 0 if is_same_row else 2 * row.size
    for cell, found in zip(row.cells, under, strict=True):
        nearest = found[0] if found else min(columns, key=lambda column: _distance(cell, column))
        if not found and (nearest in taken or _distance(cell, nearest) > reach):
            nearest = _Column(cell.left, cell.right)
        taken.append(nearest)
        homes.append(nearest)
    return homes


def _distance(cell: Cell, column: _Column) -> float:
    return max(column.left - cell.right, cell.left - column.right)


def _unwrapped(placed: list[_Placed], pitches: list[float]) -> list[_Placed]:
    """Adds each line that only carries cells on to the row above it."""
    rows = [placed[0]]
    widest, most = max(pitches, default=0), max(map(len, placed))
    for cells, pitch in zip(placed[1:], pitches, strict=True):
        row = rows[-1]
        shared = [column for column in cells if column in row]
        # Figures below figures are another row, such as a vehicle's next facing.
        carries_on = all(_WORDY.search(row[column] + cells[column]) for column in shared)
        is_partial = len(cells) < most and pitch < _LINE_PITCH
        is_closer = pitch < _HALF_A_LINE or (is_partial and pitch < widest - 0.1)
        is_more_head = is_partial and len(rows) == 1 and most > 3 and len(cells) == len(shared) <= most / 3
        is_unfinished = is_partial and shared and all(_UNFINISHED.search(row[column]) for column in shared)
        if (carries_on and (is_closer or is_more_head)) or is_unfinished:
            for column, text in cells.items():
                row[column] = _joined(row.get(column, ""), text)
        else:
            rows.append(cells)
    return rows


def _joined(above: str, below: str) -> str:
    """A hyphen keeps a mark of the line end, to be judged with the others."""
    return f"{above}\v{below}" if re.search(r"[^\W\d]-$", above) else f"{above} {below}".lstrip()
