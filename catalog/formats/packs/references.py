"""What in a pack points at what."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from catalog.formats.documents import Path
from catalog.formats.packs import schema as s

# The part of a pack that each kind of reference points into.
REFERENCES = {
    "readings": "readings",
    "faction": "factions",
    "factions": "factions",
    "troop_type": "troop_types",
    "troop_types": "troop_types",
    "availability": "availabilities",
    "training": "training_levels",
    "detachment_types": "detachment_types",
    "table": "tables",
    "rules": "rules",
    "see_also": "rules",
    "weapon": "weapons",
    "weapons": "weapons",
    "replaces": "weapons",
    "gives_up": "weapons",
    "allies": "factions",
    "option_set": "option_sets",
    "units": "units",
    "free_units": "units",
    "categories": "categories",
    "category": "categories",
    "per_category": "categories",
    "per_categories": "categories",
    "model": "models",
    "adds_model": "models",
    "for_every_of": "models",
    "requires": "options",
    "excludes": "options",
}
# Without these references, what holds them still means what it did, less the thing that is gone.
_CAN_GO = {"readings", "rules", "see_also", "weapon", "weapons", "free_units", "excludes"}
# Left empty, these mean "all", or leave a limit about nothing.
_KEEP_ONE = {"factions", "troop_types", "detachment_types", "units"}


@dataclass(frozen=True)
class Use:
    path: Path
    holds: bool  # Whether the thing cannot be deleted while this use stands.


def walk(item: BaseModel, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Everything inside an item, at any depth."""
    for field, value in vars(item).items():
        if isinstance(value, list):
            for index, part in enumerate(value):
                if isinstance(part, BaseModel):
                    yield (*path, field, index), part
                    yield from walk(part, (*path, field, index))


def at(pack: s.Pack, path: Path) -> Any:
    item: Any = pack
    for step in path:
        item = item[step] if isinstance(step, int) else getattr(item, step)
    return item


def uses_of(pack: s.Pack, path: Path) -> list[Use]:
    """What would lose something if the item at `path` were deleted."""
    target = at(pack, path)
    # Models and options are named only from inside their own unit or set.
    within = path[:2] if isinstance(target, s.UnitModel | s.Option) else ()
    uses = []
    for place, item in walk(at(pack, within), within):
        if place[: len(path)] != path and (holds := list(_uses(pack, item, target, path))):
            uses.append(Use(place, any(holds)))
    return uses


def _uses(pack: s.Pack, item: Any, target: Any, path: Path) -> Iterator[bool]:
    if isinstance(target, s.CostKind):
        yield from _cost_uses(item, target, is_first=path[-1] == 0)
    elif isinstance(target, s.Stat):
        yield from _stat_uses(pack, item, target, at(pack, path[:2]))
    elif not isinstance(target, s.Limit | s.Gap | s.ScenarioRole | s.Alliance | s.SharedOptions):
        yield from _references(item, str(path[-2]), target.id)
        if isinstance(target, s.TroopType | s.Availability):
            yield from _references(item, "categories", target.id)
        elif isinstance(target, s.TrainingLevel):
            yield from _references(item, "categories", s.training_category(target.id))
        elif isinstance(target, s.Reading) and target.id in getattr(item, "stat_readings", {}).values():
            yield False
        elif isinstance(target, s.StatTable) and isinstance(item, s.Weapon):
            if item.stats and pack.table_of(item) is target:
                yield True
        elif isinstance(target, s.StatTable):
            yield from (True for stat in target.stats for _ in _stat_uses(pack, item, stat, target))


def _references(item: BaseModel, part: str, key: str) -> Iterator[bool]:
    for field, value in item:
        if REFERENCES.get(field) == part and (key in value if isinstance(value, list) else key == value):
            if isinstance(item, s.SpecialOrder) and field == "detachment_types":
                yield False  # Here an empty list means none.
            else:
                yield len(value) == 1 if field in _KEEP_ONE else field not in _CAN_GO


def _cost_uses(item: Any, cost: s.CostKind, is_first: bool) -> Iterator[bool]:
    if isinstance(item, s.Priced) and (item.cost if is_first else _has(item.other_costs, cost.name)):
        yield False
    if isinstance(item, s.Limit) and is_first and item.goes_by_cost:
        yield True
    if isinstance(item, s.Alliance) and is_first and item.most_percent is not None:
        yield True


def _stat_uses(pack: s.Pack, item: Any, stat: s.Stat, table: s.StatTable) -> Iterator[bool]:
    if isinstance(item, s.Weapon | s.Profile):
        if pack.table_of(item) is table and _has(item.stats, stat.name):
            yield False
    elif isinstance(item, s.WeaponChange):
        changed = (each for each in pack.weapons if each.id == item.weapon and pack.table_of(each) is table)
        if any(changed) and _has({**item.stat_shifts, **item.stat_values}, stat.name):
            yield False
    elif isinstance(item, s.Option | s.HeroType) and not table.for_weapons:
        others = [each for each in pack.tables if each is not table and not each.for_weapons]
        elsewhere = {column.name: None for each in others for column in each.stats}
        changes = {**item.stat_shifts, **getattr(item, "stat_values", {})}
        if _has(changes, stat.name) and not _has(elsewhere, stat.name):
            yield False


def _has(values: dict[str, Any], name: str) -> bool:
    return any(key.casefold() == name.casefold() for key in values)
