import secrets
import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

NAME_TAKEN = "That username is taken. If it is yours, sign in."


def fold_name(name: str) -> str:
    """The same for every case of a name. A database's own idea of case goes by its kind and its locale."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "Player":
        """A phone's keyboard likes a capital letter, so case matters only between twins."""
        alike = self.filter(folded_username=fold_name(username or "")).order_by("twin")
        if player := self.filter(username=username).first() or alike.first():
            return player
        raise Player.DoesNotExist


class Player(AbstractUser):
    """Someone who owns lists and games. A guest is known only by a cookie, and cannot sign in."""

    # A hash, so that a copy of the database opens nobody's lists.
    guest_key = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
    last_seen = models.DateTimeField(default=timezone.now, editable=False)
    # Other players' games that they have opened by a link. A guest's are in a cookie.
    shared_games = models.ManyToManyField("catalog.Game", related_name="+", editable=False)
    # A guest has neither.
    folded_username = models.TextField(null=True, editable=False)  # noqa: DJ001
    folded_email = models.TextField(null=True, editable=False)  # noqa: DJ001
    # An earlier release let in some names that differ only in case. They are numbered from the oldest.
    twin = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "user"
        verbose_name_plural = "users"
        constraints = [
            models.UniqueConstraint(fields=["folded_username", "twin"], name="one_account_per_name")
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.is_guest:
            if self.folded_username != fold_name(self.username):
                self.folded_username, self.twin = fold_name(self.username), 0
            self.folded_email = fold_name(self.email) or None
            if {"username", "email"} & set(fields := kwargs.get("update_fields") or ()):
                kwargs["update_fields"] = [*fields, "folded_username", "folded_email", "twin"]
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        folded = fold_name(self.username or "")  # A form leaves out a name that it has refused.
        if folded != self.folded_username and Player.objects.filter(folded_username=folded).exists():
            raise ValidationError({"username": NAME_TAKEN})

    @property
    def is_guest(self) -> bool:
        return self.guest_key is not None


def new_guest_fields(prefix: str = "guest:") -> dict[str, str]:
    """No account can take this name, because a username has no colon."""
    return {"username": prefix + secrets.token_hex(12), "password": make_password(None)}
