"""The moves that add what a list or a pick is short of."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

from catalog.rules.advice.moves import Mover
from catalog.rules.advice.plans import Move
from catalog.rules.building import choices
from catalog.rules.building.arrival import completed, filler
from catalog.rules.building.defaults import room_for
from catalog.rules.building.forces import force_offers
from catalog.rules.building.offers import has_room
from catalog.rules.building.prices import Pricer
from catalog.rules.evaluation.costs import main_cost, total_costs
from catalog.rules.evaluation.effects import is_hidden, name_of
from catalog.rules.evaluation.emptiness import fillers, is_unit
from catalog.rules.evaluation.event_limits import BANNED
from catalog.rules.evaluation.limits import count_limits, imagine
from catalog.rules.evaluation.nodes import ForceNode, Node
from catalog.rules.findings import Code
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Kind, Slot
from catalog.rules.game.primitives import Number

_MOST_CANDIDATES = 40
_MOST_BEARERS = 6
_MOST_SUPPLIERS = 4
_MOST_PROMOTED = 3


class Additions:
    def __init__(self, mover: Mover, is_local: bool = False) -> None:
        self.mover, self.roster, self.is_local = mover, mover.roster, is_local

    @cached_property
    def pricer(self) -> Pricer:
        return Pricer(self.roster)

    def for_emptiness(self, hollow: Node | None) -> Iterator[Move]:
        """For a unit with no models, or else for a list with no units."""
        if hollow:
            for holder in (hollow, *hollow.descendants()):
                for slot in islice(fillers(holder), _MOST_CANDIDATES):
                    yield self.mover.add(holder, filler(slot, holder))
            yield self.mover.give_up(hollow)
            return
        for force in self.roster.all_forces():
            slots = [slot for slot in force.menu.slots.values() if is_unit(Node(slot, force))]
            units = self.starters(force, slots)
            for new in units:
                # What is free is seldom what an army starts with.
                is_slight = not main_cost(new)
                yield replace(
                    self.mover.add(force, new), doubt=is_slight + 2 * (not has_room(new, self.pricer))
                )
            if not units:
                yield from self.revealers(force, (p.ANY,))

    def revealers(self, holder: Node, targets: Sequence[Hashable]) -> Iterator[Move]:
        """Where all that could fill a shortage is hidden, adding what some of it waits for."""
        slots = (slot for slot in holder.menu.slots.values() if _may_answer(slot, targets))
        asked = (query for slot in slots for query in slot.entry.dependencies.get(p.HIDDEN, ()))
        wanted = Counter(query.target for query in asked if query.field == p.PICKS and query.target != p.ANY)
        forces = list(self.roster.all_forces())
        for target, _ in wanted.most_common(4):
            if not any(force.matching(target, deep=True) for force in forces):
                added = (move for force in forces for move in self.of(force, (target,), 1, deep=True))
                inside = (move for force in forces for move in self.bearers(force, (target,)))
                yield from islice(chain(added, inside), 1)

    def bearers(self, force: ForceNode, targets: Sequence[Hashable]) -> Iterator[Move]:
        """Adding something for the sake of an option in it, as a hero is for a warlord."""
        shown = (node for slot in force.menu.slots.values() if not is_hidden(node := imagine(slot, force)))
        options = (
            (node.slot, slot)
            for node in shown
            for slot in node.menu.slots.values()
            if _may_answer(slot, targets) and not is_hidden(imagine(slot, node))
        )
        for outer, inner in islice(options, _MOST_BEARERS):
            new = completed(outer, force)
            if not new.matching(inner):
                new.children.append(completed(inner, new))
                new.forget()
            move = self.mover.add(force, new)
            yield replace(move, label=f"{move.label}, with {name_of(new.matching(inner)[0])}")

    def forces(self, holder: Node | None, targets: Sequence[Hashable]) -> Iterator[Move]:
        for force in [holder.force] if holder else self.roster.all_forces():
            for outer in (force,) if holder else (self.roster, force):
                for offer in force_offers(outer, force.faction):
                    if offer.type and offer.entry.id in targets:
                        yield self.mover.add_force(force, offer.type, outer.uid)

    def of(self, top: Node, targets: Sequence[Hashable], missing: int, deep: bool) -> Iterator[Move]:
        """Adding what answers to one of the targets."""
        for holder in (top, *top.descendants()) if deep else (top,):
            slots = (slot for slot in holder.menu.slots.values() if _may_answer(slot, targets))
            for new in self.starters(holder, slots):
                counts = any(map(new.answers_to, targets))
                if not counts and not _gains(new.slot):
                    continue
                rivals = [] if holder is holder.force else choices.rivals(holder, new.slot)
                copies = max(min(missing, room_for(new.slot, holder)), 1) if counts else 1
                # One that breaks a maximum is tried last: something else may have to make room for it.
                burden = 0 if rivals or self._has_room(new, holder) else 2
                for number in dict.fromkeys((copies, 1)):
                    move = self.mover.add(holder, new, number, rivals)
                    # Filling the shortage at once goes before filling part of it.
                    yield replace(move, doubt=burden + 0.5 * (1 - number / missing))
                if counts and not rivals and holder is not holder.force and new.entry.kind is Kind.MODEL:
                    # A squad may be full, or the list have no points for one more.
                    others = (each for each in holder.children if not any(map(each.answers_to, targets)))
                    models = [each for each in others if each.entry.kind is Kind.MODEL]
                    yield from (self.mover.promote(old, new) for old in models[-_MOST_PROMOTED:])

    def _has_room(self, new: Node, holder: Node) -> bool:
        return room_for(new.slot, holder) > 0 if self.is_local else has_room(new, self.pricer)

    def suppliers(self, holder: Node, cost: str, missing: Number) -> Iterator[Move]:
        """Adding what has some of a cost that is short, as a truck has seats."""
        slots = (slot for slot in holder.menu.slots.values() if cost in slot.entry.priced)
        for new in self.starters(holder, slots):
            if (each := total_costs(new).get(cost, 0)) > 0:
                copies = min(math.ceil(missing / each), room_for(new.slot, holder), _MOST_SUPPLIERS)
                move = self.mover.add(holder, new, max(copies, 1))
                yield replace(move, doubt=(copies * each < missing) + 0.01 * copies)

    def starters(self, holder: Node, slots: Iterable[Slot]) -> list[Node]:
        shown = [slot for slot in slots if self._is_open(imagine(slot, holder))]
        starters = [completed(slot, holder) for slot in shown[: 3 * _MOST_CANDIDATES]]
        cost = self.roster.rulebook.main_cost
        return sorted(starters, key=lambda node: (total_costs(node)[cost.id] if cost else 0, name_of(node)))

    def _is_open(self, new: Node) -> bool:
        """One out of service may be wanted with another year, but not as one of many moves."""
        if is_hidden(new):
            return False
        if not (self.is_local or self.roster.rules):
            return True
        limits = (found.limit for found in count_limits(new, is_max=True))
        return not any(
            each.id.startswith(BANNED) or (self.is_local and each.code is Code.IN_SERVICE) for each in limits
        )


def _may_answer(slot: Slot, targets: Sequence[Hashable]) -> bool:
    tags = slot.all_tags
    if slot.category_effects or slot.entry.reaching:
        tags = (*tags, *_gains(slot))
    return not set(targets).isdisjoint(tags)


def _gains(slot: Slot) -> list[str]:
    """The categories that picking it may give, to itself or to others."""
    return [each.value for each in (*slot.category_effects, *slot.entry.reaching) if each.field == p.CATEGORY]
