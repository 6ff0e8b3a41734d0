"""The marks in community data's text: `**bold**`, `*italic*`, `^^small capitals^^`, `<br>` and pipe tables.

All else, HTML and links included, is text. markdown-it reads the tables. It does not read the marks, because
CommonMark prints those that overlap (`^^**Hero^^**`), touch a space or lack a partner, and the data is full
of all three. Here a mark switches its style on or off, and one with no partner is dropped.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from markdown_it import MarkdownIt

BOLD, ITALIC, SMALL_CAPS = "**", "*", "^^"
MOST_COLUMNS = 12  # A wider table would fit no page, and stays text.

_TABLES = MarkdownIt("zero").enable("table")
_MAY_HAVE_MARKS = re.compile(r"[*|]|\^\^|<br", re.IGNORECASE)
_BREAK = re.compile(r"<br\s*/?>\n?", re.IGNORECASE)
_CLUSTER = re.compile(r"\\\*|[*^]+")
_RUN = re.compile(r"\*+|\^+")
_BAR = re.compile(r"(?<!\\)\|")
_UNDER_HEAD = re.compile(r"[-\s|:]+")
_BEFORE_OPENING = "([{\"'“‘-–—/"


@dataclass(frozen=True, slots=True)
class Span:
    text: str  # With a line feed wherever a line ends.
    bold: bool = False
    italic: bool = False
    small_caps: bool = False


Spans = tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class PipeTable:
    rows: tuple[tuple[Spans, ...], ...]  # The first is its head.


@lru_cache(maxsize=4096)
def parse(text: str, tidy: Callable[[str], str] = str) -> tuple[Spans | PipeTable, ...]:
    """Stretches of text, and the tables between them. Each stretch goes through `tidy` before it is read."""
    if not _MAY_HAVE_MARKS.search(text):
        return ((Span(tidy(text)),),)
    blocks = _blocks(text.replace("\r\n", "\n"))
    return tuple(_spans(tidy(block)) if isinstance(block, str) else block for block in blocks)


def plain(text: str) -> str:
    """The text without its marks. A table's row is a line, with bars between its cells."""
    if not _MAY_HAVE_MARKS.search(text):
        return text
    lines = []
    for block in parse(text):
        rows = block.rows if isinstance(block, PipeTable) else [[block]]
        lines += [" | ".join("".join(span.text for span in cell) for cell in row) for row in rows]
    return "\n".join(lines)


def _blocks(text: str) -> Iterator[str | PipeTable]:
    prose: list[str] = []
    for has_bars, run in groupby(text.split("\n"), lambda line: "|" in line):
        lines = list(run)
        if has_bars and (table := _table(lines)):
            yield from filter(None, ["\n".join(prose).strip(), table])
            prose = []
        else:
            prose += lines
    # Around a table, blank lines only set it apart.
    rest = "\n".join(prose)
    yield from filter(None, [rest if rest == text else rest.strip()])


def _table(lines: list[str]) -> PipeTable | None:
    """None where the lines are no table, or where a row is longer than the head and would lose its end."""
    widths = [len(_BAR.split(line.strip().removeprefix("|").removesuffix("|"))) for line in lines]
    if len(lines) < 2 or not max(widths) == widths[0] <= MOST_COLUMNS:
        return None
    if min(widths) == widths[0] > 2 and not _UNDER_HEAD.fullmatch(lines[1]):
        lines = [lines[0], "|---" * widths[0], *lines[1:]]  # Data editors leave the dashes out.
    tokens = _TABLES.parse("\n".join(map(str.strip, lines)))
    if tokens[0].type != "table_open":
        return None
    cells = [_spans(token.content) for token in tokens if token.type == "inline"]
    return PipeTable(tuple(tuple(cells[at : at + widths[0]]) for at in range(0, len(cells), widths[0])))


