"""All that a game has an id for, and that an event may so ban."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from catalog.rules.game.entries import Entry, Kind

_MOST_PLACES = 2


class Sort(StrEnum):
    """In the order in which a search gives them."""

    FACTION = "faction"
    UNIT = "unit"
    CATEGORY = "category"
    ORDER = "order"
    MODEL = "model"
    OPTION = "option"
    GROUP = "group of options"
    FORCE = "type of force"
    EXACT = "entry"  # One link to an entry, or its use in one unit. A search leaves these out.


class Thing(NamedTuple):
    id: str
    name: str
    sort: Sort
    where: str = ""  # The unit or the faction that has it, to tell it from its namesakes.

    @property
    def detail(self) -> str:
        """Such as "option in Rifle squad"."""
        return f"{self.sort} in {self.where}" if self.where else str(self.sort)


def things_in(units: Iterable[Entry], factions: Mapping[str, str]) -> Iterator[Thing]:
    """For a pack, where one id in a list file stands for an option in all the units that have it."""
    places: dict[Thing, dict[str, None]] = {}
    for unit in units:
        where = _few([factions.get(key, key) for key in unit.factions])
        yield Thing(unit.key, unit.name, Sort.ORDER if unit.is_order else Sort.UNIT, where)
        yield Thing(unit.id, unit.name, Sort.EXACT)
        for part in _parts(unit):
            yield Thing(part.id, part.name, Sort.EXACT, unit.name)
            if part.kind is not Kind.GROUP and part.key != unit.key:
                sort = Sort.OPTION if part.kind is Kind.UPGRADE else Sort.MODEL
                places.setdefault(Thing(part.key, part.name, sort), {})[unit.name] = None
    yield from (thing._replace(where=_few(list(names))) for thing, names in places.items())


def _parts(entry: Entry) -> Iterator[Entry]:
    for child in entry.children:
        yield child
        yield from _parts(child)


def _few(names: list[str]) -> str:
    if len(names) <= _MOST_PLACES:
        return " and ".join(names)
    return f"{', '.join(names[:_MOST_PLACES])} and {len(names) - _MOST_PLACES} more"
