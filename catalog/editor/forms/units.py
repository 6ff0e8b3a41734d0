"""Units and their models."""

from typing import Any

from catalog import old_names
from catalog.editor.forms.base import Block, PartForm, next_position
from catalog.editor.forms.fields import LineField, NamesField, count_field
from catalog.editor.forms.kit import profile_rows, weapon_rows
from catalog.formats.packs.ids import new_id
from catalog.formats.packs.schema import LONGEST_NAME
from catalog.formats.packs.starter import new_troop_type
from catalog.games.drafts import draft_as_pack
from catalog.models import Unit, UnitModel

_SOURCED = ["source", "readings"]
_DATED = ["cost", "in_service", "until"]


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
                new = new_troop_type(draft_as_pack(self.game, {"units": ()}), name)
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


class UnitModelForm(PartForm):
    unique_name = False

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


__getattr__ = old_names.finder_for(__name__)
