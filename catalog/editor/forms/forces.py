"""Heroes, special orders, scenarios, alliances and gaps."""

from typing import Any

from django import forms

from catalog import models
from catalog.editor.forms.base import Block, PartForm
from catalog.editor.forms.fields import AmountField
from catalog.editor.forms.kit import stat_changes
from catalog.editor.forms.limits import category_choices


class HeroTypeForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.HeroType
        fields = ["name", "cost", "text", "factions", "troop_types", "weapons", "rules", "source", "readings"]
        help_texts = {
            **PartForm.Meta.help_texts,
            "factions": "With none ticked, every faction may take it.",
            "troop_types": "With none ticked, a unit of any type may have one.",
        }

    def layout(self) -> list[Block]:
        return [
            self.block("", "name", self.pair(*self.costs()), "text", *stat_changes(self)),
            self.fold("Weapons and rules that it gains", "weapons", "rules"),
            self.fold("Who may take it", "factions", "troop_types"),
            self.fold("Source", "source", "readings"),
        ]


class SpecialOrderForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.SpecialOrder
        fields = [
            "name",
            "cost",
            "text",
            "detachment_types",
            "most_per_list",
            "weapons",
            "troop_types",
            "rules",
        ]
        fields += ["uses", "use_choices", "secret_prompt", "source", "readings"]
        labels = {
            **PartForm.Meta.labels,
            "text": "What it does",
            "detachment_types": "Open to",
            "uses": "Tick boxes",
            "use_choices": "What each use is marked as",
            "secret_prompt": "What the player notes in secret",
        }
        help_texts = {
            **PartForm.Meta.help_texts,
            "troop_types": "Every unit of these types in the list gets the weapons.",
            "use_choices": "With commas between them.",
        }

    def layout(self) -> list[Block]:
        if self.is_new:
            self.initial["detachment_types"] = list(self.game.detachment_types.all())
        return [
            self.block("", "name", "text", self.pair(*self.costs(), "most_per_list"), "detachment_types"),
            self.fold("Weapons that it gives", "weapons", "troop_types"),
            self.fold("On the sheet", "uses", "use_choices", "secret_prompt"),
            self.fold("Rules and source", "rules", "source", "readings"),
        ]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("weapons") and not data.get("troop_types"):
            self.add_error("weapons", f"Also tick the {self.game.type_word}s that get these weapons.")
        return data


class ScenarioForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.Scenario
        fields = ["name", "text", "objective", "kind", "scenario_rules", "source", "readings"]
        labels = {**PartForm.Meta.labels, "text": "Set-up"}
        help_texts = {**PartForm.Meta.help_texts, "scenario_rules": "Their names, with commas between them."}

    def layout(self) -> list[Block]:
        more = self.fold("Kind, rules and source", "kind", "scenario_rules", "source", "readings")
        return [self.block("", "name", "text", "objective"), more]


class RoleForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.ScenarioRole
        fields = ["name", "text", "free_units"]
        help_texts = {"free_units": "They come on top of the list, and count against no limit."}

    def siblings(self) -> Any:
        return self.instance.scenario.roles.exclude(pk=self.instance.pk)


class AllianceForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.Alliance
        fields = ["faction", "allies", "most_detachments", "most_percent", "source"]
        labels = {"faction": "A list that is led by", "allies": "May bring allies from"}

    def layout(self) -> list[Block]:
        word, cost = self.game.force_word, getattr(self.game.costs.first(), "name", "")
        if isinstance(faction := self.fields.get("faction"), forms.ModelChoiceField):
            faction.empty_label, faction.help_text = "Choose…", f"The faction of its first {word}."
        self.fields["most_detachments"].label = f"Most allied {word}s"
        self.fields["most_percent"] = AmountField(
            label=f"Most % of {cost or 'cost'}", min_value=0, max_value=100
        )
        if not cost and self.instance.most_percent is None:
            del self.fields["most_percent"]
        return [self.block("", "faction", "allies", self.pair("most_detachments", "most_percent"), "source")]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if "faction" not in self.fields:
            self.add_error(None, "This game has no factions yet.")
        elif data.get("faction") in data.get("allies", ()):
            self.add_error("allies", "Tick only the other factions.")
        elif not data.get("allies") and {data.get("most_detachments"), data.get("most_percent")} != {None}:
            self.add_error("allies", "Tick the allies that these numbers are about.")
        return data


class GapForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.Gap
        fields = ["text", "kind", "units", "source"]
        labels = {"text": "What players must check by hand"}

    def layout(self) -> list[Block]:
        kinds = [
            ("other", "It stays until I delete it"),
            ("count", "A maximum on its category closes it"),
            ("slots", f"Any minimum per {self.game.force_word} closes it"),
        ]
        self.fields["kind"] = forms.ChoiceField(label="How it is filled", choices=kinds)
        choices = [("", "Every list"), *category_choices(self.game)]
        field = forms.ChoiceField(label="It shows for lists with", choices=choices, required=False)
        self.add("about", field, self.instance.category)
        self.before_saving.append(lambda: setattr(self.instance, "category", self.cleaned_data["about"]))
        units = self.fold("Or for lists with particular units", "units", style="aside")
        units.starts_open = units.is_filled
        return [self.block("", "text", "about", units, "kind", "source")]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("kind") == "count" and data.get("about") == "":
            self.add_error("about", "Choose the category that the maximum would be on.")
        return data
