"""Adds a book's entries to a game. What the game has under the same name is the same thing."""

import pickle
from collections import defaultdict
from typing import Any

from pydantic import BaseModel

from catalog.formats.books.entries import PARTS, Book, Doubt, Entry
from catalog.formats.books.guide import NAMED_PARTS
from catalog.formats.books.words import is_same, squeezed
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id, taken_ids
from catalog.formats.packs.references import REFERENCES, walk
from catalog.formats.packs.starter import new_troop_type

Ids = dict[str, dict[str, str]]  # By part: an id in the entry, and that in the game.


def add_entry(game: s.Pack, entry: Entry, source: str = "") -> str:
    """Changes `game`, and gives the entry's id there. `source` is the book's name."""
    own, part = pickle.loads(pickle.dumps(entry.pack)), PARTS[entry.kind]  # A deep copy, five times as fast.
    item = next(each for each in getattr(own, part) if each.id == entry.key)
    game.costs = game.costs + own.costs[len(game.costs) :]
    game.has_years |= own.has_years
    ids: Ids = defaultdict(dict)
    for name in NAMED_PARTS:
        for each in getattr(own, name):
            if each is not item:
                ids[name][each.id] = _named(game, name, each, source)
    readings = list(game.readings)
    ids["readings"] = {each.id: _reading(game, each) for each in own.readings}
    old = _same(game, part, item, {ids["factions"][key] for key in getattr(item, "factions", ())})
    ids[part][item.id] = item.id = old.id if old else new_id(item.name, taken_ids(game, part))
    _place_stats(game, own, item)
    for holder in (item, *own.limits, *own.gaps):
        _rename(holder, ids)
    item.source = source
    _keep_clear_of_heroes(game, item)
    if isinstance(item, s.SpecialOrder) and not item.detachment_types:
        item.detachment_types = [each.id for each in game.detachment_types]
    _add_stats_changed(game, item)
    items = getattr(game, part)
    if old is None:
        items.append(item)
    elif _differences(game, old, item):
        items[items.index(old)] = item
    else:
        game.readings = readings
    game.limits += [limit for limit in own.limits if limit not in game.limits]
    for gap in own.gaps:
        if all(each.text != gap.text for each in game.gaps):
            game.gaps.append(gap.model_copy(update={"id": new_id(gap.id, taken_ids(game, "gaps"))}))
    return str(item.id)


def _keep_clear_of_heroes(game: s.Pack, item: Any) -> None:
    """A unit's picks share their ids with the hero types."""
    heroes = {hero.id for hero in game.hero_types}
    if not heroes:
        return
    ids: Ids = {}
    for part in ("models", "options"):
        ids[part] = {each.id: f"{each.id}-own" for each in getattr(item, part, ()) if each.id in heroes}
        for each in getattr(item, part, ()):
            each.id = ids[part].get(each.id, each.id)
    _rename(item, ids)


def mark_replacements(book: Book, game: s.Pack) -> None:
    """An entry that would take the place of another thing of the game is in doubt."""
    for entry in book.entries:
        part = PARTS[entry.kind]
        if not any(is_same(each.name, entry.name) for each in getattr(game, part)):
            continue
        after = game.model_copy(update={name: list(value) for name, value in game if isinstance(value, list)})
        after.tables = [table.model_copy(deep=True) for table in game.tables]
        after.rules = [rule.model_copy() for rule in game.rules]
        add_entry(after, entry)
        for old, new in zip(getattr(game, part), getattr(after, part), strict=False):
            if (
                old.id == new.id
                and old is not new
                and _has_content(old)
                and is_same(old.name, entry.name)
                and (differs := _differences(after, old, new))
            ):
                message = f"The game has {old.name} already, with other {differs}. Taking this replaces it."
                entry.doubts.append(Doubt(message=message, place=entry.place))


def _has_content(item: BaseModel) -> bool:
    return bool(item.model_dump(exclude_defaults=True).keys() - {"id", "name", "source"})


def _differences(game: s.Pack, old: Any, new: Any) -> str:
    """In figures. The game's own wording, and what it has besides, stay if the figures agree."""
    if not _has_content(old):
        return "details"
    if isinstance(old, s.Rule):
        return "" if old.text else "text"
    found = []
    for name, figures in (
        ("stats", _stats),
        ("prices", _prices),
        ("weapons", _weapons),
        ("options", _options),
    ):
        found += [name] if not figures(new) <= figures(old) else []
    return " and ".join(found)


def _all(item: Any) -> list[Any]:
    return [item, *(each for _, each in walk(item))]


def _stats(item: Any) -> set[object]:
    holders = [
        (getattr(each, "row", ""), getattr(each, "stats", None) or getattr(each, "stat_shifts", {}))
        for each in _all(item)
    ]
    return {
        (squeezed(row), name, squeezed(str(value))) for row, stats in holders for name, value in stats.items()
    }


def _prices(item: Any) -> set[object]:
    return {each.cost for each in _all(item) if getattr(each, "cost", None)}


def _weapons(item: Any) -> set[object]:
    return {each.weapon for each in _all(item) if isinstance(each, s.ModelWeapon)}


