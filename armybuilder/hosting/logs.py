"""One log line for each request, with nothing in it that opens a list, a game or an account."""

import logging
import re
import time
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.encoding import escape_uri_path

from armybuilder.hosting.addresses import client_address
from armybuilder.hosting.outages import cause_of

# A share link's token, a password reset's, an event's two, and the random end of a player's game's address.
_SECRET = re.compile(
    r"(?<=/shared/)[^/\s]+|(?<=/accounts/reset/)[^/\s]+/[^/\s]+|(?<=-)[0-9a-f]{20}\b"
    r"|(?<=/events/join/)[^/\s]+|(?<=/events/organise/)[^/\s]+"
)

log = logging.getLogger("armybuilder.requests")


class DiscreetFormatter(logging.Formatter):
    """Django's own error lines name the path too, so secrets are taken out of every line."""

    converter = staticmethod(time.gmtime)

    def formatException(self, failure: Any) -> str:
        """In an outage, every request would log the same long traceback, perhaps to the disk that is full."""
        return cause_of(failure[1]) or super().formatException(failure)

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("***", super().format(record))


def request_log_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        is_routine = request.path.startswith(("/static/", "/healthz")) and response.status_code < 400
        log.log(
            logging.DEBUG if is_routine else logging.INFO,
            "%s %s %s %d %d ms",
            client_address(request) or "-",
            request.method,
            escape_uri_path(request.path)[:300],  # A query may hold a search, or a secret as `next`.
            response.status_code,
            (time.perf_counter() - started) * 1000,
        )
        return response

    return middleware
