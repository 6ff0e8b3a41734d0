"""Ways to get a new list: from nothing, from a unit's page, or from a file."""

from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.lists import writer
from armybuilder.lists.edits.picks import Add
from armybuilder.lists.forms import NewListForm
from armybuilder.lists.models import ArmyList
from armybuilder.lists.opening import LARGEST_UPLOAD, open_list
from armybuilder.lists.page.builder import first_view
from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import one_line
from catalog.games.rulebooks import rulebook_of
from catalog.models import Game, Revision
from catalog.rules import title_of
from catalog.views.access import open_game_or_404
from catalog.views.visitors import HtmxRequest

MOST_DESTINATIONS = 12


@require_safe
def choose_game(request: HtmxRequest) -> HttpResponse:
    return render(
        request,
        "lists/choose_game.html",
        {"games": Game.objects.listed_for(request.visitor.player_id).published()},
    )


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
    data = request.POST if request.method == "POST" else None
    form = NewListForm(rulebook_of(revision), data, {**request.GET.dict(), "list_id": uuid4()})
    if form.is_valid():
        try:
            army_list = writer.create(
                request.visitor.claim(),
                revision,
                form.army(),
                "Started the list",
                form.cleaned_data["list_id"],
            )
            opened = _add_first_unit(army_list, request.GET.get("unit", ""))
        except writer.RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(army_list.get_absolute_url() + opened)
    context = {"form": form, "game": revision.game, "revision": revision}
    return render(request, "lists/new.html", context, status=400 if form.errors else 200)


def _add_first_unit(army_list: ArmyList, key: str) -> str:
    force = writer.load(army_list.newest()).evaluation.roster.forces[0]
    force = next(iter(force.forces), force)  # Where the game requires a force inside it, units go there.
    try:
        saved = writer.apply(army_list, Add({"holder": force.uid, "entry": key}), "first-unit")
    except writer.RefusedError:
        return first_view(force).query  # No unit was asked for, or this faction lacks it.
    return f"?open={saved.opens}" + (f"&force={force.uid}" if force.parent is not force.roster else "")


@require_safe
def add_to_list(request: HtmxRequest, handle: str) -> HttpResponse:
    """Asks which list a unit from the catalog goes into."""
    opened = open_game_or_404(request, handle)
    key = one_line(request.GET.get("unit", ""))
    row = opened.revision.index.filter(key=key, kind__in=["unit", "order"]).first()
    if row is None:
        raise Http404
    lists = ArmyList.objects.of(request.visitor.player_id).filter(revision__game=opened.game)
    places: list[dict[str, Any]] = []
    for army_list in lists[:MOST_DESTINATIONS]:
        forces = writer.LatestList(army_list, army_list.newest()).roster.all_forces()
        if able := [(force.uid, title_of(force)) for force in forces if force.menu.find(key)]:
            places.append({"list": army_list, "forces": able})
    query = request.GET.urlencode()
    if not places:
        return redirect(f"{redirect('lists:new', handle).url}?{query}")
    return render(
        request,
        "lists/add_to_list.html",
        {"game": opened.game, "row": row, "places": places, "query": query, "token": uuid4()},
    )


@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HtmxRequest) -> HttpResponse:
    error, text = "", request.POST.get("text", "")
    if request.method == "POST":
        upload = request.FILES.get("file")
        name = one_line(upload.name or "")[:120] if upload else "The pasted text"
        try:
            if not upload and not text.strip():
                raise BadInputError("Choose a file, or paste one.")
            # The mark overrules any encoding that pasted XML declares.
            data = upload.read(LARGEST_UPLOAD + 1) if upload else text.encode("utf-8-sig", "replace")
            opened = open_list(data, name, request.visitor.player_id)
            assert opened.revision is not None
            summary = f"Imported from {name}" if upload else "Imported from pasted text"
            army_list = writer.create(request.visitor.claim(), opened.revision, opened.army, summary)
        except (BadInputError, writer.RefusedError) as refusal:
            error = str(refusal)
        else:
            for note in opened.notes:
                messages.info(request, note.message)
            return redirect(army_list)
    return render(request, "lists/import.html", {"error": error, "text": text}, status=400 if error else 200)
