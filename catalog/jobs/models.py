"""What a player sees of a piece of long work. The task that does it may be queued several times."""

import uuid
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> "JobQuerySet":
        return self.filter(finished_at=None)

    def owned_by(self, player_id: int | None) -> "JobQuerySet":
        return self.filter(owner_id=player_id) if player_id else self.none()

    def are_untaken_for(self, long: timedelta) -> bool:
        """Whether one has waited so long with no worker at work."""
        jobs, since = self.unfinished(), timezone.now() - long
        return (
            jobs.filter(heard_at__lt=since).exists()
            and not jobs.filter(state=Job.State.RUNNING).exists()
            and not self.filter(finished_at__gt=since).exists()  # A worker starts afresh after a big job.
        )


class Job(models.Model):
    LONGEST_TEXT = 200

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # With none, it is the site's, and whoever has its address may watch it.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="jobs"
    )
    kind = models.CharField(max_length=LONGEST_TEXT)  # The dotted path of its `Work`.
    subject = models.CharField(max_length=LONGEST_TEXT, blank=True)
    title = models.CharField(max_length=LONGEST_TEXT)
    arguments = models.JSONField(default=dict)
    size = models.PositiveBigIntegerField(default=0)  # Of its files, in bytes.
    starter = models.CharField(max_length=40, blank=True)  # See `starters.py`.

    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    fraction = models.FloatField(default=0)
    step = models.CharField(max_length=LONGEST_TEXT, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=64, blank=True)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)

    created_at = models.DateTimeField(auto_now_add=True)
    # When it was last queued or, while it runs, when its worker was last known to be alive.
    heard_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
        indexes = [models.Index(fields=["finished_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["subject"],
                condition=models.Q(finished_at=None) & ~models.Q(subject=""),
                name="one_unfinished_job_per_subject",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("catalog:job", args=[self.pk])

    @property
    def percent(self) -> int:
        return int(self.fraction * 100)

    @property
    def doing(self) -> str:
        if self.state == self.State.RUNNING:
            return self.step or "Starting"
        if self.tries:
            return "The server was interrupted, and will start this again"
        ahead = Job.objects.unfinished().filter(created_at__lt=self.created_at).count()
        return f"Waiting for its turn, with {ahead} ahead" if ahead else "Waiting to start"

    def is_open_to(self, player_id: int | None) -> bool:
        return self.owner_id is None or self.owner_id == player_id


class FilePart(models.Model):
    """A piece of a job's file. Workers may share nothing but the database, and a small write is short."""

    SIZE = 2**20
    DELETED_AT_ONCE = 4

    job = models.ForeignKey(Job, models.CASCADE, related_name="parts")
    is_result = models.BooleanField(default=False)  # Whether the job made the file, and was not given it.
    number = models.PositiveIntegerField()  # Of the file, among the job's.
    name = models.CharField(max_length=Job.LONGEST_TEXT)
    data = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
