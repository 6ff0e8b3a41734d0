"""What a choice would do to a list's total, before it is made."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Decimal

from catalog.rules.evaluation.costs import Costs, total_costs
from catalog.rules.evaluation.nodes import Node, Roster
from catalog.rules.evaluation.tree import build
from catalog.rules.game import primitives as p
from catalog.rules.game.primitives import queries_of
from catalog.rules.lists.army import Army


class Pricer:
    """Prices a choice by itself where no other cost can notice it, and else prices the whole changed list."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.totals = total_costs(roster)
        self.watched = self._watched_by(roster.all_picks())

    def change(self, added: Node, removed: Sequence[Node], changed_army: Callable[[], Army]) -> Costs:
        if self.is_watched(added, removed):
            after = total_costs(build(self.roster.rulebook, changed_army()))
            return {cost: after[cost] - total for cost, total in self.totals.items()}
        lost = [total_costs(node) for node in removed]
        return {
            cost: gained - sum((costs[cost] for costs in lost), Decimal(0))
            for cost, gained in total_costs(added).items()
        }

    def is_watched(self, added: Node, removed: Sequence[Node]) -> bool:
        """Whether some cost depends on what would come or go."""
        new = [added, *added.descendants()]
        moved = [*new, *(part for node in removed for part in (node, *node.descendants()))]
        watched = self.watched | self._watched_by(new)
        return bool(watched) and any(
            not watched.isdisjoint((*each.slot.tags, *each.categories)) for each in moved
        )

    def _watched_by(self, nodes: Iterable[Node]) -> set[Hashable]:
        """The tags that these nodes' costs depend on."""
        watched: set[Hashable] = set()
        for slot in {node.slot for node in nodes}:
            effects = [effect for cost in self.totals for effect in slot.entry.effects.get(cost, ())]
            for effect in (*effects, *slot.category_effects):
                for query in queries_of(effect):
                    counts_picks = query.field == p.PICKS and not query.percent
                    watched.update((query.target, *query.also) if counts_picks else (p.ANY,))
        return watched
