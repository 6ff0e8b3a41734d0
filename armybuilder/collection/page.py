"""The lines of a collection's page: what is owned, or what a search finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator

from armybuilder.collection.measures import Measures
from armybuilder.collection.needs import total_text
from armybuilder.collection.stock import Line, Stock
from armybuilder.collection.units import Unit, key_of, stored
from catalog.formats.names import fold
from catalog.games.search import best_matches
from catalog.rules import Rulebook, faction_names, natural_order

OWNED_ON_A_PAGE = 100
FOUND_ON_A_PAGE = 20  # Each of these has to be measured.
FEW_UNITS = 60  # So many can be paged through with no search or faction.
NOT_IN_GAME = "Not in the game’s data"


def summary_of(stock: Stock) -> str:
    owned = total_text((line.owned, line.in_units) for line in stock)
    painted = total_text((line.painted, line.in_units) for line in stock)
    return f"Owned: {owned or 'none'}\nPainted: {painted or 'none'}"


def names_of_factions(rulebook: Rulebook) -> dict[str, str]:
    names = sorted(faction_names(rulebook), key=lambda each: natural_order(fold(each.name)))
    return {each.faction.key: each.name for each in names}


def whose(unit: Unit, factions: Mapping[str, str]) -> str:
    """Empty where that says nothing, as for a unit that every faction has."""
    names = [factions[key] for key in unit.slots or [unit.faction] if key in factions]
    if len(names) == len(factions):
        return ""
    return ", ".join(sorted(names)) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} more"


def label_of(unit: Unit, factions: Mapping[str, str]) -> str:
    return f"{unit.name} ({text})" if (text := whose(unit, factions)) else unit.name


@dataclass(frozen=True)
class Row:
    line: Line
    whose: str
    heading: str = ""
    usual: int = 0  # The models of a unit as it arrives in a list, where they were measured.
    has_measure: bool = True  # Or else its first tap finds out whether it counts models.

    @property
    def query(self) -> str:
        unit = self.line.unit
        return urlencode({"key": unit.key, "name": unit.name, "faction": unit.faction})


class Listing:
    def __init__(self, rulebook: Rulebook, stock: Stock, asked: Mapping[str, str]) -> None:
        self.stock, self.measures = stock, Measures(rulebook, stock.units)
        self.factions = names_of_factions(rulebook)
        self.text = stored(asked.get("q", ""))[:100]
        self.faction = asked.get("faction", "") if asked.get("faction") in self.factions else ""
        self.shows_all = bool(asked.get("all")) or not stock
        self._first = stock.units.with_key(key_of(asked.get("unit", "")))
        self._number = asked.get("page")

    @property
    def is_too_wide(self) -> bool:
        is_big = len(self.stock.units.all) > FEW_UNITS and len(self.factions) > 1
        return is_big and self.shows_all and not (self.text or self.faction)

    @cached_property
    def first(self) -> Row | None:
        """The unit whose page the player came from."""
        return self._row(self._first, is_measured=True) if self._first and not self.text else None

    @cached_property
    def page(self) -> Page[Unit]:
        is_wide = self.shows_all or bool(self.text)
        units = [line.unit for line in self.stock if not (is_wide and line.unit.slots)]
        units += self.stock.units.all if is_wide and not self.is_too_wide else []
        if self.faction:
            units = [each for each in units if self.faction in (each.slots or [each.faction or self.faction])]
        if self.first:
            units = [each for each in units if each != self._first]
        units.sort(key=lambda each: natural_order(fold(each.name)))
        if self.text:
            units.sort(key=lambda each: self.stock.line(each) is None)
            units = best_matches(self.text, units, lambda each: each.name, lambda each: each.words)
        else:
            roles = {role: n for n, role in enumerate(dict.fromkeys(e.role for e in self.stock.units.all))}
            units.sort(key=lambda each: roles[each.role] if each.slots else len(roles))
        return Paginator(units, FOUND_ON_A_PAGE if is_wide else OWNED_ON_A_PAGE).get_page(self._number)

    @cached_property
    def rows(self) -> list[Row]:
        return [self._row(unit, self.shows_all or bool(self.text)) for unit in self.page]

    @cached_property
    def own_name(self) -> Row | None:
        """For a unit that the data lacks, and that a list would have as a write-in."""
        unit = Unit("", self.text)
        if not self.text or self.stock.units.named(self.text) or self.page.has_next():
            return None
        return None if self.stock.line(unit) else Row(Line(unit), "")

    def _row(self, unit: Unit, is_measured: bool) -> Row:
        is_measured = is_measured and self.measures.is_quick(unit)
        line = self.measures.line(self.stock, unit) if is_measured else self.stock.line(unit) or Line(unit)
        usual = self.measures.usual_size(unit).models if is_measured and not line.in_units else 0
        heading = "" if self.text else (unit.role or "Other units") if unit.slots else NOT_IN_GAME
        owners = "" if self.faction else whose(unit, self.factions)
        return Row(line, owners, heading, usual, is_measured or bool(line.owned))
