"""Adds or changes a unit that the catalog lacks."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2s
from itertools import pairwise
from typing import Any

from django import forms
from django.forms.boundfield import BoundField

from armybuilder.lists.edits.base import AmountField, EditForm, NameField, NoteField, YearField, uid_field
from armybuilder.lists.writer import GONE, Change, ClashError, LatestList, RefusedError
from catalog.display.rich_text import as_words
from catalog.formats.bad_input import BadInputError
from catalog.formats.books.write_ins import read_write_in
from catalog.rules import (
    WRITE_IN,
    Army,
    Columns,
    Node,
    Pick,
    Profile,
    WriteIn,
    WriteInWeapon,
    bounds,
    changes,
    fingerprint,
)

LONGEST_ENTRY = 20_000
_SPARE_WEAPONS = 3
_LONGEST_LOOK_BACK = 200  # Versions.


class WriteInForm(EditForm):
    """`uid` is a force, to add to, or a written-in pick, to change."""

    uid = uid_field()
    was = uid_field(required=False)
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)
    name = NameField(label="Unit name", required=True)
    models = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=bounds.HIGHEST_COUNT,
        help_text="Each has the stats and weapons below.",
    )

    def prepare(self, latest: LatestList) -> None:
        rulebook = latest.rulebook
        self.node: Node = latest.node((self.data if self.is_bound else self.initial).get("uid", ""))
        self.unit = self.node.pick.write_in if self.node.pick else None
        if self.node.pick and not self.unit:
            raise RefusedError(GONE)
        self.initial["seen"] = latest.version.number
        # Fields are numbered after the unit that they were drawn for, which a first save may have changed.
        if self.unit and self.data.get("was", "") not in ("", fingerprint(self.unit)) and latest.sender:
            self.unit = _unit_in(latest.earlier(latest.sender.seen).army, self.node.uid) or self.unit
        force, unit = self.node.force, self.unit or WriteIn("")
        slots = force.type.category_slots if force.type else {}
        categories = force.faction.codex.categories.values()
        types = [
            (each.id, each.name) for each in categories if each.role in ("", "type") and each.id in slots
        ]
        if unit.category and unit.category not in dict(types):
            types.append((unit.category, unit.category))
        if types:
            label = rulebook.type_word.capitalize()
            self.fields["type"] = forms.ChoiceField(
                label=label, choices=[*types, ("", "Other")], required=False
            )
        if cost := rulebook.main_cost:
            self.fields["cost"] = AmountField(label=f"Cost in {cost.name}")
        if rulebook.has_years:
            self.fields["year"] = YearField(label="In Service from")
        self.fields["text"] = NoteField(label="Rules and notes")
        self.initial.update(
            name=unit.name, cost=unit.cost, year=unit.year, text=unit.text, models=unit.models
        )
        if self.unit:
            self.initial.update(type=unit.category, was=fingerprint(unit))
        self._prepare_stats(list(rulebook.columns), unit)

    def _prepare_stats(self, columns: list[Columns], unit: WriteIn) -> None:
        # A stat that the game has no column for keeps its field, so that saving never drops it.
        tables = [each for each in columns if not each.table.for_weapons]
        known = [(each.table.name, stat.name) for each in tables for stat in each.stats]
        known += [
            (f"{each.table.name}, row by row", f"{row} {stat.name}")
            for each in tables
            for row in each.table.rows
            for stat in each.stats
        ]
        self.stat_tables: dict[str, str] = {}
        for table, name in [*known, *(("Other", name) for name in unit.stats)]:
            if name.casefold() not in map(str.casefold, self.stat_tables):
                self.stat_tables[name] = table
        typed = {name.casefold(): value for name, value in unit.stats.items()}
        for index, name in enumerate(self.stat_tables):
            self.fields[f"stat_{index}"] = NameField(label=name, initial=typed.get(name.casefold()))
        first = next((each.stats for each in columns if each.table.for_weapons), ())
        extra = [name for weapon in unit.weapons for name in weapon.stats]
        self.weapon_stats = list(dict.fromkeys([*(stat.name for stat in first), *extra]))
        self.weapon_rows = min(len(unit.weapons) + _SPARE_WEAPONS, bounds.MOST_WEAPONS)
        for row, weapon in enumerate(
            [*unit.weapons, *[WriteInWeapon("")] * _SPARE_WEAPONS][: self.weapon_rows]
        ):
            self.fields[f"weapon_{row}"] = NameField(label=f"Weapon {row + 1}", initial=weapon.name)
            for index, name in enumerate(self.weapon_stats):
                self.fields[f"weapon_{row}_{index}"] = NameField(label=name, initial=weapon.stats.get(name))
            self.fields[f"weapon_{row}_traits"] = NameField(label="Traits", initial=weapon.traits)

    def basics(self) -> list[BoundField]:
        return [self[name] for name in ("name", "type", "cost", "year", "models") if name in self.fields]

    def stat_groups(self) -> Iterator[tuple[str, list[BoundField]]]:
        tables = list(self.stat_tables.values())
        for table in dict.fromkeys(tables):
            yield table, [self[f"stat_{index}"] for index, each in enumerate(tables) if each == table]

    def weapon_groups(self) -> Iterator[tuple[BoundField, list[BoundField], BoundField]]:
        for row in range(self.weapon_rows):
            stats = [self[f"weapon_{row}_{index}"] for index in range(len(self.weapon_stats))]
            yield self[f"weapon_{row}"], stats, self[f"weapon_{row}_traits"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for name, stats, traits in self.weapon_groups():
            if not data.get(name.name) and any(data.get(field.name) for field in (*stats, traits)):
                self.add_error(name.name, "This weapon has stats, so it needs a name.")
        if sum(bool(data.get(f"stat_{index}")) for index in range(len(self.stat_tables))) > bounds.MOST_STATS:
            self.add_error(None, f"A unit may have at most {bounds.MOST_STATS} stats.")
        return data

    def _weapons(self) -> Iterator[WriteInWeapon]:
        data = self.cleaned_data
        for name, stats, traits in self.weapon_groups():
            typed = {str(field.label): data[field.name] for field in stats if data[field.name]}
            if data[name.name]:
                is_name_alone = not (typed or data[traits.name]) or self._is_swapped(name, [*stats, traits])
                known = _known_weapon(self.node, data[name.name]) if is_name_alone else None
                yield known or WriteInWeapon(data[name.name], typed, data[traits.name])

    def _is_swapped(self, name: BoundField, rest: list[BoundField]) -> bool:
        """Whether another name stands over the stats that the form came with."""
        is_renamed = (name.initial or "").casefold() != self.cleaned_data[name.name].casefold()
        return is_renamed and not any(field.name in self.changed_data for field in rest)

    def change(self, latest: LatestList) -> Change:
        data = self.cleaned_data
        stats = {
            name: data[f"stat_{index}"]
            for index, name in enumerate(self.stat_tables)
            if data[f"stat_{index}"]
        }
        unit = WriteIn(
            data["name"],
            data.get("type", ""),
            data.get("cost"),
            data.get("year"),
            stats,
            tuple(self._weapons()),
            data["text"],
            data["models"] or 1,
        )
        uid = self.node.uid if self.unit else self._new_uid(latest)
        now = _unit_in(latest.army, uid)
        if now is None:
            pick = Pick(WRITE_IN, write_in=unit, uid=uid)
            return Change(
                changes.add_pick(latest.army, self.node.uid, pick), f"Wrote in {unit.name}", opens=uid
            )
        if unit != now and not self.overwrites and self._clashes(latest, uid, now):
            raise ClashError(
                f"{now.name} was changed somewhere else first, so this change to it was not saved."
            )
        army = changes.update(latest.army, uid, write_in=unit)
        return Change(army, f"Changed {unit.name}", opens="" if self.unit else uid)

    def _new_uid(self, latest: LatestList) -> str:
        """One showing of the form makes one unit, so that sending it again corrects that unit."""
        if latest.sender is None:
            return Pick(WRITE_IN).uid
        showing = f"{latest.sender.tab} {latest.sender.seen} {self.node.uid}"
        return blake2s(showing.encode(), digest_size=5).hexdigest()

    def _clashes(self, latest: LatestList, uid: str, now: WriteIn) -> bool:
        """Whether the unit has changed since the form was drawn, and last at another's hand."""
        if self.unit and self.cleaned_data["was"] in ("", fingerprint(now)):
            return False
        if latest.sender is None:
            return True
        versions = latest.army_list.versions.filter(number__gte=latest.sender.seen)[:_LONGEST_LOOK_BACK]
        for newer, older in pairwise(versions.iterator()):
            if _unit_in(older.army, uid) != now:
                return newer.tab != latest.sender.tab
        return True


