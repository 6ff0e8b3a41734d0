"""A game's units as a collection counts them: once each, however many links and factions lead to them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from threading import Lock

from armybuilder.collection.models import LONGEST_NAME
from catalog.display.sizes import Size
from catalog.formats.names import fold
from catalog.formats.text_files import one_line
from catalog.models import IndexRow, Revision

_MOST_CACHED = 16
_WORD = re.compile(r"[^\W_]+")


def plain_name(name: str) -> str:
    """What two spellings of one name have alike."""
    return "".join(_WORD.findall(fold(name))) or name


def stored(text: str) -> str:
    return one_line(text)[:LONGEST_NAME].strip()


def key_of(slot_key: str) -> str:
    """The entry's own key, which every link to it ends with."""
    return stored(slot_key.rpartition("::")[2])


@dataclass(frozen=True)
class Unit:
    """One that the game's data lacks, such as a write-in, has no `slots`."""

    key: str
    name: str
    # Where it is offered: a slot's key, by its faction's. That of `faction` comes first.
    slots: dict[str, str] = field(default_factory=dict, compare=False)
    role: str = field(default="", compare=False)
    symbol: str = field(default="", compare=False)
    words: str = field(default="", compare=False)  # For search. They have its models' names.
    faction: str = field(default="", compare=False)

    @property
    def identity(self) -> tuple[str, str]:
        return self.key, "" if self.slots else plain_name(self.name)


class Units:
    """Two entries are one unit if they share a key, or a name and a faction.

    So one army's “Officer” is not another's, and a tank that several armies borrow is one tank.
    """

    def __init__(self, rows: Iterable[IndexRow] = ()) -> None:
        self.all: list[Unit] = []
        self.sizes: dict[Unit, Size] = {}  # Those that `measures` has worked out so far.
        self._factions: set[str] = set()
        self._by_key: dict[str, Unit] = {}
        self._by_name: dict[str, list[Unit]] = defaultdict(list)
        rows = list(rows)
        offered = Counter(faction for row in rows for faction in row.faction_keys)
        for group in _grouped(rows):
            first, slots = group[0], dict[str, str]()
            for row in group:
                slots = dict.fromkeys(row.faction_keys, row.key) | slots
            # An army that borrows a unit has its own too, so the one with the fewest is likeliest its home.
            slots = {key: slots[key] for key in sorted(slots, key=offered.__getitem__)}
            words = " ".join(dict.fromkeys(row.folded_text for row in group))
            unit = Unit(
                key_of(first.key),
                stored(first.name) or key_of(first.key),
                slots,
                first.category_name,
                first.symbol,
                words,
                stored(next(iter(slots))),
            )
            self.all.append(unit)
            self._factions.update(slots)
            self._by_key |= {key_of(row.key): unit for row in group}
            for name in {plain_name(stored(row.name)) for row in group}:
                self._by_name[name].append(unit)

    def named(self, name: str) -> list[Unit]:
        return self._by_name.get(plain_name(name), [])

    def with_key(self, key: str) -> Unit | None:
        return self._by_key.get(key)

    def find(self, key: str, name: str, faction: str = "") -> Unit:
        """By its key or, where an update changed that, by its name. Failing both, a unit of its own."""
        if unit := self.with_key(key):
            return unit
        namesakes = self.named(name)
        # While its faction is in the game, another faction's namesake is not this unit.
        if faction in self._factions:
            namesakes = [each for each in namesakes if faction in each.slots]
        return namesakes[0] if len(namesakes) == 1 else Unit(key, name, faction=faction)


def _grouped(rows: list[IndexRow]) -> list[list[IndexRow]]:
    leaders = list(range(len(rows)))

    def leader(place: int) -> int:
        while leaders[place] != place:
            place = leaders[place]
        return place

    firsts: dict[object, int] = {}
    for place, row in enumerate(rows):
        name = plain_name(row.name)
        for mark in (key_of(row.key), *((name, faction) for faction in row.faction_keys)):
            earlier, later = sorted((leader(firsts.setdefault(mark, place)), leader(place)))
            leaders[later] = earlier
    groups = defaultdict(list)
    for place, row in enumerate(rows):
        groups[leader(place)].append(row)
    return list(groups.values())


_cache: dict[tuple[int, str], Units] = {}
_caching = Lock()


def units_of(revision: Revision | None) -> Units:
    """From the index, so that no faction has to be compiled."""
    if revision is None:
        return Units()
    key = (revision.content_id, revision.content_hash)
    if (units := _cache.get(key)) is None:
        rows = revision.index.filter(kind=IndexRow.Kind.UNIT).order_by("pk")
        units = Units(rows.only("key", "name", "factions", "category_name", "symbol", "folded_text"))
        with _caching:
            _cache[key] = units
            if len(_cache) > _MOST_CACHED:
                del _cache[next(iter(_cache))]
    return units
