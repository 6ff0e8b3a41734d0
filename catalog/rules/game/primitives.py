"""The few things that every game's rules are made of: queries, conditions, effects and limits."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from catalog.rules.findings import Code, Level
from catalog.rules.game.scopes import Named, Reach, Scope

Number = int | Decimal

# What a query measures. Anything else is the id of a cost, bare or behind one of the prefixes.
PICKS = "selections"
FORCES = "forces"
ATTACHED = "associations"
COUNTS = (PICKS, FORCES, ATTACHED)
YEAR = "year"
LIMIT_OF = "limit::"
SIZE_OF = "size::"  # The list's limit for a cost or, where it has none, its total.

SELF = Named.SELF
PARENT = Named.PARENT
ANCESTOR = Named.ANCESTOR
FORCE = Named.FORCE
ROSTER = Named.ROSTER
FACTION = Named.FACTION
PRIMARY_CATEGORY = Named.PRIMARY_CATEGORY
OWN_MODEL = Named.MODEL_SELF
NAMED_SCOPES = frozenset(Named)

ANY = "any"

# What an effect changes. Anything else is the id of a cost, a limit or a stat.
NAME = "name"
HIDDEN = "hidden"
CATEGORY = "category"
PAGE = "page"
TEXT = "description"
GIVEN = "given"
ANNOTATION = "annotation"  # Shown after the name, in brackets.
AMOUNT = "defaultAmount"
DEFAULT = "defaultSelectionEntryId"
INFO = "add-info"
# An effect on one of these says its value to the player.
MESSAGES = {"error": Code.DATA_ERROR, "warning": Code.DATA_WARNING, "info": Code.DATA_INFO}


class Query(NamedTuple):
    """Measures `field` over the picks in `scope` that answer to `target`, or to one of `also`."""

    scope: Scope
    target: str = ANY
    field: str = PICKS
    deep: bool = False
    child_forces: bool = False
    percent: bool = False
    shared: bool = True
    also: tuple[str, ...] = ()
    inclusive: bool = False  # Whether the scope's own pick counts, as it does for a limit on itself.
    where: "Condition | None" = None  # What each pick must pass, asked from that pick.
    outermost: bool = False  # Whether a pick is left out when one above it is of the same category.
    joined: bool = False  # Whether it also looks in the units that are joined to the scope's.
    from_asker: bool = False  # In a filter, whether it is asked from the rule's carrier after all.

    @property
    def counts_siblings(self) -> bool:
        is_plain = not (
            self.deep or self.child_forces or self.percent or self.also or self.where or self.joined
        )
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
    BEFORE = "before"  # In a filter, whether the pick comes before the rule's carrier in the list.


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


class Some(NamedTuple):
    """Holds when between `least` and `most` of its parts do."""

    parts: "tuple[Condition, ...]"
    least: int = 1
    most: int | None = None


Condition = Comparison | Joined | Some


class Repeat(NamedTuple):
    """Applies an effect `times` times for `every` so many that the query finds."""

    query: Query
    every: Number = 1
    times: int = 1
    round_up: bool = False
    besides: int = 0  # Counted with what the query finds, as the models are that come with a unit.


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
    PREPEND = "prepend"
    REPLACE = "replace"
    MULTIPLY = "multiply"
    EXPONENT = "exponent"
    DIVIDE = "divide"
    MODULO = "modulo"
    POWER = "power"
    TRIANGULAR = "triangular"
    AT_LEAST = "floor"
    AT_MOST = "ceil"
    CUMULATIVE_ADD = "cumulative-add"
    CUMULATIVE_MULTIPLY = "cumulative-multiply"
    CUMULATIVE_POWER = "cumulative-power"


class Effect(NamedTuple):
    op: Op
    field: str
    value: str
    when: Condition | None = None
    repeats: tuple[Repeat, ...] = ()
    cause: str = ""
    stage: int = 0  # Effects apply stage by stage, and within one in their order.
    reach: Reach | None = None  # Its conditions are still asked from its carrier.
    join: str | None = None  # What goes before added text. None is a space, before each repeat.
    find: str = ""  # The text to replace, or whose presence stops text being added.
    # Which number in a text it changes: 1 is the first, -1 the last and 0 each. None needs a bare number.
    position: int | None = None
    shows: object = None  # The profile, rule or group of them that it adds.


Effects = Mapping[str, tuple[Effect, ...]]


class Limit(NamedTuple):
    """A minimum or a maximum. A negative bound is no limit, unless the limit is `signed`.

    `message` is a `string.Template` that may use $count, $bound, $excess, $this, $what, $measure, $year,
    $holder, $force, and $in_ before a scope's name. Without one, the engine words the finding.
    A house limit on `house_key` takes this limit's place.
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
    signed: bool = False
    automatic: bool = False  # When its bound moves, the builder moves the count to meet it.
    of_others: bool = False  # It counts what its query names, in place of its carrier.
    reason: str = ""  # The rule, as plain text, for an offer that would break it.


class Association(NamedTuple):
    """Lets a pick be attached to between `least` and `most` of the other picks that `query` finds."""

    id: str
    name: str
    query: Query
    least: int = 0
    most: int | None = None
    label: str = ""  # What the other pick calls this one.
    joins: bool = False  # Whether the two then count as one unit, as a leader and its squad do.
    fills_itself: bool = False


class Doubt(str):
    """Names something in the data that the engine cannot follow, and knows what that could change."""

    changes_price = True
    changes_verdict = True


def by_field(effects: Iterable[Effect]) -> Effects:
    """Groups effects by what they change, in the order in which they apply."""
    grouped: dict[str, list[Effect]] = {}
    for effect in sorted(effects, key=attrgetter("stage")):
        grouped.setdefault(effect.field, []).append(effect)
    return {field: tuple(each) for field, each in grouped.items()}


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
