"""Pages that ask a visitor to wait, and then ask the server again by themselves where that is safe."""

import random
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from armybuilder.hosting.addresses import client_network
from catalog.jobs.starters import asked_from
from catalog.jobs.starting import FULL_FOR, QueueFullError

# Keys of the WSGI environment. No header can set them.
IN_LANE, IS_BUSY = "armybuilder.in_lane", "armybuilder.is_busy"
_LARGEST_ECHO = 500_000  # Bytes of a form that its page can carry.


class BusyMiddleware(MiddlewareMixin):
    """It stands before everything that reads the body or writes a row, so a refusal costs next to nothing."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        return busy_page(request) if request.META.get(IS_BUSY) else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return busy_page(request, FULL_FOR) if isinstance(error, QueueFullError) else None


def starter_middleware(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """Lets the queue of jobs count each address's share."""

    def middleware(request: HttpRequest) -> Any:
        with asked_from(client_network(request) if request.method == "POST" else ""):
            return get_response(request)

    return middleware


def busy_page(request: HttpRequest, seconds: int = 4) -> HttpResponse:
    """Nothing was done."""
    # Those who were turned away together must not all come back together.
    response = asking_again(request, "hosting/busy.html", 503, seconds + random.randint(0, 4))
    response["Busy"] = "1"
    vars(response)["_has_been_logged"] = True  # Or Django logs it as an error.
    return response


def asking_again(request: HttpRequest, template: str, status: int, seconds: int) -> HttpResponse:
    is_post = request.method == "POST"
    context = {
        "seconds": seconds,
        "is_post": is_post,
        "fields": _fields_to_resend(request) if is_post else [],
    }
    response = render(request, template, context, status=status)
    response["Retry-After"], response["Cache-Control"] = seconds, "no-store"
    if not is_post:
        response["Refresh"] = seconds
    return response


def _fields_to_resend(request: HttpRequest) -> list[tuple[str, str]]:
    """None of a form with a file or a password, which no page may hold, or of another site's form."""
    length = request.META.get("CONTENT_LENGTH", "")
    is_small = length.isdecimal() and len(length) < 20 and int(length) <= _LARGEST_ECHO
    if not is_small or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return []
    if request.FILES or any("password" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]
