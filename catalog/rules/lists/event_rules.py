"""What an event asks of every list that enters it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache


@dataclass(frozen=True, slots=True, kw_only=True)
class EventRules:
    """A year, a limit or a house limit here replaces the list's own."""

    name: str = ""
    game: str
    revision: str = ""  # The start of a content hash. Whoever picks the rulebook obeys it.
    year: int | None = None
    limits: Mapping[str, Decimal] = field(default_factory=dict)  # By cost name.
    house_limits: Mapping[str, int] = field(default_factory=dict)  # By category id.
    banned: tuple[str, ...] = ()  # The ids of entries, categories or factions.
    most_copies: int | None = None  # Of any one unit.
    write_ins: bool = True

    @property
    def source(self) -> str:
        """What its findings cite."""
        return self.name or "Event rules"


def ban_key(banned: str) -> str:
    """A list file calls a shared entry "link::entry". That bans the entry, however it is reached."""
    return banned.rpartition("::")[2].strip().casefold()


@lru_cache(maxsize=32)
def banned_keys(banned: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(ban_key, banned))
