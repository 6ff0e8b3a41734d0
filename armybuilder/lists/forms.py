"""The forms that start a list."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms

from armybuilder.lists.edits.base import AmountField, NameField, YearField
from armybuilder.lists.edits.settings import faction_menu, limit_label, scenario_choices, type_choices
from armybuilder.lists.ruling import fixed_limit
from catalog import old_names
from catalog.display.amounts import cost_text
from catalog.rules import (
    Army,
    EventRules,
    Faction,
    Question,
    Rulebook,
    Start,
    build,
    choices,
    faction_name,
    faction_names,
    first_forces,
    has_entry,
    plain,
    start_for,
    start_list,
)

_ANSWER = "set-"
_NO_ANSWER = "none"


class NewListForm(forms.Form):
    """Asks only what the game needs. Its type and settings follow from the answers so far."""

    list_id = forms.UUIDField(required=False, widget=forms.HiddenInput)
    name = NameField(label="List name")

    def __init__(
        self,
        rulebook: Rulebook,
        data: Any = None,
        initial: dict[str, Any] | None = None,
        unit: str = "",
        rules: EventRules | None = None,
    ) -> None:
        """With the key of a `unit`, the defaults are those that have a place for it.

        With an event's `rules`, it leaves out what those fix or ban.
        """
        super().__init__(data, initial=initial, label_suffix="")
        self.rulebook = rulebook
        sent = data or self.initial
        self.blank = replace(choices.new_army(rulebook), rules=rules)
        self.fixed_limit = fixed_limit(rulebook, rules, rulebook.main_cost)
        self.banned = build(rulebook, self.blank).banned if rules else frozenset()
        factions = [each.faction for each in faction_names(rulebook)]
        self.factions = [each for each in factions if self._allows(each.key, each.id)] or factions
        self.faction = rulebook.faction(str(sent.get("faction", ""))) or self.factions[0]
        offers = first_forces(rulebook, self.faction)
        offers = [each for each in offers if self._allows(each.entry.key, each.entry.id)] or offers
        self.types = [(offer.choice.type, offer.entry.name) for offer in offers] or type_choices(
            self.faction.codex.force_types
        )
        self._settle(sent, unit)
        self._add_fields()
        settled = self._settled()
        # A page without script, or one sent before it was redrawn, may have shown other questions.
        is_answered = all(sent.get(name) == value for name, value in settled.items())
        self.is_outdated = self.is_bound and "asked" in sent and not is_answered
        if self.is_bound:
            wrong = {"type": sent["type"]} if sent.get("type") and not self.is_outdated else {}
            self.data = {**dict(sent.items()), **settled, **wrong}
        else:
            self.initial = {**self.initial, **settled, "faction": self.faction.key}

    def _allows(self, *ids: str) -> bool:
        return self.banned.isdisjoint(map(str.casefold, ids))

    def _settle(self, sent: Mapping[str, Any], unit: str) -> None:
        self.type: str = sent["type"] if sent.get("type") in dict(self.types) else ""
        self.answers = {
            name.removeprefix(_ANSWER): "" if value == _NO_ANSWER else str(value)
            for name, value in sent.items()
            if name.startswith(_ANSWER)
        }
        if unit and not (self.type or self.answers) and has_entry(self.faction, unit):
            start = start_for(self.rulebook, self.faction, unit)
            self.type = start.army.forces[0].type
            self.answers = {each.key: each.answer for each in start.questions if not each.is_size}
        self.type = self.type or next((key for key, _ in self.types), "")
        try:
            limit = AmountField().clean(sent.get("limit"))
        except forms.ValidationError:
            limit = None  # Its field will say why.
        self.start = self._started(limit, self.blank)

    def _started(self, limit: Decimal | None, blank: Army) -> Start:
        if self.fixed_limit is None:
            return start_list(self.rulebook, self.faction, self.type, self.answers, limit, blank)
        # The event's limit answers the question of size.
        start = start_list(self.rulebook, self.faction, self.type, self.answers, self.fixed_limit, blank)
        return start._replace(questions=[each for each in start.questions if not each.is_size])

    def _settled(self) -> dict[str, str]:
        answers = {_ANSWER + each.key: each.answer or _NO_ANSWER for each in self.start.questions}
        return {"type": self.type, **answers} if len(self.types) > 1 else answers

    def _add_fields(self) -> None:
        rulebook, fields = self.rulebook, self.fields
        banned = [each.faction for each in faction_names(rulebook) if each.faction not in self.factions]
        fields["faction"] = forms.ChoiceField(label="Faction", choices=faction_menu(rulebook, banned))
        if len(self.types) > 1:
            label = f"{rulebook.force_word.capitalize()} type"
            fields["type"] = forms.ChoiceField(label=label, choices=self.types)
        for question in self.start.questions:
            fields[_ANSWER + question.key] = self._field_for(question)
        if (cost := rulebook.main_cost) and self.fixed_limit is None:
            size = self.start.size
            fields["limit"] = AmountField(
                label=limit_label(cost.name),
                initial=None if size else cost.default_limit or None,
                help_text=f"Leave it empty for {f'{plain(size)}, the chosen size' if size else 'no limit'}.",
            )
        if rulebook.has_years and not (self.blank.rules and self.blank.rules.year):
            fields["year"] = YearField(
                label="Year",
                initial=rulebook.default_year,
                help_text="Units are checked against their In Service years.",
            )
        if rulebook.scenarios:
            fields["scenario"] = forms.ChoiceField(
                label="Scenario and role", choices=scenario_choices(rulebook), required=False
            )
        fields["name"].widget.attrs["placeholder"] = "Optional"

    def _field_for(self, question: Question) -> forms.ChoiceField:
        options = [] if question.is_required else [(_NO_ANSWER, "Choose later")]
        allowed = [each for each in question.options if self._allows(each.id) or each.id == question.answer]
        for option in allowed:
            price = cost_text(self.rulebook, option.costs, change=True)
            options.append((option.id, f"{option.name} ({price})" if price else option.name))
        return forms.ChoiceField(label=question.label, choices=options)

    @property
    def dependent_fields(self) -> list[forms.BoundField]:
        """Those that another faction, or another answer, may change."""
        return [field for field in self if field.name == "type" or field.name.startswith(_ANSWER)]

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("year", "scenario", "name") if name in self.fields]

    def army(self) -> Army:
        rulebook, data = self.rulebook, self.cleaned_data
        name = data["name"] or f"{faction_name(rulebook, self.faction)[:150]} {rulebook.force_word}"
        scenario, _, role = data.get("scenario", "").partition("/")
        blank = replace(self.blank, name=name, year=data.get("year"), scenario=scenario, role=role)
        return self._started(data.get("limit"), blank).army


class FactionForm(forms.Form):
    """Which faction a pasted list is read as."""

    def __init__(self, rulebook: Rulebook, faction: Faction | None = None) -> None:
        super().__init__(initial={"faction": faction.key if faction else ""})
        unchosen = [] if faction else [("", "Choose one")]
        self.fields["faction"] = forms.ChoiceField(choices=[*unchosen, *faction_menu(rulebook)])


__getattr__ = old_names.finder_for(__name__)
