"""The choices that a new list's settings need, as questions with answers. One answer may bring up another."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from typing import NamedTuple

from catalog.rules.building import choices
from catalog.rules.building.offers import (
    Offer,
    OfferGroup,
    category_span,
    flattened,
    offers_for,
)
from catalog.rules.building.prices import Pricer
from catalog.rules.evaluation.costs import Costs
from catalog.rules.evaluation.effects import is_hidden, name_of
from catalog.rules.evaluation.event_limits import is_banned
from catalog.rules.evaluation.limits import count_limits, imagine
from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.evaluation.settings import is_setting_slot, setting_name, settings_of
from catalog.rules.evaluation.sizes import named_size
from catalog.rules.evaluation.tree import build
from catalog.rules.game.rulebook import Rulebook
from catalog.rules.lists import changes
from catalog.rules.lists.army import Army

_MOST_CHOICES = 16
_MOST_OF_ONE_CHOICE = 4  # A choice of more things than this is left to the builder.


class Option(NamedTuple):
    id: str
    name: str
    costs: Costs


@dataclass(frozen=True)
class Question:
    key: str  # The same for each faction that shares the choice, so that an answer outlasts a change.
    label: str
    options: tuple[Option, ...]
    answer: str  # An option's id. Empty for none.
    is_required: bool
    is_size: bool


class _Choice(NamedTuple):
    key: str
    label: str
    holder: Node
    offers: list[Offer]
    least: int
    held: Sequence[Node]  # What is chosen now, even if the data has since hidden it.


def answered(
    rulebook: Rulebook, army: Army, answers: Mapping[str, str], limit: Decimal | None = None
) -> tuple[Army, list[Question]]:
    """The list with its settings made, and what was asked. A missing or unfit answer gets a default."""
    asked: dict[str, list[Question]] = {}
    # A late answer may rule an earlier one out, so a second round looks at each again.
    for _ in range(2):
        before, done = army, set[str]()
        while len(done) < _MOST_CHOICES:
            found = _choices_in(build(rulebook, army))
            if (choice := next((each for each in found if each.key not in done), None)) is None:
                break
            done.add(choice.key)
            asked[choice.key] = _questions(choice, answers, limit)
            army = _with(choice, [question.answer for question in asked[choice.key]])
        asked = {key: questions for key, questions in asked.items() if key in done}
        if army == before:
            break
    # The data brings some settings to an empty force, such as a notice, that it hides in any other.
    for force in build(rulebook, army).all_forces():
        for setting in filter(is_hidden, settings_of(force)):
            army = changes.remove(army, setting.uid)
    if army.rules:
        army = _without_banned_presets(rulebook, army)
    return army, [each for some in asked.values() for each in some if len(each.options) > len(some)]


def _without_banned_presets(rulebook: Rulebook, army: Army) -> Army:
    """A list for an event does not start with a switch on that the event bans."""
    while True:
        presets = (pick for pick in build(rulebook, army).all_picks() if pick.entry.is_preset)
        if (banned := next(filter(is_banned, presets), None)) is None:
            return army
        army = changes.remove(army, banned.uid)


def _choices_in(roster: Roster) -> Iterator[_Choice]:
    pricer = Pricer(roster)
    for force in roster.all_forces():
        yield from _choices_of_force(force, pricer)
        for setting in settings_of(force):
            if not is_hidden(setting):
                yield from _choices_inside(setting, "", pricer)


def _choices_of_force(force: ForceNode, pricer: Pricer) -> Iterator[_Choice]:
    """Where a force needs one of a category, and all of those are settings."""
    for category in force.type.categories if force.type else ():
        if not category.may_be_required or not (least := category_span(force, category.id).least):
            continue
        slots = [slot for slot in force.menu.slots.values() if category.id in slot.categories]
        if all(is_setting_slot(slot, force) for slot in slots):
            nodes = [node for slot in slots if not is_hidden(node := imagine(slot, force))]
            offers = [Offer(force, node, pricer) for node in nodes if not node.entry.may_be_required]
            least -= sum(len(force.matching(node.slot)) for node in nodes if node.entry.may_be_required)
            if offers and 0 < least <= _MOST_OF_ONE_CHOICE:
                held = [node for offer in offers for node in offer.picked]
                yield _Choice(category.id, category.name, force, offers, least, held)


def _choices_inside(holder: Node, path: str, pricer: Pricer) -> Iterator[_Choice]:
    is_setting, path = not path, f"{path}/{holder.entry.id}"
    groups = list(_groups_to_ask(holder, offers_for(holder, pricer)))
    for group, least in groups:
        offers = [offer for offer in flattened(group.members) if not is_hidden(offer.node)]
        own = setting_name(holder) if is_setting else name_of(holder)
        # Such as "Formations: Orcs" in "Formation", where the setting's own name says it better.
        is_all_of_it = len(holder.menu.top) == 1 or (len(groups) == 1 and group.name.startswith(own))
        if offers and (least or is_setting):
            label = own if is_all_of_it or not group.name else group.name
            yield _Choice(
                f"{path}/{group.slot.entry.id}", label, holder, offers, least, holder.matching(group.slot)
            )
    for child in holder.children:
        if child.known and child.entry.children:
            yield from _choices_inside(child, path, pricer)


def _groups_to_ask(holder: Node, items: Sequence[Offer | OfferGroup]) -> Iterator[tuple[OfferGroup, int]]:
    """Those that need a few picks or allow just one, each with how many it needs."""
    for group in items:
        if not isinstance(group, OfferGroup):
            continue
        span, inner = group.span, list(_groups_to_ask(holder, group.members))
        # A setting is there once, so a minimum over the whole list is its to meet as well.
        minimums = count_limits(imagine(group.slot, holder), is_max=False)
        least = max((span.count + math.ceil(each.excess) for each in minimums), default=0)
        wanted = max(least, span.most == 1)
        is_choice = 0 < wanted <= _MOST_OF_ONE_CHOICE and (span.count <= wanted or span.is_over)
        if is_choice and (span.most == 1 or not any(needed for _, needed in inner)):
            yield group, max(least, 0)
        else:
            yield from inner


def _questions(choice: _Choice, answers: Mapping[str, str], limit: Decimal | None) -> list[Question]:
    offers = {offer.slot.entry.id: offer for offer in choice.offers}
    options = tuple(Option(key, offer.name, offer.price) for key, offer in offers.items())
    cost = choice.holder.roster.rulebook.main_cost
    sizes = {key: size for key, offer in offers.items() if cost and (size := named_size(offer.slot, cost))}
    count = min(max(choice.least, 1), len(offers))
    keys = [sha256(f"{choice.key}#{place}".encode()).hexdigest()[:10] for place in range(count)]
    given: dict[str, str] = {}
    for key in keys:
        answer = answers.get(key)
        if (answer in offers and answer not in given.values()) or (answer == "" and not choice.least):
            given[key] = answer or ""
    defaults = (each for each in _defaults(choice, offers, sizes, limit) if each not in given.values())
    label = choice.label.rstrip(": ")
    return [
        Question(
            key,
            f"{label} ({place} of {count})" if count > 1 else label,
            options,
            given[key] if key in given else next(defaults, ""),
            is_required=bool(choice.least),
            is_size=bool(sizes),
        )
        for place, key in enumerate(keys, 1)
    ]


def _defaults(
    choice: _Choice, offers: dict[str, Offer], sizes: dict[str, Decimal], limit: Decimal | None
) -> list[str]:
    """The size that the limit needs, the data's default, the middle size, and then the first that is free."""
    by_size = sorted(sizes, key=sizes.__getitem__)
    fitting = [key for key in by_size if sizes[key] >= limit][:1] or by_size[-1:] if limit else []
    best = [*fitting, *(key for key, offer in offers.items() if offer.picked)]
    if choice.least:
        cost = choice.holder.roster.rulebook.main_cost
        best += by_size[len(by_size) // 2 :]
        best += sorted(
            offers, key=lambda key: (bool(offers[key].reason), bool(cost and offers[key].price.get(cost.id)))
        )
    return sorted(dict.fromkeys(best), key=lambda key: is_banned(offers[key].node))


def _with(choice: _Choice, chosen: list[str]) -> Army:
    holder = choice.holder
    rulebook, army = holder.roster.rulebook, holder.roster.army
    slots = {offer.slot.entry.id: offer.slot for offer in choice.offers}
    wanted = [slots[key] for key in chosen if key]
    for node in choice.held:
        if node.slot not in wanted:
            army = changes.remove(army, node.uid)
    for slot in wanted:
        if not holder.matching(slot):
            roster = build(rulebook, army)
            here = next(
                each for each in (*roster.all_forces(), *roster.all_picks()) if each.uid == holder.uid
            )
            army = choices.add(here, slot)
    return army
