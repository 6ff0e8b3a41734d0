"""Undoing and redoing the steps of a draft, and discarding it."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import resolve
from django.views.decorators.http import require_POST, require_safe

from catalog.editor.draft import Draft
from catalog.editor.parts import PARTS
from catalog.editor.views.access import draft_or_404, item_or_404, part_or_404
from catalog.editor.views.items import page_or_form
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.changes import find_changes
from catalog.games import changing, history, own_games
from catalog.games.rewriting import StaleDraftError
from catalog.games.rulebooks import pack_of
from catalog.views.visitors import HtmxRequest


@require_safe
def steps(request: HtmxRequest, handle: str) -> HttpResponse:
    draft = draft_or_404(request, handle)
    context = {"draft": draft, "steps": draft.game.steps.defer("patch").reverse(), "most": history.MOST_STEPS}
    return render(request, "editor/history.html", context)


@require_POST
def turn(request: HtmxRequest, handle: str, undo: bool) -> HttpResponse:
    draft, number = draft_or_404(request, handle), request.POST.get("step", "")
    try:
        step = int(number) if number.isdecimal() and len(number) < 18 else 0
        turned = changing.turn(draft.game, step, undo, request.POST.get("seen", ""))
    except BadInputError as error:
        messages.error(request, str(error))
        return redirect(draft.url("history"))
    what = f"{len(turned)} steps" if turned[1:] else str(turned[0])
    messages.success(request, f"{'Undone' if undo else 'Redone'}: {what}.")
    return redirect(_still_there(Draft(draft.game), request.POST.get("next", "")))


def _still_there(draft: Draft, address: str) -> str:
    """The page that the author was on or, if its item has just gone, the nearest to it."""
    home = draft.url("game")
    if not (address.startswith(home) and address.isprintable()):
        return home
    try:
        named = resolve(address.partition("?")[0]).kwargs
        if key := named.get("key") or named.get("within"):
            part = part_or_404(named["part"])
            home = draft.url("part", PARTS[part.parent or part.field].key)
            part = PARTS[part.parent] if "within" in named and part.parent else part
            item_or_404(Draft(draft.game, part, [key]), part, key)
    except Http404:
        return home
    return address


@page_or_form
def discard(request: HtmxRequest, handle: str) -> HttpResponse:
    draft = draft_or_404(request, handle)
    game, is_stale = draft.game, False
    if request.method == "POST" and game.current:
        try:
            own_games.discard_draft(game, request.POST.get("seen", ""))
        except StaleDraftError:
            is_stale = True
        else:
            messages.success(request, "The draft is as it was last published. Undo brings your changes back.")
            return redirect(draft.url("game"))
    changes = find_changes(pack_of(game.current), draft.pack) if game.current else []
    context = {"draft": draft, "changes": changes, "is_stale": is_stale}
    return render(request, "editor/discard.html", context, status=409 if request.method == "POST" else 200)
