"""A book's pages as clean lines: no Markdown, no look-alike alphabets, and no page furniture."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from markdown_it import MarkdownIt

from catalog.formats.books.layout.side_by_side import one_below_another
from catalog.formats.text_files import printable

_LONGEST_LINE = 4000  # More of a line is prose, or no book's.
_MARKDOWN = MarkdownIt("commonmark")
_MARKS = str.maketrans(
    {**dict.fromkeys("”“„″", '"'), **dict.fromkeys("’‘′", "'"), **dict.fromkeys("−‐‑", "-")}
)
_MARKS |= str.maketrans(
    {**dict.fromkeys("\u00a0\u2009\u202f", " "), **dict.fromkeys("\u200b\ufeff\u00ad", "")}
)
_MARKS |= str.maketrans({"×": "x", "│": "|"})
_MARKS |= {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# A scanner takes Latin letters for their Cyrillic and Greek twins.
_TWINS = str.maketrans("АВЕКМНОРСТХаеорсухіΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXaeopcyxiABEZHIKMNOPTYXo")
_BULLET = re.compile(
    r"(\s*)([-–—*+o>»]\s+(?=\S)|-(?=[A-Z][a-z])|[•·●○◦▪■□▫►▸‣∙♦◆❖➢\uf000-\uf8ff]\s*|(?:\d\d?|[a-z])\)\s+)"
)
_PAGE_NUMBER = re.compile(r"(?i)[-–—~\[(|\s]*(?:page|p\.?)?\s*\d{1,3}(?:\s*(?:of|/)\s*\d{1,3})?[-–—~\])|\s]*")


@dataclass(frozen=True)
class Line:
    text: str  # A tab stands for a row of dots, and parts a table's cells.
    printed: str
    place: str
    page: int = 0
    level: int = 0  # Of a heading: 1 is the highest.
    depth: int = 0  # Of a list's item: 1 is the outermost.
    is_row: bool = False
    after_gap: bool = False


def read_lines(pages: Sequence[tuple[int, str]], file: str = "") -> list[Line]:
    """`pages` have their numbers, or 0 where the text has no pages and its lines are counted.

    A page with no text is a line with none.
    """
    lines: list[Line] = []
    for number, text in pages:
        after_gap, page = not lines, number
        for count, printed in one_below_another(text.split("\n")):
            page += printed.count("\f")
            printed = re.sub(r"\s{60,}", "\t", printable(printed)[:_LONGEST_LINE].rstrip())
            place = _place(file, number, count)
            if re.fullmatch(r"[\s|:+=-]*\|[\s|:+=-]*", printed):
                continue  # The rule under a table's head.
            if re.search(r"[┌┐]|\.(?:indd|qx[dp])\b", printed):
                continue  # A bracket over some columns, or the printer's slug.
            line = _clean(Line("", printed, place, page, after_gap=after_gap))
            if lines and not after_gap and re.fullmatch(r"\s*={3,}", printed):
                lines[-1] = replace(lines[-1], level=1)
            after_gap = not re.search(r"[^\W_]", line.text) and not (line.text in ("-", "–") and lines)
            if not after_gap:
                lines.append(line)
    blank = [Line("", "", _place(file, number, 0)) for number, text in pages if number and not text.strip()]
    return [*_without_furniture(lines), *blank]


def _place(file: str, page: int, line: int) -> str:
    return ", ".join(filter(None, (file, f"page {page}" if page else f"line {line}")))


def _clean(line: Line) -> Line:
    text = re.sub(r"^\s*(?:```.*|>(?:\s|$))", "", line.printed.translate(_MARKS)).replace("''", '"')
    if not text.isascii():
        text = re.sub(r"\w+", _latin, text)
    if text.lstrip().startswith("|") or text.count(" | ") > 1:
        cells = re.split(r"(?<!\\)\|", re.sub(r"^\s*\||\|\s*$", "", text))
        return replace(line, text="\t".join(_plain(cell.replace("\t", " ")) for cell in cells), is_row=True)
    level, depth = 0, 0
    if heading := re.match(r"\s*(#{1,6})\s+", text):
        level, text = len(heading[1]), text[heading.end() :].rstrip("# ")
    if (
        bullet := None if _PAGE_NUMBER.fullmatch(text) and text.rstrip()[-1] in "-–—" else _BULLET.match(text)
    ) and "\t" not in bullet[0].lstrip():
        depth = 1 + len(bullet[1].expandtabs(2)) // 2 + (bullet[2][0] in "○◦o▫")
        text = text[bullet.end() :].lstrip("•·■▪● ")
    elif bullet and bullet[2][0] not in "-–—":
        depth, text = 1, text[bullet.end() :]
    # A name in bold before its text is a label, with or without its colon.
    text = re.sub(r"^\s*(\*\*?|__?)([^*_:]{2,40}?)\.?\1\s+(?:[-–—]\s+)?(?=[A-Z][a-z ])", r"\2: ", text)
    text = re.sub(r"\s*(?:(?:\. ?){3,}|…{2,}\.*|_{4,})\s*", "\t", text)
    if (
        "\t" not in text and len(re.findall(r"(?<=[^\s.:,;])  | (?=  )", text.strip())) > 1
    ) or "   " in text.strip():
        text = re.sub(r" {3,}|(?<=[^\s.:,;]) {2}", "\t", text.strip())
    cells = [_plain(cell) for cell in text.split("\t")]
    return replace(line, text="\t".join(cells).rstrip("\t"), level=level, depth=depth)


def _latin(word: re.Match[str]) -> str:
    latin = word[0].translate(_TWINS)
    return latin if latin.isascii() else word[0]


def _plain(text: str) -> str:
    text = text.strip()
    if "$" in text:  # Scanning tools set dice and scores as formulas.
        text = re.sub(r"\$([^$]{1,60})\$", lambda found: _formula(found[1]), text)
    if re.search(r"[*_`\[<&\\]", text):
        parts = _MARKDOWN.parseInline(text)[0].children or []
        breaks = ("\n" if re.match(r"(?i)<br", part.content) else "" for part in parts)
        text = "".join(
            part.content if part.type in ("text", "code_inline") else gap
            for part, gap in zip(parts, breaks, strict=True)
        )
    text = re.sub(r"(?<=[a-z]{2})- (?!and\b|or\b|to\b)(?=[a-z]{2})", "", text)  # Broken at a line's end.
    return re.sub(r"(?<=\d) \+$", "+", re.sub(" +", " ", text.replace("**", "")).strip())


def _formula(text: str) -> str:
    text = text.replace(r"\times", "x").replace(r"\frac{1}{2}", "½")
    return re.sub(r"\\[a-z]+|[\\{}^ ]", "", text)


def _without_furniture(lines: list[Line]) -> Iterator[Line]:
    numbers = {index for index in range(len(lines)) if _is_page_number(lines, index)}
    repeats: dict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        is_plain = not (
            line.is_row or line.depth or line.text.endswith((".", ":")) or line.text.count("\t") > 2
        )
        if is_plain and len(line.text) < 90 and index not in numbers:
            repeats[re.sub(r"^\d{1,3}\b\W*|\W*\b\d{1,3}$", "", line.text).lower()].append(index)
    heads: set[int] = set()
    for text, places in repeats.items():
        at_edge = [index for index in places if _is_at_edge(lines, index, numbers)]
        figures = [
            int(found[0]) for index in places if (found := re.search(r"^\d+\b|\b\d+$", lines[index].text))
        ]
        counts_pages = len(figures) == len(places) > 1 and all(
            0 < later - earlier <= 2 for earlier, later in pairwise(figures)
        )
        if counts_pages and ":" not in text and len(text.split()) > 2 and places[1] - places[0] > 8:
            heads.update(places)
        elif len(at_edge) > 1 and len(at_edge) >= len(places) - 1 and not re.search(r":|\d *p(oin)?ts", text):
            heads.update(index for index in at_edge if index != places[0])  # The first may name the faction.
    is_broken = False
    for index, line in enumerate(lines):
        if index in numbers or index in heads:
            is_broken = True
        else:
            yield replace(line, after_gap=True) if is_broken else line
            is_broken = False


def _is_page_number(lines: list[Line], index: int) -> bool:
    """A figure alone may also be a label's value, or a cell of a table that was copied cell by cell."""
    line = lines[index]
    if line.depth or not _PAGE_NUMBER.fullmatch(line.text) or (index and lines[index - 1].text.endswith(":")):
        return False
    near = [
        each for each in lines[max(index - 1, 0) : index + 2] if each is not line and each.page == line.page
    ]
    return not (
        line.text.isdecimal() and any(re.fullmatch(r"-|\S{0,3}\d\S{0,4}", each.text) for each in near)
    )


def _is_at_edge(lines: list[Line], index: int, numbers: set[int]) -> bool:
    page = lines[index].page
    turns = (lines[near].page != page for near in range(max(index - 2, 0), min(index + 3, len(lines))))
    return (
        any(turns) or bool({index - 1, index + 1} & numbers) or (bool(page) and index in (0, len(lines) - 1))
    )
