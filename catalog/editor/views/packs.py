"""Packs in and out."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from catalog.editor.views.access import draft_or_404
from catalog.editor.views.items import page_or_form
from catalog.editor.views.uploads import carried, download, received
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.changes import find_changes
from catalog.formats.packs.files import LARGEST_PACK, read_pack, write_pack
from catalog.formats.packs.json_schema import pack_json_schema
from catalog.games import own_games
from catalog.games.drafts import draft_as_pack
from catalog.games.rulebooks import pack_of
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
    if request.method == "POST":
        try:
            data, name = received(request, LARGEST_PACK)
            pack, owner_id = read_pack(data, name), request.visitor.claim()
            if "apart" in request.POST:
                pack = own_games.renamed(pack, own_games.free_game_id(pack.id, owner_id))
            with transaction.atomic():
                game = own_games.find_game(pack.id, owner_id)
                draft = draft_as_pack(game) if game else pack
                # Replacing a draft loses what only it has, so the owner sees that first.
                if draft == pack or request.POST.get("seen") == draft.content_hash():
                    game = own_games.import_pack(pack, owner_id)
                    messages.success(request, f"Imported and published as revision {game.current}.")
                    return redirect("editor:game", game.handle)
            context |= {"game": game, "changes": find_changes(draft, pack), "seen": draft.content_hash()}
            context["previewed"] = carried(data, name)
        except BadInputError as error:
            context["error"] = str(error)
    return render(request, "editor/import.html", context, status=400 if "error" in context else 200)