class PasteUnit(EditForm):
    """Writes in a unit from its entry in the book. `uid` is the force."""

    uid = uid_field()
    entry = forms.CharField(label="The pasted entry", max_length=LONGEST_ENTRY, strip=False)

    def change(self, latest: LatestList) -> Change:
        node = latest.node(self.cleaned_data["uid"])
        if node.pick:
            raise RefusedError(GONE)
        faction, text = node.force.faction, self.cleaned_data["entry"].replace("\r\n", "\n")
        try:
            unit = read_write_in(text, latest.rulebook, faction.codex, faction.name)
        except BadInputError as error:
            raise RefusedError(f"Nothing was changed: {error}.") from None
        weapons = tuple(
            each if each.stats else _known_weapon(node, each.name) or each for each in unit.weapons
        )
        pick = Pick(WRITE_IN, write_in=replace(unit, weapons=weapons))
        return Change(changes.add_pick(latest.army, node.uid, pick), f"Wrote in {unit.name}", opens=pick.uid)


def _known_weapon(node: Node, name: str) -> WriteInWeapon | None:
    """A weapon given by name alone takes the game's profile, if it has one."""
    for item in node.force.faction.codex.glossary.values():
        if isinstance(item, Profile) and item.table.for_weapons and item.name.casefold() == name.casefold():
            stats = {stat.name: as_words(stat)[: bounds.LONGEST_NAME] for stat in item.stats if stat.value}
            return WriteInWeapon(item.name, stats, ", ".join(trait.text for trait in item.traits))
    return None


def _unit_in(army: Army, uid: str) -> WriteIn | None:
    part = army.find(uid)
    return part.write_in if isinstance(part, Pick) else None
