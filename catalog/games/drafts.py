"""Moves a game between a pack and its draft, the catalog's models. Both have the same fields."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import models, transaction
from pydantic import BaseModel, ValidationError

from catalog.formats.bad_input import BadInputError
from catalog.formats.documents import Document, cause_of
from catalog.formats.packs import schema as s
from catalog.formats.packs.schema import Pack
from catalog.models import Game

# Later parts refer to earlier ones, so they are deleted in reverse.
_PARTS = [name for name in Pack.model_fields if name in {each.name for each in Game._meta.related_objects}]

Rows = dict[tuple[type[models.Model], str], models.Model]


@transaction.atomic
def store_draft(game: Game, pack: Pack) -> None:
    """Replaces the game's draft with the pack, whose references must hold. The game keeps its id."""
    for name, value in pack:
        if name not in ("format", "id", *_PARTS):
            setattr(game, name, value)
    game.save()
    clear_draft(game)
    rows: Rows = {}
    links: list[tuple[models.Model, Any, list[str]]] = []
    for name in _PARTS:
        for position, item in enumerate(getattr(pack, name)):
            _store(getattr(game, name), item, position, rows, links)
            # A unit's options refer to each other by ids that the next unit may use again.
            if name in ("option_sets", "units"):
                _link(links, rows)
        _link(links, rows)


@transaction.atomic
def store_unit(game: Game, unit: s.Unit, position: int) -> None:
    """Adds one unit to the draft. What it refers to must be there."""
    rows: Rows = {
        (type(row), row.slug): row
        for name in _PARTS[: _PARTS.index("units")]
        for row in getattr(game, name).all()
        if hasattr(row, "slug")
    }
    links: list[Any] = []
    _store(game.units, unit, position, rows, links)
    _link(links, rows)


def clear_draft(game: Game) -> None:
    for name in reversed(_PARTS):
        getattr(game, name).all().delete()


def _store(manager: Any, item: BaseModel, position: int, rows: Rows, links: list[Any]) -> None:
    model = manager.model
    values: dict[str, Any] = {"position": position}
    children, references = [], []
    for name, value in item.model_dump(mode="json").items():
        field = model._meta.get_field("slug" if name == "id" else name)
        if field.one_to_many:
            children.append(name)
        elif field.many_to_many:
            references.append((field, value))
        elif field.many_to_one:
            values[name] = value and rows[field.related_model, value]
        else:
            values[field.name] = "" if value is None and not field.null else value
    row = manager.create(**values)
    if "slug" in values:
        rows[model, values["slug"]] = row
    links += [(row, field, slugs) for field, slugs in references if slugs]
    for name in children:
        for place, child in enumerate(getattr(item, name)):
            _store(getattr(row, name), child, place, rows, links)


def _link(links: list[Any], rows: Rows) -> None:
    while links:
        row, field, slugs = links.pop()
        getattr(row, field.name).add(*(rows[field.related_model, slug] for slug in slugs))


def draft_as_pack(game: Game) -> Pack:
    """The draft as it stands, mistakes and all, in a number of queries that does not grow with it."""
    data = next(iter(_read(Game, Pack, "pk", game.pk, "pk")[game.pk]), None)
    try:
        return Pack.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInputError(cause_of(first), game.name, Document(data, {}).place(first["loc"])) from None


def _fields(model: type[models.Model], schema: type[BaseModel]) -> Iterator[tuple[str, Any]]:
    for name in schema.model_fields:
        if name != "format":
            yield name, model._meta.get_field("slug" if name == "id" else name)


def _read(model: Any, schema: type[BaseModel], to_game: str, game: int, parent: str) -> dict[int, list[Any]]:
    """The game's rows of one table as a pack's data, by their parent. `to_game` looks up a row's game.

    It reads plain values, since prefetching makes a queryset for every row and is ten times slower.
    """
    fields = dict(_fields(model, schema))
    columns = {
        name: f"{name}__slug" if field.many_to_one else field.name
        for name, field in fields.items()
        if not (field.one_to_many or field.many_to_many)
    }
    rows = list(model.objects.filter(**{to_game: game}).values_list("pk", parent, *columns.values()))
    lists = {
        name: _related(field, to_game, game) for name, field in fields.items() if rows and name not in columns
    }
    optional = {name for name in columns if schema.model_fields[name].default is None}
    found = defaultdict(list)
    for key, parent_key, *values in rows:
        pairs = zip(columns, values, strict=True)
        data = {name: value for name, value in pairs if not (name in optional and value in (None, ""))}
        found[parent_key].append(data | {name: each[key] for name, each in lists.items()})
    return found


def _related(field: Any, to_game: str, game: int) -> dict[int, list[Any]]:
    """For each row, the data of its parts or the ids that it refers to."""
    if field.one_to_many:
        model, parent = field.related_model, field.field.name
        return _read(model, getattr(s, model.__name__), f"{parent}__{to_game}", game, parent)
    source, target = field.m2m_field_name(), field.m2m_reverse_field_name()
    links = field.remote_field.through.objects.filter(**{f"{source}__{to_game}": game})
    found = defaultdict(list)
    for key, slug in links.values_list(source, f"{target}__slug"):
        found[key].append(slug)
    return found
