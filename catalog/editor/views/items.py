"""Listing, adding, editing and deleting the items of a draft."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import retarget

from catalog.editor import edits
from catalog.editor.cards import Card, card_of
from catalog.editor.draft import LONG_PARTS, Draft, Item
from catalog.editor.forms.base import PartForm
from catalog.editor.forms.limits import LIMIT_KINDS, LimitForm
from catalog.editor.forms.options import OPTION_KINDS, SET_OPTION_KINDS
from catalog.editor.forms.vocabulary import AboutForm
from catalog.editor.parts import PARTS, Part, parts_in
from catalog.editor.views.access import draft_or_404, item_or_404, part_or_404
from catalog.formats.bad_input import BadInputError
from catalog.formats.names import fold
from catalog.formats.packs.references import uses_of
from catalog.formats.packs.sentences import limit_sentence
from catalog.games.rewriting import is_quick_to_read, locked
from catalog.models import Game, Limit
from catalog.views.visitors import HtmxRequest

PAGE_SIZE = 100
_NOT_TYPED = ("csrfmiddlewaretoken", "form-key", "seen")
MakeForm = Callable[[Draft, Any], tuple[PartForm, dict[str, Any]]]
Save = Callable[[Draft, PartForm], str]
page_or_form = require_http_methods(["GET", "HEAD", "POST"])


def _listing(draft: Draft, part: Part, parent: Item | None = None) -> dict[str, Any]:
    """What a list of items shows, with the links that add one."""
    game, kinds = draft.game, {}
    if part.field == "options":
        kinds = OPTION_KINDS if part.parent == "units" else SET_OPTION_KINDS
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
    query, draft = request.GET.get("q", "").strip(), Draft(draft.game, kind)
    if kind.field in LONG_PARTS:
        names = dict(getattr(draft.game, kind.field).values_list("slug", "name"))
    else:
        names = {item.key: item.name for item in draft.items(kind)}
    found = [key for key, name in names.items() if not query or fold(query) in fold(name)]
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    if kind.field in LONG_PARTS:
        draft = Draft(draft.game, kind, list(page))
    listing = _listing(draft, kind)
    listing["items"] = [item for item in listing["items"] if item.key in page]
    context = {"draft": draft, "total": len(names), "query": query, "page": page, "listing": listing}
    return render(request, "editor/part.html", context)


def _form_page(
    request: HtmxRequest,
    draft: Draft,
    make_form: MakeForm,
    save: Save,
) -> HttpResponse:
    """Shows a form, or saves it and goes where `save` says. It never saves over what it did not show."""
    if "card" in request.POST:
        return _live_card(request, draft, make_form, save)
    status, is_stale = 200, False
    form, context = make_form(draft, None) if request.method != "POST" else (None, {})
    if form is None:
        status = 400
        try:
            with edits.editing(draft, edits.reach(draft, request.POST)) as (working, step):
                form, context = make_form(working, request.POST)
                is_stale = not form.is_new and request.POST.get("seen") != form.state
                url = save(working, form) if form.is_valid() and not is_stale else ""
                if "noun" in context:
                    what = getattr(form.instance, "name", "") or f"the {context['listing_title'].lower()}"
                    step.description = (
                        f"{'Added' if form.is_new and hasattr(form.instance, 'name') else 'Changed'} {what}"
                    )
        except Http404:  # Another tab has deleted the item, or the unit that it was for.
            typed = [value for name, value in request.POST.items() if value and name not in _NOT_TYPED]
            return render(request, "editor/gone.html", {"draft": draft, "typed": typed}, status=404)
        except BadInputError as error:
            form, context = make_form(draft := draft.afresh(), request.POST)
            form.add_error(None, str(error))
        else:
            if url:
                messages.success(request, " ".join(["Saved.", *form.notices[:5]]))
                back = request.GET.get("back")
                return redirect(draft.url(back) if back in ("gaps", "publish") else url)
            if working.real:  # That form's rows have gone with the copy.
                form, context = make_form(draft, request.POST)
    if draft.top == "units":
        context["card"] = card_of(draft.pack, *draft.only["units"]) if draft.keys else Card()
    weapons = draft.game.weapons.values_list("name", flat=True)
    context |= {"draft": draft, "form": form, "is_stale": is_stale, "weapon_names": weapons}
    return render(request, "editor/item.html", context, status=409 if is_stale else status)


def _live_card(request: HtmxRequest, draft: Draft, make_form: MakeForm, save: Save) -> HttpResponse:
    """The card that saving would give. Only saving knows that, so it saves and rolls back."""
    if draft.top != "units":
        raise Http404
    if not is_quick_to_read(draft.game, draft.only):
        card = Card(mistakes=["In a game of this size, the card changes only when you save."])
        return retarget(render(request, "editor/card.html#note", {"card": card}), "#card-note")
    with locked(draft.game):
        try:
            form, _ = make_form(draft, request.POST)
            if not form.is_valid():
                errors = [f"{field.label}: {text}" for field in form for text in field.errors]
                raise BadInputError(" ".join([*map(str, form.non_field_errors()), *errors]))
            save(draft, form)
            unit = getattr(form.instance, "unit", form.instance).slug
            pack, refusal = Draft(draft.game, PARTS["units"], [unit]).pack, ""
        except BadInputError as error:
            refusal = str(error)
        transaction.set_rollback(True)
    card = Card(mistakes=[refusal]) if refusal else card_of(pack, unit)
    if card.unit is None:  # The last good card stays, under the reason.
        return retarget(render(request, "editor/card.html#note", {"card": card}), "#card-note")
    return render(request, "editor/card.html#card", {"card": card})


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

    draft = Draft(draft_or_404(request, handle).game, kind, [within] if within else [])
    return _form_page(request, draft, make_form, save)


@page_or_form
def edit(request: HtmxRequest, handle: str, part: str, key: str) -> HttpResponse:
    game, kind = draft_or_404(request, handle).game, part_or_404(part)

    def make_form(draft: Draft, data: Any) -> tuple[PartForm, dict[str, Any]]:
        item = item_or_404(draft, kind, key)
        listings = [_listing(draft, inner, item) for inner in parts_in(kind) if inner.is_of_use(draft.game)]
        title = "Limit" if kind.field == "limits" else item.name
        context = {**_context(draft, kind, item.parent), "title": title, "item": item, "listings": listings}
        return kind.form(draft.game, item.row, data), context

    def save(draft: Draft, form: PartForm) -> str:
        form.save()
        item = item_or_404(draft if parts_in(kind) else draft.afresh(), kind, key)
        return item.url if parts_in(kind) or item.mistakes else item.listing_url

    return _form_page(request, Draft(game, kind, [key]), make_form, save)


@require_POST
def limit_preview(request: HtmxRequest, handle: str) -> HttpResponse:
    """The sentence that the limit form says so far. Nothing is saved."""
    draft = draft_or_404(request, handle)
    form = LimitForm(draft.game, Limit(game=draft.game), request.POST)
    sentence = ""
    if form.is_valid():
        limit = form.as_limit()
        sentence = limit_sentence(Draft(draft.game, PARTS["units"], limit.units).pack, limit)
    return render(request, "editor/item.html#sentence", {"sentence": sentence})


@page_or_form
def delete(request: HtmxRequest, handle: str, part: str, key: str) -> HttpResponse:
    draft, kind, refusal = draft_or_404(request, handle), part_or_404(part), ""
    if (kind.parent or kind.field) == "units":  # No unit names another, or anything inside it.
        draft = Draft(draft.game, kind, [key])
    if request.method == "POST":
        try:
            with edits.editing(draft, draft.only) as (working, step):
                item = item_or_404(working, kind, key)
                name, url = item.name, item.listing_url
                step.description = f"Deleted {name}"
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
    draft = Draft(draft_or_404(request, handle).game, PARTS["units"], [key])
    try:
        with edits.editing(draft, draft.only) as (working, _):
            copy = edits.duplicate(item_or_404(working, PARTS["units"], key))
    except BadInputError as error:
        messages.error(request, str(error))
    else:
        key = copy
        messages.success(request, "This is the copy. Give it its own name.")
    return redirect(draft.url("edit", "units", key))


@require_POST
def move(request: HtmxRequest, handle: str, part: str, key: str) -> HttpResponse:
    draft, kind = draft_or_404(request, handle), part_or_404(part)
    if not kind.moves:
        raise Http404
    draft = Draft(draft.game, kind, [key])
    try:
        with edits.editing(draft, draft.only) as (working, step):
            item = item_or_404(working, kind, key)
            url, step.description = item.listing_url, f"Moved {item.name}"
            edits.move(item, -1 if request.POST.get("step") == "up" else 1)
    except BadInputError as error:
        messages.error(request, str(error))
        return redirect(draft.url("game"))
    return redirect(url)
