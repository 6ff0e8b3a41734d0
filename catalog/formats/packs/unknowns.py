"""The values that a pack leaves out, for its author to fill."""

from collections.abc import Iterator
from dataclasses import dataclass

from catalog.formats.documents import Path
from catalog.formats.packs import schema as s
from catalog.formats.packs.references import at, walk


@dataclass(frozen=True)
class Unknown:
    path: Path
    field: str
    what: str
    unchecked: bool  # Whether it keeps a list that takes the entry from being plainly legal.


def find_unknowns(pack: s.Pack) -> list[Unknown]:
    found: list[Unknown] = []
    for path, item in walk(pack):
        unit = at(pack, path[:2])
        if pack.costs and _lacks_cost(item):
            found.append(Unknown(path, "cost", "cost", True))
        if pack.has_years and _lacks_year(item, unit):
            found.append(Unknown(path, "in_service", "In Service year", True))
        if isinstance(item, s.Unit) and not item.troop_type and pack.goes_by_troop_type:
            found.append(Unknown(path, "troop_type", pack.type_word, True))
        found += [Unknown(path, field, what, False) for field, what in _blanks(pack, item)]
    return found


def _lacks_cost(item: object) -> bool:
    if isinstance(item, s.Unit):
        return item.lacks_cost
    if isinstance(item, s.UnitModel) and item.count:
        return False  # Its unit answers for it.
    return isinstance(item, s.Priced) and item.cost is None


def _lacks_year(item: object, unit: s.Unit) -> bool:
    if isinstance(item, s.UnitModel):
        return not (item.count or item.in_service or unit.in_service)
    return isinstance(item, s.Unit) and item.lacks_year


def _blanks(pack: s.Pack, item: object) -> Iterator[tuple[str, str]]:
    has_tables = any(table.stats and not table.for_weapons for table in pack.tables)
    if isinstance(item, s.Unit | s.UnitModel):
        if has_tables and not (item.models if isinstance(item, s.Unit) else item.profiles):
            yield "stats", "profile"
    elif isinstance(item, s.Weapon | s.Profile) and (table := pack.table_of(item)):
        given = {name.casefold() for name, value in item.stats.items() if value}
        if missing := [stat.name for stat in table.stats if stat.name.casefold() not in given]:
            yield "stats", ", ".join(missing) if given else "profile"
    elif isinstance(item, s.Rule) and not item.text:
        yield "text", "rule text"
