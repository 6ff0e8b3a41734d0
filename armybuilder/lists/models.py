"""Saved lists. Only `writer` changes them."""

import secrets
import uuid
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse

from armybuilder.lists.ruling import under
from armybuilder.lists.stored import OrderedJSONField, army_from_data, army_to_data
from catalog.models import Revision
from catalog.rules import Army, Verdict, verdict_text

BIN_LIFE = timedelta(days=30)
# The `deleted_at` of a list that is being deleted for good. It is in no bin, and `tidy` would finish it.
CONDEMNED = datetime(2000, 1, 1, tzinfo=UTC)
LONGEST_TAG = 30


class ArmyListQuerySet(models.QuerySet["ArmyList"]):
    def of(self, player_id: int | None, binned: bool = False) -> "ArmyListQuerySet":
        where = {"deleted_at__gt": CONDEMNED} if binned else {"deleted_at": None}
        return self.filter(owner_id=player_id, **where) if player_id else self.none()


class ArmyList(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lists")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField()
    deleted_at = models.DateTimeField(null=True, blank=True)

    # The event whose rules and data it follows. Undo neither enters nor leaves one.
    event = models.ForeignKey("events.Event", models.SET_NULL, null=True, blank=True, related_name="lists")
    # Set by the first edit after those have changed, until the player has read of the change.
    version_before_new_rules = models.PositiveIntegerField(null=True, blank=True)

    # The newest version and its result, written afresh with every edit so that "My lists" evaluates nothing.
    version = models.PositiveIntegerField()
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    name = models.CharField(max_length=200)
    folded_name = models.TextField()
    total = models.DecimalField(max_digits=24, decimal_places=3, null=True)
    total_text = models.TextField(blank=True)
    problems = models.PositiveIntegerField()
    unchecked = models.PositiveIntegerField()
    rules_version = models.PositiveIntegerField(
        default=0, db_default=0
    )  # The event's, just then. 0 for none.

    # What `storage` and `thinning` count.
    stored = models.BigIntegerField(default=0)  # The sum of its versions' sizes.
    recent_edits = models.PositiveIntegerField(default=0)  # In the period of `updated_at`.
    trimmed_at = models.PositiveIntegerField(default=0)  # Its version when it last gave up its history.
    forgotten_to = models.PositiveIntegerField(default=0)  # Up to here, a tab's last version may be gone.

    objects = ArmyListQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at"]
        indexes = [models.Index(fields=["owner", "-updated_at"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("lists:builder", args=[self.pk])

    @property
    def rules_version_now(self) -> int:
        return self.event.rules_version if self.event else 0

    @property
    def is_behind(self) -> bool:
        """Whether its event has changed its rules or data, or has let it go, since the last edit."""
        return self.rules_version != self.rules_version_now

    @property
    def has_new_rules(self) -> bool:
        return self.is_behind or self.version_before_new_rules is not None

    @property
    def verdict(self) -> Verdict:
        if self.is_behind:
            return Verdict.PROVISIONAL
        return Verdict.ILLEGAL if self.problems else Verdict.PROVISIONAL if self.unchecked else Verdict.LEGAL

    @property
    def verdict_text(self) -> str:
        if self.is_behind:
            news = "Its event’s rules have changed" if self.event else "No longer in its event"
            return f"{news}: open it to check"
        return verdict_text(self.problems, self.unchecked)

    def newest(self) -> "ListVersion":
        return self.version_numbered(self.version)

    def version_numbered(self, number: int) -> "ListVersion":
        """The newest comes under its event's present rules and data, though only an edit saves it so."""
        version = self.versions.get(number=number)
        if version.revision_id == self.revision_id:
            version.revision = self.revision  # Loaded with the list, which spares every edit a wide join.
        if number == self.version and self.is_behind:
            revision, rules = (
                (self.event.revision, self.event.rules) if self.event else (version.revision, None)
            )
            version.choices = army_to_data(under(version.army, version.revision, revision, rules))
            version.revision = revision
        return version


class ListVersion(models.Model):
    """The list after one edit. An undo is a version too. Thinning leaves gaps in the numbers of old ones."""

    DELETED_AT_ONCE = 50

    army_list = models.ForeignKey(ArmyList, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="list_versions")
    choices = OrderedJSONField()
    summary = models.TextField()
    # The summary of the edit that made these choices, which an undo or redo carries along.
    original_summary = models.TextField()
    undo_to = models.PositiveIntegerField(null=True)
    redo_to = models.PositiveIntegerField(null=True)
    # Null where there is none. SQLite would not use an index that left the blank ones out.
    request_key = models.CharField(max_length=64, null=True, blank=True)  # noqa: DJ001
    # The browser tab that made the edit, and the edit's place among that tab's.
    tab = models.CharField(max_length=32, blank=True, default="")
    turn = models.BigIntegerField(default=0)
    # In bytes. Null for those of the releases that promised to keep every version.
    size = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["army_list", "number"], name="one_version_per_number"),
            models.UniqueConstraint(fields=["army_list", "request_key"], name="one_version_per_request"),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.summary}"

    @property
    def army(self) -> Army:
        return army_from_data(self.choices)

    @property
    def deed(self) -> str:
        """The released name of `original_summary`."""
        return self.original_summary

    @deed.setter
    def deed(self, summary: str) -> None:
        self.original_summary = summary


class Tag(models.Model):
    """Only `tags.set_tags` writes these."""

    army_list = models.ForeignKey(ArmyList, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=LONGEST_TAG)
    folded_name = models.TextField()

    class Meta:
        ordering = ["folded_name"]
        constraints = [models.UniqueConstraint(fields=["army_list", "folded_name"], name="each_tag_once")]

    def __str__(self) -> str:
        return self.name


def new_token() -> str:
    return secrets.token_urlsafe(16)


class ShareLink(models.Model):
    """An unguessable address for a list: as it changes or, with `frozen`, as it was."""

    army_list = models.ForeignKey(ArmyList, models.CASCADE, related_name="links")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    frozen = models.ForeignKey(ListVersion, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["army_list"], condition=models.Q(frozen=None), name="one_live_link_per_list"
            ),
            models.UniqueConstraint(fields=["frozen"], name="one_link_per_frozen_version"),
        ]

    def __str__(self) -> str:
        return f"Link to {self.army_list_id}"

    def get_absolute_url(self) -> str:
        return reverse("shared:sheet", args=[self.token])
