"""The words of a PDF's page, and where they stand once the page is upright and straight."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from statistics import median
from typing import Any, Protocol

import pypdfium2 as pdfium
import pypdfium2.raw as raw

Box = tuple[float, float, float, float]  # Left, bottom, right and top, as a PDF has them.

_LINE_END_HYPHEN = "\x02"  # PDFium's mark, after which it gives no line end.
_TOKEN = re.compile(r"[^ \t\r\n\xa0\u2000-\u200a\u3000\x02]+\x02?|\x02")
_STEEPEST = math.tan(math.radians(15))  # Text at more of a slant is a watermark.
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_WORD_PROCESSORS_BULLETS = dict.fromkeys("\uf0b7\uf0a7\uf0d8\uf076", "•")
_PLAIN = str.maketrans(
    {_LINE_END_HYPHEN: "-", "\u2010": "-", "\u2011": "-", "\u200b": "", "\ufeff": ""}
    | _LIGATURES
    | _WORD_PROCESSORS_BULLETS
)


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    y: float  # Of its baseline, and growing down the page.
    size: float
    order: int  # In which the page draws it.
    after_space: bool


class OnBaseline(Protocol):
    y: float
    size: float


@dataclass(frozen=True)
class Layer:
    """The words that run one way, as they are drawn, and the page's edges to their left and right."""

    words: list[Word]
    left: float
    right: float


def layers_of(text: pdfium.PdfTextPage, page: Box) -> list[Layer]:
    """The fullest first. The text's own direction counts, since a page's stated rotation is often wrong."""
    by_turn: dict[int, list[Word]] = defaultdict(list)
    for turn, word in _Characters(text, page).words():
        word.order = len(by_turn[turn])
        by_turn[turn].append(word)
    layers = [Layer(_straightened(words), *_along(turn, *page)) for turn, words in by_turn.items()]
    return sorted(layers, key=lambda layer: -len(layer.words))


def rows_of(words: list[Word]) -> list[list[Word]]:
    """Words that share a baseline, from the top and from the left. One that is drawn twice is there once."""
    rows: list[list[Word]] = []
    top = last = -math.inf
    size = 0.0
    for word in sorted(words, key=attrgetter("y")):
        if word.y != last:
            # Small print may be raised further, as the "nd" of "2nd" is.
            near = 0.5 * word.size if size < 0.8 * word.size else 0.42 * min(size, word.size)
            if word.y - last > near or word.y - top > 0.75 * max(size, word.size):
                rows.append([])
                top = word.y
        rows[-1].append(word)
        last, size = word.y, word.size
    return [_without_copies(sorted(row, key=attrgetter("left"))) for row in rows]


def white_between(above: OnBaseline, below: OnBaseline) -> float:
    """Between two lines, in ems of the smaller."""
    return (below.y - above.y - 0.8 * below.size - 0.2 * above.size) / min(above.size, below.size)


def _holding_the_gil(function: Any, *more: Any) -> Callable[..., Any]:
    """ctypes would let other threads in at each of a book's many calls, and wait for them each time."""
    kind = ctypes.PYFUNCTYPE(function.restype, ctypes.c_void_p, ctypes.c_int, *more)
    return kind(ctypes.cast(function, ctypes.c_void_p).value or 0)


_get_size = _holding_the_gil(raw.FPDFText_GetFontSize)
_get_box = _holding_the_gil(raw.FPDFText_GetLooseCharBox, ctypes.c_void_p)
_get_matrix = _holding_the_gil(raw.FPDFText_GetMatrix, ctypes.c_void_p)
_get_origin = _holding_the_gil(raw.FPDFText_GetCharOrigin, ctypes.c_void_p, ctypes.c_void_p)


