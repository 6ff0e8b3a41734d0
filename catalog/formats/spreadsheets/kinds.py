"""The sheets that a game has, and the shape of each field. Both are read off the pack's schema."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from catalog.formats.documents import Schema
from catalog.formats.packs import schema as s
from catalog.formats.packs.references import REFERENCES

GAME = "game"
# What has a sheet of its own though it is inside something else, and what it can be inside.
_INSIDE = {
    "models": ("units",),
    "profiles": ("units", "models"),
    "options": ("units", "option_sets"),
    "roles": ("scenarios",),
}
_NOUNS = {
    GAME: ("game", "game"),
    "profiles": ("stat row", "stat rows"),
    "tables": ("stat table", "stat tables"),
    "availabilities": ("availability", "availabilities"),
}
_FIRST = (GAME, "units", "models", "options", "weapons", "limits", "rules", "profiles", "option_sets")


@dataclass(frozen=True)
class Shape:
    holds: Any  # The type of the value, or of each in a list or a dict.
    many: type | None = None
    choices: tuple[str, ...] = ()
    refers_to: str = ""


@dataclass(frozen=True)
class SheetKind:
    key: str  # Its field, in a pack or in what it is inside.
    schema: type[Schema]
    one: str
    many: str
    parents: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.many.capitalize()

    @property
    def slug(self) -> str:
        return self.many.replace(" ", "-")

    def has(self, field: str) -> bool:
        return field in self.schema.model_fields

    @property
    def fields(self) -> list[str]:
        """Those that go in its cells. A game keeps the id that it is imported under."""
        elsewhere = {"id", "format", *SHEETS} if self.key == GAME else _INSIDE
        return [name for name in self.schema.model_fields if name not in elsewhere]


def _bare(annotation: Any) -> Any:
    while get_origin(annotation) in (Annotated, Union, UnionType):
        annotation = next(each for each in get_args(annotation) if each is not NoneType)
    return annotation


@cache
def shape_of(schema: type[Schema], field: str) -> Shape:
    holds = _bare(schema.model_fields[field].annotation)
    many = get_origin(holds) if get_origin(holds) in (list, dict) else None
    if many:
        holds = _bare(get_args(holds)[-1])
    if get_origin(holds) is Literal:
        return Shape(str, many, get_args(holds))
    refers_to = "readings" if field == "stat_readings" else REFERENCES.get(field, "")
    return Shape(holds, many, refers_to=refers_to if holds is str else "")


def is_number(shape: Shape) -> bool:
    return shape.holds in (int, Decimal) and not shape.many


def _sheets() -> dict[str, SheetKind]:
    sheets: dict[str, SheetKind] = {}

    def add(key: str, schema: type[Schema]) -> None:
        words = key.replace("_", " ")
        one, many = _NOUNS.get(key, (words.removesuffix("s"), words))
        sheets[key] = SheetKind(key, schema, one, many, _INSIDE.get(key, ()))
        for field in schema.model_fields:
            if field in _INSIDE and field not in sheets and key != "option_sets":
                add(field, shape_of(schema, field).holds)

    add(GAME, s.Pack)
    for field in s.Pack.model_fields:
        shape = shape_of(s.Pack, field)
        if shape.many and issubclass(shape.holds, Schema) and field != "costs":
            add(field, shape.holds)
    return sheets


# In the pack's order, so that what is referred to comes before what refers to it.
SHEETS = _sheets()
# In the order in which an author wants them.
TABS = [SHEETS[key] for key in dict.fromkeys([*_FIRST, *SHEETS])]


def items_of(pack: s.Pack, kind: str) -> list[tuple[tuple[Any, ...], Any]]:
    """Everything of one kind, each after what it is inside."""
    if kind == GAME:
        return [((), pack)]
    if kind == "profiles":
        return [
            ((*within, model), row) for within, model in items_of(pack, "models") for row in model.profiles
        ]
    if parents := SHEETS[kind].parents:
        holders = [holder for parent in parents for holder in getattr(pack, parent)]
        return [((holder,), item) for holder in holders for item in getattr(holder, kind)]
    return [((), item) for item in getattr(pack, kind)]


def is_of(item: Any, kind: str) -> bool:
    return isinstance(item, SHEETS[kind].schema)
