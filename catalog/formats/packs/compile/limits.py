"""A pack's limits and gaps, for one detachment type, and its alliances."""

from collections.abc import Iterator

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.library import Library, faction_id, force_id, force_is, unit_id
from catalog.formats.packs.sentences import alliance_sentence, allies_sentence, limit_sentence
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
    none_of,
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
    """The gaps that no limit of this detachment type has closed for every faction."""

    def is_closed(gap: s.Gap) -> bool:
        closing = _closing(pack, gap, detachment)
        everyone = {each.id for each in pack.factions}
        return bool(closing) and {key for limit in closing for key in limit.factions or everyone} == everyone

    return [gap for gap in pack.gaps if not is_closed(gap)]


def _closing(pack: s.Pack, gap: s.Gap, detachment: s.DetachmentType) -> list[s.Limit]:
    limits = [limit for limit in pack.limits if applies(limit, detachment)]
    if gap.kind == "count":
        return [limit for limit in limits if gap.category in limit.categories and limit.most is not None]
    # A maximum says nothing of what a force must contain.
    minimums = [limit for limit in limits if limit.scope == "detachment" and limit.least is not None]
    return minimums if gap.kind == "slots" else []


def _gap(library: Library, gap: s.Gap, detachment: s.DetachmentType) -> Limit:
    closed_for = [each for limit in _closing(library.pack, gap, detachment) for each in limit.factions]
    if about := [*filter(None, [gap.category]), *map(unit_id, gap.units)]:
        query = Query(p.FORCE, about[0], deep=True, also=tuple(about[1:]))
    else:
        query = Query(p.FORCE, force_id(detachment.id), p.FORCES)
    return Limit(
        id=f"gap:{gap.id}",
        is_max=True,
        value=0,
        query=query,
        when=none_of(force_is(*map(faction_id, closed_for))) if closed_for else None,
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
    when = force_is(*map(faction_id, limit.factions)) if limit.factions else None
    # Across a list, a faction's limit counts nothing in another faction's detachments.
    theirs = when if limit.scope == "list" else None
    query = query._replace(where=theirs)
    rule = literal(limit_sentence(pack, limit))
    has = "has $count" if limit.measure == "count" else f"spends $count {literal(pack.costs[0].name)}"
    for is_max, figure in ((False, limit.least), (True, limit.most)):
        if figure is None:
            continue
        own_id = f"{limit_id}/{'most' if is_max else 'least'}"
        moves = bool(limit.per) or limit.measure == "percent"
        against = f", and {'may have' if is_max else 'needs'} $bound" if moves else ""
        compiled = Limit(own_id, is_max, figure, query, message=f"{rule}. $holder {has}{against}.")
        compiled = compiled._replace(when=when, source=str(library.source(limit)))
        if moves or limit.factions:
            compiled = compiled._replace(reason=f"{limit_sentence(pack, limit)}.")
        if not limit.per:
            yield compiled, []
            continue
        by = Query(scope, field=p.SIZE_OF + cost)
        if counted := limit.counted_by:
            by = Query(scope, counted[0], deep=True, child_forces=True, also=tuple(counted[1:]), where=theirs)
        yield (
            compiled._replace(value=0),
            [Effect(Op.INCREMENT, own_id, plain(figure), repeats=(Repeat(by, limit.per),))],
        )


def alliance_limits(library: Library, leader: s.Faction) -> Iterator[Limit]:
    """Those of a list whose first detachment is of this faction."""
    pack = library.pack
    own = [each for each in pack.alliances if each.faction == leader.id]
    welcome = {leader.id, *(key for each in own for key in each.allies)}
    if pack.alliances and (barred := [each.id for each in pack.factions if each.id not in welcome]):
        first = f"{leader.name} lead this list, as its first {pack.force_word}"
        message = literal(f"{first}. {allies_sentence(pack, leader)}.")
        limit = Limit("allies", True, 0, _forces_of(barred), code=Code.NOT_ELIGIBLE, message=message)
        yield limit._replace(source=str(library.source(*own)))
    for index, alliance in enumerate(own):
        rule, source = f"{alliance_sentence(pack, alliance)}.", str(library.source(alliance))
        if alliance.allies and alliance.most_detachments is not None:
            most, query = alliance.most_detachments, _forces_of(alliance.allies)
            message = f"{literal(rule)} This list has $count."
            yield Limit(f"allies:{index}/most", True, most, query, message=message, source=source)
        if alliance.allies and alliance.most_percent is not None:
            allied, share = force_is(*map(faction_id, alliance.allies)), alliance.most_percent
            query = Query(p.ROSTER, p.ANY, p.SIZE_OF + library.cost_ids[0], True, True, True, where=allied)
            message = literal(rule) + f" They cost $count {literal(pack.costs[0].name)}, and may cost $bound."
            yield Limit(
                f"allies:{index}/share", True, share, query, message=message, source=source, reason=rule
            )


def _forces_of(factions: list[str]) -> Query:
    first, *others = map(faction_id, factions)
    return Query(p.ROSTER, first, p.FORCES, child_forces=True, also=tuple(others))
