"""Counts, as players type them in a cell or beside a name."""

import re

from catalog.formats.names import fold
from catalog.formats.spreadsheets.grid import Formatted, Number
from catalog.formats.text_files import one_line

_COUNT = re.compile(
    r"(?:([0-9]{1,4}) ?[x×] ?|[x×] ?)?([0-9]{1,9})(?:[.,]0{1,2})? ?(?:[x×]|models?|minis?|figures?)?"
)
_THOUSANDS = re.compile(r"(?<=^[0-9])[,.' ](?=[0-9]{3}$)")
_BULLET = re.compile(r"^[-–*•·] ")
_TYPED = r"(?P<count>[0-9]{1,4}(?: ?[xX×] ?[0-9]{1,4})?)"
# The surest first, so that “2x 17 pdr” and “17 pdr x2” are two guns.
_BESIDE_A_NAME = [
    re.compile(r"(?P<count>[0-9]{1,4})(?:[xX×] | [xX×] (?![0-9]+ ))(?P<name>.+)"),
    re.compile(rf"{_TYPED}[x×](?P<name>[A-Z].*)"),
    re.compile(rf"(?P<name>.+?)(?: [xX×]| [-–=]|:) ?{_TYPED}"),
    re.compile(rf"(?P<name>.+?) ?\([x×]?{_TYPED}\)"),
    re.compile(rf"{_TYPED} (?:[-–] )?(?P<name>.+)"),
]


def count_in(cell: str) -> int | None:
    """Two squads of five may be “2x5”."""
    if isinstance(cell, Formatted):
        cell = f"{cell.number.normalize():f}"
    elif not isinstance(cell, Number):
        cell = _THOUSANDS.sub("", fold(one_line(cell)))
    found = _COUNT.fullmatch(cell)
    return int(found[1] or 1) * int(found[2]) if found else None


def count_and_name(text: str) -> tuple[str, str]:
    """The count is empty where the text has none."""
    text = _BULLET.sub("", text)
    found = next(filter(None, (each.fullmatch(text) for each in _BESIDE_A_NAME)), None)
    return (found["count"], found["name"]) if found else ("", text)
