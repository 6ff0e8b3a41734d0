"""Writes the cells of one row into a unit or a weapon of a pack."""

import difflib
import re
from collections.abc import Sequence
from typing import Any

from catalog.formats.names import fold
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id, slug_of, taken_ids
from catalog.formats.packs.starter import new_troop_type
from catalog.formats.spreadsheets.columns import Column
from catalog.formats.spreadsheets.exporting import holder_of, weapon_text
from catalog.formats.spreadsheets.values import (
    CellError,
    is_nothing,
    is_unknown,
    loosely,
    read_amount,
    read_names,
    read_years,
)
from catalog.formats.text_files import one_line, printable
from catalog.rules import split_traits

_EVERY_FACTION = {"all", "any", "every", "all factions", "every faction"}
_MOST_NAMES = 60


def within(text: str, longest: int) -> str:
    if len(text) > longest:
        raise CellError(f"“{text[:30]}…” is longer than {longest:,} characters")
    return text


def name_in(text: str) -> str:
    if not (name := within(one_line(text), s.LONGEST_NAME)):
        raise CellError("a name is needed here")
    return name


def find_named(items: Sequence[Any], name: str) -> Any:
    """By its name or its id, in any case."""
    folded, loose = fold(name), loosely(name)
    alike = [each for each in items if loosely(each.name) == loose]
    named = [each for each in alike if fold(each.name) == folded] or alike
    return next(iter(named or (each for each in items if each.id == name.casefold())), None)


