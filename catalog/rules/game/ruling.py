"""Puts an event's year and limits in the place of a list's own."""

from dataclasses import replace

from catalog.rules.game.rulebook import Rulebook
from catalog.rules.lists.army import Army
from catalog.rules.lists.event_rules import EventRules


def is_for(rules: EventRules, rulebook: Rulebook) -> bool:
    return rules.game.casefold() in (rulebook.id.casefold(), rulebook.system_id.casefold() or None)


def as_ruled(rulebook: Rulebook, army: Army) -> Army:
    """The list with the year and limits that it is judged by. It is the same list where it has no rules."""
    rules = army.rules
    if rules is None or not is_for(rules, rulebook):
        return army

    def cost(name: str) -> object:
        return rulebook.cost_named(name) or name.casefold()

    costs, categories = set(map(cost, rules.limits)), set(map(str.casefold, rules.house_limits))
    limits = {name: most for name, most in army.limits.items() if cost(name) not in costs}
    house = {key: most for key, most in army.house_limits.items() if key.casefold() not in categories}
    return replace(
        army,
        year=rules.year or army.year,
        limits={**rules.limits, **limits},
        house_limits={**rules.house_limits, **house},
    )
