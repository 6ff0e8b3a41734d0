"""Limits, filled in as a sentence, and the slots of a detachment type, which are its plainest limits."""

from typing import Any

from django import forms

from catalog.editor.forms.base import Block, PartForm, next_position
from catalog.editor.forms.fields import AmountField, count_field
from catalog.formats.packs import schema as s
from catalog.models import DetachmentType, Game, Limit

_COST = ":cost"  # No category's id has a colon.

# What the "Add a limit" links offer, and what each presets.
LIMIT_KINDS: dict[str, tuple[str, dict[str, Any]]] = {
    "count": ("So many per {force}", {}),
    "once": ("Once per list", {"scope": "list", "most": 1}),
    "ratio": ("One per so many others", {"most": 1, "per": 2}),
    "size": ("One per so many {cost}", {"scope": "list", "most": 1, "per": 1000, "per_what": _COST}),
    "share": ("A share of the {cost}", {"scope": "list", "measure": "percent"}),
}


def _counted_by(limit: Limit) -> list[str]:
    return list(dict.fromkeys(filter(None, (limit.per_category, *limit.per_categories))))


def category_choices(game: Game) -> list[tuple[str, str]]:
    choices = [(each.slug, each.name) for each in (*game.troop_types.all(), *game.availabilities.all())]
    choices += [
        (s.training_category(each.slug), f"{each.name} (training)") for each in game.training_levels.all()
    ]
    named = {key for limit in game.limits.all() for key in (*limit.categories, *_counted_by(limit))}
    named |= {gap.category for gap in game.gaps.all()}
    if s.SPECIAL_ORDERS in named or game.special_orders.exists():
        choices.append((s.SPECIAL_ORDERS, "Special orders"))
    if s.HEROES in named or game.hero_types.exists():
        choices.append((s.HEROES, "Heroes"))
    return choices


