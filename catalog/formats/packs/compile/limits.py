"""A pack's limits and gaps, for one detachment type."""

from collections.abc import Iterator

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.library import Library, force_id, unit_id
from catalog.formats.packs.sentences import limit_sentence
from catalog.rules import (
    Code,
    Effect,
    Entry,
    ForceType,
    Kind,
    Level,
    Limit,
    Op,
    Query,
    Repeat,
    by_field,
    literal,
    plain,
)
from catalog.rules import primitives as p


def force_type(library: Library, detachment: s.DetachmentType, categories: list[str]) -> ForceType:
    pack = library.pack
    # Each limit sits with the category that it is about, and the rest with the force itself.
    limits: dict[str, list[Limit]] = {key: [] for key in ("", *categories)}
    effects: list[Effect] = []
    for index, limit in enumerate(pack.limits):
        if applies(limit, detachment):
            home = limit.categories[0] if limit.categories else ""
            for compiled, growth in _limits(library, limit, f"limit:{index}"):
                limits.get(home, limits[""]).append(compiled)
                effects += growth
    for gap in open_gaps(pack, detachment):
        limits.get(gap.category or "", limits[""]).append(_gap(library, gap, detachment))
    names = pack.category_names()

    def entry(entry_id: str, key: str, name: str, kind: Kind, own: list[Limit]) -> Entry:
        ids = {limit.id for limit in own}
        moving = by_field(effect for effect in effects if effect.field in ids)
        return Entry(entry_id, key, name, kind, limits=tuple(own), effects=moving)

    says_what_it_is = pack.force_word.casefold() in detachment.name.casefold()
    return ForceType(
        entry(force_id(detachment.id), detachment.id, detachment.name, Kind.FORCE, limits[""]),
        tuple(entry(key, key, names[key], Kind.CATEGORY, limits[key]) for key in categories),
        suffix="" if says_what_it_is else pack.force_word,
    )


def applies(limit: s.Limit, detachment: s.DetachmentType) -> bool:
    return not limit.detachment_types or detachment.id in limit.detachment_types


def open_gaps(pack: s.Pack, detachment: s.DetachmentType) -> list[s.Gap]:
    """The gaps that no limit of this detachment type has closed."""
    limits = [limit for limit in pack.limits if applies(limit, detachment)]

    def is_closed(gap: s.Gap) -> bool:
        if gap.kind == "count":
            return any(gap.category in limit.categories and limit.most is not None for limit in limits)
        # A maximum says nothing of what a force must contain.
        minimums = [limit for limit in limits if limit.scope == "detachment" and limit.least is not None]
        return gap.kind == "slots" and bool(minimums)

    return [gap for gap in pack.gaps if not is_closed(gap)]


def _gap(library: Library, gap: s.Gap, detachment: s.DetachmentType) -> Limit:
    if gap.category:
        query = Query(p.FORCE, gap.category, deep=True)
    else:
        query = Query(p.FORCE, force_id(detachment.id), p.FORCES)
    return Limit(
        id=f"gap:{gap.id}",
        is_max=True,
        value=0,
        query=query,
        level=Level.UNCHECKED,
        code=Code.UNKNOWN_RULE,
        message=literal(gap.text),
        source=str(library.source(gap)),
        house_key=gap.category or "" if gap.kind == "count" else "",
    )


def _limits(library: Library, limit: s.Limit, limit_id: str) -> Iterator[tuple[Limit, list[Effect]]]:
    pack = library.pack
    scope = p.FORCE if limit.scope == "detachment" else p.ROSTER
    first, *others = (*limit.categories, *map(unit_id, limit.units))
    cost = library.cost_ids[0] if pack.costs else ""
    field = {"count": p.PICKS, "cost": cost, "percent": p.SIZE_OF + cost}[limit.measure]
    query = Query(scope, first, field, True, True, limit.measure == "percent", also=tuple(others))
    rule = literal(limit_sentence(pack, limit))
    has = "has $count" if limit.measure == "count" else f"spends $count {literal(pack.costs[0].name)}"
    for is_max, figure in ((False, limit.least), (True, limit.most)):
        if figure is None:
            continue
        own_id = f"{limit_id}/{'most' if is_max else 'least'}"
        moves = bool(limit.per) or limit.measure == "percent"
        against = f", and {'may have' if is_max else 'needs'} $bound" if moves else ""
        compiled = Limit(own_id, is_max, figure, query, message=f"{rule}. $holder {has}{against}.")
        compiled = compiled._replace(source=str(library.source(limit)))
        if not limit.per:
            yield compiled, []
            continue
        by = Query(scope, field=p.SIZE_OF + cost)
        if limit.per_category:
            by = Query(scope, limit.per_category, deep=True, child_forces=True)
        yield (
            compiled._replace(value=0),
            [Effect(Op.INCREMENT, own_id, plain(figure), repeats=(Repeat(by, limit.per),))],
        )
