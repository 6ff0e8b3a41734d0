"""The grid of which detachment types may take which special orders."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from catalog.editor import edits
from catalog.editor.draft import Draft
from catalog.editor.forms.base import fingerprint
from catalog.editor.parts import PARTS
from catalog.editor.views.access import draft_or_404
from catalog.editor.views.items import page_or_form
from catalog.games.rewriting import StaleDraftError
from catalog.views.visitors import HtmxRequest


def _state(draft: Draft) -> str:
    orders = [(order.id, order.detachment_types) for order in draft.pack.special_orders]
    return fingerprint([orders, [each.id for each in draft.pack.detachment_types]])


def _save(request: HtmxRequest, saved: Draft) -> None:
    with edits.editing(saved, saved.only) as (draft, step):
        if request.POST.get("seen") != _state(draft):
            raise StaleDraftError
        step.description = "Changed the eligibility grid"
        types = list(draft.game.detachment_types.all())
        for row in draft.game.special_orders.prefetch_related("detachment_types"):
            ticked = request.POST.getlist(f"order-{row.slug}")
            if set(ticked) != {each.slug for each in row.detachment_types.all()}:
                row.detachment_types.set([each for each in types if each.slug in ticked])


@page_or_form
def grid(request: HtmxRequest, handle: str) -> HttpResponse:
    draft, is_stale = Draft(draft_or_404(request, handle).game, PARTS["special_orders"]), False
    if request.method == "POST":
        try:
            _save(request, draft)
        except StaleDraftError:
            is_stale = True
        else:
            messages.success(request, "Saved.")
            return redirect(request.path)
    rows = [
        (order, request.POST.getlist(f"order-{order.id}") if is_stale else order.detachment_types)
        for order in draft.pack.special_orders
    ]
    context = {"draft": draft, "rows": rows, "state": _state(draft), "is_stale": is_stale}
    return render(request, "editor/eligibility.html", context, status=409 if is_stale else 200)
