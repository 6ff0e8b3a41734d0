"""Looks after the queue. django-tasks neither notices a dead worker nor repeats a task."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks_db.models import DBTaskResult

from catalog.formats.bad_input import BadInputError
from catalog.jobs.models import Job, JobQuerySet
from catalog.jobs.starting import enqueue, start
from catalog.jobs.work import drop_spent_files, fail
from catalog.write_lock import delete_in_steps

MOST_TRIES = 3
LONGEST_SILENCE = timedelta(seconds=30)  # After it, a job's worker is taken for dead.
LONGEST_WAIT = timedelta(hours=6)
KEPT_FOR = timedelta(days=7)
KEPT_DYING = (
    f"The server stopped each of the {MOST_TRIES} times that it tried this, so nothing was changed. "
    "It may be short of memory: tell whoever runs the site."
)
NEVER_BEGUN = "The server never got to this, so nothing changed. Try again, or tell whoever runs the site."


def rescue_abandoned() -> None:
    now = timezone.now()
    jobs = Job.objects.unfinished()
    try_again(jobs.filter(heard_at__lt=now - LONGEST_SILENCE))
    if (forgotten := jobs.filter(state=Job.State.WAITING, heard_at__lt=now - LONGEST_WAIT)).exists():
        fail(forgotten, NEVER_BEGUN)
    # A process may die between making a job and queueing it, or between taking a task and its job.
    waiting = list(jobs.filter(state=Job.State.WAITING, heard_at__lt=now - 2 * LONGEST_SILENCE).only("kind"))
    tasks = DBTaskResult.objects.ready().values_list("args_kwargs", flat=True) if waiting else ()
    queued = {task["args"][0] for task in tasks}
    for job in waiting:
        if str(job.pk) not in queued:
            enqueue(job)


def try_again(jobs: JobQuerySet, counts: bool = True) -> None:
    """Those of them that are running have lost their worker. A try that the host cut short is not counted."""
    running = jobs.filter(state=Job.State.RUNNING)
    for job in running:
        same_try = running.filter(pk=job.pk, worker=job.worker)
        if counts and job.tries >= MOST_TRIES:
            fail(same_try, KEPT_DYING)
            continue
        afresh = {"state": Job.State.WAITING, "fraction": 0, "step": "", "heard_at": timezone.now()}
        with transaction.atomic():
            if same_try.update(tries=F("tries") - int(not counts), **afresh):
                enqueue(job)


def start_repeated() -> None:
    """One of each kind at a time, so that they never fill the queue."""
    for path in settings.REPEATED_JOBS:
        kind = import_string(path)
        lately = Job.objects.filter(kind=path, created_at__gt=timezone.now() - kind.every)
        if lately.unfinished().exists():
            continue
        done = set(lately.values_list("subject", flat=True))
        for subject, arguments in kind.wanted():
            if subject not in done:
                with suppress(BadInputError):  # The queue is full, and the next round will do.
                    start(kind, "Upkeep of the site", arguments, subject=subject)
                break


def forget_old_jobs() -> int:
    drop_spent_files()
    long_ago = timezone.now() - KEPT_FOR
    tasks, jobs = (
        DBTaskResult.objects.filter(enqueued_at__lt=long_ago),
        Job.objects.filter(finished_at__lt=long_ago),
    )
    delete_in_steps(tasks)
    return delete_in_steps(jobs)
