"""A player's choices, and nothing that can be worked out from them."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from catalog.rules.lists.event_rules import EventRules


def new_uid() -> str:
    # Random, so that two devices adding at once never name two picks alike.
    return secrets.token_hex(5)


@dataclass(frozen=True, slots=True)
class WriteInWeapon:
    name: str
    stats: Mapping[str, str] = field(default_factory=dict)
    traits: str = ""


@dataclass(frozen=True, slots=True)
class WriteIn:
    """A unit that the catalog lacks, as the player entered it."""

    name: str
    category: str = ""
    cost: Decimal | None = None
    year: int | None = None
    stats: Mapping[str, str] = field(default_factory=dict)
    weapons: tuple[WriteInWeapon, ...] = ()
    text: str = ""
    models: int = 1  # The stats and weapons are each model's, and the cost is the whole unit's.


@dataclass(frozen=True, slots=True)
class Attachment:
    """Attaches a pick to the one whose `ref` is `to`, as a leader is to a squad."""

    to: str
    association: str = ""  # Its id or name in the game's data. Empty for whichever fits.


@dataclass(frozen=True, slots=True)
class Pick:
    """`count` copies of an entry, each with its own copy of `picks`."""

    entry: str
    count: int = 1
    picks: "tuple[Pick, ...]" = ()
    name: str = ""
    note: str = ""
    secret_note: str = ""
    write_in: WriteIn | None = None
    # The entry's last known name, for the day when the game no longer has it.
    label: str = field(default="", compare=False)
    uid: str = field(default_factory=new_uid, compare=False)
    # What attachments call it. Unlike a uid it is part of the list, and so it outlives a file.
    ref: str = ""
    attachments: tuple[Attachment, ...] = ()

    def walk(self) -> "Iterator[Pick]":
        return iter(self._gathered([]))

    def _gathered(self, found: "list[Pick]") -> "list[Pick]":
        found.append(self)
        for pick in self.picks:
            pick._gathered(found)
        return found


@dataclass(frozen=True, slots=True)
class Heading:
    """A player's own name and note for one of a force's categories."""

    name: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Force:
    faction: str
    type: str = ""
    picks: tuple[Pick, ...] = ()
    forces: "tuple[Force, ...]" = ()
    name: str = ""
    note: str = ""
    headings: Mapping[str, Heading] = field(default_factory=dict)
    uid: str = field(default_factory=new_uid, compare=False)

    def walk(self) -> "Iterator[Force | Pick]":
        yield self
        for pick in self.picks:
            yield from pick.walk()
        for force in self.forces:
            yield from force.walk()


@dataclass(frozen=True, slots=True)
class Army:
    game: str
    name: str = ""
    forces: tuple[Force, ...] = ()
    year: int | None = None
    limits: Mapping[str, Decimal] = field(default_factory=dict)
    house_limits: Mapping[str, int] = field(default_factory=dict)
    scenario: str = ""
    role: str = ""
    note: str = ""
    rules: EventRules | None = None  # Kept with a saved list, and no part of a list file, roster or text.

    def walk(self) -> Iterator[Force | Pick]:
        for force in self.forces:
            yield from force.walk()

    def all_forces(self) -> list[Force]:
        forces = list(self.forces)
        for force in forces:
            forces += force.forces
        return forces

    def find(self, uid: str) -> Force | Pick | None:
        return next((part for part in self.walk() if part.uid == uid), None)
