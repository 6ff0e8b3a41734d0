"""A list for an event is on the event's data and under its rules, whatever its history holds."""

from dataclasses import replace
from decimal import Decimal

from armybuilder.lists.updates import moved_from
from catalog.games.rulebooks import rulebook_of
from catalog.models import Revision
from catalog.rules import Army, CostKind, EventRules, Rulebook, as_ruled


def under(army: Army, made_on: Revision, revision: Revision, rules: EventRules | None) -> Army:
    """The same choices on this data, under these rules."""
    if rules is None:
        return set_free(army, revision)
    army = army if made_on == revision else moved_from(made_on, army, revision)
    return replace(army, game=revision.game.slug, rules=rules)


def set_free(army: Army, revision: Revision) -> Army:
    """Out of its event, a list keeps the year and the limits that it was built to, as its own."""
    return replace(as_ruled(rulebook_of(revision), army), rules=None) if army.rules else army


def fixed_limit(rulebook: Rulebook, rules: EventRules | None, cost: CostKind | None) -> Decimal | None:
    limits = rules.limits.items() if rules and cost else ()
    return next((most for name, most in limits if rulebook.cost_named(name) == cost), None)
