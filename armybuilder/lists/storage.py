"""How fast, and how much, one owner's lists may store. Counted in the row that an edit writes anyway."""

import json
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db.models import F, Q, Sum
from django.utils import timezone

from armybuilder.lists import thinning
from armybuilder.lists.models import ArmyList, ListVersion

MOST_EDITS = 3000  # In a period, over all of an owner's lists.
PERIOD = timedelta(minutes=10)
MOST_STORED = 200 * 2**20

_ROW = 500  # Bytes that a version takes besides its texts.
_TRIMMED_AT_ONCE = 20  # Lists, so that no edit waits long for room.


class TooFastError(Exception):
    """Unlike a refusal, it leaves the edit to be sent again."""

    def __init__(self, wait: timedelta) -> None:
        super().__init__("too many edits")
        self.wait = wait


def size_of(version: ListVersion) -> int:
    texts = (json.dumps(version.choices), version.summary, version.original_summary)
    return _ROW + sum(len(text.encode(errors="replace")) for text in texts)


def count(army_list: ArmyList, version: ListVersion) -> None:
    """Adds a new version to its list's figures, before either is saved."""
    version.size = size_of(version)
    army_list.stored += version.size
    if version.number > 1:
        is_same_period = army_list.updated_at >= _period_start()
        army_list.recent_edits = army_list.recent_edits + 1 if is_same_period else 1


def admit_edit(owner_id: int) -> bool:
    """Whether there is room for one more. Raises if it comes too soon."""
    start = _period_start()
    sums = ArmyList.objects.filter(owner_id=owner_id).aggregate(
        size=Sum("stored", default=0), edits=Sum("recent_edits", filter=Q(updated_at__gte=start), default=0)
    )
    if sums["edits"] >= MOST_EDITS * settings.RATE_FACTOR:
        raise TooFastError(start + PERIOD - timezone.now())
    return sums["size"] < MOST_STORED or find_room(owner_id)


def find_room(owner_id: int) -> bool:
    """Where the owner has none left, the lists that were edited longest ago give up their history."""
    lists = ArmyList.objects.filter(owner_id=owner_id)
    over = lists.aggregate(size=Sum("stored", default=0))["size"] - MOST_STORED
    if over < 0:
        return True
    untrimmed = lists.filter(version__gt=thinning.BARE.versions).exclude(trimmed_at=F("version"))
    for army_list in untrimmed.order_by("updated_at")[:_TRIMMED_AT_ONCE]:
        over -= thinning.thin(army_list, thinning.BARE)
        lists.filter(pk=army_list.pk).update(trimmed_at=army_list.version)
        if over < 0:
            return True
    return False


def _period_start() -> datetime:
    seconds = PERIOD.total_seconds()
    return datetime.fromtimestamp(timezone.now().timestamp() // seconds * seconds, UTC)
