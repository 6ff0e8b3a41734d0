"""Lays the game's dependencies over a list, to find what would notice a pick coming or going."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from catalog.rules.evaluation.limits import category_slots
from catalog.rules.evaluation.nodes import Node, Roster
from catalog.rules.evaluation.scopes import scope_of
from catalog.rules.game import primitives as p
from catalog.rules.game.dependencies import tags_counted
from catalog.rules.game.primitives import Query

Watcher = TypeVar("Watcher")


class Watchers(Generic[Watcher]):
    """`asks` gives each thing of interest on a node, with the queries that it rests on."""

    def __init__(
        self, nodes: Iterable[Node], asks: Callable[[Node], Iterable[tuple[Watcher, Iterable[Query]]]]
    ) -> None:
        self._at: dict[Node, dict[Hashable, list[Watcher]]] = {}
        for node in nodes:
            for watcher, queries in asks(node):
                for query in queries:
                    if tags := (p.ANY,) if _goes_by_total(node, query) else tags_counted(query):
                        for place in _places(node, query):
                            here = self._at.setdefault(place, {})
                            for tag in tags:
                                here.setdefault(tag, []).append(watcher)

    def of(self, holder: Node, tags: set[Hashable]) -> Iterator[Watcher]:
        """Those that would notice a change, inside `holder`, to picks that answer to these tags."""
        place: Node | None = holder
        while place is not None and self._at:
            if here := self._at.get(place):
                for tag in tags.intersection(here):
                    yield from here[tag]
            place = place.parent

    def notice(self, holder: Node, tags: set[Hashable]) -> bool:
        return any(True for _ in self.of(holder, tags))


def _goes_by_total(node: Node, query: Query) -> bool:
    field = query.field
    return field.startswith(p.LIMIT_OF) and field.removeprefix(p.LIMIT_OF) not in node.roster.limits


def _places(node: Node, query: Query) -> Sequence[Node]:
    scope = node.roster if query.field.startswith((p.SIZE_OF, p.LIMIT_OF)) else scope_of(node, query.scope)
    if scope is None:
        return ()
    return scope.joined() if query.joined else (scope,)


def tags_of(holder: Node, picks: Iterable[Node]) -> set[Hashable]:
    # A force's type stands for all that is picked in such a force.
    tags: set[Hashable] = {holder.force.entry.id}
    for node in picks:
        tags.update(node.slot.tags, node.categories)
    return tags


def with_groups(picks: Iterable[Node]) -> Iterator[Node]:
    """These picks, and once each the groups that they were picked from."""
    seen = set()
    for node in picks:
        yield node
        for group in node.slot.groups:
            if (group, node.parent) not in seen:
                seen.add((group, node.parent))
                yield Node(group, node.parent)


def rule_carriers(roster: Roster) -> Iterator[Node]:
    """All that is in the list and may carry a rule."""
    yield from with_groups(roster.all_picks())
    for force in roster.all_forces():
        yield from (Node(slot, force) for slot in category_slots(force))
        yield force
    yield roster
