"""A loose game is nobody's, and no page shows it. So its rows can be written and deleted in many short steps.

One small transaction then makes it a player's game, or moves its draft to one.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, models
from django.db.models import ProtectedError
from django.utils import timezone

from catalog.formats.packs.patches import PARTS
from catalog.games.contents import delete_revisions
from catalog.models import Game
from catalog.write_lock import delete_in_steps

_LONGEST_LOOSE = timedelta(hours=1)


def _as_loose() -> dict[str, Any]:
    return {
        "handle": f"loose-{secrets.token_hex(20)}",
        "owner": None,
        "visibility": Game.Visibility.PRIVATE,
        "current": None,
        "loose_since": timezone.now(),
    }


@contextmanager
def loose_game(slug: str = "loose", name: str = "") -> Iterator[Game]:
    """An empty one. It is deleted afterwards, with all that it then has, unless it is no longer loose."""
    key = (game := Game.objects.create(slug=slug, name=name, **_as_loose())).pk
    try:
        yield game
    finally:
        drop_if_loose(key)


def loosen(game: Game) -> None:
    """To every visitor, it is gone from now on."""
    Game.objects.filter(pk=game.pk).update(**_as_loose())
    Game.objects.filter(copy_of=game).update(copy_of=None)
    game.installations.clear()


def move_draft(source: Game, target: Game) -> None:
    """Only the top rows name their game, so this is quick."""
    for part in PARTS:
        getattr(source, part).update(game=target)


def drop_if_loose(key: int) -> None:
    # The visitor's work is saved or refused by now, and `drop_abandoned_games` has another go.
    with suppress(DatabaseError):
        for game in Game.objects.filter(pk=key).exclude(loose_since=None):
            _drop(game)


def drop_abandoned_games() -> int:
    """What a killed process was writing or deleting."""
    dropped = 0
    for game in Game.objects.filter(loose_since__lt=timezone.now() - _LONGEST_LOOSE):
        with suppress(ProtectedError):  # A list was started on it in its last moment.
            _drop(game)
            dropped += 1
    return dropped


def _drop(game: Game) -> None:
    delete_revisions(game.revisions.all())
    # The rows of a draft hold each other back, and here they all go.
    delete_in_steps(Game.objects.filter(pk=game.pk), follow=(models.CASCADE, models.RESTRICT))
