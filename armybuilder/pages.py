"""The pages that belong to no one area."""

from django.db import DatabaseError
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.lists.models import ArmyList
from catalog.formats.battlescribe.suggestion import suggestion
from catalog.models import Game
from catalog.views.visitors import HtmxRequest

RECENT_LISTS = 4


@require_safe
def home(request: HtmxRequest) -> HttpResponse:
    player_id = request.visitor.player_id
    games = Game.objects.listed_for(player_id).published()
    context = {
        "games": sorted(games, key=lambda game: game.origin != Game.Origin.BUNDLED),
        "suggestion": suggestion(),
        "lists": ArmyList.objects.of(player_id).select_related("revision__game")[:RECENT_LISTS],
    }
    return render(request, "home.html", context)


@require_safe
def health(request: HtmxRequest) -> HttpResponse:
    try:
        is_ready = Game.objects.published().exists()
    except DatabaseError:
        is_ready = False
    return HttpResponse("ok" if is_ready else "not ready", "text/plain", 200 if is_ready else 503)
