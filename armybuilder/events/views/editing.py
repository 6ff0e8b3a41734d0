"""Making an event, copying one, and changing one after a look at what that does to its lists."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.events import exports, jobs, organising, times, wording
from armybuilder.events.access import organised_or_404
from armybuilder.events.event_form import (
    EventForm,
    Values,
    blank_values,
    clock_text,
    values_of,
    with_rules,
)
from armybuilder.events.models import LONGEST_NAME, Event
from armybuilder.lists.updates import has_update
from armybuilder.lists.writer import RefusedError
from catalog.formats.bad_input import BadInputError
from catalog.formats.event_rules import LARGEST_RULES_FILE, RulesFile, open_event_rules
from catalog.games.rulebooks import rulebook_of
from catalog.jobs.models import Job
from catalog.jobs.running import stand_in_if_need_be
from catalog.jobs.starting import QueueFullError, start
from catalog.models import Revision
from catalog.rules import SHORTEST_REVISION, is_for
from catalog.views.access import games_of, open_game_or_404
from catalog.views.jobs import refused
from catalog.views.visitors import HtmxRequest

_FORM = require_http_methods(["GET", "HEAD", "POST"])


class Page:
    """One showing of the form. `source` is the event that is being changed or copied."""

    def __init__(
        self, request: HtmxRequest, base: Revision, source: Event | None = None, is_change: bool = False
    ) -> None:
        self.request, self.base, self.source = request, base, source
        self.event = source if is_change else None

    def revisions(self, named: str) -> list[Revision]:
        """The data that it starts on, any newer, and any other that a rules file has `named`."""
        game, player_id, found = self.base.game, self.request.visitor.player_id, [self.base]
        if game.current and has_update(self.base, player_id or 0):
            found.append(game.current)
        if len(named) >= SHORTEST_REVISION and game.is_open_to(player_id):
            found += game.revisions.exclude(published_at=None).filter(content_hash__startswith=named)[:1]
        return list(dict.fromkeys(found))

    def form(self, values: Values, is_sent: bool = False) -> EventForm:
        names = self.source.names if self.source else {}
        return EventForm(self.revisions(values.get("revision") or ""), values, names, is_sent, self.event)

    @property
    def find_address(self) -> str:
        if self.source:
            return reverse("events:find", args=[self.source.pk])
        return reverse("events:find-for-new", args=[self.base.game.handle])

    def show(self, form: EventForm, error: str = "", news: str = "") -> HttpResponse:
        if self.event:
            action = reverse("events:edit", args=[self.event.pk])
        elif self.source:
            action = reverse("events:copy", args=[self.source.pk])
        else:
            action = reverse("events:new", args=[self.base.game.handle])
        context = {
            "form": form,
            "game": self.base.game,
            "event": self.event,
            "source": self.source,
            "action": action,
            "find_address": self.find_address,
            "error": error,
            "news": news,
        }
        return render(self.request, "events/form.html", context, status=400 if error or form.errors else 200)

    def answer(self) -> HttpResponse:
        values = Values(dict(self.request.POST.lists()))
        if "load" in values:
            try:
                return self.loaded(values, _rules_file(self.request))
            except BadInputError as error:
                return self.show(self.form(values), str(error))
        if "search" in values:
            return self.show(self.form(values))
        form = self.form(values, is_sent=True)
        if not form.is_valid():
            return self.show(form)
        try:
            return self._change(self.event, form) if self.event else self._create(form)
        except organising.OvertakenError as refusal:
            return self.overtaken(values, refusal)
        except (RefusedError, BadInputError) as refusal:
            page = self.show(form, str(refusal))
            return refused(page, refusal) if isinstance(refusal, BadInputError) else page

    def loaded(self, values: Values, file: RulesFile) -> HttpResponse:
        """The form with the file's rules, to be looked over. Nothing is saved yet."""
        named = file.rules.revision
        exact = next((e for e in self.revisions(named) if named and e.content_hash.startswith(named)), None)
        revision = exact or self.form(values).revision
        rulebook = rulebook_of(revision)
        if not is_for(file.rules, rulebook):
            raise file.refusal(f"these rules are for another game than {rulebook.name}", "game")
        values = with_rules(values, file.for_game(rulebook), rulebook)
        values["revision"] = revision.content_hash
        values["name"] = values.get("name") or file.rules.name[:LONGEST_NAME]
        news = f"The rules of {file.file} are filled in. Look them over, then save."
        if named and not exact:
            news += f" Its game data is not on this site, so that of {wording.data_text(revision)} is used."
        return self.show(self.form(values), news=news)

    def overtaken(self, values: Values, refusal: RefusedError) -> HttpResponse:
        assert self.event is not None
        values["seen"] = organising.settings_mark(organised_or_404(self.request, self.event.pk))
        return self.show(self.form(values), f"{refusal} Save again to use what is here.")

    def _create(self, form: EventForm) -> HttpResponse:
        event = organising.create(self.request.visitor.claim(), form.wanted())
        return redirect(event)

    def _change(self, event: Event, form: EventForm) -> HttpResponse:
        wanted, seen = form.wanted(), form.cleaned_data["seen"]
        lists = organising.lists_mark(event)
        is_overtaken = seen != organising.settings_mark(event)
        if is_overtaken or not (organising.judges_otherwise(event, wanted) and event.entries.exists()):
            return self.save(event, form, lists)
        return self.try_on_lists(event, form)

    def try_on_lists(self, event: Event, form: EventForm) -> HttpResponse:
        arguments = {
            "event": str(event.pk),
            "back": event.get_absolute_url(),
            "revision": form.revision.pk,
            "rules": form.wanted().stored_rules,
            "form": {name: form.values.getlist(name) for name in (*form.fields, "ban")},
        }
        job = start(jobs.Trial, f"Trying new rules for {event}", arguments, self.request.visitor.claim())
        stand_in_if_need_be()
        return redirect(job)

    def save(self, event: Event, form: EventForm, lists: str) -> HttpResponse:
        was_revealed = event.is_revealed
        event = organising.change(event, form.wanted(), form.cleaned_data["seen"], lists)
        with suppress(QueueFullError):  # The table offers it again.
            jobs.judge_again(event)
            stand_in_if_need_be()
        news = "The event is saved."
        if event.is_revealed != was_revealed:  # As by a deadline that is moved.
            news += " The lists are now revealed." if event.is_revealed else " The lists are hidden again."
        messages.success(self.request, news)
        return redirect(event)


