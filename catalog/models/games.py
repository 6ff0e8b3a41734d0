"""A game, and the frozen revisions that lists are built on."""

import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse

from catalog.rules import SHORTEST_REVISION

# Raise it when an index or a report would come out differently. Workers then index each game afresh.
INDEX_VERSION = 2


class GameQuerySet(models.QuerySet["Game"]):
    def listed_for(self, player_id: int | None) -> "GameQuerySet":
        """The site's games and the player's own."""
        own = models.Q(owner_id=player_id) if player_id else models.Q(pk__in=[])
        return self.filter(models.Q(visibility=Game.Visibility.LISTED) | own)

    def published(self) -> "GameQuerySet":
        return self.filter(current__isnull=False).select_related("current")


class Game(models.Model):
    class Origin(models.TextChoices):
        BUNDLED = "bundled"
        BATTLESCRIBE = "battlescribe", "BattleScribe"
        PLAYER = "player"

    class Visibility(models.TextChoices):
        PRIVATE = "private", "Private"
        LINK = "link", "Shared by link"
        LISTED = "listed", "Listed for the whole site"

    slug = models.SlugField("id", max_length=80, allow_unicode=True, help_text="What list files call it.")
    # Two players may each have a game with one id, and the address of one shared by link must be unguessable.
    handle = models.SlugField(max_length=110, unique=True, allow_unicode=True, editable=False)
    name = models.CharField(max_length=120)
    origin = models.CharField(max_length=12, choices=Origin, default=Origin.PLAYER)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="games"
    )
    visibility = models.CharField(max_length=7, choices=Visibility, default=Visibility.PRIVATE)
    copy_of = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="copies")
    system_id = models.CharField("BattleScribe id", max_length=200, blank=True, editable=False)
    current = models.ForeignKey(
        "Revision", models.SET_NULL, null=True, blank=True, related_name="+", editable=False
    )

    summary = models.TextField(blank=True)
    source = models.CharField(max_length=200, blank=True)
    covers = models.JSONField(default=list, blank=True)
    lacks = models.JSONField(default=list, blank=True)
    force_word = models.CharField(max_length=120, default="detachment")
    type_word = models.CharField(max_length=120, default="troop type")
    has_years = models.BooleanField("has In Service years", default=False)
    default_year = models.PositiveIntegerField("year of a list that sets none", null=True, blank=True)
    # Others see `name` and `summary`, so new ones wait here until they are published. Null is no change.
    draft_name = models.CharField(max_length=120, null=True, editable=False)  # noqa: DJ001
    draft_summary = models.TextField(null=True, editable=False)  # noqa: DJ001
    # In bytes, kept up by each edit so that none has to read the whole draft. Null is not yet measured.
    draft_size = models.PositiveIntegerField(null=True, editable=False)
    # Set while it is being written or deleted in steps. It is then private, and has no owner.
    loose_since = models.DateTimeField(null=True, editable=False, db_index=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["slug"], condition=models.Q(visibility="listed"), name="one_listed_game_per_id"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.handle:
            is_the_sites = self.owner_id is None and not Game.objects.filter(handle=self.slug).exists()
            self.handle = self.slug if is_the_sites else f"{self.slug}-{secrets.token_hex(10)}"
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("catalog:game", args=[self.handle])

    def draft_title(self) -> dict[str, str]:
        """The draft's name and summary."""
        summary = self.summary if self.draft_summary is None else self.draft_summary
        return {"name": self.draft_name or self.name, "summary": summary}

    def save_about(self, values: dict[str, Any]) -> None:
        """Writes the draft's own fields, by a pack's names for them, and nothing that says what is public."""
        public = Game.objects.filter(pk=self.pk).exclude(current=None).values("name", "summary").first()
        columns = {"draft_name": None, "draft_summary": None, **values}
        for name, value in public.items() if public else ():
            if (new := columns.pop(name)) != value:
                columns[f"draft_{name}"] = new
        for name, value in columns.items():
            setattr(self, name, value)
        self.save(update_fields=list(columns))

    def is_open_to(self, player_id: int | None) -> bool:
        return self.visibility != self.Visibility.PRIVATE or self.is_owned_by(player_id)

    def is_owned_by(self, player_id: int | None) -> bool:
        return player_id is not None and self.owner_id == player_id


class DraftStep(models.Model):
    """One edit or import of a draft."""

    LONGEST_TEXT = 200

    game = models.ForeignKey(Game, models.CASCADE, related_name="steps")
    description = models.CharField(max_length=LONGEST_TEXT)
    batch = models.CharField(max_length=LONGEST_TEXT, blank=True)
    continues = models.BooleanField(default=False)  # Whether its batch began in an earlier step.
    # What takes the step back or, once it is undone, what does it again. Compressed JSON.
    patch = models.BinaryField()
    is_undone = models.BooleanField(default=False)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.description


class Revision(models.Model):
    """One state of a game's data. One that was never published is a draft, frozen to be tried."""

    class Format(models.TextChoices):
        PACK = "pack"
        BATTLESCRIBE = "battlescribe", "BattleScribe"

    game = models.ForeignKey(Game, models.CASCADE, related_name="revisions")
    content_hash = models.CharField(max_length=64)
    content = models.ForeignKey(
        "RevisionContent",
        models.PROTECT,
        related_name="revisions",
        related_query_name="revision",
        editable=False,
    )
    format = models.CharField(max_length=12, choices=Format)
    report = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["game", "content_hash"], name="one_revision_per_content")
        ]

    def __str__(self) -> str:
        return self.content_hash[:SHORTEST_REVISION]

    @property
    def index(self) -> "models.QuerySet[IndexRow]":
        return IndexRow.objects.filter(content_id=self.content_id)

    @property
    def has_current_index(self) -> bool:
        """It has not, after an upgrade, until a worker has got to it."""
        return RevisionContent.objects.filter(pk=self.content_id, index_version=INDEX_VERSION).exists()


