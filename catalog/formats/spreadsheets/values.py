"""Costs, years and lists of names, as people type them in cells."""

import re
from collections.abc import Collection
from decimal import Decimal
from functools import lru_cache

from catalog.formats.names import fold
from catalog.formats.packs.schema import LATEST_YEAR
from catalog.formats.spreadsheets.cells import Number
from catalog.rules import NOT_IN_SOURCE, split_traits

_UNKNOWN = {"?", "unknown", NOT_IN_SOURCE}
_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null", *_UNKNOWN}


class CellError(Exception):
    """Says what is wrong with a cell. Whoever catches it knows which cell."""


def is_unknown(text: str) -> bool:
    return text.casefold() in _UNKNOWN


def is_nothing(text: str) -> bool:
    return text.casefold() in _NOTHING


@lru_cache(maxsize=8192)
def loosely(name: str) -> str:
    """Hyphens, quotes and full stops come and go. Any other mark, as in Guard+ or Mk 1/2, counts."""
    bare = re.sub(r"""["'‘’“”]|\.(?!\d)""", "", fold(name))
    return " ".join(re.sub(r"[_-]", " ", bare).split())


def read_amount(text: str, cost_name: str, delimiter: str) -> Decimal:
    figure = re.sub(rf"(?i)\s*(points?|pts?\.?|{re.escape(cost_name)})$", "", text).replace("−", "-")
    figure = re.sub(r"(?<=\d)[\s'’](?=\d{3}(\D|$))", "", figure)
    if not isinstance(text, Number):
        figure = _with_a_point(figure, text, delimiter)
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", figure):
        raise CellError(f"“{text[:40]}” is not a number")
    amount = Decimal(figure)
    if abs(amount) >= 10**7 or amount != round(amount, 3):
        raise CellError(f"“{text[:40]}” must be under 10,000,000, with at most three decimals")
    return amount


def _with_a_point(figure: str, text: str, delimiter: str) -> str:
    if one_group := re.fullmatch(r"([+-]?[1-9]\d{0,2})([.,])(\d{3})", figure):
        whole, mark, rest = one_group.groups()
        if mark == delimiter:  # Where commas part the cells, they are not the decimal mark.
            return whole + rest
        small = f"{whole}.{rest}0" if rest[-1] != "0" else f"{whole}.{rest}".rstrip("0").rstrip(".")
        raise CellError(f"“{text}” can be read in two ways; write {whole}{rest} or {small}")
    for group, decimal in (",.", ".,"):
        if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(\{group}\d{{3}})+(\{decimal}\d+)?", figure):
            return figure.replace(group, "").replace(decimal, ".")
    return figure.replace(",", ".")


def read_years(text: str) -> tuple[int, int | None]:
    """Such as "1941", "1941+", "1941–1943" or "1941-43"."""
    figures = re.sub(r"^(\d\d?)[., '](\d{3})\b", r"\1\2", text)  # A column formatted with thousands.
    found = re.fullmatch(
        r"(?i)(?:from )?(\d{1,5})(?:[.,]0+)?\s*(?:\+|onwards?|(?:[-–—]|to)\s*(\d{1,5})?)?", figures
    )
    if not found or not 1 <= int(found[1]) <= LATEST_YEAR:
        raise CellError(f"“{text[:40]}” is not a year, such as 1941, or two, such as 1941–1943")
    start, end = found.groups()
    until = int(start[: -len(end)] + end) if end else None
    if until is not None and until < int(start):
        raise CellError(f"“{text}” ends before it starts")
    return int(start), until


def read_names(text: str, known: Collection[str]) -> list[str]:
    """Semicolons, line ends or commas part them. A known name may have a comma in it."""
    folded = {fold(name) for name in known}
    parts = [text] if fold(text) in folded else [part.strip() for part in re.split(r"[;\n]", text)]
    return [name for part in parts for name in ([part] if fold(part) in folded else split_traits(part))]
