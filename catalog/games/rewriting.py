"""Changes a draft of any size with one short lock. All else is done before that, or after.

A small change is written in place. For a big one the new draft is built in a loose game, and changes places
with the old. Either is refused if another edit has come between.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.patches import (
    ABOUT,
    PARTS,
    WITH_IDS,
    Only,
    Pieces,
    patch_between,
    pieces_of,
    size_of,
)
from catalog.games import history
from catalog.games.drafts import draft_as_pack, fill_draft, note_size, write_about, write_patch
from catalog.games.loose_games import loose_game, move_draft
from catalog.models import Game

# What can be done under the lock. An edit reads its rows three times.
MOST_ROWS_WRITTEN = 500
MOST_ROWS_READ = 400
_ROWS_IN_A_SHIFT = 10  # Items that move by the same distance take one query.


class StaleDraftError(BadInputError):
    def __init__(self) -> None:
        super().__init__("The draft was changed in another tab just now, so this was not done. Try again.")


@dataclass(frozen=True)
class Snapshot:
    """A whole draft, as it was at that `history.mark_of`."""

    mark: str
    pieces: Pieces


def snapshot(game: Game, seen: str | None = None) -> Snapshot:
    """With `seen`, that must be the draft's content hash."""
    mark = history.mark_of(game)  # First, so that an edit during the reading makes it stale.
    pack = draft_as_pack(game)
    if seen is not None and seen != pack.content_hash():
        raise StaleDraftError
    return Snapshot(mark, pieces_of(pack))


def check_is_editable(game: Game) -> None:
    if game.origin != Game.Origin.PLAYER:
        raise BadInputError(f"{game} is read-only. Make your own copy of it first.")


@contextmanager
def locked(game: Game) -> Iterator[Game]:
    """A transaction in which nobody else changes the game."""
    check_is_editable(game)
    with transaction.atomic():
        lock_game(game)
        yield game


def lock_game(game: Game, mark: str | None = None) -> None:
    """Until the transaction ends. With a `mark`, its draft must still be at that."""
    try:
        game.refresh_from_db(from_queryset=Game.objects.select_for_update().filter(loose_since=None))
    except Game.DoesNotExist:
        raise BadInputError(f"{game} has just been deleted.") from None
    if mark is not None and mark != history.mark_of(game):
        raise StaleDraftError


def rows_in(data: Any) -> int:
    """About as many as a draft has for it: one for each item, part and reference."""
    if isinstance(data, dict):
        return 1 + sum(rows_in(each) for each in data.values() if isinstance(each, list))
    return sum(map(rows_in, data)) if isinstance(data, list) else int(data is not None)


def _rows_of(pieces: Pieces) -> int:
    return sum(rows_in(piece) for key, piece in pieces.items() if key not in WITH_IDS)


def is_quick_to_read(game: Game, only: Only) -> bool:
    """By its items and their own parts, such as a unit's options, counted in one query."""
    tables = []
    for part in PARTS:
        items = getattr(game, part).order_by()
        if part in only:
            if len(only[part]) > MOST_ROWS_READ:
                return False
            if not only[part]:
                continue
            items = items.filter(slug__in=only[part])
        inside = [name for name in PARTS[part].model_fields if name != "id" and _is_inside(items.model, name)]
        tables += [
            items.values_list("pk"),
            *(items.filter(**{f"{name}__isnull": False}).values_list("pk") for name in inside),
        ]
    return not tables or tables[0].union(*tables[1:], all=True).count() <= MOST_ROWS_READ


def _is_inside(model: Any, name: str) -> bool:
    return bool(model._meta.get_field(name).one_to_many)


def is_quick_to_write(patch: Pieces, replaced: Pieces) -> bool:
    shifts = 0
    for part in patch.keys() & WITH_IDS:
        places = {key: place for place, key in enumerate(replaced[part])}
        shifts += len({place - places[key] for place, key in enumerate(patch[part]) if key in places})
    return _rows_of(patch) + _rows_of(replaced) + shifts * _ROWS_IN_A_SHIFT <= MOST_ROWS_WRITTEN


@contextmanager
def replacing(game: Game, old: Snapshot, new: Pieces, built: Game | None = None) -> Iterator[None]:
    """Makes the draft `new`. The block is part of the same transaction.

    `built` is a loose game that has the new draft already.
    """
    check_is_editable(game)
    patch, size = patch_between(old.pieces, new), size_of(new)
    is_in_place = is_quick_to_write(patch, {key: old.pieces.get(key) for key in patch})
    with ExitStack() as afterwards:
        if not is_in_place:
            if built is None:
                built = afterwards.enter_context(loose_game(game.slug, game.name))
                fill_draft(built, new)
            discarded = afterwards.enter_context(loose_game())
        with transaction.atomic():
            lock_game(game, old.mark)
            if is_in_place:
                write_patch(game, old.pieces, patch)
            else:
                assert built is not None
                move_draft(game, discarded)
                move_draft(built, game)
                write_about(game, new[ABOUT])
            note_size(game, size)
            yield
