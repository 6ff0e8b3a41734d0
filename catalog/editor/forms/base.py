"""What every form of the editor shares: its layout, its choices, and noticing another tab's save."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Max, Model

from catalog.editor.forms.fields import AmountField, NamesField, field_for
from catalog.models import Game
from catalog.rules import plain

Saver = Callable[[], None]


@dataclass
class Block:
    """Fields and other blocks that are shown together."""

    title: str
    items: "list[forms.BoundField | Block]"
    style: str = ""
    folded: bool = False
    help: str = ""
    starts_open: bool = False
    anchor: str = ""
    shown_when: str = ""  # "field=value". The page's script hides the block at any other value.

    def fields(self) -> Iterator[forms.BoundField]:
        for item in self.items:
            yield from item.fields() if isinstance(item, Block) else [item]

    @property
    def is_filled(self) -> bool:
        return any(field.value() for field in self.fields())

    @property
    def is_open(self) -> bool:
        return self.starts_open or any(field.errors for field in self.fields())


def fingerprint(state: object) -> str:
    return hashlib.sha256(repr(state).encode()).hexdigest()[:20]


def next_position(rows: Any) -> int:
    last: int | None = rows.aggregate(last=Max("position"))["last"]
    return 0 if last is None else last + 1


class PartForm(forms.ModelForm[Any]):
    """Edits one row of a draft, and the rows that are shown as parts of it."""

    unique_name = True

    class Meta:
        formfield_callback = field_for
        labels = {
            "in_service": "In Service from",
            "until": "In Service until",
            "text": "Notes",
            "readings": "Readings that this rests on",
        }
        help_texts = {
            "source": "The book and page, if it is not the game’s main source.",
            "until": "Leave it blank if it never leaves service.",
            "traits": "With commas between them. One that names a rule links to it.",
        }

    def __init__(self, game: Game, instance: Any, data: Any = None, asked: Any = None) -> None:
        """`asked` is the page's query, with which a link can preset a new item."""
        super().__init__(data, instance=instance, label_suffix="")
        self.game, self.asked, self.is_new = game, asked or {}, instance.pk is None
        self.old_name: str = getattr(instance, "name", "")
        self.notices: list[str] = []
        # Rows that are parts of this one can be saved only once it has been.
        self.checks: list[Saver] = []
        self.before_saving: list[Saver] = []
        self.after_saving: list[Saver] = []
        self._fit_to_game()
        self.blocks = self.layout()
        self.state = fingerprint([(field.name, field.label, self._saved(field)) for field in self])

    def layout(self) -> list[Block]:
        return [self.block("", *self.fields)]

    def block(self, title: str, *items: "str | Block", **options: Any) -> Block:
        """Leaves out the fields that this game has no use for, and the blocks that this empties."""
        kept = [item for item in items if (item.items if isinstance(item, Block) else item in self.fields)]
        return Block(title, [self[item] if isinstance(item, str) else item for item in kept], **options)

    def fold(self, title: str, *items: "str | Block", **options: Any) -> Block:
        return self.block(title, *items, folded=True, **options)

    def pair(self, *items: str) -> Block:
        return self.block("", *items, style="pair")

    def add(self, name: str, field: forms.Field, initial: Any = None) -> str:
        self.fields[name], self.initial[name] = field, initial
        return name

    def choices_for(self, name: str, model: type[Model]) -> Any:
        rows = model._default_manager.filter(game=self.game)
        return rows.exclude(pk=self.instance.pk) if isinstance(self.instance, model) else rows

    def _fit_to_game(self) -> None:
        for name, field in list(self.fields.items()):
            if isinstance(field, forms.ModelChoiceField):
                field.queryset = self.choices_for(name, self.instance._meta.get_field(name).related_model)
                if not isinstance(field, forms.ModelMultipleChoiceField):
                    self.initial[name] = getattr(self.instance, name) if self.initial.get(name) else None
                if not field.queryset:
                    del self.fields[name]
        if "troop_type" in self.fields:
            self.fields["troop_type"].label = self.game.type_word.capitalize()
        if "troop_types" in self.fields:
            self.fields["troop_types"].label = f"{self.game.type_word.capitalize()}s"
        if not self.game.has_years:
            self.fields.pop("in_service", None)
            self.fields.pop("until", None)
            self.fields.pop("default_year", None)

    def costs(self) -> list[str]:
        """The names of a field for each of the game's costs."""
        names = [cost.name for cost in self.game.costs.all()]
        if not names and not self.instance.cost:
            del self.fields["cost"]
            return []
        self.fields["cost"].label = f"Cost in {names[0]}" if names else "Cost"
        others = self.by_name("other_costs", names[1:], lambda name: AmountField(label=f"Cost in {name}"))
        return ["cost", *others]

    def by_name(self, attribute: str, names: list[str], make: Callable[[str], forms.Field]) -> list[str]:
        """Fields for an attribute that keeps its values by a column's name."""
        saved = {name.casefold(): value for name, value in getattr(self.instance, attribute).items()}
        fields = {
            name: self.add(f"{attribute}-{index}", make(name), saved.get(name.casefold()))
            for index, name in enumerate(names)
        }
        self.before_saving.append(lambda: setattr(self.instance, attribute, self.typed(fields)))
        return list(fields.values())

    def typed(self, fields: dict[str, str]) -> dict[str, str]:
        values = {name: self.cleaned_data.get(field) for name, field in fields.items()}
        return {
            name: value if isinstance(value, str) else plain(value)
            for name, value in values.items()
            if value is not None and value != ""
        }

    def siblings(self) -> Any:
        return type(self.instance).objects.filter(game=self.game).exclude(pk=self.instance.pk)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for name, field in self.fields.items():
            if name in data and isinstance(field, NamesField) and name not in self.changed_data:
                data[name] = self.initial.get(name) or []  # A pack's own may have commas inside them.
        for column in self.instance._meta.concrete_fields:
            if data.get(column.name, "") is None and not column.null:
                data[column.name] = column.get_default()
        name = data.get("name", "").casefold()
        is_renamed = self.unique_name and name and name != self.old_name.casefold()
        if is_renamed and any(each.name.casefold() == name for each in self.siblings()):
            self.add_error("name", "Another one already has this name.")
        for check in self.checks:
            check()
        return data

    def save(self, commit: bool = True) -> Any:
        for saver in self.before_saving:
            saver()
        row = super().save()
        for saver in self.after_saving:
            saver()
        return row

    def _saved(self, field: forms.BoundField) -> str:
        value = field.initial
        if isinstance(value, bool):
            return "ticked" if value else ""
        if isinstance(value, list):
            return ", ".join(map(str, value))
        if isinstance(field.field, forms.ChoiceField) and not isinstance(field.field, forms.ModelChoiceField):
            return str(dict(field.field.choices).get(value or "", ""))  # type: ignore[arg-type]
        return (
            ""
            if value is None
            else str(value if isinstance(value, Model) else field.field.prepare_value(value))
        )

    def saved_values(self) -> list[tuple[str, str]]:
        """What the draft holds now, wherever that is not what was sent."""
        return [(str(self[name].label), self._saved(self[name])) for name in self.changed_data]
