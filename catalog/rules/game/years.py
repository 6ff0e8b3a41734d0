"""In Service years, as limits."""

from catalog.rules.findings import Code, Level
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Years
from catalog.rules.game.primitives import Comparison, Condition, Limit, Query, Test, literal, none_of

_YEAR = Query(p.ROSTER, field=p.YEAR)
_NO_YEAR = none_of(Comparison(_YEAR, Test.AT_LEAST, 0))


def year_limits(entry_id: str, name: str, years: Years, source: str) -> list[Limit]:
    name = literal(name)

    def forbid(rule: str, when: Condition | None, level: Level, code: Code, message: str) -> Limit:
        query = Query(p.PARENT, entry_id, shared=False)
        return Limit(f"{entry_id}/{rule}", True, 0, query, when, level, code, message, source)

    limits = []
    if years.start is None:
        message = f"The year in which the {name} entered service is not in the source."
        limits.append(forbid("from", None, Level.UNCHECKED, Code.UNKNOWN_YEAR, message))
    else:
        message = f"The {name} entered service in {years.start}, and this list is set in $year."
        too_early = Comparison(_YEAR, Test.LESS_THAN, years.start)
        limits.append(forbid("from", too_early, Level.PROBLEM, Code.IN_SERVICE, message))
    if years.until is not None:
        message = f"The {name} left service after {years.until}, and this list is set in $year."
        too_late = Comparison(_YEAR, Test.GREATER_THAN, years.until)
        limits.append(forbid("until", too_late, Level.PROBLEM, Code.IN_SERVICE, message))
    if years.start is not None or years.until is not None:
        message = "This list has no year, so In Service years are not checked."
        limits.append(forbid("no-year", _NO_YEAR, Level.UNCHECKED, Code.NO_YEAR, message))
    return limits
