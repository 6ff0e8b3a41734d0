"""Listing, adding, editing and deleting the items of a draft."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from catalog.editor import edits
from catalog.editor.draft import Draft, Item
from catalog.editor.forms.base import PartForm
from catalog.editor.forms.limits import LIMIT_KINDS, LimitForm
from catalog.editor.forms.units import OPTION_KINDS
from catalog.editor.forms.vocabulary import AboutForm
from catalog.editor.parts import PARTS, Part, parts_in
from catalog.editor.views.access import draft_or_404, item_or_404, part_or_404
from catalog.formats.bad_input import BadInputError
from catalog.formats.names import fold
from catalog.formats.packs.references import uses_of
from catalog.formats.packs.sentences import limit_sentence
from catalog.games.own_games import editing
from catalog.models import Game, Limit
from catalog.views.visitors import HtmxRequest

PAGE_SIZE = 100
_NOT_TYPED = ("csrfmiddlewaretoken", "form-key", "seen")
page_or_form = require_http_methods(["GET", "HEAD", "POST"])


def _listing(draft: Draft, part: Part, parent: Item | None = None) -> dict[str, Any]:
    """What a list of items shows, with the links that add one."""
    game, kinds = draft.game, {}
    if part.field == "options":
        kinds = OPTION_KINDS
    elif part.field == "limits":
        cost = next((each.name for each in draft.pack.costs), "")
        kinds = {
            kind: words.format(force=game.force_word, cost=cost)
            for kind, (words, _) in LIMIT_KINDS.items()
            if cost or "{cost}" not in words
        }
    return {
        "part": part,
        "title": part.title(game),
        "noun": part.noun(game),
        "items": draft.items(part, parent),
        "add_url": draft.url("add", part.key, *([parent.key] if parent else [])),
        "kinds": kinds,
    }


@require_safe
def part_page(request: HtmxRequest, handle: str, part: str) -> HttpResponse:
    draft, kind = draft_or_404(request, handle), part_or_404(part)
    if kind.parent:
        raise Http404
    listing, query = _listing(draft, kind), request.GET.get("q", "").strip()
    found = [item for item in listing["items"] if fold(query) in fold(item.name)]
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"draft": draft, "total": len(listing["items"]), "query": query, "page": page}
    return render(request, "editor/part.html", {**context, "listing": {**listing, "items": page}})


def _form_page(
    request: HtmxRequest,
    draft: Draft,
    make_form: Callable[[Draft, Any], tuple[PartForm, dict[str, Any]]],
    save: Callable[[Draft, PartForm], str],
) -> HttpResponse:
    """Shows a form, or saves it and goes where `save` says. It never saves over what it did not show."""
    status, is_stale = 200, False
    form, context = make_form(draft, None) if request.method != "POST" else (None, {})
    if form is None:
        status = 400
        try:
            with editing(draft.game):
                form, context = make_form(draft, request.POST)
                is_stale = not form.is_new and request.POST.get("seen") != form.state
                url = save(draft, form) if form.is_valid() and not is_stale else ""
        except Http404:  # Another tab has deleted the item, or the unit that it was for.
            typed = [value for name, value in request.POST.items() if value and name not in _NOT_TYPED]
            return render(request, "editor/gone.html", {"draft": draft, "typed": typed}, status=404)
        except BadInputError as error:
            form, context = make_form(Draft(Game.objects.get(pk=draft.game.pk)), request.POST)
            form.add_error(None, str(error))
        else:
            if url:
                messages.success(request, " ".join(["Saved.", *form.notices[:5]]))
                back = request.GET.get("back")
                return redirect(draft.url(back) if back in ("gaps", "publish") else url)
    weapons = [weapon.name for weapon in draft.pack.weapons]
    context |= {"draft": draft, "form": form, "is_stale": is_stale, "weapon_names": weapons}
    return render(request, "editor/item.html", context, status=409 if is_stale else status)


@page_or_form
def about(request: HtmxRequest, handle: str) -> HttpResponse:
    def make_form(draft: Draft, data: Any) -> tuple[PartForm, dict[str, Any]]:
        form = AboutForm(draft.game, Game.objects.get(pk=draft.game.pk), data)
        return form, {"title": "About the game", "cancel_url": draft.url("game")}

    def save(draft: Draft, form: PartForm) -> str:
        form.save()
        return draft.url("game")

    return _form_page(request, draft_or_404(request, handle), make_form, save)


def _context(draft: Draft, part: Part, parent: Item | None) -> dict[str, Any]:
    top = PARTS[part.parent or part.field]
    listing_url = draft.url("part", top.key)
    return {
        "part": part,
        "noun": part.noun(draft.game),
        "parent": parent,
        "listing_title": top.title(draft.game),
        "listing_url": listing_url,
        "cancel_url": f"{parent.url}#{part.key}" if parent else listing_url,
    }


@page_or_form
def add(request: HtmxRequest, handle: str, part: str, within: str = "") -> HttpResponse:
    kind = part_or_404(part)
    if bool(kind.parent) != bool(within):
        raise Http404

    def parent_in(draft: Draft) -> Item | None:
        return item_or_404(draft, PARTS[kind.parent], within) if within else None

    def make_form(draft: Draft, data: Any) -> tuple[PartForm, dict[str, Any]]:
        parent = parent_in(draft)
        form = kind.form(draft.game, edits.blank_row(draft, kind, parent), data, request.GET)
        return form, {**_context(draft, kind, parent), "title": f"New {kind.noun(draft.game)}"}

    def save(draft: Draft, form: PartForm) -> str:
        item = edits.create(draft, kind, parent_in(draft), form)
        if "another" in request.POST:
            return request.get_full_path()
        return item.url if parts_in(kind) else item.listing_url

    return _form_page(request, draft_or_404(request, handle), make_form, save)


@page_or_form
def edit(request: HtmxRequest, handle: str, part: str, key: str) -> HttpResponse:
    draft, kind = draft_or_404(request, handle), part_or_404(part)

    def make_form(draft: Draft, data: Any) -> tuple[PartForm, dict[str, Any]]:
        item = item_or_404(draft, kind, key)
        listings = [_listing(draft, inner, item) for inner in parts_in(kind)]
        title = "Limit" if kind.field == "limits" else item.name
        context = {**_context(draft, kind, item.parent), "title": title, "item": item, "listings": listings}
        return kind.form(draft.game, item.row, data), context

    def save(draft: Draft, form: PartForm) -> str:
        form.save()
        item = item_or_404(Draft(draft.game), kind, key)
        return item.url if parts_in(kind) or item.mistakes else item.listing_url

    return _form_page(request, draft, make_form, save)


@require_POST
def limit_preview(request: HtmxRequest, handle: str) -> HttpResponse:
    """The sentence that the limit form says so far. Nothing is saved."""
    draft = draft_or_404(request, handle)
    form = LimitForm(draft.game, Limit(game=draft.game), request.POST)
    sentence = limit_sentence(draft.pack, form.as_limit()) if form.is_valid() else ""
    return render(request, "editor/item.html#sentence", {"sentence": sentence})


@page_or_form
def delete(request: HtmxRequest, handle: str, part: str, key: str) -> HttpResponse:
    draft, kind, refusal = draft_or_404(request, handle), part_or_404(part), ""
    if request.method == "POST":
        try:
            with editing(draft.game):
                item = item_or_404(draft, kind, key)
                name, url = item.name, item.listing_url
                edits.delete(item)
        except BadInputError as error:
            refusal = str(error)
        else:
            messages.success(request, f"Deleted: {name}")
            return redirect(draft.url("gaps") if request.GET.get("back") == "gaps" else url)
    item = item_or_404(draft, kind, key)
    uses = [(draft.link(use.path), use.holds) for use in uses_of(draft.pack, item.path)]
    context = {
        **_context(draft, kind, item.parent),
        "draft": draft,
        "item": item,
        "refusal": refusal,
        "needed_by": list(dict.fromkeys(link for link, holds in uses if holds)),
        "used_by": list(dict.fromkeys(link for link, holds in uses if not holds)),
    }
    return render(request, "editor/delete.html", context, status=409 if refusal else 200)


@require_POST
def duplicate(request: HtmxRequest, handle: str, key: str) -> HttpResponse:
    draft = draft_or_404(request, handle)
    try:
        with editing(draft.game):
            key = edits.duplicate(item_or_404(draft, PARTS["units"], key))
    except BadInputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, "This is the copy. Give it its own name.")
    return redirect(draft.url("edit", "units", key))


@require_POST
def move(request: HtmxRequest, handle: str, part: str, key: str) -> HttpResponse:
    draft, kind = draft_or_404(request, handle), part_or_404(part)
    if not kind.moves:
        raise Http404
    with editing(draft.game):
        item = item_or_404(draft, kind, key)
        url = item.listing_url
        edits.move(item, -1 if request.POST.get("step") == "up" else 1)
    return redirect(url)
