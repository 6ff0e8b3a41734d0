"""Ways to get a new list: from nothing, from a unit's page, or from a text or a file."""

from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.front.cards import games_on_offer
from armybuilder.lists import pastes, writer
from armybuilder.lists.access import NOT_SHARED, shared_or_none
from armybuilder.lists.destinations import destination, owner_of
from armybuilder.lists.edits import EDITS
from armybuilder.lists.forms import NewListForm
from armybuilder.lists.models import ArmyList
from armybuilder.lists.opening import LARGEST_UPLOAD
from armybuilder.lists.page.builder import View, first_view
from armybuilder.lists.pastes import Paste
from armybuilder.lists.views.pasting import take
from catalog.formats.bad_input import BadInputError
from catalog.formats.list_texts.outline import is_list_text
from catalog.formats.text_files import decode, one_line
from catalog.games.rulebooks import rulebook_of
from catalog.models import IndexRow, Revision
from catalog.rules import Roster, faction_name, has_entry
from catalog.views.access import open_game_or_404
from catalog.views.visitors import HtmxRequest

MOST_DESTINATIONS = 12


@require_safe
def choose_game(request: HtmxRequest) -> HttpResponse:
    return render(request, "lists/choose_game.html", games_on_offer(request))


def _revision_to_build_on(request: HtmxRequest, handle: str) -> Revision:
    """The published one or, for a game's owner, the draft that `?revision=` names."""
    if not (content_hash := one_line(request.GET.get("revision", ""))):
        return open_game_or_404(request, handle).revision
    revision = get_object_or_404(
        Revision.objects.select_related("game"), game__handle=handle, content_hash=content_hash
    )
    if not revision.game.is_owned_by(request.visitor.player_id):
        raise Http404
    return revision


@require_http_methods(["GET", "HEAD", "POST"])
def new_list(request: HtmxRequest, handle: str) -> HttpResponse:
    revision = _revision_to_build_on(request, handle)
    rulebook, data = rulebook_of(revision), request.POST if request.method == "POST" else None
    key = one_line(request.GET.get("unit", ""))
    row = _unit_row(request, revision)
    initial = {**request.GET.dict(), "list_id": uuid4()}
    if row and not request.htmx and (owner := owner_of(rulebook, row, request.GET.get("faction", ""))):
        initial["faction"] = owner.key
    form = NewListForm(rulebook, data, initial, key)
    if form.is_valid() and not form.is_outdated:
        try:
            army_list = writer.create(
                request.visitor.claim(),
                revision,
                form.army(),
                "Started the list",
                form.cleaned_data["list_id"],
            )
        except writer.RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(army_list.get_absolute_url() + _opening(request, army_list, key, row).query)
    context = {
        "form": form,
        "game": revision.game,
        "revision": revision,
        "unit": row,
        "lacks_unit": row and not has_entry(form.faction, key),
    }
    return render(request, "lists/new.html", context, status=400 if form.errors else 200)


def _unit_row(request: HtmxRequest, revision: Revision) -> IndexRow | None:
    """A unit whose price differs by faction has a row for each price."""
    key, faction = (one_line(request.GET.get(name, "")) for name in ("unit", "faction"))
    rows = revision.index.filter(key=key, kind__in=["unit", "order"])
    return (rows.filter(factions__contains=f"|{faction}|").first() or rows.first()) if key else None


def _opening(request: HtmxRequest, army_list: ArmyList, key: str, row: IndexRow | None) -> View:
    """Adds the unit that the list was started for, if any, and says where the builder opens."""
    roster = writer.LatestList(army_list, army_list.newest()).roster
    ways = destination(roster, key).ways if key else []
    try:
        if ways:
            saved = writer.apply(army_list, EDITS[ways[0].edit](ways[0].fields), "first-unit")
            unit = saved.evaluation.nodes.get(saved.opens)
            is_in_first = unit is None or unit.force.uid == roster.forces[0].uid
            return View(open=saved.opens, force="" if unit is None or is_in_first else unit.force.uid)
        if row:
            faction = faction_name(roster.rulebook, roster.forces[0].faction)
            messages.warning(
                request, f"{row.name} is not a unit of {faction}, so the list starts without it."
            )
    except writer.RefusedError as refusal:
        messages.warning(request, str(refusal))
    return _first_view(roster)


def _first_view(roster: Roster) -> View:
    # Where the game requires a force inside the first, units go there.
    return first_view(next(iter(roster.forces[0].forces), roster.forces[0]))


def first_address(army_list: ArmyList) -> str:
    """Where the builder opens on a list that has just been started."""
    roster = writer.LatestList(army_list, army_list.newest()).roster
    return army_list.get_absolute_url() + _first_view(roster).query


@require_safe
def add_to_list(request: HtmxRequest, handle: str) -> HttpResponse:
    """Asks which list a unit from the catalog goes into."""
    opened = open_game_or_404(request, handle)
    row = _unit_row(request, opened.revision)
    if row is None:
        raise Http404
    lists = (
        ArmyList.objects.of(request.visitor.player_id)
        .filter(revision__game=opened.game)
        .select_related("event")
    )
    places: list[dict[str, Any]] = []
    for army_list in lists[:MOST_DESTINATIONS]:
        roster = writer.LatestList(army_list, army_list.newest()).roster
        owner = owner_of(roster.rulebook, row, request.GET.get("faction", ""))
        places.append({"list": army_list, **destination(roster, row.key, owner)._asdict()})
    query = request.GET.urlencode()
    if not places:
        return redirect(f"{redirect('lists:new', handle).url}?{query}")
    places.sort(key=lambda place: bool(place["note"]))
    return render(
        request,
        "lists/add_to_list.html",
        {"game": opened.game, "row": row, "places": places, "query": query, "token": uuid4()},
    )


@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HtmxRequest) -> HttpResponse:
    error, text = "", request.POST.get("text", "")
    if request.method == "POST":
        try:
            return _imported(request, text)
        except (BadInputError, writer.RefusedError) as refusal:
            error = str(refusal)
    elif again := pastes.kept(request.GET.get("again", "")):
        text = decode(again.data) if is_list_text(again.data) else ""
    return render(request, "lists/import.html", {"error": error, "text": text}, status=400 if error else 200)


def _imported(request: HtmxRequest, text: str) -> HttpResponse:
    if upload := request.FILES.get("file"):
        return take(request, Paste(upload.read(LARGEST_UPLOAD + 1), one_line(upload.name or "")[:120]))
    if not text.strip():
        raise BadInputError("Paste a list, or choose a file.")
    if len(text.split()) == 1 and "/shared/" in text:
        if (viewed := shared_or_none(text)) and viewed.link:
            return redirect(viewed.link)
        raise BadInputError(NOT_SHARED)
    # The mark overrules any encoding that pasted XML declares.
    return take(request, Paste(text.encode("utf-8-sig", "replace")))
