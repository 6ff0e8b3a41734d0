"""Refuses oversized and malformed requests before any view sees them."""

from fnmatch import fnmatchcase
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.utils.deprecation import MiddlewareMixin

from armybuilder.hosting.errors import error_page
from catalog.formats.text_files import size_text

MB = 2**20
LONGEST_ADDRESS = 8000
# By route, with * for anything. Any other request is held to DATA_UPLOAD_MAX_MEMORY_SIZE.
LARGEST_UPLOADS = {
    "catalog:import*": 100 * MB,
    "editor:read-book": 100 * MB,
    "accounts:restore": 100 * MB,
    "lists:import": 20 * MB,
    "enter:choose": 20 * MB,
    "events:enter": 20 * MB,
    "events:replace": 20 * MB,
    "editor:*": 20 * MB,
}
# Room for the rest of the form. A file just past its limit reaches its view, which can name it.
FORM_ROOM = MB


class ScreeningMiddleware(MiddlewareMixin):
    """PostgreSQL cannot hold or even look for a NUL character, so none gets past this."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
        if "\0" in request.path:
            raise Http404
        if len(request.path) + len(request.META.get("QUERY_STRING", "")) > LONGEST_ADDRESS:
            return error_page(request, 400, f"An address may have at most {LONGEST_ADDRESS:,} characters.")
        _drop_nuls(request.GET)
        return None

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        assert request.resolver_match is not None
        route, length = request.resolver_match.view_name, request.META.get("CONTENT_LENGTH") or "0"
        if not (length.isdecimal() and len(length) < 20):
            return error_page(request, 400, "The request does not say how long it is.")
        largest_form = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        upload = next((size for name, size in LARGEST_UPLOADS.items() if fnmatchcase(route, name)), 0)
        if upload and int(length) > upload + FORM_ROOM:
            return error_page(request, 413, f"An upload here may be at most {size_text(upload)}.")
        try:
            if not upload and int(length) > largest_form:
                raise RequestDataTooBig
            _drop_nuls(request.POST)
        except RequestDataTooBig:
            return error_page(request, 413, f"A form's text may come to at most {size_text(largest_form)}.")
        except TooManyFieldsSent:
            most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
            return error_page(request, 413, f"A form may have at most {most:,} fields.")
        except TooManyFilesSent:
            most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
            return error_page(request, 413, f"At most {most:,} files can be sent at once. Send a zip.")
        except (MultiPartParserError, ValueError, LookupError):
            return error_page(request, 400, "The form arrived damaged.")
        return None


def _drop_nuls(fields: QueryDict) -> None:
    if any("\0" in text for name, values in fields.lists() for text in (name, *values)):
        sent = list(fields.lists())
        fields._mutable = True
        fields.clear()
        for name, values in sent:
            fields.setlist(name.replace("\0", ""), [value.replace("\0", "") for value in values])
        fields._mutable = False
