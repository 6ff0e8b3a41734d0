"""Finds what would make a pack wrong to play, before it is published."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from catalog.formats.documents import Path
from catalog.formats.packs import schema as s
from catalog.formats.packs.option_mistakes import mistakes_in_unit, option_mistakes
from catalog.formats.packs.option_sets import options_from, with_shared_options
from catalog.formats.packs.references import REFERENCES

_RANGES = (("least", "most"), ("least_models", "most_models"), ("in_service", "until"))

Known = dict[str, Collection[str]]


@dataclass(frozen=True)
class Mistake:
    path: Path  # Such as ("units", 0, "options", 2).
    message: str


def find_mistakes(pack: s.Pack) -> list[Mistake]:
    known: Known = {
        part: {item.id for item in getattr(pack, part)}
        for part in set(REFERENCES.values()) - {"categories", "models", "options"}
    }
    known["categories"] = pack.category_names()
    return [*_game(pack), *_parts(pack, pack, (), known, pack.name)]


def _game(pack: s.Pack) -> Iterator[Mistake]:
    if not pack.factions:
        yield Mistake(("factions",), "The game needs at least one faction.")
    if not pack.detachment_types:
        yield Mistake(("detachment_types",), f"The game needs at least one {pack.force_word} type.")
    categories = [each.id for each in (*pack.troop_types, *pack.availabilities)]
    categories += [s.training_category(level.id) for level in pack.training_levels]
    yield from _shared_ids([*categories, s.SPECIAL_ORDERS, s.HEROES], ("troop_types",), "categories")
    picks = [each.id for each in (*pack.units, *pack.special_orders)]
    if len({unit.id for unit in pack.units}) == len(pack.units):
        yield from _shared_ids(picks, ("special_orders",), "units or special orders")


def _shared_ids(ids: Iterable[str], path: Path, what: str) -> Iterator[Mistake]:
    for shared, count in Counter(ids).items():
        if count > 1:
            yield Mistake(path, f"Two {what} have the id “{shared}”.")


def _parts(pack: s.Pack, item: BaseModel, path: Path, known: Known, owner: str) -> Iterator[Mistake]:
    """Checks an item, then everything inside it."""
    owner = getattr(item, "name", owner)
    if isinstance(item, s.Unit):
        known = {**known, "models": {m.id for m in item.models}, "options": {o.id for o in item.options}}
        yield from _shared_options(pack, item, path)
        yield from _unit(pack, item, path)
    elif isinstance(item, s.OptionSet):
        known = {**known, "options": {option.id for option in item.options}}
    elif isinstance(item, s.Option):
        yield from (Mistake(path, message) for message in option_mistakes(item))
        if "models" not in known and (item.model or item.adds_model or item.for_every_of):
            advice = "Each unit says who takes the set. Put an option that needs a model in its unit."
            yield Mistake(path, f"{owner} is in an option set, so it cannot name a model. {advice}")
    elif isinstance(item, s.Alliance):
        owner = "An alliance"
        yield from _alliance(pack, item, path)
    elif isinstance(item, s.Limit):
        owner = "A limit"
        yield from _limit(pack, item, path)
    elif isinstance(item, s.SpecialOrder) and not item.detachment_types:
        yield Mistake(path, f"{owner} is open to no {pack.force_word} type, so no list could take it.")
    elif isinstance(item, s.Gap):
        owner = f"The gap “{item.id}”"
        if item.kind == "count" and not item.category:
            yield Mistake(path, f"{owner} is about a count, so it needs a category.")
    yield from _values(pack, item, path, known, owner)
    for field, value in item:
        if isinstance(value, list) and value and isinstance(value[0], BaseModel):
            labels = [getattr(part, "id", None) or getattr(part, "name", "").casefold() for part in value]
            yield from _shared_ids(filter(None, labels), (*path, field), field.replace("_", " "))
            for index, part in enumerate(value):
                yield from _parts(pack, part, (*path, field, index), known, owner)
        elif REFERENCES.get(field) in known and path:
            for reference in value if isinstance(value, list) else filter(None, [value]):
                if reference not in known[REFERENCES[field]]:
                    among = REFERENCES[field].replace("_", " ")
                    yield Mistake(
                        (*path, field), f"{owner} names “{reference}”, which is not among the {among}."
                    )


def _values(pack: s.Pack, item: Any, path: Path, known: Known, owner: str) -> Iterator[Mistake]:
    for low, high in _RANGES:
        least, most = getattr(item, low, None), getattr(item, high, None)
        if least is not None and most is not None and least > most:
            what = (
                "enters service after it leaves" if low == "in_service" else "has a minimum above its maximum"
            )
            yield Mistake((*path, low), f"{owner} {what} ({least} and {most}).")
    if isinstance(item, s.ModelWeapon) and item.weapon is None:
        yield Mistake(path, f"{owner} has a weapon that is no longer in the game.")
    if isinstance(item, s.Priced):
        if item.cost and not pack.costs:
            yield Mistake((*path, "cost"), f"{owner} has a cost, and the game has no costs.")
        yield from _names(item.other_costs, [cost.name for cost in pack.costs[1:]], path, owner, "other cost")
    if isinstance(item, s.Weapon | s.Profile):
        table = pack.table_of(item)
        if table is None and item.table in known["tables"]:
            yield Mistake((*path, "table"), f"{owner} uses “{item.table}”, a table of the wrong kind.")
        elif table or item.table is None:
            columns = [stat.name for stat in table.stats] if table else []
            yield from _names([*item.stats, *item.stat_readings], columns, (*path, "stats"), owner, "stat")
        yield from _names(item.stat_readings.values(), list(known["readings"]), path, owner, "reading")
    if isinstance(item, s.WeaponChange):
        for weapon in (each for each in pack.weapons if each.id == item.weapon):
            columns = [stat.name for stat in table.stats] if (table := pack.table_of(weapon)) else []
            yield from _names([*item.stat_shifts, *item.stat_values], columns, path, owner, "weapon stat")
    if isinstance(item, s.Option | s.HeroType):
        columns = [stat.name for table in pack.tables if not table.for_weapons for stat in table.stats]
        yield from _names(
            [*item.stat_shifts, *getattr(item, "stat_values", ())], columns, path, owner, "stat"
        )


def _names(used: Iterable[str], names: Sequence[str], path: Path, owner: str, what: str) -> Iterator[Mistake]:
    folded = {name.casefold() for name in names}
    for name in dict.fromkeys(used):
        if name.casefold() not in folded:
            yield Mistake(path, f"{owner} has the {what} “{name}”, which the game does not.")


def _unit(pack: s.Pack, written: s.Unit, path: Path) -> Iterator[Mistake]:
    unit = with_shared_options(pack, written)
    given = sum(model.count for model in unit.models)
    can_grow = not all(model.count for model in unit.models) or any(each.adds_model for each in unit.options)
    if unit.most_models is not None and given > unit.most_models:
        yield Mistake(
            path, f"{unit.name} comes with {given} models, and may have at most {unit.most_models}."
        )
    if unit.models and given < unit.least_models and not can_grow:
        yield Mistake(
            path, f"{unit.name} needs {unit.least_models} models, and has no way to get past {given}."
        )
    picked = [model.id for model in unit.models if not model.count]
    for kind in (picked, [option.id for option in unit.options]):
        if len(set(kind)) < len(kind):
            return  # Reported as it is for every other list.
    ids = [*picked, *(option.id for option in unit.options), *(hero.id for hero in pack.hero_types)]
    yield from _shared_ids(ids, path, f"of the models, options and hero types of {unit.name}")
    places = [(*path, "options", index) for index in range(len(written.options))]
    for index in range(len(written.option_sets)):
        places += [(*path, "option_sets", index) for _ in options_from(pack, written, index)]
    for place, option in zip(places, unit.options, strict=True):
        yield from (Mistake(place, message) for message in mistakes_in_unit(pack, unit, option))


def _shared_options(pack: s.Pack, unit: s.Unit, path: Path) -> Iterator[Mistake]:
    names = {each.id: each.name for each in pack.option_sets}
    taken = {option.id: "one of its own" for option in unit.options}
    for index, use in enumerate(unit.option_sets):
        here, name = (*path, "option_sets", index), names.get(use.option_set, use.option_set)
        if use in unit.option_sets[:index]:
            yield Mistake(here, f"{unit.name} has the option set {name} twice for the same models.")
            continue
        for key in dict.fromkeys(option.id for option in options_from(pack, unit, index)):
            if key in taken:
                message = f"{unit.name} gets the option “{key}” from {name}, and {taken[key]} has that id."
                yield Mistake(here, f"{message} Delete one, or give it another id.")
            taken[key] = f"one from {name}"


def _alliance(pack: s.Pack, alliance: s.Alliance, path: Path) -> Iterator[Mistake]:
    if alliance.faction in alliance.allies:
        yield Mistake(path, "An alliance has its own faction among the allies. Name only the others.")
    if not alliance.allies and (alliance.most_detachments, alliance.most_percent) != (None, None):
        yield Mistake(path, "An alliance limits its allies, and names none.")
    if not 0 <= (alliance.most_percent or 0) <= 100:
        yield Mistake((*path, "most_percent"), "The allies' share is from 0 to 100%.")
    if alliance.most_percent is not None and not pack.costs:
        yield Mistake(path, "An alliance goes by cost, and the game has no costs.")


def _limit(pack: s.Pack, limit: s.Limit, path: Path) -> Iterator[Mistake]:
    if not limit.categories and not limit.units:
        yield Mistake(path, "A limit does not say what it limits.")
    if limit.least is None and limit.most is None:
        yield Mistake(path, "A limit has neither a minimum nor a maximum.")
    if any(figure is not None and figure < 0 for figure in (limit.least, limit.most)):
        yield Mistake(path, "A limit is below zero.")
    if (limit.per is not None or limit.counted_by) and (limit.per or Decimal(0)) <= 0:
        yield Mistake(path, "A limit that goes by a number of something needs that number, above zero.")
    if limit.measure == "percent" and (limit.per or max(limit.least or 0, limit.most or 0) > 100):
        yield Mistake(path, "A share is at most 100%, and cannot also go by a number of something.")
    if not pack.costs and limit.goes_by_cost:
        yield Mistake(path, "A limit goes by cost, and the game has no costs.")
