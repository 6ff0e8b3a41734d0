"""Spreadsheets in and out. An upload rides in its preview's form until it is accepted."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.collection import writer
from armybuilder.collection.access import open_game, own_collection_or_404
from armybuilder.collection.needs import total_text
from armybuilder.collection.page import names_of_factions, whose
from armybuilder.collection.spreadsheets.matching import Matcher, lines_of
from armybuilder.collection.spreadsheets.reading import MOST_ROWS, read_counts
from armybuilder.collection.spreadsheets.writing import write_stock
from armybuilder.collection.stock import Stock, stock_of
from armybuilder.collection.units import units_of
from armybuilder.downloads import download
from catalog.editor.views.uploads import carried, received
from catalog.formats.bad_input import BadInputError
from catalog.formats.spreadsheets.cells import LARGEST_FILE
from catalog.formats.spreadsheets.exporting import CONTENT_TYPES
from catalog.formats.text_files import size_text
from catalog.games.rulebooks import rulebook_of
from catalog.views.access import open_game_or_404
from catalog.views.visitors import HtmxRequest


@require_safe
def export(request: HtmxRequest, collection_id: UUID, extension: str) -> HttpResponse:
    collection = own_collection_or_404(request, collection_id)
    if extension not in ("csv", "xlsx"):
        raise Http404
    game = open_game(collection)
    revision = game.current if game else None
    stock = Stock(units_of(revision), collection.holdings.all())
    factions = names_of_factions(rulebook_of(revision)) if revision else {}
    content = write_stock(stock, factions, extension)
    return download(content, CONTENT_TYPES[extension], f"{game or collection} collection", extension)


@require_http_methods(["GET", "HEAD", "POST"])
def spreadsheet(request: HtmxRequest, handle: str) -> HttpResponse:
    opened, name = open_game_or_404(request, handle), ""
    context: dict[str, Any] = {
        "game": opened.game,
        "text": "" if request.FILES else request.POST.get("text", ""),
        "factions": names_of_factions(opened.rulebook),
        "faction": request.POST.get("faction", ""),
        "limits": f"{size_text(LARGEST_FILE)} and {MOST_ROWS:,} rows",
    }
    if request.method != "POST" or "back" in request.POST:
        return render(request, "collection/spreadsheet.html", context)
    try:
        data, name = received(request, LARGEST_FILE)
        reading = read_counts(data)
        stock = stock_of(request.visitor.player_id, opened.revision)
        matches = Matcher(opened.rulebook, stock, request.POST.dict()).matches(reading.rows)
        context |= {"name": name, "carried": carried(data, name), "reading": reading}
        context["headings"] = [each.row.name for each in matches if not (each.line or each.choices)]
        context["doubts"] = [each for each in matches if each.choices]
        lines = lines_of([each for each in matches if not each.choices], stock)
        context["sure"] = [
            (each, stock.line(each.unit), whose(each.unit, context["factions"])) for each in lines
        ]
        if "accept" not in request.POST:
            return render(request, "collection/preview.html", context)
        lines = writer.change(request.visitor.claim(), opened.game, lambda now: lines_of(matches, now))
    except BadInputError as error:
        context["refusal"] = str(error.in_file(name))
        # The player's choices for its rows stay, where there were any to make.
        template = "collection/preview.html" if "sure" in context else "collection/spreadsheet.html"
        return render(request, template, context, status=400)
    total = total_text((line.owned, line.in_units) for line in lines) or "nothing"
    news = f"Imported {total}."
    if count := len(reading.problems):
        news += f" {count:,} row{pluralize(count)} could not be read."
    messages.success(request, news)
    return redirect("collection:game", handle)
