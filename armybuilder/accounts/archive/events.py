"""Restores the events that a player organises, each with new links and no other organiser."""

from uuid import UUID
from zoneinfo import available_timezones

from django.db import transaction

from armybuilder.accounts.archive.choices import army_in, rules_in
from armybuilder.accounts.archive.context import Restoring
from armybuilder.accounts.archive.layout import EntryRecord, EventRecord, Part
from armybuilder.events import entries
from armybuilder.events.models import MOST_ENTRIES, MOST_EVENTS, NO_NAME, Event
from catalog.formats.bad_input import BadInputError
from catalog.formats.meters import Meter
from catalog.games.owners import lock_owner
from catalog.write_lock import delete_in_steps, let_others_write


def restore_event(restoring: Restoring, part: Part, event_id: UUID, meter: Meter) -> None:
    """`event_id` is the same for each try of the job, so that a second finds what the first left."""
    lines, report = restoring.archive.lines(part.file), restoring.report
    record = lines.record(1, EventRecord)
    alike = Event.objects.organised_by(restoring.owner()).filter(created_at=record.created_at)
    if here := next((each for each in alike if each not in restoring.claimed), None):
        restoring.claimed.add(here)
        report.here["event"] += 1
        return
    if len(lines) - 1 > MOST_ENTRIES:
        raise BadInputError(f"an event has at most {MOST_ENTRIES} lists")
    unfinished = Event.objects.filter(pk=event_id)
    delete_in_steps(unfinished)
    event = _create(restoring, record, event_id)
    try:
        for number in range(2, len(lines) + 1):
            meter((number - 2) / len(lines), f"Checking the lists of {event}")
            with report.trying(f"List {number - 1} of the event “{event}”"):
                _enter(restoring, event, lines.record(number, EntryRecord))
            let_others_write()
    except Exception:
        delete_in_steps(unfinished)
        raise
    unfinished.update(created_at=record.created_at)  # Last, since a later restore knows the event by it.
    restoring.claimed.add(event)
    report.back["event"] += 1
    report.note(f"“{event}” has a new invitation. Its players no longer see their entries, but you do.")


def _create(restoring: Restoring, record: EventRecord, event_id: UUID) -> Event:
    fields = record.model_dump(include={"name", "notes", "names", "deadline", "reveal", "reveal_at"})
    zone = record.time_zone if record.time_zone in available_timezones() else "UTC"
    event = Event(id=event_id, revision=restoring.revision(record), time_zone=zone, **fields)
    event.rules = rules_in(record.rules)
    with transaction.atomic():
        lock_owner(owner := restoring.owner())
        if Event.objects.organised_by(owner).count() >= MOST_EVENTS:
            raise BadInputError(f"you organise {MOST_EVENTS} events, which is the most")
        event.save()
        event.organisers.create(player_id=owner, name=record.organiser)
    return event


def _enter(restoring: Restoring, event: Event, record: EntryRecord) -> None:
    entry = entries.enter_for(event, record.player or NO_NAME, army_in(record), event.revision)
    player_id = restoring.owner() if record.is_own else None
    entries.restore(
        entry, player_id, record.handed_in_at, record.status, record.comment, record.is_by_organiser
    )
