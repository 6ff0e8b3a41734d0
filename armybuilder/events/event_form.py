"""The form of an event. Its fields follow from the game's costs, categories and years."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from statistics import mode
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from armybuilder.events import times, wording
from armybuilder.events.models import LONGEST_NAME, Event
from armybuilder.lists.edits.base import AmountField, NameField, NoteField, YearField
from armybuilder.lists.edits.settings import limit_label
from catalog.fields import CountField
from catalog.formats.bans import search_things, thing_called
from catalog.games.rulebooks import rulebook_of
from catalog.models import Revision
from catalog.rules import EventRules, Rulebook, Thing, bounds, natural_order

# What the form holds, as it is sent: each field's name with its values.
Values = MultiValueDict[str, Any]

MOST_FOUND = 40
_SPARE_HOUSE_LIMITS = 6
_CLOCK = "%Y-%m-%dT%H:%M"


class Ban(NamedTuple):
    id: str
    name: str
    detail: str
    is_gone: bool = False


class ClockField(forms.DateTimeField):
    """Stays as it was typed. The form puts it in the organiser's zone."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.TextInput({"type": "datetime-local"}), **options)

    def to_python(self, value: Any) -> datetime | None:
        try:
            return datetime.fromisoformat(value.strip()) if value and value.strip() else None
        except ValueError:
            raise forms.ValidationError("Give a date and a time, such as 2031-03-06 19:00.") from None


