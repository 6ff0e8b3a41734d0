"""Games that players make for themselves."""

from django.db import transaction

from catalog.drafts import store_draft
from catalog.models import Game
from catalog.packs.schema import Pack


@transaction.atomic
def start_game(owner_id: int | None, pack: Pack, copy_of: Game | None = None) -> Game:
    """A new game whose draft is the pack. One with no owner is the whole site's."""
    visibility = Game.Visibility.PRIVATE if owner_id else Game.Visibility.LISTED
    game = Game(slug=pack.id, owner_id=owner_id, visibility=visibility, copy_of=copy_of)
    store_draft(game, pack)
    return game
