"""The game itself, and the terms that its units are described in."""

from typing import Any

from django import forms

from catalog import models
from catalog.editor import columns
from catalog.editor.forms.base import Block, PartForm, next_position
from catalog.editor.forms.fields import LinesField, NamesField
from catalog.editor.forms.kit import StatRow


class AboutForm(PartForm):
    unique_name = False
    covers = LinesField(label="What the data covers", help_text="One point a line.")
    lacks = LinesField(label="What it still lacks", help_text="One point a line.")

    class Meta(PartForm.Meta):
        model = models.Game
        fields = [
            "name",
            "summary",
            "source",
            "has_years",
            "default_year",
            "force_word",
            "type_word",
            "covers",
            "lacks",
        ]
        labels = {
            "source": "Main source",
            "has_years": "Units have In Service years",
            "force_word": "The game’s word for a detachment",
            "type_word": "Its word for a troop type",
        }
        help_texts = {"source": "The rulebook and its edition. Players see it beside each rule."}

    def layout(self) -> list[Block]:
        self.initial |= self.instance.draft_title()
        return super().layout()

    def save(self, commit: bool = True) -> Any:
        self.instance.save_about({name: self.cleaned_data[name] for name in self.fields})
        return self.instance


class CostForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.CostKind
        fields = ["name"]
        help_texts = {"name": "As it reads after a number, such as “points”. A new name keeps every value."}

    def save(self, commit: bool = True) -> Any:
        if not self.is_new:
            columns.rename_cost(self.game, self.old_name, self.instance.name)
        return super().save()


class FactionForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.Faction
        fields = ["name"]


class TroopTypeForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.TroopType
        fields = ["name", "symbol"]
        labels = {"symbol": "Map symbol"}


class AvailabilityForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.Availability
        fields = ["name"]
        help_texts = {"name": "What the code allows is a limit on it, under Limits."}


class TrainingLevelForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.TrainingLevel
        fields = ["name"]


class StatTableForm(PartForm):
    new_columns = NamesField(
        label="Columns to add", help_text="With commas between them, in the book’s order."
    )

    class Meta(PartForm.Meta):
        model = models.StatTable
        fields = ["name", "for_weapons", "note"]
        labels = {"for_weapons": "It is for weapons, and not for models", "note": "Note under the table"}

    def layout(self) -> list[Block]:
        if not self.is_new:
            del self.fields["for_weapons"]  # Its rows would all be of the wrong kind.
        self.after_saving.append(self._add_columns)
        return [self.block("", "name", "for_weapons", "new_columns", "note")]

    def _add_columns(self) -> None:
        stats = self.instance.stats
        for name in self.cleaned_data["new_columns"]:
            if all(stat.name.casefold() != name.casefold() for stat in stats.all()):
                stats.create(name=name, position=next_position(stats))


class StatForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.Stat
        fields = ["name", "tracked"]
        labels = {"tracked": "Tracked: sheets give it tick boxes, as for wounds"}
        help_texts = {"name": "A new name keeps every value."}

    def siblings(self) -> Any:
        return self.instance.table.stats.exclude(pk=self.instance.pk)

    def save(self, commit: bool = True) -> Any:
        if not self.is_new:
            columns.rename_stat(self.instance.table, self.old_name, self.instance.name)
        return super().save()


class ReadingForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.Reading
        fields = ["source_has", "we_use", "why"]
        labels = {"source_has": "The source has", "we_use": "We use"}


class RuleForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.Rule
        fields = ["name", "text", "general", "tracked", "see_also", "source", "readings"]
        labels = {
            **PartForm.Meta.labels,
            "text": "What it does",
            "general": "It holds for every list",
            "tracked": "Tracked: sheets give it X tick boxes, or one",
            "see_also": "Rules that are needed to follow it",
        }
        help_texts = {
            **PartForm.Meta.help_texts,
            "name": "An X stands for a value: the trait “Blast/3” links to the rule “Blast/X”. "
            "Traits follow a new name.",
            "text": "Left blank, it shows as “see the rulebook”.",
        }

    def layout(self) -> list[Block]:
        more = self.fold("Related rules and source", "see_also", "source", "readings")
        return [self.block("", "name", "text", "tracked", "general"), more]

    def save(self, commit: bool = True) -> Any:
        if not self.is_new and self.instance.name != self.old_name:
            columns.rename_rule(self.instance)
        return super().save()


class WeaponForm(PartForm):
    class Meta(PartForm.Meta):
        model = models.Weapon
        fields = ["name", "traits", "rules", "remark", "source", "readings"]

    def layout(self) -> list[Block]:
        weapon, readings = self.instance, list(self.game.readings.all())
        self.tables = {table.slug: table for table in self.game.tables.filter(for_weapons=True)}
        self.own = weapon.table.slug if weapon.table else next(iter(self.tables), "")
        if len(self.tables) > 1:
            choices = [(key, table.name) for key, table in self.tables.items()]
            self.add("kind", forms.ChoiceField(label="Stat table", choices=choices), self.own)
        self.rows = {
            key: StatRow(self, f"table{index}", table, weapon if key == self.own else None, readings)
            for index, (key, table) in enumerate(self.tables.items())
        }
        stats = [
            self.block("", row.values_block(), shown_when=f"kind={key}") for key, row in self.rows.items()
        ]
        read = [name for row in self.rows.values() for name in row.readings.values()]
        self.before_saving.append(self._set_stats)
        return [
            self.block("", "name", "kind", self.block("", *stats, anchor="stats"), "traits"),
            self.fold("Rules, remark and source", "rules", "remark", "source", "readings", self.pair(*read)),
        ]

    def _set_stats(self) -> None:
        key = self.cleaned_data.get("kind", self.own)
        if key != self.own:
            self.instance.table = self.tables[key]
        for name, values in (self.rows[key].typed() if key else {}).items():
            setattr(self.instance, name, values)
