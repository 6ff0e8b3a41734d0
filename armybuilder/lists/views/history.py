"""A list's past, and previews of what an update would make of it."""

import secrets
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.lists import writer
from armybuilder.lists.access import editable_list_or_404, version_or_404
from armybuilder.lists.differences import compare
from armybuilder.lists.updates import changes_between, destinations, moved
from catalog.games.rulebooks import rulebook_of
from catalog.rules import evaluate_army
from catalog.views.visitors import HtmxRequest

PAGE_SIZE = 50


@require_safe
def history(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    page = Paginator(army_list.versions.defer("choices"), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"army_list": army_list, "page": page, "is_thinned": page.paginator.count < army_list.version}
    return render(request, "lists/history.html", context)


@require_safe
def version(request: HtmxRequest, list_id: UUID, number: int) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    earlier = version_or_404(army_list, number)
    comparison = compare(writer.load(earlier).evaluation, writer.load(army_list.newest()).evaluation)
    context = {"army_list": army_list, "version": earlier, "comparison": comparison}
    return render(request, "lists/version.html", {**context, "token": secrets.token_hex(8)})


@require_safe
def update(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    newest = army_list.newest()
    offered = [] if army_list.event else destinations(newest.revision, army_list.owner_id)
    chosen = next(
        (each for each in offered if str(each.pk) == request.GET.get("to")), offered[0] if offered else None
    )
    context = {"army_list": army_list, "offered": offered, "chosen": chosen, "token": secrets.token_hex(8)}
    if chosen:
        context["comparison"] = compare(
            writer.load(newest).evaluation, evaluate_army(rulebook_of(chosen), moved(newest, chosen))
        )
        context["changes"] = changes_between(newest.revision, chosen)
    return render(request, "lists/update.html", context)
