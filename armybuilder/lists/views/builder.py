"""The builder's page, and the one view that every edit goes through."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.lists import writer
from armybuilder.lists.access import editable_list_or_404
from armybuilder.lists.edits import EDITS
from armybuilder.lists.edits.base import InvalidEditError
from armybuilder.lists.edits.write_ins import WriteInForm
from armybuilder.lists.models import ArmyList
from armybuilder.lists.page.builder import Builder, View, first_view
from catalog.rules import ForceNode
from catalog.views.visitors import HtmxRequest


def open_builder(request: HtmxRequest, list_id: UUID) -> Builder:
    army_list = editable_list_or_404(request, list_id)
    return Builder(army_list, writer.load(army_list.newest()), View.read(request.GET))


@never_cache
@require_safe
def builder(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    return render_builder(request, open_builder(request, list_id))


@require_safe
def add_panel(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    """Loads apart from an edit's response, because a big game offers hundreds of units."""
    return render(request, "lists/add_panel.html#add_sections", {"b": open_builder(request, list_id)})


@require_POST
def edit(request: HtmxRequest, list_id: UUID, action: str) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    if action not in EDITS:
        raise Http404
    # A button says what it is about in its address, so that one form can serve them all.
    sent = {**request.GET.dict(), **request.POST.dict()}
    view = View.read(
        {name.removeprefix("view-"): value for name, value in sent.items() if name.startswith("view-")}
    )
    try:
        apply = writer.apply_slow if EDITS[action].is_slow else writer.apply
        saved = apply(army_list, EDITS[action](sent), _request_key(action, sent))
    except writer.RefusedError as refusal:
        return render_refusal(request, editable_list_or_404(request, list_id), view, refusal)
    if isinstance(made := saved.evaluation.nodes.get(saved.opens), ForceNode):
        saved, view = replace(saved, opens=""), first_view(made)
    page = Builder(army_list, saved, view)
    if request.htmx:
        return render_builder(request, page, saved.version.summary if saved.is_new else "")
    if saved.is_new:
        messages.success(request, saved.version.summary)
    return redirect(page.url + page.view.query)


def _request_key(action: str, sent: Mapping[str, object]) -> str:
    """A page's forms share one token, so the key also covers what was asked."""
    if not sent.get("request"):
        return ""
    asked = sorted(
        (name, value) for name, value in sent.items() if name not in ("csrfmiddlewaretoken", "seen")
    )
    asked = [pair for pair in asked if not pair[0].startswith("view-")]
    return hashlib.sha256(repr((action, asked)).encode(errors="replace")).hexdigest()


def render_refusal(
    request: HtmxRequest, army_list: ArmyList, view: View, refusal: writer.RefusedError
) -> HttpResponse:
    page = Builder(army_list, writer.load(army_list.newest()), view)
    is_invalid = isinstance(refusal, InvalidEditError)
    if (
        isinstance(refusal, InvalidEditError)
        and isinstance(refusal.form, WriteInForm)
        and page.detail.get("write_in")
    ):
        # A long form comes back as it was typed.
        refusal.form.auto_id = page.detail["write_in"].auto_id
        page.detail["write_in"] = refusal.form
    return render_builder(request, page, str(refusal), status=400 if is_invalid else 409)


def render_builder(request: HtmxRequest, page: Builder, notice: str = "", status: int = 200) -> HttpResponse:
    context = {"b": page, "notice": notice, "is_refusal": status != 200, "token": secrets.token_hex(8)}
    template = "lists/builder.html#regions" if request.htmx else "lists/builder.html"
    response = render(request, template, context, status=status)
    response["List-Version"] = page.version.number
    response["List-View"] = page.view.query
    return response
