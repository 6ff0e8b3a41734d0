"""Ways to get a list for an event: from nothing, from a list of the player's, or from a text or a file."""

from uuid import UUID, uuid4, uuid5

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from armybuilder.events import entries, judging
from armybuilder.events.access import invited_or_404
from armybuilder.events.models import Event
from armybuilder.events.opening import open_for
from armybuilder.lists import writer
from armybuilder.lists.access import editable_list_or_404
from armybuilder.lists.forms import NewListForm
from armybuilder.lists.models import ArmyList
from armybuilder.lists.opening import LARGEST_UPLOAD
from armybuilder.lists.pastes import Paste
from armybuilder.lists.views.start import first_address
from catalog.display.amounts import total_text
from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import one_line
from catalog.games.rulebooks import rulebook_of
from catalog.models import Game
from catalog.rules import Code
from catalog.views.visitors import HtmxRequest

PAGE_SIZE = 20
_MOST_NOTES = 5


@require_http_methods(["GET", "HEAD", "POST"])
def new_list(request: HtmxRequest, token: str) -> HttpResponse:
    """The invitation opens the event's data to its holder, even where the game is private."""
    event, data = invited_or_404(token), request.POST if request.method == "POST" else None
    initial = {**request.GET.dict(), "list_id": uuid4()}
    form = NewListForm(rulebook_of(event.revision), data, initial, rules=event.rules)
    if form.is_valid() and not form.is_outdated:
        try:
            army_list = writer.create(
                request.visitor.claim(),
                event.revision,
                form.army(),
                "Started the list",
                form.cleaned_data["list_id"],
                event,
            )
        except writer.RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(first_address(army_list))
    context = {"form": form, "event": event}
    return render(request, "events/entering/new.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def choose_list(request: HtmxRequest, token: str) -> HttpResponse:
    event, error = invited_or_404(token), ""
    if request.method == "POST":
        try:
            return _next_step(_opened(request, event))
        except (BadInputError, writer.RefusedError) as refusal:
            error = str(refusal)
    own = ArmyList.objects.of(request.visitor.player_id).exclude(event=event)
    games = Game.objects.filter(pk__in=own.values("revision__game"))
    lists = own.filter(revision__game__in=[game for game in games if entries.is_for(event, game)])
    context = {
        "event": event,
        "page": Paginator(lists.select_related("event"), PAGE_SIZE).get_page(request.GET.get("page")),
        "error": error,
        "text": request.POST.get("text", ""),
    }
    return render(request, "events/entering/choose.html", context, status=400 if error else 200)


def _opened(request: HtmxRequest, event: Event) -> ArmyList:
    if upload := request.FILES.get("file"):
        paste = Paste(upload.read(LARGEST_UPLOAD + 1), one_line(upload.name or "")[:120])
    elif (text := request.POST.get("text", "")).strip():
        # The mark overrules any encoding that pasted XML declares.
        paste = Paste(text.encode("utf-8-sig", "replace"))
    else:
        raise BadInputError("Paste a list, or choose a file.")
    opened = open_for(event, paste.data, paste.source, request.visitor.player_id)
    revision = opened.revision or event.revision
    army_list = writer.create(request.visitor.claim(), revision, opened.army, paste.summary, event=event)
    # Whatever data it was built on, it is now on the event's.
    notes = [each for each in opened.notes if each.code not in (Code.OTHER_REVISION, Code.OLDER_REVISION)]
    for note in notes[:_MOST_NOTES]:
        messages.info(request, note.message)
    return army_list


@require_http_methods(["GET", "HEAD", "POST"])
def use_list(request: HtmxRequest, token: str, list_id: UUID) -> HttpResponse:
    """Shows what must change. The event then gets a copy to change, so the original stays as it is."""
    event, original = invited_or_404(token), editable_list_or_404(request, list_id)
    if original.event_id == event.pk:
        return _next_step(original)
    version = original.newest()
    if not entries.is_for(event, version.revision.game):
        raise Http404
    if request.method == "POST":
        summary = f"Copied from “{original}”, for {event}"
        try:
            # Asking again finds the same copy, until either list is changed.
            copy_id = uuid5(original.pk, str(event.pk))
            return _next_step(
                writer.create(original.owner_id, version.revision, version.army, summary, copy_id, event)
            )
        except writer.RefusedError as refusal:
            messages.error(request, str(refusal))
    evaluation = judging.judge(event, version.army, version.revision)
    own_total = writer.load(version).evaluation.total
    context = {
        "event": event,
        "original": original,
        "evaluation": evaluation,
        "total": total_text(evaluation),
        "old_total": own_total if own_total != evaluation.total else None,
    }
    return render(request, "events/entering/use.html", context)


def _next_step(army_list: ArmyList) -> HttpResponse:
    return redirect(army_list) if army_list.problems else redirect("enter:hand-in", army_list.pk)
