"""What a pack can say. Each class has a catalog model of the same name, with the same fields."""

import hashlib
import json
import re
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from catalog.formats.documents import Line, Schema, Text
from catalog.rules import plain

PACK_FORMAT = 1
SPECIAL_ORDERS = "special-orders"
HEROES = "heroes"
LONGEST_NAME = 120
LONGEST_SHORT = 200
LONGEST_PROSE = 8000
HIGHEST_COUNT = 1000
LATEST_YEAR = 99_999
SYMBOLS = (
    "infantry",
    "support",
    "specialist",
    "armour",
    "walker",
    "artillery",
    "command",
    "recon",
    "transport",
    "air",
)

_ID = r"^[\w][\w-]*$"


def _tidy_id(text: Any) -> Any:
    if isinstance(text, str) and not re.match(_ID, text := text.strip().lower()):
        raise ValueError("an id is made of letters, digits and hyphens")
    return text


def _sized(longest: int, may_be_blank: bool = True) -> AfterValidator:
    """Says in an author's words what the constraint beside it, which the JSON Schema shows, would."""

    def check(text: str) -> str:
        if len(text) > longest:
            raise ValueError(f"this may have at most {longest:,} characters")
        if not (text or may_be_blank):
            raise ValueError("this cannot be blank")
        return text

    return AfterValidator(check)


Id = Annotated[str, StringConstraints(pattern=_ID, max_length=80), BeforeValidator(_tidy_id)]
# A set, kept sorted so that one game has one hash, whichever way it came.
Ids = Annotated[list[Id], AfterValidator(lambda ids: sorted(set(ids)))]
Name = Annotated[Line, _sized(LONGEST_NAME, False), StringConstraints(min_length=1, max_length=LONGEST_NAME)]
Short = Annotated[Line, _sized(LONGEST_SHORT), StringConstraints(max_length=LONGEST_SHORT)]
Prose = Annotated[Text, _sized(LONGEST_PROSE), StringConstraints(max_length=LONGEST_PROSE)]
Amount = Annotated[
    Decimal,
    Field(gt=-(10**7), lt=10**7, decimal_places=3),
    AfterValidator(lambda amount: Decimal(plain(amount))),
]
Count = Annotated[int, Field(ge=0, le=HIGHEST_COUNT)]
Positive = Annotated[int, Field(ge=1, le=HIGHEST_COUNT)]
Year = Annotated[int, Field(ge=1, le=LATEST_YEAR)]


class Named(Schema):
    id: Id
    name: Name


class Sourced(Named):
    source: Short = Field(
        default="", description="Where this comes from, if not from the game's main source."
    )
    readings: Ids = Field(default=[], description="The readings that this rests on.")


class Priced(Sourced):
    cost: Amount | None = Field(
        default=None, description="In the game's first cost. Left out, it is unknown."
    )
    other_costs: dict[Name, Amount] = {}


class Dated(Priced):
    in_service: Year | None = None
    until: Year | None = None


class CostKind(Schema):
    name: Name

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


class Faction(Named):
    pass


class TroopType(Named):
    symbol: Annotated[str, Field(pattern=f"^({'|'.join(SYMBOLS)})?$")] = ""


class Availability(Named):
    pass


class TrainingLevel(Named):
    pass


class DetachmentType(Named):
    pass


class Stat(Schema):
    name: Name
    tracked: bool = Field(default=False, description="Whether sheets give it tick boxes.")

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


class StatTable(Named):
    for_weapons: bool = False
    note: Short = ""
    stats: list[Stat] = []


class Reading(Schema):
    id: Id
    source_has: Prose
    we_use: Prose
    why: Prose


class Rule(Sourced):
    text: Prose = Field(default="", description="Left out, the rule shows as “see the rulebook”.")
    general: bool = Field(default=False, description="Whether it holds for every list.")
    tracked: bool = Field(default=False, description="Whether sheets give it tick boxes: X of them, or one.")
    see_also: Ids = []


class Stats(Schema):
    stats: dict[Name, Short] = Field(default={}, description="By stat name. One left out is unknown.")
    stat_readings: dict[Name, Id] = {}


class Weapon(Stats, Sourced):
    table: Id | None = Field(default=None, description="Left out, it is the game's first weapon table.")
    traits: list[Name] = []
    rules: Ids = []
    remark: Short = ""


class Profile(Stats):
    table: Id
    row: Short = Field(
        default="", description="Such as a facing, where a model has several rows in one table."
    )


class ModelWeapon(Schema):
    weapon: Id | None
    faction: Id | None = Field(default=None, description="Only this faction's models carry it.")
    mount: Short = ""
    traits: list[Name] = Field(default=[], description="Those of this mounting, such as an arc.")

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"weapon": data} if isinstance(data, str) else data


class OptionWeapon(ModelWeapon):
    replaces: Id | None = None


class UnitModel(Dated):
    count: Count = Field(1, description="How many come with the unit. With 0, the player picks them.")
    least: Count = 0
    most: Count | None = None
    leads: bool = False
    text: Prose = ""
    profiles: list[Profile] = []
    traits: list[Name] = []
    weapons: list[ModelWeapon] = []
    rules: Ids = []


