import re


def natural_order(name: str) -> list[tuple[int, str]]:
    """A key that sorts names as a player would: without case, and with 9 before 10."""
    runs = re.split(r"([0-9]{1,9})", name.casefold())
    return [(int(run), "") if place % 2 else (0, run) for place, run in enumerate(runs)]
