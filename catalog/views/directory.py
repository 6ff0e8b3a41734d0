"""The directory of games, and the button that installs one."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import one_line
from catalog.games.directory import find_listing, is_cut_off, rows_for
from catalog.games.installing import by_hand_page, installed_games, start_install, subject_of
from catalog.jobs.models import Job
from catalog.jobs.starting import QueueFullError
from catalog.views.access import games_of
from catalog.views.visitors import HtmxRequest

LONGEST_QUERY = 100
MOST_UNDER_THE_BOX = 6  # On a page other than the directory.


def may_install(request: HtmxRequest) -> bool:
    return not settings.STAFF_ONLY_IMPORTS or request.user.is_staff


@require_safe
@vary_on_headers("HX-Request")
def directory(request: HtmxRequest) -> HttpResponse:
    query = one_line(request.GET.get("q", ""))[:LONGEST_QUERY]
    is_live = request.htmx and not request.htmx.history_restore_request
    is_brief = is_live and "brief" in request.GET
    rows = rows_for(games_of(request), query) if query or not is_brief else []
    shown = rows[:MOST_UNDER_THE_BOX] if is_brief else rows
    running = {job.subject: job for job in Job.objects.unfinished().filter(owner=None).exclude(subject="")}
    context: dict[str, Any] = {
        "query": query,
        "found": len(rows),
        "rows": [(row, running.get(subject_of(row.listing.key)) if row.listing else None) for row in shown],
        "is_brief": is_brief,
        "is_cut_off": is_cut_off(),
        "may_install": may_install(request),
    }
    return render(request, "directory/results.html" if is_live else "directory/page.html", context)


@require_POST
def install(request: HtmxRequest) -> HttpResponse:
    """The form gives a repository's name, which is only ever looked up. No address comes from a visitor."""
    listing = find_listing(request.POST.get("install") or request.POST.get("check", ""))
    try:
        if listing is None:
            raise BadInputError("That game is not in the directory.")
        # Someone else may have installed it since the page was drawn.
        if "install" in request.POST and (game := installed_games(listing).order_by("pk").first()):
            return redirect("lists:new", game.handle)
        return redirect(start_install(listing))
    except QueueFullError:
        raise  # The site's busy page tries again.
    except BadInputError as error:
        messages.error(request, str(error))
        return redirect("catalog:directory")


@require_safe
def bring(request: HtmxRequest) -> HttpResponse:
    listing = find_listing(request.GET.get("game", ""))
    return by_hand_page(request, listing) if listing else redirect("catalog:import")