def _rules_file(request: HtmxRequest) -> RulesFile:
    file = request.FILES.get("rules")
    if file is None:
        raise BadInputError("Choose a rules file first.")
    return open_event_rules(file.read(LARGEST_RULES_FILE + 1), (file.name or "")[:100])


@_FORM
def choose_game(request: HtmxRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            file = _rules_file(request)
            page = Page(request, _newest_for(request, file))
            return page.loaded(blank_values(rulebook_of(page.base)), file)
        except BadInputError as refusal:
            error = str(refusal)
    context = {"games": games_of(request).select_related(None), "error": error}
    return render(request, "events/choose_game.html", context, status=400 if error else 200)


def _newest_for(request: HtmxRequest, file: RulesFile) -> Revision:
    rules, games = file.rules, games_of(request)
    named = list(games.filter(slug=rules.game)) or list(games.filter(system_id__iexact=rules.game))
    # Of two games with one id, the one that has the data which the file names.
    named.sort(key=lambda game: not game.revisions.filter(content_hash__startswith=rules.revision).exists())
    if not (named and named[0].current):
        raise file.refusal(f"the game “{rules.game[:80]}” is not on this site; add it under Games", "game")
    return named[0].current


@_FORM
def new(request: HtmxRequest, handle: str) -> HttpResponse:
    opened = open_game_or_404(request, handle)
    page = Page(request, opened.revision)
    return page.answer() if request.method == "POST" else page.show(page.form(blank_values(opened.rulebook)))


@_FORM
def copy(request: HtmxRequest, event_id: UUID) -> HttpResponse:
    source = organised_or_404(request, event_id)
    page = Page(request, source.revision, source)
    if request.method == "POST":
        return page.answer()
    values = values_of(source, rulebook_of(source.revision))
    if first := times.clock_of(source.deadline or source.reveal_at, source.zone):
        # Moved on the clock, so that 19:00 stays 19:00 when daylight saving begins.
        later = times.days_to_next_month(first.date(), timezone.now().astimezone(source.zone).date())
        for name in ("deadline", "reveal_at"):
            if values.get(name) and (clock := times.clock_of(getattr(source, name), source.zone)):
                values[name] = clock_text(clock + later)
    return page.show(
        page.form(values), news=f"This is a copy of {source}, without its lists. Check its dates."
    )


@_FORM
def edit(request: HtmxRequest, event_id: UUID) -> HttpResponse:
    event = organised_or_404(request, event_id)
    page = Page(request, event.revision, event, is_change=True)
    if request.method == "POST":
        return page.answer()
    values = values_of(event, rulebook_of(event.revision))
    values["seen"] = organising.settings_mark(event)
    return page.show(page.form(values))


@_FORM
def trial(request: HtmxRequest, event_id: UUID, job_id: UUID) -> HttpResponse:
    """What the change would do, and the way to apply it."""
    event = organised_or_404(request, event_id)
    own = Job.objects.owned_by(request.visitor.player_id).filter(kind=jobs.Trial.path(), state=Job.State.DONE)
    job = get_object_or_404(own, pk=job_id, arguments__event=str(event_id))
    page, values = Page(request, event.revision, event, is_change=True), Values(job.arguments["form"])
    form = page.form(values, is_sent=True)
    if "back" in request.GET or not form.is_valid():
        return page.show(form)
    if form.cleaned_data["seen"] != organising.settings_mark(event):
        messages.success(request, "The event has been saved since that preview.")
        return redirect(event)
    if request.method == "POST":
        try:
            return page.save(event, form, job.result["lists"])
        except organising.OvertakenError:
            messages.error(request, "Lists have come or gone since that preview, so nothing is saved yet.")
            return page.try_on_lists(event, form)
        except RefusedError:
            raise Http404 from None
    told = {row["entry"]: row for row in job.result["rows"]}
    players = exports.by_name(event.entries.only("event", "player_name"))
    rows = [{**told[str(each.pk)], "player": each} for each in players if str(each.pk) in told]
    groups = {name: [row for row in rows if row["outcome"] == name] for name in jobs.OUTCOMES}
    context = {
        "event": event,
        "changes": wording.changed_lines(event, form.wanted()),
        "gone": [each.name for each in form.bans if each.is_gone],
        "of": job.result["of"],
        "groups": [(jobs.OUTCOMES[name], rows) for name, rows in groups.items() if rows],
        **groups,
    }
    return render(request, "events/trial.html", context)


@require_POST
def find(request: HtmxRequest, event_id: UUID | None = None, handle: str = "") -> HttpResponse:
    """The form's bans, with what its search box finds. It is a POST only because the bans may be many."""
    source = organised_or_404(request, event_id) if event_id else None
    page = Page(request, source.revision if source else open_game_or_404(request, handle).revision, source)
    context = {"form": page.form(Values(dict(request.POST.lists()))), "find_address": page.find_address}
    return render(request, "events/form.html#bans", context)
