"""Any field of a pack as the text of a cell, and back, by its shape."""

import re
from decimal import Decimal
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from catalog.formats.documents import Schema, cause_of
from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.grid import Number
from catalog.formats.spreadsheets.kinds import Shape, shape_of
from catalog.formats.spreadsheets.kit import KitReader, kit_text
from catalog.formats.spreadsheets.lists import COMMA, cut, escaped, hidden, listed, shown, with_note
from catalog.formats.spreadsheets.lookup import Lookup
from catalog.formats.spreadsheets.values import (
    CellError,
    is_nothing,
    literally,
    read_amount,
    read_count,
    read_text,
    read_tick,
)
from catalog.rules import plain

_PARAGRAPHS = ("covers", "lacks")  # One to a line, since they are sentences.
_EVERY = {"all", "any", "every", "all factions", "every faction"}
_BLANK_IS_EVERY = ("factions", "troop_types")
_CHOICES = {
    "army": "list",
    "points": "cost",
    "pts": "cost",
    "%": "percent",
    "share": "percent",
    "units": "count",
}
# A slip in these would make a rule about nothing, so they add nothing to the game.
_NAMES_ONLY = (s.Limit, s.Alliance, s.Gap)


@cache
def _adapter(schema: type[Schema], field: str) -> TypeAdapter[Any]:
    return TypeAdapter(schema.model_fields[field].rebuild_annotation())


def checked(schema: type[Schema], field: str, value: Any) -> Any:
    try:
        return _adapter(schema, field).validate_python(value)
    except ValidationError as error:
        cause = f"this should be one of {', '.join(s.SYMBOLS)}" if field == "symbol" else None
        raise CellError(cause or cause_of(error.errors()[0])) from None


class FieldWriter:
    """An exact text uses ids and backslashes, for the rare value that a plain one would not give back."""

    def __init__(self, lookup: Lookup, holder: Any = None, is_exact: bool = False) -> None:
        self.lookup, self.holder, self.is_exact = lookup, holder, is_exact

    def text(self, schema: type[Schema], field: str, value: Any) -> str:
        shape = shape_of(schema, field)
        if shape.many is dict:
            return "; ".join(self._pair(shape, name, each) for name, each in value.items())
        if shape.many and issubclass(shape.holds, s.ModelWeapon):
            return kit_text(self.lookup, [each for each in value if each.weapon], self.is_exact)
        if shape.many:
            text = ("\n" if field in _PARAGRAPHS else "; ").join(self._one(shape, each) for each in value)
            if field in _PARAGRAPHS:
                return literally(text)
            return f"{text};" if value and is_nothing(text) else text  # One called None is not none.
        if value is None:
            return "" if schema.model_fields[field].default is None else "?"
        if shape.holds is bool:
            return "yes" if value else "no" if schema.model_fields[field].default else ""
        if shape.holds in (int, Decimal):
            return Number(plain(value))
        return self._one(shape, value) if shape.refers_to else literally(value)

    def _name(self, part: str, key: str) -> str:
        return f"#{key}" if self.is_exact else self.lookup.name(part, key, self.holder)

    def _words(self, text: str) -> str:
        return escaped(text) if self.is_exact else text

    def _one(self, shape: Shape, value: Any) -> str:
        if shape.refers_to:
            return self._name(shape.refers_to, value)
        if isinstance(value, s.Stat | s.CostKind):
            return self._words(value.name) + (" (tracked)" if getattr(value, "tracked", False) else "")
        if isinstance(value, s.SharedOptions):
            model = f" ({self._name('models', value.model)})" if value.model else ""
            return self._name("option_sets", value.option_set) + model
        if isinstance(value, s.WeaponChange):
            changes = [
                self.text(type(value), each, getattr(value, each)) for each in ("stat_values", "stat_shifts")
            ]
            return f"{self._name('weapons', value.weapon)} ({'; '.join(filter(None, changes))})"
        return self._words(value)

    def _pair(self, shape: Shape, name: str, value: Any) -> str:
        if shape.holds is Decimal:
            return f"{self._words(name)} {'-' if value < 0 else '+'}{plain(abs(value))}"
        return f"{self._words(name)} = {self._one(shape, value)}"


