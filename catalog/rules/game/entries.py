"""Entries and groups, and the menu of what each one offers."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from threading import Lock
from typing import NamedTuple

from catalog.rules.game.dependencies import Dependencies, dependencies_of
from catalog.rules.game.info import NO_INFO, NO_SOURCE, Info, Source
from catalog.rules.game.primitives import (
    AMOUNT,
    ANY,
    CATEGORY,
    GIVEN,
    HIDDEN,
    MESSAGES,
    Association,
    Effect,
    Effects,
    Limit,
)


class Kind(StrEnum):
    UNIT = "unit"
    MODEL = "model"
    UPGRADE = "upgrade"
    MOUNT = "mount"
    CREW = "crew"
    GROUP = "group"
    CATEGORY = "category"
    FORCE = "force"


_GROUP = Kind.GROUP  # Looking a member up on its enum is slow.
_PLACING = Lock()


class Years(NamedTuple):
    """When an entry is In Service. A `start` of None is unknown."""

    start: int | None
    until: int | None = None


@dataclass(eq=False)
class Entry:
    """Something to pick, or a group of such things, with any link to it already merged in.

    Children and profiles load on first use, because a list touches a small part of a big game.
    """

    id: str  # What conditions call it. Every link to one entry shares this.
    key: str  # What a list file calls it.
    name: str
    kind: Kind
    link: str = ""
    on_link: bool = False  # The link to its parent adds it, and the parent itself does not have it.
    hidden: bool = False
    collective: bool = False
    costs: Mapping[str, Decimal] = field(default_factory=dict)
    categories: tuple[str, ...] = ()
    primary: str = ""
    limits: tuple[Limit, ...] = ()
    effects: Effects = field(default_factory=dict)
    default: str = ""  # The member of a group that fills its minimum.
    given: int = 0  # So many are there without being picked, and count against no limit.
    factions: tuple[str, ...] = ()  # The keys of those that may take it, where not all may.
    leads: bool = False
    is_version: bool = False
    is_order: bool = False
    cost_unknown: bool = False
    years: Years | None = None
    source: Source = NO_SOURCE
    unsupported: tuple[str, ...] = ()
    load_children: "Callable[[], Sequence[Entry]]" = tuple
    load_info: Callable[[], Info] = lambda: NO_INFO
    reaching: tuple[Effect, ...] = ()  # Its effects on other things, which need it to be picked.
    associations: tuple[Association, ...] = ()
    # How many it starts with. Several make a stack each, and its children's amounts line up with those.
    amounts: tuple[int, ...] = ()
    step: int = 1
    order: int | None = None  # Its place among its siblings, where the data gives one.
    flat: bool = False  # A group that is shown without a box of its own.
    folds: bool = False
    exported: bool = True
    terms: str = ""  # What goes with it, in a few words, such as "once per list".
    listed_as: str = ""  # Its name among its unit's models, where its own is only that of what it carries.
    adds_models: bool = False  # To its unit, as a pack's option may without being a model itself.
    aliases: tuple[str, ...] = ()  # What else it answers to, where its id does not tell it from others.

    @cached_property
    def children(self) -> "Sequence[Entry]":
        return self.load_children()

    @cached_property
    def info(self) -> Info:
        return self.load_info()

    @cached_property
    def menu(self) -> "Menu":
        return Menu(self.children)

    @cached_property
    def stacks(self) -> bool:
        """Whether copies share one pick with a count, which they do when none can differ from another."""
        return all(
            slot.entry.hidden or (slot.entry.collective and slot.entry.stacks) for slot in self.menu.entries()
        )

    @cached_property
    def dependencies(self) -> Dependencies:
        own = (effect for each in self.effects.values() for effect in each)
        return dependencies_of((*own, *self.reaching), self.limits)

    @cached_property
    def priced(self) -> tuple[str, ...]:
        """The costs that it may have, among other ids. Most games have many, and an entry has one or none."""
        return tuple(dict.fromkeys((*(key for key, cost in self.costs.items() if cost), *self.effects)))

    @cached_property
    def has_messages(self) -> bool:
        return not MESSAGES.keys().isdisjoint(self.effects)

    @property
    def known_as(self) -> Hashable:
        return self.name.casefold(), self.factions

    @property
    def is_preset(self) -> bool:
        return self.kind is not _GROUP and (any(self.amounts) or AMOUNT in self.effects)

    @property
    def is_given(self) -> bool:
        return bool(self.given) or GIVEN in self.effects

    @cached_property
    def may_be_required(self) -> bool:
        return any(
            not limit.is_max and (limit.value > 0 or limit.id in self.effects) for limit in self.limits
        )


class Slot:
    """An entry or a group at its place in a menu. A group's members are placed on first use."""

    __slots__ = (
        "_all_tags",
        "_is_dead_end",
        "_members",
        "_wanted",
        "categories",
        "category_effects",
        "entry",
        "groups",
        "is_door",
        "is_group",
        "key",
        "may_hide",
        "prefix",
        "tags",
    )

    def __init__(self, entry: Entry, groups: "tuple[Slot, ...]" = ()) -> None:
        self.entry = entry
        self.groups = groups
        self.is_group = entry.kind is _GROUP
        self._members: list[Slot] | None = None
        self._wanted: list[Slot] | None = None
        outer = groups[-1] if groups else None
        # Only links add a segment to a key, as in BattleScribe's rosters.
        self.prefix: str = (outer.prefix if outer else "") + (f"{entry.link}::" if entry.link else "")
        self.key = self.prefix + entry.key
        # The slot itself is a tag, for limits that count one link and not every link to its entry.
        tags: list[Hashable] = [self, entry.id]
        # In real rosters a condition on a link to a group never holds, so only entries answer to links.
        if not self.is_group:
            tags += (ANY, entry.kind, entry.link) if entry.link else (ANY, entry.kind)
        tags += entry.aliases
        self.tags: tuple[Hashable, ...] = (*tags, *outer.tags) if outer else tuple(tags)
        self.categories: tuple[str, ...] = entry.categories + (outer.categories if outer else ())
        self.category_effects: tuple[Effect, ...] = entry.effects.get(CATEGORY, ()) + (
            outer.category_effects if outer else ()
        )
        may_hide = entry.hidden or HIDDEN in entry.effects
        self.may_hide: bool = may_hide or bool(outer and outer.may_hide)
        # A group that may be hidden. Big games hang a whole campaign behind one, under every unit.
        self.is_door = self.is_group and may_hide
        self._is_dead_end = False
        self._all_tags: tuple[Hashable, ...] = ()

    @property
    def all_tags(self) -> tuple[Hashable, ...]:
        """Its tags and its categories, once each."""
        if not self._all_tags:
            self._all_tags = tuple({*self.tags, *self.categories})
        return self._all_tags

    @property
    def members(self) -> "list[Slot]":
        if self._members is None:
            members = _placed(self.entry.children, (*self.groups, self)) if self.is_group else []
            with _PLACING:  # Slots are compared by identity, so two threads must end with the same ones.
                if self._members is None:
                    self._members = members
        return self._members

    @property
    def wanted(self) -> "list[Slot]":
        if self._wanted is None:
            self._wanted = _wanted_of(self.members)
        return self._wanted

    @property
    def leads_nowhere(self) -> bool:
        """Whether it is known that nothing is wanted behind this door, without opening it to see."""
        if self._is_dead_end or self._members is None or self.entry.may_be_required:
            return self._is_dead_end
        for each in self.wanted:
            if not (each.is_door and each.leads_nowhere):
                return False
        self._is_dead_end = True
        return True

    def entries(self) -> "Iterator[Slot]":
        """The things to pick in this group, at any depth."""
        return (each for each in _walk(self.members) if not each.is_group)


