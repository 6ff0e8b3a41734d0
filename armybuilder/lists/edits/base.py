"""What every edit has in common. An edit is a form that turns the current list into the next."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from armybuilder.lists.ruling import fixed_limit
from armybuilder.lists.writer import Change, ClashError, LatestList, RefusedError
from catalog import fields
from catalog.formats.text_files import one_line, printable
from catalog.rules import bounds, plain, resized, with_limit


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, "max_length": bounds.LONGEST_NAME, **options})

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class NoteField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": 2})
        super().__init__(required=False, max_length=bounds.LONGEST_NOTE, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return printable(super().to_python(value) or "").strip()


class AmountField(fields.AmountField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            required=False, min_value=0, max_value=bounds.HIGHEST_COST, decimal_places=3, **options
        )


class YearField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, min_value=1, max_value=bounds.LATEST_YEAR, **options)


def uid_field(required: bool = True) -> forms.CharField:
    return forms.CharField(max_length=64, required=required, widget=forms.HiddenInput)


def key_field(required: bool = True) -> forms.CharField:
    return forms.CharField(max_length=1000, required=required, widget=forms.HiddenInput)


class EditForm(forms.Form):
    do_not_call_in_templates = True
    is_slow = False
    changes_picks = False
    changes_forces = False

    def __init__(self, data: Mapping[str, Any] | None = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)

    @property
    def overwrites(self) -> bool:
        """Whether the player, told of a clash, has chosen their own text."""
        return bool(self.data.get("overwrite"))

    def prepare(self, latest: LatestList) -> None:
        """Adds the fields that depend on the list's game."""

    def check(self, latest: LatestList) -> None:
        """Refuses a valid edit that does not suit this version."""

    def change(self, latest: LatestList) -> Change:
        raise NotImplementedError

    def __call__(self, latest: LatestList) -> Change:
        # The writer may try an edit on two versions, and a form keeps its fields and errors from the first.
        form = type(self)(self.data if self.is_bound else None)
        form.prepare(latest)
        if not form.is_valid():
            raise InvalidEditError(form)
        form.check(latest)
        change = replace(form.change(latest), follows_limits=self.changes_picks)
        return _following_the_size(latest, change) if self.changes_picks or self.changes_forces else change


def _following_the_size(latest: LatestList, change: Change) -> Change:
    """Choosing another size of game sets the limit. Until the next such choice, the player's own stands."""
    cost = latest.rulebook.main_cost
    size = resized(latest.roster, change.army)
    if cost is None or size is None or latest.roster.limits.get(cost.id) == size:
        return change
    if fixed_limit(latest.rulebook, latest.army.rules, cost) is not None:
        return change
    summary = f"{change.summary}, and set the limit to {plain(size)} {cost.name}"
    return replace(change, army=with_limit(change.army, cost, size), summary=summary)


class InvalidEditError(RefusedError):
    def __init__(self, form: forms.Form) -> None:
        name, errors = next(iter(form.errors.items()))
        place = f"{form[name].label}: " if name in form.fields else ""
        super().__init__(f"Nothing was changed. {place}{errors[0]}")
        self.form = form


class FieldsForm(EditForm):
    """Sets only the fields that were sent. Each may come with `was-NAME`, the value that the player saw."""

    def current(self, latest: LatestList) -> dict[str, Any]:
        raise NotImplementedError

    def fixed(self, latest: LatestList) -> dict[str, Any]:
        """The fields that the list's event has set, with their values."""
        return {}

    def changed(self, latest: LatestList) -> dict[str, Any]:
        changed, fixed = {}, self.fixed(latest)
        for name, now in (self.current(latest) | fixed).items():
            if name not in self.data or name not in self.fields:
                continue
            wanted = self.cleaned_data[name]
            was = self._was(name, now)
            if wanted == now or (wanted == was and not self.overwrites):
                continue
            if name in fixed:
                raise RefusedError(
                    f"Nothing was changed. {self[name].label} is {now}, as the event has set it."
                )
            if was != now and not self.overwrites:
                raise ClashError(
                    f"{self[name].label} was changed somewhere else to “{_shown(now)}”, "
                    f"so your “{_shown(wanted)}” was not saved. Enter it again to replace that."
                )
            changed[name] = wanted
        return changed

    def _was(self, name: str, now: Any) -> Any:
        try:
            return self.fields[name].to_python(self.data[f"was-{name}"])
        except (KeyError, forms.ValidationError):
            return now

    def shown(self, latest: LatestList) -> "FieldsForm":
        """The form as the builder shows it, filled with the list's values."""
        self.prepare(latest)
        fixed = self.fixed(latest)
        self.initial = {**self.initial, **self.current(latest), **fixed}
        for name in fixed.keys() & self.fields.keys():
            self.fields[name].disabled, self.fields[name].help_text = True, "Set by the event."
        return self


def _shown(value: Any) -> str:
    return "" if value is None else str(value)
