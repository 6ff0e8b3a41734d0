"""The writer's part in a restore: a list with the numbers and times that it had elsewhere."""

from datetime import datetime
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from armybuilder.lists import storage, writer
from armybuilder.lists.models import ArmyList, ListVersion
from catalog.write_lock import let_others_write

if TYPE_CHECKING:
    from armybuilder.events.models import Event

_VERSIONS_AT_ONCE = 50
_BYTES_AT_ONCE = 2**19


def restore(
    owner_id: int, newest: ListVersion, created_at: datetime, is_binned: bool, event: "Event | None"
) -> ArmyList:
    """The bin keeps a restored list for its whole time again."""

    def as_it_was(army_list: ArmyList) -> None:
        now = timezone.now()
        army_list.version, army_list.deleted_at = newest.number, now if is_binned else None
        army_list.created_at, army_list.updated_at = created_at, min(newest.created_at, now)
        army_list.save(update_fields=["version", "deleted_at", "created_at", "updated_at"])
        army_list.versions.update(
            number=newest.number,
            created_at=newest.created_at,
            original_summary=newest.original_summary,
            undo_to=_earlier(newest, newest.undo_to),
            redo_to=_earlier(newest, newest.redo_to),
        )

    return writer.create(owner_id, newest.revision, newest.army, newest.summary, event=event, then=as_it_was)


def _earlier(version: ListVersion, number: int | None) -> int | None:
    return number if number and number < version.number else None


def add_history(army_list: ArmyList, versions: list[ListVersion]) -> None:
    """Unsaved versions that are older than any that it has, newest first."""
    step: list[ListVersion] = []
    for version in versions:
        version.army_list, version.size = army_list, storage.size_of(version)
        version.undo_to, version.redo_to = (
            _earlier(version, each) for each in (version.undo_to, version.redo_to)
        )
        step.append(version)
        size = sum(each.size or 0 for each in step)
        if version is versions[-1] or len(step) == _VERSIONS_AT_ONCE or size > _BYTES_AT_ONCE:
            _add_step(army_list, step, size)
            step = []


def _add_step(army_list: ArmyList, versions: list[ListVersion], size: int) -> None:
    own = ArmyList.objects.filter(owner_id=army_list.owner_id)
    # Unlike a list, old history is not worth trimming other lists for.
    if own.aggregate(size=Sum("stored", default=0))["size"] + size > storage.MOST_STORED:
        raise writer.RefusedError("your lists take all the room that a player has")
    let_others_write()
    times = [each.created_at for each in versions]
    with transaction.atomic():
        if ArmyList.objects.filter(pk=army_list.pk).update(stored=F("stored") + size):
            if army_list.versions.filter(number__lte=versions[0].number).exists():
                raise writer.RefusedError("another restore is adding it just now")
            # A new row is stamped with the present time.
            for version, time in zip(ListVersion.objects.bulk_create(versions), times, strict=True):
                version.created_at = time
            ListVersion.objects.bulk_update(versions, ["created_at"])
