"""The job that restores an archive. Each of its steps can be done again without doubling anything."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from uuid import uuid5

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder.accounts.archive.collections import restore_collection
from armybuilder.accounts.archive.context import Restoring
from armybuilder.accounts.archive.earlier import restore_earlier
from armybuilder.accounts.archive.events import restore_event
from armybuilder.accounts.archive.games import GameRestore
from armybuilder.accounts.archive.layout import Manifest
from armybuilder.accounts.archive.lists import restore_list
from armybuilder.accounts.archive.opening import Opened
from catalog.formats.meters import Meter, part_of
from catalog.jobs.work import SERVER_FAULT, Work
from catalog.models import Revision
from catalog.write_lock import let_others_write

# What it is called if it fails, what the player sees meanwhile, its share of the work, and the work.
Step = tuple[str, str, int, Callable[[Meter], None]]
GO_ON = "What came back until then stays. Upload the archive again to go on from there."


class Restore(Work):
    longest = 900
    listed_at = ("accounts:restore", "Restore from a download")

    def run(self) -> dict[str, Any]:
        self.progress(0, "Opening the archive")
        restoring = Restoring(Opened(self.files()[0][1]), self.owner_now)
        if manifest := restoring.archive.manifest():
            steps = list(self._steps(restoring, manifest))
            done, whole = 0, sum(step[2] for step in steps)
            for what, doing, share, work in steps:
                self.progress(done / whole, doing)
                with restoring.report.trying(what):
                    work(part_of(self.progress, done / whole, (done + share) / whole))
                done += share
        else:
            restore_earlier(restoring, self.progress)
        return restoring.report.as_json()

    def _steps(self, restoring: Restoring, manifest: Manifest) -> Iterator[Step]:
        for place, game in enumerate(manifest.games):
            share = (5 if game.format == Revision.Format.PACK else 100) * (len(game.revisions) or 1)
            run = GameRestore(restoring, place, game).run
            yield f"The game “{game.name}”", f"Restoring {game.name}", share, run
        for place, part in enumerate(manifest.events):
            work = partial(restore_event, restoring, part, uuid5(self.job.pk, str(place)))
            yield f"The event “{part.name}”", f"Restoring {part.name}", 10, work
        for part in manifest.lists:
            yield f"The list “{part.name}”", "Restoring your lists", 1, _brief(restore_list, restoring, part)
        for part in manifest.collections:
            run_it = _brief(restore_collection, restoring, part)
            yield f"Your collection of “{part.name}”", "Restoring your collection", 1, run_it

    def too_long(self) -> str:
        return f"{super().too_long()} {GO_ON}"

    def done_page(self, request: HttpRequest) -> HttpResponse:
        return render(request, "accounts/restored.html", self.job.result)

    def failed_page(self, request: HttpRequest) -> HttpResponse:
        is_fault = self.job.error == SERVER_FAULT or self.job.tries > 1
        error = f"This failed on the server. {GO_ON}" if is_fault else self.job.error
        return render(request, "accounts/restored.html", {"error": error})


def _brief(work: Callable[..., None], *arguments: Any) -> Callable[[Meter], None]:
    def run(meter: Meter) -> None:
        work(*arguments)
        let_others_write()

    return run
