"""A pack's limits, as an army book would print them."""

from decimal import Decimal

from catalog.formats.packs.schema import Limit, Pack
from catalog.rules import plain


def limit_sentence(pack: Pack, limit: Limit) -> str:
    """Such as "1–3 Infantry per detachment" or "At most 25% of points on Armour"."""
    categories = pack.category_names()
    units = {unit.id: unit.name for unit in pack.units}
    names = [categories.get(key, key) for key in limit.categories] + [
        units.get(key, key) for key in limit.units
    ]
    what = f"{_listed(names, 'and')} together" if len(names) > 1 else "".join(names)
    cost = pack.costs[0].name if pack.costs else "points"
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
        each = categories.get(limit.per_category, limit.per_category) if limit.per_category else cost
        where = f" in each {force}" if limit.scope == "detachment" else ""
        return f"{span} {what} per {'' if limit.per == 1 else _figure(limit.per) + ' '}{each}{where}"
    if limit.scope == "list" and limit.most == 1 and not limit.least and limit.measure == "count":
        return f"{what}: once per list"
    return f"{span} {what} per {force if limit.scope == 'detachment' else 'list'}"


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
