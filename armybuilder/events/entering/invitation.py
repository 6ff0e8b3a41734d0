"""The page that an organiser's link opens. It is the player's home for the event from then on."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.events import entries
from armybuilder.events.access import invited_or_404
from armybuilder.events.entering.standing import differs, entry_of
from armybuilder.events.models import Entry, Event
from armybuilder.events.wording import data_text, rule_lines
from armybuilder.lists.models import ArmyList
from armybuilder.lists.writer import RefusedError
from catalog.views.visitors import HtmxRequest

MOST_LISTS_SHOWN = 20


@never_cache
@require_safe
def invitation(request: HtmxRequest, token: str) -> HttpResponse:
    try:
        event, player_id = invited_or_404(token), request.visitor.player_id
    except Http404:
        return render(request, "events/not_found.html", {"is_invitation": True}, status=404)
    lists = ArmyList.objects.of(player_id).filter(event=event)
    context = {
        "event": event,
        "rules": rule_lines(event),
        "data": data_text(event.revision),
        "lists": lists.select_related("revision__game", "event").prefetch_related("results", "entries")[
            :MOST_LISTS_SHOWN
        ],
        "is_organiser": event.is_organised_by(player_id),
    }
    if entry := entry_of(event, player_id):
        context |= _about(entry, event)
    return render(request, "events/entering/invitation.html", context)


def _about(entry: Entry, event: Event) -> dict[str, Any]:
    source = ArmyList.objects.of(entry.player_id).filter(entries=entry, event=event).first()
    if source:
        source.event = event
    return {
        "entry": entry,
        "handed_in_at": event.time_text(entry.handed_in_at),
        "more_problems": entry.problems - len(entry.problem_texts),
        "source": source,
        "is_edited": source and differs(entry, event, source.newest().army),
    }


@require_POST
def withdraw(request: HtmxRequest, token: str) -> HttpResponse:
    event, player_id = invited_or_404(token), request.visitor.player_id
    try:
        if player_id and entries.withdraw(event, player_id):
            messages.success(request, "You have withdrawn. The event no longer has your list.")
        else:
            messages.info(request, "You have no list in this event.")
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect("enter:invitation", token)
