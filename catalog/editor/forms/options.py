"""Options, in a unit or in a set that several units share."""

from typing import Any

from django import forms
from django.db.models import Model

from catalog.editor.forms.base import Block, PartForm
from catalog.editor.forms.fields import count_field
from catalog.editor.forms.kit import stat_changes, weapon_changes, weapon_rows
from catalog.models import ModelWeapon, Option, OptionSet, OptionWeapon, SharedOptions, UnitModel

# What the "Add an option" links offer. Each opens the part of the form that it needs.
OPTION_KINDS = {
    "add": "Add a weapon",
    "swap": "Swap a weapon",
    "group": "One of several",
    "models": "Extra models",
    "stats": "Change a stat",
    "other": "Something else",
}
SET_OPTION_KINDS = {kind: words for kind, words in OPTION_KINDS.items() if kind != "models"}
_HOW_OFTEN = ["for_every", "for_every_of", "most_per_unit", "most_per_list", "team"]


class OptionForm(PartForm):
    unique_name = False

    class Meta(PartForm.Meta):
        model = Option
        fields = ["name", "most", "group", "group_most", "is_default", "is_version", "adds_model", "training"]
        fields += ["rules", "gives_up", "requires", "excludes", "text", *_HOW_OFTEN]
        fields += ["cost", "in_service", "until", "source", "readings"]
        labels = {
            **PartForm.Meta.labels,
            "most": "Up to how many",
            "for_every": "For every so many models",
            "for_every_of": "Counting only",
            "most_per_unit": "Most in the unit",
            "most_per_list": "Most in the list",
            "team": "Models in a team",
            "group": "Name of the choice",
            "group_most": "How many of them may be taken",
            "is_default": "The player must choose one, and starts with this",
            "is_version": "The model takes this option’s name",
            "adds_model": "Each time, it adds one",
            "training": "Training becomes",
            "rules": "Rules that it gives",
            "gives_up": "All of these go",
            "requires": "Only together with",
            "excludes": "Never together with",
        }
        help_texts = {
            **PartForm.Meta.help_texts,
            "for_every": "With 5, “Up to how many” is for every five.",
            "most_per_unit": "Across all its models.",
            "most_per_list": "It counts each unit’s option of this name.",
            "team": "With 2, two models share the weapon, and both give theirs up.",
            "group": "Give each of the alternatives the same name here, such as “Main gun”.",
            "group_most": "Leave it blank for one. With 2, the player may take two different ones.",
        }

    @property
    def owner(self) -> Any:
        return self.instance.unit or self.instance.option_set

    def choices_for(self, name: str, model: type[Model]) -> Any:
        if model is Option:
            return self.owner.options.exclude(pk=self.instance.pk)
        if model is UnitModel:
            return self.instance.unit.models.all() if self.instance.unit else UnitModel.objects.none()
        return self._carried() if name == "gives_up" else super().choices_for(name, model)

    def _carried(self) -> Any:
        """The weapons that the unit has or can take. A set does not know its units yet."""
        option, unit = self.instance, self.instance.unit
        if unit is None:
            return self.game.weapons.all()
        own = OptionWeapon.objects.filter(option__unit=unit)
        keys = {
            *ModelWeapon.objects.filter(model__unit=unit).values_list("weapon", flat=True),
            *(key for pair in own.values_list("weapon", "replaces") for key in pair),
            *OptionWeapon.objects.filter(option__option_set__uses__unit=unit).values_list(
                "weapon", flat=True
            ),
        }
        if option.pk:
            keys.update(option.gives_up.values_list("pk", flat=True))
            keys.update(option.weapon_changes.values_list("weapon", flat=True))
        return self.game.weapons.filter(pk__in=keys - {None})

    def layout(self) -> list[Block]:
        option, kind = self.instance, self.asked.get("kind", "")
        self._add_taker(kind)
        self.fields["group"].widget.attrs["list"] = "group-names"
        self.groups = sorted(set(self.owner.options.values_list("group", flat=True)) - {""})
        for name in ("for_every", "group_most", "team"):
            self.fields[name] = count_field(
                label=self.fields[name].label, help_text=self.fields[name].help_text, min_value=1
            )
        self.initial["team"] = option.team if option.team > 1 else None
        if len(self.models) < 2 and not option.for_every_of:
            self.fields.pop("for_every_of", None)
        elif isinstance(counting := self.fields["for_every_of"], forms.ModelChoiceField):
            counting.empty_label = "Every model"
        carried = self._carried()
        rows = weapon_rows(self, option, lambda: option, carried)
        several = self.fold("In place of several weapons", "gives_up", style="aside")
        several.starts_open = several.is_filled
        folds = [
            (("add", "swap"), self.fold("Add or swap weapons", *rows, several)),
            (("group",), self.fold("One of several", "group", "is_default", "group_most")),
            (("models",), self.fold("Extra models", "adds_model")),
            (("stats",), self.fold("Change a stat", *stat_changes(self), weapon_changes(self, carried))),
            (("other",), self.fold("Give rules or training", "rules", "training")),
            ((), self.fold("Per so many models, per list, or as a team", self.pair(*_HOW_OFTEN))),
            ((), self.fold("Requires or excludes", "requires", "excludes")),
        ]
        for kinds, block in folds:
            block.starts_open = kind in kinds or block.is_filled
        notes = (self.pair("in_service", "until"), "is_version", "text", "source", "readings")
        return [
            self.block("", "name", "taker", self.pair(*self.costs(), "most")),
            *(block for _, block in sorted(folds, key=lambda fold: not fold[1].starts_open)),
            self.fold("Years, notes and source", *notes),
        ]

    def _add_taker(self, kind: str) -> None:
        option = self.instance
        self.models = {f"model:{model.slug}": model for model in self.choices_for("model", UnitModel)}
        once = "The whole unit, paid once" if option.unit else "The unit or model that has the set, paid once"
        choices = [("unit", once), ("each", "Every model, paid for each")]
        choices += [(key, f"One model: {model.name}") for key, model in self.models.items()]
        taker = f"model:{option.model.slug}" if option.model else "each" if option.per_model else "unit"
        if self.is_new and self.models and kind in ("add", "swap"):
            taker = next(iter(self.models))
        if self.is_new and self.models and kind == "models":
            extra = max(self.models.values(), key=lambda model: model.count)
            self.initial.update(adds_model=extra, cost=extra.cost or 0)
        self.add("taker", forms.ChoiceField(label="Who takes it", choices=choices), taker)
        self.before_saving.append(self._set_taker)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        taker = data.get("taker", "unit")
        if data.get("adds_model") and taker != "unit":
            self.add_error(
                "taker", "Extra models are taken by the whole unit. The cost is paid for each one."
            )
        if data.get("team", 1) > 1 and self.instance.unit and taker not in self.models:
            self.add_error("taker", "Choose the kind of model that forms the team.")
        if data.get("for_every") and taker == "each":
            self.add_error(
                "for_every", "Every model takes this one. Choose “One model” above, or clear this."
            )
        if data.get("for_every_of") and "for_every" in data and not data["for_every"]:
            self.add_error("for_every", "Say how many of them it takes.")
        if data.get("is_default") and data.get("group") == "":
            self.add_error("group", "Name the choice that this is the default of.")
        elif data.get("group_most") and data.get("group") == "":
            self.add_error("group", "Name the choice that so many may be taken from.")
        if set(data.get("requires", ())) & set(data.get("excludes", ())):
            self.add_error("excludes", "An option cannot exclude one that it requires.")
        if group := data.get("group"):
            data["group"] = next((each for each in self.groups if each.casefold() == group.casefold()), group)
        return data

    def _set_taker(self) -> None:
        taker = self.cleaned_data["taker"]
        self.instance.model, self.instance.per_model = self.models.get(taker), taker == "each"


class OptionSetForm(PartForm):
    class Meta(PartForm.Meta):
        model = OptionSet
        fields = ["name"]


class SharedOptionsForm(PartForm):
    unique_name = False

    class Meta(PartForm.Meta):
        model = SharedOptions
        fields = ["option_set", "model"]
        labels = {"model": "Who takes its options"}

    def choices_for(self, name: str, model: type[Model]) -> Any:
        return self.instance.unit.models.all() if model is UnitModel else super().choices_for(name, model)

    def layout(self) -> list[Block]:
        for name, blank in (("option_set", "Choose…"), ("model", "The whole unit")):
            if isinstance(field := self.fields.get(name), forms.ModelChoiceField):
                field.empty_label = blank
        return super().layout()

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        others = self.instance.unit.option_sets.exclude(pk=self.instance.pk)
        if "option_set" not in self.fields:
            self.add_error(None, "This game has no option sets yet. Add one under Option sets first.")
        elif others.filter(option_set=data.get("option_set"), model=data.get("model")).exists():
            self.add_error("option_set", "The unit has this set already, for the same models.")
        return data
