"""Finds a page's columns, and what runs across them.

A strip of white may be a gutter, or the gap between two columns of a table. The order of drawing mostly tells
which: a column is drawn from top to bottom, and a table row by row. Where it does not, running text on both
sides does.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from operator import attrgetter

from catalog.formats.books.pdf.words import Layer, Word, rows_of, white_between

_GAP = 0.8  # In ems, the least that parts two cells or two columns.
_EDGES_TRIED = 5
_DEEPEST = 2
_PAGE_NUMBER = re.compile(r"[-–—~•]?\d{1,4}[-–—~•]?")

_LEFT, _ORDER = attrgetter("left"), attrgetter("order")

Rows = list[list[Word]]


@dataclass(slots=True)
class _Phrase:
    """Words with only spaces between them."""

    words: list[Word]
    left: float
    right: float
    first: int  # In the order of drawing.
    last: int


@dataclass(slots=True)
class _Row:
    """What a baseline has on each side of a possible gutter."""

    left: list[_Phrase]
    right: list[_Phrase]
    crosses: bool

    @property
    def phrases(self) -> list[_Phrase]:
        return self.left + self.right

    @property
    def word(self) -> Word:
        return (self.left or self.right)[0].words[0]


_Band = tuple[list[_Row], bool]  # Rows, and whether they are two columns.


def in_reading_order(layer: Layer, depth: int = 0) -> list[Rows]:
    """The page's blocks: each column, and each stretch between columns. A column may have two of its own."""
    rows = rows_of(layer.words)
    rises = [
        sorted([one.left, other.left])
        for one, other in pairwise(layer.words)
        if other.y < one.y - one.size / 2
    ]
    if depth == _DEEPEST or (depth and not rises):
        return [rows]
    phrases = [_phrases(row) for row in rows]
    size = sorted(word.size for word in layer.words)[len(layer.words) // 2]
    bands: list[_Band] = []
    edge = 0.0
    for tried in _edges(phrases, layer):
        is_central = not depth and 0.42 < (tried - layer.left) / (layer.right - layer.left or 1) < 0.62
        if is_central or any(left < tried <= right + size for left, right in rises):
            found = _bands(phrases, tried, size, is_central)
            if _score(found) > _score(bands):
                bands, edge = found, tried
    if not any(is_columns for _, is_columns in bands):
        return [rows]
    blocks: list[Rows] = []
    for band, is_columns in bands:
        if is_columns:
            left = [word for row in band for phrase in row.left for word in phrase.words]
            right = [word for row in band for phrase in row.right for word in phrase.words]
            blocks += in_reading_order(Layer(sorted(left, key=_ORDER), layer.left, edge), depth + 1)
            blocks += in_reading_order(Layer(sorted(right, key=_ORDER), edge, layer.right), depth + 1)
        else:
            blocks.append([[word for phrase in row.phrases for word in phrase.words] for row in band])
    return blocks


def _phrases(row: list[Word]) -> list[_Phrase]:
    starts = [at for at in range(1, len(row)) if row[at].left - row[at - 1].right >= _GAP * row[at].size]
    parts = (row[start:end] for start, end in pairwise([0, *starts, len(row)]))
    return [
        _Phrase(words, words[0].left, words[-1].right, words[0].order, words[-1].order) for words in parts
    ]


def _edges(rows: list[list[_Phrase]], layer: Layer) -> list[float]:
    """Where a right-hand column might start: where most text does, or at the middle."""
    width = layer.right - layer.left
    starts: Counter[float] = Counter()
    for row in rows:
        for phrase in row:
            if 0.3 * width < phrase.left - layer.left < 0.72 * width:
                starts[phrase.left // 3 * 3] += len(phrase.words)
    return [*(edge for edge, _ in starts.most_common(_EDGES_TRIED)), layer.left + width / 2]


def _score(bands: list[_Band]) -> int:
    """The true gutter parts the most rows, and the drawing crosses it least often."""
    return sum(3 * len(rows) - _switches(rows) for rows, is_columns in bands if is_columns)


def _bands(phrases: list[list[_Phrase]], edge: float, size: float, is_central: bool) -> list[_Band]:
    gutter = edge - 0.3 * size
    rows = [_split(row, gutter) for row in phrases]
    start, end = _without_furniture(rows, edge)
    found: list[_Band] = [(rows[:start], False)]
    for crosses, group in groupby(rows[start:end], key=lambda row: row.crosses):
        run = list(group)
        found += [(run, False)] if crosses or len(run) == 1 else _run_bands(run, edge, is_central)
    found.append((rows[end:], False))
    bands: list[_Band] = []
    for band, is_columns in found:
        if not band:
            continue
        if is_columns or not bands:
            bands.append((band, is_columns))
        elif bands[-1][1]:
            bands.append((_take_heading(bands[-1][0]) + band, False))
        else:
            bands[-1][0].extend(band)
    return [
        (band, two and any(r.left for r in band) and any(r.right for r in band))
        for band, two in bands
        if band
    ]


def _run_bands(run: list[_Row], edge: float, is_central: bool) -> list[_Band]:
    """Of rows that all leave the gutter free."""
    pieces = [(piece, _is_drawn_as_columns(piece)) for piece in _as_drawn(run)]
    rest = [row for piece, is_columns in pieces if not is_columns for row in piece]
    if is_central and _has_text_on_both_sides(rest):
        pieces = [(run, True)]
    return [band for rows, two in pieces for band in (_around_tables(rows, edge) if two else [(rows, False)])]


def _take_heading(columns: list[_Row]) -> list[_Row]:
    """No column ends with a heading, so one that seems to belongs to what runs across the page below."""
    if len(columns) < 3 or columns[-1].right:
        return []
    sizes = sorted(row.word.size for row in columns[:-1])
    # The line above may be a table's small print.
    if columns[-1].word.size > 1.1 * sizes[len(sizes) * 3 // 4]:
        return [columns.pop()]
    return []


def _split(row: list[_Phrase], gutter: float) -> _Row:
    at = bisect_left(row, gutter, key=_LEFT)
    return _Row(row[:at], row[at:], at > 0 and row[at - 1].right > gutter)


def _without_furniture(rows: list[_Row], edge: float) -> tuple[int, int]:
    """Leaves out a running head and a foot, which would otherwise come between the two columns."""
    if len(rows) < 4:
        return 0, len(rows)
    return int(_is_furniture(rows, edge)), len(rows) - _is_furniture(rows[::-1], edge)


def _is_furniture(rows: list[_Row], edge: float) -> bool:
    row, inner = rows[:2]
    size = min(row.word.size, inner.word.size)
    if abs(row.word.y - inner.word.y) < 2 * size:
        return False
    if any(_PAGE_NUMBER.fullmatch("".join(word.text for word in phrase.words)) for phrase in row.phrases):
        return len(row.phrases) <= 3
    if row.right:
        return row.right[0].left > edge + 2 * size and not _flows(rows, attrgetter("right"))
    return abs(row.word.y - inner.word.y) > 3.5 * max(row.word.size, inner.word.size) or not _flows(
        rows, attrgetter("left")
    )


def _flows(rows: list[_Row], side: Callable[[_Row], list[_Phrase]]) -> bool:
    """Whether the first row is drawn at about the same time as its neighbour in the column."""
    neighbour = next(filter(None, map(side, rows[1:])), None)
    if not neighbour:
        return False
    earlier, later = sorted([side(rows[0])[0].first, neighbour[0].first])
    return sum(any(earlier < phrase.first < later for phrase in row.phrases) for row in rows) <= 4


def _as_drawn(rows: list[_Row]) -> list[list[_Row]]:
    """Cuts wherever all that is above is drawn before all that is below."""
    latest = list(accumulate((max(phrase.last for phrase in row.phrases) for row in rows), max))
    earliest = list(accumulate((min(phrase.first for phrase in row.phrases) for row in rows[::-1]), min))[
        ::-1
    ]
    cuts = [at for at in range(1, len(rows)) if latest[at - 1] < earliest[at]]
    return [rows[start:end] for start, end in pairwise([0, *cuts, len(rows)])]


def _switches(rows: list[_Row]) -> int:
    """How often the drawing goes from one side to the other."""
    sides = [(phrase.first, False) for row in rows for phrase in row.left]
    sides += [(phrase.first, True) for row in rows for phrase in row.right]
    return sum(one[1] != other[1] for one, other in pairwise(sorted(sides)))


def _is_drawn_as_columns(rows: list[_Row]) -> bool:
    left, right = [row.left for row in rows if row.left], [row.right for row in rows if row.right]
    if len(left) < 2 or not right or _switches(rows) > max(1, len(rows) / 2.5):
        return False
    if len(rows) <= 6 and any(len(row.phrases) > 2 for row in rows) and not any(map(_is_text, left)):
        return False  # One row of a table, with cells of several lines.
    if len(rows) <= 4 and len(rows[0].phrases) > 2:
        return False
    if len(right) == 1:
        return _is_text(right[0]) or bool(
            rows[0].right and len(rows) > 10 and _starts_in_lower_case(right[0])
        )
    # A recognition program may give a table column by column.
    level = sum(bool(row.left and row.right) for row in rows)
    is_table = level >= 0.8 * len(rows) and not any(map(_is_text, left)) and not _has_twin_heads(rows)
    return not is_table


def _starts_in_lower_case(line: list[_Phrase]) -> bool:
    return line[0].words[0].text[0].islower()


def _is_text(line: list[_Phrase]) -> bool:
    return len(line) <= 2 and sum(word.text[0].isalpha() for phrase in line for word in phrase.words[:6]) >= 3


def _has_twin_heads(rows: list[_Row]) -> bool:
    """Two tables side by side, rather than one."""
    left = {word.text for row in rows[:3] for phrase in row.left for word in phrase.words}
    right = {word.text for row in rows[:3] for phrase in row.right for word in phrase.words}
    return sum(text.rstrip(":").isalpha() for text in left & right) > 1


def _has_text_on_both_sides(rows: list[_Row]) -> bool:
    right = [row.right[-1] for row in rows if _is_running(row.right)]
    if len(right) < 3 or sum(_is_running(row.left) for row in rows) < 3:
        return False
    return not all(_has_figure(phrase.words[:2]) for phrase in right)  # As a price list's prices do.


def _has_figure(words: list[Word]) -> bool:
    return any(char.isdigit() for word in words for char in word.text)


def _is_running(line: list[_Phrase]) -> bool:
    """Text in one phrase, with or without a bullet."""
    return _is_text(line) and (len(line) == 1 or len(line[0].words) == len(line[0].words[0].text) == 1)


def _around_tables(rows: list[_Row], edge: float) -> list[_Band]:
    """Two columns, but for tables that span both, which a gap or another size of type sets apart."""
    cuts = [at for at in range(1, len(rows)) if not _is_next_row(rows[at - 1], rows[at], 0.6)]
    groups: list[_Band] = []
    for start, end in pairwise([0, *cuts, len(rows)]):
        block = rows[start:end]
        is_cells = _is_cells(block, edge)
        if is_cells and groups and groups[-1][1] and _is_next_row(rows[start - 1], rows[start], 1.6):
            groups[-1][0].extend(block)
        else:
            groups.append((block, is_cells))
    bands: list[_Band] = []
    for group, is_cells in groups:
        is_columns = not (is_cells and _is_one_table(group, edge))
        if is_columns and bands and bands[-1][1]:
            bands[-1][0].extend(group)
        else:
            bands.append((group, is_columns))
    return bands


def _is_next_row(above: _Row, below: _Row, most_white: float) -> bool:
    return (
        white_between(above.word, below.word) < most_white and 0.8 < above.word.size / below.word.size < 1.25
    )


def _is_cells(rows: list[_Row], edge: float) -> bool:
    if not any(len(row.phrases) > 2 for row in rows):
        return False
    running = sum(
        _is_running(row.left) or (_is_running(row.right) and row.right[0].left < edge + 3 * row.word.size)
        for row in rows
    )
    return running <= len(rows) / 3


def _is_one_table(rows: list[_Row], edge: float) -> bool:
    level = [row for row in rows if row.left and row.right]
    if len(level) < max(2, len(rows) / 2) or _has_twin_heads(rows):
        return False
    across = sum(
        row.right[0].first == row.left[-1].last + 1
        and (min(len(row.left), len(row.right)) > 1 or row.right[0].left > edge + 3 * row.word.size)
        for row in level
    )
    # A table of its own would start with names.
    figures = sum(_is_figure(row.right[0]) for row in level)
    return across > len(level) / 2 or (len(level) > 2 and figures >= len(level) / 2)


def _is_figure(cell: _Phrase) -> bool:
    return len(cell.words) == 1 and _has_figure(cell.words)
