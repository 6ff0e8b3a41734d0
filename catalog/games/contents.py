"""Stores each state of a game's data once, with its index, however many revisions have it."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import ProtectedError, QuerySet
from django.utils import timezone

from catalog.models import IndexRow, Revision, RevisionContent
from catalog.models.games import INDEX_VERSION
from catalog.write_lock import delete_in_steps, insert_in_steps, is_protected, let_others_write

_LONGEST_LOOSE = timedelta(hours=1)


class ContentGoneError(Exception):
    """The last game that had it was deleted a moment ago, so it has to be stored again."""


def shared() -> QuerySet[RevisionContent]:
    return RevisionContent.objects.filter(loose_since=None).defer("data")


def with_hash(content_hash: str) -> QuerySet[RevisionContent]:
    """One at most, and only if its index is what this release would make."""
    return shared().filter(content_hash=content_hash, index_version=INDEX_VERSION)


def store(content_hash: str, data: bytes, rows: list[IndexRow], report: dict[str, Any]) -> RevisionContent:
    """Takes many short writes. The content is loose, and nothing reads it, until `settle` has it."""
    content = RevisionContent.objects.create(
        content_hash=content_hash,
        data=data,
        report=report,
        index_version=INDEX_VERSION,
        loose_since=timezone.now(),
    )
    for row in rows:
        row.content = content
    insert_in_steps(rows)
    return content


@contextmanager
def prepared(
    content_hash: str, data: bytes, index: Callable[[], list[IndexRow]]
) -> Iterator[Callable[[], RevisionContent]]:
    """Stores the data, unless the site has it. What it yields gives the content, within a transaction."""
    known = with_hash(content_hash)
    stored = [] if known.exists() else [store(content_hash, data, index(), {})]

    def content() -> RevisionContent:
        if stored:
            return stored[0]
        # The last game that had it may have been deleted a moment ago.
        return known.select_for_update().first() or store(content_hash, data, index(), {})

    try:
        yield content
    finally:
        for each in stored:
            drop_if_loose(each)


def settle(content: RevisionContent) -> RevisionContent:
    """The one shared content with that hash, locked against deletion until the transaction ends."""
    rival = shared().select_for_update().filter(content_hash=content.content_hash).first()
    if rival and rival.index_version == content.index_version:
        return rival
    if content.loose_since is None:
        raise ContentGoneError
    try:
        with transaction.atomic():
            if rival:  # It has an earlier release's index. Requests in hand may still read it.
                shared().filter(pk=rival.pk).update(loose_since=timezone.now())
                Revision.objects.filter(content=rival).update(content=content)
            if not RevisionContent.objects.filter(pk=content.pk).update(loose_since=None):
                raise ContentGoneError
    except IntegrityError:  # Another worker has just settled the same data.
        return settle(content)
    return content


def drop_if_loose(content: RevisionContent) -> None:
    if content.loose_since:
        _drop(RevisionContent.objects.filter(pk=content.pk).exclude(loose_since=None))


def drop_abandoned() -> int:
    """What a killed worker was storing, and what has been indexed afresh."""
    return _drop(RevisionContent.objects.filter(loose_since__lt=timezone.now() - _LONGEST_LOOSE))


def delete_revisions(revisions: QuerySet[Revision]) -> int:
    """One at a time, each with its content if no other has that. One that is in use by its turn stays."""
    deleted = 0
    for key in list(revisions.values_list("pk", flat=True)):
        if not is_protected(Revision.objects.filter(pk=key)):
            with suppress(ProtectedError):  # A list was started on it just now.
                deleted += _delete_revision(revisions.filter(pk=key))
    return deleted


def _delete_revision(doomed: QuerySet[Revision]) -> bool:
    content = RevisionContent.objects.filter(pk__in=list(doomed.values_list("content", flat=True)))
    with transaction.atomic():
        # The lock comes first, so that a revision which is being added or published just now is seen.
        content.select_for_update().exists()
        if (revision := doomed.defer("report").first()) is None:
            return False
        if not Revision.objects.filter(content__in=content).exclude(pk=revision.pk).exists():
            content.update(loose_since=timezone.now())
        revision.delete()
    let_others_write()
    _drop(content.exclude(loose_since=None))
    return True


def _drop(loose: QuerySet[RevisionContent]) -> int:
    return delete_in_steps(loose, at_once=1)


def data_as_brought(revision: Revision) -> bytes:
    """Community data, under the file names that its own uploader gave it, and never another player's."""
    data = bytes(RevisionContent.objects.get(revision=revision).data)
    names = [f"{place:04}/{name[-150:]}" for place, name in enumerate(revision.report.get("file_names", ()))]
    if not names:
        return data
    renamed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as stored:
        members = stored.namelist()
        if members[: len(names)] == names:
            return data
        with zipfile.ZipFile(renamed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for member, name in zip(members, [*names, *members[len(names) :]], strict=True):
                archive.writestr(name, stored.read(member))
    return renamed.getvalue()
