from django.db import models


class Tally(models.Model):
    """How many costly requests of one kind a player or an address has made in one period."""

    key = models.CharField(max_length=100)
    ends_at = models.DateTimeField(db_index=True)
    count = models.PositiveIntegerField(default=1)

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(fields=["key", "ends_at"], name="one_tally_per_period")]

    def __str__(self) -> str:
        return f"{self.key}: {self.count}"
