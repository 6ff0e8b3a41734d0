"""Gets a site ready: its database up to date, and the bundled games loaded."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from catalog.formats.bad_input import BadInputError

# Any number will do, as long as every process uses the same one.
ADVISORY_LOCK = int.from_bytes(b"armybldr")
_OUR_APPS = ("accounts", "catalog", "hosting", "jobs", "lists")


def set_up_django() -> None:
    # A request makes thousands of short-lived objects. At Python's own pace, the collector would walk
    # every cached rulebook each few requests, and that pause is longer than the request.
    gc.set_threshold(10_000, 2, 200)
    django.setup()


def prepare() -> None:
    try:
        set_up_django()
        from catalog.games.publishing import load_bundled_games

        with one_at_a_time():
            _migrate()
            for game in load_bundled_games():
                print(f"Loaded {game}", file=sys.stderr)
    except OSError as error:
        cause = f"ARMYBUILDER_HOME cannot be used: {error.strerror}"
        raise BadInputError(cause, str(error.filename or "")) from None
    except DatabaseError as error:
        raise BadInputError(f"the database cannot be used: {error}", database_name()) from None


def database_name() -> str:
    return str(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else "DATABASE_URL"


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    for app, name in loader.applied_migrations:
        # A library may drop its old migrations. Ours only ever grow.
        if app in _OUR_APPS and (app, name) not in loader.disk_migrations:
            cause = f"a newer release has changed this database ({app}.{name}); upgrade Army Builder"
            raise BadInputError(cause, database_name())
    if executor.migration_plan(loader.graph.leaf_nodes()):
        place = f" in {settings.HOME}" if connection.vendor == "sqlite" else ""
        doing = "Upgrading" if loader.applied_migrations else "Setting up"
        print(f"{doing} the database{place}", file=sys.stderr)
        call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Processes that start together, on one machine or on several, must not both change the database."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            connection.close()  # The lock goes with the session, even one that is broken.
    else:
        with (settings.HOME / "startup.lock").open("wb") as file:
            locks.lock(file, locks.LOCK_EX)
            try:
                yield
            finally:
                locks.unlock(file)
