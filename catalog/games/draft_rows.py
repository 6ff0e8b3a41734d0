"""Writes a patch into a draft's rows, a table at a time. An item keeps its row, since others refer to it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.patches import PARTS, WITH_IDS, Pieces, items_in
from catalog.models import Game, Option, UnitModel
from catalog.write_lock import insert_in_steps

BATCH = 500  # Of values in one query, which SQLite limits.
_LOCAL = (UnitModel, Option)  # Their ids hold only inside their own unit or set.


@dataclass
class _Entry:
    """A row to write."""

    data: dict[str, Any]
    parent: int
    position: int = 0
    pk: int = 0
    home: tuple[Any, int] | None = None  # The table and the row of the game's item that it is inside.
    old: dict[str, Any] = field(default_factory=dict)


def write_rows(game: Game, current: Pieces, patch: Pieces) -> None:
    """`current` has the draft's own pieces for the patch's keys."""
    writer = _Writer(game)
    for part in PARTS:
        if part not in WITH_IDS:
            if part in patch:
                writer.write_list(part, current[part], patch[part])
        elif (items := items_in(patch, part)) or part in patch:
            writer.write_items(part, items_in(current, part), items, patch.get(part))
    writer.finish()


def _batches(keys: list[int]) -> Iterator[list[int]]:
    return (keys[start : start + BATCH] for start in range(0, len(keys), BATCH))


def _delete(model: Any, column: str, keys: list[int]) -> None:
    for batch in _batches(keys):
        model.objects.filter(**{f"{column}__in": batch}).delete()


def _in_full(part: str, item: Any) -> dict[str, Any]:
    return PARTS[part].model_validate(item).model_dump(mode="json")


def _fields(model: Any, data: dict[str, Any]) -> list[tuple[str, Any]]:
    return [(name, model._meta.get_field("slug" if name == "id" else name)) for name in data]


class _Writer:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.keys: dict[Any, dict[str, int]] = {}  # Rows by their ids: for each table, or each in a home.
        self.links: list[tuple[Any, _Entry, list[str]]] = []
        self.gone: list[tuple[Any, list[int]]] = []

    def write_items(
        self, part: str, old: dict[str, Any], new: dict[str, Any], order: list[str] | None
    ) -> None:
        rows = getattr(self.game, part)
        saved = {slug: (pk, position) for slug, pk, position in rows.values_list("slug", "pk", "position")}
        self.keys[rows.model] = {slug: pk for slug, (pk, _) in saved.items()}
        gone = {slug for slug, item in new.items() if item is None}
        self.gone.append((rows.model, [self.keys[rows.model].pop(slug) for slug in gone & saved.keys()]))
        slugs = [
            slug
            for slug in dict.fromkeys([*(order or ()), *saved, *new])
            if slug not in gone and (slug in saved or slug in new)
        ]
        positions = self._place(rows.model, [saved.get(slug) for slug in slugs])
        added, changed = list[_Entry](), list[_Entry]()
        for slug, position in zip(slugs, positions, strict=True):
            if slug in new:
                entry = _Entry(_in_full(part, new[slug]), self.game.pk, position)
                if slug in saved:
                    entry.pk, entry.old = saved[slug][0], _in_full(part, old[slug])
                (changed if slug in saved else added).append(entry)
        self._insert(rows.model, "game_id", added)
        self._update(rows.model, changed)

    def write_list(self, part: str, old: list[Any], new: list[Any]) -> None:
        """Where items have no ids, those that are as they were keep their rows."""
        rows, spare = getattr(self.game, part), defaultdict(list)
        for item, row in zip(old, rows.values_list("pk", "position"), strict=True):
            spare[json.dumps(item, sort_keys=True)].append(row)
        kept = [same.pop(0) if (same := spare[json.dumps(item, sort_keys=True)]) else None for item in new]
        _delete(rows.model, "pk", [pk for same in spare.values() for pk, _ in same])
        added = [
            _Entry(_in_full(part, item), self.game.pk, position)
            for item, row, position in zip(new, kept, self._place(rows.model, kept), strict=True)
            if row is None
        ]
        self._insert(rows.model, "game_id", added)

    def finish(self) -> None:
        through: dict[Any, list[Any]] = defaultdict(list)
        for relation, entry, slugs in self.links:
            model = relation.remote_field.through
            source, target = relation.m2m_column_name(), relation.m2m_reverse_name()
            through[model] += [
                model(**{source: entry.pk, target: self._key(relation.related_model, entry, slug)})
                for slug in slugs
            ]
        for links in through.values():
            insert_in_steps(links)
        for model, keys in reversed(self.gone):
            _delete(model, "pk", keys)

    def _place(self, model: Any, rows: list[tuple[int, int] | None]) -> list[int]:
        """A position for each, in this order. A saved row moves only if it must."""
        positions, moved, last = [], defaultdict(list), -1
        for row in rows:
            last = max(last + 1, row[1] if row else 0)
            positions.append(last)
            if row and last > row[1]:
                moved[last - row[1]].append(row[0])
        for shift, keys in moved.items():
            for batch in _batches(keys):
                model.objects.filter(pk__in=batch).update(position=F("position") + shift)
        return positions

    def _key(self, model: Any, entry: _Entry, slug: str) -> int:
        if model in _LOCAL:
            keys = self.keys.get((model, entry.home), {})
        else:
            if model not in self.keys:
                self.keys[model] = dict(model.objects.filter(game=self.game).values_list("slug", "pk"))
            keys = self.keys[model]
        if slug not in keys:
            raise BadInputError(f"the draft has no {model._meta.verbose_name} with the id “{slug}”")
        return keys[slug]

    def _columns(self, fields: list[tuple[str, Any]], entry: _Entry) -> dict[str, Any]:
        columns = {}
        for name, column in fields:
            value = entry.data[name]
            if column.many_to_one:
                columns[column.attname] = value and self._key(column.related_model, entry, value)
            elif not column.is_relation:
                columns[column.name] = "" if value is None and not column.null else value
        return columns

    def _insert(self, model: Any, parent: str, entries: list[_Entry]) -> None:
        if not entries:
            return
        fields = _fields(model, entries[0].data)
        rows = [
            model(position=each.position, **{parent: each.parent}, **self._columns(fields, each))
            for each in entries
        ]
        insert_in_steps(rows)
        for entry, row in zip(entries, rows, strict=True):
            entry.pk = row.pk
            if model in _LOCAL:
                self.keys.setdefault((model, entry.home), {})[row.slug] = row.pk
            elif model in self.keys:
                self.keys[model][row.slug] = row.pk
        for name, relation in fields:
            if relation.many_to_many:
                self.links += [(relation, each, each.data[name]) for each in entries if each.data[name]]
        self._insert_children(model, fields, entries)

    def _insert_children(self, model: Any, fields: list[tuple[str, Any]], entries: list[_Entry]) -> None:
        for name, relation in fields:
            if relation.one_to_many:
                children = [
                    _Entry(child, each.pk, position, home=each.home or (model, each.pk))
                    for each in entries
                    for position, child in enumerate(each.data[name])
                ]
                self._insert(relation.related_model, relation.field.attname, children)

    def _update(self, model: Any, entries: list[_Entry]) -> None:
        if not entries:
            return
        fields = _fields(model, entries[0].data)
        for each in entries:
            differing = [(name, column) for name, column in fields if each.data[name] != each.old[name]]
            if columns := self._columns(differing, each):
                model.objects.filter(pk=each.pk).update(**columns)
        for name, relation in fields:
            if relation.many_to_many:
                relinked = [each for each in entries if each.data[name] != each.old[name]]
                _delete(relation.remote_field.through, relation.m2m_field_name(), [x.pk for x in relinked])
                self.links += [(relation, each, each.data[name]) for each in relinked]
        # A unit's models and options refer to each other, so they are written afresh together.
        inside = [(name, relation) for name, relation in fields if relation.one_to_many]
        refilled = [each for each in entries if any(each.data[name] != each.old[name] for name, _ in inside)]
        for _, relation in reversed(inside):
            _delete(relation.related_model, relation.field.name, [each.pk for each in refilled])
        self._insert_children(model, fields, refilled)
