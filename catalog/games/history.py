"""The steps that led to a draft, to be undone and redone. `own_games.editing` records them."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet
from django.db.models.functions import Length
from django.utils.text import Truncator

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import files
from catalog.formats.packs.patches import ABOUT, WITH_IDS, Only, Pieces, patch_between, pieces_of, size_of
from catalog.formats.packs.reverting import without
from catalog.formats.packs.schema import Pack
from catalog.games.credits import credited, original_of
from catalog.games.drafts import draft_as_pack, draft_pieces, ids_in, note_size, patch_draft
from catalog.models import DraftStep, Game

MOST_STEPS = 1000
LARGEST_HISTORY = 4 * 2**20  # For one game, compressed.
_NAMES_OF_PARTS = 1000  # More bytes than `size_of` leaves out.


@dataclass
class Edit:
    """An edit under way. It may learn what to call itself only as it goes."""

    description: str
    is_as_written: bool = False  # Whether it brings entries that say all they should of their sources.


@contextmanager
def recording(game: Game, description: str, batch: str, only: Only | None) -> Iterator[Edit]:
    """Whatever the block changes becomes one step. The game must be locked."""
    only, size, edit = only or {}, game.draft_size, Edit(description)
    before = draft_pieces(game, only)
    yield edit
    orders = {part: ids_in(game, part) for part in only if part in WITH_IDS}
    with_new = {part: {*only[part], *set(ids).difference(before[part])} for part, ids in orders.items()}
    after = pieces_of(draft_as_pack(game, {**only, **with_new})) | orders
    if not edit.is_as_written and after != before and (original := original_of(game)):
        sources = credited(original, before, after)
        if sources:
            patch_draft(game, sources)
            after |= sources
    if back := patch_between(after, before):
        growth = size_of(after) - size_of(before)
        size = size + growth if only and size is not None else size_of(draft_pieces(game) if only else after)
        check_growth(size, growth)
        note_size(game, size)
        add_step(new_step(game, back, edit.description or describe(back, after), batch))


def check_growth(size: int, growth: int) -> None:
    """By `size_of`, since the exact size would take a reading of the whole draft."""
    if growth > 0 and size + _NAMES_OF_PARTS > files.LARGEST_GAME:
        raise files.too_big()


def describe(back: Pieces, after: Pieces) -> str:
    # A unit may bring new weapons with it, and is the news.
    keys = sorted((key for key in back if "/" in key), key=lambda key: not key.startswith("units/"))
    if not keys:
        return "Changed what the game says of itself" if ABOUT in back else "Edited the draft"
    was, now = back[keys[0]], after.get(keys[0])
    verb, item = "Changed" if was and now else "Added" if now else "Deleted", now or was
    return f"{verb} {item.get('name', item['id'])}" + (f", and {len(keys) - 1:,} more" if keys[1:] else "")


def new_step(game: Game, back: Pieces, description: str, batch: str) -> DraftStep:
    """Not yet saved. A big patch is slow to pack, so this need not be under the lock."""
    batch = batch[: DraftStep.LONGEST_TEXT]
    continues = _steps_of(game, batch).exists()
    if last := _last_if_of(game, batch):
        back, continues = back | patch_in(last), last.continues
    description = Truncator(description).chars(DraftStep.LONGEST_TEXT)
    return DraftStep(game=game, description=description, batch=batch, continues=continues, patch=packed(back))


def _last_if_of(game: Game, batch: str) -> DraftStep | None:
    return last if batch and (last := last_step(game)) and last.batch == batch else None


def add_step(step: DraftStep) -> None:
    game = step.game
    game.steps.filter(is_undone=True).delete()
    if last := _last_if_of(game, step.batch):
        # It gets a new number, so that a page which showed the smaller step cannot take back this one.
        last.delete()
    step.save()
    total = 0
    for count, (pk, size) in enumerate(game.steps.order_by("-pk").values_list("pk", Length("patch"))):
        total += size
        if count and (count == MOST_STEPS or total > LARGEST_HISTORY):
            game.steps.filter(pk__lte=pk).delete()
            break


def packed(patch: Pieces) -> bytes:
    return zlib.compress(json.dumps(patch).encode())


def patch_in(step: DraftStep) -> Pieces:
    patch: Pieces = json.loads(zlib.decompress(step.patch))
    return patch


def last_step(game: Game) -> DraftStep | None:
    """The one that Undo would take back."""
    return game.steps.filter(is_undone=False).defer("patch").last()


def next_step(game: Game) -> DraftStep | None:
    """The one that Redo would bring back."""
    return game.steps.filter(is_undone=True).defer("patch").first()


def has_batch(game: Game, batch: str) -> bool:
    """Whether the draft has changes of this batch."""
    return _steps_of(game, batch).exists()


def _steps_of(game: Game, batch: str) -> QuerySet[DraftStep]:
    return game.steps.filter(is_undone=False, batch=batch[: DraftStep.LONGEST_TEXT]).exclude(batch="")


def without_batch(game: Game, batch: str) -> Pack:
    """The draft with every other step, and none of this batch's."""
    first = _steps_of(game, batch).defer("patch").first()
    if first is None:
        raise BadInputError("There is nothing of that to undo.")
    if first.continues:
        raise BadInputError("That cannot be undone as a whole: its first steps are no longer in the history.")
    steps = game.steps.filter(is_undone=False, pk__gte=first.pk).reverse()
    return without(draft_as_pack(game), [(patch_in(step), step.batch == first.batch) for step in steps])


def mark_of(game: Game) -> str:
    """It changes with every edit, undo and redo, so a form can say which draft it showed."""
    steps = game.steps.aggregate(
        done=Max("pk", filter=Q(is_undone=False), default=0), all=Max("pk", default=0)
    )
    return "{done}-{all}".format(**steps)


def turn(game: Game, number: int, undo: bool, seen: str = "") -> list[DraftStep]:
    """Undoes or redoes the step with this number. The game must be locked.

    Any steps that stand in its way go with it, but only if the draft's mark is still `seen`.
    """
    due = due_steps(game, number, undo, seen)
    for step in due:
        with turning(step, undo):
            step.patch, step.is_undone = packed(patch_draft(game, patch_in(step))), undo
        step.save(update_fields=["patch", "is_undone"])
    return due


@contextmanager
def turning(step: DraftStep, undo: bool) -> Iterator[None]:
    """A refusal names the step."""
    try:
        yield
    except BadInputError as error:
        cause = str(error).removesuffix(".")
        raise BadInputError(f"“{step}” cannot be {'undone' if undo else 'redone'}: {cause}.") from None


def due_steps(game: Game, number: int, undo: bool, seen: str) -> list[DraftStep]:
    steps = game.steps.filter(is_undone=not undo)
    steps = steps.filter(pk__gte=number).reverse() if undo else steps.filter(pk__lte=number)
    due = list(steps)
    if not due or due[-1].pk != number or (len(due) > 1 and seen != mark_of(game)):
        if step := game.steps.filter(pk=number, is_undone=undo).defer("patch").first():
            raise BadInputError(f"“{step}” has already been {'undone' if undo else 'redone'}.")
        raise BadInputError(
            f"Nothing was {'undone' if undo else 'redone'}: the draft has changed since that page was shown."
        )
    return due
