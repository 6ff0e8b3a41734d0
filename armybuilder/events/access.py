"""The gates of an event's pages. What is not the visitor's to read is simply not found."""

import re
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from armybuilder.events.models import Entry, Event
from catalog.views.visitors import HtmxRequest

_LIST_ADDRESS = re.compile(r"/events/join/([\w-]{16,32})/lists/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")


def organised_or_404(request: HtmxRequest, event_id: UUID) -> Event:
    return get_object_or_404(Event.objects.organised_by(request.visitor.player_id).with_game(), pk=event_id)


def invited_or_404(token: str) -> Event:
    return get_object_or_404(Event.objects.with_game(), token=token)


def may_read_all(request: HtmxRequest, event: Event) -> bool:
    """For one who has the invitation."""
    return event.is_revealed or event.is_organised_by(request.visitor.player_id)


def readable_or_404(request: HtmxRequest, token: str, entry_id: UUID) -> Entry:
    """Until the reveal, a list is for its player and the organisers."""
    event = invited_or_404(token)
    entry = get_object_or_404(event.entries, pk=entry_id)
    is_own = entry.player_id is not None and entry.player_id == request.visitor.player_id
    if not (is_own or may_read_all(request, event)):
        raise Http404
    return entry


def linked_or_404(request: HtmxRequest, text: str) -> Entry:
    """By a list's address, as a player pastes it."""
    if found := _LIST_ADDRESS.search(text):
        return readable_or_404(request, found[1], UUID(found[2]))
    raise Http404
