"""Games that players make for themselves, and the site's own that are neither bundled nor BattleScribe's."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

from django.contrib.auth import get_user_model
from django.db import transaction
from pydantic import ValidationError

from catalog.formats.bad_input import BadInputError
from catalog.formats.documents import Document, cause_of
from catalog.formats.packs.files import check_pack_size
from catalog.formats.packs.ids import new_id
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.patches import Only, Pieces, pack_from, patch_between, pieces_of, reach_of, size_of
from catalog.formats.packs.schema import Pack
from catalog.formats.packs.write_ins import add_write_in
from catalog.games.changing import change_draft, changing, patched
from catalog.games.contents import delete_revisions
from catalog.games.credits import original_of, with_credits
from catalog.games.drafts import draft_as_pack, draft_pieces, fill_draft, note_size, patch_draft, replaced_by
from catalog.games.history import Edit, recording, without_batch
from catalog.games.loose_games import drop_if_loose, loose_game, loosen
from catalog.games.owners import lock_owner
from catalog.games.publishing import freeze_draft, freezing, publish, publish_draft
from catalog.games.rewriting import (
    Snapshot,
    StaleDraftError,
    is_quick_to_read,
    is_quick_to_write,
    lock_game,
    locked,
    snapshot,
)
from catalog.games.rulebooks import pack_of
from catalog.models import Game, Revision
from catalog.rules import WriteIn
from catalog.write_lock import is_protected

MOST_GAMES = 20  # For one owner.
KEPT_TRIALS = 5  # Tried drafts that no list uses.


def start_game(
    owner_id: int | None, pack: Pack, copy_of: Game | None = None, as_written: bool = False
) -> Game:
    """A new game whose draft is the pack. One with no owner is the whole site's.

    What the pack adds to `copy_of` is credited to its author, unless it is taken `as_written`.
    """
    with starting_game(owner_id, pack, copy_of, as_written) as game:
        return game


@contextmanager
def starting_game(
    owner_id: int | None,
    pack: Pack,
    copy_of: Game | None = None,
    as_written: bool = False,
    is_published: bool = False,
) -> Iterator[Game]:
    """As `start_game`. The game appears whole, in one short transaction, of which the block is a part."""
    _check_room(owner_id, pack.id)
    if not as_written and (original := original_of(Game(copy_of=copy_of))):
        pack = with_credits(original, pack)
    check_pack_size(pack)
    with loose_game(pack.id, pack.name) as game, ExitStack() as afterwards:
        fill_draft(game, pieces_of(pack))
        if is_published:
            revision_for = afterwards.enter_context(freezing(draft_as_pack(game), pack.name))
        with transaction.atomic():
            lock_owner(owner_id)
            _check_room(owner_id, pack.id)
            if owner_id and not get_user_model().objects.filter(pk=owner_id).exists():
                raise BadInputError("Your account has just been deleted.")
            game.owner_id, game.handle, game.loose_since = owner_id, "", None
            game.copy_of = copy_of and Game.objects.filter(pk=copy_of.pk, loose_since=None).first()
            game.visibility = Game.Visibility.PRIVATE if owner_id else Game.Visibility.LISTED
            game.save(force_update=True)
            if is_published:
                publish(game, revision_for(game))
            yield game


def _check_room(owner_id: int | None, game_id: str) -> None:
    own = Game.objects.filter(owner_id=owner_id).exclude(origin=Game.Origin.BATTLESCRIBE)
    if owner_id and own.count() >= MOST_GAMES:
        raise BadInputError(f"A player may have at most {MOST_GAMES} games. Delete one to make room.")
    if find_game(game_id, owner_id):
        raise BadInputError(f"there is already a game with the id “{game_id}”")


def find_game(game_id: str, owner_id: int | None) -> Game | None:
    """The owner's game with this id or, for no owner, the one that the site lists."""
    games = Game.objects.filter(slug=game_id)
    return (games.filter(owner_id=owner_id) if owner_id else games.filter(visibility="listed")).first()


