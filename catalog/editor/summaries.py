"""A line about each item of a draft, for the pages that list them."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.text import Truncator

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.limits import applies
from catalog.formats.packs.sentences import alliance_sentence, further_terms, limit_sentence
from catalog.rules import plain, signed


def name_of(pack: s.Pack, item: Any) -> str:
    if isinstance(item, s.Limit):
        return limit_sentence(pack, item)
    if isinstance(item, s.Alliance):
        return alliance_sentence(pack, item)
    if isinstance(item, s.SharedOptions):
        return _names(pack.option_sets, item.option_set)
    if isinstance(item, s.Reading | s.Gap):
        return Truncator(item.text if isinstance(item, s.Gap) else item.we_use).chars(120)
    return str(item.name)


def summary_of(pack: s.Pack, item: Any, parent: Any = None) -> str:
    return Truncator(" · ".join(facts_of(pack, item, parent))).chars(160)


def facts_of(pack: s.Pack, item: Any, parent: Any = None) -> list[str]:
    return list(filter(None, _facts(pack, item, parent)))


def _names(items: Iterable[Any], *keys: str | None) -> str:
    return ", ".join(each.name for each in items if each.id in keys)


def _facts(pack: s.Pack, item: Any, parent: Any) -> Iterator[str]:
    if isinstance(item, s.Priced) and item.cost and pack.costs:
        yield f"{(signed if isinstance(item, s.Option) else plain)(item.cost)} {pack.costs[0].name}"
    if isinstance(item, s.Stat | s.Rule) and item.tracked:
        yield "Tracked with tick boxes"
    match item:
        case s.Unit():
            yield _names(pack.troop_types, item.troop_type)
            yield _names(pack.factions, *item.factions) or "Every faction"
        case s.UnitModel():
            yield f"{item.count} in the unit" if item.count else "Picked by the player"
            yield _names(pack.weapons, *(each.weapon for each in item.weapons))
        case s.Option():
            yield from _option(pack, item, parent)
        case s.OptionSet():
            yield ", ".join(option.name for option in item.options) or "No options yet"
        case s.SharedOptions():
            yield f"One model: {_names(parent.models, item.model)}" if item.model else "Whole unit"
        case s.Weapon() if table := pack.table_of(item):
            yield from (
                f"{stat.name} {item.stats[stat.name]}" for stat in table.stats if stat.name in item.stats
            )
            yield ", ".join(item.traits)
        case s.StatTable():
            yield "For weapons" if item.for_weapons else "For models"
            yield ", ".join(stat.name for stat in item.stats) or "No columns yet"
        case s.DetachmentType():
            yield from [limit_sentence(pack, each) for each in pack.limits if applies(each, item)] or [
                "No slots yet"
            ]
        case s.Rule() | s.HeroType() | s.SpecialOrder() | s.Scenario() | s.ScenarioRole():
            yield item.text
        case s.Reading():
            yield item.source_has


def _option(pack: s.Pack, option: s.Option, holder: s.Unit | s.OptionSet) -> Iterator[str]:
    unit = holder if isinstance(holder, s.Unit) else None
    if unit is None:
        yield "Per model" * option.per_model
    elif option.adds_model:
        yield f"Up to {option.most} more: {_names(unit.models, option.adds_model)}"
    elif option.model:
        takers = "One model" if option.team == 1 else f"A team of {option.team}"
        yield f"{takers}: {_names(unit.models, option.model)}"
    else:
        yield "Per model" if option.per_model else "Whole unit"
    for each in option.weapons:
        weapon = _names(pack.weapons, each.weapon) or "a deleted weapon"
        yield (
            f"Swaps {_names(pack.weapons, each.replaces)} for {weapon}" if each.replaces else f"Adds {weapon}"
        )
    yield from (f"{name} {signed(change)}" for name, change in option.stat_shifts.items())
    yield from (f"{name} becomes {value}" for name, value in option.stat_values.items())
    yield f"Gives up {_names(pack.weapons, *option.gives_up)}" if option.gives_up else ""
    yield from further_terms(pack, unit, option)
    so_many = f"Up to {option.group_most}" if option.group_most else "One"
    yield option.group and f"{so_many} of “{option.group}”"
    yield f"Requires {_names(holder.options, *option.requires)}" if option.requires else ""
    yield f"Excludes {_names(holder.options, *option.excludes)}" if option.excludes else ""
