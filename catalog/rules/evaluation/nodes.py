"""A list laid over its rulebook: one node for the list, each force and each pick."""

import sys
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, Protocol

from catalog.rules.game.entries import EMPTY_MENU, Entry, Kind, Menu, Slot
from catalog.rules.game.primitives import Association, Effect, Limit
from catalog.rules.game.rulebook import Faction, ForceType, Rulebook
from catalog.rules.game.ruling import as_ruled, is_for
from catalog.rules.lists.army import Army, Force, Pick
from catalog.rules.lists.event_rules import banned_keys

UNPICKED = sys.maxsize  # What is not in the list yet comes after all that is.
_CROWD = 12


class Index(Protocol):
    def get(self, tag: Hashable, default: tuple[()], /) -> "Sequence[Node]": ...


class Carried(NamedTuple):
    """An effect that reaches beyond the pick that carries it."""

    carrier: "Node"
    effect: Effect
    is_joined: bool = False  # Whether it came to the node that holds it through an attachment.


class Link(NamedTuple):
    """An attachment, between two nodes."""

    source: "Node"
    target: "Node"
    association: Association
    is_chosen: bool = True  # By the player, and not because the data requires one.


class Node:
    """A pick in its place. A node that its parent does not hold asks "what if this were picked here?"."""

    __slots__ = (
        "categories",
        "children",
        "costs",
        "count",
        "deep_index",
        "entry",
        "force",
        "given",
        "index",
        "known",
        "links",
        "memo",
        "number",
        "order",
        "parent",
        "pick",
        "primary",
        "reaching",
        "roster",
        "slot",
        "uid",
    )

    force: "ForceNode"
    roster: "Roster"

    def __init__(self, slot: Slot, parent: "Node | None", count: int = 1, pick: Pick | None = None) -> None:
        self.slot = slot
        self.entry = slot.entry
        self.parent = parent
        self.pick = pick
        self.uid = pick.uid if pick else ""
        self.count = count
        self.number: int = count * parent.number if parent else count  # Multiplied through the parents.
        if parent:
            self.force = parent.force
            self.roster = parent.roster
        self.categories = slot.categories
        self.primary = slot.entry.primary
        self.known = True
        self.children: list[Node] = []
        self.given: Sequence[Node] = ()
        self.order = UNPICKED
        self.links: Sequence[Link] = ()  # From it and to it.
        self.reaching: dict[str, list[Carried]] | None = None  # The effects that start here, by field.
        self.forget()

    def forget(self) -> None:
        """Drops what was worked out about this node's contents."""
        self.index: Index | None = None
        self.deep_index: Index | None = None
        self.memo: dict[Hashable, Any] = {}
        self.costs: dict[str, Decimal] = {}

    @property
    def menu(self) -> Menu:
        return self.entry.menu

    @property
    def is_given(self) -> bool:
        return self.entry.is_given

    def answers_to(self, target: Hashable) -> bool:
        return target in self.slot.tags or target in self.categories

    def matching(self, target: Hashable, deep: bool = False) -> "Sequence[Node]":
        """The picks inside this node that answer to `target`."""
        if deep:
            if self.deep_index is None:
                self.deep_index = index_of(self._gathered([]))
            return self.deep_index.get(target, ())
        if self.index is None:
            self.index = index_of(self.children)
        return self.index.get(target, ())

    def held(self, target: Hashable) -> int:
        """How many copies of what answers to `target` it has directly in it."""
        picks = self.matching(target)
        if len(picks) < _CROWD:
            return sum([pick.count for pick in picks])
        key = ("held", target)  # Each of them may ask.
        if key not in self.memo:
            self.memo[key] = sum([pick.count for pick in picks])
        return int(self.memo[key])

    def descendants(self) -> "Iterator[Node]":
        return iter(self._gathered([]))

    def _gathered(self, found: "list[Node]") -> "list[Node]":
        # Generators inside generators would take three times as long.
        for child in self.children:
            found.append(child)
            if child.children:
                child._gathered(found)
        return found

    def contents(self) -> "list[Node]":
        """What a player sees inside this node: given things, then picks."""
        return [*self.given, *self.children]

    def ancestors(self) -> "Iterator[Node]":
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def attached(self) -> "list[Node]":
        """The picks that are attached to this one, or that it is attached to."""
        ends = (link.target if link.source is self else link.source for link in self.links)
        return list(dict.fromkeys(ends))

    def joined(self) -> "list[Node]":
        """The picks that count as one unit with this one, itself included, in the list's order."""
        found = [self]
        for node in found:
            for link in node.links:
                if link.association.joins:
                    found += [end for end in (link.source, link.target) if end not in found]
        return sorted(found, key=lambda node: node.order)

    @property
    def unit(self) -> "Node":
        """The pick directly inside the force that holds this one."""
        node = self
        while node.parent is not None and not isinstance(node.parent, ForceNode):
            node = node.parent
        return node


