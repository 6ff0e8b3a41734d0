"""Spreadsheets in and out."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from catalog.editor.draft import Draft
from catalog.editor.views.access import draft_or_404
from catalog.editor.views.items import page_or_form
from catalog.editor.views.uploads import carried, download, received
from catalog.formats.bad_input import BadInputError
from catalog.formats.spreadsheets.cells import LARGEST_FILE
from catalog.formats.spreadsheets.columns import KINDS
from catalog.formats.spreadsheets.exporting import CONTENT_TYPES, write_spreadsheet, written_columns
from catalog.formats.spreadsheets.plan import Plan, plan_import
from catalog.games.drafts import store_draft
from catalog.games.own_games import editing
from catalog.views.visitors import HtmxRequest


@page_or_form
def page(request: HtmxRequest, handle: str) -> HttpResponse:
    draft, status = draft_or_404(request, handle), 200
    context: dict[str, Any] = {"draft": draft, "text": request.POST.get("text", "")}
    if request.method == "POST":
        try:
            data, name = received(request, LARGEST_FILE)
            plan = plan_import(draft.pack, data, name)
            is_accepted = "seen" in request.POST and not plan.errors
            if is_accepted and _write(draft, plan, request.POST["seen"]):
                messages.success(request, f"Imported into the draft: {plan.summary[:600]}.")
                return redirect(draft.url("part", plan.rows[-1].kind))
        except BadInputError as error:
            context["error"], status = str(error), 400
        else:
            context |= {"plan": plan, "previewed": carried(data, name), "is_stale": is_accepted}
            status = 400 if plan.errors else 409 if is_accepted else 200
    for kind in KINDS:
        context[f"{kind}_heads"] = [column.head for column in written_columns(draft.pack, kind)]
    context |= {"kinds": KINDS, "extensions": list(CONTENT_TYPES)}
    return render(request, "editor/spreadsheet.html", context, status=status)


def _write(draft: Draft, plan: Plan, seen: str) -> bool:
    """Writes the plan, unless the draft is no longer the one that was previewed."""
    with editing(draft.game):
        if is_fresh := seen == draft.pack.content_hash() == Draft(draft.game).pack.content_hash():
            store_draft(draft.game, plan.pack)
    return is_fresh


@require_safe
def export(request: HtmxRequest, handle: str, kind: str, extension: str) -> HttpResponse:
    draft = draft_or_404(request, handle)
    if kind not in KINDS or extension not in CONTENT_TYPES:
        raise Http404
    is_template = "template" in request.GET
    content = write_spreadsheet(draft.pack, kind, extension, heads_only=is_template)
    name = f"{draft.game.slug}-{kind}{'-template' if is_template else ''}.{extension}"
    return download(content, CONTENT_TYPES[extension], name)
