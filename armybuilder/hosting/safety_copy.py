"""Copies a SQLite database before a migration changes it."""

import sqlite3
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import connections
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from catalog.formats.bad_input import BadInputError


def copy_before_migrating(using: str, plan: Sequence[object] = (), **_: Any) -> None:
    connection = connections[using]
    if connection.vendor != "sqlite" or not plan:
        return
    applied = len(MigrationRecorder(connection).applied_migrations())
    if not applied:
        return
    folder = Path(connection.settings_dict["NAME"]).parent / "before-migration"
    # A migration that fails, under a supervisor that keeps restarting it, must not fill the disk.
    path = folder / f"{timezone.now():%Y-%m-%d}-at-{applied}.sqlite3"
    draft = path.with_suffix(".part")
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)
        draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInputError(f"cannot be written ({cause}), so nothing was migrated", str(path)) from None
    print(f"Copied the database to {path}", file=sys.stderr)
