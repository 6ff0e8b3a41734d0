"""Changes to a draft's items. Each is called inside `own_games.editing`."""

from typing import Any

from django.db.models import F

from catalog import models
from catalog.editor import columns
from catalog.editor.draft import Draft, Item
from catalog.editor.forms.base import PartForm, next_position
from catalog.editor.parts import Part
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id, taken_ids
from catalog.formats.packs.references import uses_of
from catalog.games.drafts import store_unit


def blank_row(draft: Draft, part: Part, parent: Item | None) -> Any:
    holder = parent.row if parent else draft.game
    return part.model(**{getattr(holder, part.field).field.name: holder})


def create(draft: Draft, part: Part, parent: Item | None, form: PartForm) -> Item:
    row, rows = form.instance, getattr(parent.row if parent else draft.game, part.field)
    row.position = next_position(rows)
    if hasattr(row, "slug"):
        row.slug = new_id(str(row), _taken(draft, part, parent), part.model._meta.model_name)
    form.save()
    return Draft(draft.game).items(part, parent)[-1]


def _taken(draft: Draft, part: Part, parent: Item | None) -> set[str]:
    if parent is None:
        return taken_ids(draft.pack, part.field)
    holder = parent.data
    inside = (
        [*holder.models, *holder.options, *draft.pack.hero_types] if part.parent == "units" else holder.roles
    )
    return {each.id for each in inside}


def duplicate(item: Item) -> str:
    """Puts a copy of a unit, with its models and options, after it. Returns the copy's id."""
    game, unit = item.draft.game, item.data
    name = f"{unit.name[: s.LONGEST_NAME - 7]} (copy)"
    copy = unit.model_copy(
        deep=True, update={"id": new_id(name, taken_ids(item.draft.pack, "units")), "name": name}
    )
    for model in copy.models:
        if model.name == unit.name:
            model.name = name
    game.units.filter(position__gt=item.row.position).update(position=F("position") + 1)
    store_unit(game, copy, item.row.position + 1)
    return str(copy.id)


def move(item: Item, step: int) -> None:
    rows = list(item.siblings.all())
    rows.insert(max(item.index + step, 0), rows.pop(item.index))
    for position, row in enumerate(rows):
        row.position = position
    item.part.model.objects.bulk_update(rows, ["position"], batch_size=200)


def delete(item: Item) -> None:
    if any(use.holds for use in uses_of(item.draft.pack, item.path)):
        raise BadInputError(f"{item.name} is still needed, so it was not deleted.")
    row = item.row
    if isinstance(row, models.CostKind):
        columns.forget_cost(row)
    elif isinstance(row, models.Stat):
        columns.rename_stat(row.table, row.name, None)
    elif isinstance(row, models.Reading):
        columns.forget_reading(row)
    row.delete()
