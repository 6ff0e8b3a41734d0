"""The forms that change one line of a collection."""

import re
from dataclasses import replace
from typing import Any

from django import forms

from armybuilder.collection.models import HIGHEST_COUNT, LONGEST_NAME
from armybuilder.collection.stock import Line, Stock
from armybuilder.collection.units import Unit, Units, stored
from catalog.formats.bad_input import BadInputError

MOST_STEPS = 200  # In one request.
NOT_A_COUNT = f"A count is a whole number from 0 to {HIGHEST_COUNT:,}."
_STEP = re.compile(r"(owned|painted)([-+=])([0-9]{1,4})")
_COUNTS = ("owned", "painted")


class LineForm(forms.Form):
    """Names a unit as a holding does, so that it still does after an update."""

    key = forms.CharField(max_length=LONGEST_NAME, required=False)
    name = forms.CharField(max_length=LONGEST_NAME)
    faction = forms.CharField(max_length=LONGEST_NAME, required=False)
    in_units = forms.NullBooleanField(required=False)

    def unit(self, units: Units) -> Unit:
        if not (self.is_valid() and stored(self.cleaned_data["name"])):
            raise BadInputError(f"A unit needs a name, of at most {LONGEST_NAME} characters.")
        return units.find(*(stored(self.cleaned_data[name]) for name in ("key", "name", "faction")))


class CountForm(LineForm):
    """Takes steps, such as owned+1 or painted=5, so that taps on two devices are all counted."""

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        # With no script, what was typed comes beside what the page showed.
        typed = [
            f"{name}={data[name].strip() or 0}"
            for name in _COUNTS
            if name in data and data[name] != data.get(f"was-{name}")
        ]
        self.steps: list[str] = [*typed, *data.getlist("step")]

    def check(self) -> None:
        if len(self.steps) > MOST_STEPS:
            raise BadInputError(f"At most {MOST_STEPS} changes can be sent at once.")
        if not all(map(_STEP.fullmatch, self.steps)):
            raise BadInputError(NOT_A_COUNT)

    def stepped(self, in_units: bool, stock: Stock) -> list[Line]:
        unit = self.unit(stock.units)
        line = stock.line(unit) or Line(unit, in_units=in_units)
        for name, sign, figure in _STEP.findall(" ".join(self.steps)):
            counts = {"owned": line.owned, "painted": line.painted}
            counts[name] = int(figure) if sign == "=" else counts[name] + int(sign + figure)
            line = line.with_counts(**counts)
        return [line]


class ChangeForm(LineForm):
    """How a line is counted and, for one that the game's data lacks, which unit it really is."""

    becomes = forms.CharField(max_length=LONGEST_NAME, required=False)
    remove = forms.BooleanField(required=False)

    def changed(self, stock: Stock) -> list[Line]:
        line = stock.line(self.unit(stock.units))
        if line is None:
            return []
        if self.cleaned_data["remove"]:
            return [line.with_counts(0, 0)]
        line = replace(line, in_units=bool(self.cleaned_data["in_units"]))
        if not self.cleaned_data["becomes"]:
            return [line]
        unit = stock.units.with_key(self.cleaned_data["becomes"])
        if unit is None:
            raise BadInputError("That unit is no longer in the game. Choose another.")
        if unit == line.unit:
            return [line]
        heir = stock.line(unit) or Line(unit, in_units=line.in_units)
        if heir.in_units != line.in_units:
            measure = "whole units" if heir.in_units else "models"
            raise BadInputError(f"You count {unit.name} in {measure}. Count these so too, to add them up.")
        return [line.with_counts(0, 0), heir.plus(line)]
