"""A game's units: the list, one unit, and several side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from catalog.display.tables import StatTable
from catalog.display.unit_pages import UnitPage, unit_page
from catalog.formats.rich_text import plain
from catalog.formats.text_files import one_line
from catalog.games.search import matching
from catalog.models import Game, IndexRow
from catalog.views.access import OpenGame, open_game_or_404
from catalog.views.filters import UnitFilters
from catalog.views.visitors import HtmxRequest

PAGE_SIZE = 50
MOST_TERMS = 12
MOST_COMPARED = 4


@dataclass
class Hit:
    row: IndexRow
    game: Game
    factions: str = ""

    @property
    def text(self) -> str:
        """The index holds community data's text with its marks."""
        return plain(self.row.text) if self.game.origin == Game.Origin.BATTLESCRIBE else self.row.text


@require_safe
@vary_on_headers("HX-Request")
def game(request: HtmxRequest, handle: str) -> HttpResponse:
    opened = open_game_or_404(request, handle)
    rows = opened.revision.index.all()
    units = rows.filter(kind=IndexRow.Kind.UNIT)
    filters = UnitFilters(request.GET, opened.rulebook, units)
    text = filters.chosen.get("q", "")
    page = Paginator(matching(filters.narrow(units), text), PAGE_SIZE).get_page(request.GET.get("page"))
    terms = matching(rows.exclude(kind=IndexRow.Kind.UNIT), text)[:MOST_TERMS] if text else []
    names = {faction.key: faction.name for faction in opened.rulebook.factions}
    context = {
        "opened": opened,
        "filters": filters,
        "page": page,
        "text": text,
        "units": [Hit(row, opened.game, _faction_names(names, row)) for row in page],
        "terms": [Hit(row, opened.game) for row in terms],
    }
    is_live = request.htmx and not request.htmx.history_restore_request
    return render(request, "catalog/game.html#results" if is_live else "catalog/game.html", context)


def _faction_names(names: Mapping[str, str], row: IndexRow) -> str:
    keys = row.faction_keys
    if len(keys) > 3:
        return f"{len(keys)} factions"
    return ", ".join(name for key, name in names.items() if key in keys)


@require_safe
@vary_on_headers("HX-Request")
def search(request: HtmxRequest) -> HttpResponse:
    text = one_line(request.GET.get("q", ""))[:100]
    games = {each.current_id: each for each in Game.objects.listed_for(request.visitor.player_id).published()}
    rows = IndexRow.objects.filter(revision__in=list(games))
    found = matching(rows, text)[:PAGE_SIZE] if text else []
    hits = [_hit(row, games[row.revision_id]) for row in found]
    context = {"text": text, "hits": hits, "most": PAGE_SIZE}
    is_live = request.htmx and not request.htmx.history_restore_request
    return render(request, "catalog/search.html#results" if is_live else "catalog/search.html", context)


def _hit(row: IndexRow, game: Game) -> Hit:
    """A community game has the same unit under several factions, so a hit says whose it is."""
    assert game.current is not None
    return Hit(row, game, _faction_names(game.current.report.get("faction_names", {}), row))


def _find_unit(opened: OpenGame, key: str, faction_key: str) -> tuple[UnitPage, list[str]] | None:
    """The unit as one faction has it, and the keys of all that do."""
    rows = opened.revision.index.filter(kind__in=[IndexRow.Kind.UNIT, IndexRow.Kind.ORDER], key=one_line(key))
    keys = [each for row in rows for each in row.faction_keys]
    faction = opened.rulebook.faction(faction_key if faction_key in keys else keys[0]) if keys else None
    slot = faction.codex.menu.find(key) if faction else None
    return (unit_page(opened.rulebook, faction, slot), keys) if faction and slot else None


@require_safe
def unit(request: HtmxRequest, handle: str, key: str) -> HttpResponse:
    opened = open_game_or_404(request, handle)
    found = _find_unit(opened, key, request.GET.get("faction", ""))
    if found is None:
        raise Http404
    page, keys = found
    factions = [faction for faction in opened.rulebook.factions if faction.key in keys]
    return render(request, "catalog/unit.html", {"opened": opened, "unit": page, "factions": factions})


@require_safe
def compare(request: HtmxRequest, handle: str) -> HttpResponse:
    opened = open_game_or_404(request, handle)
    keys = list(dict.fromkeys(request.GET.getlist("unit")))
    found = (_find_unit(opened, key, request.GET.get("faction", "")) for key in keys[:MOST_COMPARED])
    pages = [each[0] for each in found if each]
    context = {
        "opened": opened,
        "units": pages,
        "too_many": len(keys) > MOST_COMPARED,
        "stats": _stats_side_by_side(pages),
        "rules": list({(rule.name, rule.text): rule for page in pages for rule in page.rules}.values()),
        "readings": list(dict.fromkeys(reading for page in pages for reading in page.readings)),
    }
    return render(request, "catalog/compare.html", context)


@dataclass
class ComparedStat:
    name: str
    cells: list[list[tuple[str, object]]]  # For each unit, its rows' names and stats.


def _stats_side_by_side(pages: Sequence[UnitPage]) -> list[ComparedStat]:
    compared: dict[tuple[str, str], ComparedStat] = {}
    for place, page in enumerate(pages):
        tables: list[StatTable] = [each for each in page.tables if not each.for_weapons and not each.is_prose]
        for table in tables:
            for row in table.rows:
                for stat in row.stats:
                    line = compared.setdefault(
                        (table.name, stat.name), ComparedStat(stat.name, [[] for _ in pages])
                    )
                    line.cells[place].append((row.name if len(table.rows) > 1 else "", stat))
    return list(compared.values())
