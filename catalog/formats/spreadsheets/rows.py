"""Writes the cells of one row into the thing in a pack that the row is about."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id, slug_of, taken_ids
from catalog.formats.spreadsheets.columns import Column
from catalog.formats.spreadsheets.fields import FieldReader, checked
from catalog.formats.spreadsheets.grid import Formatted
from catalog.formats.spreadsheets.kit import KitReader
from catalog.formats.spreadsheets.lists import MOST_NAMES, listed, shown
from catalog.formats.spreadsheets.lookup import Index, Lookup
from catalog.formats.spreadsheets.showing import holder_of
from catalog.formats.spreadsheets.values import (
    CellError,
    is_nothing,
    is_prose,
    is_unknown,
    name_in,
    read_amount,
    read_count,
    read_stat,
    read_years,
    within,
)
from catalog.formats.text_files import printable

__all__ = ["RowWriter", "find_named", "name_in", "within"]


def find_named(items: Sequence[Any], name: str) -> Any:
    """By its name or its id, in any case."""
    return next(iter(Index(items).named(name)), None)


class RowWriter:
    """Adds to the pack whatever a cell names and the game lacks, and notes that in `added`."""

    def __init__(self, pack: s.Pack, delimiter: str, lookup: Lookup | None = None) -> None:
        self.pack, self.delimiter, self.lookup = pack, delimiter, lookup or Lookup(pack)
        self.added = self.lookup.added = []
        self.holder: Any = None  # The unit or the set that the row is inside.
        self.is_flat = True  # Whether a unit's cost and year may be those of its first model.
        self._rules: list[str] = []

    def write(self, item: Any, column: Column, text: str) -> None:
        field = column.field
        if field == "stat":
            self._stat(item, column, read_stat(text))
        elif field == "name":
            item.name = name_in(text)
        elif field == "cost" and is_unknown(text) and type(item).model_fields[field].default is not None:
            item.cost = None
        elif (is_nothing(text) and not isinstance(text, Formatted)) or field in ("id", "inside", "is_whole"):
            return
        elif field in ("cost", "other_cost", "cost_each"):
            self._cost(item, column, text)
        elif field == "in_service":
            self._years(item, text)
        elif field == "rules" and not isinstance(item, s.Pack):
            self._special_rules(item, text)
        elif field == "replaces":
            self._replaces(item, text)
        elif isinstance(item, s.Unit) and field in ("count", "weapons", "traits"):
            self._first_model(item, field, text)
        elif isinstance(item, s.Limit):
            self._limit(item, field, text)
        else:
            self._field(item, field, text)

    def _read(self, item: Any, field: str, text: str) -> Any:
        return FieldReader(self.lookup, self.holder or item, self.delimiter).value(type(item), field, text)

    def _field(self, item: Any, field: str, text: str) -> None:
        if isinstance(item, s.UnitModel) and field == "weapons":
            item.weapons = [each for each in KitReader(self.lookup, item.count).read(text) if each.weapon]
            return
        value = self._read(item, field, text)
        if isinstance(item, s.Option) and field == "weapons":
            for new, old in zip(value, item.weapons, strict=False):
                new.replaces = old.replaces
        elif field in ("stats", "other_costs") and isinstance(value, dict):
            value = getattr(item, field) | value  # The others have columns of their own.
        setattr(item, field, value)

    def factions(self, text: str) -> list[str]:
        reader = FieldReader(self.lookup)
        return [] if is_nothing(text) else list(reader.value(s.Unit, "factions", text))

    def model_of(self, unit: s.Unit) -> s.UnitModel:
        if not unit.models:
            unit.models.append(s.UnitModel(id=slug_of(unit.name, "model"), name=unit.name))
        return unit.models[0]

    def _first_model(self, unit: s.Unit, field: str, text: str) -> None:
        model = self.model_of(unit)
        if field == "count":
            if not 1 <= (count := read_count(text) or 0) <= s.HIGHEST_COUNT:
                raise CellError(f"“{text[:40]}” is not a number of models from 1 to {s.HIGHEST_COUNT:,}")
            if not model.count:
                raise CellError(
                    f"the player picks the models of {unit.name}; change that on a sheet of models"
                )
            model.count = count
            return
        had = model.weapons
        self._field(model, field, text)
        # A unit's row does not show the arcs of the weapons that it already has, so those are kept.
        for each in model.weapons:
            same = (
                e for e in had if (e.weapon, e.mount, e.faction) == (each.weapon, each.mount, each.faction)
            )
            each.traits = each.traits or list(next(same, each).traits)

    def _cost(self, item: Any, column: Column, text: str) -> None:
        amount = Decimal(0) if text.casefold() == "free" else read_amount(text, column.name, self.delimiter)
        amount = checked(s.Unit, "cost", amount)
        if amount and not self.pack.costs:
            raise CellError("this game has no costs; clear the column, or add a cost to the game first")
        if column.field == "other_cost":
            kept = {n: each for n, each in item.other_costs.items() if n.casefold() != column.name.casefold()}
            item.other_costs = {**kept, column.name: amount}
        elif column.field == "cost_each":
            self.model_of(item).cost = amount
        elif isinstance(item, s.Unit) and self.is_flat:
            holder = holder_of(item, "cost")
            count = getattr(holder, "count", 1) or 1
            if round(amount / count, 3) * count != amount:
                raise CellError(
                    f"{item.name} is priced by the model, and {text} does not divide among {count}"
                )
            holder.cost = checked(s.Unit, "cost", amount / count)
        else:
            item.cost = amount
            if (
                amount
                and not self.lookup.was
                and any(e.cost and e.count for e in getattr(item, "models", ()))
            ):
                self.added.append(f"{item.name} costs {text} on top of its models")

    def _years(self, item: Any, text: str) -> None:
        holder = holder_of(item, "in_service") if isinstance(item, s.Unit) and self.is_flat else item
        start, until = read_years(text)
        holder.in_service, holder.until = start, checked(s.Unit, "until", until)
        if self.lookup.was:
            return  # A whole game says for itself whether it has years, and which.
        # 41 would pass every check in a game that counts in thousands.
        dated = (each for other in self.pack.units for each in (other, *other.models))
        if start < 100 and any((each.in_service or 0) >= 1000 for each in dated):
            raise CellError(f"“{text}” lacks its century; write the year in full")
        if not self.pack.has_years:
            self.pack.has_years = True
            self.added.append("the game now has In Service years")

    def _special_rules(self, item: Any, text: str) -> None:
        """The game's rules by name, traits such as Hits/2, or the words of a rule of its own."""
        names = listed(text, lambda name: self.lookup.find("rules", name))
        others = [name for name in names if not self.lookup.find("rules", name)]
        if others and (is_prose(text) if len(others) == len(names) else any(map(is_prose, others))):
            self._rules += [*item.rules, self._own_rule(item, text)]
        else:
            if len(others) > MOST_NAMES:
                raise CellError(f"a cell may list at most {MOST_NAMES} things")
            has_traits = hasattr(item, "traits") or (isinstance(item, s.Unit) and len(item.models) <= 1)
            if others and has_traits:
                holder = self.model_of(item) if isinstance(item, s.Unit) else item
                holder.traits = list(dict.fromkeys([*holder.traits, *(name_in(shown(e)) for e in others)]))
                names = [name for name in names if name not in others]
            self._rules += [self.lookup.key("rules", name) for name in names]
        item.rules = sorted(set(self._rules)) or item.rules

    def _own_rule(self, item: Any, text: str) -> str:
        name, text = (
            f"{item.name[: s.LONGEST_NAME - 6]} rules",
            within(printable(text).strip(), s.LONGEST_PROSE),
        )
        rule = next((each for each in self.lookup.matches("rules", name) if each.id in item.rules), None)
        if rule is None:
            rule = s.Rule(id=new_id(name, taken_ids(self.pack, "rules")), name=name)
            self.pack.rules.append(rule)
        if rule.id in self._rules:  # A second column of the same row.
            text = within(f"{rule.text}\n\n{text}", s.LONGEST_PROSE)
        if rule.text != text:
            self.added.append(f"kept the text as the rule “{name}”")
        rule.text = text
        return rule.id

    def _replaces(self, option: s.Option, text: str) -> None:
        """Each goes for the weapon in the same place in the cell beside it. Any more are just given up."""
        keys = [each.weapon for each in KitReader(self.lookup, may_add=False).read(text)]
        for place, each in enumerate(option.weapons):
            each.replaces = keys[place] if place < len(keys) else None
        rest = [key for key in keys[len(option.weapons) :] if key]
        if twice := next((key for key in rest if keys.count(key) > 1), None):
            name = self.lookup.name("weapons", twice)
            raise CellError(f"each {name} that goes needs a weapon in its place, under Weapons")
        option.gives_up = sorted({*option.gives_up, *rest})

    def _limit(self, limit: s.Limit, field: str, text: str) -> None:
        if field in ("least", "most") and (unit := re.search(r"(?i)(%|points?|pts?\.?)$", text)):
            limit.measure, text = "percent" if unit[1] == "%" else "cost", text[: unit.start()].strip()
        elif (
            field == "per_category" and not self.lookup.matches("categories", text) and len(listed(text)) > 1
        ):
            field = "per_categories"
        self._field(limit, field, text)

    def _stat(self, item: Any, column: Column, value: str) -> None:
        if isinstance(item, s.Weapon | s.Profile):
            row = self._own_row(item, column)
        elif not (
            row := self._profile(self.model_of(item) if isinstance(item, s.Unit) else item, column, value)
        ):
            return
        name = next((key for key in row.stats if key.casefold() == column.name.casefold()), column.name)
        row.stats = {key: each for key, each in {**row.stats, name: value}.items() if each or key != name}
        row.stat_readings.pop(name, None)  # It explained the old value.

    def _own_row(self, row: s.Weapon | s.Profile, column: Column) -> Any:
        table = self.pack.table_of(row)
        if table and any(stat.name.casefold() == column.name.casefold() for stat in table.stats):
            return row
        if table and row.stats:
            name = getattr(row, "name", "this row")
            raise CellError(f"{name} is in the table {table.name}, which has no {column.name}")
        row.table = column.table
        return row

    def _profile(self, model: s.UnitModel, column: Column, value: str) -> Any:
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
