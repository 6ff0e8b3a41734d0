"""Units, their models and their options."""

from typing import Any

from django import forms
from django.db.models import Model, Q

from catalog.editor.forms.base import Block, PartForm, next_position
from catalog.editor.forms.fields import LineField, NamesField, count_field
from catalog.editor.forms.kit import profile_rows, stat_changes, weapon_rows
from catalog.formats.packs.ids import new_id
from catalog.formats.packs.schema import LONGEST_NAME
from catalog.formats.packs.starter import new_troop_type
from catalog.games.drafts import draft_as_pack
from catalog.models import Option, Unit, UnitModel

_SOURCED = ["source", "readings"]
_DATED = ["cost", "in_service", "until"]

# What the "Add an option" links offer. Each opens the part of the form that it needs.
OPTION_KINDS = {
    "add": "Add a weapon",
    "swap": "Swap a weapon",
    "group": "One of several",
    "models": "Extra models",
    "stats": "Change a stat",
    "other": "Something else",
}


class UnitForm(PartForm):
    """Most units have one kind of model, so its stats and weapons are on the unit's own page."""

    unique_name = False

    class Meta(PartForm.Meta):
        model = Unit
        fields = ["name", "troop_type", "factions", "availability", "training", "least_models", "most_models"]
        fields += ["text", "background", "rules", *_DATED, *_SOURCED]
        labels = {**PartForm.Meta.labels, "least_models": "Fewest models", "most_models": "Most models"}
        help_texts = {**PartForm.Meta.help_texts, "factions": "With none ticked, every faction may take it."}

    def layout(self) -> list[Block]:
        models = [] if self.is_new else list(self.instance.models.all())
        self.model = models[0] if models else None
        costs = self.costs()
        if costs:
            priced = any(model.cost is not None for model in models)
            self.fields["cost"].help_text = "On top of its models’ own." if priced else "For the whole unit."
        kit = self._kit() if len(models) < 2 and all(model.count for model in models) else []
        several = self.game.factions.count() > 1
        word = self.game.type_word
        new_type = self.add("new_type", LineField(label=f"Name of the new {word}", max_length=LONGEST_NAME))
        self.before_saving.append(self._set_new_type)
        return [
            self.block(
                "",
                "name",
                self.pair("troop_type", *costs, "in_service", "count"),
                self.fold(f"Its {word} is not listed", new_type, style="aside"),
                "factions" if several else "",
            ),
            *kit,
            self.fold("Rules and notes", "rules", "text", "background"),
            self.fold(
                "Availability, size and source",
                self.pair("availability", "training", "least_models", "most_models", "until"),
                "" if several else "factions",
                *_SOURCED,
            ),
        ]

    def _set_new_type(self) -> None:
        if name := self.cleaned_data["new_type"]:
            types = self.game.troop_types
            known = next((each for each in types.all() if each.name.casefold() == name.casefold()), None)
            if known is None:
                new = new_troop_type(draft_as_pack(self.game), name)
                known = types.create(slug=new.id, name=name, symbol=new.symbol, position=next_position(types))
            self.instance.troop_type = known

    def _kit(self) -> list[Block]:
        model = self.model
        self.add("count", count_field(label="Number of models", min_value=1), model.count if model else 1)
        traits = NamesField(label="Traits", help_text=self.Meta.help_texts["traits"])
        self.add("traits", traits, model.traits if model else [])
        self.after_saving.append(self._save_model)
        return [
            profile_rows(self, model, lambda: self.model),
            self.block("Weapons", *weapon_rows(self, model, lambda: self.model)),
            self.block("", "traits"),
        ]

    def _save_model(self) -> None:
        unit = self.instance
        if self.model is None:
            taken = set(unit.options.values_list("slug", flat=True))
            self.model = UnitModel(unit=unit, slug=new_id(unit.name, taken, "model"), name=unit.name)
        elif self.model.name == self.old_name:
            self.model.name = unit.name
        self.model.count = self.cleaned_data["count"] or 1
        self.model.traits = self.cleaned_data["traits"]
        self.model.save()


class _InUnitForm(PartForm):
    unique_name = False

    def choices_for(self, name: str, model: type[Model]) -> Any:
        if model is Option:
            return self.instance.unit.options.exclude(pk=self.instance.pk)
        return self.instance.unit.models.all() if model is UnitModel else super().choices_for(name, model)


