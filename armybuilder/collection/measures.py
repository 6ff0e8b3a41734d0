"""Whether a unit is counted in models or, where the data does not say how many it has, in whole units."""

from armybuilder.collection.stock import Line, Stock
from armybuilder.collection.units import Unit, Units
from catalog.display.arrivals import NewList
from catalog.display.sizes import Size, size_of
from catalog.rules import Faction, Rulebook, parts_of

_FACTIONS_FOR_A_PAGE = 2


def is_unknown(size: Size) -> bool:
    """“1 or more”, as for a gun whose crew the data does not count, says no more than “some”."""
    return size.models <= (0 if size.is_sure else 1)


class Measures:
    def __init__(self, rulebook: Rulebook, units: Units) -> None:
        self.rulebook, self.units = rulebook, units
        self._lists: dict[Faction, NewList] = {}
        self._compiled = 0

    def usual_size(self, unit: Unit) -> Size:
        """As it arrives in a new list. One that the data lacks is counted model by model."""
        if not unit.slots:
            return Size(1)
        if unit not in self.units.sizes:
            self.units.sizes[unit] = self._measured(unit)
        return self.units.sizes[unit]

    def line(self, stock: Stock, unit: Unit) -> Line:
        """The player's, or else an empty one."""
        return stock.line(unit) or Line(unit, in_units=is_unknown(self.usual_size(unit)))

    def is_quick(self, unit: Unit) -> bool:
        """To compile a big game's faction takes far longer than the rest, so a page does only a few."""
        faction = self._faction_of(unit)
        is_ready = faction is None or faction.is_compiled or unit in self.units.sizes
        return is_ready or self._compiled < _FACTIONS_FOR_A_PAGE

    def _faction_of(self, unit: Unit) -> Faction | None:
        factions = (each for each in self.rulebook.factions if each.key in unit.slots)
        return max(factions, key=lambda each: each.is_compiled, default=None)

    def _measured(self, unit: Unit) -> Size:
        faction = self._faction_of(unit)
        self._compiled += bool(faction and not faction.is_compiled and self.rulebook.system_id)
        slot = faction.codex.menu.find(unit.slots[faction.key]) if faction else None
        if faction is None or slot is None:
            return Size()
        if faction not in self._lists:
            self._lists[faction] = NewList(self.rulebook, faction)
        return size_of(parts_of(self._lists[faction].add(slot)))