class RowWriter:
    """Adds to the pack whatever a cell names and the game lacks, and notes that in `added`."""

    def __init__(self, pack: s.Pack, delimiter: str) -> None:
        self.pack, self.delimiter = pack, delimiter
        self.added: list[str] = []

    def write(self, item: Any, column: Column, text: str) -> None:
        field = column.field
        if field == "stat":
            self._stat(item, column, "" if is_unknown(text) else within(one_line(text), s.LONGEST_SHORT))
        elif is_nothing(text) and field != "name":
            return
        elif field == "name":
            self._rename(item, name_in(text))
        elif field in ("source", "remark"):
            setattr(item, field, within(one_line(text), s.LONGEST_SHORT))
        elif field == "text":
            item.text = within(printable(text).strip(), s.LONGEST_PROSE)
        elif field == "traits":
            holder = item if isinstance(item, s.Weapon) else self._model(item)
            holder.traits = self._names(split_traits(text))
        elif field == "factions":
            item.factions = self.factions(text)
        elif field in ("cost", "other_cost"):
            self._cost(item, column, text)
        elif field == "in_service":
            self._years(item, text)
        elif field == "count":
            self._count(item, text)
        elif field == "weapons":
            self._weapons(self._model(item), text)
        elif field != "id":
            term = {
                "troop_type": self._troop_type,
                "availability": self._availability,
                "training": self._training,
            }
            setattr(item, field, term[field](name_in(text)))

    def _names(self, names: list[str]) -> list[str]:
        if len(names) > _MOST_NAMES:
            raise CellError(f"a cell may list at most {_MOST_NAMES} things")
        return [name_in(name) for name in names]

    def _add(self, part: str, what: str, item: s.Named) -> str:
        items = getattr(self.pack, part)
        # A slip in a faction or a type would take the unit out of its army, or out of its slots.
        known = [each.name for each in items[:_MOST_NAMES]] if part in ("factions", "troop_types") else []
        close = difflib.get_close_matches(item.name, known, n=1, cutoff=0.8)
        items.append(item)
        self.added.append(f"new {what} {item.name}" + (f" (or did you mean {close[0]}?)" if close else ""))
        return item.id

    def _new(self, part: str, what: str, kind: type[s.Named], name: str) -> str:
        return self._add(part, what, kind(id=new_id(name, taken_ids(self.pack, part)), name=name))

    def _model(self, unit: s.Unit) -> s.UnitModel:
        if not unit.models:
            unit.models.append(s.UnitModel(id=slug_of(unit.name, "model"), name=unit.name))
        return unit.models[0]

    def _rename(self, item: Any, name: str) -> None:
        if fold(name) != fold(item.name) and name.casefold() != item.id:
            for model in getattr(item, "models", ()):
                model.name = name if model.name == item.name else model.name
            item.name = name

    def factions(self, text: str) -> list[str]:
        known = self.pack.factions
        if is_nothing(text) or (text.casefold() in _EVERY_FACTION and not find_named(known, text)):
            return []
        keys = set()
        for name in self._names(read_names(text, [each.name for each in known])):
            found = find_named(known, name)
            keys.add(found.id if found else self._new("factions", "faction", s.Faction, name))
        return sorted(keys)

    def _troop_type(self, name: str) -> str:
        found = find_named(self.pack.troop_types, name)
        return (
            found.id
            if found
            else self._add("troop_types", self.pack.type_word, new_troop_type(self.pack, name))
        )

    def _training(self, name: str) -> str:
        found = find_named(self.pack.training_levels, name)
        return found.id if found else self._new("training_levels", "training level", s.TrainingLevel, name)

    def _availability(self, code: str) -> str:
        known, name = self.pack.availabilities, f"Availability {code}" if len(code) <= 2 else code
        if found := find_named(known, code) or find_named(known, f"Availability {code}"):
            return str(found.id)
        key = self._new("availabilities", "code", s.Availability, name)
        # The sheet says nothing of what the code allows, so no list may pass for having kept to it.
        text = f"What {name} allows is not in the source."
        self.pack.gaps.append(
            s.Gap(id=new_id(key, taken_ids(self.pack, "gaps")), text=text, kind="count", category=key)
        )
        return key

    def _cost(self, unit: s.Unit, column: Column, text: str) -> None:
        amount = read_amount(text, column.name, self.delimiter)
        if not self.pack.costs:
            raise CellError("this game has no costs; clear the column, or add a cost to the game first")
        if column.field == "other_cost":
            kept = {
                name: each
                for name, each in unit.other_costs.items()
                if name.casefold() != column.name.casefold()
            }
            unit.other_costs = {**kept, column.name: amount}
            return
        holder = holder_of(unit, "cost")
        count = getattr(holder, "count", 1) or 1
        if round(amount / count, 3) * count != amount:
            raise CellError(f"{unit.name} is priced by the model, and {text} does not divide among {count}")
        holder.cost = amount / count

    def _years(self, unit: s.Unit, text: str) -> None:
        holder = holder_of(unit, "in_service")
        start, until = read_years(one_line(text))
        # 41 would pass every check in a game that counts in thousands.
        dated = (each for other in self.pack.units for each in (other, *other.models))
        if start < 100 and any((each.in_service or 0) >= 1000 for each in dated):
            raise CellError(f"“{text}” lacks its century; write the year in full")
        holder.in_service, holder.until = start, until
        if not self.pack.has_years:
            self.pack.has_years = True
            self.added.append("the game now has In Service years")

    def _count(self, unit: s.Unit, text: str) -> None:
        found = re.fullmatch(r"(?i)(\d{1,4})(?:[.,]0{1,2})?(?: models?)?", text)
        if not found or not 1 <= int(found[1]) <= s.HIGHEST_COUNT:
            raise CellError(f"“{text[:40]}” is not a number of models from 1 to {s.HIGHEST_COUNT:,}")
        model = self._model(unit)
        if not model.count:
            raise CellError(f"the player picks the models of {unit.name}; change that in the editor")
        model.count = int(found[1])

    def _weapons(self, model: s.UnitModel, text: str) -> None:
        # What a cell cannot say about a weapon that the model already has, such as its arc, is kept.
        had = {fold(weapon_text(self.pack, each)): each for each in model.weapons}
        carried: list[s.ModelWeapon] = []
        for name in self._names(read_names(text, [*had, *(each.name for each in self.pack.weapons)])):
            times = re.fullmatch(r"([1-9]\d?) ?[x×] (.+)|(.+) [x×] ?([1-9]\d?)", name)
            count = 1
            if times and not find_named(self.pack.weapons, name):
                count, name = int(times[1] or times[4]), times[2] or times[3]
            carried += [had.get(fold(name)) or self._carried(name)] * count
        if len(carried) > _MOST_NAMES:
            raise CellError(f"a model may carry at most {_MOST_NAMES} weapons")
        model.weapons = carried

    def _carried(self, text: str) -> s.ModelWeapon:
        name, notes = text, list[str]()
        while not (weapon := find_named(self.pack.weapons, name)):
            if not (noted := re.fullmatch(r"(.+?) ?\(([^()]+)\)", name)):
                return s.ModelWeapon(weapon=self._new("weapons", "weapon", s.Weapon, text))
            name, notes = noted[1], [noted[2], *notes]
        faction = find_named(self.pack.factions, notes[-1]) if notes else None
        mount = ", ".join(notes[:-1] if faction else notes)
        return s.ModelWeapon(weapon=weapon.id, mount=mount, faction=faction and faction.id)

    def _stat(self, item: s.Unit | s.Weapon, column: Column, value: str) -> None:
        row = (
            self._weapon_row(item, column)
            if isinstance(item, s.Weapon)
            else self._profile(item, column, value)
        )
        if row is not None:
            name = next((key for key in row.stats if key.casefold() == column.name.casefold()), column.name)
            row.stats = {key: each for key, each in {**row.stats, name: value}.items() if each}
            row.stat_readings.pop(name, None)  # It explained the old value.

    def _weapon_row(self, weapon: s.Weapon, column: Column) -> s.Weapon:
        table = self.pack.table_of(weapon)
        if table and table.id != column.table:
            if any(stat.name.casefold() == column.name.casefold() for stat in table.stats):
                return weapon
            if weapon.stats:
                raise CellError(f"{weapon.name} is in the table {table.name}, which has no {column.name}")
            weapon.table = column.table
        return weapon

    def _profile(self, unit: s.Unit, column: Column, value: str) -> s.Profile | None:
        model = self._model(unit)
        rows = [row for row in model.profiles if row.table == column.table]
        if found := next((row for row in rows if row.row == column.row), None):
            return found
        if not value:
            return None
        if rows and not column.row:
            raise CellError(
                f"{model.name} has named rows; use a column such as “{rows[0].row} {column.name}”"
            )
        # The game's order of tables holds, whatever the order of the columns.
        tables = [table.id for table in self.pack.tables]
        added = s.Profile(table=column.table, row=column.row)
        model.profiles = sorted([*model.profiles, added], key=lambda row: tables.index(row.table))
        return added
