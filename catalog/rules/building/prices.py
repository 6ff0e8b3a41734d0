"""What a choice would do to a list, before it is made: to its total, and to its maximums."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property

from catalog.rules.building.supposing import supposing
from catalog.rules.building.watchers import Watchers, rule_carriers, tags_of, with_groups
from catalog.rules.evaluation.costs import Costs, total_costs
from catalog.rules.evaluation.limits import LimitStatus, broken_limits, limit_status, limits_on
from catalog.rules.evaluation.list_limits import COST_LIMIT
from catalog.rules.evaluation.nodes import Node, Roster
from catalog.rules.evaluation.tree import build
from catalog.rules.findings import Level
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Slot
from catalog.rules.game.primitives import Effect, Limit, Number, Query
from catalog.rules.game.scopes import Reached
from catalog.rules.lists.army import Army


class Pricer:
    """Judges a choice by itself where no other pick would change with it, and else builds the new list."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.totals = total_costs(roster)
        self._fields = {*self.totals, p.CATEGORY}
        self._watched: dict[Node, bool] = {}
        self._built: tuple[Node, Roster] | None = None

    def change(self, added: Node, removed: Sequence[Node], changed_army: Callable[[], Army]) -> Costs:
        if self.is_watched(added, removed):
            after = total_costs(self._changed(added, changed_army))
            return {cost: after[cost] - total for cost, total in self.totals.items()}
        lost = [total_costs(node) for node in removed]
        return {
            cost: gained - sum((costs[cost] for costs in lost), Decimal(0))
            for cost, gained in total_costs(added).items()
        }

    def _changed(self, added: Node, changed_army: Callable[[], Army]) -> Roster:
        if self._built is None or self._built[0] is not added:
            self._built = (added, build(self.roster.rulebook, changed_army()))
        return self._built[1]

    def is_watched(self, added: Node, removed: Sequence[Node]) -> bool:
        """Whether some cost or category rests on what would come or go."""
        if added not in self._watched:
            holder, new = added.parent, [added, *added.descendants()]
            assert holder is not None
            moved = [*new, *(part for node in removed for part in (node, *node.descendants()))]
            tags = tags_of(holder, moved)
            self._watched[added] = (
                any(map(self._reaches_others, moved))
                or self._watchers.notice(holder, tags)
                or Watchers(new, self._asks).notice(holder, tags)
            )
        return self._watched[added]

    def _reaches_others(self, node: Node) -> bool:
        entry = node.entry
        if node.links or any(each.fills_itself for each in entry.associations):
            return True
        effects = (effect for each in (node.slot, *node.slot.groups) for effect in each.entry.reaching)
        return any(_changes_picks(each) for each in effects)

    @cached_property
    def _watchers(self) -> Watchers[Node]:
        return Watchers([*self.roster.all_forces(), *self.roster.all_picks()], self._asks)

    def _asks(self, node: Node) -> Iterator[tuple[Node, Iterable[Query]]]:
        for slot in (node.slot, *node.slot.groups):
            entry = slot.entry
            if entry.reaching or not self._fields.isdisjoint(entry.effects):
                reached = (each.field for each in entry.reaching if _changes_picks(each))
                for field in self._fields.union(reached).intersection(entry.dependencies):
                    yield node, entry.dependencies[field]

    def obstacle(
        self, added: Node, removed: Sequence[Node], changed_army: Callable[[], Army] | None = None
    ) -> LimitStatus | None:
        """A maximum that the change would break, or break further. The list's own cost limit is not one.

        Without `changed_army`, what the change does to other picks is left out.
        """
        if changed_army and self.is_watched(added, removed):
            after = broken_limits(self._changed(added, changed_army))
            return next(
                (found for found in after if _is_maximum(found.limit) and self._is_worse(found)), None
            )
        holder, new = added.parent, [added, *added.descendants()]
        assert holder is not None
        tags = tags_of(holder, [*new, *(part for node in removed for part in (node, *node.descendants()))])
        own = [
            (node, limit)
            for node in (*with_groups(new), *_categories_of(new))
            for limit in limits_on(node)
            if _is_maximum(limit)
        ]
        others = sorted(dict.fromkeys(self._maximums.of(holder, tags)), key=lambda each: each[1].id)
        gone = {part for node in removed for part in (node, *node.descendants())}
        # One more in a stack adds nothing to what is already wrong inside that stack.
        inside = set(new) if added.pick else ()
        with supposing(added, removed):
            statuses = (limit_status(node, limit) for node, limit in (*own, *others) if node not in gone)
            broken = [found for found in statuses if found and found.is_broken and found.scope not in inside]
        return next((found for found in broken if _is_maximum(found.limit) and self._is_worse(found)), None)

    @cached_property
    def _maximums(self) -> Watchers[tuple[Node, Limit]]:
        def asks(node: Node) -> Iterator[tuple[tuple[Node, Limit], Iterable[Query]]]:
            for limit in limits_on(node):
                if _is_maximum(limit):
                    has_terms = limit.when or limit.id in node.entry.effects
                    yield (
                        (node, limit),
                        (limit.query, *(node.entry.dependencies[limit.id] if has_terms else ())),
                    )

        return Watchers(rule_carriers(self.roster), asks)

    def _is_worse(self, found: LimitStatus) -> bool:
        return found.excess > self._already.get(_place(found), 0)

    @cached_property
    def _already(self) -> dict[Hashable, Number]:
        broken = sorted(broken_limits(self.roster), key=lambda found: found.excess)
        return {_place(found): found.excess for found in broken}


def _changes_picks(effect: Effect) -> bool:
    is_on_picks = effect.reach is not None and effect.reach.what is Reached.PICKS
    return is_on_picks and effect.field not in (p.NAME, p.ANNOTATION)


def _is_maximum(limit: Limit) -> bool:
    return limit.is_max and limit.level is Level.PROBLEM and limit.id != COST_LIMIT


def _place(found: LimitStatus) -> Hashable:
    """The same in the list as it is, as it is supposed, and as it is built again."""
    target = found.target.key if isinstance(found.target, Slot) else found.target
    return found.limit.id, found.scope.uid or found.scope.slot.key, target


def _categories_of(picks: Sequence[Node]) -> list[Node]:
    force = picks[0].force
    own, others = force.type.category_slots if force.type else {}, force.faction.codex.limited
    keys = dict.fromkeys(key for node in picks for key in node.categories)
    return [Node(slot, force) for key in keys if (slot := own.get(key) or others.get(key))]
