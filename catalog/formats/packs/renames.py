"""Costs, stat columns and rules are known by their names, so what names them must follow a renaming."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from catalog.formats.packs import schema as s
from catalog.formats.packs.references import walk
from catalog.rules import Rule, find_trait

Renames = dict[str, str]  # From an old name, in lower case, to the new one.
_Values = dict[str, dict[Any, Any]]  # Under each name, the value that each item has.


def renamed_costs(old: s.Pack, new: s.Pack) -> Renames:
    """The first cost is a list's size, whatever it is called and however its figures have changed."""
    renames = _renamed(_costs(old), _costs(new))
    if old.costs and new.costs:
        was, now = old.costs[0].name.casefold(), new.costs[0].name
        if was not in _folded(new.costs) and now.casefold() not in _folded(old.costs):
            return {key: name for key, name in renames.items() if name != now} | {was: now}
    return renames


def renamed_stats(old: s.Pack, new: s.Pack, for_weapons: bool) -> Renames:
    before, after = _stats(old, for_weapons), _stats(new, for_weapons)
    return {
        was: now
        for key, table in before.items()
        for was, now in _renamed(table, after.get(key, {})).items()
        # A write-in does not say which table a value is in, and another may still have the name.
        if not any(was in map(str.casefold, other) for name, other in after.items() if name != key)
    }


def followed(values: Mapping[str, Any], renames: Renames) -> dict[str, Any]:
    """A value that already has the new name stays as it is, and then so does the one with the old."""
    taken = {name.casefold() for name in values} - renames.keys()
    free = {was: now for was, now in renames.items() if now.casefold() not in taken}
    return {free.get(name.casefold(), name): value for name, value in values.items()}


def retitled(trait: str, old: Iterable[Rule], names: Mapping[str, str]) -> str:
    """The trait under its rule's new name, with its value. `names` has the new ones, by their rules' ids."""
    found = find_trait(trait, old)
    if found.rule is None or (name := names.get(found.rule.id, found.rule.name)) == found.rule.name:
        return trait
    if not found.value:
        return name
    filled, has_place = re.subn(r"\bX\b", lambda _: found.value, name, count=1)
    if has_place:
        return filled[: s.LONGEST_NAME]
    # A size stands in front of any name. Another value has nowhere to go, and must not be lost.
    return f"{found.value} {name}"[: s.LONGEST_NAME] if trait.startswith(found.value) else trait


def _folded(items: Iterable[Any]) -> set[str]:
    return {each.name.casefold() for each in items}


def _renamed(old: _Values, new: _Values) -> Renames:
    """A name that has gone became the new one that has its values or, with none to go by, the next."""
    was, now = ({name.casefold() for name in each} for each in (old, new))
    gone = [name for name in old if name.casefold() not in now]
    added = [name for name in new if name.casefold() not in was]
    for a, values in old.items():  # Its old name may have passed to another.
        if values and new.get(a, values) != values:
            heirs = [b for b in new if new[b] == values != old.get(b)]
            gone, added = gone + [a] * bool(heirs), added + heirs
    alike = {(a, b): len(old[a].items() & new[b].items()) for a in gone for b in added}
    renames: Renames = {}
    for (a, b), count in sorted(alike.items(), key=lambda each: -each[1]):
        if (count or not old[a]) and a.casefold() not in renames and b not in renames.values():
            renames[a.casefold()] = b
    return renames


def _holders(pack: s.Pack) -> Iterable[tuple[Any, Any]]:
    """Everything in a pack, each under a key that it keeps when other things move."""
    keys: dict[Any, Any] = {(): ()}
    for path, item in walk(pack):
        keys[path] = (keys[path[:-2]], path[-2], getattr(item, "id", path[-1]))
        yield keys[path], item


def _costs(pack: s.Pack) -> _Values:
    values: dict[str, dict[Any, Any]] = defaultdict(dict)
    for key, item in _holders(pack):
        if isinstance(item, s.Priced) and pack.costs:
            for name, amount in {pack.costs[0].name: item.cost, **item.other_costs}.items():
                if amount:
                    values[name.casefold()][key] = amount
    return {cost.name: values[cost.name.casefold()] for cost in pack.costs}


def _stats(pack: s.Pack, for_weapons: bool) -> dict[str, _Values]:
    values: dict[tuple[str, str], dict[Any, Any]] = defaultdict(dict)
    for key, item in _holders(pack):
        if isinstance(item, s.Weapon | s.Profile) and (table := pack.table_of(item)):
            for name, value in item.stats.items():
                values[table.id, name.casefold()][key] = value
    return {
        table.id: {stat.name: values[table.id, stat.name.casefold()] for stat in table.stats}
        for table in pack.tables
        if table.for_weapons == for_weapons
    }
