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


class Receipt(models.Model):
    """The answer to a form, kept for a few minutes in case the form is sent again."""

    asked = models.CharField(max_length=64, unique=True)  # A hash, as the CSRF cookies are.
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    # The browser that sent it, before the answer and after.
    csrf_cookie = models.CharField(max_length=64)
    next_csrf_cookie = models.CharField(max_length=64, blank=True)
    last_form = models.CharField(max_length=16, blank=True)
    player_id = models.BigIntegerField(null=True)  # The account that was answered, which may be deleted.

    status = models.PositiveSmallIntegerField(null=True)  # Null until the view has answered.
    headers = models.JSONField(default=dict)
    cookies = models.JSONField(default=list)
    body = models.BinaryField(default=bytes)

    def __str__(self) -> str:
        return self.asked
