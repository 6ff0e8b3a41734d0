"""A player's lists, and their bin."""

from urllib.parse import parse_qsl
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from armybuilder.lists import writer
from armybuilder.lists.access import editable_list_or_404, viewed_or_404
from armybuilder.lists.edits.settings import Settings
from armybuilder.lists.filters import ListFilters
from armybuilder.lists.models import BIN_LIFE, ArmyList
from armybuilder.lists.tags import set_tags, tags_in
from catalog.views.visitors import HtmxRequest

PAGE_SIZE = 20


@require_safe
@vary_on_headers("HX-Request")
def my_lists(request: HtmxRequest) -> HttpResponse:
    filters = ListFilters(request.GET, ArmyList.objects.of(request.visitor.player_id))
    found = (
        filters.found()
        .select_related("revision__game", "event")
        .prefetch_related("results", "tags", "entries")
    )
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    is_live = request.htmx and not request.htmx.history_restore_request
    return render(
        request,
        "lists/mine.html#results" if is_live else "lists/mine.html",
        {"filters": filters, "page": page},
    )


@require_POST
def rename(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    sent = {key: request.POST[key] for key in ("name", "was-name") if key in request.POST}
    if sent.get("was-name") == army_list.name:
        sent["was-name"] = army_list.newest().army.name  # A list with no name is shown under a stand-in.
    try:
        writer.apply(army_list, Settings(sent))
        # Tags that were left as they were shown must not undo another device's.
        if "tags" in request.POST and request.POST["tags"] != request.POST.get("was-tags"):
            set_tags(army_list, tags_in(request.POST["tags"]))
    except writer.RefusedError as refusal:
        messages.error(request, str(refusal))
    return _back(request)


def _back(request: HtmxRequest) -> HttpResponse:
    """To the same page and filters, for one who tags or deletes several lists in a row."""
    return redirect(reverse("lists:mine", query=dict(parse_qsl(request.POST.get("shown", "")[:2000]))))


@require_POST
def copy(request: HtmxRequest, list_id: UUID | None = None, token: str | None = None) -> HttpResponse:
    viewed = viewed_or_404(request, list_id, token)
    event = None if viewed.is_shared else viewed.army_list.event  # A link to a list is no invitation.
    try:
        copied = writer.copy(request.visitor.claim(), viewed.version.revision, viewed.evaluation.army, event)
    except writer.RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("lists:mine")
    if not viewed.is_shared:
        set_tags(copied, (tag.name for tag in viewed.army_list.tags.all()))
    messages.success(request, f"This is your copy, “{copied}”.")
    return redirect(copied)


def _in_or_out_of_the_bin(request: HtmxRequest, list_id: UUID) -> ArmyList:
    """Another tab may have moved it already, and then the player has what they asked for."""
    return get_object_or_404(ArmyList, pk=list_id, owner_id=request.visitor.player_id)


@require_POST
def delete(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = _in_or_out_of_the_bin(request, list_id)
    if army_list.deleted_at is None:
        writer.move_to_bin(army_list)
    messages.success(request, f"“{army_list}” is in the bin, where it stays for {BIN_LIFE.days} days.")
    for entry in army_list.entries.select_related("event").only("army_list", "event__name"):
        messages.info(request, f"{entry.event} keeps the copy that you handed in.")
    return _back(request)


@require_safe
def bin_page(request: HtmxRequest) -> HttpResponse:
    lists = ArmyList.objects.of(request.visitor.player_id, binned=True).select_related("revision__game")
    page = Paginator(lists.order_by("-deleted_at"), PAGE_SIZE).get_page(request.GET.get("page"))
    days_left = [
        max((each.deleted_at + BIN_LIFE - timezone.now()).days + 1, 0) for each in page if each.deleted_at
    ]
    return render(
        request,
        "lists/bin.html",
        {"page": page, "binned": list(zip(page, days_left, strict=True)), "days": BIN_LIFE.days},
    )


@require_POST
def undelete(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = _in_or_out_of_the_bin(request, list_id)
    writer.take_from_bin(army_list)
    messages.success(request, f"“{army_list}” is back.")
    return redirect("lists:mine")


@require_POST
def destroy(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id, binned=True)
    writer.destroy(army_list)
    messages.success(request, f"“{army_list}” is deleted for good.")
    return redirect("lists:bin")
