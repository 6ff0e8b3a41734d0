"""The index of what can change what. Prices, offers and advice all ask it, and none works it out alone."""

from collections.abc import Hashable, Iterable, Iterator, Mapping

from catalog.rules.game import primitives as p
from catalog.rules.game.primitives import Condition, Effect, Limit, Query, Test, comparisons

# By what they change: a cost, a limit's id, visibility and so on.
Dependencies = Mapping[str, tuple[Query, ...]]

IDENTITY = "is"  # The field of a query that asks what something is, and counts nothing.


def dependencies_of(effects: Iterable[Effect], limits: Iterable[Limit] = ()) -> Dependencies:
    """The queries that these effects, and the bounds of these limits, rest on."""
    found: dict[str, dict[Query, None]] = {}
    for effect in effects:
        repeats = (query for repeat in effect.repeats for query in _unfolded(repeat.query))
        found.setdefault(effect.field, {}).update(dict.fromkeys((*_asked_by(effect.when), *repeats)))
    for limit in limits:
        if limit.when is not None:
            found.setdefault(limit.id, {}).update(dict.fromkeys(_asked_by(limit.when)))
    return {field: tuple(queries) for field, queries in found.items()}


def _asked_by(condition: Condition | None) -> Iterator[Query]:
    for query, test, _ in comparisons(condition):
        if test is Test.IS or test is Test.IS_NOT:
            yield query._replace(field=IDENTITY)
        elif test is not Test.BEFORE:
            yield from _unfolded(query)


def _unfolded(query: Query) -> Iterator[Query]:
    """A filter asks its own questions of each pick, which may be anywhere."""
    yield query
    yield from (each._replace(scope=p.ROSTER) for each in _asked_by(query.where))


def tags_counted(query: Query) -> tuple[Hashable, ...]:
    """What a pick must answer to, for its coming or going to change the query's answer."""
    field = query.field
    if field == p.PICKS and not query.percent:
        return (query.target, *query.also)
    is_fixed = field in (p.YEAR, p.FORCES, IDENTITY) or (field.startswith(p.LIMIT_OF) and not query.percent)
    return () if is_fixed else (p.ANY,)
