"""Stand-ins for a full disk and a lost database, in the test's own process and for every thread of it."""

from contextlib import contextmanager

import pytest
from django.db import OperationalError
from django.db.backends.utils import CursorWrapper


@contextmanager
def _refusing(starts, cause):
    usual = CursorWrapper._execute_with_wrappers

    def execute(cursor, sql, *arguments, **options):
        if sql.lstrip().upper().startswith(starts):
            raise OperationalError(cause)
        return usual(cursor, sql, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(CursorWrapper, "_execute_with_wrappers", execute)
        yield


@contextmanager
def full_disk():
    def refuse(*_, **__):
        raise OSError(28, "No space left on device")

    with (
        _refusing(("INSERT", "UPDATE", "DELETE"), "database or disk is full"),
        pytest.MonkeyPatch.context() as patch,
    ):
        for maker in ("mkdtemp", "TemporaryFile", "NamedTemporaryFile"):
            patch.setattr(f"tempfile.{maker}", refuse)
        yield


def lost_database():
    return _refusing(("SELECT", "INSERT", "UPDATE", "DELETE"), "connection failed:\n\tIs the server running?")
