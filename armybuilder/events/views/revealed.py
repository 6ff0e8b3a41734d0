"""An event's lists, for whoever has the invitation and may read them."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_POST, require_safe

from armybuilder.events import exports
from armybuilder.events.access import invited_or_404, may_read_all, readable_or_404
from armybuilder.events.brought import factions_brought
from armybuilder.events.models import Entry, Event
from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from armybuilder.play.opponents import own_lists_against
from armybuilder.sheets.html import sheet_context
from armybuilder.sheets.preferences import choices_of, query
from catalog.views.visitors import HtmxRequest


@require_safe
def all_lists(request: HtmxRequest, token: str) -> HttpResponse:
    event = invited_or_404(token)
    if not may_read_all(request, event):
        return render(request, "events/hidden.html", {"event": event})
    entries = exports.by_name(event.entries.defer("choices", "problem_texts", "unchecked_texts", "comment"))
    context = {
        "event": event,
        "entries": entries,
        "factions": factions_brought(entries),
        "is_organiser": event.is_organised_by(request.visitor.player_id),
    }
    return render(request, "events/revealed.html", context)


def sheet_of(request: HtmxRequest, entry: Entry, event: Event) -> dict[str, object]:
    sheet = exports.sheet_of(entry, event, choices_of(request))
    return sheet_context(sheet) | {
        "event": event,
        "entry": entry,
        "symbols": static("img/symbols.svg"),
        "other_layout": query(request, layout="roster" if sheet.choices.compact else "compact"),
    }


@require_safe
def one_list(request: HtmxRequest, token: str, entry_id: UUID) -> HttpResponse:
    entry = readable_or_404(request, token, entry_id)
    return render(request, "events/list.html", sheet_of(request, entry, entry.event))


@require_POST
def copy(request: HtmxRequest, token: str, entry_id: UUID) -> HttpResponse:
    """Also how a player whose list an organiser entered comes to have it at the table."""
    entry = readable_or_404(request, token, entry_id)
    event = entry.event
    try:
        return redirect(writer.copy(request.visitor.claim(), event.revision, exports.army_of(entry, event)))
    except writer.RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect(entry)


@require_safe
def against(request: HtmxRequest, token: str, entry_id: UUID) -> HttpResponse:
    """The player says which of their lists faces this one. That which they handed in comes first."""
    entry = readable_or_404(request, token, entry_id)
    event, player_id = entry.event, request.visitor.player_id
    lists = own_lists_against(request, event.revision.game)
    own = event.entries.filter(player_id=player_id or 0, army_list__in=ArmyList.objects.of(player_id)).first()
    context: dict[str, object] = {"event": event, "entry": entry, "own": own, "lists": lists}
    if own and own.army_list and own.army_list.version == own.list_version:
        context["lists"] = [each for each in lists if each != own.army_list]
    elif own:
        context["own_version"] = f"?version={own.list_version}"
    return render(request, "events/against.html", context)
