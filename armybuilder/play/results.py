"""Keeps the result of a game, once."""

from typing import Any

from django import forms
from django.db import transaction

from armybuilder.lists.models import ArmyList
from armybuilder.play.models import MOST_RESULTS, MOST_RESULTS_IN_ALL, Result
from catalog.formats.text_files import one_line, printable


class ResultForm(forms.ModelForm[Result]):
    version_number = forms.IntegerField(label="Version", min_value=1, max_value=10**9)

    class Meta:
        model = Result
        fields = ["key", "played_on", "outcome", "score", "their_score", "rounds", "opponent", "note"]

    def __init__(self, army_list: ArmyList, data: Any) -> None:
        # A line break comes as two characters, and the player's field counted it as one.
        sent = {name: printable(value) for name, value in data.items()}
        super().__init__(sent, instance=Result(army_list=army_list))

    def clean_opponent(self) -> str:
        return one_line(self.cleaned_data["opponent"])

    def clean_version_number(self) -> int:
        number: int = self.cleaned_data["version_number"]
        # A result that waited on its device may name a version that has been thinned out since.
        version = self.instance.army_list.versions.filter(number__lte=number).only("pk").first()
        if version is None or number > self.instance.army_list.version:
            raise forms.ValidationError(f"This list has no version {number}.")
        self.instance.version = version
        return number

    @property
    def refusal(self) -> str:
        return " ".join(
            f"{field.label}: {' '.join(map(str, field.errors))}" for field in self if field.errors
        )


class RecordFullError(Exception):
    pass


@transaction.atomic
def keep(result: Result) -> None:
    """Two tabs may send one result at once. The list's lock makes the second find the first."""
    results = ArmyList.objects.select_for_update().only("pk").get(pk=result.army_list_id).results
    if results.filter(key=result.key).exists():
        return
    if results.count() >= MOST_RESULTS:
        raise RecordFullError(f"A list's record holds at most {MOST_RESULTS:,} games. Remove some first.")
    if Result.objects.filter(army_list__owner=result.army_list.owner_id).count() >= MOST_RESULTS_IN_ALL:
        raise RecordFullError(f"Your lists hold at most {MOST_RESULTS_IN_ALL:,} games. Remove some first.")
    result.save()
