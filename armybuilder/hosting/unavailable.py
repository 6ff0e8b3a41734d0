"""The answer to a request that a full disk or a lost database has stopped."""

import logging
import secrets
import sys

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from armybuilder.hosting import receipts
from armybuilder.hosting.busy import asking_again
from armybuilder.hosting.health import saving
from armybuilder.hosting.outages import cause_of

RETRY_AFTER = 15  # Seconds.

logger = logging.getLogger(__name__)


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (cause := cause_of(error)):
            return None
        logger.error("A request was not done, as %s", cause)
        response = _unavailable(request)
        vars(response)["_has_been_logged"] = True  # Or Django adds a line that says less.
        return response


def server_error(request: HttpRequest) -> HttpResponse:
    """Django brings an error here, and not to the middleware, if it arose outside the view."""
    return _unavailable(request) if cause_of(sys.exception()) else defaults.server_error(request)


def _unavailable(request: HttpRequest) -> HttpResponse:
    saving.doubt()
    if receipts.FIELD in vars(request).get("_post", ()):
        # This try may have left a receipt that nothing will answer, so the next one has a key of its own.
        request.POST = request.POST.copy()  # type: ignore[assignment]
        request.POST[receipts.FIELD] = secrets.token_hex(16)  # type: ignore[misc]
    return asking_again(request, "hosting/unavailable.html", 503, RETRY_AFTER)
