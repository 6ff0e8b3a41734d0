"""The page that takes BattleScribe data. It takes files only, and never fetches an address."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import LARGEST_ARCHIVE, MOST_UNPACKED, File
from catalog.formats.text_files import one_line, size_text
from catalog.games.importing import Imported, import_battlescribe
from catalog.jobs.starting import start
from catalog.jobs.work import Work
from catalog.models import Game, Revision
from catalog.views.jobs import follow, recent_jobs, refused
from catalog.views.visitors import HtmxRequest


class Upload(Work):
    listed_at = ("editor:mine", "My games")

    def run(self) -> None:
        files = [File(name[:150], data) for name, data in self.files()]
        import_battlescribe(
            files,
            files[0].name if len(files) == 1 else "the upload",
            self.owner_now,
            updates=() if self.job.arguments["whole"] else Game.objects.filter(owner_id=self.owner_now()),
            meter=self.progress,
            on_saving=lambda imported: self.finish({"games": [_outline(each) for each in imported]}),
        )

    def done_page(self, request: HttpRequest) -> HttpResponse:
        own = Revision.objects.filter(game__owner=self.job.owner_id).select_related("game")
        games = [
            each | {"revision": revision, "game": revision.game}
            for each in self.job.result["games"]
            if (revision := own.filter(pk=each["revision"]).first())
        ]
        return render(request, "catalog/importing.html", {"imported": games})

    def failed_page(self, request: HttpRequest) -> HttpResponse:
        return render(request, "catalog/importing.html", {"error": self.job.error})


def _outline(imported: Imported) -> dict[str, Any]:
    return {
        "revision": imported.revision.pk,
        "is_new": imported.is_new,
        "kept": imported.kept,
        "dropped": imported.dropped,
    }


def _form(request: HtmxRequest, error: str = "") -> HttpResponse:
    context = {
        "error": error,
        "whole": "whole" in request.GET,
        "largest": size_text(LARGEST_ARCHIVE),
        "unpacked": size_text(MOST_UNPACKED),
        "jobs": recent_jobs(request, Upload),
    }
    return render(request, "catalog/import.html", context, status=400 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request)
    uploads = request.FILES.getlist("files")
    if not uploads:
        return _form(request, "Choose at least one file.")
    if sum(each.size or 0 for each in uploads) > LARGEST_ARCHIVE:
        return _form(request, f"An upload may be at most {size_text(LARGEST_ARCHIVE)}. Zip the files first.")
    what = one_line(uploads[0].name or "")[:150] if len(uploads) == 1 else f"{len(uploads)} files"
    arguments = {"whole": "whole" in request.POST}
    try:
        job = start(Upload, f"Importing {what}", arguments, request.visitor.claim(), files=uploads)
    except BadInputError as error:
        return refused(_form(request, str(error)), error)
    return follow(request, job)
