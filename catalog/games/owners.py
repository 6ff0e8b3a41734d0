"""Makes one owner's requests take turns, and bounds what their games store."""

from django.contrib.auth import get_user_model
from django.db.models import Count, Sum
from django.db.models.functions import Length

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import size_text
from catalog.models import Game, Revision

MOST_GAME_DATA = 200 * 2**20
_PER_REVISION = 50 * 2**10  # For its rows and its index, however small its data is.


class NoRoomError(BadInputError):
    """The owner's games store all that they may."""


def lock_owner(owner_id: int | None) -> None:
    """Until the transaction ends. Without it, on PostgreSQL, both halves of a double click find room."""
    get_user_model().objects.select_for_update(no_key=True).filter(pk__in=[owner_id]).exists()


def check_room(game: Game, content_hash: str) -> None:
    """Before a player's game gets a revision. The last one may go past the limit."""
    if game.owner_id is None or game.revisions.filter(content_hash=content_hash).exists():
        return
    sums = Revision.objects.filter(game__owner=game.owner_id).aggregate(
        size=Sum(Length("content__data"), default=0), count=Count("pk")
    )
    if sums["size"] + sums["count"] * _PER_REVISION >= MOST_GAME_DATA:
        raise NoRoomError(
            f"Your games and their revisions take {size_text(MOST_GAME_DATA)}, which is the most. "
            "Delete a game to make room."
        )
