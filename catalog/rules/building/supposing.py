"""Puts a pick into a list for a moment, at the cost of that pick and not of the list."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager

from catalog.rules.evaluation.nodes import Index, Node, index_of
from catalog.rules.game import primitives as p


class _Changed:
    """An index, read as if some picks had come and gone."""

    def __init__(self, index: Index | None, added: Index, removed: set[Node]) -> None:
        assert index is not None
        self.index, self.added, self.removed = index, added, removed

    def get(self, tag: Hashable, default: tuple[()], /) -> Sequence[Node]:
        kept = self.index.get(tag, ())
        if self.removed:
            kept = [node for node in kept if node not in self.removed]
        return [*kept, *added] if (added := self.added.get(tag, ())) else kept


@contextmanager
def supposing(added: Node, removed: Sequence[Node]) -> Iterator[None]:
    """Counts and limits see the change. Other picks keep their costs and categories."""
    holder = added.parent
    assert holder is not None
    chain = [holder, *holder.ancestors()]
    inside = chain[: chain.index(holder.force) + 1]
    holder.matching(p.ANY)
    for node in inside:
        node.matching(p.ANY, deep=True)
    saved = [(node, node.children, node.index, node.deep_index, node.memo) for node in chain]
    new = index_of([added, *added.descendants()])
    gone = {part for node in removed for part in (node, *node.descendants())}
    holder.children = [*(child for child in holder.children if child not in gone), added]
    holder.index = _Changed(holder.index, index_of([added]), gone)
    for node in inside:
        node.deep_index = _Changed(node.deep_index, new, gone)
    for node in chain:
        node.memo = {}
    try:
        yield
    finally:
        for node, children, index, deep_index, memo in saved:
            node.children, node.index, node.deep_index, node.memo = children, index, deep_index, memo
