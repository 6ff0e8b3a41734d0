"""Makes text and tables fit their width. Typst would let a long word or a wide table run off the page.

Widths are in ems, and are generous guesses: measuring in Typst would cost more than setting the page.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

Data = dict[str, Any]

PADDING = 0.8  # Of a cell, both sides together.
WIDEST_WORD = 11.0
NAMES_SHARE = 0.26  # Of a table's width.
_BREAK = "\N{ZERO WIDTH SPACE}"
# In the middle of a sentence, or before a short item of a list.
_NEEDLESS_LINE_END = re.compile(r"(?<=[a-z,])\n(?=[a-z][a-z ,])|\n(?=[■▪•].{1,40}$)", re.MULTILINE)
_LONG_WORD = re.compile(r"[^ \n]{11,}")


@lru_cache(maxsize=4096)
def _letter_width(char: str) -> float:
    if char in " .,:;'!|iljI":
        return 0.32
    if char in '()/-"tfr':
        return 0.42
    if not char.isascii():
        return 0.72 if char.islower() else 1.05
    return 1.05 if char in "MW@%" else 0.85 if char in "mw&" else 0.74 if char.isupper() else 0.55


def width_of(text: str) -> float:
    return sum(map(_letter_width, text))


def tight(text: str | None) -> str:
    """A game's text without the blank lines and line ends that would only waste paper."""
    return _NEEDLESS_LINE_END.sub(" ", "\n".join(filter(None, map(str.strip, (text or "").splitlines()))))


def breakable(text: str) -> str:
    """Lets a word that no column could hold break anywhere. Other words are left exactly as typed."""

    def loosen(match: re.Match[str]) -> str:
        word = match[0]
        if width_of(word) <= WIDEST_WORD:
            return word
        # An accent stays with its letter.
        return word[0] + "".join(c if unicodedata.category(c)[0] == "M" else _BREAK + c for c in word[1:])

    return _LONG_WORD.sub(loosen, text)


def share_for_titles(titles: Sequence[str], room: float) -> float:
    """How much of the width the models' names get. They line up with the tables' names, if they fit."""
    widest = max(map(width_of, titles), default=0) + 2 * PADDING
    return round(min(max(widest / room, NAMES_SHARE), 0.45), 2)


@dataclass(frozen=True)
class Need:
    """The room that a column needs: for its longest word, and for its longest cell on one line."""

    least: float
    most: float
    is_prose: bool = False

    @classmethod
    def of(cls, cells: Sequence[str], is_prose: bool = False) -> "Need":
        words = (width_of(word) for cell in set(cells) for word in cell.split(" "))
        least = min(max(words, default=0), WIDEST_WORD)
        return cls(least + PADDING, max(map(width_of, cells), default=0) + PADDING, is_prose)

    @property
    def comfortable(self) -> float:
        return max(self.least, min(self.most, 16 if self.is_prose else 9))


def runs(name: Need, columns: Sequence[Need], room: float) -> Iterator[list[int]]:
    """Splits a table that is too wide into several, each with the names and as many columns as fit."""
    run: list[int] = []
    used = name.least
    for index, column in enumerate(columns):
        if run and used + column.least > room:
            yield run
            run, used = [], name.least
        run.append(index)
        used += column.least
    yield run


def share_out(needs: Sequence[Need], room: float) -> list[float]:
    """The width of each column. The first holds the names, and lines up from table to table if it can.

    Room may be left over, so that a few figures stay near their names.
    """
    name, *others = needs
    aims = (
        [need.comfortable for need in needs],
        [NAMES_SHARE * room, *(0 if need.is_prose else need.most for need in others)],
        [min(name.most, 0.36 * room), *(min(need.most, 0.5 * room) for need in others)],
        [0, *(need.most if need.is_prose else need.most + 2 for need in others)],
        [0, *(room * need.is_prose for need in others)],
        [name.most],
        [0, *(need.most + 5 for need in others)],
    )
    widths = [need.least for need in needs]
    for aim in aims:
        wants = [max(target - width, 0) for target, width in zip(aim, widths, strict=False)]
        if sum(wants):
            share = min(max(room - sum(widths), 0) / sum(wants), 1)
            for index, want in enumerate(wants):
                widths[index] += want * share
    return [round(width, 2) for width in widths]
