"""The ways to spend less. Several small savings may keep more of a list than one large one."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from catalog.rules.advice.moves import Mover
from catalog.rules.advice.plans import Move
from catalog.rules.building.offers import category_span, span_of
from catalog.rules.evaluation.costs import total_costs
from catalog.rules.evaluation.limits import imagine
from catalog.rules.evaluation.nodes import Node
from catalog.rules.game.entries import Kind, Slot

_MOST_PARTS = 120
_MOST_SEEN = 4 * _MOST_PARTS
_MOST_COPIES = 20
_MOST_SUMS = 200
_MOST_UNITS = 2
_MOST_TWINS = 3


class Saving(NamedTuple):
    node: Node
    copies: int
    holders: int  # How many copies of its counted holder lose it. 0 for all.
    saved: Decimal
    margins: Mapping[Hashable, int]  # How far each minimum that counts it is exceeded now.


def spare(node: Node) -> int:
    """How many copies can go before a minimum of the entry, or of one of its groups, is broken."""
    return max(min(node.count, *(over for _, over in _over_minimums(node))), 0)


def _over_minimums(node: Node) -> Iterator[tuple[Slot, int]]:
    holder = node.parent
    assert holder is not None
    for slot in (node.slot, *node.slot.groups):
        span = span_of(imagine(slot, holder), holder.matching(slot))
        yield slot, span.count - span.least


def spenders(tops: Sequence[Node], cost: str) -> Iterator[tuple[Node, Decimal]]:
    """These picks and those inside them, where they have some of the cost. Of twins, the last few."""
    twins: Counter[Hashable] = Counter()
    for node in dict.fromkeys(each for top in reversed(tops) for each in (*top.descendants(), top)):
        if (spent := total_costs(node).get(cost, Decimal(0))) > 0:
            has_words = bool(node.pick and (node.pick.name or node.pick.note or node.pick.secret_note))
            twins[kind := (node.slot, node.unit.slot, node.count, node.number, spent, has_words)] += 1
            if twins[kind] <= _MOST_TWINS:
                yield node, spent


def trims(mover: Mover, units: Sequence[Node], cost: str, excess: Decimal) -> Iterator[Move]:
    """The least that meets the excess: in upgrades alone, with models too, and with one whole unit."""
    anything = list(islice(_parts(units, cost), _MOST_SEEN))
    upgrades = [part for part in anything if part[0].node.entry.kind is Kind.UPGRADE]
    for parts in (upgrades, anything) if len(upgrades) < len(anything) else (upgrades,):
        chosen = _least_over(parts, excess)
        if len(chosen) > 1 or any(each.holders > 1 for each in chosen):
            yield _as_move(mover, chosen)
    prices = ((unit, total_costs(unit)[cost] / unit.count) for unit in reversed(units))
    too_small = sorted((each for each in prices if 0 < each[1] < excess), key=lambda each: -each[1])
    for unit, price in islice((each for each in too_small[:_MOST_PARTS] if _can_go(each[0])), _MOST_UNITS):
        others = [part for part in anything if part[0].node.unit is not unit]
        if chosen := _least_over(others, excess - price):
            yield _as_move(mover, [Saving(unit, 1, 0, price, {}), *chosen])


def _can_go(unit: Node) -> bool:
    spans = (category_span(unit.force, category) for category in unit.categories)
    return spare(unit) > 0 and all(span.count > span.least for span in spans)


def _parts(units: Sequence[Node], cost: str) -> Iterator[list[Saving]]:
    """For each pick inside these that may go, the last first, the amounts of it that may."""
    for node in reversed([each for unit in units for each in unit.descendants()]):
        holder, spent = node.parent, total_costs(node)[cost]
        assert holder is not None
        if spent <= 0:
            continue
        margins: dict[Hashable, int] = {(holder, slot): over for slot, over in _over_minimums(node)}
        if node.entry.kind is not Kind.UPGRADE and holder.entry.kind is Kind.UNIT:
            # One model stays, whatever the data forgot.
            models = (each for each in holder.contents() if each.entry.kind is not Kind.UPGRADE)
            margins[holder] = sum(each.count for each in models) - 1
        most, each = min(node.count, *margins.values()), spent / node.count
        amounts = [Saving(node, n, 0, each * n, margins) for n in range(1, min(most, _MOST_COPIES) + 1)]
        if amounts and sum(above.count > 1 for above in node.ancestors()) == 1:
            some = range(1, min(holder.number, _MOST_COPIES))
            amounts += [Saving(node, most, n, each * most * n / holder.number, margins) for n in some]
        if amounts:
            yield amounts


def _goes_with(new: Saving, chosen: Sequence[Saving]) -> bool:
    """Whether it is apart from the others, and they leave it enough over each minimum."""
    above = set(new.node.ancestors())
    counted = {each for each in above if each.count > 1} if new.holders else set()
    for old in chosen:
        around = set(old.node.ancestors())
        if old.node in above or new.node in around or (old.holders and counted & around):
            return False
    return all(
        new.copies + sum(old.copies for old in chosen if key in old.margins) <= over
        for key, over in new.margins.items()
    )


def _least_over(parts: Sequence[Sequence[Saving]], excess: Decimal) -> tuple[Saving, ...]:
    """At most one amount of each part, which together save the least that is enough. Else nothing."""
    # Sums are told apart only so finely, which bounds the work for any figures.
    grain = excess / _MOST_SUMS
    short: dict[int, tuple[Decimal, tuple[Saving, ...]]] = {0: (Decimal(0), ())}
    best: tuple[Decimal, tuple[Saving, ...]] = (Decimal("Infinity"), ())
    if sum(max(each.saved for each in amounts) for amounts in parts[:_MOST_PARTS]) < excess:
        return ()
    for amounts in parts[:_MOST_PARTS]:
        for before, chosen in list(short.values()):
            for amount in amounts:
                saved = before + amount.saved
                if saved >= excess:
                    if (saved, len(chosen) + 1) < (best[0], len(best[1])) and _goes_with(amount, chosen):
                        best = (saved, (*chosen, amount))
                    continue
                rival = short.get(key := math.ceil(saved / grain))
                if (not rival or len(chosen) + 1 < len(rival[1])) and _goes_with(amount, chosen):
                    short[key] = (saved, (*chosen, amount))
    return best[1]


def _as_move(mover: Mover, chosen: Sequence[Saving]) -> Move:
    # Copies are set apart last, so that they have lost whatever all the copies lose.
    moves = [
        mover.remove_from_some(each.node, each.copies, each.holders)
        if each.holders
        else mover.remove(each.node, each.copies)
        for each in sorted(chosen, key=lambda each: each.holders > 0)
    ]
    if len(moves) == 1:
        return moves[0]
    lost: Counter[str] = Counter()
    for each in chosen:
        lost[mover.short_name(each.node)] += each.copies * (
            each.holders or each.node.number // each.node.count
        )
    names = [f"{count} × {name}" if count > 1 else name for name, count in lost.items()]
    label = f"Remove {', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else f"Remove {names[0]}"
    together = Move.of_all(label, moves)
    return replace(together, weight=1 + sum(move.loss for move in moves))
