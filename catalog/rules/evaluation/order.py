"""Which picks come before another. A pick with a count stands for so many in a row, each with all in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from catalog.rules.evaluation.nodes import Node, Roster
from catalog.rules.game.primitives import Query, Test, comparisons

# Far above real play. Each copy takes its own time, and a list's counts may multiply to millions.
MOST_PRICED_IN_ORDER = 20_000


class Queue:
    """Picks in the list's order, so that each of many can learn at once how many came before it."""

    def __init__(self, picks: Iterable[Node]) -> None:
        self._picks = sorted(picks, key=lambda pick: pick.order)
        self._orders = [pick.order for pick in self._picks]
        self._before = [0, *accumulate(pick.number for pick in self._picks)]

    def split(self, asker: Node) -> tuple[int, Sequence[Node]]:
        """The copies that are before every copy of the asker, and the picks of which that depends."""
        if asker.number == 1:
            return self._before[bisect_left(self._orders, asker.order)], ()
        last = top = [each for each in (asker, *asker.ancestors()) if each.number > 1][-1]
        while last.children:
            last = last.children[-1]
        start = bisect_left(self._orders, top.order)
        return self._before[start], self._picks[start : bisect_right(self._orders, last.order)]


def is_priced_in_order(node: Node, cost_id: str) -> bool:
    return node.number > 1 and any(map(asks_for_order, node.entry.dependencies.get(cost_id, ())))


def has_too_many_to_price(roster: Roster) -> bool:
    if roster.ordered_copies is None:
        costs = [cost.id for cost in roster.rulebook.costs]
        roster.ordered_copies = sum(
            node.number for node in roster.all_picks() for cost in costs if is_priced_in_order(node, cost)
        )
    return roster.ordered_copies > MOST_PRICED_IN_ORDER


def asks_for_order(query: Query) -> bool:
    return any(each.test is Test.BEFORE for each in comparisons(query.where))


def comes_before(pick: Node, asker: Node) -> bool:
    """Whether any copy of the pick does."""
    if pick.order < asker.order:
        return True
    return asker in asker.roster.earlier_copies and _earlier_copies(_around_both(pick, asker), asker) > 0


def copies_before(pick: Node, asker: Node, scope: Node) -> int:
    """Of a pick that comes before the asker, as if every copy of the scope were the asker's."""
    shared = _around_both(pick, asker)
    if shared.number <= scope.number:
        return pick.number if pick.order < asker.order or shared.number == 1 else 0
    in_scope = shared.number // scope.number
    rounds = _earlier_copies(shared, asker) % in_scope + (pick.order < asker.order)
    return pick.number // in_scope * rounds


def _around_both(pick: Node, asker: Node) -> Node:
    above = {asker, *asker.ancestors()}
    return next(each for each in (pick, *pick.ancestors()) if each in above)


def _earlier_copies(holder: Node, asker: Node) -> int:
    """Those of the holder, before the one that has the asker's copy which is being priced."""
    return asker.roster.earlier_copies.get(asker, 0) // (asker.number // holder.number)
