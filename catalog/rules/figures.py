"""Numbers as players write them."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal


def plain(number: int | Decimal) -> str:
    """110, not 110.0 or 1.1E+2."""
    return f"{Decimal(number).normalize() + 0:f}"


def signed(number: int | Decimal) -> str:
    return f"−{plain(-number)}" if number < 0 else f"+{plain(number)}"


def for_json(number: int | Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


def counted(names: Iterable[str]) -> list[str]:
    """Each name once, as "2 × Rifle" where it came twice. A Counter brings its own counts."""
    return [f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items()]
