"""What a list's remaining points can legally buy."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from catalog.rules.advice.moves import Mover
from catalog.rules.advice.plans import Move
from catalog.rules.advice.trials import Trials, made_worse
from catalog.rules.building import choices
from catalog.rules.building.arrival import completed
from catalog.rules.building.defaults import has_open_choices
from catalog.rules.building.offers import Control, Offer, flattened, offers_for
from catalog.rules.building.prices import Pricer
from catalog.rules.building.watchers import Watchers, rule_carriers, tags_of
from catalog.rules.evaluation.costs import main_cost
from catalog.rules.evaluation.effects import name_of
from catalog.rules.evaluation.evaluate import Evaluation
from catalog.rules.evaluation.limits import limits_on
from catalog.rules.evaluation.nodes import Node, Roster
from catalog.rules.findings import Level
from catalog.rules.game import primitives as p
from catalog.rules.game.dependencies import dependencies_of
from catalog.rules.game.entries import Slot
from catalog.rules.game.primitives import Query

_BUDGET = 9000
_PER_OFFER = 4  # What looking at one costs, in picks evaluated.


@dataclass(frozen=True)
class Fit:
    holder: Node
    slot: Slot
    name: str
    price: Decimal
    move: Move


@dataclass(frozen=True)
class Fits:
    units: list[Fit]
    upgrades: list[Fit]
    unfinished: list[Node]  # The forces and units for which the budget ran out, so that more may fit.


def points_left(evaluation: Evaluation) -> Decimal | None:
    cost, limits = evaluation.rulebook.main_cost, evaluation.roster.limits
    return limits[cost.id] - evaluation.costs[cost.id] if cost and cost.id in limits else None


def purchase(mover: Mover, holder: Node, slot: Slot) -> Move:
    """Adds the entry with its cheapest choices made, in place of its rivals."""
    rivals = [] if holder is holder.force else choices.rivals(holder, slot)
    return mover.add(holder, completed(slot, holder), 1, rivals)


def what_fits(evaluation: Evaluation, only: Node | None = None) -> Fits:
    """With `only`, the whole budget goes on that one unit's upgrades, or that one force's units."""
    roster, left = evaluation.roster, points_left(evaluation)
    forces = list(roster.all_forces())
    found: list[Fit] = []
    unfinished = []
    if left is not None and left > 0:
        shopper = _Shopper(evaluation, left)
        for place in [only] if only else [*forces, *(unit for force in forces for unit in force.children)]:
            holders = [place] if place is place.force else [place, *place.descendants()]
            found += [
                fit for holder in holders if not shopper.trials.is_spent for fit in shopper.fits(holder)
            ]
            if shopper.trials.is_spent and place.menu.top:
                unfinished.append(place)
    units = sorted((fit for fit in found if fit.holder is fit.holder.force), key=lambda fit: -fit.price)
    return Fits(units, [fit for fit in found if fit.holder is not fit.holder.force], unfinished)


class _Shopper:
    """An offer that nothing else in the list can notice is taken at its word. The rest are evaluated."""

    def __init__(self, evaluation: Evaluation, left: Decimal) -> None:
        self.evaluation, self.left = evaluation, left
        self.mover, self.pricer = Mover(evaluation.roster), Pricer(evaluation.roster)
        self.trials, self.watchers = Trials(evaluation, _BUDGET), _watchers(evaluation.roster)

    def fits(self, holder: Node) -> Iterator[Fit]:
        for offer in filter(_is_open, flattened(offers_for(holder, self.pricer))):
            if self.trials.is_spent:
                return
            self.trials.left -= _PER_OFFER
            new = completed(offer.slot, holder)
            rivals = [] if holder is holder.force else choices.rivals(holder, offer.slot)
            move = self.mover.add(holder, new, 1, rivals)
            price = main_cost(new) - sum(map(main_cost, rivals))
            moves_others = self.pricer.is_watched(new, rivals)
            if not (0 < price <= self.left or moves_others):
                continue
            joins_a_stack = holder is not holder.force and offer.picked and offer.picked[0].children
            if (
                moves_others
                or joins_a_stack
                or rivals
                or has_open_choices(offer.starter)
                or _is_entangled(new, self.watchers)
            ):
                result = self.trials.run(move.make(self.evaluation.army))
                if result is None or made_worse(self.evaluation, result):
                    continue
                price = main_cost(result.roster) - main_cost(self.evaluation.roster)
            if 0 < price <= self.left:
                yield Fit(holder, offer.slot, name_of(new), price, move)


def _is_open(offer: Offer) -> bool:
    is_taken = offer.picked and offer.control in (Control.RADIO, Control.CHECK, Control.FIXED)
    return not (is_taken or offer.reason)


def _is_entangled(new: Node, watchers: Watchers[Node]) -> bool:
    """Whether anything but the maximums that its offer has checked could object to it."""
    holder, parts = new.parent, [new, *new.descendants()]
    assert holder is not None
    if has_open_choices(new) or watchers.notice(holder, tags_of(holder, parts)):
        return True
    roster = new.roster
    main = roster.rulebook.main_cost
    capped = roster.limits.keys() - {main.id if main else ""}
    for node in parts:
        if not capped.isdisjoint(node.entry.priced) or (node is not new and node.categories):
            return True
        if node.entry.associations or node.entry.info.reaching or node.menu.speaking:
            return True
        own = (node.slot, *node.slot.groups, *node.menu.required)
        if any(
            each.entry.effects or each.entry.reaching or not all(map(_is_plain, each.entry.limits))
            for each in own
        ):
            return True
    return False


def _is_plain(limit: p.Limit) -> bool:
    return limit.level is not Level.PROBLEM or (limit.query.counts_siblings and limit.when is None)


def _watchers(roster: Roster) -> Watchers[Node]:
    """All in the list, and all that it may come to need, whose rules rest on other picks."""
    holders = (*roster.all_forces(), *roster.all_picks())
    unpicked = (Node(slot, each) for each in holders for slot in (*each.menu.required, *each.menu.speaking))
    return Watchers((*rule_carriers(roster), *unpicked), _asks)


def _asks(node: Node) -> Iterator[tuple[Node, Iterable[Query]]]:
    for dependencies in (node.entry.dependencies, dependencies_of(node.entry.info.reaching)):
        yield from ((node, queries) for field, queries in dependencies.items() if field != p.NAME)
    # More picks can break a minimum only where it is a share of them, or where costs may be negative.
    minimums = (each for each in limits_on(node) if each.level is Level.PROBLEM and not each.is_max)
    yield node, [each.query for each in minimums if each.query.percent or each.query.field != p.PICKS]
