"""A list's own settings and its leader's alliances, as the ordinary limits of the list as a whole."""

from collections.abc import Iterator

from catalog.rules.evaluation.nodes import Roster
from catalog.rules.game import primitives as p
from catalog.rules.game.primitives import Limit, Query, literal
from catalog.rules.game.rulebook import Category

COST_LIMIT = "cost-limit"
HOUSE_LIMIT = "house-limit"
HOUSE_SOURCE = "House limit"


def list_limits(roster: Roster) -> Iterator[Limit]:
    names = {cost.id: cost.name for cost in roster.rulebook.costs}
    rules = roster.rules
    for key, most in roster.limits.items():
        source = rules.source if rules and is_events_cost(roster, key) else ""
        message = f"This list costs $count {literal(names[key])}, $excess over its limit of $bound."
        yield Limit(
            COST_LIMIT, True, most, Query(p.ROSTER, p.ANY, key, True, True), message=message, source=source
        )
    if roster.forces:
        yield from roster.forces[0].faction.as_leader
    for key, count in roster.ruled.house_limits.items():
        if category := house_category(roster, key):
            what = literal(category.counted_as or category.name)
            message = f"The house limit on {what} is $bound, and this list has $count."
            # A unit whose models share its category counts once.
            query = Query(p.ROSTER, key, deep=True, child_forces=True, outermost=True)
            source = rules.source if rules and key in rules.house_limits else HOUSE_SOURCE
            yield Limit(HOUSE_LIMIT, True, count, query, message=message, source=source, house_key=key)


def is_events_cost(roster: Roster, cost_id: str) -> bool:
    """Whether the limit on this cost is an event's, and so not the player's to change."""
    costs = map(roster.rulebook.cost_named, roster.rules.limits if roster.rules else ())
    return any(cost and cost.id == cost_id for cost in costs)


def house_category(roster: Roster, key: str) -> Category | None:
    factions = [force.faction for force in roster.all_forces()] or [roster.rulebook.common]
    return next((each.codex.categories[key] for each in factions if key in each.codex.categories), None)
