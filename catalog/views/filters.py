"""The catalog's filters, which live in the URL."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict

from catalog.models import IndexRow
from catalog.rules import HIGHEST_COST, LATEST_YEAR, Rulebook


class UnitFilters(forms.Form):
    """Offers only the filters that the game has. A bad one is reported, and the rest still apply."""

    q = forms.CharField(label="Search", required=False, max_length=100)
    faction = forms.ChoiceField(required=False)
    type = forms.ChoiceField(required=False)
    year = forms.IntegerField(label="In Service by", required=False, min_value=1, max_value=LATEST_YEAR)
    availability = forms.ChoiceField(required=False)
    cost = forms.DecimalField(required=False, min_value=0, max_value=HIGHEST_COST)

    def __init__(self, data: QueryDict, rulebook: Rulebook, units: QuerySet[IndexRow]) -> None:
        super().__init__(data, label_suffix="")
        kinds = set(units.values_list("category_name", "availability", "availability_name").distinct())
        self._offer("faction", [(faction.key, faction.name) for faction in rulebook.playable_factions])
        self._offer("type", sorted({(name.casefold(), name) for name, _, _ in kinds if name}))
        self._offer("availability", sorted({(key, name) for _, key, name in kinds if key}))
        self.type_names = {name for name, _, _ in kinds}
        self.fields["type"].label = rulebook.type_word.capitalize()
        if not rulebook.has_years:
            del self.fields["year"]
        if cost := rulebook.main_cost:
            self.fields["cost"].label = f"Most {cost.name}"
        else:
            del self.fields["cost"]

    def _offer(self, name: str, choices: Iterable[tuple[str, str]]) -> None:
        field: Any = self.fields[name]
        field.choices = [("", "Any"), *choices]
        if len(field.choices) == 1 and name != "type":
            del self.fields[name]

    @property
    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}

    @property
    def is_narrowed(self) -> bool:
        return bool(set(self.chosen) - {"q"})

    def narrow(self, units: QuerySet[IndexRow]) -> QuerySet[IndexRow]:
        chosen = self.chosen
        if "faction" in chosen:
            units = units.filter(factions__contains=f"|{chosen['faction']}|")
        if "type" in chosen:
            units = units.filter(
                category_name__in=[n for n in self.type_names if n.casefold() == chosen["type"]]
            )
        if "availability" in chosen:
            units = units.filter(availability=chosen["availability"])
        # What is unknown cannot be ruled out, so it stays in view.
        if "year" in chosen:
            units = units.exclude(in_service__gt=chosen["year"]).exclude(until__lt=chosen["year"])
        if "cost" in chosen:
            units = units.filter(Q(cost__lte=chosen["cost"]) | Q(cost=None))
        return units
