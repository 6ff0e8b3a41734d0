"""Gets a home folder ready: its database up to date, and the bundled games loaded."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from catalog.bad_input import BadInputError


def prepare() -> None:
    try:
        django.setup()
    except OSError as error:
        raise BadInputError(
            f"ARMYBUILDER_HOME cannot be used: {error.strerror}", str(error.filename)
        ) from None
    from catalog.publishing import load_bundled_games

    with _one_at_a_time():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print(f"Setting up the database in {settings.HOME}", file=sys.stderr)
            call_command("migrate", verbosity=0, interactive=False)
        for game in load_bundled_games():
            print(f"Loaded {game}", file=sys.stderr)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Two commands started together on an empty folder must not both create the database."""
    with (settings.HOME / "startup.lock").open("wb") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)
