"""Finds the unit of each row of a spreadsheet, and works out what importing it would change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from armybuilder.collection.measures import Measures
from armybuilder.collection.models import HIGHEST_COUNT
from armybuilder.collection.page import label_of, names_of_factions
from armybuilder.collection.spreadsheets.guessing import Guess, Guesser
from armybuilder.collection.spreadsheets.reading import Counted
from armybuilder.collection.stock import Line, Stock
from armybuilder.collection.units import Unit, plain_name
from catalog.formats.bad_input import BadInputError
from catalog.games.search import best_matches
from catalog.rules import Rulebook

OWN_NAME, LEAVE_OUT = "own-name", "leave-out"


@dataclass(frozen=True)
class Match:
    row: Counted
    line: Line | None  # None for a row that is left out.
    # For a row that is in doubt: the name of its menu, the menu's values and labels, and its value.
    field: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    chosen: str = ""


class Matcher:
    def __init__(self, rulebook: Rulebook, stock: Stock, answers: Mapping[str, str]) -> None:
        self.stock, self.answers, self.measures = stock, answers, Measures(rulebook, stock.units)
        self.factions = names_of_factions(rulebook)
        self._faction_names = set(map(plain_name, self.factions.values()))
        self._spellings = {each.key: f"{each.name} {each.key}" for each in rulebook.playable_factions}
        # The player may say whose the rows are that do not say it themselves.
        self._faction_keys = {"": answers["faction"] if answers.get("faction") in self.factions else ""}

    def matches(self, rows: list[Counted]) -> list[Match]:
        rows = [*map(self._with_its_number, rows)]
        sure = [self._exactly(row) for row in rows]
        guesser = Guesser(self.stock.units, {*filter(None, sure), *(line.unit for line in self.stock)})
        matches, under = [], ""
        for number, (row, unit) in enumerate(zip(rows, sure, strict=True)):
            is_heading = row.is_bare and not unit and plain_name(row.name) in self._faction_names
            for text in (*row.headings, row.name if is_heading else row.faction):
                under = (self._faction(text) if text else "") or under
            if is_heading:
                matches.append(Match(row, None))
            elif unit:
                matches.append(self._matched(row, unit))
            else:
                guess = guesser.guess(row.name, self._faction(row.faction), under)
                matches.append(self._in_doubt(row, f"row-{number}", guess))
        return matches

    def _with_its_number(self, row: Counted) -> Counted:
        """A “6 Pounder” is one gun."""
        if not (row.written and self.stock.units.named(row.written)):
            return row
        return replace(row, name=row.written, owned=1, painted=row.painted and 1)

    def _exactly(self, row: Counted) -> Unit | None:
        faction = self._faction(row.faction)
        found = [each for each in self.stock.units.named(row.name) if not faction or faction in each.slots]
        return found[0] if len(found) == 1 else self._kept.get((plain_name(row.name), faction))

    def _in_doubt(self, row: Counted, field: str, guess: Guess) -> Match:
        faction = self._faction(row.faction)
        best, units = guess
        offered = {f"unit:{each.key}": each for each in units}
        choices = [(value, self._label(unit)) for value, unit in offered.items()]
        choices += [(OWN_NAME, "Keep it under its own name"), (LEAVE_OUT, "Leave it out")]
        chosen = self.answers.get(field, "")
        if chosen not in dict(choices):
            chosen = f"unit:{best.key}" if best and not row.is_downloaded else OWN_NAME
        unit = offered.get(chosen) or self.stock.units.find("", row.name, faction)
        found = Match(row, None) if chosen == LEAVE_OUT else self._matched(row, unit)
        return replace(found, field=field, choices=tuple(choices), chosen=chosen)

    def _label(self, unit: Unit) -> str:
        was = self.stock.line(unit)
        return label_of(unit, self.factions) + (f", was {was.owned:,}" if was else "")

    def _matched(self, row: Counted, unit: Unit) -> Match:
        in_units = self.measures.line(self.stock, unit).in_units if row.in_units is None else row.in_units
        return Match(row, Line(unit, row.owned, row.painted or 0, in_units))

    @cached_property
    def _kept(self) -> dict[tuple[str, str], Unit]:
        """What the player has that the game's data lacks, by its name with and without its faction."""
        units = [line.unit for line in self.stock if not line.unit.slots]
        kept = {(plain_name(unit.name), ""): unit for unit in units}
        return kept | {(plain_name(unit.name), unit.faction): unit for unit in units}

    def _faction(self, text: str) -> str:
        """Its key. Empty for one that is not known, or could be several."""
        if text not in self._faction_keys:
            same = [
                key for key, name in self.factions.items() if plain_name(text) in map(plain_name, (name, key))
            ]
            keys = same or best_matches(
                text, self.factions, self.factions.__getitem__, self._spellings.__getitem__
            )
            self._faction_keys[text] = keys[0] if len(keys) == 1 else ""
        return self._faction_keys[text]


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
                cause = f"“{line.unit.name}” is counted in models in one row, and in units in another"
                raise BadInputError(cause, place=match.row.place)
            if earlier.owned + line.owned > HIGHEST_COUNT:
                cause = f"the rows of “{line.unit.name}” add up to more than {HIGHEST_COUNT:,}"
                raise BadInputError(cause, place=match.row.place)
        lines[identity] = earlier.plus(line) if earlier else line
    for identity in lines.keys() - has_painted:
        if was := stock.line(lines[identity].unit):
            lines[identity] = lines[identity].with_counts(lines[identity].owned, was.painted)
    return list(lines.values())
