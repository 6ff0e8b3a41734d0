"""A whole game, compiled and ready to evaluate lists. Nothing changes one once it is built."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from catalog.rules.game.entries import Entry, Menu, Slot
from catalog.rules.game.info import NO_SOURCE, Profile, Reading, Rule, Source, Stat, Table
from catalog.rules.game.primitives import ROSTER, Effect, Limit
from catalog.rules.game.things import Sort, Thing, things_in

SHORTEST_REVISION = 8  # As much of a content hash as pages and sheets show, and as a list file may give.
POINTS = ("pts", "points", "pt", "point(s)")


@dataclass(frozen=True, slots=True)
class CostKind:
    id: str
    name: str
    default_limit: Decimal | None = None
    hidden: bool = False
    written_name: str = ""  # With any spaces that the data has round it, which other tools match.
    # Where effects decide whether a list shows it, the first of them sets how it starts.
    hiding: tuple[Effect, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Category:
    id: str
    name: str
    role: str = ""  # Such as "type", "availability" or "training", where the game tells them apart.
    symbol: str = ""
    counted_as: str = ""  # The plural for what a house limit counts, such as "Support units".


@dataclass(eq=False)
class ForceType:
    entry: Entry
    categories: tuple[Entry, ...] = ()  # Its slots, each with its limits.
    inner: "tuple[ForceType, ...]" = ()
    # Whether a unit is ineligible when its main category is not among the slots.
    closed: bool = False
    suffix: str = ""

    @property
    def key(self) -> str:
        return self.slot.key

    @property
    def name(self) -> str:
        return self.entry.name

    @cached_property
    def slot(self) -> Slot:
        return Slot(self.entry)

    @cached_property
    def category_slots(self) -> Mapping[str, Slot]:
        return {category.id: Slot(category) for category in self.categories}

    def walk(self) -> "Iterator[ForceType]":
        yield self
        for inner in self.inner:
            yield from inner.walk()


class Book(NamedTuple):
    """A part of a glossary that several factions share, so that an index reads it once."""

    key: Hashable
    load: Callable[[], Iterable[Rule | Profile]]


@dataclass(eq=False)
class Codex:
    """What one faction has to choose from."""

    menu: Menu
    force_types: tuple[ForceType, ...]
    categories: Mapping[str, Category]
    # The categories that carry limits of their own, wherever their members are.
    limited: Mapping[str, Slot] = field(default_factory=dict)
    load_rules: Callable[[], Sequence[Rule]] = tuple  # Those that hold for the whole force.
    load_glossary: Callable[[], Sequence[Rule | Profile]] = tuple
    load_publications: Callable[[], Sequence[Source]] = tuple
    books: tuple[Book, ...] = ()
    lacks: tuple[str, ...] = ()  # The catalogues that it draws on, and that did not come with the game.

    @cached_property
    def rules(self) -> Sequence[Rule]:
        return self.load_rules()

    @cached_property
    def needed(self) -> dict[str, None]:
        """The categories with a minimum in the list. One in a force is only for forces with a slot for it."""
        return dict.fromkeys(
            key
            for key, slot in self.limited.items()
            for limit in slot.entry.limits
            if not limit.is_max and limit.query.scope == ROSTER
        )

    @cached_property
    def glossary(self) -> Mapping[tuple[bool, str, str], Rule | Profile]:
        """By whether it is a rule, its id and its name."""
        return {(isinstance(item, Rule), item.id, item.name): item for item in self.load_glossary()}

    def force_type(self, key: str) -> ForceType | None:
        if not key:
            return self.force_types[0] if len(self.force_types) == 1 else None
        key = key.casefold()
        return self._force_types.get(key) or self._force_types.get(key.rpartition("::")[2])

    @cached_property
    def _force_types(self) -> Mapping[str, ForceType]:
        """By key and, failing that, by the id behind a link. The first stands."""
        every = [inner for outer in self.force_types for inner in outer.walk()][::-1]
        return {each.entry.key.casefold(): each for each in every} | {
            each.key.casefold(): each for each in every
        }


@dataclass(eq=False)
class Faction:
    id: str
    key: str
    name: str
    load_codex: Callable[[], Codex]
    is_library: bool = False  # Other factions draw on it, and it is not offered itself.
    revision: str = ""
    # The names that were tidied for players, as the data has them, by id and tidy name. Exports use them.
    load_written_names: Callable[[], Mapping[tuple[str, str], str]] = dict
    as_leader: tuple[Limit, ...] = ()  # The limits of a list whose first force is of this faction.
    allies: str = ""  # Those limits, in words.

    @cached_property
    def codex(self) -> Codex:
        return self.load_codex()

    @property
    def is_compiled(self) -> bool:
        return "codex" in self.__dict__


class Role(NamedTuple):
    id: str
    name: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class Scenario:
    id: str
    name: str
    text: str = ""
    kind: str = ""
    roles: tuple[Role, ...] = ()
    objective: str = ""
    rules: tuple[str, ...] = ()
    source: Source = NO_SOURCE

    def role(self, role_id: str) -> Role | None:
        return next((role for role in self.roles if role.id == role_id.casefold()), None)

    def tag(self, role_id: str) -> str:
        """What the list answers to in conditions, when it plays this role."""
        return f"scenario:{self.id}/{role_id}"


class Columns(NamedTuple):
    table: Table
    stats: tuple[Stat, ...]


@dataclass(eq=False)
class Rulebook:
    id: str
    name: str
    factions: tuple[Faction, ...]
    common: Faction  # Stands in for a faction that the game does not have.
    costs: tuple[CostKind, ...] = ()
    first_cost_is_main: bool = False
    revision: str = ""
    has_years: bool = False
    force_word: str = "force"
    type_word: str = "category"
    scenarios: tuple[Scenario, ...] = ()
    columns: tuple[Columns, ...] = ()
    readings: tuple[Reading, ...] = ()
    # Weapons that a special order gives to every unit of a category, written in or not.
    granted: Mapping[str, tuple[Profile, ...]] = field(default_factory=dict)
    summary: str = ""
    covers: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    # BattleScribe's names for the game, which its rosters refer to.
    system_id: str = ""
    system_revision: str = ""
    # Most of New Recruit's dialect compiles away. This is for the few rules that need the list.
    is_new_recruit: bool = False
    default_year: int | None = None  # That of a list that sets none.
    # For data in which each faction has its own entries and categories. A pack's are read off its one codex.
    load_things: Callable[[], Sequence[Thing]] | None = None
    _views: "dict[frozenset[str], Rulebook]" = field(default_factory=dict, init=False, repr=False)

    @property
    def playable_factions(self) -> list[Faction]:
        return [faction for faction in self.factions if not faction.is_library]

    @cached_property
    def main_cost(self) -> CostKind | None:
        """The cost that players mean by a list's size."""
        shown = [cost for cost in self.costs if not cost.hidden]
        points = [cost for cost in shown if cost.name.casefold() in POINTS]
        return next(iter(shown if self.first_cost_is_main else points or shown), None)

    @cached_property
    def things(self) -> Mapping[str, Thing]:
        """All that an event may ban, by its id in lower case. Of two with one id, the first stands."""
        found = [Thing(each.key, each.name, Sort.FACTION) for each in self.playable_factions]
        if self.load_things:
            found += self.load_things()
        else:
            codex, factions = self.common.codex, {each.key: each.name for each in self.factions}
            found += self.categories
            found += things_in((slot.entry for slot in codex.menu.slots.values()), factions)
            found += (Thing(each.entry.id, each.name, Sort.FORCE) for each in codex.force_types)
        return {each.id.casefold(): each for each in reversed(found)}

    @cached_property
    def categories(self) -> Sequence[Thing]:
        """Those of every faction."""
        if self.load_things:
            return list({each.id: each for each in self.load_things() if each.sort is Sort.CATEGORY}.values())
        return [Thing(each.id, each.name, Sort.CATEGORY) for each in self.common.codex.categories.values()]

    def hiding(self, hidden: frozenset[str]) -> "Rulebook":
        """The same game as a list sees it, for which just these costs are hidden."""
        if all(cost.hidden == (cost.id in hidden) for cost in self.costs):
            return self
        if hidden not in self._views:
            costs = tuple(replace(cost, hidden=cost.id in hidden) for cost in self.costs)
            self._views[hidden] = replace(self, costs=costs)
        return self._views[hidden]

    def faction(self, key: str) -> Faction | None:
        key = key.casefold()
        by_key = (faction for faction in self.factions if faction.key.casefold() == key)
        by_name = (faction for faction in self.factions if faction.name.casefold() == key)
        return next(by_key, None) or next(by_name, None)

    def scenario(self, scenario_id: str) -> Scenario | None:
        return next((each for each in self.scenarios if each.id == scenario_id.casefold()), None)

    def cost_named(self, name: str) -> CostKind | None:
        name = name.strip().casefold()
        return next((cost for cost in self.costs if name in (cost.name.casefold(), cost.id.casefold())), None)
