"""Moves a game between a pack and its draft, the catalog's models. Both have the same fields."""

from collections.abc import Iterator
from typing import Any

from django.db import models, transaction
from pydantic import BaseModel, ValidationError

from catalog.bad_input import BadInputError
from catalog.documents import Document, cause_of
from catalog.models import Game
from catalog.packs import schema as s
from catalog.packs.schema import Pack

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
            if name == "units":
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
    data = _data(Game.objects.prefetch_related(*_relations(Game, Pack)).get(pk=game.pk), Pack)
    try:
        return Pack.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInputError(cause_of(first), game.name, Document(data, {}).place(first["loc"])) from None


def _fields(model: type[models.Model], schema: type[BaseModel]) -> Iterator[tuple[str, Any]]:
    for name in schema.model_fields:
        if name != "format":
            yield name, model._meta.get_field("slug" if name == "id" else name)


def _schema_of(field: Any) -> type[BaseModel]:
    schema: type[BaseModel] = getattr(s, field.related_model.__name__)
    return schema


def _relations(model: type[models.Model], schema: type[BaseModel]) -> Iterator[str]:
    for name, field in _fields(model, schema):
        if field.is_relation:
            yield name
        if field.one_to_many:
            yield from (f"{name}__{inner}" for inner in _relations(field.related_model, _schema_of(field)))


def _data(row: models.Model, schema: type[BaseModel]) -> dict[str, Any]:
    data = {}
    for name, field in _fields(type(row), schema):
        value = getattr(row, field.name)
        if field.one_to_many:
            value = [_data(child, _schema_of(field)) for child in value.all()]
        elif field.many_to_many:
            value = [each.slug for each in value.all()]
        elif field.many_to_one:
            value = value and value.slug
        elif value == "" and schema.model_fields[name].default is None:
            value = None
        data[name] = value
    return data
