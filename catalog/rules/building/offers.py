"""What may be added to a force or a pick: the price of each choice, and what stands against it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from catalog.rules.building import choices
from catalog.rules.building.defaults import copy_of, has_open_choices, shortfall, starter
from catalog.rules.building.prices import Pricer
from catalog.rules.evaluation.costs import Costs, total_costs
from catalog.rules.evaluation.effects import hides_itself, is_hidden, name_of
from catalog.rules.evaluation.limits import imagine, limit_status
from catalog.rules.evaluation.nodes import ForceNode, Node
from catalog.rules.evaluation.wording import sentence
from catalog.rules.figures import plain
from catalog.rules.findings import Level
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Slot
from catalog.rules.game.rulebook import Category


class Control(StrEnum):
    RADIO = "radio"  # One of a group.
    CHECK = "check"  # In or out.
    STEPPER = "stepper"  # A number of identical copies.
    COPIES = "copies"  # Copies that each have choices of their own.
    FIXED = "fixed"  # Required, and there.


@dataclass(frozen=True)
class Span:
    """How many there are, against how many there may be."""

    count: int
    least: int = 0
    most: int | None = None

    @property
    def is_open(self) -> bool:
        return self.count < self.least

    @property
    def is_over(self) -> bool:
        return self.most is not None and self.count > self.most

    @property
    def allowed(self) -> str:
        if self.most is None:
            return f"{self.least}+" if self.least else ""
        return f"{self.least}–{self.most}" if 0 < self.least != self.most else str(self.most)

    def __str__(self) -> str:
        return f"{self.count} of {self.allowed}" if self.allowed else ""


@dataclass
class Offer:
    holder: Node
    node: Node  # The entry as it would be here.
    pricer: Pricer
    one_of: bool = False

    @property
    def slot(self) -> Slot:
        return self.node.slot

    @cached_property
    def name(self) -> str:
        return name_of(self.node)

    @cached_property
    def picked(self) -> Sequence[Node]:
        return self.holder.matching(self.slot)

    @cached_property
    def span(self) -> Span:
        return span_of(self.picked[0] if self.picked else self.node, self.picked)

    @cached_property
    def control(self) -> Control:
        span = self.span
        if isinstance(self.holder, ForceNode):
            return Control.COPIES
        if self.one_of and span.count <= 1:
            return Control.RADIO
        if span.count and span.count == span.least == span.most and len(self.picked) == 1:
            return Control.FIXED
        most = 1 if self.slot.groups and _allows_one(self.slot.groups[-1], self.holder) else span.most
        if most is not None and most <= 1 and span.count <= 1:
            return Control.CHECK
        return Control.STEPPER if self.slot.entry.stacks and len(self.picked) <= 1 else Control.COPIES

    @cached_property
    def starter(self) -> Node:
        return starter(self.slot, self.holder)

    @cached_property
    def lowest_price(self) -> Costs | None:
        """What it comes to with its cheapest choices, where it is added with some still to make."""
        if not has_open_choices(self.starter):
            return None
        extra, plain_costs = (
            total_costs(starter(self.slot, self.holder, complete=True)),
            total_costs(self.starter),
        )
        return {key: cost + extra[key] - plain_costs[key] for key, cost in self.price.items()}

    @cached_property
    def price(self) -> Costs:
        """What one more would add to the list's total."""
        holder, slot = self.holder, self.slot
        if self.control is Control.RADIO:
            rivals = choices.rivals(holder, slot)
            return self.pricer.change(self.starter, rivals, lambda: choices.choose(holder, slot))
        if self.control is Control.STEPPER and self.picked:
            held = self.picked[0]
            return self.pricer.change(copy_of(held, holder, 1), (), lambda: choices.add(holder, slot))
        return self.pricer.change(self.starter, (), lambda: choices.add(holder, slot))

    @cached_property
    def reason(self) -> str:
        """Why one more would break a rule. It can still be taken."""
        if self.picked and self.control in (Control.RADIO, Control.CHECK, Control.FIXED):
            return ""
        return _why_no_room(self.node, in_groups=self.control is not Control.RADIO)


@dataclass
class OfferGroup:
    slot: Slot
    name: str
    span: Span
    one_of: bool
    members: "list[Offer | OfferGroup]" = field(default_factory=list)


def offers_for(holder: Node, pricer: Pricer | None = None) -> list[Offer | OfferGroup]:
    """The holder's menu as the player sees it. What the data hides is left out, unless a unit has it."""
    return list(_offers(holder, holder.menu.top, pricer or Pricer(holder.roster), False))


