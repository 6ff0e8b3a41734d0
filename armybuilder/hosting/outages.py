"""Tells a full disk or a lost database from a fault of ours. The first kind passes, and is worth a wait."""

import errno
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import DatabaseError, InterfaceError, OperationalError, connection, transaction

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_READ_ONLY = "25006"  # PostgreSQL's SQLSTATE, as from a standby.
_TOO_COMPLEX = "54"  # Its class for a statement that is past its limits.
_QUIET_FOR = 60  # Seconds between two warnings of writes that were left out.

logger = logging.getLogger(__name__)
_warned_at = float("-inf")


def cause_of(error: BaseException | None) -> str:
    """One line for whoever runs the site. Empty if the error is no outage."""
    while error is not None:
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            return f"a file cannot be written: {error.strerror}"
        if isinstance(error, DatabaseError | InterfaceError) and _will_pass(error):
            return f"the database cannot be used: {' '.join(str(error).split())}"
        # Cleaning up after an outage often fails in some other way.
        error = error.__cause__ or error.__context__
    return ""


def _will_pass(error: Exception) -> bool:
    state = getattr(error.__cause__, "sqlstate", None) or ""
    # SQLite calls a wrong statement an OperationalError too.
    is_wrong = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    is_operational = isinstance(error, OperationalError | InterfaceError)
    return state == _READ_ONLY or (is_operational and not is_wrong and not state.startswith(_TOO_COMPLEX))


@contextmanager
def if_possible() -> Iterator[None]:
    """For what a request can do without, such as noting a visit. In an outage, the block is left early."""
    global _warned_at
    try:
        # A failure must not spoil a transaction that it is part of.
        with transaction.atomic() if connection.in_atomic_block else nullcontext():
            yield
    except Exception as error:
        if not (cause := cause_of(error)):
            raise
        if time.monotonic() - _warned_at > _QUIET_FOR:
            _warned_at = time.monotonic()
            logger.warning("Requests go on without their bookkeeping, as %s", cause)
