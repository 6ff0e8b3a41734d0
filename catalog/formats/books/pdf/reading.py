"""A PDF's pages as plain text, in reading order."""

import re
from collections import Counter

from catalog.formats.bad_input import BadInputError
from catalog.formats.books.pdf.confined import opened
from catalog.formats.books.pdf.hyphens import join_hyphenated
from catalog.formats.books.pdf.lines import Line
from catalog.formats.meters import Meter, unmetered
from catalog.formats.text_files import check_size

MOST_BYTES = 100 * 2**20
MOST_PAGES = 500
MOST_CHARACTERS_ON_A_PAGE = 50_000
MOST_CHARACTERS = 2**20  # As many as one reading of a book may have.

_LONGEST_HEADING = 90
_RANGE = re.compile(r"(\d{1,9})?(-)?(\d{1,9})?")
_RUN_OCR = "Run it through a text recognition (OCR) program, such as OCRmyPDF, or paste the text"


def is_pdf(data: bytes) -> bool:
    # Viewers allow some bytes before the header. Text that only mentions one has no objects.
    return data.startswith(b"%PDF-") or (b"%PDF-" in data[:1024] and b"endobj" in data)


def read_pdf(data: bytes, pages: str = "", meter: Meter = unmetered) -> list[tuple[int, str]]:
    """Each page's number in the file, and its text, which is empty if it has none.

    `pages` is a range such as "12-40, 55". A tab parts a table's cells, and "# " or "## " marks larger type.
    """
    _check_bytes(data)
    read: dict[int, list[Line]] = {}
    has_text, characters = False, 0
    with opened(data) as (reader, count):
        numbers = _page_numbers(pages, count)
        for place, number in enumerate(numbers):
            meter(place / len(numbers), f"Reading page {number}")
            lines, is_scan = reader.page(number, MOST_CHARACTERS_ON_A_PAGE)
            read[number] = lines
            has_text = has_text or (bool(lines) and not is_scan)
            characters += sum(len(line.text) for line in lines)
            if characters > MOST_CHARACTERS:
                raise BadInputError(
                    f"at most {MOST_CHARACTERS:,} characters can be read at once. "
                    f"Choose a range that ends before page {number}"
                )
    if not has_text:
        what = "the chosen pages have" if pages.strip() else "this PDF has"
        raise BadInputError(f"{what} no text to read, as in a scan. {_RUN_OCR}")
    body = _body_size([line for lines in read.values() for line in lines])
    texts = ["\n".join(_marked(line, body) for line in lines) for lines in read.values()]
    _check_legible("".join(texts))
    return list(zip(read, join_hyphenated(texts), strict=True))


def _check_bytes(data: bytes) -> None:
    try:
        check_size(data, MOST_BYTES, "a PDF")
    except BadInputError as error:
        raise BadInputError(f"{error.cause}. Save the pages that you need as a PDF of their own") from None


def _page_numbers(typed: str, count: int) -> list[int]:
    """In the book's order, each once."""
    plain = re.sub(r"\b(?:pages?|pp?)(?![a-z])\.?|\band\b|(?<=\d)\.\s*$", " ", typed.lower())
    plain = re.sub(r" ?(?:[-‐‑‒–—−]+|\.\.+|to) ?", "-", " ".join(plain.split()))
    parts = re.findall(r"[^ ,;&]+", plain)
    spans = {(1, count)} if parts in ([], ["all"]) else {_span(part, count) for part in parts}
    numbers: set[int] = set()
    for first, last in spans:
        numbers.update(range(first, min(last, first + MOST_PAGES) + 1))
        if len(numbers) > MOST_PAGES:
            raise BadInputError(
                f"at most {MOST_PAGES} pages can be read at once, and this PDF has {count:,}. "
                f"Choose a range, such as 1-{MOST_PAGES}"
            )
    return sorted(numbers)


def _span(part: str, count: int) -> tuple[int, int]:
    found = _RANGE.fullmatch(part)
    if not found or part == "-" or (found[3] and not found[2]):
        raise BadInputError(f"“{part[:40]}” is not a page or a range of pages. Write them as in 12-40, 55")
    first = int(found[1] or 1)
    last = int(found[3] or count) if found[2] else first
    for number in (first, last):
        if not 1 <= number <= count:
            raise BadInputError(
                f"there is no page {number}. Choose from 1 to {count}, counting from the PDF's first page"
            )
    if last < first:
        raise BadInputError(f"the range {part} runs backwards. Write its first page first, as in 12-40")
    return first, last


def _body_size(lines: list[Line]) -> float:
    """Four fifths of the text is no larger. The commonest size could be that of the tables' small print."""
    amounts: Counter[float] = Counter()
    for line in lines:
        amounts[line.size] += len(line.text)
    left = amounts.total() * 0.8
    for size in sorted(amounts):
        left -= amounts[size]
        if left <= 0:
            break
    return size


def _marked(line: Line, body: float) -> str:
    is_title = line.may_head and len(line.text) <= _LONGEST_HEADING and any(map(str.isalpha, line.text))
    if line.size < 1.15 * body or not is_title:
        return line.text
    return ("# " if line.size >= 1.5 * body else "## ") + line.text


def _check_legible(text: str) -> None:
    if text.count("\N{REPLACEMENT CHARACTER}") > len(text) / 4:
        raise BadInputError(f"this PDF's fonts do not say which letters they draw. {_RUN_OCR}")