class UnitModelForm(_InUnitForm):
    class Meta(PartForm.Meta):
        model = UnitModel
        fields = ["name", "count", "least", "most", "leads", "text", "traits", "rules", *_DATED, *_SOURCED]
        labels = {
            **PartForm.Meta.labels,
            "count": "How many come with the unit",
            "least": "Fewest to pick",
            "most": "Most to pick",
            "leads": "It leads the unit",
        }
        help_texts = {**PartForm.Meta.help_texts, "count": "With 0, the player picks how many."}

    def layout(self) -> list[Block]:
        costs = self.costs()
        if costs:
            self.fields["cost"].help_text = "For each one."
        picked = self.block("", "least", "most", style="pair", shown_when="count=0")
        return [
            self.block("", "name", "count", picked, self.pair(*costs, "in_service")),
            profile_rows(self, self.instance, lambda: self.instance),
            self.block("Weapons", *weapon_rows(self, self.instance, lambda: self.instance)),
            self.block("", "traits"),
            self.fold("Rules, notes and source", "leads", "rules", "text", "until", *_SOURCED),
        ]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("count"):
            data["least"], data["most"] = 0, None
        return data


class OptionForm(_InUnitForm):
    class Meta(PartForm.Meta):
        model = Option
        fields = ["name", "most", "group", "is_default", "is_version", "adds_model", "training", "rules"]
        fields += ["requires", "excludes", "text", *_DATED, *_SOURCED]
        labels = {
            **PartForm.Meta.labels,
            "most": "Up to how many",
            "group": "Name of the choice",
            "is_default": "The player must choose one, and starts with this",
            "is_version": "The model takes this option’s name",
            "adds_model": "Each time, it adds one",
            "training": "Training becomes",
            "rules": "Rules that it gives",
            "requires": "Only together with",
            "excludes": "Never together with",
        }
        help_texts = {
            **PartForm.Meta.help_texts,
            "group": "Give each of the alternatives the same name here, such as “Main gun”.",
        }

    def layout(self) -> list[Block]:
        option, kind = self.instance, self.asked.get("kind", "")
        self.models = {f"model:{model.slug}": model for model in option.unit.models.all()}
        choices = [("unit", "The whole unit, paid once"), ("each", "Every model, paid for each")]
        choices += [(key, f"One model: {model.name}") for key, model in self.models.items()]
        taker = f"model:{option.model.slug}" if option.model else "each" if option.per_model else "unit"
        if self.is_new and self.models and kind in ("add", "swap"):
            taker = next(iter(self.models))
        if self.is_new and self.models and kind == "models":
            extra = max(self.models.values(), key=lambda model: model.count)
            self.initial.update(adds_model=extra, cost=extra.cost or 0)
        self.add("taker", forms.ChoiceField(label="Who takes it", choices=choices), taker)
        self.fields["group"].widget.attrs["list"] = "group-names"
        self.groups = sorted(set(option.unit.options.values_list("group", flat=True)) - {""})
        self.before_saving.append(self._set_taker)
        held = Q(modelweapon_uses__model__unit=option.unit) | Q(optionweapon_uses__option__unit=option.unit)
        carried = self.game.weapons.filter(held | Q(replaced_by__option__unit=option.unit)).distinct()
        folds = [
            (
                ("add", "swap"),
                self.fold("Add or swap weapons", *weapon_rows(self, option, lambda: option, carried)),
            ),
            (("group",), self.fold("One of several", "group", "is_default")),
            (("models",), self.fold("Extra models", "adds_model")),
            (("stats",), self.fold("Change a stat", *stat_changes(self))),
            (("other",), self.fold("Give rules or training", "rules", "training")),
            ((), self.fold("Requires or excludes", "requires", "excludes")),
        ]
        for kinds, block in folds:
            block.starts_open = kind in kinds or block.is_filled
        return [
            self.block("", "name", "taker", self.pair(*self.costs(), "most")),
            *(block for _, block in sorted(folds, key=lambda fold: not fold[1].starts_open)),
            self.fold(
                "Years, notes and source", self.pair("in_service", "until"), "is_version", "text", *_SOURCED
            ),
        ]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("adds_model") and data.get("taker", "unit") != "unit":
            self.add_error(
                "taker", "Extra models are taken by the whole unit. The cost is paid for each one."
            )
        if data.get("is_default") and data.get("group") == "":
            self.add_error("group", "Name the choice that this is the default of.")
        if set(data.get("requires", ())) & set(data.get("excludes", ())):
            self.add_error("excludes", "An option cannot exclude one that it requires.")
        if group := data.get("group"):
            data["group"] = next((each for each in self.groups if each.casefold() == group.casefold()), group)
        return data

    def _set_taker(self) -> None:
        taker = self.cleaned_data["taker"]
        self.instance.model, self.instance.per_model = self.models.get(taker), taker == "each"
