"""What a player ticks off during a game. The game's data says what that is."""

import re
from collections import Counter as Bag
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from catalog.rules.details import Details
from catalog.rules.info import Profile, Tally
from catalog.rules.itemise import Part
from catalog.rules.nodes import Node

MOST_TRACKS = 40  # In one unit.
MOST_BOXES = 12  # In one counter. A larger number is written in.
_WHOLE_NUMBER = re.compile(r"[0-9]{1,4}")


@dataclass(frozen=True)
class Counter:
    key: str  # The same for as long as its model stays in the list.
    label: str
    boxes: int
    choices: tuple[str, ...] = ()

    @property
    def drawn_boxes(self) -> range:
        return range(self.boxes if self.boxes <= MOST_BOXES else 0)


@dataclass(frozen=True)
class Track:
    """The counters of one model, or of a unit as a whole."""

    title: str
    counters: list[Counter]


def tracks_of(parts: Sequence[Part], finals: Mapping[Node, Details]) -> tuple[list[Track], int]:
    """A track for each model that has something to count, and the number that there was no room for."""
    tallied = [(part, tallies) for part in parts if (tallies := list(_tallies(part, finals)))]
    tracks = list(islice(_tracks(tallied, parts[0]), MOST_TRACKS))
    return tracks, sum(part.count for part, _ in tallied) - len(tracks)


def _tracks(tallied: list[tuple[Part, list[Tally]]], unit: Part) -> Iterator[Track]:
    namesakes: Bag[str] = Bag()
    for part, _ in tallied:
        namesakes[part.name] += part.count
    numbers: Bag[str] = Bag()
    for part, tallies in tallied:
        for copy in range(part.count):
            numbers[part.name] += 1
            if namesakes[part.name] > 1:
                title = f"{part.name} #{numbers[part.name]}"
            else:
                title = "" if part is unit else part.name
            yield Track(title, list(_counters(f"{part.node.uid}/{copy}", tallies)))


def _counters(place: str, tallies: list[Tally]) -> Iterator[Counter]:
    seen: Bag[str] = Bag()
    for tally in tallies:
        seen[tally.label] += 1
        key = f"{place}/{tally.label}/{seen[tally.label]}"
        if tally.choices and tally.boxes <= MOST_BOXES:
            for number in range(1, tally.boxes + 1):
                label = f"{tally.label} {number}" if tally.boxes > 1 else tally.label
                yield Counter(f"{key}/{number}", label, 1, tally.choices)
        else:
            yield Counter(key, tally.label, tally.boxes)


def _tallies(part: Part, finals: Mapping[Node, Details]) -> Iterator[Tally]:
    for node in part.nodes:
        copies = node.number // part.node.number
        found = [tally for profile in finals[node].profiles for tally in _tracked(profile)]
        for tally in filter(None, [*found, node.entry.info.tally]):
            if tally.boxes:
                yield Tally(tally.label, tally.boxes * copies, tally.choices)


def _tracked(profile: Profile) -> Iterator[Tally]:
    """A value that is unknown, or is a dice roll, gives nothing: any number of boxes would be a guess."""
    holder = profile.name if profile.table.for_weapons else profile.row
    for stat in profile.stats:
        if stat.tracked and _WHOLE_NUMBER.fullmatch(value := stat.value or ""):
            yield Tally(f"{holder} {stat.name}".strip(), int(value))
    for trait in profile.traits:
        if trait.rule and trait.rule.tracked and _WHOLE_NUMBER.fullmatch(value := trait.value or "1"):
            yield Tally(profile.name if profile.table.for_weapons else trait.text, int(value))
