"""The form that takes army book pages, and the job that reads them."""

from contextlib import AbstractContextManager

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from catalog.editor.forms.books import BookForm
from catalog.editor.views.access import own_and_copyable
from catalog.editor.views.items import page_or_form
from catalog.formats.bad_input import BadInputError
from catalog.formats.books.merging import mark_replacements
from catalog.formats.books.packs import blank_game
from catalog.formats.books.reading import NOTHING_FOUND, BookFile, lines_of, lines_of_text, read_book
from catalog.formats.meters import part_of
from catalog.games import books, own_games
from catalog.games.drafts import draft_as_pack
from catalog.games.rewriting import locked
from catalog.jobs.models import Job
from catalog.jobs.starting import start
from catalog.jobs.work import Work
from catalog.models import Book, Game
from catalog.views.jobs import follow, recent_jobs, refused
from catalog.views.visitors import HtmxRequest


class BookReading(Work):
    """Its arguments are the form's answers, and the `game_id` that they chose."""

    priority = 10  # It takes seconds, and a big import takes minutes.
    listed_at = ("editor:mine", "My games")

    def run(self) -> None:
        """A new game or a copy is made only once the pages have been read."""
        data = self.job.arguments
        game, is_copy = self._game(), data["game"].startswith("copy")
        if game is None:
            pack = blank_game("new", data["title"])
        else:
            pack = own_games.published_pack(game) if is_copy else draft_as_pack(game)
        files = [BookFile(*each) for each in self.files()]
        lines = lines_of(files, data["pages"], part_of(self.progress, 0, 0.5))
        lines += lines_of_text([(0, data["text"].replace("\r\n", "\n"))])
        found = read_book(lines, pack, data["faction"], part_of(self.progress, 0.5, 0.95))
        if not found.entries:
            raise BadInputError(f"Nothing was read: {NOTHING_FOUND}.")
        mark_replacements(found, pack)
        owner_id, game = self.owner_now(), self._game()
        saving: AbstractContextManager[Game]
        if game is None:
            pack = own_games.renamed(pack, own_games.free_game_id(pack.name, owner_id))
            saving = own_games.starting_game(owner_id, pack)
        elif is_copy:
            saving = own_games.copying_game(game, owner_id, f"{game.name[:110]} (my copy)")
        else:
            saving = locked(game)
        with books.storing_book(found, data["title"]) as give_to, saving as game:
            if game.owner_id == owner_id and (heir := self.owner_now()) != owner_id:
                Game.objects.filter(pk=game.pk).update(owner=heir)  # The guest has just signed in.
            self.finish({"book": give_to(game).pk})
            Job.objects.filter(pk=self.job.pk).update(arguments={})  # The pasted pages.

    def _game(self) -> Game | None:
        game_id = self.job.arguments["game_id"]
        game = Game.objects.filter(pk=game_id, loose_since=None).first()
        if game_id and game is None:
            raise BadInputError("The game that these pages were for has been deleted. Choose another.")
        return game

    def done_page(self, request: HttpRequest) -> HttpResponse:
        return redirect(Book.objects.filter(pk=self.job.result["book"]).first() or "editor:mine")

    def failed_page(self, request: HtmxRequest) -> HttpResponse:  # type: ignore[override]
        """The form again, with all that was typed."""
        form = BookForm(*own_and_copyable(request), initial=self.job.arguments)
        return _form(request, form, self.job.error)


@page_or_form
def read(request: HtmxRequest) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = BookForm(*own_and_copyable(request), *sent, initial={"game": f"draft {request.GET.get('game')}"})
    if not form.is_valid():
        return _form(request, form)
    data = dict(form.cleaned_data)
    files, game = data.pop("uploads") or (), form.games.get(data["game"])
    data["game_id"] = game.pk if game else None
    try:
        job = start(BookReading, f"Reading {data['title']}", data, request.visitor.claim(), files=files)
    except BadInputError as error:
        return refused(_form(request, form, str(error)), error)
    return follow(request, job)


def _form(request: HtmxRequest, form: BookForm, error: str = "") -> HttpResponse:
    context = {"form": form, "error": error, "jobs": recent_jobs(request, BookReading)}
    is_refused = request.method == "POST" and (error or form.errors)
    return render(request, "editor/book_form.html", context, status=400 if is_refused else 200)
