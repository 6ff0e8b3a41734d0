"""The kinds of thing that the editor has pages for."""

from dataclasses import dataclass
from typing import Any

from catalog.editor.forms import forces, limits, units, vocabulary
from catalog.editor.forms.base import PartForm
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

    @property
    def key(self) -> str:
        return self.field.replace("_", "-")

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
    Part("options", units.OptionForm, "option", "What the army book lets this unit take.", "units"),
    Part("roles", forces.RoleForm, "role", "Such as attacker and defender.", "scenarios"),
    Part(
        "stats",
        vocabulary.StatForm,
        "column",
        "In the order in which they are shown. Open one to have it tracked.",
        "tables",
    ),
]
PARTS = {part.field: part for part in _ALL}
SECTIONS = {
    "Army book": ["units", "weapons", "rules"],
    "Building a list": ["detachment_types", "limits", "hero_types", "special_orders", "scenarios"],
    "The game’s terms": ["factions", "troop_types", "tables", "costs", "availabilities", "training_levels"],
    "Where the book is unclear": ["readings", "gaps"],
}


def parts_in(parent: Part) -> list[Part]:
    return [part for part in _ALL if part.parent == parent.field]
