"""Replaces the site's data with a backup's, all or nothing."""

import json
import lzma
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler

from armybuilder.accounts.models import Player
from armybuilder.hosting.backups import layout
from armybuilder.hosting.backups.saving import write_backup
from armybuilder.hosting.environment import SQLITE
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.files import bundled_packs
from catalog.models import Game, Revision

LARGEST_MANIFEST = 2**20
LONGEST_ROW = 2**29
BATCH_BYTES = 2**20
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, KeyError, RuntimeError, ValueError)
_BAD_VALUE = (ValidationError, TypeError, ValueError, ArithmeticError, AttributeError, RecursionError)


def restore(stream: IO[bytes], overwrite: bool = False) -> layout.Manifest:
    archive, manifest = _open(stream)
    if not overwrite:
        _require_empty_site()
    if sorted(manifest.migrations) == layout.applied_migrations():
        _replace_all(archive, manifest, layout.saved_models())
    else:
        with TemporaryFile() as upgraded:
            _upgrade(archive, manifest, upgraded)
            _replace_all(*_open(upgraded), layout.saved_models())
    return manifest


def _open(stream: IO[bytes]) -> tuple[ZipFile, layout.Manifest]:
    try:
        archive = ZipFile(stream)
        with archive.open(layout.MANIFEST) as member:
            data = json.loads(member.read(LARGEST_MANIFEST))
        if isinstance(data, dict) and data.get("format", layout.FORMAT) != layout.FORMAT:
            cause = f"backup format {str(data['format'])[:20]} is not known; upgrade Army Builder"
            raise BadInputError(cause)
        return archive, layout.Manifest.model_validate(data)
    except _DAMAGE:
        raise BadInputError("this is not an Army Builder backup, or it is damaged or cut short") from None


def _require_empty_site() -> None:
    bundled = [pack.content_hash() for pack in bundled_packs()]
    if (
        Player.objects.exists()
        or Game.objects.exclude(origin=Game.Origin.BUNDLED).exists()
        or Revision.objects.exclude(content_hash__in=bundled).exists()
    ):
        raise BadInputError("the site has data of its own; add --overwrite to replace it")


def _upgrade(archive: ZipFile, manifest: layout.Manifest, upgraded: IO[bytes]) -> None:
    """Rebuilds the database of the backup's release on the side, migrates it, and backs that up."""
    graph = MigrationLoader(None).graph
    for app, name in manifest.migrations:
        if (app, name) not in graph.nodes:
            cause = f"it was made by a newer release ({manifest.release[:40]}); upgrade Army Builder first"
            raise BadInputError(cause)
        if any(parent.key not in manifest.migrations for parent in graph.node_map[app, name].parents):
            raise BadInputError("the backup is damaged: its list of migrations has a gap")
    with _scratch_database():
        executor = MigrationExecutor(connections["default"])
        whole = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in whole if (step[0].app_label, step[0].name) in manifest.migrations]
        past = executor.migrate(None, plan).apps
        _replace_all(archive, manifest, layout.saved_models(past))
        executor = MigrationExecutor(connections["default"])
        executor.migrate(executor.loader.graph.leaf_nodes())
        ContentType.objects.clear_cache()
        emit_post_migrate_signal(0, False, "default")  # New models get their permissions.
        write_backup(upgraded)


@contextmanager
def _scratch_database() -> Iterator[None]:
    """It stands in as the default, because that is the one that a data migration will query."""
    real = connections["default"]
    with TemporaryDirectory() as folder:
        settings = {"ENGINE": SQLITE, "NAME": Path(folder) / "upgrade.sqlite3"}
        connections["default"] = scratch = ConnectionHandler({"default": settings})["default"]
        try:
            yield
        finally:
            scratch.close()
            connections["default"] = real
            ContentType.objects.clear_cache()


def _replace_all(
    archive: ZipFile, manifest: layout.Manifest, tables: Mapping[str, type[models.Model]]
) -> None:
    for name in sorted(tables.keys() ^ manifest.tables.keys()):
        raise BadInputError("the backup's tables do not match its migrations", place=name[:80])
    every_table = sorted({*tables, *connection.introspection.django_table_names(only_existing=True)})
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            for statement in connection.ops.sql_flush(no_style(), every_table, reset_sequences=True):
                cursor.execute(statement)
            for name, model in tables.items():
                _load_table(archive, manifest.tables[name], model)
            connection.check_constraints()
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    except (DatabaseError, OverflowError, UnicodeError) as error:
        raise BadInputError(f"the database refused it, so nothing was changed: {str(error)[:300]}") from None


def _load_table(archive: ZipFile, table: layout.Table, model: type[models.Model]) -> None:
    """Plain SQL, because saving a model would stamp it with the present time."""
    name, known = model._meta.db_table, layout.columns_of(model)
    if sorted(table.columns) != sorted(known):
        raise BadInputError("the backup's columns do not match its migrations", place=name)
    fields, quote = [known[column] for column in table.columns], connection.ops.quote_name
    columns, gaps = ", ".join(map(quote, table.columns)), ", ".join(["%s"] * len(fields))
    count = 0
    with connection.cursor() as cursor:
        for lines in _batches(archive, name):
            rows = [_values(line, fields, name, count + number) for number, line in enumerate(lines, 1)]
            cursor.executemany(f"INSERT INTO {quote(name)} ({columns}) VALUES ({gaps})", rows)
            count += len(rows)
    if count != table.rows:
        raise BadInputError(f"the backup is damaged: it has {count:,} of {table.rows:,} rows", place=name)


def _batches(archive: ZipFile, table: str) -> Iterator[list[bytes]]:
    batch, size = [], 0
    try:
        with archive.open(layout.member_name(table)) as member:
            while line := member.readline(LONGEST_ROW):
                batch.append(line)
                if (size := size + len(line)) > BATCH_BYTES:
                    yield batch
                    batch, size = [], 0
    except _DAMAGE:
        raise BadInputError("the backup is damaged", place=table) from None
    yield batch


def _values(line: bytes, fields: list[Any], table: str, number: int) -> list[Any]:
    database = connections["default"]
    try:
        return [
            None if value is None else field.get_db_prep_save(field.to_python(value), database)
            for field, value in zip(fields, json.loads(line), strict=True)
        ]
    except _BAD_VALUE:
        raise BadInputError("the backup is damaged", place=f"{table}, row {number:,}") from None
