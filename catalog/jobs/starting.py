"""Starts jobs, within the limits on what may wait."""

from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.db import IntegrityError, transaction
from django.db.models import Sum
from django.utils import timezone

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import one_line, size_text
from catalog.jobs.models import FilePart, Job
from catalog.jobs.starters import starter
from catalog.jobs.work import Work, run_job, work_of
from catalog.write_lock import delete_in_steps, let_others_write

MOST_OWN_JOBS = 5  # Unfinished, of one player.
MOST_JOBS_OF_AN_ADDRESS = 30  # A whole club may share one.
MOST_JOBS = 200
KEPT_OWN_JOBS = 20  # Finished ones.
MOST_OWN_BYTES = 200 * 2**20  # In the files of unfinished jobs.
MOST_BYTES_OF_AN_ADDRESS = 400 * 2**20
MOST_BYTES = 2**30
FULL_FOR = 60  # Seconds that a visitor is asked to wait.
_LOWEST_PRIORITY = -100


class QueueFullError(BadInputError):
    """It will pass, so the answer says when to try again."""


def start(
    kind: type[Work],
    title: str,
    arguments: dict[str, Any] | None = None,
    owner_id: int | None = None,
    subject: str = "",
    files: Sequence["File[Any]"] = (),
) -> Job:
    """Queues a job or, if an unfinished one has that `subject`, gives that one."""
    subject = subject[: Job.LONGEST_TEXT]
    if subject and (job := Job.objects.unfinished().filter(subject=subject).first()):
        return job
    size = sum(file.size for file in files)
    finished = Job.objects.owned_by(owner_id).exclude(finished_at=None)
    delete_in_steps(Job.objects.filter(pk__in=list(finished.values_list("pk", flat=True)[KEPT_OWN_JOBS:])))
    try:
        with transaction.atomic():
            _check_room(owner_id, size)
            job = Job.objects.create(
                kind=kind.path(),
                title=one_line(title)[: Job.LONGEST_TEXT],
                arguments=arguments or {},
                owner_id=owner_id,
                subject=subject,
                size=size,
                starter=starter(),
                heard_at=timezone.now(),
            )
    except IntegrityError:
        # Another request started it a moment ago.
        if subject and (job := Job.objects.filter(subject=subject).first()):
            return job
        raise
    try:
        _store(job, files)
        enqueue(job)
    except BaseException:
        delete_in_steps(Job.objects.filter(pk=job.pk))
        raise
    job.refresh_from_db()
    return job


def enqueue(job: Job) -> None:
    """An address's second job goes behind everyone's first, and so on."""
    own_ahead = Job.objects.unfinished().filter(starter=job.starter, created_at__lt=job.created_at)
    priority = work_of(job).priority - own_ahead.exclude(starter="").count()
    run_job.using(priority=max(priority, _LOWEST_PRIORITY)).enqueue(str(job.pk))


def _check_room(owner_id: int | None, size: int) -> None:
    everyones = Job.objects.unfinished()
    own = everyones.owned_by(owner_id)
    later = "Try again when one has finished."
    if own.count() >= MOST_OWN_JOBS:
        raise QueueFullError(f"You have {MOST_OWN_JOBS} uploads in hand, which is the most. {later}")
    if size + own.aggregate(size=Sum("size", default=0))["size"] > MOST_OWN_BYTES:
        raise QueueFullError(f"Your uploads in hand may come to at most {size_text(MOST_OWN_BYTES)}. {later}")
    neighbours = everyones.filter(starter=starter()).exclude(starter="")
    for jobs, most, most_bytes, whose in (
        (neighbours, MOST_JOBS_OF_AN_ADDRESS, MOST_BYTES_OF_AN_ADDRESS, " from your network"),
        (everyones, MOST_JOBS, MOST_BYTES, ""),
    ):
        held = jobs.aggregate(size=Sum("size", default=0))["size"]
        if jobs.count() >= most or (size and size + held > most_bytes):
            raise QueueFullError(
                f"The site is busy: it has too much work waiting{whose}. Try again in a few minutes."
            )


def _store(job: Job, files: Sequence["File[Any]"]) -> None:
    for number, file in enumerate(files):
        name = one_line(file.name or "")[: Job.LONGEST_TEXT]
        file.seek(0)
        for place in range(0, file.size or 1, FilePart.SIZE):  # An empty file has a part too, for its name.
            if place:
                let_others_write()
            job.parts.create(number=number, name=name, data=file.read(FilePart.SIZE))
