"""An event's long work: trying new rules on its lists, judging them again, and making its downloads."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from armybuilder.events import entries, exports, judging, organising
from armybuilder.events.models import Entry, Event
from armybuilder.sheets.choices import Choices
from catalog.formats.bad_input import BadInputError
from catalog.jobs.models import Job
from catalog.jobs.starting import start
from catalog.jobs.work import Work
from catalog.models import Revision
from catalog.write_lock import let_others_write

OUTCOMES = {
    "broken": "No longer legal",
    "worse": "Not legal already, with other problems",
    "mended": "Become legal",
    "changed": "Otherwise changed",
}
_SHOWN_PROBLEMS = 5
_SHEETS_AT_ONCE = 8  # Typst's memory grows with its document, and each document carries the fonts again.


class EventWork(Work):
    def event(self) -> Event:
        event = Event.objects.with_game().filter(pk=self.job.arguments["event"]).first()
        if event is None:
            raise BadInputError(entries.DELETED)
        if self.job.owner_id and not event.is_organised_by(self.job.owner_id):
            raise BadInputError("You no longer organise this event.")
        return event

    def each(self, found: list[Entry], step: str, share: float = 1) -> Iterator[Entry]:
        """By faction, so that a big game's factions are each compiled once."""
        for place, entry in enumerate(sorted(found, key=lambda each: each.factions)):
            self.progress(share * place / len(found), f"{step} list {place + 1} of {len(found)}")
            yield entry


class Judging(EventWork):
    """It has no owner, since every organiser's table shows its progress. Its pages tell nothing else."""

    def run(self) -> dict[str, Any]:
        event = self.event()
        for entry in self.each(list(event.entries.filter(rules_version__lt=event.rules_version)), "Judging"):
            entries.judge_again(event, entry)
            let_others_write()
        return {"url": event.get_absolute_url()}


def judge_again(event: Event) -> None:
    if event.entries.filter(rules_version__lt=F("event__rules_version")).exists():
        start(Judging, "Judging the lists again", {"event": str(event.pk)}, subject=_subject(event))


def judging_of(event: Event) -> Job | None:
    return Job.objects.unfinished().filter(subject=_subject(event)).first()


def _subject(event: Event) -> str:
    return f"judging {event.pk} {event.rules_version}"


class Trial(EventWork):
    """Says whose lists other rules would break or mend. It changes nothing."""

    def run(self) -> dict[str, Any]:
        event, arguments = self.event(), self.job.arguments
        revision = Revision.objects.select_related("game").filter(pk=arguments["revision"]).first()
        if revision is None:
            raise BadInputError("That game data is no longer on this site.")
        wanted = Event(name=event.name, revision=revision, stored_rules=arguments["rules"])
        mark = organising.lists_mark(event)  # First, so that a list which comes now makes it stale.
        found, rows = list(event.entries.all()), []
        for entry in self.each(found, "Trying"):
            if entry.rules_version != event.rules_version:
                vars(entry).update(judging.judgement(event, judging.evaluation_of(entry, event)))
            if row := _difference(entry, judging.judgement(wanted, judging.evaluation_of(entry, wanted))):
                rows.append(row)
        return {
            "rows": rows,
            "of": len(found),
            "lists": mark,
        }

    def done_page(self, request: HttpRequest) -> HttpResponse:
        return redirect(trial_address(self.job))


def trial_address(job: Job) -> str:
    return reverse("events:trial", args=[job.arguments["event"], job.pk])


def _difference(entry: Entry, new: dict[str, Any]) -> dict[str, Any] | None:
    after = Entry(**new)
    if judging.is_worse(entry, new):
        outcome = "worse" if entry.problems else "broken"
    elif entry.problems and not after.problems:
        outcome = "mended"
    elif (entry.total, entry.verdict_text) != (after.total, after.verdict_text):
        outcome = "changed"
    else:
        return None
    return {
        "outcome": outcome,
        "entry": str(entry.pk),  # And not the name, which must go when its account does.
        "loses_approval": entry.status == Entry.Status.APPROVED and outcome in ("broken", "worse"),
        "was": " · ".join(filter(None, (entry.total_text, entry.verdict_text))),
        "now": " · ".join(filter(None, (after.total_text, after.verdict_text))),
        "problems": [each for each in after.problem_texts if each not in entry.problem_texts][
            :_SHOWN_PROBLEMS
        ],
    }


class Download(EventWork):
    priority = -10  # It is the longest, and an organiser who is changing rules should not wait behind it.

    def run(self) -> dict[str, Any]:
        event, kind = self.event(), self.job.arguments["kind"]
        found = list(event.entries.all())
        if not found:
            raise BadInputError("No list has been handed in.")
        if kind == "pdf":
            content = self._pdf(event, found)
        elif kind == "txt":
            texts = {entry: exports.text_of(entry, event) for entry in self.each(found, "Writing")}
            content = exports.joined_text(event, [texts[entry] for entry in exports.by_name(found)])
        else:
            files = {entry: exports.file_of(entry, event) for entry in self.each(found, "Writing")}
            content = exports.zip_of(event, [(entry, files[entry]) for entry in exports.by_name(found)])
        return self.keep_file(content, exports.name_of(event, kind)) | {"url": event.get_absolute_url()}

    def _pdf(self, event: Event, found: list[Entry]) -> bytes:
        choices = Choices(compact=True, rules=False, **self.job.arguments["printer"])
        sheets = {each: exports.sheet_of(each, event, choices) for each in self.each(found, "Reading", 0.2)}
        in_order, booklets = [sheets[entry] for entry in exports.by_name(found)], []
        for place in range(0, len(found), _SHEETS_AT_ONCE):
            self.progress(0.2 + 0.8 * place / len(found), f"Laying out list {place + 1} of {len(found)}")
            booklets.append(exports.booklet_of(in_order[place : place + _SHEETS_AT_ONCE], event.name))
        return exports.joined_pdf(booklets)
