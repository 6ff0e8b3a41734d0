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
_REMARK = re.compile(r" ?\(.*")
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

    def guess(self, name: str, faction: str, under: str = "") -> Guess:
        """`under` is the faction that the sheet named last. It settles a doubt, and rules nothing out."""
        namesakes = self.units.named(name)
        if possible := [each for each in namesakes if not faction or faction in each.slots]:
            return self._guess(_those_of(under, possible) or possible, possible, _MOST_NAMESAKES)
        self._searches += 1
        near, wanted = Guess(None, []), fold(name)[:60]
        if self._searches <= MOST_SEARCHED:
            near = self._searched(wanted, faction, under)
            if not near.choices and (plain := _REMARK.sub("", wanted)) not in ("", wanted):
                near = self._searched(plain, faction, under)
        # Another faction's unit of just that name may be an ally, so nothing stands out beside it.
        return Guess(None, [*near.choices, *namesakes[:_MOST_NAMESAKES]]) if namesakes else near

    def _searched(self, wanted: str, faction: str, under: str) -> Guess:
        units = self.units.all
        names = {n: text for n, text in enumerate(self._names) if not faction or faction in units[n].slots}
        single = wanted.removesuffix("s") if len(wanted) > 3 else wanted
        scored = process.extract(wanted, names, scorer=fuzz.WRatio, limit=_SHORTLIST, score_cutoff=_ALIKE)
        alike = [units[n] for _, _, n in scored]
        # A player may name a model and not its unit.
        places = [n for n in names if single in units[n].words]
        places.sort(key=lambda n: (under not in units[n].slots, single not in names[n], len(names[n])))
        holding = [units[n] for n in places[:_SHORTLIST]]
        shortlist = list(dict.fromkeys([*alike, *holding]))
        found = best_matches(single, shortlist, lambda each: each.name)
        slips = [each for each in shortlist if _is_a_slip(wanted, fold(each.name))]
        named = _those_of(under, found) or found
        beginning = [each for each in named if fold(each.name).startswith(single)]
        # "Riders" are the "Rider Squad", and not the "Rider Assault Squad".
        nearest = [each for each in beginning if len(each.name.split()) <= len(single.split()) + 1]
        likely = _those_of(under, slips) or slips or nearest or beginning or named or holding
        # "Tank IV" may be a slip from "Tank VI" for a search, but is another thing to own.
        numbers = set(_NUMBER.findall(wanted))
        likely = [each for each in likely if numbers <= set(_NUMBER.findall(each.words))]
        guess = self._guess(likely, [*found, *alike], _MOST_CHOICES)
        # A unit of an army that the player does not collect cannot stand out beside one of theirs.
        is_strange = guess.best and not (slips or under in guess.best.slots or self._score(guess.best))
        return Guess(None, guess.choices) if is_strange and any(map(self._score, named)) else guess

    def _guess(self, likely: list[Unit], others: list[Unit], most: int) -> Guess:
        """Of several, the one that is in the army that the player has most of."""
        likely, others = (sorted(each, key=self._score, reverse=True) for each in (likely, others))
        best = [unit for unit in likely if self._score(unit) == self._score(likely[0])]
        return Guess(best[0] if len(best) == 1 else None, list(dict.fromkeys([*likely, *others]))[:most])

    def _score(self, unit: Unit) -> float:
        return round(max(self._armies[faction] for faction in unit.slots), 6)


def _those_of(faction: str, units: list[Unit]) -> list[Unit]:
    return [each for each in units if faction in each.slots]


def _is_a_slip(typed: str, name: str) -> bool:
    return len(typed) >= _SHORTEST_WITH_A_SLIP and OSA.distance(plain_name(typed), plain_name(name)) <= 1
