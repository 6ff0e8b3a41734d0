"""Moves a game between a pack and its draft, the catalog's models. Both have the same fields."""

from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import RestrictedError
from pydantic import BaseModel, ValidationError

from catalog.formats.bad_input import BadInputError
from catalog.formats.documents import Document, cause_of
from catalog.formats.packs import schema as s
from catalog.formats.packs.patches import (
    ABOUT,
    ABOUT_FIELDS,
    PARTS,
    WITH_IDS,
    Only,
    Pieces,
    items_in,
    patch_between,
    pieces_named_in,
    pieces_of,
    reach_of,
    size_of,
)
from catalog.formats.packs.schema import Pack
from catalog.games.draft_rows import BATCH, write_rows
from catalog.games.loose_games import loose_game, move_draft
from catalog.models import Game


@transaction.atomic
def store_draft(game: Game, pack: Pack) -> None:
    """Makes the game's draft the pack, whose references must hold. Only what differs is written."""
    if game.pk is None:
        game.name = pack.name
        game.save()
    try:
        current = draft_pieces(game)
    except BadInputError:  # The admin can save what no pack may say.
        _clear_parts(game)
        current = {part: [] for part in PARTS}
    pieces = pieces_of(pack)
    write_patch(game, current, patch_between(current, pieces) | {ABOUT: pieces[ABOUT]})
    note_size(game, size_of(pieces))


def fill_draft(game: Game, pieces: Pieces) -> None:
    """Writes a whole draft into an empty, loose game, in many short steps."""
    write_patch(game, {part: [] for part in PARTS}, pieces)
    note_size(game, size_of(pieces))


@transaction.atomic
def patch_draft(game: Game, patch: Pieces) -> Pieces:
    """Writes the patch, at a cost that goes by its size. Returns the patch that would take it back."""
    current = replaced_by(game, patch)
    write_patch(game, current, patch)
    if game.draft_size is not None:
        note_size(game, game.draft_size + size_of(patch) - size_of(current))
    return current


def replaced_by(game: Game, patch: Pieces) -> Pieces:
    current = draft_pieces(game, reach_of(patch))
    return {key: current.get(key) for key in patch}


def store_unit(game: Game, unit: s.Unit, position: int) -> None:
    """Adds one unit to the draft, after those with a lower position. What it refers to must be there."""
    order = ids_in(game, "units")
    order.insert(game.units.filter(position__lt=position).count(), unit.id)
    data = unit.model_dump(mode="json", exclude_defaults=True)
    patch_draft(game, {"units": order, f"units/{unit.id}": data})


def clear_draft(game: Game) -> None:
    """Its history and the book pages under review go too: they hold what the author never published."""
    with loose_game() as discarded, transaction.atomic():
        move_draft(game, discarded)
        game.steps.update(game=discarded)
        game.books.update(game=discarded)
        Game.objects.filter(pk=game.pk).update(draft_name=None, draft_summary=None, draft_size=None)


def note_size(game: Game, size: int) -> None:
    game.draft_size = max(size, 0)
    game.save(update_fields=["draft_size"])


def _clear_parts(game: Game) -> None:
    for name in reversed(PARTS):
        getattr(game, name).all().delete()


def write_about(game: Game, piece: dict[str, Any]) -> None:
    about = _checked(game, {"id": game.slug, **piece})
    game.save_about({name: getattr(about, name) for name in ABOUT_FIELDS})


def write_patch(game: Game, current: Pieces, patch: Pieces) -> None:
    """`current` has the draft's own pieces for the patch's keys."""
    if ABOUT in patch:
        write_about(game, patch[ABOUT])
    try:
        write_rows(game, current, patch)
    except RestrictedError:
        raise BadInputError("something else in the draft needs what this would remove") from None
    except ValidationError as error:
        raise _refusal(game, error) from None


def _checked(game: Game, data: dict[str, Any]) -> Pack:
    try:
        return Pack.model_validate(data)
    except ValidationError as error:
        raise _refusal(game, error) from None


