"""Links to a list, and its files."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.downloads import download
from armybuilder.lists import following, writer
from armybuilder.lists.access import editable_list_or_404, viewed_or_404
from armybuilder.qr import qr_svg
from catalog.formats.battlescribe.roster_writer import write_rosz
from catalog.formats.list_files import write_list_file, write_list_json
from catalog.formats.text_files import one_line
from catalog.views.visitors import HtmxRequest


@require_http_methods(["GET", "HEAD", "POST"])
def share(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    if request.method == "POST":
        try:
            following.catch_up(army_list)
            writer.share(army_list, frozen="frozen" in request.POST)
        except writer.RefusedError as refusal:
            messages.error(request, str(refusal))
        return redirect("lists:share", list_id)
    links = [
        {"link": link, "url": (url := request.build_absolute_uri(link.get_absolute_url())), "qr": qr_svg(url)}
        for link in army_list.links.select_related("frozen").defer("frozen__choices")
    ]
    has_live_link = any(link.frozen_id is None for link in army_list.links.all())
    return render(
        request, "lists/share.html", {"army_list": army_list, "links": links, "has_live_link": has_live_link}
    )


@require_POST
def revoke(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    writer.revoke(editable_list_or_404(request, list_id), one_line(request.POST.get("token", "")))
    messages.success(request, "That link no longer works.")
    return redirect("lists:share", list_id)


@require_safe
def export(
    request: HtmxRequest, kind: str, list_id: UUID | None = None, token: str | None = None
) -> HttpResponse:
    evaluation = viewed_or_404(request, list_id, token).evaluation
    army, revision = evaluation.roster.ruled, evaluation.rulebook.revision
    if kind == "rosz":
        if not evaluation.rulebook.system_id:
            raise Http404
        return download(write_rosz(evaluation), "application/zip", army.name, kind)
    if kind == "json":
        return download(write_list_json(army, revision), "application/json", army.name, kind)
    return download(write_list_file(army, revision), "application/yaml; charset=utf-8", army.name, kind)