class FieldReader:
    def __init__(self, lookup: Lookup, holder: Any = None, delimiter: str = "") -> None:
        self.lookup, self.holder, self.delimiter = lookup, holder, delimiter
        self.may_add = True

    def value(self, schema: type[Schema], field: str, text: str) -> Any:
        self.may_add = schema not in _NAMES_ONLY and field != "gives_up"
        return checked(schema, field, self._read(shape_of(schema, field), field, text))

    def _read(self, shape: Shape, field: str, text: str) -> Any:
        if shape.many is dict:
            return self._pairs(shape, hidden(text))
        if field in _PARAGRAPHS:
            return [shown(line) for line in hidden(read_text(text)).split("\n") if line.strip()]
        if shape.many:
            return self._list(shape, field, text)
        if shape.holds is bool:
            return read_tick(text)
        if shape.holds is Decimal:
            return read_amount(text, "points", self.delimiter)
        if shape.holds is int:
            if (count := read_count(text)) is None:
                raise CellError(f"“{text[:40]}” is not a whole number")
            return count
        if shape.choices or field == "symbol":
            word, others = text.casefold(), {self.lookup.pack.force_word.casefold(): "detachment", **_CHOICES}
            return word if word in (shape.choices or s.SYMBOLS) else others.get(word, word)
        return self._one(shape, hidden(text)) if shape.refers_to else read_text(str(text))

    def _list(self, shape: Shape, field: str, text: str) -> list[Any]:
        if issubclass(shape.holds, s.ModelWeapon):
            return [each.model_dump() for each in KitReader(self.lookup).read(text) if each.weapon]
        if shape.refers_to == "weapons":
            kit = KitReader(self.lookup, may_add=self.may_add).read(text)
            return [each.weapon for each in kit if each.weapon]
        part = shape.refers_to or ("option_sets" if shape.holds is s.SharedOptions else "")

        def is_known(name: str) -> bool:
            return bool(part and self.lookup.matches(part, name, self.holder))

        if field in _BLANK_IS_EVERY and text.casefold() in _EVERY and not is_known(text):
            return []
        return [self._one(shape, each) for each in listed(text, is_known)]

    def _key(self, part: str, text: str) -> str:
        return self.lookup.key(part, text, self.holder, self.may_add)

    def _one(self, shape: Shape, text: str) -> Any:
        if shape.refers_to:
            return self._key(shape.refers_to, text)
        name, note = with_note(text)
        if shape.holds is s.Stat and note.casefold() == "tracked":
            return {"name": shown(name), "tracked": True}
        if shape.holds is s.SharedOptions:
            if not note or self.lookup.find("option_sets", text):
                return self._key("option_sets", text)
            return {"option_set": self._key("option_sets", name), "model": self._key("models", note)}
        if shape.holds is s.WeaponChange:
            return self._weapon_change(name, note)
        return shown(text)

    def _weapon_change(self, name: str, note: str) -> dict[str, Any]:
        if not (weapon := self.lookup.find("weapons", name)):
            raise CellError(f"“{shown(name)[:60]}” is not a weapon; write this as Bow (Range = 24; Rate +1)")
        changes = _changes(note)
        values = [each for each in changes if re.search("[:=]", each)]
        shifts = [each for each in changes if each not in values]
        return {
            "weapon": weapon.id,
            "stat_values": self._pairs(Shape(str), ";".join(values)),
            "stat_shifts": self._pairs(Shape(Decimal), ";".join(shifts)),
        }

    def _pairs(self, shape: Shape, text: str) -> dict[str, Any]:
        pairs = {}
        for each in _changes(text):
            found = re.fullmatch(r"(?s)(?P<name>[^:=]+)[:=](?P<value>.*)", each)
            if shape.holds is Decimal and not found:
                found = re.fullmatch(r"(?P<name>.+?) ?(?P<value>[-+−][\d.,]+)", each) or re.fullmatch(
                    r"(?P<value>[-+−][\d.,]+) (?P<name>.+)", each
                )
            if not found:
                example = "Aim +1" if shape.holds is Decimal else "Move = 7"
                raise CellError(f"“{shown(each)[:40]}” should be a name and a value, such as {example}")
            name, value = shown(found["name"]), found["value"].strip()
            if name in pairs:
                raise CellError(f"“{name[:40]}” is given twice")
            if shape.holds is Decimal:
                pairs[name] = read_amount(
                    Number(shown(value)) if "," not in value else shown(value), "points", ""
                )
            else:
                pairs[name] = self._one(shape, value)
        return pairs


def _changes(text: str) -> list[str]:
    """A comma parts two only if each is one, since a value may have a comma in it."""
    changes = []
    for part in cut(text, r"[;\n]")[::2]:
        pieces = cut(part, COMMA)[::2]
        changes += pieces if all(re.search(r"[:=]|[-+−]\d", each) for each in pieces) else [part]
    return [each.strip() for each in changes if each.strip()]
