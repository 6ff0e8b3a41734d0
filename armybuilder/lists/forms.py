"""The forms that start a list, and the one that sifts "My lists"."""

from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import F, QuerySet

from armybuilder.lists.edits.base import AmountField, NameField, YearField
from armybuilder.lists.edits.settings import faction_choices, offered_types, scenario_choices, type_choices
from armybuilder.lists.models import ArmyList
from catalog.formats.names import fold
from catalog.rules import Army, Force, Rulebook, build, choices, with_required_forces


class NewListForm(forms.Form):
    """Asks only what the game needs."""

    list_id = forms.UUIDField(required=False, widget=forms.HiddenInput)
    name = NameField(label="List name")

    def __init__(self, rulebook: Rulebook, data: Any = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        self.rulebook = rulebook
        faction = (
            rulebook.faction(str((data or self.initial).get("faction", ""))) or rulebook.playable_factions[0]
        )
        self.fields["name"].widget.attrs["placeholder"] = "Optional"
        self.fields["faction"] = forms.ChoiceField(label="Faction", choices=faction_choices(rulebook))
        self.types = offered_types(build(rulebook, Army(rulebook.id)), faction) or type_choices(
            faction.codex.force_types
        )
        if len(self.types) > 1:
            self.fields["type"] = forms.ChoiceField(
                label=f"{rulebook.force_word.capitalize()} type", choices=self.types
            )
        if cost := rulebook.main_cost:
            label = f"{cost.name[:1].upper()}{cost.name[1:]} limit"
            self.fields["limit"] = AmountField(
                label=label, initial=cost.default_limit or None, help_text="Leave it empty for no limit."
            )
        if rulebook.has_years:
            self.fields["year"] = YearField(
                label="Year",
                initial=rulebook.default_year,
                help_text="Units are checked against their In Service years.",
            )
        if rulebook.scenarios:
            self.fields["scenario"] = forms.ChoiceField(
                label="Scenario and role", choices=scenario_choices(rulebook), required=False
            )

    def army(self) -> Army:
        rulebook, data = self.rulebook, self.cleaned_data
        faction = dict(faction_choices(rulebook))[data["faction"]]
        army = choices.new_army(rulebook, data["name"] or f"{faction[:150]} {rulebook.force_word}")
        limits = (
            {**army.limits, rulebook.main_cost.name: data["limit"]} if rulebook.main_cost else army.limits
        )
        scenario, _, role = data.get("scenario", "").partition("/")
        army = replace(
            army,
            year=data.get("year"),
            limits={name: limit for name, limit in limits.items() if limit is not None},
            scenario=scenario,
            role=role,
        )
        force = Force(data["faction"], data.get("type") or next((key for key, _ in self.types), ""))
        return with_required_forces(rulebook, choices.add_force(rulebook, army, force), force.uid)


class ListFilters(forms.Form):
    ORDERS = {
        "": F("updated_at").desc(),
        "name": F("folded_name").asc(),
        "total": F("total").desc(nulls_last=True),
        "created": F("created_at").desc(),
    }

    q = NameField(label="Search")
    game = forms.ChoiceField(required=False)
    sort = forms.ChoiceField(
        label="Sort by",
        required=False,
        choices=[("", "Last edited"), ("created", "Newest"), ("name", "Name"), ("total", "Total")],
    )

    def __init__(self, data: Any, lists: QuerySet[ArmyList]) -> None:
        super().__init__(data, label_suffix="")
        self.lists = lists
        games = lists.order_by("revision__game__name").values_list(
            "revision__game_id", "revision__game__name"
        )
        self.games = list(games.distinct())
        self.fields["game"] = forms.ChoiceField(required=False, choices=[("", "Any"), *self.games])

    def found(self) -> QuerySet[ArmyList]:
        self.is_valid()
        lists, data = self.lists, self.cleaned_data
        for word in fold(data.get("q", "")).split()[:8]:
            lists = lists.filter(folded_name__contains=word)
        if data.get("game"):
            lists = lists.filter(revision__game_id=data["game"])
        return lists.order_by(self.ORDERS[data.get("sort", "")], "pk")