class WeaponChange(Schema):
    """What an option does to the stats of a weapon, in its own unit only."""

    weapon: Id
    stat_shifts: dict[Name, Amount] = {}
    stat_values: dict[Name, Short] = {}


class Option(Dated):
    cost: Amount | None = Field(default=Decimal(0), description="With null, it is unknown.")
    text: Prose = ""
    model: Id | None = Field(
        default=None, description="The kind of model that takes it. Left out, the unit does."
    )
    per_model: bool = Field(
        default=False, description="Whether a unit's option equips, and is paid for, every model."
    )
    most: Count = 1
    for_every: Positive | None = Field(
        default=None, description="With this, `most` is for every so many models in the unit."
    )
    for_every_of: Id | None = Field(
        default=None, description="The kind of model that `for_every` counts. Left out, it counts all."
    )
    most_per_unit: Count | None = Field(
        default=None, description="Across the unit, where `most` is for each model that the player picks."
    )
    most_per_list: Count | None = Field(
        default=None, description="Across the list, counting every unit's option of this id."
    )
    team: Positive = Field(default=1, description="How many models take it together, as one team.")
    group: Short = Field(default="", description="Options that name one group exclude each other.")
    group_most: Positive | None = Field(
        default=None, description="How many may be taken from its group, each within its own `most`."
    )
    is_default: bool = Field(
        default=False, description="Makes its group a required choice, with this one first."
    )
    is_version: bool = Field(default=False, description="Whether the model takes this option's name.")
    adds_model: Id | None = None
    training: Id | None = None
    weapons: list[OptionWeapon] = []
    gives_up: Ids = Field(default=[], description="Weapons that go, besides those that `weapons` replace.")
    weapon_changes: list[WeaponChange] = []
    rules: Ids = []
    stat_shifts: dict[Name, Amount] = {}
    stat_values: dict[Name, Short] = {}
    requires: Ids = []
    excludes: Ids = []

    @property
    def replaced(self) -> list[str]:
        """The weapons that it takes away, each once."""
        swapped = (each.replaces for each in self.weapons if each.replaces)
        return list(dict.fromkeys((*swapped, *self.gives_up)))

    @property
    def changes_kit(self) -> bool:
        changes = (self.weapon_changes, self.stat_shifts, self.stat_values)
        return any((self.weapons, self.gives_up, self.rules, *changes))


class OptionSet(Named):
    """Options that several units share. They name no model, since each unit says who takes them."""

    options: list[Option] = []


class SharedOptions(Schema):
    option_set: Id
    model: Id | None = Field(
        default=None, description="The kind of model that takes them. Left out, the unit does."
    )

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"option_set": data} if isinstance(data, str) else data


class Unit(Dated):
    factions: Ids = Field(default=[], description="Left out, every faction may take it.")
    troop_type: Id | None = None
    availability: Id | None = None
    training: Id | None = None
    least_models: Count = 0
    most_models: Count | None = None
    text: Prose = ""
    background: Prose = ""
    rules: Ids = []
    models: list[UnitModel] = []
    options: list[Option] = []
    option_sets: list[SharedOptions] = []

    @property
    def lacks_cost(self) -> bool:
        """Whether neither the unit nor the models that come with it give their cost."""
        fixed = [model.cost for model in self.models if model.count]
        return self.cost is None and (not self.models or None in fixed)

    @property
    def lacks_year(self) -> bool:
        fixed = [model.in_service for model in self.models if model.count]
        return self.in_service is None and (not self.models or None in fixed)

    def carriers(self, swap: Option, weapon: str) -> list[UnitModel]:
        """The models that the option is for, once for each copy of the weapon that they come with."""
        models = (model for model in self.models if swap.model in (None, model.id))
        return [model for model in models for each in model.weapons if each.weapon == weapon]

    def defaults_for_all(self, model: UnitModel) -> list[Option]:
        """The defaults that arm each of several like models, unless it takes another of the group."""
        if model.count < 2:
            return []
        defaults = (each for each in self.options if each.model == model.id and each.is_default)
        return [
            each
            for each in defaults
            if each.weapons and each.team == 1 and not each.for_every
            if each.most >= model.count or not (model.weapons or each.cost)
        ]

    def givers(self, swap: Option, weapon: str) -> list[Option]:
        """The other options that can give the weapon to a model that the option is for."""
        # Among several like models that come with the unit, each takes only one option.
        several = [model for model in self.models if model.id == swap.model and model.count > 1]
        had = [each for model in several for each in self.defaults_for_all(model) if each.group != swap.group]
        return [
            other
            for other in self.options
            if other is not swap and any(each.weapon == weapon for each in other.weapons)
            if None in (swap.model, other.model)
            or (other.model == swap.model and not several)
            or other in had
        ]


class HeroType(Priced):
    cost: Amount | None = Decimal(0)
    text: Prose = ""
    factions: Ids = []
    troop_types: Ids = Field(default=[], description="Left out, a unit of any type may have one.")
    stat_shifts: dict[Name, Amount] = {}
    weapons: Ids = []
    rules: Ids = []


