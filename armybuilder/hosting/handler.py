from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.utils.http import parse_header_parameters


class Site(WSGIHandler):
    """Reads every request as UTF-8, which is what browsers send.

    Django obeys a request's own charset before any middleware runs. An odd one is then a server
    error, or spells characters that no database accepts.
    """

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        try:
            kind, parameters = parse_header_parameters(environ.get("CONTENT_TYPE", ""))
        except (ValueError, LookupError, TypeError):
            kind, parameters = "", {}
        boundary = parameters.get("boundary", "")
        is_plain = boundary.isascii() and boundary.isprintable() and not set(boundary) & set('"\\')
        kind = kind.partition(";")[0]
        environ["CONTENT_TYPE"] = f'{kind}; boundary="{boundary}"' if boundary and is_plain else kind
        return super().__call__(environ, start_response)
