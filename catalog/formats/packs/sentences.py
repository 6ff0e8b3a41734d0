"""A pack's limits, alliances and options, as an army book would print them."""

from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal

from catalog.formats.packs.schema import Alliance, Faction, Limit, Named, Option, Pack, Unit
from catalog.rules import plain, signed


def limit_sentence(pack: Pack, limit: Limit) -> str:
    """Such as "1–3 Infantry per detachment" or "At most 25% of points on Armour"."""
    factions = _listed(_names(pack.factions, limit.factions), "and")
    return f"{_limit(pack, limit)}, for {factions}" if factions else _limit(pack, limit)


def _limit(pack: Pack, limit: Limit) -> str:
    categories = pack.category_names()
    units = {unit.id: unit.name for unit in pack.units}
    names = [categories.get(key, key) for key in limit.categories] + [
        units.get(key, key) for key in limit.units
    ]
    what = f"{_listed(names, 'and')} together" if len(names) > 1 else "".join(names)
    cost = _cost_name(pack)
    types = [each.name for each in pack.detachment_types if each.id in limit.detachment_types]
    force = (
        f"{_listed(types, 'or')} {pack.force_word}"
        if len(pack.detachment_types) > 1 and types
        else pack.force_word
    )
    span = _span(limit)
    if limit.measure == "percent":
        where = f" in each {force}" if limit.scope == "detachment" else ""
        return f"{span}% of {cost} on {what}{where}"
    if limit.measure == "cost":
        what = f"{cost} on {what}"
    if limit.per:
        each = _listed([categories.get(key, key) for key in limit.counted_by], "or") or cost
        where = f" in each {force}" if limit.scope == "detachment" else ""
        return f"{span} {what} per {'' if limit.per == 1 else _figure(limit.per) + ' '}{each}{where}"
    if limit.scope == "list" and limit.most == 1 and not limit.least and limit.measure == "count":
        return f"{what}: once per list"
    return f"{span} {what} per {force if limit.scope == 'detachment' else 'list'}"


def alliance_sentence(pack: Pack, alliance: Alliance) -> str:
    """Such as "A may bring 1 allied detachment of B, for at most 25% of points"."""
    leader = "".join(_names(pack.factions, [alliance.faction]))
    allies, most = _listed(_names(pack.factions, alliance.allies), "or"), alliance.most_detachments
    if not allies:
        return f"{leader} take no allies"
    forces = f"allied {pack.force_word}{'s' * (most != 1)}"
    sentence = f"{leader} may bring {forces if most is None else f'{most} {forces}'} of {allies}"
    if alliance.most_percent is None:
        return sentence
    return f"{sentence}, for at most {_figure(alliance.most_percent)}% of {_cost_name(pack)}"


def allies_sentence(pack: Pack, leader: Faction) -> str:
    keys = [key for each in pack.alliances if each.faction == leader.id for key in each.allies]
    allies = _listed(_names(pack.factions, keys), "and")
    return f"{leader.name} ally only with {allies}" if allies else f"{leader.name} take no allies"


def allies_text(pack: Pack, leader: Faction) -> str:
    """All that the game says of a faction's allies. Empty in a game with no alliances."""
    own = [alliance_sentence(pack, each) for each in pack.alliances if each.faction == leader.id]
    return f"{'. '.join(own or [allies_sentence(pack, leader)])}." if pack.alliances else ""


def ratio_text(unit: Unit | None, option: Option) -> str:
    """Such as "1 for every 5 models"."""
    kind = "".join(_names(unit.models if unit else (), [option.for_every_of]))
    if option.for_every == 1:
        return f"{option.most} for each {kind or 'model'}"
    return f"{option.most} for every {option.for_every} {f'× {kind}' if kind else 'models'}"


def option_terms(pack: Pack, unit: Unit, option: Option) -> str:
    """What a player needs to know of an option, and cannot tell from its name, price and count."""
    # A picked model's options are listed under it.
    taker = "".join(_names((model for model in unit.models if model.count), [option.model]))
    taker = f"{option.team} × {taker}" if option.team > 1 else taker
    lost = _listed(_names(pack.weapons, option.replaced), "and")
    terms = [
        f"for {taker}" if taker and (option.team > 1 or len(unit.models) > 1) else "",
        lost and f"in place of {'each one’s ' * (option.team > 1)}{lost}",
        f"{signed(option.cost)} per model" if option.per_model and option.cost else "",
    ]
    return " · ".join(filter(None, (*terms, *further_terms(pack, unit, option))))


def further_terms(pack: Pack, unit: Unit | None, option: Option) -> Iterator[str]:
    """What it does to weapons' stats, and what limits it besides its own `most`."""
    for change in option.weapon_changes:
        stats = [f"{name} {value}" for name, value in change.stat_values.items()]
        stats += [f"{name} {signed(shift)}" for name, shift in change.stat_shifts.items()]
        yield f"{''.join(_names(pack.weapons, [change.weapon]))}: {', '.join(stats)}"
    if option.for_every:
        yield ratio_text(unit, option)
    for most, place in ((option.most_per_unit, "unit"), (option.most_per_list, "list")):
        if most is not None:
            yield f"{'once' if most == 1 else f'at most {most}'} per {place}"


def _names(items: Iterable[Named], keys: Collection[str | None]) -> list[str]:
    return [each.name for each in items if each.id in keys]


def _cost_name(pack: Pack) -> str:
    return pack.costs[0].name if pack.costs else "points"


def _span(limit: Limit) -> str:
    least, most = limit.least, limit.most
    if most is None:
        return f"At least {_figure(least or Decimal(0))}"
    if not least:
        return f"At most {_figure(most)}"
    return f"Exactly {_figure(most)}" if least == most else f"{_figure(least)}–{_figure(most)}"


def _figure(number: Decimal) -> str:
    return f"{Decimal(plain(number)):,}"


def _listed(names: list[str], word: str) -> str:
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else "".join(names)
