"""The base of each kind of job, and the task that runs one."""

import io
import logging
import time
from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby
from tempfile import SpooledTemporaryFile
from typing import IO, Any, ClassVar

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks import TaskContext, task

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import one_line
from catalog.jobs.models import FilePart, Job, JobQuerySet
from catalog.write_lock import delete_in_steps, let_others_write

logger = logging.getLogger(__name__)

SERVER_FAULT = "This failed on the server, and nothing was changed. Whoever runs the site can see why."
RESULTS_KEPT_FOR = timedelta(hours=1)
MOST_OWN_RESULTS = 3
_BETWEEN_REPORTS = 0.5  # Seconds. Each is a write.


class TakenAwayError(Exception):
    """The job was stopped, deleted with its owner, or given to another worker."""


class Work:
    """A kind of job. A job whose worker dies is run again from its start."""

    every: ClassVar[timedelta | None] = None  # For a kind in the setting REPEATED_JOBS.
    priority: ClassVar[int] = 0  # From -100 to 100. The highest that waits is next.
    longest: ClassVar[int] = 600  # Seconds. Other players' jobs wait for it.
    listed_at: ClassVar[tuple[str, str] | None] = None  # The route and the title of a page that lists it.

    def __init__(self, job: Job) -> None:
        self.job = job
        self._began = time.monotonic()
        self._reported = float("-inf")

    @classmethod
    def path(cls) -> str:
        return f"{cls.__module__}.{cls.__qualname__}"

    @classmethod
    def wanted(cls) -> Iterator[tuple[str, dict[str, Any]]]:
        """For a repeated kind, the subject and arguments of each job that should have run within `every`."""
        yield cls.path(), {}

    def run(self) -> dict[str, Any] | None:
        """Does the work, and gives its result as JSON. The player is shown a BadInputError as it is."""
        raise NotImplementedError

    def done_page(self, request: HttpRequest) -> HttpResponse:
        if self.job.result.get("file"):
            context = {"job": self.job, "has_file": self._result_parts().exists()}
            return render(request, "jobs/file.html", context)
        return redirect(self.job.result.get("url", "/"))

    def failed_page(self, request: HttpRequest) -> HttpResponse:
        return render(request, "jobs/job.html", {"job": self.job})

    def progress(self, fraction: float, step: str) -> None:
        """A `Meter`. The bar never goes back."""
        now = time.monotonic()
        if now - self._began > self.longest:
            raise BadInputError(self.too_long())
        if now - self._reported >= _BETWEEN_REPORTS:
            self._reported = now
            self.job.fraction = min(max(fraction, self.job.fraction), 1)
            step = one_line(step)[: Job.LONGEST_TEXT]
            if not self._own_try().update(fraction=self.job.fraction, step=step, heard_at=timezone.now()):
                raise TakenAwayError

    def too_long(self) -> str:
        return f"This may take at most {self.longest // 60} minutes, so it was stopped."

    def files(self) -> list[tuple[str, bytes]]:
        """Each with its name."""
        parts = self.job.parts.filter(is_result=False).values_list("number", "name", "data").iterator(1)
        files = [
            (name, b"".join(part[2] for part in own))
            for (_, name), own in groupby(parts, lambda part: part[:2])
        ]
        if sum(len(data) for _, data in files) != self.job.size:
            raise BadInputError("The server was interrupted while it took the files. Send them again.")
        return files

    def keep_file(self, content: bytes | IO[bytes], name: str) -> dict[str, Any]:
        """Stores a file that the job made. With what this returns as its result, its page offers the file."""
        delete_in_steps(self._result_parts())  # Of an earlier try.
        earlier = Job.objects.owned_by(self.job.owner_id).filter(parts__is_result=True).distinct()
        delete_in_steps(
            FilePart.objects.filter(is_result=True, job__in=list(earlier[MOST_OWN_RESULTS - 1 :]))
        )
        file = io.BytesIO(content) if isinstance(content, bytes) else content
        file.seek(0)
        while data := file.read(FilePart.SIZE):
            let_others_write()
            self.job.parts.create(number=0, is_result=True, data=data)
        return {"file": name, "size": file.tell()}

    def kept_file(self) -> FileResponse | None:
        """The download, until it expires."""
        file = SpooledTemporaryFile(16 * FilePart.SIZE)  # noqa: SIM115
        for data in self._result_parts().values_list("data", flat=True).iterator(1):
            file.write(data)
        if file.tell() != self.job.result.get("size"):
            file.close()
            return None
        file.seek(0)
        return FileResponse(file, as_attachment=True, filename=self.job.result["file"])

    def _result_parts(self) -> QuerySet[FilePart]:
        return self.job.parts.filter(is_result=True)

    def owner_now(self) -> int:
        """Of a job that has one. A guest may have signed in since it began."""
        own = self._own_try().select_for_update() if connection.in_atomic_block else self._own_try()
        if owner_id := own.values_list("owner", flat=True).first():
            return int(owner_id)
        raise TakenAwayError

    def finish(self, result: dict[str, Any]) -> None:
        """Call it in the transaction that saves the work, and a second try can never save it twice."""
        done = {"state": Job.State.DONE, "fraction": 1, "finished_at": timezone.now()}
        if not self._own_try().update(result=result, **done):
            raise TakenAwayError

    def _own_try(self) -> JobQuerySet:
        return Job.objects.filter(pk=self.job.pk, state=Job.State.RUNNING, worker=self.job.worker)


def work_of(job: Job) -> Work:
    kind: type[Work] = import_string(job.kind)
    return kind(job)


def fail(jobs: JobQuerySet, error: str) -> None:
    jobs.unfinished().update(state=Job.State.FAILED, error=error, finished_at=timezone.now())
    drop_spent_files()


def drop_spent_files() -> None:
    """A few at a time, since deleting megabytes holds SQLite's write lock too."""
    lately = timezone.now() - RESULTS_KEPT_FOR
    wanted = Q(is_result=True, job__state=Job.State.DONE, job__finished_at__gt=lately)
    delete_in_steps(FilePart.objects.exclude(job__finished_at=None).exclude(wanted))


@task(takes_context=True)
def run_job(context: TaskContext, job_id: str) -> None:
    worker = context.task_result.worker_ids[-1]
    with transaction.atomic():
        waiting = Job.objects.filter(pk=job_id, state=Job.State.WAITING)
        taken = {"state": Job.State.RUNNING, "worker": worker, "heard_at": timezone.now()}
        if not waiting.update(tries=F("tries") + 1, **taken):
            return
        job = Job.objects.get(pk=job_id)
    own_try = Job.objects.filter(pk=job_id, state=Job.State.RUNNING, worker=worker)
    try:
        work = work_of(job)
        work.finish(work.run() or {})
    except TakenAwayError:
        pass  # Or the work has finished the job itself.
    except BadInputError as error:
        fail(own_try, str(error))
    except Exception:
        logger.exception("A job of the kind %s failed", job.kind)
        fail(own_try, SERVER_FAULT)
    drop_spent_files()