def _refusal(game: Game, error: ValidationError) -> BadInputError:
    first = error.errors()[0]
    return BadInputError(cause_of(first), game.name, Document(None, {}).place(first["loc"]))


def ids_in(game: Game, part: str) -> list[str]:
    return list(getattr(game, part).values_list("slug", flat=True))


def draft_pieces(game: Game, only: Only | None = None) -> Pieces:
    """Each part's order of ids is whole, whichever of its items are read."""
    only = only or {}
    pieces = pieces_of(draft_as_pack(game, only))
    return pieces | {part: ids_in(game, part) for part in only if part in WITH_IDS}


def draft_as_pack(game: Game, only: Only | None = None) -> Pack:
    """The draft as it stands, mistakes and all, in a number of queries that does not grow with it."""
    if (saved := Game.objects.filter(pk=game.pk).first()) is None:
        raise BadInputError(f"{game} has just been deleted.")
    data = {name: getattr(saved, name) for name in ABOUT_FIELDS} | saved.draft_title() | {"id": saved.slug}
    for part in PARTS:
        data[part] = read_part(game, part, only.get(part) if only else None)
    return _checked(game, data)


def add_named_items(game: Game, pack: Pack, part: str) -> None:
    """Gives a draft that was read in part the items of this part that the rest of it names."""
    have = {item.id for item in getattr(pack, part)}
    if named := items_in(dict.fromkeys(pieces_named_in(pack)), part).keys() - have:
        data = {"id": pack.id, "name": pack.name, part: read_part(game, part, have | named)}
        setattr(pack, part, getattr(_checked(game, data), part))


def read_part(game: Game, part: str, ids: Any = None) -> list[Any]:
    """The data of the items with these ids, or of all."""
    if ids is not None and not ids:
        return []
    model, schema = getattr(game, part).model, PARTS[part]
    if ids is not None and len(ids) <= BATCH:
        return _read(model, schema, {"game": game.pk, "slug__in": ids}, "game")[game.pk]
    items = _read(model, schema, {"game": game.pk}, "game")[game.pk]
    return items if ids is None else [item for item in items if item["id"] in ids]


def _read(model: Any, schema: type[BaseModel], where: dict[str, Any], parent: str) -> dict[int, list[Any]]:
    """Some rows of one table as a pack's data, by their parent.

    It reads plain values, since prefetching makes a queryset for every row and is ten times slower.
    """
    fields = {name: model._meta.get_field("slug" if name == "id" else name) for name in schema.model_fields}
    columns = {
        name: f"{name}__slug" if field.many_to_one else field.name
        for name, field in fields.items()
        if not (field.one_to_many or field.many_to_many)
    }
    rows = list(model.objects.filter(**where).values_list("pk", parent, *columns.values()))
    lists = {name: _related(field, where) for name, field in fields.items() if rows and name not in columns}
    # Checking a value takes longer than reading it, so what goes without saying is left out.
    usual = {name: schema.model_fields[name].default for name in columns}
    found = defaultdict(list)
    for key, parent_key, *values in rows:
        data = {
            name: value
            for name, value in zip(columns, values, strict=True)
            if value != usual[name] and not (value == "" and usual[name] is None)
        }
        found[parent_key].append(data | {name: each[key] for name, each in lists.items() if key in each})
    return found


def _related(field: Any, where: dict[str, Any]) -> dict[int, list[Any]]:
    """For each row, the data of its parts or the ids that it refers to."""
    source = field.field.name if field.one_to_many else field.m2m_field_name()
    where = {f"{source}__{lookup}": value for lookup, value in where.items()}
    if field.one_to_many:
        return _read(field.related_model, getattr(s, field.related_model.__name__), where, source)
    links = field.remote_field.through.objects.filter(**where)
    found = defaultdict(list)
    for key, slug in links.values_list(source, f"{field.m2m_reverse_field_name()}__slug"):
        found[key].append(slug)
    return found
