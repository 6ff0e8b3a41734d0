"""What every response tells the browser."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin
from whitenoise.middleware import WhiteNoiseFileResponse

# Browsers obey this in place of X-Frame-Options, so the site may frame its own pages.
FRAMING = "frame-ancestors 'self'"
POLICY = f"default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; {FRAMING}"
COMPRESSIBLE = ("text/", "image/svg+xml", "font/ttf")
UNLISTED = ("/lists/", "/shared/", "/accounts/", "/editor/", "/jobs/", "/events/", "/collection/")


class PolicyMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_debug_page = settings.DEBUG and response.status_code in (404, 500)
        # A browser's own PDF viewer has inline styles, as Django's debug pages do.
        is_pdf = response.get("Content-Type") == "application/pdf"
        response.setdefault("Content-Security-Policy", FRAMING if is_pdf or is_debug_page else POLICY)
        if request.path.startswith(UNLISTED):
            response.setdefault("X-Robots-Tag", "noindex")
        return response


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_whole_file = request.method == "GET" and response.status_code == 200
        is_compressible = response.get("Content-Type", "").startswith(COMPRESSIBLE)
        if isinstance(response, WhiteNoiseFileResponse) and is_whole_file and is_compressible:
            # Waitress closes the connection after an answer of unknown length, so this is not streamed.
            with response.file_to_stream as file:
                response = HttpResponse(file.read(), headers=response.headers)
        if response.streaming:
            # It is a zip or a picture, which gains nothing from compression or from nginx's buffer.
            response.setdefault("X-Accel-Buffering", "no")
            return response
        return super().process_response(request, response)
