from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.downloads import download
from armybuilder.lists.access import viewed_or_404
from armybuilder.sheets.sheet import make_sheet
from armybuilder.sheets.text import as_markdown, as_text
from catalog.visitors import HtmxRequest


@require_safe
def page(request: HtmxRequest, list_id: UUID | None = None, token: str | None = None) -> HttpResponse:
    viewed = viewed_or_404(request, list_id, token)
    return render(request, "sheets/page.html", {"viewed": viewed, "sheet": make_sheet(viewed.evaluation)})


@require_safe
def text(
    request: HtmxRequest, kind: str, list_id: UUID | None = None, token: str | None = None
) -> HttpResponse:
    sheet = make_sheet(viewed_or_404(request, list_id, token).evaluation)
    content = as_markdown(sheet) if kind == "md" else as_text(sheet)
    return download(content, "text/plain; charset=utf-8", sheet.title, kind, inline=True)
