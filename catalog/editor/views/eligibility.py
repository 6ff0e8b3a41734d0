"""The grid of which detachment types may take which special orders."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from catalog.editor.draft import Draft
from catalog.editor.forms.base import fingerprint
from catalog.editor.views.access import draft_or_404
from catalog.editor.views.items import page_or_form
from catalog.games.own_games import editing
from catalog.views.visitors import HtmxRequest


def _state(draft: Draft) -> str:
    orders = [(order.id, order.detachment_types) for order in draft.pack.special_orders]
    return fingerprint([orders, [each.id for each in draft.pack.detachment_types]])


@page_or_form
def grid(request: HtmxRequest, handle: str) -> HttpResponse:
    draft, is_stale = draft_or_404(request, handle), False
    if request.method == "POST":
        with editing(draft.game, "Changed the eligibility grid"):
            is_stale = request.POST.get("seen") != _state(draft)
            if not is_stale:
                types = list(draft.game.detachment_types.all())
                for row in draft.game.special_orders.all():
                    ticked = request.POST.getlist(f"order-{row.slug}")
                    row.detachment_types.set([each for each in types if each.slug in ticked])
                messages.success(request, "Saved.")
                return redirect(request.path)
    rows = [
        (order, request.POST.getlist(f"order-{order.id}") if is_stale else order.detachment_types)
        for order in draft.pack.special_orders
    ]
    context = {"draft": draft, "rows": rows, "state": _state(draft), "is_stale": is_stale}
    return render(request, "editor/eligibility.html", context, status=409 if is_stale else 200)
