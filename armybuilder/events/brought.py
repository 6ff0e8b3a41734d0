"""Which factions and units an event's lists have, from what judging stored."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from armybuilder.events.models import Entry


@dataclass
class Brought:
    """One faction."""

    name: str
    lists: int = 0
    _lists_with: Counter[str] = field(default_factory=Counter)
    _copies: Counter[str] = field(default_factory=Counter)

    def add(self, units: dict[str, int]) -> None:
        self.lists += 1
        self._lists_with.update(units.keys())
        self._copies.update(units)

    @property
    def units(self) -> list[tuple[str, int, int]]:
        """Each with the number of lists that have it, and its copies in all. The commonest come first."""
        rows = ((name, lists, self._copies[name]) for name, lists in self._lists_with.items())
        return sorted(rows, key=lambda row: (-row[1], -row[2], row[0]))


def factions_brought(found: Iterable[Entry]) -> list[Brought]:
    """A list with allies counts for each of its factions."""
    factions: dict[str, Brought] = {}
    for entry in found:
        own: dict[str, dict[str, int]] = {name: {} for name in entry.factions}
        for faction, unit, copies in entry.units:
            own.setdefault(faction, {})[unit] = copies
        for name, units in own.items():
            factions.setdefault(name, Brought(name or "No faction")).add(units)
    return sorted(factions.values(), key=lambda each: (-each.lists, each.name))
