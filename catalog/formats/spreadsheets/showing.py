"""What each cell says of a game, in an export and in a preview."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.columns import OF_FIRST_MODEL, Column
from catalog.formats.spreadsheets.fields import FieldReader, FieldWriter
from catalog.formats.spreadsheets.grid import RULING, Number
from catalog.formats.spreadsheets.kinds import is_of, shape_of
from catalog.formats.spreadsheets.kit import KitReader, kit_text
from catalog.formats.spreadsheets.lookup import Lookup
from catalog.formats.spreadsheets.values import CellError, is_nothing, literally
from catalog.rules import plain


def holder_of(unit: s.Unit, field: str) -> s.Unit | s.UnitModel:
    """A row shows a unit with its first model. A cost or a year is that model's where only it gives one."""
    on_model = unit.models and getattr(unit, field) is None and getattr(unit.models[0], field) is not None
    return unit.models[0] if on_model else unit


def weapon_text(pack: s.Pack, carried: s.ModelWeapon) -> str:
    """Such as "MG (hull)". A faction in brackets is the only one to carry it."""
    return kit_text(Lookup(pack), [carried.model_copy(update={"traits": []})])


def cell_of(pack: s.Pack, item: Any, column: Column) -> str:
    return Cells(pack, is_flat=True).text((), item, column)


class Cells:
    """Where it `is_flat`, a unit's row has its first model too."""

    def __init__(self, pack: s.Pack, is_flat: bool = False, lookup: Lookup | None = None) -> None:
        self.pack, self.is_flat, self.lookup = pack, is_flat, lookup or Lookup(pack)

    def text(self, within: tuple[Any, ...], item: Any, column: Column) -> str:
        field = column.field
        if isinstance(item, s.Unit) and field in OF_FIRST_MODEL:
            return self._of_first_model(item, column) if item.models else ""
        if isinstance(item, s.Unit) and field in ("cost", "in_service") and self.is_flat:
            item = holder_of(item, field)
            if field == "cost":
                return _number(item.cost and item.cost * (getattr(item, "count", 1) or 1))
        match field:
            case "inside":
                holders = [each for each in within if is_of(each, column.name)]
                return self.lookup.name(column.name, holders[0].id, within[0]) if holders else ""
            case "is_whole":
                return "yes"
            case "name" | "id":
                return str(getattr(item, field))
            case "stat":
                return literally(_named(self._stats(item, column), column.name) or "")
            case "other_cost":
                return _number(_named(item.other_costs, column.name))
            case "in_service" if item.in_service and item.until:
                return f"{item.in_service}–{item.until}"
            case "until" if item.in_service:
                return ""
            case "replaces":
                return kit_text(self.lookup, _replaced(item))
        return FieldWriter(self.lookup, _holder(within, item)).text(
            type(item), field, self._value(item, field)
        )

    def _of_first_model(self, unit: s.Unit, column: Column) -> str:
        model = unit.models[0]
        if column.field == "weapons":
            return kit_text(
                self.lookup, [e.model_copy(update={"traits": []}) for e in model.weapons if e.weapon]
            )
        if column.field in ("count", "cost_each"):
            return _number(model.count or None if column.field == "count" else model.cost)
        return self.text((unit,), model, column)

    def _stats(self, item: Any, column: Column) -> dict[str, str]:
        for row in item.profiles if isinstance(item, s.UnitModel) else [item]:
            is_in_table = getattr(self.pack.table_of(row), "id", "") == column.table
            if is_in_table and (row is item or row.row == column.row):
                return dict(row.stats)
        return {}

    def _value(self, item: Any, field: str) -> Any:
        """Of stats and costs, those that a column of their own would not give back."""
        value = getattr(item, field)
        if field == "other_costs":
            names = [cost.name for cost in self.pack.costs[1:]]
        elif field == "stats" and isinstance(item, s.Stats):
            names = _stat_names(self.pack, item)
        else:
            return value
        return {name: each for name, each in value.items() if name not in names or each == ""}

    def exact(self, within: tuple[Any, ...], item: Any, column: Column) -> str:
        """As `text`, but sure to be read as what it came from. `lookup` must add nothing."""
        field, text, holder = column.field, self.text(within, item, column), _holder(within, item)
        if field == "stat":
            is_here = isinstance(item, s.Stats) or fits_a_row(self.pack, item)
            return text if is_here and column.name in self._stats(item, column) else ""
        if field == "other_cost":
            return text if column.name in item.other_costs else ""
        if field == "inside" and text:
            inside = next(each for each in within if is_of(each, column.name))
            return text if self.lookup.matches(column.name, text, holder) == [inside] else f"#{inside.id}"
        if field == "replaces":
            value = _replaced(item)
            is_right = _gives(text, value, lambda: KitReader(self.lookup).read(text))
            return text if is_right else kit_text(self.lookup, value, is_exact=True)
        if field not in type(item).model_fields:
            return text
        schema: Any = type(item)
        shape, value = shape_of(schema, field), self._value(item, field)
        if not (shape.many or shape.refers_to) or not value:
            return text
        if shape.holds is s.OptionWeapon:
            value = [each.model_copy(update={"replaces": None}) for each in value]
        if _gives(
            text, value, lambda: FieldReader(self.lookup, holder).value(type(item), field, text.strip())
        ):
            return text
        return FieldWriter(self.lookup, holder, is_exact=True).text(type(item), field, value)


def _gives(text: str, value: Any, read: Any) -> bool:
    try:
        return not value if is_nothing(text) or not text.strip(RULING) else bool(read() == value)
    except CellError:
        return False


def fits_a_row(pack: s.Pack, model: s.UnitModel) -> bool:
    """Whether its stats can stand on its own row, or need the sheet of stat rows."""
    used = [row.table for row in model.profiles]
    return used == [table.id for table in pack.tables if table.id in used] and all(
        row.stats
        and not (row.row or row.stat_readings)
        and all(row.stats.values())
        and set(row.stats) <= set(_stat_names(pack, row))
        for row in model.profiles
    )


def _stat_names(pack: s.Pack, row: Any) -> list[str]:
    return [stat.name for stat in table.stats] if (table := pack.table_of(row)) else []


def _holder(within: tuple[Any, ...], item: Any) -> Any:
    return within[0] if within else item


def _replaced(option: s.Option) -> list[s.ModelWeapon]:
    keys = [each.replaces for each in option.weapons if each.weapon]
    while keys and not keys[-1]:
        keys.pop()
    return [s.ModelWeapon(weapon=key) for key in keys]


def _named(values: dict[str, Any], name: str) -> Any:
    alike: Iterable[Any] = (value for key, value in values.items() if key.casefold() == name.casefold())
    return values[name] if name in values else next(iter(alike), None)


def _number(number: Decimal | int | None) -> str:
    return "" if number is None else Number(plain(number))