class RevisionContent(models.Model):
    """The data of every revision with that hash. It has no owner, and goes with the last of them."""

    content_hash = models.CharField(max_length=64)
    index_version = models.PositiveSmallIntegerField(default=0)  # Of the code that indexed it.
    # Set while it is being stored, and once another has taken its place. No revision has it then.
    loose_since = models.DateTimeField(null=True, db_index=True)
    report = models.JSONField(default=dict)  # What a revision's report has from the data alone.
    data = models.BinaryField()  # Last, since SQLite reads a row from its start.

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["content_hash"],
                condition=models.Q(loose_since=None),
                name="one_shared_content_per_hash",
            )
        ]

    def __str__(self) -> str:
        return self.content_hash[:SHORTEST_REVISION]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise ValueError("A revision never changes. Publish a new one.")
        super().save(*args, **kwargs)


@receiver(post_delete, sender=Revision)
def _drop_unused_content(instance: Revision, **_: Any) -> None:
    # The lock comes first, so that a revision which another player is adding just now is seen.
    shared = RevisionContent.objects.filter(loose_since=None)  # `delete_revisions` sees to a loose one.
    content = shared.select_for_update().only("pk").filter(pk=instance.content_id).first()
    if content and not content.revisions.exists():
        content.delete()


class IndexRow(models.Model):
    """One unit, weapon or rule of a revision, for search and filters without compiling the game."""

    class Kind(models.TextChoices):
        UNIT = "unit"
        ORDER = "order"
        WEAPON = "weapon"
        RULE = "rule"

    content = models.ForeignKey(RevisionContent, models.CASCADE, related_name="index")
    kind = models.CharField(max_length=6, choices=Kind)
    key = models.TextField()
    name = models.TextField()
    folded_name = models.TextField()
    folded_text = models.TextField()
    factions = models.TextField(help_text="Their keys, each between bars.")
    category = models.TextField(blank=True)
    category_name = models.TextField(blank=True)
    symbol = models.CharField(max_length=20, blank=True)
    availability = models.TextField(blank=True)
    availability_name = models.TextField(blank=True)
    in_service = models.PositiveIntegerField(null=True)
    until = models.PositiveIntegerField(null=True)
    cost = models.DecimalField(max_digits=18, decimal_places=3, null=True)
    text = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["content", "kind"], name="index_by_content_and_kind")]

    def __str__(self) -> str:
        return self.name

    @property
    def faction_keys(self) -> list[str]:
        return self.factions.strip("|").split("|")
