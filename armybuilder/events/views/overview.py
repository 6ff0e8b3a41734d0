"""A player's events, and the organisers' table of one."""

from collections import Counter
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.events import exports, jobs, organising
from armybuilder.events.access import organised_or_404
from armybuilder.events.models import Entry, Event
from armybuilder.events.views.organisers import invitation_of
from armybuilder.events.wording import rule_lines
from armybuilder.lists.models import ArmyList
from catalog.jobs.running import stand_in_if_need_be
from catalog.views.visitors import HtmxRequest

MOST_JOINED = 200
_FILTERS = {"": "All", "waiting": "To look at", "approved": "Approved", "returned": "Returned"}


@require_safe
def mine(request: HtmxRequest) -> HttpResponse:
    player_id, events = request.visitor.player_id, Event.objects.with_game()
    organised = (
        events.organised_by(player_id)
        .annotate(
            handed_in=Count("entries"),
            waiting=Count("entries", filter=Q(entries__status=Entry.Status.WAITING)),
        )
        .order_by("-created_at")
    )
    own = Entry.objects.filter(player_id=player_id) if player_id else Entry.objects.none()
    statuses = dict(own.values_list("event", "status"))
    building = ArmyList.objects.of(player_id).values("event")
    joined = events.filter(Q(pk__in=own.values("event")) | Q(pk__in=building))[:MOST_JOINED]
    labels = dict(Entry.Status.choices)
    context = {
        "organised": organised,
        "joined": [(each, labels.get(statuses.get(each.pk, ""), "Not handed in")) for each in joined],
    }
    return render(request, "events/mine.html", context)


@require_safe
def event(request: HtmxRequest, event_id: UUID) -> HttpResponse:
    try:
        found = organised_or_404(request, event_id)
    except Http404:  # Organisers do send players what is in their address bar.
        return render(request, "events/not_found.html", status=404)
    entries = exports.by_name(found.entries.defer("choices", "units"))
    counts = Counter(entry.status for entry in entries) | Counter({"": len(entries)})
    shown = request.GET.get("show", "") if request.GET.get("show", "") in _FILTERS else ""
    stale = sum(entry.rules_version != found.rules_version for entry in entries)
    context = {
        "event": found,
        "rules": rule_lines(found),
        "count": len(entries),
        "entries": [entry for entry in entries if shown in ("", entry.status)],
        "filters": [(key, label, counts[key]) for key, label in _FILTERS.items()],
        "shown": shown,
        "stale": stale,
        "job": jobs.judging_of(found) if stale else None,
        **({} if entries else invitation_of(request, found)),
    }
    return render(request, "events/event.html", context)


@require_POST
def judge(request: HtmxRequest, event_id: UUID) -> HttpResponse:
    """For when the job that a change began could not start, or failed."""
    found = organised_or_404(request, event_id)
    jobs.judge_again(found)
    stand_in_if_need_be()
    return redirect(found)


@require_http_methods(["GET", "HEAD", "POST"])
def reveal(request: HtmxRequest, event_id: UUID) -> HttpResponse:
    found = organised_or_404(request, event_id)
    if request.method != "POST":
        return render(request, "events/reveal.html", {"event": found})
    organising.reveal(found, is_revealed := "hide" not in request.POST)
    news = "The lists are revealed." if is_revealed else "The lists are hidden until you reveal them."
    messages.success(request, news)
    return redirect(found)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HtmxRequest, event_id: UUID) -> HttpResponse:
    found = organised_or_404(request, event_id)
    if request.method != "POST":
        return render(request, "events/delete.html", {"event": found, "count": found.entries.count()})
    organising.delete(found)
    messages.success(request, f"{found} is deleted.")
    return redirect("events:mine")
