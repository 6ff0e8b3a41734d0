"""How a list's games ended."""

from collections import Counter
from collections.abc import Iterable

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from armybuilder.lists.models import ArmyList, ListVersion

MOST_RESULTS = 1000  # For one list.
MOST_RESULTS_IN_ALL = 10_000  # For one owner.
HIGHEST_SCORE = 9999
LAST_ROUND = 99


class Result(models.Model):
    class Outcome(models.TextChoices):
        WON = "won"
        LOST = "lost"
        DRAWN = "drawn"

    army_list = models.ForeignKey(ArmyList, models.CASCADE, related_name="results")
    version = models.ForeignKey(ListVersion, models.CASCADE, related_name="+")
    # Made by the device for each game, so that a result which is sent again is counted once.
    key = models.SlugField(max_length=40, db_index=False)
    played_on = models.DateField()  # By the player's own calendar.
    outcome = models.CharField(max_length=5, choices=Outcome)
    score = models.PositiveIntegerField(validators=[MaxValueValidator(HIGHEST_SCORE)])
    their_score = models.PositiveIntegerField(validators=[MaxValueValidator(HIGHEST_SCORE)])
    rounds = models.PositiveIntegerField(validators=[MinValueValidator(1), MaxValueValidator(LAST_ROUND)])
    opponent = models.CharField(max_length=200, blank=True)
    note = models.TextField(max_length=2000, blank=True)

    class Meta:
        ordering = ["-played_on", "-pk"]
        constraints = [models.UniqueConstraint(fields=["army_list", "key"], name="one_result_per_game")]

    def __str__(self) -> str:
        return f"{self.get_outcome_display()} {self.score}–{self.their_score}"


def record_text(outcomes: Iterable[str]) -> str:
    """Such as “3 won, 1 lost”. Empty for a list that has not been played."""
    counts = Counter(outcomes)
    return ", ".join(f"{counts[each]:,} {each}" for each in Result.Outcome.values if counts[each])
