"""A player's collections, a game at a time."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from armybuilder.collection import writer
from armybuilder.collection.access import address_of, collections_of, open_game, own_collection_or_404
from armybuilder.collection.models import HIGHEST_COUNT, Collection
from armybuilder.collection.page import Listing, summary_of
from armybuilder.collection.stock import Stock, stock_of
from armybuilder.collection.units import Units
from catalog.formats.bad_input import BadInputError
from catalog.views.access import games_of, open_game_or_404
from catalog.views.visitors import HtmxRequest


def _links(collections: list[Collection]) -> list[tuple[str, str]]:
    return [(str(open_game(each) or each), address_of(each)) for each in collections]


@require_safe
def home(request: HtmxRequest) -> HttpResponse:
    first = min(collections_of(request), key=lambda each: open_game(each) is None, default=None)
    if first is None:
        return choose_game(request)
    opened = open_game(first)
    return game(request, opened.handle) if opened else kept(request, first.pk)


@require_safe
def choose_game(request: HtmxRequest) -> HttpResponse:
    context = {"games": games_of(request), "collections": _links(list(collections_of(request)))}
    return render(request, "collection/choose_game.html", context)


@require_safe
@vary_on_headers("HX-Request")
def game(request: HtmxRequest, handle: str) -> HttpResponse:
    opened = open_game_or_404(request, handle)
    stock, collections = stock_of(request.visitor.player_id, opened.revision), list(collections_of(request))
    context = {
        "game": opened.game,
        "collection": next((each for each in collections if each.game_id == opened.game.pk), None),
        "collections": _links(collections),
        "listing": Listing(opened.rulebook, stock, request.GET.dict()),
        "summary": summary_of(stock),
        "highest": HIGHEST_COUNT,
    }
    is_live = request.htmx and not request.htmx.history_restore_request
    return render(request, "collection/game.html#results" if is_live else "collection/game.html", context)


@require_safe
def kept(request: HtmxRequest, collection_id: UUID) -> HttpResponse:
    """The counts of a game that has gone."""
    collection = own_collection_or_404(request, collection_id)
    if open_game(collection):
        return redirect(address_of(collection))
    stock = Stock(Units(), collection.holdings.all())
    context = {
        "collection": collection,
        "collections": _links(list(collections_of(request))),
        "lines": sorted(stock, key=lambda line: line.unit.name.casefold()),
        "summary": summary_of(stock),
        "games": sorted(games_of(request), key=lambda each: each.slug != collection.game_slug),
    }
    return render(request, "collection/kept.html", context)


@require_POST
def move(request: HtmxRequest, collection_id: UUID) -> HttpResponse:
    collection = own_collection_or_404(request, collection_id)
    heir = games_of(request).filter(handle=request.POST.get("game", "")[:200]).first()
    if heir is None:
        messages.error(request, "Choose a game to move the counts to.")
        return redirect(address_of(collection))
    if heir != collection.game:
        try:
            writer.move(collection, collection.owner_id, heir)
        except BadInputError as refusal:
            messages.error(request, str(refusal))
            return redirect(address_of(collection))
    messages.success(request, f"Your counts are now with {heir}.")
    return redirect("collection:game", heir.handle)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HtmxRequest, collection_id: UUID) -> HttpResponse:
    collection = own_collection_or_404(request, collection_id)
    name = str(open_game(collection) or collection)
    if request.method == "POST":
        writer.remove(collection)
        messages.success(request, f"Deleted your collection for {name}.")
        return redirect("collection:home")
    context = {
        "collection": collection,
        "name": name,
        "back": address_of(collection),
        "summary": summary_of(Stock(Units(), collection.holdings.all())),
    }
    return render(request, "collection/delete.html", context)
