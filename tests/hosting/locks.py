"""Watches this thread's holds of the write lock: each transaction, and each write outside one."""

import time
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

from django.db import connections


@dataclass
class Hold:
    seconds: float
    cpu: float
    statements: int


@contextmanager
def holds():
    """On PostgreSQL, a transaction counts from its first statement."""
    found, database, begun = [], connections["default"], []

    def end():
        if begun:
            wall, cpu = begun[0]
            taken = time.perf_counter() - wall, time.thread_time() - cpu
            found.append(Hold(*taken, len(begun)))
            begun.clear()

    def watch(execute, sql, params, many, context):
        is_inside = database.in_atomic_block or sql.startswith("BEGIN")
        if is_inside or sql.startswith(("INSERT", "UPDATE", "DELETE")):
            begun.append((time.perf_counter(), time.thread_time()))
        try:
            return execute(sql, params, many, context)
        finally:
            if not is_inside:
                end()

    def ending(finish):
        return lambda: (finish(), end())

    with (
        database.execute_wrapper(watch),
        patch.object(database, "commit", ending(database.commit)),
        patch.object(database, "rollback", ending(database.rollback)),
    ):
        yield found