def _options(item: Any) -> set[object]:
    return set(range(len(getattr(item, "options", ()))))


def _same(game: s.Pack, part: str, item: Any, factions: set[str]) -> Any:
    """Two factions may each have a unit of one name."""
    key = squeezed(item.name)
    named = (each for each in getattr(game, part) if squeezed(each.name) == key)
    is_unit = isinstance(item, s.Unit)
    return next(
        (
            each
            for each in named
            if not (is_unit and factions and each.factions) or factions & set(each.factions)
        ),
        None,
    )


def _named(game: s.Pack, part: str, item: Any, source: str) -> str:
    items = getattr(game, part)
    old = _same(game, part, item, set())
    if isinstance(old, s.Rule) and item.text and not old.text:
        old.text, old.source = item.text, source
    if old is None:
        old = item.model_copy(update={"id": new_id(item.name, taken_ids(game, part))})
        if isinstance(old, s.Sourced):
            old.source = source
        items.append(new_troop_type(game, item.name) if part == "troop_types" else old)
        old = items[-1]
        if part == "availabilities":
            gap = f"What {old.name} allows is not in the pages."
            game.gaps.append(
                s.Gap(id=new_id(old.id, taken_ids(game, "gaps")), kind="count", category=old.id, text=gap)
            )
    return str(old.id)


def _reading(game: s.Pack, reading: s.Reading) -> str:
    for each in game.readings:
        if (each.source_has, each.we_use) == (reading.source_has, reading.we_use):
            return each.id
    game.readings.append(reading.model_copy(update={"id": new_id(reading.id, taken_ids(game, "readings"))}))
    return game.readings[-1].id


def _rename(item: BaseModel, ids: Ids) -> None:
    for each in _all(item):
        for field, value in vars(each).items():
            if not value or not (names := ids.get(REFERENCES.get(field, ""))):
                continue
            if isinstance(value, str):
                setattr(each, field, names.get(value, value))
            elif isinstance(value, list) and isinstance(value[0], str):
                setattr(each, field, sorted({names.get(key, key) for key in value}))
        if isinstance(each, s.Stats) and "readings" in ids:
            each.stat_readings = {name: ids["readings"][key] for name, key in each.stat_readings.items()}


def _place_stats(game: s.Pack, own: s.Pack, item: Any) -> None:
    """Puts each row of stats in the game's tables."""
    tables = {table.id: table for table in own.tables}
    if isinstance(item, s.Weapon) and item.table:
        table = _tables_for(game, tables[item.table])[0]
        item.table, item.stats, item.stat_readings = (
            table.id,
            _in(table, item.stats),
            _in(table, item.stat_readings),
        )
    for model in getattr(item, "models", ()):
        model.profiles = [
            s.Profile(
                table=table.id,
                row=each.row,
                stats=_in(table, each.stats),
                stat_readings=_in(table, each.stat_readings),
            )
            for each in model.profiles
            for table in _tables_for(game, tables[each.table])
        ]


def _in(table: s.StatTable, values: dict[str, str]) -> dict[str, str]:
    names = {squeezed(stat.name): stat.name for stat in table.stats}
    return {names[squeezed(name)]: value for name, value in values.items() if squeezed(name) in names}


def _columns(table: s.StatTable) -> set[str]:
    return {squeezed(stat.name) for stat in table.stats}


def _tables_for(game: s.Pack, own: s.StatTable) -> list[s.StatTable]:
    """The tables that together have these columns. None in use gains one, which its rows would lack."""
    tables = [table for table in game.tables if table.for_weapons == own.for_weapons]
    left, chosen = _columns(own), []
    while left:
        covering = [
            table for table in tables if left <= _columns(table) and len(left) >= 0.5 * len(table.stats)
        ]
        within = [
            table for table in tables if table.stats and _columns(table) <= left and not own.for_weapons
        ]
        table = min(covering, key=lambda each: len(each.stats), default=None) or max(
            within, key=lambda each: len(each.stats), default=None
        )
        if table is None:
            table = next((each for each in tables if not each.stats), None) or _new_table(game, own)
            table.stats = [stat for stat in own.stats if squeezed(stat.name) in left]
        chosen.append(table)
        left -= _columns(table)
    return chosen


def _new_table(game: s.Pack, own: s.StatTable) -> s.StatTable:
    key = new_id(own.name, taken_ids(game, "tables"))
    game.tables.append(
        s.StatTable(id=key, name=key.replace("-", " ").capitalize(), for_weapons=own.for_weapons)
    )
    return game.tables[-1]


def _add_stats_changed(game: s.Pack, item: Any) -> None:
    """A hero type may be taken before any unit has brought the stat that it changes."""
    tables = [table for table in game.tables if not table.for_weapons]
    known = {column for table in tables for column in _columns(table)}
    changed = [
        name for each in _all(item) if isinstance(each, s.HeroType | s.Option) for name in each.stat_shifts
    ]
    if new := [s.Stat(name=name) for name in dict.fromkeys(changed) if squeezed(name) not in known]:
        _tables_for(game, s.StatTable(id="profile", name="Profile", stats=new))