class ForceNode(Node):
    __slots__ = ("choice", "faction", "forces", "type")

    def __init__(
        self, choice: Force, faction: Faction, force_type: ForceType | None, parent: "ForceNode | Roster"
    ) -> None:
        word = parent.roster.rulebook.force_word.capitalize()
        slot = force_type.slot if force_type else Slot(Entry("", choice.type, word, Kind.FORCE))
        super().__init__(slot, parent)
        self.force = self
        self.uid = choice.uid
        self.choice = choice
        self.faction = faction
        self.type = force_type
        self.categories = (faction.id,)
        self.forces: list[ForceNode] = []

    @property
    def menu(self) -> Menu:
        return self.faction.codex.menu

    def all_forces(self) -> "Iterator[ForceNode]":
        yield self
        for force in self.forces:
            yield from force.all_forces()


class Roster(Node):
    """The whole list."""

    __slots__ = (
        "army",
        "banned",
        "broken",
        "earlier_copies",
        "forces",
        "limits",
        "list_limits",
        "loops",
        "namesakes",
        "ordered_copies",
        "pricing",
        "reached",
        "rulebook",
        "ruled",
        "rules",
    )

    def __init__(self, rulebook: Rulebook, army: Army) -> None:
        super().__init__(_ROSTER_SLOT, None)
        self.roster = self
        self.force = None  # type: ignore[assignment]  # Forces copy this, and then name themselves.
        self.rulebook = rulebook
        self.army = army
        self.ruled = as_ruled(rulebook, army)  # For its year and limits. Edits start from `army`.
        self.rules = army.rules if army.rules and is_for(army.rules, rulebook) else None
        self.banned = banned_keys(self.rules.banned if self.rules else ())
        self.forces: list[ForceNode] = []
        self.limits = {
            cost.id: limit
            for name, limit in self.ruled.limits.items()
            # New Recruit's rosters say 0 for no limit.
            if (cost := rulebook.cost_named(name)) and (limit or not rulebook.is_new_recruit)
        }
        self.list_limits: tuple[Limit, ...] | None = None
        self.broken: list[Any] | None = None  # What `broken_limits` found. Every offer asks again.
        self.reached: set[str] = set()  # The fields that some effect changes from afar.
        self.earlier_copies: dict[Node, int] = {}  # Of each pick that is being priced copy by copy.
        self.ordered_copies: int | None = None  # Of all such picks, once one has been met.
        self.pricing: list[tuple[Node, str]] = []  # The costs being worked out now, outermost first.
        self.loops: set[tuple[Node, str]] = set()
        self.namesakes: dict[tuple[Node, bool], dict[Node, int]] = {}  # For `told_apart`.
        scenario = rulebook.scenario(army.scenario)
        self.categories = (scenario.tag(army.role.casefold()),) if scenario else ()

    @property
    def year(self) -> int | None:
        return self.ruled.year or self.rulebook.default_year

    @property
    def menu(self) -> Menu:
        return EMPTY_MENU

    def all_forces(self) -> Iterator[ForceNode]:
        for force in self.forces:
            yield from force.all_forces()

    def force_with(self, uid: str) -> ForceNode:
        return next(each for each in self.all_forces() if each.uid == uid)

    def all_picks(self) -> Iterator[Node]:
        found: list[Node] = []
        for force in self.all_forces():
            force._gathered(found)
        return iter(found)


_ROSTER_SLOT = Slot(Entry("", "", "This list", Kind.GROUP))


def index_of(nodes: Sequence[Node]) -> dict[Hashable, list[Node]]:
    index: dict[Hashable, list[Node]] = {}
    for node in nodes:
        if not node.known:
            continue
        slot = node.slot
        is_as_placed = node.categories is slot.categories
        for tag in slot.all_tags if is_as_placed else {*slot.tags, *node.categories}:
            if tag in index:
                index[tag].append(node)
            else:
                index[tag] = [node]
    return index
