"""Several things in one cell. A backslash makes the mark after it part of a name."""

import re
from collections.abc import Callable

from catalog.formats.packs.schema import LONGEST_PROSE
from catalog.formats.spreadsheets.values import CellError, within

MOST_NAMES = 60  # In a cell that can add what it names.
MOST_IN_A_CELL = 1000
_MARKS = "\\;,:=()[]#\n"
# While a cell is taken apart, a marked character is half of a surrogate pair, which no text has.
_HIDDEN = {mark: chr(0xD800 + ord(mark)) for mark in _MARKS}
_SHOWN = str.maketrans({hidden: mark for mark, hidden in _HIDDEN.items()})
_ESCAPED = str.maketrans({mark: f"\\{mark}" for mark in _MARKS})
COMMA = r",(?!\d)"


def escaped(text: str) -> str:
    return text.translate(_ESCAPED)


def hidden(text: str) -> str:
    return re.sub(rf"\\([{re.escape(_MARKS)}])", lambda found: _HIDDEN[found[1]], text)


def shown(text: str) -> str:
    return text.translate(_SHOWN).strip()


def cut(text: str, at: str) -> list[str]:
    """Its pieces, with what parts them in between. What is in brackets stays whole."""
    masked, count = within(text, 4 * LONGEST_PROSE), 1
    for _ in range(3):
        if count:
            masked, count = re.subn(r"\([^()]*\)|\[[^\[\]]*\]", lambda found: "_" * len(found[0]), masked)
    edges = [0, *(edge for found in re.finditer(at, masked) for edge in found.span()), len(text)]
    if len(edges) > 2 * MOST_IN_A_CELL:
        raise CellError(f"a cell may list at most {MOST_IN_A_CELL:,} things")
    return [text[edges[index] : edges[index + 1]] for index in range(len(edges) - 1)]


def spans(text: str, at: str, is_known: Callable[[str], object]) -> list[str]:
    """Parted at each mark, but for those inside a known name."""
    pieces, found, start = cut(text, at), [], 0
    reach = 9 if len(pieces) < 4 * MOST_NAMES else 1  # A name may have four marks, in a cell of a usual size.
    while start < len(pieces):
        ends = range(min(len(pieces), start + reach), start + 1, -2)
        end = next((end for end in ends if is_known("".join(pieces[start:end]).strip())), start + 1)
        found.append("".join(pieces[start:end]).strip())
        start = end + 1
    return [each for each in found if each]


def listed(text: str, is_known: Callable[[str], object] = lambda name: False) -> list[str]:
    """Semicolons, line ends or commas part them. Each is still to be `shown`."""
    parts = spans(hidden(text), r"[;\n]", is_known)
    return [name for part in parts for name in spans(part, COMMA, is_known)]


def with_note(text: str, brackets: str = "()") -> tuple[str, str]:
    """Such as "MG" and "hull", from "MG (hull)"."""
    start = text.rfind(brackets[0])
    # The note may have brackets of its own.
    while start > 0 and text.count(brackets[1], start) > text.count(brackets[0], start):
        start = text.rfind(brackets[0], 0, start)
    if start <= 0 or not text.endswith(brackets[1]):
        return text, ""
    return text[:start].strip(), text[start + 1 : -1].strip()