def _offers(holder: Node, slots: list[Slot], pricer: Pricer, one_of: bool) -> Iterator[Offer | OfferGroup]:
    for slot in slots:
        node = imagine(slot, holder)
        picked = holder.matching(slot)
        if not slot.is_group:
            if (picked and holder is not holder.force) or not is_hidden(node):
                yield Offer(holder, node, pricer, one_of)
        elif picked or not hides_itself(node):
            span = span_of(node, picked)
            # One entry alone in a group is a tick box, and not a choice between things.
            single = one_of or (span.most == 1 and sum(1 for _ in slot.entries()) > 1)
            if members := list(_offers(holder, slot.members, pricer, single)):
                yield OfferGroup(slot, name_of(node), span, single and not one_of, members)


def flattened(tree: Sequence[Offer | OfferGroup]) -> Iterator[Offer]:
    for item in tree:
        if isinstance(item, OfferGroup):
            yield from flattened(item.members)
        else:
            yield item


def span_of(node: Node, picked: Sequence[Node]) -> Span:
    count = sum(each.count for each in picked)
    missing = shortfall(node.slot, node.parent) if node.parent and node.entry.may_be_required else 0
    least = count + missing if missing else _least_here(node)
    return Span(count, least, choices.most_here(node))


def _least_here(node: Node) -> int:
    minimums = (limit for limit in node.entry.limits if not limit.is_max and limit.query.field == p.PICKS)
    found = (limit_status(node, limit) for limit in minimums if not limit.query.percent)
    return max((int(each.bound) for each in found if each and each.scope is node.parent), default=0)


def category_name(force: ForceNode, category: Category) -> str:
    """The player's name for it, or else what the force's type calls it with the list's other choices."""
    heading = force.choice.headings.get(category.id)
    if heading and heading.name:
        return heading.name
    slot = force.type.category_slots.get(category.id) if force.type else None
    return name_of(Node(slot, force)) if slot and p.NAME in slot.entry.effects else category.name


def category_span(force: ForceNode, category: str) -> Span:
    """A force's slots for a category, such as 1 of 2–5."""
    slot = force.type.category_slots.get(category) if force.type else None
    span = Span(sum(pick.count for pick in force.matching(category)))
    if slot is None:
        return span
    node = Node(slot, force)
    for limit in slot.entry.limits:
        query = limit.query
        if limit.level is not Level.PROBLEM or query.field != p.PICKS or query.percent or query.also:
            continue
        found = limit_status(node, limit)
        if found and limit.is_max:
            most = int(found.bound) if span.most is None else min(span.most, int(found.bound))
            span = Span(int(found.actual), span.least, most)
        elif found:
            span = Span(int(found.actual), max(span.least, int(found.bound)), span.most)
    return span


def _allows_one(group: Slot, holder: Node) -> bool:
    return choices.most_here(imagine(group, holder)) == 1


def has_room(node: Node) -> bool:
    return not _why_no_room(node, in_groups=True)


def _why_no_room(node: Node, in_groups: bool) -> str:
    limited = [node]
    if in_groups and node.parent:
        limited += [imagine(group, node.parent) for group in node.slot.groups]
    if node.categories:
        force = node.force
        slots = {**force.faction.codex.limited, **(force.type.category_slots if force.type else {})}
        limited += [Node(slots[key], force) for key in node.categories if key in slots]
    return next((reason for each in limited for reason in _no_room(each)), "") or _house_reason(node)


def _no_room(node: Node) -> Iterator[str]:
    for limit in node.entry.limits:
        if not limit.is_max or limit.level is not Level.PROBLEM:
            continue
        if limit.query.field != p.PICKS or limit.query.percent:
            continue
        found = limit_status(node, limit)
        if found is None or found.actual + 1 <= found.bound:
            continue
        if limit.message and "$count" not in limit.message:
            yield sentence(found)
        elif found.bound == 0:
            yield "Not with this list's other choices."
        else:
            where = "" if found.scope is node.parent else " here"
            where = " in the list" if found.scope is node.roster else where
            yield f"{name_of(node)}: at most {plain(found.bound)}{where}."


def _house_reason(node: Node) -> str:
    roster = node.roster
    for key, most in roster.army.house_limits.items():
        if key in node.categories:
            count = sum(pick.number for force in roster.all_forces() for pick in force.matching(key, True))
            if count >= most:
                return f"The house limit is {most}."
    return ""
