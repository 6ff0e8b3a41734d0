"""The kinds of thing that the editor has pages for."""

from dataclasses import dataclass
from typing import Any

from catalog.editor.forms import forces, limits, options, units, vocabulary
from catalog.editor.forms.base import PartForm
from catalog.formats.documents import Path
from catalog.models import Game


@dataclass(frozen=True)
class Part:
    field: str  # Its name in a pack, and on the model that holds it.
    form: type[PartForm]
    one: str
    blurb: str
    parent: str = ""
    many: str = ""
    # The first cost is the main one, and a weapon with no table is in the first for weapons.
    moves: bool = True
    alias: str = ""  # Tells it from another part whose field has the same name.

    @property
    def name(self) -> str:
        return self.alias or self.field

    @property
    def key(self) -> str:
        return self.name.replace("_", "-")

    def is_of_use(self, game: Game) -> bool:
        return self.name != "shared_options" or game.option_sets.exists()

    @property
    def model(self) -> Any:
        return self.form._meta.model

    def noun(self, game: Game) -> str:
        return self.one.format(force=game.force_word, type=game.type_word)

    def title(self, game: Game) -> str:
        return (self.many or f"{self.noun(game)}s").capitalize()


_ALL = [
    Part("units", units.UnitForm, "unit", "What players pick, with stats, weapons and options."),
    Part(
        "weapons",
        vocabulary.WeaponForm,
        "weapon",
        "Entered once, and shared by every unit that carries them.",
    ),
    Part("rules", vocabulary.RuleForm, "rule", "Special rules and traits, as sheets print them."),
    Part(
        "detachment_types",
        limits.DetachmentTypeForm,
        "{force} type",
        "The kinds of force, and the slots of each.",
    ),
    Part("limits", limits.LimitForm, "limit", "What a legal list must and may contain."),
    Part(
        "alliances",
        forces.AllianceForm,
        "alliance",
        "Who may fight beside whom. With none, any factions may; with one, only those that are named.",
    ),
    Part(
        "option_sets",
        options.OptionSetForm,
        "option set",
        "Options that are entered once, for several units. Each unit’s page says which sets it has.",
    ),
    Part("hero_types", forces.HeroTypeForm, "hero type", "Upgrades that make one model of a unit a hero."),
    Part(
        "special_orders",
        forces.SpecialOrderForm,
        "special order",
        "Picks that belong to a force, and not to a unit.",
    ),
    Part("scenarios", forces.ScenarioForm, "scenario", "Missions, with roles and any free units."),
    Part("factions", vocabulary.FactionForm, "faction", "The sides that a list can be built for."),
    Part("troop_types", vocabulary.TroopTypeForm, "{type}", "What slots and limits count units as."),
    Part(
        "tables",
        vocabulary.StatTableForm,
        "stat table",
        "The columns of models’ and weapons’ profiles.",
        moves=False,
    ),
    Part(
        "costs", vocabulary.CostForm, "cost", "What units are paid for in. A game may have none.", moves=False
    ),
    Part("availabilities", vocabulary.AvailabilityForm, "availability code", "How rare a unit is."),
    Part("training_levels", vocabulary.TrainingLevelForm, "training level", "How good the troops are."),
    Part("readings", vocabulary.ReadingForm, "reading", "Choices that you made where the source is unclear."),
    Part(
        "gaps",
        forces.GapForm,
        "rule to check by hand",
        "Rules that the builder cannot check.",
        many="rules to check by hand",
    ),
    Part(
        "models",
        units.UnitModelForm,
        "model",
        "Add another for a leader, or for a version with its own stats.",
        "units",
    ),
    Part("options", options.OptionForm, "option", "What the army book lets this unit take.", "units"),
    Part(
        "option_sets",
        options.SharedOptionsForm,
        "option set",
        "The sets of shared options that this unit may also take from.",
        "units",
        alias="shared_options",
    ),
    Part(
        "options",
        options.OptionForm,
        "option",
        "A unit is offered those that it has the weapons for.",
        "option_sets",
        alias="set_options",
    ),
    Part("roles", forces.RoleForm, "role", "Such as attacker and defender.", "scenarios"),
    Part(
        "stats",
        vocabulary.StatForm,
        "column",
        "In the order in which they are shown. Open one to have it tracked.",
        "tables",
    ),
]
PARTS = {part.name: part for part in _ALL}
_BY_PLACE = {(part.parent, part.field): part for part in _ALL}
SECTIONS = {
    "Army book": ["units", "weapons", "rules", "option_sets"],
    "Building a list": [
        "detachment_types",
        "limits",
        "alliances",
        "hero_types",
        "special_orders",
        "scenarios",
    ],
    "The game’s terms": ["factions", "troop_types", "tables", "costs", "availabilities", "training_levels"],
    "Where the book is unclear": ["readings", "gaps"],
}


def parts_in(parent: Part) -> list[Part]:
    return [part for part in _ALL if part.parent == parent.name]


def part_at(path: Path) -> Part | None:
    """That of the item at this place in a pack, if such items have a page."""
    return _BY_PLACE.get((str(path[0]) if len(path) > 2 else "", str(path[-2])))
