"""A list against a collection."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from armybuilder.collection import writer
from armybuilder.collection.needs import fielded, needs_of, shopping_text, total_text
from armybuilder.collection.stock import Line, Stock, stock_of
from armybuilder.collection.units import units_of
from armybuilder.lists.access import Viewed, editable_list_or_404, version_or_404
from armybuilder.lists.models import ArmyList
from armybuilder.lists.updates import game_followed
from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import one_line
from catalog.views.access import open_game_or_404
from catalog.views.visitors import HtmxRequest

LISTS_ON_A_PAGE = 50


@require_safe
def choose_list(request: HtmxRequest, handle: str) -> HttpResponse:
    game = open_game_or_404(request, handle).game
    lists = ArmyList.objects.of(request.visitor.player_id).filter(
        Q(revision__game=game) | Q(revision__game__copy_of=game, revision__game__current=None)
    )
    page = Paginator(lists, LISTS_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "collection/choose_list.html", {"game": game, "page": page})


@require_safe
def shopping_list(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    version = army_list.newest()
    game, stock = game_followed(version.revision), stock_of(army_list.owner_id, version.revision)
    needs = needs_of(fielded(Viewed(army_list, version).evaluation.roster), stock)
    context = {
        "army_list": army_list,
        "version": version,
        "game": game if game.current_id and game.is_open_to(army_list.owner_id) else None,
        "needs": needs,
        "to_buy": total_text((need.to_buy, need.line.in_units) for need in needs),
        "to_paint": total_text((need.to_paint, need.line.in_units) for need in needs),
        "has_doubt": not all(need.is_sure for need in needs),
        "has_units": any(need.line.in_units for need in needs),
        "text": shopping_text(one_line(army_list.name), needs),
    }
    return render(request, "collection/shopping.html", context)


@require_POST
def own_all(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    """Of the version that the player saw."""
    army_list = editable_list_or_404(request, list_id)
    version = version_or_404(army_list, request.POST.get("version") or army_list.version)
    nodes = list(fielded(Viewed(army_list, version).evaluation.roster))
    # Measured before the lock. Only the counts are read again under it.
    needs = needs_of(nodes, stock_of(army_list.owner_id, version.revision))
    is_painted = "painted" in request.POST

    def raised(stock: Stock) -> list[Line]:
        """Never added to, since two lists use the same models."""
        wanted = (need.wanted(is_painted) for need in needs)
        return [(stock.line(line.unit) or line).at_least(line) for line in wanted]

    try:
        writer.change(army_list.owner_id, game_followed(version.revision), raised, units_of(version.revision))
    except BadInputError as refusal:
        messages.error(request, str(refusal))
    else:
        added = total_text((need.to_buy, need.line.in_units) for need in needs)
        news = f"Added {added} to your collection." if added else "Your collection already had all of this."
        messages.success(request, news + (" It is all marked as painted." if is_painted else ""))
    return redirect("collection:shopping", list_id)
