"""Steps of a draft's history that may be of any size. `rewriting` keeps their lock short."""

from collections.abc import Iterator
from contextlib import contextmanager

from catalog.formats.packs.patches import Pieces, patch_between, pieces_of, size_of
from catalog.formats.packs.schema import Pack
from catalog.games import history
from catalog.games.credits import credited, original_of
from catalog.games.drafts import draft_pieces, fill_draft, replaced_by
from catalog.games.history import Edit
from catalog.games.loose_games import loose_game
from catalog.games.rewriting import (
    Snapshot,
    check_is_editable,
    is_quick_to_write,
    locked,
    replacing,
    snapshot,
)
from catalog.models import DraftStep, Game
from catalog.write_lock import update_each


def patched(pieces: Pieces, patch: Pieces) -> Pieces:
    return {key: piece for key, piece in (pieces | patch).items() if piece is not None}


def change_draft(game: Game, old: Snapshot, pack: Pack, edit: Edit) -> None:
    with changing(game, old, pieces_of(pack), edit):
        pass


@contextmanager
def changing(
    game: Game, old: Snapshot, new: Pieces, edit: Edit, batch: str = "", built: Game | None = None
) -> Iterator[None]:
    """Makes the draft `new`, as one step. The block is a part of the same transaction."""
    original = {} if edit.is_as_written or new == old.pieces else original_of(game)
    if original and (sources := credited(original, old.pieces, new)):
        new, built = new | sources, None
    history.check_growth(size_of(new), size_of(new) - size_of(old.pieces))
    back = patch_between(new, old.pieces)
    step = (
        history.new_step(game, back, edit.description or history.describe(back, new), batch) if back else None
    )
    with replacing(game, old, new, built):
        if step:
            history.add_step(step)
        yield


@contextmanager
def editing_a_copy(game: Game) -> Iterator[tuple[Game, Edit]]:
    """The block edits a loose copy of the draft, with no lock. What it changes there becomes one step."""
    check_is_editable(game)
    old, edit = snapshot(game), Edit("")
    with loose_game(game.slug, game.name) as copy:
        copy.copy_of = game.copy_of
        fill_draft(copy, old.pieces)
        yield copy, edit
        with changing(game, old, draft_pieces(copy), edit, built=copy):
            pass


def turn(game: Game, number: int, undo: bool, seen: str = "") -> list[DraftStep]:
    """As `history.turn`, for any number of steps of any size."""
    mark = history.mark_of(game)
    due = history.due_steps(game, number, undo, seen)
    patch = history.patch_in(due[0])
    if len(due) == 1 and is_quick_to_write(patch, replaced_by(game, patch)):
        with locked(game):
            return history.turn(game, number, undo, seen)
    old = Snapshot(mark, draft_pieces(game))
    pieces = dict(old.pieces)
    for step in due:
        patch = history.patch_in(step)
        step.patch, step.is_undone = history.packed({key: pieces.get(key) for key in patch}), undo
        pieces |= patch
    with history.turning(due[-1], undo), replacing(game, old, patched(pieces, {})):
        update_each(due, ["patch", "is_undone"])
    return due
