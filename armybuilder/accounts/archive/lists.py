"""Restores lists. One that the player has already is known by the moment at which it was started."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from armybuilder.accounts.archive.choices import army_in
from armybuilder.accounts.archive.context import Restoring
from armybuilder.accounts.archive.layout import ListRecord, Part, ResultRecord, VersionRecord
from armybuilder.accounts.archive.opening import Lines
from armybuilder.events.models import Entry, Event
from armybuilder.lists import restoring as saved
from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList, ListVersion
from armybuilder.lists.ruling import set_free
from armybuilder.lists.stored import army_to_data
from armybuilder.lists.tags import set_tags
from armybuilder.play.models import MOST_RESULTS, Result
from catalog.formats.bad_input import BadInputError
from catalog.write_lock import let_others_write

RESTORED = "Restored from an archive"
_RESULTS_AT_ONCE = 100


def restore_list(restoring: Restoring, part: Part) -> None:
    lines = restoring.archive.lines(part.file)
    record, newest = lines.record(1, ListRecord), lines.record(2, VersionRecord)
    owner, report = restoring.owner(), restoring.report
    if record.kind == "entry" and Entry.objects.filter(player=owner, handed_in_at=record.created_at).exists():
        return
    noun = "list in the bin" if record.kind == "bin" else "list"
    alike = ArmyList.objects.filter(owner=owner, created_at=record.created_at)
    unclaimed = (each for each in alike if each not in restoring.claimed)
    army_list = min(unclaimed, key=lambda each: each.name != part.name, default=None)
    if army_list is None:
        army_list = _create(restoring, record, _version(restoring, newest))
        report.back[noun] += 1
    elif _bring_up_to_date(restoring, army_list, newest):
        report.back[noun] += 1
    else:
        report.here[noun] += 1
    restoring.claimed.add(army_list)
    if army_list.deleted_at and record.kind != "bin":
        report.note(f"“{army_list}” is in your bin here, and stays there.")
    # Also where the list was there already, since a restore may have been cut short.
    if army_list.versions.filter(number=newest.number, created_at=newest.created_at).exists():
        with report.trying(f"Some of the history of “{army_list}”"):
            _add_history(restoring, army_list, lines, newest.number)
    if record.tags and not army_list.tags.exists():
        with report.trying(f"The tags of “{army_list}”"):
            set_tags(army_list, record.tags)
    add_results(restoring, army_list, record.results)


def _version(restoring: Restoring, record: VersionRecord) -> ListVersion:
    revision = restoring.revision(record)
    return ListVersion(
        revision=revision,
        choices=army_to_data(replace(army_in(record), game=revision.game.slug)),
        **record.model_dump(
            include={"number", "created_at", "summary", "original_summary", "undo_to", "redo_to"}
        ),
    )


def _create(restoring: Restoring, record: ListRecord, newest: ListVersion) -> ArmyList:
    owner, report, army = restoring.owner(), restoring.report, newest.army
    event = _event_of(owner, record.event) if record.event else None
    army_list = saved.restore(owner, newest, record.created_at, record.kind == "bin", event)
    if record.kind == "entry":
        report.note(f"“{army_list}” is what you handed in to an event. It came back as a list, not an entry.")
    elif army.rules and not event:
        report.note(
            f"“{army_list}” was built for the event “{army.rules.source}”. It keeps that year and those "
            f"limits. For the event’s other rules, open its invitation again. {_change(record, army_list)}"
        )
    elif change := _change(record, army_list):
        report.note(f"This site reads “{army_list}” differently. {change}")
    if record.is_shared:
        report.note("Shared links do not come back. Make new ones under More → Share.")
    return army_list


def _event_of(owner: int, created_at: datetime) -> Event | None:
    """Only one that the player is in already. An archive is no invitation."""
    alike = Event.objects.with_game().filter(created_at=created_at)
    ways_in = (Q(organisers__player=owner), Q(entries__player=owner), Q(lists__owner=owner))
    return next(filter(None, (alike.filter(way).first() for way in ways_in)), None)


def _change(record: ListRecord, army_list: ArmyList) -> str:
    was, now = (record.total, record.verdict), (army_list.total_text, army_list.verdict_text)
    changed = [pair for pair in zip(was, now, strict=True) if record.verdict and pair[0] != pair[1]]
    return " ".join(f"It was “{old}”, and is now “{new}”." for old, new in changed)


def _bring_up_to_date(restoring: Restoring, army_list: ArmyList, record: VersionRecord) -> bool:
    """Whether the archive's is the later. It is then one more edit, which Undo takes back."""
    here = army_list.newest()
    if here.created_at == record.created_at:
        return False
    archived = _version(restoring, record)
    army = set_free(archived.army, archived.revision)
    is_same_data = here.revision.content_hash == archived.revision.content_hash
    if is_same_data and set_free(here.army, here.revision) == army:
        return False
    is_known = army_list.versions.filter(created_at=record.created_at).exists()
    if is_known or here.created_at > record.created_at or army_list.deleted_at:
        restoring.report.note(f"You have changed “{army_list}” since, so it stays as it is here.")
        return False

    def catch_up(latest: writer.LatestList) -> writer.Change:
        latest.expect(here.number)
        return writer.Change(army, RESTORED, archived.revision)

    if is_new := writer.apply(army_list, catch_up, f"archive {record.created_at.timestamp()}").is_new:
        restoring.report.note(
            f"The archive’s “{army_list}” is the later one. Undo brings back what was here."
        )
    return is_new


def _add_history(restoring: Restoring, army_list: ArmyList, lines: Lines, newest: int) -> None:
    """As far back as it can be read."""
    versions, oldest = [], min(army_list.versions.values_list("number", flat=True))
    try:
        for number in range(3, len(lines) + 1):
            if (record := lines.record(number, VersionRecord)).number < min(oldest, newest):
                try:
                    versions.append(_version(restoring, record))
                except BadInputError as error:
                    raise error.in_file(f"version {record.number}") from None
                oldest = record.number
    finally:
        saved.add_history(army_list, versions)


def add_results(restoring: Restoring, army_list: ArmyList, records: list[ResultRecord]) -> None:
    """One whose version is not here goes with the newest."""
    for start in range(0, len(records), _RESULTS_AT_ONCE):
        let_others_write()
        with transaction.atomic():
            locked = ArmyList.objects.select_for_update().filter(pk=army_list.pk).first()
            if locked is None:
                return
            step = {each.key: each for each in records[start : start + _RESULTS_AT_ONCE]}
            keys = set(locked.results.values_list("key", flat=True))
            numbers = [locked.version, *(each.version for each in step.values())]
            versions = dict(locked.versions.filter(number__in=numbers).values_list("number", "pk"))
            new = [
                Result(
                    army_list=locked,
                    version_id=versions.get(each.version, versions[locked.version]),
                    **each.model_dump(exclude={"version"}),
                )
                for each in step.values()
                if each.key not in keys
            ]
            added = Result.objects.bulk_create(new[: max(MOST_RESULTS - len(keys), 0)])
        restoring.report.back["result"] += len(added)
        if len(added) < len(new):
            restoring.report.problem(f"Some results of “{army_list}”", f"a list has at most {MOST_RESULTS:,}")
