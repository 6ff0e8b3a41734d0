"""Packs in and out."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_safe

from catalog.editor.views.access import draft_or_404
from catalog.editor.views.items import page_or_form
from catalog.editor.views.uploads import carried, download, received
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.changes import find_changes
from catalog.formats.packs.files import LARGEST_PACK, read_pack, write_pack
from catalog.formats.packs.json_schema import pack_json_schema
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.schema import Pack
from catalog.games import own_games
from catalog.games.changing import change_draft
from catalog.games.drafts import draft_as_pack
from catalog.games.history import Edit
from catalog.games.rewriting import StaleDraftError, snapshot
from catalog.games.rulebooks import pack_of
from catalog.models import Game
from catalog.views.access import open_game_or_404
from catalog.views.visitors import HtmxRequest

_YAML = "application/yaml; charset=utf-8"


@require_safe
def json_schema(request: HtmxRequest) -> HttpResponse:
    return JsonResponse(pack_json_schema(), json_dumps_params={"indent": 2, "ensure_ascii": False})


@require_safe
def export_published(request: HtmxRequest, handle: str) -> HttpResponse:
    opened = open_game_or_404(request, handle)
    if not opened.is_pack:
        raise Http404
    return download(write_pack(pack_of(opened.revision)), _YAML, f"{opened.game.slug}.yaml")


@require_safe
def export_draft(request: HtmxRequest, handle: str) -> HttpResponse:
    draft = draft_or_404(request, handle)
    return download(write_pack(draft.pack), _YAML, f"{draft.game.slug}.yaml")


@page_or_form
def import_page(request: HtmxRequest) -> HttpResponse:
    context: dict[str, Any] = {"text": request.POST.get("text", "")}
    status = 200
    if request.method == "POST":
        try:
            data, name = received(request, LARGEST_PACK)
            pack, owner_id = read_pack(data, name, as_draft=True), request.visitor.claim()
            game = own_games.find_game(pack.id, owner_id)
            if "apart" in request.POST or game is None or not own_games.is_writable(game, owner_id):
                return _imported(request, own_games.import_as_new(pack, owner_id), pack, "as a draft")
            is_answered = "seen" in request.POST
            if is_answered and _replace(game, pack, name, request.POST["seen"]):
                return _imported(request, game, pack, "in place of the draft")
            draft, status = draft_as_pack(game), 409 if is_answered else 200
            context |= {"game": game, "changes": find_changes(draft, pack), "seen": draft.content_hash()}
            context |= {"previewed": carried(data, name), "is_stale": is_answered}
        except BadInputError as error:
            context["error"], status = str(error), 400
    return render(request, "editor/import.html", context, status=status)


def _replace(game: Game, pack: Pack, name: str, seen: str) -> bool:
    """Unless the draft is no longer the one that the author was asked about."""
    try:
        change_draft(game, snapshot(game, seen), pack, Edit(f"Imported {name}"))
    except StaleDraftError:
        return False
    return True


def _imported(request: HtmxRequest, game: Game, pack: Pack, how: str) -> HttpResponse:
    count = len(find_mistakes(pack))
    advice = (
        f"It has {count:,} mistake{pluralize(count)} to mend first."
        if count
        else "Publish it when you choose."
    )
    messages.success(request, f"Imported {how}, and not published. {advice}")
    return redirect("editor:game", game.handle)
