"""Changes to a draft's items. Each is called inside `editing`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db.models import F

from catalog import models
from catalog.editor import columns
from catalog.editor.draft import LONG_PARTS, Draft, Item
from catalog.editor.forms.base import PartForm, next_position
from catalog.editor.parts import Part
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import patches
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id, taken_ids
from catalog.formats.packs.option_sets import with_shared_options
from catalog.formats.packs.references import uses_of
from catalog.games import own_games
from catalog.games.changing import editing_a_copy
from catalog.games.credits import original_of
from catalog.games.drafts import ids_in, store_unit
from catalog.games.history import Edit
from catalog.games.rewriting import is_quick_to_read


@contextmanager
def editing(draft: Draft, only: patches.Only) -> Iterator[tuple[Draft, Edit]]:
    """One step of the history, with the draft to make it in: a copy, if the lock would be held too long."""
    if is_quick_to_read(draft.game, (only and draft.only) or only):
        with own_games.editing(draft.game, only=only) as step:
            yield draft.afresh(), step
    else:
        with editing_a_copy(draft.game) as (copy, step):
            yield Draft(copy, draft.part, draft.keys, real=draft.game), step


def reach(draft: Draft, sent: Mapping[str, Any]) -> patches.Only:
    """What a form may change. Units and weapons name costs, columns and rules, and follow a renaming."""
    # In a copy, the entries that came from the original's book must say so once the main source is another.
    if draft.part is None and not (draft.game.copy_of_id and sent.get("source") != draft.game.source):
        return dict.fromkeys(patches.PARTS, ())
    if draft.top in LONG_PARTS:  # Their forms may add to other parts, and change nothing there.
        return {**dict.fromkeys(patches.PARTS, ()), **draft.only}
    if draft.part is None or not draft.keys or draft.part.field not in ("costs", "stats", "rules"):
        return draft.only
    item = draft.afresh().find(draft.part, *draft.keys)
    return draft.only if item and item.name == sent.get("name") else {}


def blank_row(draft: Draft, part: Part, parent: Item | None) -> Any:
    holder = parent.row if parent else draft.game
    return part.model(**{getattr(holder, part.field).field.name: holder})


def create(draft: Draft, part: Part, parent: Item | None, form: PartForm) -> Item:
    row, rows = form.instance, getattr(parent.row if parent else draft.game, part.field)
    row.position = next_position(rows)
    if hasattr(row, "slug"):
        row.slug = new_id(str(row), _taken(draft, part, parent), part.model._meta.model_name)
    form.save()
    saved = draft.afresh() if parent else Draft(draft.game, part, [getattr(row, "slug", "")], draft.real)
    return saved.items(part, parent)[-1]


def _taken(draft: Draft, part: Part, parent: Item | None) -> set[str]:
    if parent is None:
        return _taken_in_game(draft, part.field)
    if part.parent == "scenarios":
        return {role.id for role in parent.data.roles}
    # A set's options meet those of every unit that has it.
    pack, holder = draft.pack, parent.data
    units = [holder] if part.parent == "units" else [u for u in pack.units if _has_set(u, holder.id)]
    inside = (each for unit in units for each in (*unit.models, *with_shared_options(pack, unit).options))
    return {each.id for each in (*inside, *holder.options, *pack.hero_types)}


def _has_set(unit: s.Unit, key: str) -> bool:
    return any(each.option_set == key for each in unit.option_sets)


def _taken_in_game(draft: Draft, part: str) -> set[str]:
    """The draft's pack may have only some of its units and weapons."""
    game, taken = draft.game, taken_ids(draft.pack, part)
    if part == "hero_types":
        for kind in (models.UnitModel, models.Option):
            taken.update(kind.objects.filter(unit__game=game).values_list("slug", flat=True))
    return taken.union(ids_in(game, "units" if part == "special_orders" else part))


def duplicate(item: Item) -> str:
    """Puts a copy of a unit, with its models and options, after it. Returns the copy's id."""
    game, unit = item.draft.game, item.data
    name = f"{unit.name[: s.LONGEST_NAME - 7]} (copy)"
    copy = unit.model_copy(
        deep=True, update={"id": new_id(name, _taken_in_game(item.draft, "units")), "name": name}
    )
    if f"units/{unit.id}" in original_of(game):  # The original's book does not have the duplicate.
        for each in (copy, *copy.models, *copy.options):
            each.source = ""
    for model in copy.models:
        if model.name == unit.name:
            model.name = name
    game.units.filter(position__gt=item.row.position).update(position=F("position") + 1)
    store_unit(game, copy, item.row.position + 1)
    return str(copy.id)


def move(item: Item, step: int) -> None:
    places = list(item.siblings.values_list("pk", "position"))
    order = [pk for pk, _ in places]
    index = order.index(item.row.pk)
    order.insert(max(index + step, 0), order.pop(index))
    positions = [position for _, position in places]
    if len(set(positions)) < len(positions):  # The admin can give two rows one position.
        positions = list(range(len(places)))
    for pk, position in set(zip(order, positions, strict=True)) - set(places):
        item.siblings.filter(pk=pk).update(position=position)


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