class EventForm(forms.Form):
    name = NameField(label="Name of the event", required=True, max_length=LONGEST_NAME)
    notes = NoteField(label="Notes for players", help_text="Such as where and when, and what to bring.")
    most_copies = CountField(
        label="Most copies of a unit", required=False, min_value=1, max_value=bounds.HIGHEST_COUNT
    )
    write_ins = forms.BooleanField(label="Allow units that players write in", required=False)
    deadline = ClockField(label="Deadline for lists", help_text="Leave it empty for none.")
    time_zone = forms.ChoiceField(label="Time zone", choices=times.zone_choices)
    reveal = forms.ChoiceField(label="Players see each other’s lists", choices=Event.Reveal.choices)
    reveal_at = ClockField(label="Time of the reveal")
    seen = forms.CharField(required=False, max_length=32, widget=forms.HiddenInput)

    def __init__(
        self,
        revisions: list[Revision],
        values: Values,
        known_names: dict[str, str],
        is_sent: bool,
        event: Event | None,
    ) -> None:
        """`revisions` are those to choose from, and `event` is the one that is being changed."""
        super().__init__(values if is_sent else None, initial=values.dict(), label_suffix="")
        self.values, self.event = values, event
        self.revision = next((e for e in revisions if e.content_hash == values.get("revision")), revisions[0])
        self.rulebook = rulebook_of(self.revision)
        self.known_names = known_names  # For what the rules name and newer data has dropped.
        self._add_data(revisions)
        self._add_limits()
        self._add_house_limits()
        if values.get("search") == "ban-all":
            values.setlist("ban", [*values.getlist("ban"), *(each.id for each in self.found_alike)])
        elif values.get("search") == "ban-none":
            values.setlist("ban", [])

    def _add_data(self, revisions: list[Revision]) -> None:
        def label(revision: Revision) -> str:
            is_newest = revision.pk == revision.game.current_id
            return f"{'The newest: ' if is_newest else ''}{wording.data_text(revision)}"

        self.initial["revision"] = self.revision.content_hash
        self.fields["revision"] = forms.ChoiceField(
            label="Game data",
            choices=[(each.content_hash, label(each)) for each in revisions],
            required=False,
            help_text="Every list is judged on this, whatever it was built on.",
            widget=forms.Select if len(revisions) > 1 else forms.HiddenInput,
        )

    def _add_limits(self) -> None:
        rulebook = self.rulebook
        costs = sorted(rulebook.costs, key=lambda cost: cost is not rulebook.main_cost)
        # A cost goes by its name, and some data has one name twice.
        self.costs = [
            cost
            for cost in costs
            if rulebook.cost_named(cost.name) is cost
            and (not cost.hidden or self.values.get(f"limit-{cost.id}") not in (None, ""))
        ]
        for cost in self.costs:
            self.fields[f"limit-{cost.id}"] = AmountField(label=limit_label(cost.name))
        if rulebook.has_years:
            self.fields["year"] = YearField(label="Year")

    def _add_house_limits(self) -> None:
        rows = range(bounds.MOST_STATS)
        chosen = {row: key for row in rows if (key := self.values.get(f"house-{row}"))}
        names = _categories(self.revision, self.rulebook)
        for key in set(chosen.values()) - names.keys():
            if name := self._ban(key).name:
                names[key] = name
        choices = [("", "Choose one"), *sorted(names.items(), key=lambda each: natural_order(each[1]))]
        self.house_rows = rows[: max(chosen, default=-1) + 1 + _SPARE_HOUSE_LIMITS] if names else rows[:0]
        for row in self.house_rows:
            self.fields[f"house-{row}"] = forms.ChoiceField(label="Category", choices=choices, required=False)
            self.fields[f"most-{row}"] = CountField(
                label="At most", required=False, min_value=0, max_value=bounds.HIGHEST_COUNT
            )

    @property
    def size_fields(self) -> list[forms.BoundField]:
        names = [*(f"limit-{cost.id}" for cost in self.costs), "year", "most_copies"]
        return [self[name] for name in names if name in self.fields]

    @property
    def house_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"house-{row}"], self[f"most-{row}"]) for row in self.house_rows]

    @property
    def has_house_limits(self) -> bool:
        return any(category.value() for category, _ in self.house_fields)

    @property
    def bans(self) -> list[Ban]:
        found = (self._ban(key) for key in dict.fromkeys(self.values.getlist("ban")))
        return [each for each in found if each.name]

    def _ban(self, key: str) -> Ban:
        if thing := thing_called(self.rulebook, key):
            return Ban(key, thing.name, thing.detail)
        return Ban(key, self.known_names.get(key, ""), "no longer in the game", is_gone=True)

    @property
    def query(self) -> str:
        return str(self.values.get("find") or "").strip()[:200]

    @cached_property
    def _matches(self) -> list[Thing]:
        """They stop at more than an event may ban."""
        return search_things(self.rulebook, self.query, bounds.MOST_BANS + 1) if self.query else []

    @property
    def found(self) -> list[Thing]:
        """What the search finds that is not banned yet."""
        banned = set(self.values.getlist("ban"))
        return [each for each in self._matches if each.id not in banned]

    @property
    def first_found(self) -> list[Thing]:
        return self.found[:MOST_FOUND]

    @property
    def found_alike(self) -> list[Thing]:
        """What one tap bans, since community data has a weapon once in each unit that takes it.

        Only the commonest sort, so that a word in many units' names spares a setting that has it too.
        """
        if not 0 < len(self._matches) <= bounds.MOST_BANS:
            return []
        sort = mode(each.sort for each in self._matches)
        return [each for each in self.found if each.sort is sort]

    def clean(self) -> None:
        if len(self.bans) > bounds.MOST_BANS:
            self.add_error(
                None, f"An event may ban at most {bounds.MOST_BANS:,} things. Ban a category instead."
            )
        self._clean_house_limits()
        if "time_zone" in self.cleaned_data:
            self._clean_times(ZoneInfo(self.cleaned_data["time_zone"]))

    def _clean_house_limits(self) -> None:
        self.house_limits: dict[str, int] = {}
        for category, number in self.house_fields:
            key, most = (self.cleaned_data.get(each.name) for each in (category, number))
            if not key or number.name in self.errors:
                continue
            if most is None:
                self.add_error(number.name, "Say how many.")
            elif self.house_limits.setdefault(key, most) != most:
                self.add_error(category.name, "This category has another limit already.")

    def _clean_times(self, zone: ZoneInfo) -> None:
        data = self.cleaned_data
        if data.get("reveal") != Event.Reveal.AT_TIME:
            self.errors.pop("reveal_at", None)
            data["reveal_at"] = None
        for name in ("deadline", "reveal_at"):
            try:
                data[name] = data.get(name) and times.moment_of(data[name], zone)
            except forms.ValidationError as error:
                self.add_error(name, error)
            # An event that is under way may be closed, or revealed, with a time that has passed.
            if self.event is None and data.get(name) and data[name] <= timezone.now():
                self.add_error(name, "That time has passed.")
        is_timed = data.get("reveal") == Event.Reveal.AT_TIME
        if is_timed and not (data.get("reveal_at") or "reveal_at" in self.errors):
            self.add_error("reveal_at", "Say when.")

    def rules(self) -> EventRules:
        data = self.cleaned_data
        limits = {cost.name: data[f"limit-{cost.id}"] for cost in self.costs}
        return EventRules(
            game=self.revision.game.slug,
            year=data.get("year"),
            limits={name: most for name, most in limits.items() if most is not None},
            house_limits=self.house_limits,
            banned=tuple(each.id for each in self.bans),
            most_copies=data["most_copies"],
            write_ins=data["write_ins"],
        )

    def wanted(self) -> Event:
        """Not saved."""
        data, rules = self.cleaned_data, self.rules()
        event = Event(
            revision=self.revision,
            names=wording.names_in(rules, self.rulebook, self.known_names),
            **{
                name: data[name] for name in ("name", "notes", "time_zone", "deadline", "reveal", "reveal_at")
            },
        )
        event.rules = rules
        if event.reveal == Event.Reveal.AT_DEADLINE and not event.deadline:
            event.reveal = Event.Reveal.BY_HAND
        if event.reveal == Event.Reveal.AT_DEADLINE:
            event.reveal_at = event.deadline
        elif self.event and event.reveal == self.event.reveal == Event.Reveal.BY_HAND:
            event.reveal_at = self.event.reveal_at
        return event


