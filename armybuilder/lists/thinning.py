"""Keeps a list's history within bounds: every recent version, and of older ones the last of each sitting."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from django.db import transaction
from django.db.models import F, ForeignObjectRel, QuerySet
from django.db.models.functions import Greatest

from armybuilder.lists.models import ArmyList, ListVersion
from catalog.write_lock import let_others_write


@dataclass(frozen=True)
class Keep:
    versions: int  # The newest, as far as they fit in `size` bytes.
    size: int
    least: int  # These stay whatever their size, and so do as many steps of undo.
    sittings: int  # Older versions, as far as they fit in `sittings_size` bytes.
    sittings_size: int


USUAL = Keep(versions=1000, size=16 * 2**20, least=50, sittings=200, sittings_size=4 * 2**20)
BARE = Keep(versions=10, size=0, least=10, sittings=20, sittings_size=2**16)
EVERY = 50  # Edits, between one thinning of a list and the next.

_DELETED_AT_ONCE = 25


def is_due(army_list: ArmyList) -> bool:
    is_long = army_list.version > USUAL.versions or army_list.stored > USUAL.size
    return is_long and army_list.version % EVERY == 0


def thin(army_list: ArmyList, keep: Keep) -> int:
    """Returns the bytes that it freed. A version with no size is a release's, and is never touched."""
    own = ListVersion.objects.filter(army_list=army_list.pk)
    versions = list(own.exclude(size=None).defer("choices", "summary", "original_summary"))
    if not versions:
        return 0
    recent = max(len(_fitting(versions, keep.versions, keep.size)), keep.least)
    lasts = _last_of_each_sitting(versions)
    older = versions[recent:]
    kept = {
        1,
        army_list.version_before_new_rules,
        *army_list.entries.values_list("list_version", flat=True),
        *_steps(versions, "redo_to"),
        *islice(_steps(versions, "undo_to"), keep.least),
    }
    sittings = [each for each in older if each.number in lasts]
    kept.update(each.number for each in _fitting(sittings, keep.sittings, keep.sittings_size))
    doomed = [each for each in reversed(older) if each.number not in kept]
    named = _named(own)
    doomed = [each for each in doomed if each.pk not in named]
    freed = 0
    for start in range(0, len(doomed), _DELETED_AT_ONCE):
        let_others_write()
        freed += _delete(army_list, doomed[start : start + _DELETED_AT_ONCE], lasts)
    return freed


def _fitting(versions: Iterable[ListVersion], most: int, size: int) -> list[ListVersion]:
    return [each for each in islice(versions, most) if (size := size - (each.size or 0)) >= 0]


def _last_of_each_sitting(newest_first: list[ListVersion]) -> set[int]:
    """A tab's last version is also what shows that an edit which it sends again has been done."""
    lasts: dict[object, int] = {}
    for each in newest_first:
        lasts.setdefault((each.tab, each.request_key, each.created_at.date()), each.number)
    return set(lasts.values())


def _steps(newest_first: list[ListVersion], way: str) -> Iterator[int]:
    """Where one undo after another would lead, or one redo after another."""
    steps = {each.number: getattr(each, way) for each in newest_first}
    number = newest_first[0].number
    while number := steps.get(number, 0):
        yield number


def _named(versions: QuerySet[ListVersion]) -> set[int]:
    """Those that a row of any other model points at, such as a link or a result."""
    named: set[int] = set()
    for relation in ListVersion._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:  # Its table is listed too.
            name = relation.field.name
            rows = relation.field.model._base_manager.filter(**{f"{name}__in": versions.values("pk")})
            named.update(rows.order_by().values_list(f"{name}__pk", flat=True))
    return named


@transaction.atomic
def _delete(army_list: ArmyList, doomed: list[ListVersion], lasts: set[int]) -> int:
    row = ArmyList.objects.filter(pk=army_list.pk)
    row.select_for_update().exists()
    # Locked and looked at again, since a link or a result that has just been made would go with its version.
    versions = ListVersion.objects.filter(pk__in=[each.pk for each in doomed]).order_by()
    free = set(versions.select_for_update().values_list("pk", flat=True)) - _named(versions)
    versions.filter(pk__in=free).only("pk").delete()
    gone = [each for each in doomed if each.pk in free]
    freed = sum(each.size or 0 for each in gone)
    forgotten = max((each.number for each in gone if each.tab and each.number in lasts), default=0)
    row.update(stored=F("stored") - freed, forgotten_to=Greatest("forgotten_to", forgotten))
    return freed