def free_game_id(name: str, owner_id: int | None) -> str:
    """An id that names no other game in this owner's list files."""
    return new_id(name, set(Game.objects.listed_for(owner_id).values_list("slug", flat=True)), "game")


def valid_id(game_id: str) -> str:
    with _as_bad_input("the game"):
        return Pack(id=game_id, name="-").id


def renamed(pack: Pack, game_id: str = "", name: str = "") -> Pack:
    with _as_bad_input("the game"):
        new = Pack(id=game_id or pack.id, name=name or pack.name)
    return pack.model_copy(update={"id": new.id, "name": new.name})


def published_pack(game: Game) -> Pack:
    if game.current is None:
        raise BadInputError(f"{game} has not been published yet.")
    if game.current.format != Revision.Format.PACK:
        raise BadInputError(f"{game} is BattleScribe data, which cannot be copied or edited here.")
    return pack_of(game.current)


def copy_game(source: Game, owner_id: int | None, name: str = "", game_id: str = "") -> Game:
    """A copy of what the source has published. It is published too, so that lists can move to it at once."""
    with copying_game(source, owner_id, name, game_id) as game:
        return game


def copying_game(
    source: Game, owner_id: int | None, name: str = "", game_id: str = ""
) -> AbstractContextManager[Game]:
    pack = published_pack(source)
    name = name or f"{pack.name[:110]} (copy)"
    pack = renamed(pack, game_id or free_game_id(name, owner_id), name)
    return starting_game(owner_id, pack, source, is_published=True)


def import_pack(pack: Pack, owner_id: int | None, game_id: str = "") -> Game:
    """Creates or updates the owner's game with the pack's id (for no owner, the site's), and publishes."""
    original = _original(pack.id)
    pack = renamed(pack, game_id)
    for mistake in find_mistakes(pack):
        raise BadInputError(mistake.message)
    game = find_game(pack.id, owner_id)
    if game is None:
        with starting_game(owner_id, pack, original, as_written=True, is_published=True) as game:
            return game
    if is_writable(game, owner_id):
        check_pack_size(pack)
        change_draft(game, snapshot(game), pack, Edit("Imported a pack", is_as_written=True))
        publish_draft(game)
    elif not (game.current and game.current.content_hash == pack.content_hash()):
        raise read_only(game, "use --game with a new id to import this as a game of its own")
    return game


def _original(game_id: str) -> Game | None:
    game = find_game(game_id, None)
    return game if game and game.origin != Game.Origin.BATTLESCRIBE else None


def import_as_new(pack: Pack, owner_id: int) -> Game:
    """A new, unpublished game. If the owner has one with the pack's id or name, it gets another."""
    twin = find_game(pack.id, owner_id)
    if twin is None:
        return start_game(owner_id, pack, _original(pack.id), as_written=True)
    name = f"{pack.name[:108]} (imported)" if pack.name in (twin.name, twin.draft_name) else ""
    pack = renamed(pack, free_game_id(pack.id, owner_id), name)
    return start_game(owner_id, pack, twin.copy_of, as_written=True)


def is_writable(game: Game, owner_id: int | None) -> bool:
    return game.origin == Game.Origin.PLAYER and game.owner_id == owner_id


def read_only(game: Game, advice: str) -> BadInputError:
    whose = {"player": "a player’s", "bundled": "a bundled", "battlescribe": "a BattleScribe"}[game.origin]
    return BadInputError(f"“{game.slug}” is {whose} game, which is read-only here; {advice}")


@contextmanager
def editing(game: Game, description: str = "", batch: str = "", only: Only | None = None) -> Iterator[Edit]:
    """One edit of a draft, as a step that can be undone. It fails if it leaves more than a pack can hold.

    Consecutive steps of one `batch` merge, under the last one's description, and `take_back` removes all of
    them. To see what changed, it reads the draft twice. `only` saves most of that, by promising to change no
    other item of the parts that it names. New items need no naming, where they have ids.
    It holds the lock meanwhile, so what may be big goes through `changing` or `editing_a_copy`.
    """
    original_of(game)  # Its first reading is slow, and must not be under the lock.
    if game.draft_size is None and only:
        note_size(game, size_of(draft_pieces(game)))
    with locked(game), recording(game, description, batch, only) as edit:
        yield edit


