"""The moments between this thread's transactions, at which another request may come or the process die."""

from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection, transaction


@contextmanager
def in_each_gap(act):
    """Calls `act` with the statement that is about to run. What `act` itself runs has no gaps."""
    depth, is_acting, enter = len(connection.atomic_blocks), False, transaction.Atomic.__enter__

    def before(sql):
        nonlocal is_acting
        if not is_acting and len(connection.atomic_blocks) == depth:
            is_acting = True
            try:
                act(sql)
            finally:
                is_acting = False

    def watch(execute, sql, params, many, context):
        if "SAVEPOINT" not in sql:
            before(sql)
        return execute(sql, params, many, context)

    def begin(block):
        before("BEGIN")
        return enter(block)

    with connection.execute_wrapper(watch), patch.object(transaction.Atomic, "__enter__", begin):
        yield


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def if_killed(look):
    """Runs `look` on what a process would leave if it died before each write, and takes its effects back."""

    def act(sql):
        if not sql.startswith("SELECT"):
            with taken_back():
                look()

    return in_each_gap(act)
