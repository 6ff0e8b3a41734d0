"""Events and their entries. Only `entries` writes an entry."""

import secrets
import uuid
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import dateformat, timezone
from pydantic import TypeAdapter

from armybuilder.lists.stored import OrderedJSONField, army_from_data
from catalog.models import Revision
from catalog.rules import Army, EventRules, Verdict, verdict_text

MOST_EVENTS = 200  # That one player organises.
MOST_ORGANISERS = 10
MOST_ENTRIES = 512  # In one event.
MOST_STORED = 200 * 2**20  # By the entries of all the events that one player organises.
LONGEST_NAME = 120
LONGEST_PLAYER_NAME = 80
LONGEST_NOTES = 4000
LONGEST_COMMENT = 1000
NO_NAME = "A former player"

_RULES = TypeAdapter(EventRules)


def new_token() -> str:
    return secrets.token_urlsafe(16)


class EventQuerySet(models.QuerySet["Event"]):
    def organised_by(self, player_id: int | None) -> "EventQuerySet":
        return self.filter(organisers__player_id=player_id) if player_id else self.none()

    def with_game(self) -> "EventQuerySet":
        return self.select_related("revision__game").defer("revision__report")


class Event(models.Model):
    class Reveal(models.TextChoices):
        AT_DEADLINE = "deadline", "At the deadline"
        AT_TIME = "time", "At a time that I set"
        BY_HAND = "hand", "When I say so"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    notes = models.TextField(max_length=LONGEST_NOTES, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="events")
    stored_rules = OrderedJSONField()
    # What the rules ban or limit, by id, so that no page has to search the game to say them.
    names = models.JSONField(default=dict, blank=True)
    # Rises whenever the rules, the name or the data change, so that a stale verdict can be told in SQL.
    rules_version = models.PositiveIntegerField(default=1)

    time_zone = models.CharField(max_length=64, default="UTC")
    deadline = models.DateTimeField(null=True, blank=True)
    reveal = models.CharField(max_length=8, choices=Reveal, default=Reveal.BY_HAND)
    # The moment itself, whichever way it was chosen. Null until an organiser says so.
    reveal_at = models.DateTimeField(null=True, blank=True)

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    # Makes one more organiser, and is then replaced.
    organiser_token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """The organisers' page."""
        return reverse("events:event", args=[self.pk])

    @property
    def rules(self) -> EventRules:
        """The name, the game and the revision are the row's own, so that they cannot disagree."""
        rules = _RULES.validate_python({**self.stored_rules, "game": self.revision.game.slug})
        return replace(rules, name=self.name, revision=self.revision.content_hash)

    @rules.setter
    def rules(self, rules: EventRules) -> None:
        self.stored_rules = _RULES.dump_python(rules, mode="json", exclude={"name", "game", "revision"})

    @property
    def is_open(self) -> bool:
        return self.is_open_at(timezone.now())

    def is_open_at(self, moment: datetime) -> bool:
        """Whether players may hand in. The deadline's own moment is too late."""
        return self.deadline is None or moment < self.deadline

    @property
    def is_revealed(self) -> bool:
        return self.reveal_at is not None and self.reveal_at <= timezone.now()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def deadline_text(self) -> str:
        return self.time_text(self.deadline) if self.deadline else ""

    @property
    def reveal_text(self) -> str:
        return self.time_text(self.reveal_at) if self.reveal_at else ""

    def time_text(self, moment: datetime) -> str:
        """Such as “Fri 6 Mar 2026, 19:00 (London time)”."""
        place = self.time_zone.rpartition("/")[2].replace("_", " ")
        zone = f"{place} time" if "/" in self.time_zone else place
        return f"{dateformat.format(moment.astimezone(self.zone), 'D j M Y, H:i')} ({zone})"

    def is_organised_by(self, player_id: int | None) -> bool:
        return player_id is not None and self.organisers.filter(player_id=player_id).exists()


class Organiser(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="organisers")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="organising")
    # What the other organisers call them, since a guest has no username.
    name = models.CharField(max_length=LONGEST_PLAYER_NAME, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_organiser_per_player")]

    def __str__(self) -> str:
        return self.name or "The first organiser"


class Entry(models.Model):
    """The event's own copy of a list. It has no secret notes, and nothing that its player does changes it."""

    DELETED_AT_ONCE = 20

    class Status(models.TextChoices):
        WAITING = "waiting", "Handed in"
        APPROVED = "approved", "Approved"
        RETURNED = "returned", "Returned"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    # Null where an organiser entered the list, or its player's account is deleted.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    player_name = models.CharField(max_length=LONGEST_PLAYER_NAME, blank=True)
    # What it is a copy of, to tell its player that they have edited since.
    army_list = models.ForeignKey(
        "lists.ArmyList", models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    list_version = models.PositiveIntegerField(null=True, blank=True)
    is_by_organiser = models.BooleanField(default=False)

    number = models.PositiveIntegerField(default=1)  # Rises each time that the list is replaced.
    handed_in_at = models.DateTimeField()
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="entries")  # The event's, just then.
    choices = OrderedJSONField()
    size = models.PositiveIntegerField(default=0)  # In bytes, with its verdict.

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    comment = models.TextField(max_length=LONGEST_COMMENT, blank=True)

    # How it fares under that version of the event's rules, so that no table evaluates anything.
    rules_version = models.PositiveIntegerField()
    list_name = models.CharField(max_length=200)
    factions = models.JSONField(default=list, blank=True)
    total = models.DecimalField(max_digits=24, decimal_places=3, null=True, blank=True)
    total_text = models.TextField(blank=True)
    problems = models.PositiveIntegerField()
    unchecked = models.PositiveIntegerField()
    problem_texts = models.JSONField(default=list, blank=True)  # The first few.
    unchecked_texts = models.JSONField(default=list, blank=True)
    units = models.JSONField(default=list, blank=True)  # Rows of faction, name and number.

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["handed_in_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_entry_per_player")]

    def __str__(self) -> str:
        return self.player_name or NO_NAME

    def get_absolute_url(self) -> str:
        return reverse("events:list", args=[self.event.token, self.pk])

    @property
    def handed_in_text(self) -> str:
        """On the clock of the event's zone."""
        return dateformat.format(self.handed_in_at.astimezone(self.event.zone), "j M, H:i")

    @property
    def army(self) -> Army:
        """As it was handed in. `judging.evaluation_of` puts it under the event's rules."""
        return army_from_data(self.choices)

    @property
    def has_more_findings(self) -> bool:
        return self.problems + self.unchecked > len(self.problem_texts) + len(self.unchecked_texts)

    @property
    def verdict(self) -> Verdict:
        return Verdict.ILLEGAL if self.problems else Verdict.PROVISIONAL if self.unchecked else Verdict.LEGAL

    @property
    def verdict_text(self) -> str:
        return verdict_text(self.problems, self.unchecked)