def propose(game_mark: str, old: Pack, new: Pack) -> dict[str, Any]:
    """The change from the draft, as it was at that `history.mark_of`, to a new pack. It is fit for JSON."""
    before, after = pieces_of(old), pieces_of(new)
    patch = patch_between(before, after)
    return {"mark": game_mark, "patch": patch, "over": _digest({key: before.get(key) for key in patch})}


def accept(game: Game, proposal: dict[str, Any], description: str = "", batch: str = "") -> bool:
    """Makes a proposed change, at a cost that goes by its size, unless the draft has changed since."""
    try:
        with accepting(game, proposal, description, batch):
            return True
    except StaleDraftError:
        return False


@contextmanager
def accepting(game: Game, proposal: dict[str, Any], description: str, batch: str) -> Iterator[None]:
    """The block is a part of the same transaction."""
    patch, reach = proposal["patch"], reach_of(proposal["patch"])
    replaced = replaced_by(game, patch)
    # The admin's edits leave the mark as it was.
    if _digest(replaced) != proposal["over"]:
        raise StaleDraftError
    if is_quick_to_write(patch, replaced) and is_quick_to_read(game, reach):
        with editing(game, description, batch, reach):
            lock_game(game, proposal["mark"])
            patch_draft(game, patch)
            yield
    else:
        old = Snapshot(proposal["mark"], draft_pieces(game))
        with changing(game, old, patched(old.pieces, patch), Edit(description), batch):
            yield


def _digest(pieces: Pieces) -> str:
    return hashlib.sha256(json.dumps(pieces, sort_keys=True).encode()).hexdigest()


def take_back(game: Game, batch: str, description: str = "") -> None:
    """Removes all that a batch did and keeps every other edit, as one step that can itself be undone."""
    with taking_back(game, batch, description):
        pass


@contextmanager
def taking_back(game: Game, batch: str, description: str) -> Iterator[None]:
    """The block is a part of the same transaction."""
    old = snapshot(game)
    with _as_bad_input("the draft"):
        new = pieces_of(without_batch(game, batch))
    with changing(game, old, new, Edit(description, is_as_written=True)):
        yield


def discard_draft(game: Game, seen: str | None = None) -> None:
    old = snapshot(game, seen)
    change_draft(game, old, published_pack(game), Edit("Discarded the draft", is_as_written=True))


def keep_write_in(game: Game, unit: WriteIn, faction_key: str) -> str:
    """Adds a written-in unit to the game's draft, and returns its id there."""
    old = snapshot(game)
    with _as_bad_input(unit.name[:40]):
        pack = pack_from(game.slug, old.pieces)
        added = add_write_in(pack, unit, faction_key)
        change_draft(game, old, pack, Edit(f"Added {unit.name} from a list"))
    return added.id


def try_draft(game: Game) -> Revision:
    revision = freeze_draft(game)
    trials = game.revisions.filter(published_at=None).exclude(pk=revision.pk)
    delete_revisions(trials.filter(pk__in=list(trials.values_list("pk", flat=True)[KEPT_TRIALS:])))
    return revision


def delete_game(game: Game) -> None:
    """It is gone at once, and its rows then go in steps."""
    with transaction.atomic():
        games = Game.objects.filter(pk=game.pk)
        games.select_for_update().exists()
        if is_protected(games) or is_protected(game.revisions.all()):
            raise BadInputError(
                f"{game} cannot be deleted, because a list is built on it. That counts events, "
                "other players’ lists, lists in the bin, and earlier versions in a list’s history."
            )
        loosen(game)
    drop_if_loose(game.pk)


@contextmanager
def _as_bad_input(what: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInputError(
            cause_of(first), place=f"{what}, {Document(None, {}).place(first['loc'])}"
        ) from None
