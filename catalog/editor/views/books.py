"""The review of what was read from an army book."""

import re
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django_htmx.http import HttpResponseClientRefresh

from catalog.editor.draft import Draft
from catalog.editor.review import Review
from catalog.editor.views.access import draft_or_404
from catalog.editor.views.items import page_or_form
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.schema import LONGEST_SHORT
from catalog.formats.text_files import one_line
from catalog.games import books
from catalog.models import Book, BookEntry
from catalog.views.visitors import HtmxRequest
from catalog.write_lock import delete_in_steps

_ON_A_PAGE = 30
_TABS = {"doubts": "To check", "clear": "No doubt", "accepted": "Accepted"}


@page_or_form
def review(request: HtmxRequest, handle: str, number: int) -> HttpResponse:
    draft = draft_or_404(request, handle)
    book = get_object_or_404(draft.game.books, pk=number)
    if request.method != "POST":
        return render(request, "editor/book.html", _page(request, draft, book))
    try:
        return _act(request, draft, book)
    except BadInputError as error:
        messages.error(request, str(error))
        return HttpResponseClientRefresh() if request.htmx else redirect(request.get_full_path())


def _act(request: HtmxRequest, draft: Draft, book: Book) -> HttpResponse:
    if "forget" in request.POST:
        delete_in_steps(draft.game.books.filter(pk=book.pk))
        messages.success(request, f"Closed the review of {book}. What you accepted stays in the draft.")
        return redirect("editor:game", draft.game.handle)
    if "take-back" in request.POST:
        books.take_back_book(book)
        messages.success(request, f"Everything from {book} is out of the draft again.")
        return redirect(book)
    waiting = book.entries.exclude(pk__in=books.accepted_in(book, draft.pack))
    if "all" in request.POST:
        if rows := list(waiting.filter(has_doubts=False)):
            books.accept_entries(book, rows)
        messages.success(request, f"Added {len(rows):,} entr{pluralize(len(rows), 'y,ies')} to the draft.")
        return redirect(book)
    row = _named_entry(request, book)
    if waiting.filter(pk=row.pk).exists():
        books.accept_entries(book, [row], _own_readings(request))
    if not request.htmx:
        return redirect(request.get_full_path())
    context = _page(request, draft.afresh(), book, with_entries=False)
    return render(request, "editor/book.html#accepted", context | {"review": Review(row, True)})


def _named_entry(request: HtmxRequest, book: Book) -> BookEntry:
    number = request.POST.get("entry", "")
    if not (number.isascii() and number.isdecimal() and len(number) < 19):
        raise Http404
    return get_object_or_404(book.entries, pk=number)


def _own_readings(request: HtmxRequest) -> dict[int, str]:
    values = {}
    for name, value in request.POST.dict().items():
        if number := re.fullmatch(r"doubt-([0-9]{1,4})", name):
            if len(value) > LONGEST_SHORT:
                raise BadInputError(f"Nothing was added: a stat may have at most {LONGEST_SHORT} characters.")
            values[int(number[1])] = one_line(value)
    return values


def _page(request: HtmxRequest, draft: Draft, book: Book, with_entries: bool = True) -> dict[str, Any]:
    accepted = books.accepted_in(book, draft.pack)
    numbers: dict[str, list[int]] = {tab: [] for tab in _TABS}
    for number, has_doubts in book.entries.values_list("pk", "has_doubts"):
        numbers["accepted" if number in accepted else "doubts" if has_doubts else "clear"].append(number)
    shown = request.GET.get("show", "")
    shown = shown if shown in _TABS else next((tab for tab in _TABS if numbers[tab]), "accepted")
    page = Paginator(numbers[shown], _ON_A_PAGE).get_page(request.GET.get("page"))
    rows = book.entries.filter(pk__in=page.object_list) if with_entries else []
    return {
        "draft": draft,
        "book": book,
        "tabs": [(tab, title, len(numbers[tab])) for tab, title in _TABS.items()],
        "counts": {tab: len(each) for tab, each in numbers.items()},
        "shown": shown,
        "page": page,
        "reviews": [Review(row, row.pk in accepted) for row in rows],
    }
