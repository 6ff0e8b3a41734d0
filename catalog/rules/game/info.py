"""What a player reads about an entry: profiles, rules, and where they come from."""

from dataclasses import dataclass, field

from catalog.rules.game.primitives import Effect, Effects

NOT_IN_SOURCE = "not in source"


@dataclass(frozen=True, slots=True)
class Reading:
    """A choice made where the source is damaged or silent."""

    id: str
    source_has: str
    we_use: str
    why: str


@dataclass(frozen=True, slots=True)
class Source:
    title: str = ""
    page: str = ""
    id: str = ""

    def __str__(self) -> str:
        # Data editors write page 0 where none was given.
        page = "" if self.page in ("", "0") else f"page {self.page}"
        return ", ".join(filter(None, (self.title, page)))

    def __bool__(self) -> bool:
        return bool(self.title or self.page)


NO_SOURCE = Source()


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    name: str
    text: str | None  # None where the source names the rule and does not define it.
    source: Source = NO_SOURCE
    readings: tuple[Reading, ...] = ()
    tracked: bool = False
    hidden: bool = False
    effects: Effects = field(default_factory=dict)
    note: str = ""  # When it applies, where that is not always.
    related: "tuple[Rule, ...]" = ()  # The rules that a player needs in order to follow this one.
    has_marks: bool = False  # Whether `**` and the like in its text are styles, as in community data.


@dataclass(frozen=True, slots=True)
class Trait:
    text: str
    rule: Rule | None = None
    value: str = ""  # What stands for X in the rule's name.


@dataclass(frozen=True, slots=True)
class Stat:
    id: str
    name: str
    value: str | None  # None is unknown.
    reading: Reading | None = None
    tracked: bool = False
    was: str | None = None  # The value before an effect changed it.
    cause: str = ""
    has_marks: bool = False  # As for a rule.


@dataclass(frozen=True, slots=True)
class Table:
    """A kind of profile. Profiles of one kind are rows of one table."""

    id: str
    name: str
    for_weapons: bool = False
    note: str = ""
    rows: tuple[str, ...] = ()  # The names of the rows that the game's units have in it, such as facings.
    place: int = 0  # Among the game's tables, where the game orders them.


@dataclass(frozen=True, slots=True)
class Profile:
    id: str
    name: str
    table: Table
    stats: tuple[Stat, ...]
    traits: tuple[Trait, ...] = ()
    source: Source = NO_SOURCE
    readings: tuple[Reading, ...] = ()
    rules: tuple[Rule, ...] = ()
    hidden: bool = False
    effects: Effects = field(default_factory=dict)
    names_its_holder: bool = False  # It goes by the name of the model that has it.
    row: str = ""  # Such as a facing, where one model has several rows in a table.
    mount: str = ""
    note: str = ""  # When it applies, where that is not always.
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Tally:
    """Something to tick off in a game. With `choices`, each one is also marked as one of them."""

    label: str
    boxes: int
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Info:
    profiles: tuple[Profile, ...] = ()
    rules: tuple[Rule, ...] = ()
    groups: "tuple[Info, ...]" = ()
    hidden: bool = False
    effects: Effects = field(default_factory=dict)
    text: str = ""
    background: str = ""
    readings: tuple[Reading, ...] = ()
    unknown: tuple[str, ...] = ()  # What the source leaves out, such as "profile".
    unsupported: tuple[str, ...] = ()  # What its data uses that the engine cannot follow.
    tally: Tally | None = None
    secret_prompt: str = ""  # What belongs in the pick's secret note.
    reaching: tuple[Effect, ...] = ()  # What it and all in it do to other things, messages included.


NO_INFO = Info()