class SpecialOrder(Priced):
    cost: Amount | None = Decimal(0)
    text: Prose = ""
    detachment_types: Ids = Field(default=[], description="Those that may take it.")
    most_per_list: Count | None = None
    weapons: Ids = Field(default=[], description="Given to every unit of `troop_types` in the list.")
    troop_types: Ids = []
    rules: Ids = []
    uses: Count = Field(0, description="How many tick boxes sheets give it.")
    use_choices: list[Name] = Field(default=[], description="What each use is marked as.")
    secret_prompt: Short = ""


class ScenarioRole(Named):
    text: Prose = ""
    free_units: Ids = Field(default=[], description="On top of the list, and counted against no limit.")


class Scenario(Sourced):
    kind: Short = ""
    text: Prose = ""
    objective: Prose = ""
    scenario_rules: list[Name] = []
    roles: list[ScenarioRole] = []


class Limit(Schema):
    categories: list[Id] = Field(default=[], description="Several share the one limit.")
    units: Ids = []
    scope: Literal["detachment", "list"] = "detachment"
    detachment_types: Ids = Field(default=[], description="Left out, it holds for all.")
    factions: Ids = Field(default=[], description="Left out, it holds for all.")
    measure: Literal["count", "cost", "percent"] = "count"
    least: Amount | None = None
    most: Amount | None = None
    per: Amount | None = Field(
        default=None, description="For each so many of `per_category`, or else of points."
    )
    per_category: Id | None = None
    per_categories: list[Id] = Field(default=[], description="As `per_category`, for several in any mix.")
    source: Short = ""

    @property
    def counted_by(self) -> list[str]:
        """The categories that `per` counts."""
        return list(dict.fromkeys(filter(None, (self.per_category, *self.per_categories))))

    @property
    def goes_by_cost(self) -> bool:
        return self.measure != "count" or bool(self.per and not self.counted_by)


class Alliance(Schema):
    """Whose detachments may join a list that a faction leads. Once a game has one, no others may."""

    faction: Id = Field(description="That of the list's first detachment.")
    allies: Ids = []
    most_detachments: Count | None = None
    most_percent: Amount | None = Field(default=None, description="The allies' share of the points.")
    source: Short = ""


class Gap(Schema):
    """A rule that the game has and the source does not give."""

    id: Id
    text: Prose
    kind: Literal["count", "slots", "other"] = Field(
        default="other",
        description="A maximum on its category closes a count; any minimum per detachment closes slots.",
    )
    category: Id | None = Field(default=None, description="The gap shows only while a list has some of it.")
    units: Ids = Field(default=[], description="The gap shows only while a list has one of these.")
    source: Short = ""


class Pack(Schema):
    format: int = Field(default=PACK_FORMAT, ge=PACK_FORMAT, le=PACK_FORMAT)
    id: Id
    name: Name
    summary: Prose = ""
    source: Short = ""
    covers: list[Prose] = []
    lacks: list[Prose] = []
    force_word: Name = "detachment"
    type_word: Name = "troop type"
    has_years: bool = False
    default_year: Year | None = Field(default=None, description="The year of a list that sets none.")
    costs: list[CostKind] = []
    readings: list[Reading] = []
    factions: list[Faction] = []
    troop_types: list[TroopType] = []
    availabilities: list[Availability] = []
    training_levels: list[TrainingLevel] = []
    detachment_types: list[DetachmentType] = []
    tables: list[StatTable] = []
    rules: list[Rule] = []
    weapons: list[Weapon] = []
    option_sets: list[OptionSet] = []
    units: list[Unit] = []
    hero_types: list[HeroType] = []
    special_orders: list[SpecialOrder] = []
    scenarios: list[Scenario] = []
    limits: list[Limit] = []
    alliances: list[Alliance] = []
    gaps: list[Gap] = []

    def frozen(self) -> bytes:
        """The bytes that a revision keeps. Defaults are left out, so a new field changes no old hash."""
        data = self.model_dump(mode="json", exclude_defaults=True)
        return json.dumps({**data, "format": self.format}, sort_keys=True, ensure_ascii=False).encode()

    def content_hash(self) -> str:
        return hashlib.sha256(self.frozen()).hexdigest()

    def table_of(self, item: Weapon | Profile) -> StatTable | None:
        tables = (table for table in self.tables if table.for_weapons == isinstance(item, Weapon))
        return next((table for table in tables if item.table in (None, table.id)), None)

    @property
    def goes_by_troop_type(self) -> bool:
        """Whether a limit could count a unit, were its troop type known."""
        counted = {each for limit in self.limits for each in (*limit.categories, *limit.counted_by)}
        return any(each.id in counted for each in self.troop_types)

    def category_names(self) -> dict[str, str]:
        """What limits, gaps and house limits can be about."""
        names = {each.id: each.name for each in (*self.troop_types, *self.availabilities)}
        names |= {training_category(level.id): level.name for level in self.training_levels}
        return names | {SPECIAL_ORDERS: "Special orders", HEROES: "Heroes"}


def training_category(level: str) -> str:
    # A training level often shares its id with a troop type.
    return f"training-{level}"
