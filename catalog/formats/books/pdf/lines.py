"""Turns a page's blocks of words into lines of text, with a blank one at each gap."""

import re
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from catalog.formats.books.pdf.columns import Rows
from catalog.formats.books.pdf.tables import Cell, Row, table_at
from catalog.formats.books.pdf.words import Word, white_between

_BULLET = re.compile(r"[-–—•·▪■□●○◦‣►▶◆♦*\ufffd]|\d{1,2}[.)]|\(?[a-z]\)")
_LEADER = re.compile(r" ?[.·](?: ?[.·]){3,}\s?")


class Line(NamedTuple):
    text: str
    size: float
    may_head: bool


BLANK = Line("", 0, may_head=False)


def lines_of(blocks: list[Rows]) -> list[Line]:
    space = _usual_space(blocks)
    rows = [_rows(block, space) for block in blocks]
    leading = _usual_leading(rows)
    lines: list[Line] = []
    above = None
    for block in rows:
        at = 0
        while at < len(block):
            row = block[at]
            if above and _has_gap(above, row, leading):
                lines.append(BLANK)
            texts, at = table_at(block, at)
            # The head of a table is no heading, however large.
            may_head = len(texts) == 1 and len(row.cells) < 4
            lines += [Line(_LEADER.sub(" .... ", text), round(row.size, 1), may_head) for text in texts]
            above = block[at - 1]
    return lines


def _usual_space(blocks: list[Rows]) -> float:
    """In ems. A typewriter's is more than twice a printer's."""
    gaps = sorted(
        gap
        for block in blocks
        for row in block
        for one, other in pairwise(row[:4])
        if 0.1 < (gap := (other.left - one.right) / other.size) < 0.8
    )
    return gaps[len(gaps) // 2] if gaps else 0.25


def _rows(block: Rows, space: float) -> list[Row]:
    right = max(words[-1].right for words in block)
    lines = [_cells(words, space, right) for words in block]
    for at, cells in enumerate(lines):
        for near in (*lines[at + 1 : at + 6], *lines[max(at - 1, 0) : at]):
            if len(near) > 2 and abs(near[0][0].y - cells[0][0].y) < 7 * cells[0][0].size:
                parts = [part for cell in cells for part in _parted(cell, near)]
                if len(cells) > 1 or len(parts) >= len(near) - 1 > 1:
                    cells[:] = parts
    return [_row(cells) for cells in lines]


def _row(cells: Rows) -> Row:
    # A bullet or a drop capital does not tell the line's size.
    longest = max(cells[0][:4], key=lambda word: len(word.text))
    return Row([Cell(_text(cell), cell[0].left, cell[-1].right) for cell in cells], longest.y, longest.size)


def _parted(words: list[Word], near: Rows) -> Rows:
    """Cells that all but touch, as a tight table's heads do, are told apart by those of a row nearby."""
    if not 1 < len(words) <= len(near) + 2:
        return [words]
    under = [cell for cell in near if cell[0].left < words[-1].right and words[0].left < cell[-1].right]
    if len(under) < 2 or len(words) > len(under) + 2:
        return [words]
    starts = []
    for one, other in pairwise((cell[0].left + cell[-1].right) / 2 for cell in under):
        gaps = [
            (word.left - before.right, at)
            for at, (before, word) in enumerate(pairwise(words), 1)
            if one < before.right and word.left < other and before.text[-1] not in ":,"
        ]
        if not gaps or max(gaps)[0] < 0.33 * words[0].size:
            return [words]
        starts.append(max(gaps)[1])
    return [words[start:end] for start, end in pairwise([0, *starts, len(words)])]


def _cells(words: list[Word], space: float, right: float) -> list[list[Word]]:
    gaps = [(other.left - one.right) / max(one.size, other.size) for one, other in pairwise(words)]
    if len(words) > 1 and _is_bullet(*words[:2]):
        gaps[0] = 0
    if max(gaps, default=0) < max(0.8, 1.7 * space) or _is_justified(words, gaps, right):
        return [words]
    # In a row of cells, a narrower gap parts two as well.
    starts = [at for at, gap in enumerate(gaps, 1) if gap >= max(0.45, 1.7 * space)]
    return [words[start:end] for start, end in pairwise([0, *starts, len(words)])]


def _is_bullet(mark: Word, word: Word) -> bool:
    is_near = word.left - mark.right < 2.5 * word.size
    return is_near and bool(_BULLET.fullmatch(mark.text)) and not _BULLET.fullmatch(word.text)


def _is_justified(words: list[Word], gaps: list[float], right: float) -> bool:
    """Prose whose spaces were widened alike to fill the line, and maybe more after a stop."""
    spaces = sorted(
        gap for word, gap in zip(words, gaps, strict=False) if gap > 0.1 and word.text[-1] not in ".!?:;,"
    )
    return (
        (len(words) > 2 or all(word.text.islower() and word.text[0].isalpha() for word in words))
        and (len(spaces) > 3 or right - words[-1].right < words[-1].size)
        and max(gaps) < 3
        and (not spaces or spaces[-1] < 1.5 * spaces[len(spaces) // 4])
        and sum(word.text[0].islower() for word in words) >= len(words) / 3
    )


def _text(words: list[Word]) -> str:
    parts, spacing = [words[0].text], _letter_spacing(words)
    for before, word in pairwise(words):
        is_apart = (word.after_space and not spacing) or word.left - before.right > (
            spacing + 0.12
        ) * word.size
        parts.append(" " + word.text if is_apart else word.text)
    return "".join(parts)


def _letter_spacing(words: list[Word]) -> float:
    """In ems, of a heading whose letters are spread so far that they came as words."""
    if len(words) < 4 or sum(len(word.text) == 1 and word.text.isalpha() for word in words) < len(words) / 2:
        return 0
    gaps = [(word.left - before.right) / word.size for before, word in pairwise(words)]
    gap = median(gaps)
    # Letters that are all a space apart may be the names of stats.
    is_spread = gap < 0.22 or (gap < 0.33 and max(gaps) > gap + 0.2)
    return gap if gap > 0 and is_spread and max(len(word.text) for word in words) < 4 else 0


def _usual_leading(blocks: list[list[Row]]) -> float:
    whites = sorted(
        white
        for block in blocks
        for above, below in pairwise(block)
        if len(above.cells) == len(below.cells) == 1 and -0.2 < (white := white_between(above, below)) < 1.1
    )
    return whites[len(whites) // 4] if whites else 0.4


def _has_gap(above: Row, below: Row, leading: float) -> bool:
    if below.y <= above.y:  # The top of the next column, where a sentence or a list may go on.
        return below.size > 1.1 * above.size
    return white_between(above, below) > leading + 0.35