def _categories(revision: Revision, rulebook: Rulebook) -> dict[str, str]:
    """The game's own, and the roles of its factions' units. The index spares compiling each faction."""
    roles: Iterable[tuple[str, str]] = ()
    if rulebook.system_id:
        roles = revision.index.exclude(category="").values_list("category", "category_name").distinct()
    return dict(roles) | {key: each.name for key, each in rulebook.common.codex.categories.items()}


def blank_values(rulebook: Rulebook) -> Values:
    cost = rulebook.main_cost
    limits = {cost.name: cost.default_limit} if cost and cost.default_limit else {}
    rules = EventRules(game=rulebook.id, year=rulebook.default_year, limits=limits)
    return with_rules(Values({"reveal": [Event.Reveal.AT_DEADLINE]}), rules, rulebook)


def values_of(event: Event, rulebook: Rulebook) -> Values:
    values = Values({name: [getattr(event, name)] for name in ("name", "notes", "time_zone", "reveal")})
    values["revision"] = event.revision.content_hash
    values["deadline"] = clock_text(times.clock_of(event.deadline, event.zone))
    if event.reveal == Event.Reveal.AT_TIME:
        values["reveal_at"] = clock_text(times.clock_of(event.reveal_at, event.zone))
    return with_rules(values, event.rules, rulebook)


def clock_text(clock: datetime | None) -> str:
    return clock.strftime(_CLOCK) if clock else ""


def with_rules(values: Values, rules: EventRules, rulebook: Rulebook) -> Values:
    """These rules in the place of any that the values have."""
    kept = Values({k: v for k, v in values.lists() if not k.startswith(("limit-", "house-", "most-"))})
    for name, limit in rules.limits.items():
        if cost := rulebook.cost_named(name):
            kept[f"limit-{cost.id}"] = limit
    for row, (key, most) in enumerate(rules.house_limits.items()):
        kept[f"house-{row}"], kept[f"most-{row}"] = key, most
    kept["year"], kept["most_copies"], kept["write_ins"] = rules.year, rules.most_copies, rules.write_ins
    kept.setlist("ban", list(rules.banned))
    return kept
