"""The rows of stats and of weapons that several forms have."""

import re
from collections.abc import Callable
from typing import Any

from django import forms

from catalog.editor.forms.base import Block, PartForm, next_position
from catalog.editor.forms.fields import AmountField, LineField, NamesField
from catalog.formats.packs.ids import new_id
from catalog.formats.packs.schema import LONGEST_NAME
from catalog.models import StatTable, Weapon

SPARE_ROWS = 5
MOST_ROWS = 60


def _row_count(form: PartForm, prefix: str, saved: int, spare: int = SPARE_ROWS) -> int:
    """Room for what is saved and some more, and for every row that was sent."""
    sent = [int(found[1]) + 1 for key in form.data if (found := re.match(rf"{prefix}-([0-9]{{1,2}})-", key))]
    return max(saved, min(max([saved + spare, *sent]), MOST_ROWS))


def _stat_field(name: str) -> LineField:
    field = LineField(label=name)
    field.widget.attrs |= {"autocapitalize": "off", "spellcheck": "false"}
    return field


class StatRow:
    """A value, and perhaps a reading, for each column of a table."""

    def __init__(
        self, form: PartForm, prefix: str, table: StatTable, saved: Any, readings: list[Any]
    ) -> None:
        self.form = form
        values = {name.casefold(): value for name, value in getattr(saved, "stats", {}).items()}
        read = {name.casefold(): key for name, key in getattr(saved, "stat_readings", {}).items()}
        choices = [("", "As stated"), *((each.slug, str(each)) for each in readings)]
        self.stats: dict[str, str] = {}
        self.readings: dict[str, str] = {}
        for index, stat in enumerate(table.stats.all()):
            name, key = stat.name, stat.name.casefold()
            self.stats[name] = form.add(f"{prefix}-stat-{index}", _stat_field(name), values.get(key))
            if readings and saved:
                field = forms.ChoiceField(label=f"Reading for {name}", choices=choices, required=False)
                self.readings[name] = form.add(f"{prefix}-reading-{index}", field, read.get(key))

    def values_block(self) -> Block:
        return self.form.block("", *self.stats.values(), style="figures")

    def typed(self) -> dict[str, dict[str, str]]:
        return {"stats": self.form.typed(self.stats), "stat_readings": self.form.typed(self.readings)}


def profile_rows(form: PartForm, model: Any, saved_model: Callable[[], Any]) -> Block:
    """A model's stats: a row in each table, and more where it has one for each facing, say."""
    readings = list(form.game.readings.all())
    rows: list[tuple[StatTable, str, StatRow]] = []
    blocks = []
    for number, table in enumerate(form.game.tables.filter(for_weapons=False).prefetch_related("stats")):
        if not table.stats.all():
            continue
        saved = list(model.profiles.filter(table=table)) if model and model.pk else []
        shown, spare, more = list[Block](), list[Block](), list[str | Block]()
        for index in range(_row_count(form, f"table{number}", len(saved) or 1, spare=3)):
            prefix, profile = f"table{number}-{index}", saved[index] if index < len(saved) else None
            title = form.add(f"{prefix}-row", LineField(label="Name of the row"), profile and profile.row)
            form.fields[title].widget.attrs["placeholder"] = "Such as a facing"
            row = StatRow(form, prefix, table, profile, readings)
            rows.append((table, title, row))
            if index >= (len(saved) or 1):
                spare.append(form.block("", title, row.values_block(), style="line is-spare"))
            elif len(saved) > 1 or form.initial[title]:
                own = form.fold("Readings", *row.readings.values(), style="aside")
                shown.append(form.block("", title, row.values_block(), own, style="line"))
            else:
                shown.append(row.values_block())
                more += [title, form.pair(*row.readings.values())]
        more_rows = form.fold("More rows", *more, *spare, style="aside")
        blocks.append(form.block(table.name, *shown, more_rows, help=table.note))

    def save() -> None:
        if holder := saved_model():
            holder.profiles.filter(table__in=[table for table, _, _ in rows]).delete()
            for position, (table, title, row) in enumerate(rows):
                if (typed := row.typed())["stats"] or form.cleaned_data[title]:
                    holder.profiles.create(
                        table=table, row=form.cleaned_data[title], position=position, **typed
                    )

    form.after_saving.append(save)
    return form.block("", *blocks, anchor="stats")


