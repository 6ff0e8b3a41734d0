"""Error pages that say the cause."""

from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def error_page(request: HttpRequest, status: int, cause: str = "") -> HttpResponse:
    return render(request, f"{status}.html", {"cause": cause}, status=status)


def too_many(request: HttpRequest, what: str, seconds: float) -> HttpResponse:
    minutes = ceil(seconds / 60)
    wait = "a minute" if minutes <= 1 else f"{minutes} minutes"
    response = error_page(request, 429, f"That was too many {what} in a short time. Try again in {wait}.")
    response["Retry-After"] = ceil(seconds)
    return response