def _placed(entries: Iterable[Entry], groups: tuple[Slot, ...]) -> list[Slot]:
    slots: dict[object, Slot] = {}
    for entry in entries:
        if not entry.is_given:
            slot = Slot(entry, groups)
            slots.setdefault(slot if slot.is_group else slot.key, slot)  # Real data repeats ids.
    return list(slots.values())


def _walk(slots: Iterable[Slot]) -> Iterator[Slot]:
    for slot in slots:
        yield slot
        if slot.is_group:
            yield from _walk(slot.members)


def _wanted_of(slots: Iterable[Slot]) -> list[Slot]:
    """Those that may be required or have an amount to start with, and the doors to more."""
    found = []
    for slot in slots:
        if slot.is_door or slot.entry.may_be_required or slot.entry.is_preset:
            found.append(slot)
        if slot.is_group and not slot.is_door:
            found += slot.wanted
    return found


class Menu:
    """What can be picked inside a force or another pick."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = tuple(entries)
        self.top = _placed(self._entries, ())
        self.gates: dict[Slot, bool] = {}  # What `is_gate` has found so far.
        self.settings: dict[Slot | str, bool] = {}  # The same for `is_setting`, by slot and by category.

    def entries(self) -> Iterator[Slot]:
        return (each for each in _walk(self.top) if not each.is_group)

    @cached_property
    def wanted(self) -> list[Slot]:
        return _wanted_of(self.top)

    @cached_property
    def slots(self) -> dict[str, Slot]:
        """Of two with one key, the first stands."""
        found: dict[str, Slot] = {}
        for slot in self.entries():
            found.setdefault(slot.key, slot)
        return found

    @cached_property
    def namesakes(self) -> dict[Hashable, tuple[str, ...]]:
        """By `Entry.known_as`, the ids of the entries that a player takes for one."""
        found: dict[Hashable, set[str]] = {}
        for slot in self.slots.values():
            found.setdefault(slot.entry.known_as, set()).add(slot.entry.id)
        return {name: tuple(sorted(ids)) for name, ids in found.items()}

    def has(self, slot: Slot) -> bool:
        return slot.is_group or self.slots.get(slot.key) is slot

    @cached_property
    def given(self) -> list[Slot]:
        groups = (slot for slot in _walk(self.top) if slot.is_group)
        places = [(self._entries, ()), *((each.entry.children, (*each.groups, each)) for each in groups)]
        return [Slot(entry, around) for entries, around in places for entry in entries if entry.is_given]

    @cached_property
    def required(self) -> list[Slot]:
        """Their minimums need checking even when they are not picked."""
        return [slot for slot in _walk(self.top) if slot.entry.may_be_required and self.has(slot)]

    @cached_property
    def dormant(self) -> dict[str, list[Slot]]:
        """By a minimum's id, those that only another pick's effect on it can make required."""
        found: dict[str, list[Slot]] = {}
        for slot in _walk(self.top):
            for limit in slot.entry.limits:
                if not (limit.is_max or slot.entry.may_be_required) and self.has(slot):
                    found.setdefault(limit.id, []).append(slot)
        return found

    @cached_property
    def doubtful(self) -> list[Slot]:
        """They may be required, by something that we cannot follow."""
        doubted = (slot for slot in _walk(self.top) if slot.entry.unsupported)
        return [slot for slot in doubted if any(not limit.is_max for limit in slot.entry.limits)]

    @cached_property
    def speaking(self) -> list[Slot]:
        """The groups that may have a message for the player."""
        return [slot for slot in _walk(self.top) if slot.is_group and slot.entry.has_messages]

    @cached_property
    def hiding(self) -> Mapping[str, int]:
        """For each id, how many of the menu's entries show or hide by it."""
        return Counter(
            target
            for slot in self.slots.values()
            if HIDDEN in slot.entry.effects
            for target in {query.target for query in slot.entry.dependencies.get(HIDDEN, ())}
        )

    def find(self, key: str) -> Slot | None:
        """Finds a key as written, or else the one entry that a looser spelling can mean."""
        if slot := self.slots.get(key):
            return slot
        wanted = key.casefold().split("::")
        for spelling in (wanted[-2:], wanted[-1:]):
            matches = [
                slot
                for slot in self.slots.values()
                if slot.key.casefold().split("::")[-len(spelling) :] == spelling
                or [slot.entry.link.casefold()] == spelling
            ]
            if len(matches) == 1:
                return matches[0]
        return None


EMPTY_MENU = Menu(())