def weapon_rows(
    form: PartForm, holder: Any, saved_holder: Callable[[], Any], carried: Any = None
) -> list[Block]:
    """Weapons by name. With `carried`, each may take the place of one of those."""
    saved = list(holder.weapons.select_related("weapon", "faction")) if holder and holder.pk else []
    factions = form.game.factions.all()
    has_factions = len(factions) > 1 or any(row.faction for row in saved)
    rows: list[tuple[dict[str, str], Any]] = []
    blocks = []
    for index in range(_row_count(form, "weapon", len(saved))):
        row = saved[index] if index < len(saved) else None
        fields: dict[str, forms.Field] = {
            "weapon": LineField(label=f"Weapon {index + 1}", max_length=LONGEST_NAME),
            "mount": LineField(label="Mount"),
            "traits": NamesField(label="Traits of this mounting"),
        }
        hint = (
            "Deleted: name another, or leave it blank"
            if row and not row.weapon
            else "Choose one, or type a new name"
        )
        fields["weapon"].widget.attrs |= {"list": "weapon-names", "placeholder": hint}
        if has_factions:
            fields["faction"] = _choice("Only for", factions, "Every faction")
        if carried:
            fields["replaces"] = _choice("In place of", carried, "Nothing: it is added")
        names = {
            key: form.add(f"weapon-{index}-{key}", field, getattr(row, key, None))
            for key, field in fields.items()
        }
        form.initial[names["weapon"]] = row.weapon.name if row and row.weapon else None
        rows.append((names, row and row.weapon))
        more = form.fold(
            "Mounting", form.pair(names["mount"], names["traits"]), names.get("faction", ""), style="aside"
        )
        style = "line" if row else "line is-spare"
        blocks.append(form.block("", names["weapon"], names.get("replaces", ""), more, style=style))

    def check() -> None:
        for names, _ in rows:
            if (
                form.cleaned_data.get(names.get("replaces", ""))
                and form.cleaned_data.get(names["weapon"]) == ""
            ):
                form.add_error(names["weapon"], "Name the weapon that takes its place.")

    def save() -> None:
        if owner := saved_holder():
            owner.weapons.all().delete()
            for position, (names, was) in enumerate(rows):
                values = {key: form.cleaned_data[name] for key, name in names.items()}
                if name := values.pop("weapon"):
                    weapon = was if was and was.name == name else _weapon_named(form, name)
                    owner.weapons.create(weapon=weapon, position=position, **values)

    form.checks.append(check)
    form.after_saving.append(save)
    return blocks


def _choice(label: str, rows: Any, empty: str) -> forms.Field:
    return forms.ModelChoiceField(rows, label=label, empty_label=empty, required=False, to_field_name="slug")


def _weapon_named(form: PartForm, name: str) -> Weapon:
    weapons = list(form.game.weapons.all())
    if known := next((each for each in weapons if each.name.casefold() == name.casefold()), None):
        return known
    form.notices.append(f"{name} is a new weapon. Its stats go under Weapons.")
    slug = new_id(name, {each.slug for each in weapons}, "weapon")
    return form.game.weapons.create(slug=slug, name=name, position=next_position(form.game.weapons))


def stat_changes(form: PartForm) -> list[Block]:
    tables = form.game.tables.filter(for_weapons=False).prefetch_related("stats")
    names = list({stat.name.casefold(): stat.name for table in tables for stat in table.stats.all()}.values())
    shifts = form.by_name("stat_shifts", names, lambda name: AmountField(label=f"{name} by"))
    blocks = [form.block("Goes up or down", *shifts, style="figures", help="By −1, a 4+ becomes a 3+.")]
    if hasattr(form.instance, "stat_values"):
        values = form.by_name("stat_values", names, lambda name: _stat_field(f"{name} becomes"))
        blocks.append(form.block("Or gets a new value", *values, style="figures"))
    return blocks


def weapon_changes(form: PartForm, carried: Any) -> Block:
    """What an option does to weapons' stats: a row for each that it changes, and one more."""
    option = form.instance
    tables = form.game.tables.filter(for_weapons=True).prefetch_related("stats")
    names = list({stat.name.casefold(): stat.name for table in tables for stat in table.stats.all()}.values())
    if not (names and carried):
        return form.block("")
    saved = list(option.weapon_changes.select_related("weapon")) if option.pk else []
    rows: list[tuple[str, dict[str, dict[str, str]]]] = []
    blocks = []
    for index in range(_row_count(form, "change", len(saved), spare=1)):
        row = saved[index] if index < len(saved) else None
        choice = _choice("Weapon that it changes", carried, "None")
        weapon = form.add(f"change-{index}-weapon", choice, row and row.weapon)
        cells: dict[str, dict[str, str]] = {"stat_shifts": {}, "stat_values": {}}
        for attribute, fields in cells.items():
            values = {name.casefold(): value for name, value in getattr(row, attribute, {}).items()}
            for place, name in enumerate(names):
                is_shift = attribute == "stat_shifts"
                field = (
                    AmountField(label=f"Its {name} by") if is_shift else _stat_field(f"Its {name} becomes")
                )
                fields[name] = form.add(
                    f"change-{index}-{attribute}-{place}", field, values.get(name.casefold())
                )
        rows.append((weapon, cells))
        figures = (form.block("", *fields.values(), style="figures") for fields in cells.values())
        blocks.append(form.block("", weapon, *figures, style="line"))

    def check() -> None:
        for weapon, cells in rows:
            is_filled = any(map(form.typed, cells.values()))
            if is_filled and weapon in form.cleaned_data and not form.cleaned_data[weapon]:
                form.add_error(weapon, "Choose the weapon, or clear its figures.")
            elif form.cleaned_data.get(weapon) and not is_filled:
                form.add_error(weapon, "Fill in what changes, or choose None.")

    def save() -> None:
        option.weapon_changes.all().delete()
        for position, (weapon, cells) in enumerate(rows):
            if chosen := form.cleaned_data[weapon]:
                typed = {attribute: form.typed(fields) for attribute, fields in cells.items()}
                option.weapon_changes.create(weapon=chosen, position=position, **typed)

    form.checks.append(check)
    form.after_saving.append(save)
    fold = form.fold("A weapon’s stats", *blocks, style="aside", help="They change in this unit only.")
    fold.starts_open = bool(saved)
    return fold
