"""Changes to one line of a collection."""

from functools import partial
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.collection import writer
from armybuilder.collection.access import collections_of
from armybuilder.collection.forms import ChangeForm, CountForm
from armybuilder.collection.measures import Measures, is_unknown
from armybuilder.collection.page import label_of, names_of_factions, summary_of
from armybuilder.collection.stock import amount_text, stock_of
from armybuilder.collection.units import units_of
from catalog.formats.bad_input import BadInputError
from catalog.formats.names import fold
from catalog.rules import natural_order
from catalog.views.access import open_game_or_404
from catalog.views.visitors import HtmxRequest

_KEPT_IN_VIEW = ("q", "faction", "all", "unit", "page")


@require_POST
def count(request: HtmxRequest, handle: str) -> HttpResponse:
    """The page's script asks for the new counts. A plain form goes back to the page as it was."""
    opened, form = open_game_or_404(request, handle), CountForm(request.POST)
    wants_json = request.headers.get("Accept") == "application/json"
    view = urlencode({name: request.GET[name][:200] for name in _KEPT_IN_VIEW if request.GET.get(name)})
    back = reverse("collection:game", args=[handle]) + (f"?{view}" if view else "")
    try:
        # A step from an account's count must not start a guest's.
        if "in-account" in request.POST and not request.user.is_authenticated:
            raise BadInputError("Not saved, since you were signed out. Sign in again to change your counts.")
        form.check()
        units = units_of(opened.revision)
        unit = form.unit(units)
        if (in_units := form.cleaned_data["in_units"]) is None:
            in_units = is_unknown(Measures(opened.rulebook, units).usual_size(unit))
        [line] = writer.change(request.visitor.claim(), opened.game, partial(form.stepped, in_units))
    except BadInputError as refusal:
        if wants_json:
            return JsonResponse({"refusal": str(refusal)}, status=400)
        messages.error(request, str(refusal))
        return redirect(back)
    if wants_json:
        # The first count makes the collection, and so its downloads. The last one takes them away.
        collection = collections_of(request).filter(game=opened.game).first()
        answer = {
            "owned": line.owned,
            "painted": line.painted,
            "in_units": line.in_units,
            "summary": summary_of(stock_of(request.visitor.player_id, opened.revision)),
            "collection": collection.pk if collection else "",
            "downloads": render_to_string("collection/downloads.html", {"collection": collection}),
        }
        return JsonResponse(answer)
    owned = amount_text(line.owned, line.in_units)
    messages.success(request, f"{line.unit.name}: you own {owned}, with {line.painted:,} painted.")
    return redirect(back)


@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HtmxRequest, handle: str) -> HttpResponse:
    opened = open_game_or_404(request, handle)
    stock, refusal = stock_of(request.visitor.player_id, opened.revision), ""
    form = ChangeForm(request.POST if request.method == "POST" else request.GET)
    try:
        line = stock.line(form.unit(stock.units))
    except BadInputError:
        line = None
    if line is None:
        messages.error(request, "That unit is not in your collection.")
        return redirect("collection:game", handle)
    if request.method == "POST":
        try:
            lines = writer.change(request.visitor.claim(), opened.game, form.changed)
        except BadInputError as error:
            refusal = str(error)
        else:
            last = lines[-1] if lines else line.with_counts(0, 0)
            owned = amount_text(last.owned, last.in_units) if last.owned else "none"
            messages.success(request, f"{last.unit.name}: you own {owned}.")
            return redirect("collection:game", handle)
    factions = names_of_factions(opened.rulebook)
    heirs = [] if line.unit.slots else sorted(stock.units.all, key=lambda e: natural_order(fold(e.name)))
    context = {
        "game": opened.game,
        "line": line,
        "heirs": [(unit.key, label_of(unit, factions)) for unit in heirs],
        "becomes": request.POST.get("becomes"),
        "refusal": refusal,
    }
    return render(request, "collection/change.html", context, status=400 if refusal else 200)
