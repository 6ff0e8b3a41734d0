from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.utils.http import parse_header_parameters


class Site(WSGIHandler):
    """Django reads Content-Type before any middleware runs, and a malformed one would be a server error."""

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        try:
            parse_header_parameters(environ.get("CONTENT_TYPE", ""))
        except (ValueError, LookupError, TypeError):
            environ["CONTENT_TYPE"] = "application/octet-stream"
        return super().__call__(environ, start_response)
