"""Writes a backup from one moment of the database, while the site goes on being used."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, models
from django.utils import timezone

from armybuilder.hosting.backups import layout


def write_backup(stream: IO[bytes]) -> layout.Manifest:
    with _snapshot(), ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        manifest = layout.Manifest(
            format=layout.FORMAT,
            release=version("armybuilder"),
            made_at=timezone.now(),
            migrations=layout.applied_migrations(),
            tables={name: _write_table(archive, model) for name, model in layout.saved_models().items()},
        )
        archive.writestr(layout.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        # Not `atomic`, which on SQLite takes the write lock, and would stop every edit meanwhile.
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            connection.connection.rollback()


def _write_table(archive: ZipFile, model: type[models.Model]) -> layout.Table:
    columns = layout.columns_of(model)
    has_blobs = any(isinstance(field, models.BinaryField) for field in columns.values())
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in columns.values()))
    count = 0
    with archive.open(layout.member_name(model._meta.db_table), "w", force_zip64=True) as member:
        for row in rows.iterator(1 if has_blobs else 200):
            member.write(json.dumps(row, default=layout.as_json).encode() + b"\n")
            count += 1
    return layout.Table(columns=list(columns), rows=count)
