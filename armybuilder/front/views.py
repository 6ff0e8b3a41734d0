from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST, require_safe

from armybuilder.front.cards import games_on_offer
from armybuilder.front.examples import example_of, has_example
from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from catalog.models import Game
from catalog.views.access import open_game_or_404
from catalog.views.visitors import HtmxRequest

RECENT_LISTS = 4


@require_safe
def home(request: HtmxRequest) -> HttpResponse:
    lists = ArmyList.objects.of(request.visitor.player_id).select_related("revision__game", "event")
    lists = lists.prefetch_related("results")
    context = {"lists": lists.defer("revision__report")[:RECENT_LISTS], **games_on_offer(request)}
    return render(request, "home.html", context)


@require_POST
def example(request: HtmxRequest, handle: str) -> HttpResponse:
    """Opens the player's own copy of it. Asking again finds that copy, until they change it."""
    opened = open_game_or_404(request, handle)
    if opened.game.origin != Game.Origin.BUNDLED or not has_example(opened.game.slug):
        raise Http404
    player_id = request.visitor.claim()
    list_id = UUID(bytes=salted_hmac("example", f"{player_id} {handle}").digest()[:16], version=4)
    try:
        army = example_of(opened.game.slug)
        return redirect(writer.create(player_id, opened.revision, army, "Opened the example", list_id))
    except writer.RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("home")


@require_POST
def forget_game(request: HtmxRequest, handle: str) -> HttpResponse:
    request.visitor.shared_games.remove(handle)
    messages.success(request, "That game is off your home page. Its link brings it back.")
    return redirect("home")
