"""Conditions that may already be settled when a pack is compiled. Settled parts drop out."""

from collections.abc import Iterable, Sequence

from catalog.rules import Condition, all_of, any_of, none_of
from catalog.rules import primitives as p

Truth = Condition | bool


def both(*parts: Truth) -> Truth:
    return so_many(parts, len(parts))


def either(*parts: Truth) -> Truth:
    return so_many(parts, 1)


def unless(part: Truth) -> Truth:
    return not part if isinstance(part, bool) else none_of(part)


def so_many(parts: Sequence[Truth], least: int) -> Truth:
    """That at least so many of the parts hold."""
    unsettled = tuple(part for part in parts if not isinstance(part, bool))
    least -= sum(part is True for part in parts)
    if least <= 0 or least > len(unsettled):
        return least <= 0
    if least == len(unsettled):
        return all_of(*unsettled)
    return any_of(*unsettled) if least == 1 else p.Some(unsettled, least)


def outnumber(gains: Iterable[Truth], losses: Sequence[Truth], by: int = 1) -> Truth:
    """That more of the gains hold than of the losses, by at least so many."""
    return so_many([*gains, *map(unless, losses)], len(losses) + by)


def as_condition(truth: Truth) -> Condition | None:
    """For the `when` of a limit or an effect, which the caller leaves out if it never holds."""
    assert truth is not False
    return None if truth is True else truth
