"""Which picks come before another. A pick with a count stands for so many in a row, each with all in it."""

from catalog.rules.evaluation.nodes import Node
from catalog.rules.game.primitives import Query, Test, comparisons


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