class LimitForm(PartForm):
    class Meta(PartForm.Meta):
        model = Limit
        fields = [
            "least",
            "most",
            "measure",
            "scope",
            "per",
            "units",
            "detachment_types",
            "factions",
            "source",
        ]
        labels = {"least": "At least", "most": "At most", "per": "For every", "units": "Units"}

    def layout(self) -> list[Block]:
        limit, word = self.instance, self.game.force_word
        cost = getattr(self.game.costs.first(), "name", "")
        categories = category_choices(self.game)
        measures = [
            ("count", "How many"),
            *([("cost", cost.capitalize()), ("percent", f"% of {cost}")] if cost else []),
        ]
        self.fields["measure"] = forms.ChoiceField(label="Measured in", choices=measures)
        self.fields["scope"] = forms.ChoiceField(
            label="Counted in", choices=[("detachment", f"Each {word}"), ("list", "The whole list")]
        )
        if categories:
            what = forms.MultipleChoiceField(
                label="What is limited",
                help_text="Tick several, and they share the one limit.",
                choices=categories,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
            self.add("what", what, limit.categories)
        choices = [("", "Choose…"), *categories, *([(_COST, cost)] if cost else [])]
        per_what = forms.ChoiceField(label="Of", choices=choices, required=False)
        first, *others = _counted_by(limit) or [_COST if limit.per else ""]
        self.add("per_what", per_what, first)
        if len(categories) > 1:
            also = forms.MultipleChoiceField(
                label="Or of these, in any mix",
                choices=categories,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
            self.add("per_also", also, others)
        if "factions" in self.fields:
            self.fields["factions"].label = "Only for these factions"
            self.fields["factions"].help_text = "With none ticked, it holds for all."
        self.fields["per"] = AmountField(label="For every")
        if "detachment_types" in self.fields:
            self.fields["detachment_types"].label = f"Only in these {word} types"
            self.fields["detachment_types"].help_text = "With none ticked, it holds for all."
        if self.is_new:
            self.initial.update(LIMIT_KINDS.get(self.asked.get("kind", ""), ("", {}))[1])
            self.initial["what"] = [key for key, _ in categories if key == self.asked.get("what")]
        units = self.fold("Or particular units", "units")
        units.starts_open = units.is_filled or not categories or self.asked.get("kind") == "once"
        ratio = self.fold("For every so many…", self.pair("per", "per_what"), "per_also")
        ratio.starts_open = ratio.is_filled
        return [
            self.block("", "what"),
            units,
            self.pair("least", "most", "measure", "scope"),
            ratio,
            self.fold("Where it holds, and its source", "detachment_types", "factions", "source"),
        ]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.errors:
            return data
        if not data.get("what") and not data.get("units"):
            self.add_error(None, "Tick what is limited.")
        if data["least"] is None and data["most"] is None:
            self.add_error("most", "Give a minimum, a maximum or both.")
        elif any((data[name] or 0) < 0 for name in ("least", "most")):
            self.add_error("most", "A limit cannot be below zero.")
        if data["per_what"] and not (data["per"] or 0) > 0:
            self.add_error("per", "Give a number above zero.")
        elif data["per"] is not None and not data["per_what"]:
            self.add_error("per_what", "Choose what is counted, or clear the number.")
        elif data["per"] and data["measure"] == "percent":
            self.add_error("per", "A share cannot also go by a number of something.")
        kept = [key for key in self.instance.categories if key in data.get("what", ())]
        self.instance.categories = list(dict.fromkeys([*kept, *data.get("what", ())]))
        self._set_counted_by(data.get("per_what", "").removeprefix(_COST), data.get("per_also", []))
        return data

    def _set_counted_by(self, first: str, others: list[str]) -> None:
        limit, counted = self.instance, list(dict.fromkeys(filter(None, [first, *others])))
        if others and not first:
            self.add_error("per_what", "Choose the first of the categories that are counted.")
        elif set(counted) != set(_counted_by(limit)):
            limit.per_category, limit.per_categories = ("", counted) if len(counted) > 1 else (first, [])

    def as_limit(self) -> s.Limit:
        """What a valid form says, without saving it."""
        limit = self.instance
        return s.Limit(
            **{
                name: getattr(limit, name)
                for name in ("categories", "scope", "measure", "least", "most", "per", "per_categories")
            },
            **{
                name: [row.slug for row in self.cleaned_data.get(name, ())]
                for name in ("units", "detachment_types", "factions")
            },
            per_category=limit.per_category or None,
        )


class DetachmentTypeForm(PartForm):
    class Meta(PartForm.Meta):
        model = DetachmentType
        fields = ["name"]

    def layout(self) -> list[Block]:
        own = (
            []
            if self.is_new
            else self.instance.limits.prefetch_related("units", "detachment_types", "factions")
        )
        saved = {limit.categories[0]: limit for limit in reversed(own) if _is_slot(limit)}
        self.slots: list[tuple[str, Limit | None, str, str]] = []
        for key, name in category_choices(self.game):
            limit = saved.get(key)
            least, most = (
                self.add(
                    f"slot-{key}-{end}",
                    count_field(label=f"{name}: at {end}"),
                    _whole(getattr(limit, end, None)),
                )
                for end in ("least", "most")
            )
            self.slots.append((key, limit, least, most))
        self.after_saving.append(self._save_slots)
        rows = [self.pair(least, most) for _, _, least, most in self.slots]
        help_text = (
            "How many of each it takes. Leave a box blank where there is no limit. "
            "Give at least one minimum, even 0, to say what it must contain."
        )
        return [self.block("", "name"), self.block("Slots", *rows, help=help_text, anchor="slots")]

    def _save_slots(self) -> None:
        for key, limit, least, most in self.slots:
            figures = {"least": self.cleaned_data[least], "most": self.cleaned_data[most]}
            if figures == {"least": None, "most": None}:
                if limit:
                    limit.delete()
            elif limit:
                Limit.objects.filter(pk=limit.pk).update(**figures)
            else:
                position = next_position(self.game.limits)
                self.instance.limits.create(game=self.game, categories=[key], position=position, **figures)


def _whole(figure: Any) -> int | None:
    return None if figure is None else int(figure)


def _is_slot(limit: Limit) -> bool:
    is_plain = (limit.scope, limit.measure, limit.per) == ("detachment", "count", None)
    is_whole = all(
        each is None or 0 <= each == int(each) <= s.HIGHEST_COUNT for each in (limit.least, limit.most)
    )
    is_alone = len(limit.categories) == len(limit.detachment_types.all()) == 1 and not limit.units.all()
    return is_plain and is_whole and is_alone and not limit.factions.all()
