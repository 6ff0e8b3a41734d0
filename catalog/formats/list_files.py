"""The list file: a player's choices as YAML or JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from catalog.formats.bad_input import BadInputError
from catalog.formats.documents import Document, Line, Schema, Text, read_document, write_yaml
from catalog.formats.text_files import check_size
from catalog.rules import (
    WRITE_IN,
    Army,
    Attachment,
    Force,
    Heading,
    Pick,
    WriteIn,
    WriteInWeapon,
    bounds,
    for_json,
    plain,
)

LIST_FORMAT = 1
# Room for the export of any list within `bounds`, most of which may be indentation.
LARGEST_LIST_FILE = 6 * 2**20
MOST_LIST_VALUES = 100_000


def _without_grouping(text: Any) -> Any:
    """Reads 1,000 and "500 pts" as players write a limit."""
    if isinstance(text, str):
        text = re.sub(r"(?i)(points|pts\.?)$", "", text.strip()).rstrip()
        if re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", text):
            raise ValueError(
                f"this can be read in two ways; write {text.replace('.', '')} or {plain(Decimal(text))}"
            )
        return re.sub(r"[, ]", "", text) if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+", text) else text
    return text


def _each_once(named: dict[str, Any]) -> dict[str, Any]:
    """Names are read in any case, so one of two such would be lost."""
    for name, count in Counter(name.casefold() for name in named).items():
        if count > 1:
            raise ValueError(f"“{name}” is given twice")
    return named


def _one_or_several(given: Any) -> Any:
    return [given] if isinstance(given, str | dict) else given


Key = Annotated[Line, StringConstraints(min_length=1, max_length=bounds.LONGEST_ID)]
OptionalKey = Annotated[Line, StringConstraints(max_length=bounds.LONGEST_ID)]
Name = Annotated[Line, StringConstraints(max_length=bounds.LONGEST_NAME)]
Ref = Annotated[Name, AfterValidator(str.casefold)]
Note = Annotated[Text, StringConstraints(max_length=bounds.LONGEST_NOTE)]
Year = Annotated[int, Field(ge=1, le=bounds.LATEST_YEAR)]
Amount = Annotated[
    Decimal,
    Field(ge=0, le=bounds.HIGHEST_COST, decimal_places=3),
    BeforeValidator(_without_grouping),
    AfterValidator(lambda amount: Decimal(plain(amount))),
]
Stats = Annotated[dict[Name, Name], Field(max_length=bounds.MOST_STATS)]
Limits = Annotated[dict[Key, Amount], Field(max_length=bounds.MOST_STATS), AfterValidator(_each_once)]
HouseLimits = Annotated[
    dict[Key, Annotated[int, Field(ge=0, le=bounds.HIGHEST_COUNT)]],
    Field(max_length=bounds.MOST_STATS),
    AfterValidator(_each_once),
]


class WeaponFields(Schema):
    name: Annotated[Name, StringConstraints(min_length=1)]
    stats: Stats = {}
    traits: Note = ""


class WriteInFields(Schema):
    name: Annotated[Name, StringConstraints(min_length=1)]
    type: Name = ""
    cost: Amount | None = None
    year: Year | None = None
    models: Annotated[int, Field(ge=1, le=bounds.HIGHEST_COUNT)] = 1
    stats: Stats = {}
    weapons: Annotated[list[WeaponFields], Field(max_length=bounds.MOST_WEAPONS)] = []
    text: Note = ""

    def as_write_in(self) -> WriteIn:
        weapons = tuple(WriteInWeapon(each.name, each.stats, each.traits) for each in self.weapons)
        return WriteIn(
            self.name, self.type, self.cost, self.year, self.stats, weapons, self.text, self.models
        )


class AttachmentFields(Schema):
    to: Ref
    association: OptionalKey = ""

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"to": data} if isinstance(data, str) else data


class PickFields(Schema):
    most_in_a_file = (bounds.MOST_PICKS, "a list may have at most {:,} picks")

    entry: Key
    count: Annotated[int, Field(ge=1, le=bounds.HIGHEST_COUNT)] = 1
    name: Name = ""
    note: Note = ""
    secret_note: Note = ""
    label: OptionalKey = ""
    write_in: WriteInFields | None = None
    ref: Ref = ""
    attachments: Annotated[list[AttachmentFields], BeforeValidator(_one_or_several)] = []
    picks: "list[PickFields]" = []

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        if isinstance(data, dict) and "write_in" in data:
            return {"entry": WRITE_IN, **data}
        return {"entry": data} if isinstance(data, str) else data

    def as_pick(self) -> Pick:
        picks = tuple(pick.as_pick() for pick in self.picks)
        write_in = self.write_in.as_write_in() if self.write_in else None
        return Pick(
            self.entry,
            self.count,
            picks,
            self.name,
            self.note,
            self.secret_note,
            write_in,
            self.label,
            ref=self.ref,
            attachments=tuple(Attachment(each.to, each.association) for each in self.attachments),
        )


class HeadingFields(Schema):
    name: Name = ""
    note: Note = ""


class ForceFields(Schema):
    most_in_a_file = (bounds.MOST_FORCES, "a list may have at most {:,} forces")

    faction: Key
    type: OptionalKey = ""
    name: Name = ""
    note: Note = ""
    headings: Annotated[dict[Key, HeadingFields], Field(max_length=bounds.MOST_STATS)] = {}
    picks: list[PickFields] = []
    forces: "list[ForceFields]" = []

    def as_force(self) -> Force:
        picks = tuple(pick.as_pick() for pick in self.picks)
        forces = tuple(force.as_force() for force in self.forces)
        headings = {key: Heading(each.name, each.note) for key, each in self.headings.items()}
        return Force(self.faction, self.type, picks, forces, self.name, self.note, headings)


class ScenarioFields(Schema):
    id: Key
    role: OptionalKey = ""

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"id": data} if isinstance(data, str) else data


class ListFields(Schema):
    format: int
    game: Key
    name: Name = ""
    revision: OptionalKey = ""
    year: Year | None = None
    limits: Limits = {}
    house_limits: HouseLimits = {}
    scenario: ScenarioFields | None = None
    note: Note = ""
    forces: list[ForceFields]

    def as_army(self) -> Army:
        return Army(
            game=self.game.lower(),
            name=self.name,
            forces=tuple(force.as_force() for force in self.forces),
            year=self.year,
            limits=self.limits,
            house_limits=self.house_limits,
            scenario=self.scenario.id if self.scenario else "",
            role=self.scenario.role if self.scenario else "",
            note=self.note,
        )


@dataclass(frozen=True)
class ListFile:
    army: Army
    revision: str = ""


def read_list_file(data: bytes, file: str = "") -> ListFile:
    try:
        check_size(data, LARGEST_LIST_FILE, "a list file")
        document = read_document(data, "a list file", MOST_LIST_VALUES)
        check_format(document, "list", LIST_FORMAT)
        fields = document.as_schema(ListFields)
        army = fields.as_army()
        if excess := bounds.excess(army):
            raise BadInputError(excess, place="forces")
        _check_attachments(army, document)
    except BadInputError as error:
        raise error.in_file(file) from None
    return ListFile(army, fields.revision.lower())


def check_format(document: Document, kind: str, known: int) -> None:
    if (version := document.get("format")) not in (f"{known}", f"{known}.0"):
        cause = (
            f"{kind} format {str(version)[:20]} is not known" if version else f"“format: {known}” is missing"
        )
        raise BadInputError(f"{cause}; this version reads format {known}", place=document.place(["format"]))


Place = tuple[str | int, ...]


def _placed_picks(holder: Army | Force | Pick, place: Place = ()) -> Iterator[tuple[Place, Pick]]:
    for branch in ("picks", "forces"):
        for index, part in enumerate(getattr(holder, branch, ())):
            if isinstance(part, Pick):
                yield (*place, branch, index), part
            yield from _placed_picks(part, (*place, branch, index))


def _check_attachments(army: Army, document: Document) -> None:
    picks = list(_placed_picks(army))
    refs: dict[str, Place] = {}
    for place, pick in picks:
        if pick.ref and (first := refs.setdefault(pick.ref, place)) != place:
            cause = f"“{pick.ref}” is already the ref of another pick ({document.place(first)})"
            raise BadInputError(cause, place=document.place((*place, "ref")))
    for place, pick in picks:
        for index, each in enumerate(pick.attachments):
            if refs.get(each.to, place) == place:
                cause = f"no other pick has “ref: {each.to}”"
                raise BadInputError(cause, place=document.place((*place, "attachments", index)))


def write_list_file(army: Army, revision: str = "") -> str:
    return write_yaml(list_data(army, revision))


def write_list_json(army: Army, revision: str = "") -> str:
    return json.dumps(list_data(army, revision), default=for_json, ensure_ascii=False, indent=2)


def _filled(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def list_data(army: Army, revision: str) -> dict[str, Any]:
    settings = _filled(
        format=LIST_FORMAT,
        game=army.game,
        revision=revision,
        name=army.name,
        year=army.year,
        limits=dict(army.limits),
        house_limits=dict(army.house_limits),
        scenario=_filled(id=army.scenario, role=army.role) if army.scenario else None,
        note=army.note,
    )
    return {**settings, "forces": [_force_data(force) for force in army.forces]}


def _force_data(force: Force) -> dict[str, Any]:
    return _filled(
        faction=force.faction,
        type=force.type,
        name=force.name,
        note=force.note,
        headings={key: _filled(name=each.name, note=each.note) for key, each in force.headings.items()},
        picks=[_pick_data(pick) for pick in force.picks],
        forces=[_force_data(inner) for inner in force.forces],
    )


def _pick_data(pick: Pick) -> str | dict[str, Any]:
    # A made-up id tells a reader nothing, so it travels with its name.
    is_made_up = "::" in pick.entry or re.fullmatch(r"[0-9a-f-]{16,}", pick.entry)
    fields = _filled(
        entry=pick.entry,
        label=pick.label[: bounds.LONGEST_ID] if is_made_up else "",
        count=pick.count if pick.count != 1 else None,
        name=pick.name,
        note=pick.note,
        secret_note=pick.secret_note,
        write_in=write_in_data(pick.write_in) if pick.write_in else None,
        ref=pick.ref,
        attachments=[_filled(to=each.to, association=each.association) for each in pick.attachments],
        picks=[_pick_data(inner) for inner in pick.picks],
    )
    return pick.entry if len(fields) == 1 else fields


def write_in_data(unit: WriteIn) -> Mapping[str, Any]:
    return _filled(
        name=unit.name,
        type=unit.category,
        cost=unit.cost,
        year=unit.year,
        models=unit.models if unit.models != 1 else None,
        stats=dict(unit.stats),
        weapons=[
            _filled(name=each.name, stats=dict(each.stats), traits=each.traits) for each in unit.weapons
        ],
        text=unit.text,
    )
