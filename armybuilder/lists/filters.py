"""The form that sifts "My lists"."""

from typing import Any

from django import forms
from django.db.models import Count, F, Min, Q, QuerySet
from django.db.models.functions import Coalesce

from armybuilder.lists.edits.base import NameField
from armybuilder.lists.models import ArmyList, Tag
from catalog.formats.names import fold
from catalog.rules import Verdict

FEW_LISTS = 2  # They are seen at a glance, and need no more filters.
NO_EVENT = "none"
UP_TO_DATE = Q(rules_version=F("events_version"))  # The opposite of `ArmyList.is_behind`.
VERDICTS = {
    Verdict.LEGAL.value: ("Legal", UP_TO_DATE & Q(problems=0, unchecked=0)),
    Verdict.PROVISIONAL.value: ("To check", ~UP_TO_DATE | Q(problems=0, unchecked__gt=0)),
    Verdict.ILLEGAL.value: ("Has problems", UP_TO_DATE & Q(problems__gt=0)),
}
ORDERS = {
    "": F("updated_at").desc(),
    "name": F("folded_name").asc(),
    "total": F("total").desc(nulls_last=True),
    "created": F("created_at").desc(),
}


class ListFilters(forms.Form):
    q = NameField(label="Search")

    def __init__(self, data: Any, lists: QuerySet[ArmyList]) -> None:
        super().__init__(data, label_suffix="")
        self.lists = lists
        by_game = lists.order_by("revision__game__name").values_list(
            "revision__game_id", "revision__game__name"
        )
        counted = list(by_game.annotate(Count("pk")))
        self.games = [(key, name) for key, name, _ in counted]
        self.has_many = sum(count for _, _, count in counted) > FEW_LISTS
        tags = Tag.objects.filter(army_list__in=lists).order_by("folded_name").values_list("folded_name")
        self.tags = list(tags.annotate(Min("name")))
        entered = lists.exclude(event=None).order_by("-event__created_at")
        events = list(entered.values_list("event_id", "event__name").distinct())

        self._add_choice("game", self.games)
        if self.has_many or data.get("verdict"):
            self._add_choice("verdict", [(key, label) for key, (label, _) in VERDICTS.items()])
        if events and (self.has_many or data.get("event")):
            self._add_choice("event", [*events, (NO_EVENT, "No event")])
        if self.tags:
            self._add_choice("tag", self.tags)
        self.fields["sort"] = forms.ChoiceField(
            label="Sort by",
            required=False,
            choices=[("", "Last edited"), ("created", "Newest"), ("name", "Name"), ("total", "Total")],
        )

    def _add_choice(self, name: str, options: list[Any]) -> None:
        self.fields[name] = forms.ChoiceField(required=False, choices=[("", "Any"), *options])

    def menus(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "q"]

    def is_narrowed(self) -> bool:
        """A filter that hides lists must not be folded away."""
        return any(field.value() for field in self.menus() if field.name != "sort")

    def found(self) -> QuerySet[ArmyList]:
        self.is_valid()
        lists, data = self.lists, self.cleaned_data
        for word in fold(data.get("q", "")).split()[:8]:
            tagged = Tag.objects.filter(army_list__in=self.lists, folded_name__contains=word)
            lists = lists.filter(Q(folded_name__contains=word) | Q(pk__in=tagged.values("army_list")))
        if data.get("game"):
            lists = lists.filter(revision__game_id=data["game"])
        if data.get("verdict"):
            lists = lists.alias(events_version=Coalesce("event__rules_version", 0))
            lists = lists.filter(VERDICTS[data["verdict"]][1])
        if event := data.get("event"):
            lists = lists.filter(event=None if event == NO_EVENT else event)
        if data.get("tag"):
            lists = lists.filter(tags__folded_name=data["tag"])
        return lists.order_by(ORDERS[data.get("sort", "")], "pk")
