"""A player's games: starting, sharing and deleting one."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from catalog.editor.draft import Draft
from catalog.editor.forms.games import CopyForm, SharingForm, StartForm
from catalog.editor.gaps import gap_count
from catalog.editor.views.access import draft_or_404, is_own_upload, may_edit, own_and_copyable
from catalog.editor.views.book_reading import BookReading
from catalog.editor.views.items import page_or_form
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.starter import starter_pack
from catalog.games import own_games
from catalog.models import Game
from catalog.views.access import open_game_or_404
from catalog.views.jobs import recent_jobs
from catalog.views.uploads import Upload
from catalog.views.visitors import HtmxRequest


@require_safe
def my_games(request: HtmxRequest) -> HttpResponse:
    own, to_copy = own_and_copyable(request)
    published = Game.objects.listed_for(request.visitor.player_id).published()
    uploads = [game for game in published if is_own_upload(request, game)]
    jobs = recent_jobs(request, Upload, BookReading)
    context = {"games": own, "uploads": uploads, "to_copy": to_copy, "jobs": jobs}
    return render(request, "editor/mine.html", context)


@page_or_form
def start(request: HtmxRequest) -> HttpResponse:
    form = StartForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        owner_id = request.visitor.claim()
        pack = starter_pack(own_games.free_game_id(form.cleaned_data["name"], owner_id), **form.cleaned_data)
        try:
            return redirect("editor:game", own_games.start_game(owner_id, pack).handle)
        except BadInputError as error:
            form.add_error(None, str(error))
    return render(request, "editor/start.html", {"form": form}, status=400 if form.errors else 200)


@page_or_form
def copy(request: HtmxRequest, handle: str) -> HttpResponse:
    opened = open_game_or_404(request, handle)
    if not opened.is_pack:
        raise Http404
    source = opened.game
    initial = {"name": f"{source.name[:110]} (my copy)"}
    form = CopyForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            game = own_games.copy_game(source, request.visitor.claim(), form.cleaned_data["name"])
        except BadInputError as error:
            form.add_error(None, str(error))
        else:
            return redirect("editor:game", game.handle)
    context = {"form": form, "source": source}
    return render(request, "editor/start.html", context, status=400 if form.errors else 200)


@require_safe
def overview(request: HtmxRequest, handle: str) -> HttpResponse:
    draft = draft_or_404(request, handle)
    sections = {
        heading: [(part, title, len(getattr(draft.pack, part.field))) for part, title in parts]
        for heading, parts in draft.sections.items()
    }
    return render(
        request, "editor/game.html", {"draft": draft, "sections": sections, "gaps": gap_count(draft)}
    )


@page_or_form
def sharing(request: HtmxRequest, handle: str) -> HttpResponse:
    """Staff come here too, by a shared game's link, to list it for the site."""
    is_staff = request.user.is_staff
    with transaction.atomic():
        game = get_object_or_404(Game, origin=Game.Origin.PLAYER, handle=handle)
        is_editor = may_edit(request, game)
        if not is_editor and not (is_staff and game.current_id and game.is_open_to(None)):
            raise Http404
        form = SharingForm(game, is_staff, request.POST if request.method == "POST" else None)
        if form.is_valid():
            game.visibility = form.cleaned_data["visibility"]
            game.save(update_fields=["visibility"])
            messages.success(request, f"Saved: {game.get_visibility_display().lower()}.")
            return redirect(request.path if is_editor or game.is_open_to(None) else "editor:mine")
    link = request.build_absolute_uri(game.get_absolute_url())
    context = {"draft": Draft(game), "form": form, "link": link, "is_visitor": not is_editor}
    return render(request, "editor/sharing.html", context, status=400 if form.errors else 200)


@page_or_form
def delete(request: HtmxRequest, handle: str) -> HttpResponse:
    game, refusal = get_object_or_404(Game, handle=handle), ""
    draft = None if is_own_upload(request, game) else draft_or_404(request, handle)
    if request.method == "POST":
        try:
            own_games.delete_game(game)
        except BadInputError as error:
            refusal = str(error)
        else:
            messages.success(request, f"Deleted: {game}")
            return redirect("editor:mine")
    context = {"game": game, "draft": draft, "refusal": refusal}
    return render(request, "editor/delete_game.html", context, status=409 if refusal else 200)
