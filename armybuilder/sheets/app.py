"""What a browser needs in order to install the site, and to open a list with no signal."""

import hashlib
import json
import re
from functools import cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from armybuilder.sheets.assets import STATIC

# What the sheet and the table view load, beyond the files that the offline page names.
_KEPT_FILES = (
    "css/sheet.css",
    "css/sheet-compact.css",
    "css/sheet-page.css",
    "css/table-view.css",
    "fonts/Oswald-Medium.ttf",
    "js/outbox/store.js",
    "js/sheet.js",
    "js/table-view.js",
    *(f"js/{path.name}" for path in (STATIC / "js").glob("app-*.js")),
    *(f"js/table/{path.name}" for path in (STATIC / "js" / "table").glob("*.js")),
)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/app-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    fields = {
        "id": "/",
        "name": "Army Builder",
        "short_name": "Army Builder",
        "description": "Army lists for tabletop wargames, with a table view that needs no signal.",
        "start_url": reverse("lists:mine"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#f2ecdc",
        "theme_color": "#343c1b",
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_worker_script(), "text/javascript; charset=utf-8")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
def device(request: HttpRequest) -> HttpResponse:
    # The page for a lost database leads here, so it does not ask who is signed in.
    return HttpResponse(render_to_string("sheets/device.html"))


def _offline_page() -> str:
    # Made without the request, because the copy outlives a sign-out and so must be the same for everyone.
    return render_to_string("sheets/offline.html")


@cache
def _worker_script() -> str:
    """A browser replaces its worker when the script changes, as it does with the files' addresses."""
    page = _offline_page()
    named = re.findall(rf'"({re.escape(static(""))}[^"#]+)', page)
    site = {
        "version": hashlib.sha256(page.encode()).hexdigest()[:12],
        "offline": reverse("app:offline"),
        "files": sorted({*named, *map(static, _KEPT_FILES)}),
    }
    age, script = ((STATIC / "js" / name).read_text("utf-8") for name in ("app-age.js", "worker.js"))
    # Not every browser lets a worker import a module.
    return f"const SITE = {json.dumps(site)};\n{re.sub('(?m)^export ', '', age)}\n{script}"
