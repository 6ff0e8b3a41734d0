"""SQLite has one write lock, and those who wait for it only look now and then. So long writes go in steps.

Inside a transaction the steps still work, and gain nothing.
"""

import time
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db import connection, connections, models, transaction
from django.db.models.deletion import get_candidate_relations_to_delete

_PAUSE = 0.02  # Seconds.
_VALUES_AT_ONCE = 5000
_BYTES_AT_ONCE = 2**19
_ROWS_AT_ONCE = 250


def let_others_write() -> None:
    """Goes between the short writes of a long task, which could otherwise keep everyone else out."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(_PAUSE)


def insert_in_steps(rows: Sequence[models.Model]) -> None:
    """Saves new rows of one model, and gives them their keys.

    Each step is one statement. `bulk_create` would hold the lock while it writes its SQL, which takes longer.
    """
    if not rows:
        return
    meta, quote = rows[0]._meta, connection.ops.quote_name
    fields = [each for each in meta.concrete_fields if each is not meta.auto_field]
    columns = ", ".join(quote(each.column or "") for each in fields)
    marks = f"({', '.join(['%s'] * len(fields))})"
    for number, (step, values) in enumerate(_steps(rows, fields)):
        if number:
            let_others_write()
        sql = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES {', '.join([marks] * len(step))}"
        with connection.cursor() as cursor:
            cursor.execute(f"{sql} RETURNING {quote(meta.pk.column or '')}", values)
            keys = sorted(key for (key,) in cursor.fetchall())  # They rise in the order of the rows.
        for row, key in zip(step, keys, strict=True):
            row.pk = key if meta.auto_field else row.pk
            row._state.adding, row._state.db = False, connection.alias


def _steps(rows: Sequence[models.Model], fields: list[Any]) -> Iterator[tuple[list[models.Model], list[Any]]]:
    step: list[models.Model] = []
    values: list[Any] = []
    size, database = 0, connections[connection.alias]  # The proxy is slow to ask for each value.
    for row in rows:
        own = [each.get_db_prep_save(each.pre_save(row, True), database) for each in fields]
        step.append(row)
        values += own
        size += sum(len(each) for each in own if isinstance(each, str | bytes | memoryview))
        if len(values) >= _VALUES_AT_ONCE or size >= _BYTES_AT_ONCE:
            yield step, values
            step, values, size = [], [], 0
    if step:
        yield step, values


def update_each(rows: Sequence[models.Model], names: Sequence[str]) -> None:
    """Saves those fields of rows of one model. `bulk_update` is slow to write its SQL, under the lock."""
    if not rows:
        return
    meta, quote, database = rows[0]._meta, connection.ops.quote_name, connections[connection.alias]
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *settings, key = (f"{quote(each.column)} = %s" for each in fields)
    values = [[each.get_db_prep_save(each.pre_save(row, False), database) for each in fields] for row in rows]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(meta.db_table)} SET {', '.join(settings)} WHERE {key}", values)


def update_in_steps(rows: Sequence[models.Model], names: Sequence[str]) -> None:
    """The rows may be of several models."""
    for model in dict.fromkeys(map(type, rows)):
        own = [row for row in rows if type(row) is model]
        for start in range(0, len(own), _ROWS_AT_ONCE):
            let_others_write()
            update_each(own[start : start + _ROWS_AT_ONCE], names)


def is_protected(rows: models.QuerySet[Any]) -> bool:
    """Whether another row forbids deleting one of them. Django would load every such row to tell."""
    relations: list[Any] = list(get_candidate_relations_to_delete(rows.model._meta))
    return any(
        each.related_model._base_manager.filter(**{f"{each.field.name}__in": rows}).exists()
        for each in relations
        if each.on_delete in (models.PROTECT, models.RESTRICT)
    )


def delete_in_steps(
    rows: models.QuerySet[Any], at_once: int = _ROWS_AT_ONCE, follow: Collection[Any] = (models.CASCADE,)
) -> int:
    """Deletes the rows, after all that goes with them, and returns their number.

    Cut short, it leaves rows that lack some of their parts. So hide them first, or let a second run finish.
    A model whose rows are large says `DELETED_AT_ONCE`.
    """
    model, keys = rows.model, list(dict.fromkeys(rows.order_by("pk").values_list("pk", flat=True)))
    at_once = min(at_once, getattr(model, "DELETED_AT_ONCE", at_once))
    relations: list[Any] = list(get_candidate_relations_to_delete(model._meta))
    deleted = 0
    for start in range(0, len(keys), at_once):
        step = keys[start : start + at_once]
        for each in relations:
            if each.on_delete in follow and each.related_model is not model:
                parts = each.related_model._base_manager.filter(**{f"{each.field.name}__in": step})
                delete_in_steps(parts, follow=follow)
        began = time.monotonic()
        deleted += model._base_manager.filter(pk__in=step).only("pk").delete()[1].get(model._meta.label, 0)
        if len(keys) > at_once or time.monotonic() - began > _PAUSE:
            let_others_write()
    return deleted