class _Characters:
    """Asks where a word's first and last letters are, and about the rest only if that looks wrong."""

    def __init__(self, text: pdfium.PdfTextPage, page: Box) -> None:
        self.page = page
        self.handle = ctypes.cast(text.raw, ctypes.c_void_p).value
        self.text = text.get_text_range().replace("\ufffe", _LINE_END_HYPHEN)
        if len(self.text) != text.count_chars():
            # That leaves out what has no meaning in Unicode, and places are asked for by index.
            codes = (raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
            self.text = "".join(chr(code) if code < 0x110000 else "\0" for code in codes)
        self.box, self.matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.at_box, self.at_matrix, self.at_x, self.at_y = map(
            ctypes.addressof, (self.box, self.matrix, self.x, self.y)
        )

    def words(self) -> Iterator[tuple[int, Word]]:
        """Each with the quarter turns by which it runs."""
        for token in _TOKEN.finditer(self.text):
            text, first = token[0], token.start()
            if not (found := self._letter(first)):
                continue
            turn, word = found
            if len(text) > 1 and not self._stretch(word, turn, text):
                pieces = self._by_letter(first, token.end())
            else:
                pieces = [found]
            for turn, word in pieces:
                if not (word.text.isascii() and word.text.isprintable()):
                    word.text = _plain(word.text)
                if word.text:
                    yield turn, word

    def _letter(self, index: int) -> tuple[int, Word] | None:
        """None for one that is off the page, or in a watermark."""
        _get_matrix(self.handle, index, self.at_matrix)
        _get_origin(self.handle, index, self.at_x, self.at_y)
        x, y, across, up = self.x.value, self.y.value, self.matrix.a, self.matrix.b
        left, bottom, right, top = self.page
        if not (left - 1 <= x <= right and bottom - 1 <= y <= top):
            return None
        if abs(up) <= _STEEPEST * abs(across):
            turn, baseline, scale = (0, -y, self.matrix.d) if across > 0 else (2, y, self.matrix.d)
        elif abs(across) <= _STEEPEST * abs(up):
            turn, baseline, scale = (1, x, self.matrix.c) if up > 0 else (3, -x, self.matrix.c)
        else:
            return None
        start, end = self._extent(index, turn)
        size = abs(_get_size(self.handle, index) * scale)
        if size < 2:  # A font of bitmaps has its size in its glyphs.
            size = max(self.box.top - self.box.bottom, self.box.right - self.box.left, 1)
        if not math.isfinite(start + end + size):
            return None
        after_space = self.text[index - 1] == " "
        return turn, Word(self.text[index], start, end, baseline, size, index, after_space)

    def _extent(self, index: int, turn: int) -> tuple[float, float]:
        box = self.box
        _get_box(self.handle, index, self.at_box)
        return _along(turn, box.left, box.bottom, box.right, box.top) if turn else (box.left, box.right)

    def _level(self, turn: int) -> float:
        """Of the letter that was last measured."""
        return float(self.box.left if turn % 2 else self.box.bottom)

    def _stretch(self, word: Word, turn: int, text: str) -> bool:
        """Makes a first letter its whole word, unless that may be drawn twice, or not be in one place."""
        if text[0] != "." and (text[0] == text[1] or text in (text + text)[1:-1]):
            return False
        level = self._level(turn)
        _, end = self._extent(word.order + len(text) - 1, turn)
        # PDFium may put nothing between two short cells, of which one is under the other.
        if abs(self._level(turn) - level) > 0.4 * word.size:
            return False
        if not 0.12 < (end - word.left) / (len(text) * word.size) < 1.1:
            return False
        word.text, word.right = text, end
        return True

    def _by_letter(self, first: int, end: int) -> list[tuple[int, Word]]:
        pieces: list[tuple[int, Word]] = []
        before = None
        for turn, letter in filter(None, map(self._letter, range(first, end))):
            # The letters of a ligature share one box, and a copy that makes a letter bold is a little aside.
            if (
                before
                and before.text == letter.text
                and before.left != letter.left
                and _is_copy(before, letter)
            ):
                continue
            word = pieces[-1][1] if pieces else None
            if word and before and _follows(before, letter):
                word.text, word.right = word.text + letter.text, letter.right
            else:
                pieces.append((turn, letter))
            before = Word(letter.text, letter.left, letter.right, letter.y, letter.size, 0, False)
        return pieces


def _is_copy(one: Word, other: Word) -> bool:
    """Whether two equal texts are one that is drawn twice, for boldness, an outline or a shadow."""
    near = min(0.3 * one.size, 0.5 * (one.right - one.left))
    return abs(one.left - other.left) < near and abs(one.y - other.y) < 0.3 * one.size


def _without_copies(row: list[Word]) -> list[Word]:
    kept = row[:1]
    for word in row[1:]:
        if word.text != kept[-1].text or not _is_copy(kept[-1], word):
            kept.append(word)
        elif word.order < kept[-1].order:
            kept[-1] = word
    return kept


def _follows(before: Word, letter: Word) -> bool:
    return (
        before.left <= letter.left < before.right + 0.3 * letter.size
        and abs(letter.y - before.y) < 0.5 * letter.size
    )


def _along(turn: int, left: float, bottom: float, right: float, top: float) -> tuple[float, float]:
    return ((left, right), (bottom, top), (-right, -left), (-top, -bottom))[turn]


def _plain(text: str) -> str:
    # PDFium gives a rare character in two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_PLAIN)
    text = re.sub("\xad$", "-", text).replace("\xad", "")
    return "".join(char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text)


def _straightened(words: list[Word]) -> list[Word]:
    """Takes out a scan's skew, which shows in the slope of its lines."""
    slopes = []
    first = last = words[0]
    for word in [*words[1:], words[0]]:
        if word.left <= last.left or abs(word.y - last.y) > 0.5 * word.size:
            if last.left - first.left > 4 * first.size:
                slopes.append((last.y - first.y) / (last.left - first.left))
            first = word
        last = word
    if len(slopes) >= 3 and (slope := median(slopes)):
        middle = median(word.y for word in words)
        for word in words:
            shift = (word.y - middle) * slope
            word.y -= word.left * slope
            word.left += shift
            word.right += shift
    return words
