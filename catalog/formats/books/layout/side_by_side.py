"""Plain text may set lists side by side with spaces. This puts them one below the other."""

import re
from collections.abc import Iterator

from catalog.formats.books.labels import field_of

_WIDTH = 60
_CELL = re.compile(r"\S(?:\S| (?=\S))*")


def one_below_another(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number."""
    index = 0
    lines = list(_with_tabs_widened(lines))
    while index < len(lines):
        starts = _label_starts(lines[index])
        end = index + 1
        while starts and end < len(lines) and _keeps_to(lines[end], starts):
            end += 1
        for left, right in zip(starts, [*starts[1:], None], strict=True) if starts else [(0, None)]:
            for number in range(index, end):
                part = lines[number][left:right]
                if part.strip() or not starts:
                    yield from ((number + 1, item) for item in _items(part.strip() if starts else part))
        index = end


def _with_tabs_widened(lines: list[str]) -> Iterator[str]:
    """Under labels that tabs part, as they do in a PDF's text."""
    is_under = False
    for line in lines:
        wide = line.expandtabs(_WIDTH) if "\t" in line else ""
        is_under = bool(wide) and (is_under or bool(_label_starts(wide)))
        yield wide if is_under else line


def _label_starts(line: str) -> list[int]:
    cells = list(_CELL.finditer(line)) if "  " in line and line.count(":") > 1 and len(line) < 400 else []
    is_labels = all(cell[0].endswith(":") and field_of(cell[0][:-1]) for cell in cells)
    return [0, *(cell.start() for cell in cells[1:])] if len(cells) > 1 and is_labels else []


def _keeps_to(line: str, starts: list[int]) -> bool:
    return bool(line.strip()) and all(not line[start - 1 : start].strip() for start in starts[1:])


def _items(line: str) -> list[str]:
    """Two items of one list may share a line."""
    found = re.match(r"(\s*)([-•*])\s+(?=[A-Za-z])", line)
    if not found or len(line) > 200:
        return [line]
    first, *more = re.split(rf"(?<=\S)\s{{3,}}(?={re.escape(found[2])} [A-Za-z])", line)
    return [first, *(found[1] + item for item in more)]
