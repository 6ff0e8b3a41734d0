"""An event's two links: the players' invitation, and the one that makes another organiser."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.events import organising
from armybuilder.events.access import organised_or_404
from armybuilder.events.forms import OrganiserForm
from armybuilder.events.models import Event
from armybuilder.lists.writer import RefusedError
from armybuilder.qr import qr_svg
from catalog.views.visitors import HtmxRequest


def _link(request: HtmxRequest, route: str, token: str) -> dict[str, str]:
    address = request.build_absolute_uri(reverse(route, args=[token]))
    return {"address": address, "qr": qr_svg(address)}


def invitation_of(request: HtmxRequest, event: Event) -> dict[str, str]:
    return _link(request, "enter:invitation", event.token)


@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: HtmxRequest, event_id: UUID) -> HttpResponse:
    event = organised_or_404(request, event_id)
    if request.method != "POST":
        return render(request, "events/invite.html", {"event": event, **invitation_of(request, event)})
    organising.renew_invitation(event)
    messages.success(request, "This is the new link. The old one no longer works.")
    return redirect("events:invite", event_id)


@require_http_methods(["GET", "HEAD", "POST"])
def organisers(request: HtmxRequest, event_id: UUID) -> HttpResponse:
    event = organised_or_404(request, event_id)
    found = list(event.organisers.all())
    own = next((each for each in found if each.player_id == request.visitor.player_id), None)
    if request.method != "POST":
        context = {"event": event, "organisers": found, "own": own}
        link = _link(request, "events:accept", event.organiser_token)
        return render(request, "events/organisers.html", {**context, **link})
    if "renew" in request.POST:
        organising.renew_organiser_link(event)
        messages.success(request, "This is the new link. The old one no longer works.")
    elif leaving := next((each for each in found if str(each.pk) == request.POST.get("remove")), None):
        try:
            organising.remove_organiser(event, leaving, request.visitor.claim())
        except RefusedError as refusal:
            messages.error(request, str(refusal))
        else:
            if leaving is own:
                messages.success(request, f"You no longer organise {event}.")
                return redirect("events:mine")
            messages.success(request, f"{leaving} no longer organises this event.")
    return redirect("events:organisers", event_id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def accept(request: HtmxRequest, organiser_token: str) -> HttpResponse:
    """Opening the link changes nothing, since a chat opens it to draw its preview."""
    event = Event.objects.with_game().filter(organiser_token=organiser_token).first()
    if event is None:
        return render(request, "events/accept.html", status=404)
    if event.is_organised_by(request.visitor.player_id):
        messages.success(request, "You organise this event already. That link is for someone else.")
        return redirect(event)
    initial = {"name": request.user.get_username()}
    form = OrganiserForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            organising.add_organiser(event, request.visitor.claim(), form.cleaned_data["name"])
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "You now organise this event too.")
            return redirect(event)
    return render(
        request, "events/accept.html", {"event": event, "form": form}, status=400 if form.errors else 200
    )
