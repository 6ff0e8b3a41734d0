"""A player's own labels for their lists. They are no part of a list's versions, files or links."""

from collections.abc import Iterable

from django.db import transaction

from armybuilder.lists.models import LONGEST_TAG, ArmyList, Tag
from armybuilder.lists.writer import RefusedError
from catalog.formats.names import fold
from catalog.formats.text_files import one_line
from catalog.games.owners import lock_owner

MOST_ON_A_LIST = 10
MOST_OF_A_PLAYER = 200


def tags_in(typed: str) -> list[str]:
    return [name for part in typed.split(",") if (name := one_line(part))]


def set_tags(army_list: ArmyList, names: Iterable[str]) -> None:
    """A tag that the player has already, in other capitals or accents, keeps its first spelling."""
    wanted: dict[str, str] = {}
    for name in names:
        if len(name) > LONGEST_TAG:
            raise RefusedError(
                f"The tag “{name[:LONGEST_TAG]}…” is over {LONGEST_TAG} characters. Put commas between tags."
            )
        wanted.setdefault(fold(name), name)
        if len(wanted) > MOST_ON_A_LIST:
            raise RefusedError(f"A list can have {MOST_ON_A_LIST} tags at most.")
    with transaction.atomic():
        lock_owner(army_list.owner_id)
        others = Tag.objects.filter(army_list__owner_id=army_list.owner_id).exclude(army_list=army_list)
        known = dict(others.order_by().values_list("folded_name", "name").distinct())
        if wanted.keys() - known.keys() and len(known | wanted) > MOST_OF_A_PLAYER:
            raise RefusedError(f"You can have {MOST_OF_A_PLAYER} different tags at most.")
        army_list.tags.all().delete()
        Tag.objects.bulk_create(
            Tag(army_list=army_list, name=known.get(folded, name), folded_name=folded)
            for folded, name in wanted.items()
        )
