"""How many models of each unit a player owns. Only `writer` changes them."""

import uuid

from django.conf import settings
from django.db import models

from armybuilder.lists.updates import game_followed
from catalog.models import Game, Revision

MOST_GAMES = 50  # For one player.
MOST_HOLDINGS = 1000  # In one game.
HIGHEST_COUNT = 9999
LONGEST_NAME = 200


class Collection(models.Model):
    """What one player owns in one game. It names no revision, and outlives the game."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="collections")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="collections")
    game_slug = models.CharField(max_length=80)
    game_name = models.CharField(max_length=120)

    class Meta:
        ordering = ["game_name", "pk"]
        constraints = [models.UniqueConstraint(fields=["owner", "game"], name="one_collection_per_game")]

    def __str__(self) -> str:
        return self.game_name


class HoldingQuerySet(models.QuerySet["Holding"]):
    def of(self, player_id: int | None, revision: Revision) -> "HoldingQuerySet":
        if player_id is None:
            return self.none()
        return self.filter(collection__owner_id=player_id, collection__game=game_followed(revision))


class Holding(models.Model):
    """The models of one unit. Its key, name and faction find the unit again in any revision."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="holdings")
    key = models.CharField(max_length=LONGEST_NAME, blank=True)  # Empty where the player gave the name.
    name = models.CharField(max_length=LONGEST_NAME)
    faction = models.CharField(max_length=LONGEST_NAME, blank=True)  # The key of one that has the unit.
    owned = models.PositiveIntegerField()
    painted = models.PositiveIntegerField(default=0)
    # Stored, so that 2 squads do not turn into 2 models when the data learns a squad's size.
    in_units = models.BooleanField("counted in whole units", default=False)

    objects = HoldingQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(painted__lte=models.F("owned")), name="no_more_painted_than_owned"
            )
        ]

    def __str__(self) -> str:
        return f"{self.owned} × {self.name}"