@dataclass(slots=True)
class _Mark:
    kind: str
    line: int
    # The characters on either side of it and of the marks that it touches.
    before: str
    after: str
    is_alone: bool
    is_paired: bool = False

    @property
    def looks_opening(self) -> bool:
        return (self.before.isspace() or self.before in _BEFORE_OPENING) and not self.after.isspace()

    @property
    def looks_closing(self) -> bool:
        return not self.before.isspace() and not self.after.isalnum()


def _spans(text: str) -> Spans:
    pieces = list(_pieces(_BREAK.sub("\n", text)))
    marks = [piece for piece in pieces if isinstance(piece, _Mark)]
    _pair_italics([mark for mark in marks if mark.kind == ITALIC])
    for _, line in groupby(marks, lambda mark: mark.line):
        _mend_bold(list(line))
    for kind in (BOLD, SMALL_CAPS):
        _pair([mark for mark in marks if mark.kind == kind])
    styles: frozenset[str] = frozenset()
    styled = []
    for piece in pieces:
        if isinstance(piece, str):
            styled.append((styles, piece))
        elif piece.is_paired:
            styles ^= {piece.kind}
        elif piece.is_alone and (piece.kind == ITALIC or _is_footnote(piece, marks)):
            styled.append((styles, "*"))
    return tuple(
        Span("".join(words for _, words in same), BOLD in style, ITALIC in style, SMALL_CAPS in style)
        for style, same in groupby(styled, lambda each: each[0])
    )


def _pieces(text: str) -> Iterator[str | _Mark]:
    padded, done, line = f" {text} ", 0, 0
    for cluster in _CLUSTER.finditer(text):
        if cluster[0] == "^":
            continue
        yield from filter(None, [text[done : cluster.start()]])
        line += text.count("\n", done, cluster.start())
        done = cluster.end()
        if cluster[0] == "\\*":
            yield "*"
            continue
        kinds = []
        for run in _RUN.findall(cluster[0]):
            pairs, odd = divmod(len(run), 2)
            kinds += [BOLD] * pairs + [ITALIC] * odd if run[0] == "*" else [SMALL_CAPS] * max(pairs, 1)
        for kind in kinds:
            yield _Mark(kind, line, padded[cluster.start()], padded[done + 1], len(kinds) == 1)
    yield from filter(None, [text[done:]])


def _pair_italics(stars: list[_Mark]) -> None:
    """Only around words, since a lone star is also a footnote's mark, a bullet and a times sign."""
    opening = None
    for star in stars:
        is_sentence_end = star.before in ".!?" or not star.is_alone
        if opening and star.looks_closing and (star.line == opening.line or is_sentence_end):
            opening.is_paired = star.is_paired = True
            opening = None
        elif star.looks_opening or not (star.is_alone or star.after.isspace()):
            opening = star


def _mend_bold(line: list[_Mark]) -> None:
    """Where a line is one bold mark short, its one spare star is that mark, mistyped."""
    spare = [
        mark
        for mark in line
        if mark.kind == ITALIC and not mark.is_paired and not (mark.before + mark.after).isspace()
    ]
    if len(spare) == 1 and sum(mark.kind == BOLD for mark in line) % 2:
        spare[0].kind = BOLD


def _pair(marks: list[_Mark]) -> None:
    """Within a line where they come out even, so that a slip spoils no other line. The rest, by looks."""
    for _, on_line in groupby(marks, lambda mark: mark.line):
        line = list(on_line)
        for mark in line:
            mark.is_paired = len(line) % 2 == 0
    opening = None
    for mark in marks:
        if mark.is_paired:
            opening = None
        elif opening and mark.looks_closing:
            opening.is_paired = mark.is_paired = True
            opening = None
        elif not mark.after.isspace():
            opening = mark


def _is_footnote(mark: _Mark, marks: list[_Mark]) -> bool:
    """A figure such as `4+**` keeps one star, so that the player still looks for its note."""
    return mark.kind == BOLD and len(marks) == 1 and (mark.before.isdigit() or mark.before in '+"')
