"""`/healthz`: whether the site can read, and whether it can save."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.hosting.models import Receipt
from catalog.models import Game

_TRIAL = "health "  # Starts the name of a trial's row.
_TRIAL_SIZE = 32_000  # Bytes. A smaller row may fit where an edit does not.
_TRUSTED_FOR = {True: 5, False: 1}  # Seconds, by whether the trial was saved.
_PATIENCE = 100  # Milliseconds, with SQLite's write lock.


class Saving:
    """Only a write shows that writing works. However often it is asked, one is tried now and then."""

    def __init__(self) -> None:
        self._trying = threading.Lock()
        self._works, self._known_until = True, 0.0

    def works(self) -> bool:
        if time.monotonic() >= self._known_until and self._trying.acquire(blocking=False):
            try:
                self._try()
            finally:
                self._trying.release()
        return self._works

    def doubt(self) -> None:
        self._known_until = 0.0

    def _try(self) -> None:
        try:
            with _without_waiting():
                trial = Receipt(asked=_TRIAL + secrets.token_hex(16), body=secrets.token_bytes(_TRIAL_SIZE))
                with transaction.atomic():
                    trial.save()
                trial.delete()
            self._works = True
        except Error as error:
            if getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                return  # Another is writing just now, which is no news.
            self._works = False
        self._known_until = time.monotonic() + _TRUSTED_FOR[self._works]


saving = Saving()


@contextmanager
def _without_waiting() -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {_PATIENCE}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """With `?reading`, it is enough that pages can be shown. A load balancer should ask that."""
    try:
        can_read = Game.objects.published().exists()
    except Error:
        can_read = False
    if not can_read:
        saving.doubt()
        return HttpResponse("not ready", "text/plain", 503)
    if "reading" not in request.GET and not saving.works():
        return HttpResponse("read-only: nothing can be saved", "text/plain", 503)
    return HttpResponse("ok", "text/plain")
