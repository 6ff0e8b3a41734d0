"""Finds the unit of each row of a spreadsheet, and works out what importing it would change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz import fuzz, process

from armybuilder.collection.measures import Measures
from armybuilder.collection.models import HIGHEST_COUNT
from armybuilder.collection.page import label_of, names_of_factions
from armybuilder.collection.spreadsheets.reading import Counted
from armybuilder.collection.stock import Line, Stock
from armybuilder.collection.units import Unit, plain_name
from catalog.formats.bad_input import BadInputError
from catalog.formats.names import fold
from catalog.games.search import best_matches
from catalog.rules import Rulebook

OWN_NAME, LEAVE_OUT = "own-name", "leave-out"
MOST_GUESSED = 200  # Rows. Those after them that match nothing keep their own names.
_SHORTLIST = 20
_MOST_CHOICES = 6
_MOST_NAMESAKES = 60
_ALIKE = 75  # Of 100.


@dataclass(frozen=True)
class Match:
    field: str
    row: Counted
    line: Line | None  # None for a row that is left out.
    was: Line | None = None
    choices: tuple[tuple[str, str], ...] = ()  # For a row that is in doubt: values and labels.
    chosen: str = ""


class Matcher:
    def __init__(self, rulebook: Rulebook, stock: Stock, answers: Mapping[str, str]) -> None:
        self.stock, self.answers, self.measures = stock, answers, Measures(rulebook, stock.units)
        self.factions = names_of_factions(rulebook)
        self._spellings = {each.key: f"{each.name} {each.key}" for each in rulebook.playable_factions}
        self._faction_keys = {"": ""}
        self._guesses = 0

    def match(self, number: int, row: Counted) -> Match:
        field, faction = f"row-{number}", self._faction(row.faction)
        namesakes = self.stock.units.named(row.name)
        exact = [each for each in namesakes if faction in each.slots] if faction else namesakes
        kept = None if len(exact) == 1 else self._kept.get((plain_name(row.name), faction))
        if kept or len(exact) == 1:
            return self._matched(field, row, kept or exact[0])
        own = self.stock.units.find("", row.name, faction)
        likely, others = (
            (exact, []) if exact else ([], namesakes) if namesakes else self._near(row.name, faction)
        )
        # Of several, the one that the player has already.
        likely_owned = [each for each in likely if self.stock.line(each)] or likely
        offered = {
            f"unit:{each.key}": each
            for each in [*likely, *others][: _MOST_NAMESAKES if namesakes else _MOST_CHOICES]
        }
        chosen = self.answers.get(field, "")
        if chosen not in (*offered, OWN_NAME, LEAVE_OUT):
            is_clear = len(likely_owned) == 1 and (exact or not row.is_downloaded)
            chosen = f"unit:{likely_owned[0].key}" if is_clear else OWN_NAME
        choices = [(value, self._label(unit)) for value, unit in offered.items()]
        choices += [(OWN_NAME, "Keep it under its own name"), (LEAVE_OUT, "Leave it out")]
        found = (
            Match(field, row, None)
            if chosen == LEAVE_OUT
            else self._matched(field, row, offered.get(chosen, own))
        )
        return replace(found, choices=tuple(choices), chosen=chosen)

    def _label(self, unit: Unit) -> str:
        was = self.stock.line(unit)
        return label_of(unit, self.factions) + (f", was {was.owned:,}" if was else "")

    def _matched(self, field: str, row: Counted, unit: Unit) -> Match:
        in_units = self.measures.line(self.stock, unit).in_units if row.in_units is None else row.in_units
        return Match(field, row, Line(unit, row.owned, row.painted or 0, in_units), self.stock.line(unit))

    @cached_property
    def _kept(self) -> dict[tuple[str, str], Unit]:
        """What the player has that the game's data lacks."""
        units = [line.unit for line in self.stock if not line.unit.slots]
        whose = [(each, each.faction if each.faction in self.factions else "") for each in units]
        return {(plain_name(e.name), ""): e for e in units} | {
            (plain_name(e.name), key): e for e, key in whose
        }

    def _faction(self, text: str) -> str:
        """Its key. Empty for one that is not known, or could be several."""
        if text not in self._faction_keys:
            same = [
                key for key, name in self.factions.items() if plain_name(text) in map(plain_name, (name, key))
            ]
            keys = same or best_matches(text, self.factions, self.factions.__getitem__, self._spellings.get)
            self._faction_keys[text] = keys[0] if len(keys) == 1 else ""
        return self._faction_keys[text]

    @cached_property
    def _names(self) -> list[str]:
        return [fold(unit.name) for unit in self.stock.units.all]

    def _near(self, name: str, faction: str) -> tuple[list[Unit], list[Unit]]:
        """Those that a search for the name finds, its models' names included, and then those like it."""
        self._guesses += 1
        if self._guesses > MOST_GUESSED:
            return [], []
        units = self.stock.units.all
        wanted = fold(name)[:60]
        single = wanted.removesuffix("s") if len(wanted) > 3 else wanted
        names = {n: text for n, text in enumerate(self._names) if not faction or faction in units[n].slots}
        alike = process.extract(wanted, names, scorer=fuzz.WRatio, limit=_SHORTLIST, score_cutoff=50)
        holding = [n for n in names if single in units[n].words][:_SHORTLIST]
        shortlist = [units[n] for n in dict.fromkeys([*(n for _, _, n in alike), *holding])]
        found = best_matches(single, shortlist, lambda each: each.name)
        found = found or [units[n] for n in holding]
        return found, [units[n] for _, score, n in alike if score >= _ALIKE and units[n] not in found]


def lines_of(matches: list[Match], stock: Stock) -> list[Line]:
    """The file's counts replace the player's, so importing it twice changes nothing. Its rows add up."""
    lines: dict[tuple[str, str], Line] = {}
    has_painted = set()
    for match in matches:
        if (line := match.line) is None:
            continue
        identity = line.unit.identity
        if match.row.painted is not None:
            has_painted.add(identity)
        if earlier := lines.get(identity):
            if earlier.in_units != line.in_units:
                cause = (
                    f"an earlier row counts “{line.unit.name}” the other way; use models or units for both"
                )
                raise BadInputError(cause, place=match.row.place)
            if earlier.owned + line.owned > HIGHEST_COUNT:
                cause = f"the rows of “{line.unit.name}” add up to more than {HIGHEST_COUNT:,}"
                raise BadInputError(cause, place=match.row.place)
        lines[identity] = earlier.plus(line) if earlier else line
    for identity in lines.keys() - has_painted:
        if was := stock.line(lines[identity].unit):
            lines[identity] = lines[identity].with_counts(lines[identity].owned, was.painted)
    return list(lines.values())
