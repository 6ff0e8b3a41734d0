"""Spreadsheets in and out."""

from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from catalog.editor.draft import Draft
from catalog.editor.parts import PARTS
from catalog.editor.views.access import draft_or_404
from catalog.editor.views.items import page_or_form
from catalog.editor.views.uploads import carried, download, received
from catalog.formats.bad_input import BadInputError
from catalog.formats.spreadsheets.cells import LARGEST_FILE
from catalog.formats.spreadsheets.exporting import (
    CONTENT_TYPES,
    write_game,
    write_spreadsheet,
    written_columns,
)
from catalog.formats.spreadsheets.kinds import GAME, SHEETS
from catalog.formats.spreadsheets.plan import Plan, plan_import
from catalog.formats.spreadsheets.planned import HeadsError
from catalog.formats.spreadsheets.taken_for import choices_in
from catalog.games import own_games
from catalog.views.visitors import HtmxRequest

_SALT = "catalog.editor.spreadsheet"
_PASTED = "The pasted text"
_OFFERED = ("units", "models", "options", "weapons", "limits")  # The rest are in the whole game's workbook.


@page_or_form
def page(request: HtmxRequest, handle: str) -> HttpResponse:
    draft, status = draft_or_404(request, handle), 200
    context: dict[str, Any] = {"draft": draft, "text": request.POST.get("text", "")}
    if request.method == "POST":
        try:
            if previewed := _previewed(request, draft):
                description = f"Imported {previewed['name']}"
                if own_games.accept(draft.game, previewed["proposal"], description):
                    messages.success(request, f"Imported into the draft: {previewed['summary']}.")
                    return redirect(previewed["next"])
            context |= _preview(request, draft) | {"is_stale": bool(previewed)}
        except BadInputError as error:
            context["error"] = str(error)
        is_wrong = "error" in context or context["plan"].errors
        status = 400 if is_wrong else 409 if context["is_stale"] else 200
    context["kinds"] = [
        (SHEETS[kind], [column.head for column in written_columns(draft.pack, kind)]) for kind in _OFFERED
    ]
    context["extensions"] = list(CONTENT_TYPES)
    return render(request, "editor/spreadsheet.html", context, status=status)


def _preview(request: HtmxRequest, draft: Draft) -> dict[str, Any]:
    """The plan rides in the form, so that accepting it reads neither the file nor the draft again."""
    data, name = received(request, LARGEST_FILE)
    context: dict[str, Any] = {"previewed": carried(data, name), "file": name}
    if name == _PASTED:  # It can still be mended after a second preview.
        context["text"] = data.decode(errors="replace")
    mark = draft.mark  # Before the draft is read: an edit in between then makes the preview stale.
    try:
        plan = plan_import(draft.pack, data, name, request.POST.dict())
    except HeadsError as error:
        return context | {"error": str(error), "sheets": error.sheets}
    if not plan.errors:
        proposed = {
            "game": draft.game.pk,
            "name": name,
            "choices": choices_in(plan.sheets),
            "proposal": own_games.propose(mark, draft.pack, plan.pack),
            "summary": plan.summary[:600],
            "next": _page_after(draft, plan),
        }
        context["proposed"] = signing.dumps(proposed, salt=_SALT, compress=True)
    rows = plan.errors or [row for row in plan.rows if not (plan.is_whole and row.verb == "Same")]
    is_changed = "proposed" in request.POST and "again" not in request.POST
    return context | {"plan": plan, "sheets": plan.sheets, "rows": rows, "is_changed": is_changed}


def _previewed(request: HtmxRequest, draft: Draft) -> dict[str, Any] | None:
    """What the author accepts, unless they have since said that a sheet or a column is something else."""
    try:
        previewed: dict[str, Any] = signing.loads(request.POST.get("proposed", ""), salt=_SALT)
    except signing.BadSignature:
        return None
    is_as_shown = all(request.POST.get(key, each) == each for key, each in previewed["choices"].items())
    is_accepted = is_as_shown and "again" not in request.POST and previewed["game"] == draft.game.pk
    return previewed if is_accepted else None


def _page_after(draft: Draft, plan: Plan) -> str:
    kinds = [(*SHEETS[row.kind].parents, row.kind)[0] for row in plan.rows]
    part = PARTS.get("units" if "units" in kinds else kinds[-1])
    return draft.url("part", part.key) if part and not plan.is_whole else draft.url("game")


@require_safe
def export(request: HtmxRequest, handle: str, kind: str, extension: str) -> HttpResponse:
    draft, is_template = draft_or_404(request, handle), "template" in request.GET
    sheet = next((each for each in SHEETS.values() if each.slug == kind), None)
    if not sheet or extension not in (["xlsx"] if kind == GAME else CONTENT_TYPES):
        raise Http404
    if kind == GAME:
        content = write_game(draft.pack, heads_only=is_template)
    else:
        content = write_spreadsheet(draft.pack, sheet.key, extension, heads_only=is_template)
    name = f"{draft.game.slug}-{kind}{'-template' if is_template else ''}.{extension}"
    return download(content, CONTENT_TYPES[extension], name)
