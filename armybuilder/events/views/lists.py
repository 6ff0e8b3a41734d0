"""What an organiser does with one list: approving it, returning it, or entering it for a player."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.views.decorators.http import require_http_methods

from armybuilder.events import entries
from armybuilder.events.access import organised_or_404
from armybuilder.events.forms import DecisionForm, ListForm
from armybuilder.events.models import Entry, Event
from armybuilder.events.opening import open_for
from armybuilder.events.views.revealed import sheet_of
from armybuilder.lists.opening import LARGEST_UPLOAD, OpenedList
from armybuilder.lists.writer import RefusedError
from armybuilder.play.opponents import remarks_on
from catalog.formats.bad_input import BadInputError
from catalog.views.visitors import HtmxRequest

_LONGEST_NEWS = 600  # A message travels in a cookie.


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HtmxRequest, event_id: UUID, entry_id: UUID) -> HttpResponse:
    event = organised_or_404(request, event_id)
    entry = event.entries.filter(pk=entry_id).first()
    if entry is None:
        messages.error(request, "That list has been withdrawn.")
        return redirect(event)
    form = DecisionForm(
        request.POST if request.method == "POST" else None, initial={"comment": entry.comment}
    )
    if form.is_valid():
        try:
            return _decide(request, event, entry, form)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    context = sheet_of(request, entry, event) | {"form": form}
    return render(request, "events/review.html", context, status=409 if form.errors else 200)


def _decide(request: HtmxRequest, event: Event, entry: Entry, form: DecisionForm) -> HttpResponse:
    data = form.cleaned_data
    if data["decision"] == "remove":
        entries.remove(entry, data["number"])
        messages.success(request, f"{entry}’s list is out of the event.")
        return redirect(event)
    status = Entry.Status(data["decision"])
    entries.decide(entry, data["number"], data["rules_version"], status, data["comment"])
    shown = request.POST.get("show", "")
    if shown in Entry.Status.values:
        messages.success(request, f"{entry}’s list is {status.label.lower()}.")
        return redirect(f"{event.get_absolute_url()}?show={shown}")
    return redirect(f"{event.get_absolute_url()}#list-{entry.pk}")


@require_http_methods(["GET", "HEAD", "POST"])
def enter(request: HtmxRequest, event_id: UUID, entry_id: UUID | None = None) -> HttpResponse:
    event = organised_or_404(request, event_id)
    old = get_object_or_404(event.entries, pk=entry_id) if entry_id else None
    initial = {"name": old.player_name, "number": old.number} if old else {}
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm(initial=initial)
    if form.is_valid():
        try:
            return _enter(request, event, form, old)
        except (BadInputError, RefusedError) as refusal:
            form.add_error(None, str(refusal))
    context = {"event": event, "form": form, "entry": old}
    return render(request, "events/enter.html", context, status=400 if form.errors else 200)


def _enter(request: HtmxRequest, event: Event, form: ListForm, old: Entry | None) -> HttpResponse:
    opened = _opened(request, event, form)
    if old:
        old.number = form.cleaned_data["number"] or 0  # As the organiser saw it.
    name = form.cleaned_data["name"]
    entry = entries.enter_for(event, name, opened.army, opened.revision or event.revision, old)
    news = [f"{entry}’s list is entered.", *remarks_on(opened)]
    if event.entries.filter(player_name__iexact=entry.player_name).count() > 1:
        news.insert(1, "Another list is in under that name.")
    messages.success(request, Truncator("\n".join(news)).chars(_LONGEST_NEWS))
    return redirect("events:review", event.pk, entry.pk)


def _opened(request: HtmxRequest, event: Event, form: ListForm) -> OpenedList:
    if file := form.cleaned_data["file"]:
        data, source = file.read(LARGEST_UPLOAD + 1), file.name
    else:
        # The mark overrules any encoding that pasted XML declares.
        data, source = form.cleaned_data["text"].encode("utf-8-sig", "replace"), "The pasted text"
    return open_for(event, data, source, request.visitor.player_id)
