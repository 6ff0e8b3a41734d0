"""The few things that every game's rules are made of: queries, conditions, effects and limits."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from catalog.rules.findings import Code, Level

Number = int | Decimal

# What a query measures. Anything else is the id of a cost, bare or behind one of the prefixes.
PICKS = "selections"
FORCES = "forces"
YEAR = "year"
LIMIT_OF = "limit::"
SIZE_OF = "size::"  # The list's limit for a cost or, where it has none, its total.

# Where a query looks. Anything else is the id of an entry, a force type or a category.
SELF = "self"
PARENT = "parent"
ANCESTOR = "ancestor"
FORCE = "force"
ROSTER = "roster"
FACTION = "primary-catalogue"
PRIMARY_CATEGORY = "primary-category"
NAMED_SCOPES = frozenset((SELF, PARENT, ANCESTOR, FORCE, ROSTER, FACTION, PRIMARY_CATEGORY))

ANY = "any"

# What an effect changes. Anything else is the id of a cost, a limit or a stat.
NAME = "name"
HIDDEN = "hidden"
CATEGORY = "category"
PAGE = "page"
TEXT = "description"
GIVEN = "given"


class Query(NamedTuple):
    """Measures `field` over the picks in `scope` that answer to `target`, or to one of `also`."""

    scope: str
    target: str = ANY
    field: str = PICKS
    deep: bool = False
    child_forces: bool = False
    percent: bool = False
    shared: bool = True
    also: tuple[str, ...] = ()
    inclusive: bool = False  # Whether the scope's own pick counts, as it does for a limit on itself.

    @property
    def counts_siblings(self) -> bool:
        is_plain = not (self.deep or self.child_forces or self.percent or self.also)
        return is_plain and self.scope == PARENT and self.field == PICKS


class Test(StrEnum):
    LESS_THAN = "lessThan"
    GREATER_THAN = "greaterThan"
    EQUAL_TO = "equalTo"
    NOT_EQUAL_TO = "notEqualTo"
    AT_LEAST = "atLeast"
    AT_MOST = "atMost"
    IS = "instanceOf"
    IS_NOT = "notInstanceOf"


class Comparison(NamedTuple):
    query: Query
    test: Test
    value: Number = 1


class Join(StrEnum):
    ALL = "and"
    ANY = "or"
    NONE = "none"


class Joined(NamedTuple):
    join: Join
    parts: "tuple[Condition, ...]"


Condition = Comparison | Joined


class Repeat(NamedTuple):
    """Applies an effect `times` times for `every` so many that the query finds."""

    query: Query
    every: Number = 1
    times: int = 1
    round_up: bool = False


class Op(StrEnum):
    SET = "set"
    INCREMENT = "increment"
    DECREMENT = "decrement"
    APPEND = "append"
    ADD = "add"
    REMOVE = "remove"
    SET_PRIMARY = "set-primary"
    UNSET_PRIMARY = "unset-primary"
    SHIFT = "shift"  # Moves the number inside a stat such as 4+ or 6".


class Effect(NamedTuple):
    op: Op
    field: str
    value: str
    when: Condition | None = None
    repeats: tuple[Repeat, ...] = ()
    cause: str = ""


Effects = Mapping[str, tuple[Effect, ...]]


class Limit(NamedTuple):
    """A minimum or a maximum. A negative maximum is no limit.

    `message` is a `string.Template` that may use $count, $bound, $year, $holder and $force. Without one,
    the engine words the finding. A house limit on `house_key` takes this limit's place.
    """

    id: str
    is_max: bool
    value: Number
    query: Query
    when: Condition | None = None
    level: Level = Level.PROBLEM
    code: Code | None = None
    message: str = ""
    source: str = ""
    house_key: str = ""


def by_field(effects: Iterable[Effect]) -> Effects:
    """Groups effects by what they change, keeping their order."""
    grouped: dict[str, tuple[Effect, ...]] = {}
    for effect in effects:
        grouped[effect.field] = (*grouped.get(effect.field, ()), effect)
    return grouped


def all_of(*parts: Condition) -> Condition:
    return parts[0] if len(parts) == 1 else Joined(Join.ALL, parts)


def any_of(*parts: Condition) -> Condition:
    return parts[0] if len(parts) == 1 else Joined(Join.ANY, parts)


def none_of(*parts: Condition) -> Condition:
    return Joined(Join.NONE, parts)


def comparisons(condition: Condition | None) -> Iterator[Comparison]:
    if isinstance(condition, Comparison):
        yield condition
    elif condition is not None:
        for part in condition.parts:
            yield from comparisons(part)


def queries_of(effect: Effect) -> Iterator[Query]:
    yield from (comparison.query for comparison in comparisons(effect.when))
    yield from (repeat.query for repeat in effect.repeats)


def literal(text: str) -> str:
    """Makes a name safe inside a limit's message."""
    return text.replace("$", "$$")
