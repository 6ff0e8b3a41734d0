"""From a draft to a revision: its gaps, its mistakes, trying it and publishing it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from catalog.editor.gaps import gap_count, open_rules, open_values
from catalog.editor.views.access import draft_or_404
from catalog.editor.views.items import page_or_form
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.changes import find_changes
from catalog.formats.packs.schema import Pack
from catalog.games import own_games
from catalog.games.owners import NoRoomError
from catalog.games.publishing import publish_draft
from catalog.games.rewriting import StaleDraftError
from catalog.games.rulebooks import pack_of
from catalog.views.visitors import HtmxRequest


@require_safe
def gaps(request: HtmxRequest, handle: str) -> HttpResponse:
    draft = draft_or_404(request, handle)
    unchecked = [*open_rules(draft), *open_values(draft, unchecked=True)]
    context = {"draft": draft, "unchecked": unchecked, "blanks": list(open_values(draft, unchecked=False))}
    return render(request, "editor/gaps.html", context)


@require_POST
def try_draft(request: HtmxRequest, handle: str) -> HttpResponse:
    draft = draft_or_404(request, handle)
    try:
        revision = own_games.try_draft(draft.game)
    except (StaleDraftError, NoRoomError) as error:
        messages.error(request, str(error))
        return redirect(draft.url("game"))
    except BadInputError:
        messages.error(request, "The draft can be tried once these mistakes are mended.")
        return redirect(draft.url("publish"))
    return redirect(f"{reverse('lists:new', args=[handle])}?revision={revision.content_hash}")


@page_or_form
def publish(request: HtmxRequest, handle: str) -> HttpResponse:
    draft = draft_or_404(request, handle)
    game, is_stale = draft.game, False
    if request.method == "POST":
        try:
            revision = publish_draft(game, request.POST.get("seen", ""))
        except NoRoomError as error:
            messages.error(request, str(error))
        except BadInputError as error:  # The page lists the mistakes.
            is_stale = isinstance(error, StaleDraftError)
        else:
            messages.success(
                request, f"Published as revision {revision}. Saved lists are offered the update."
            )
            return redirect(draft.url("game"))
    published = pack_of(game.current) if game.current else Pack(id=game.slug, name=game.name)
    context = {
        "draft": draft,
        "is_stale": is_stale,
        "mistakes": [(each.message, draft.link(each.path)) for each in draft.mistakes],
        "changes": find_changes(published, draft.pack),
        "gaps": gap_count(draft),
        "revisions": game.revisions.exclude(published_at=None).order_by("-published_at")[:10],
    }
    return render(request, "editor/publish.html", context, status=409 if request.method == "POST" else 200)
