"""The units that a name in a spreadsheet may mean, where it is not exactly one's."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from armybuilder.collection.units import Unit, Units, plain_name
from catalog.formats.names import fold
from catalog.games.search import best_matches

MOST_SEARCHED = 200  # Names of one file. Those after them that match nothing keep their own.
_SHORTLIST = 20
_MOST_CHOICES = 6
_MOST_NAMESAKES = 60
_ALIKE = 75  # Of 100.
_SHORTEST_WITH_A_SLIP = 5
_NUMBER = re.compile(r"\d+|\b[ivx]+\b")


class Guess(NamedTuple):
    best: Unit | None  # Only where one stands out.
    choices: list[Unit]


class Guesser:
    def __init__(self, units: Units, known: Iterable[Unit]) -> None:
        """`known` are those that the player surely has, which show what armies they collect."""
        self.units = units
        self._names = [fold(unit.name) for unit in units.all]
        self._armies: dict[str, float] = defaultdict(float)
        for unit in known:
            for faction in unit.slots:
                self._armies[faction] += 1 / len(unit.slots)
        self._searches = 0

    def guess(self, name: str, faction: str) -> Guess:
        namesakes = self.units.named(name)
        if possible := [each for each in namesakes if not faction or faction in each.slots]:
            return self._guess(possible, [], _MOST_NAMESAKES)
        self._searches += 1
        near = (
            self._searched(fold(name)[:60], faction) if self._searches <= MOST_SEARCHED else Guess(None, [])
        )
        # Another faction's unit of just that name may be an ally, so nothing stands out beside it.
        return Guess(None, [*near.choices, *namesakes[:_MOST_NAMESAKES]]) if namesakes else near

    def _searched(self, wanted: str, faction: str) -> Guess:
        units = self.units.all
        names = {n: text for n, text in enumerate(self._names) if not faction or faction in units[n].slots}
        single = wanted.removesuffix("s") if len(wanted) > 3 else wanted
        scored = process.extract(wanted, names, scorer=fuzz.WRatio, limit=_SHORTLIST, score_cutoff=_ALIKE)
        alike = [units[n] for _, _, n in scored]
        # A player may name a model and not its unit.
        holding = [units[n] for n in names if single in units[n].words][:_SHORTLIST]
        shortlist = list(dict.fromkeys([*alike, *holding]))
        found = best_matches(single, shortlist, lambda each: each.name)
        slips = [each for each in shortlist if _is_a_slip(wanted, fold(each.name))]
        beginning = [each for each in found if fold(each.name).startswith(single)]
        likely = slips or beginning or found or holding
        # "Tank IV" may be a slip from "Tank VI" for a search, but is another thing to own.
        numbers = set(_NUMBER.findall(wanted))
        likely = [each for each in likely if numbers <= set(_NUMBER.findall(each.words))]
        return self._guess(likely, [*found, *alike], _MOST_CHOICES)

    def _guess(self, likely: list[Unit], others: list[Unit], most: int) -> Guess:
        """Of several, the one that is in the army that the player has most of."""
        likely, others = (sorted(each, key=self._score, reverse=True) for each in (likely, others))
        best = [unit for unit in likely if self._score(unit) == self._score(likely[0])]
        return Guess(best[0] if len(best) == 1 else None, list(dict.fromkeys([*likely, *others]))[:most])

    def _score(self, unit: Unit) -> float:
        return round(max(self._armies[faction] for faction in unit.slots), 6)


def _is_a_slip(typed: str, name: str) -> bool:
    return len(typed) >= _SHORTEST_WITH_A_SLIP and OSA.distance(plain_name(typed), plain_name(name)) <= 1
