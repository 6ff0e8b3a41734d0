"""In a copy of a game, an entry with no source of its own would be credited to the original's book."""

import json
from functools import lru_cache
from typing import Any

from catalog.formats.packs.patches import ABOUT, PARTS, WITH_IDS, Pieces, pack_from, pieces_of
from catalog.formats.packs.schema import Pack
from catalog.games.rulebooks import pack_of
from catalog.models import Game, Revision

BY_THE_AUTHOR = "Added by the author of this copy"
_INSIDE = ("models", "options")  # They have a source, and without one they show their unit's.


def original_of(game: Game) -> Pieces:
    revision = game.copy_of.current if game.copy_of else None
    is_pack = revision is not None and revision.format == Revision.Format.PACK
    return _pieces(revision, revision.content_hash) if revision and is_pack else {}


@lru_cache(maxsize=4)
def _pieces(revision: Revision, content_hash: str) -> Pieces:
    """The hash is in the key because a restored database may give the revision's number to another."""
    return pieces_of(pack_of(revision))


def with_credits(original: Pieces, pack: Pack) -> Pack:
    """A pack that was made from the original, with what it adds credited to its author."""
    pieces = pieces_of(pack)
    return pack_from(pack.id, pieces | credited(original, original, pieces))


def credited(original: Pieces, before: Pieces, after: Pieces) -> Pieces:
    """The patch that keeps each entry of an edit credited to whoever it came from."""
    book, main = original[ABOUT].get("source", ""), after[ABOUT].get("source", "")
    # The main source was the original's book, so the entries that came from it must now say so.
    leaves_book = bool(book) and before[ABOUT].get("source") == book != main
    patch: Pieces = {}
    for key, piece in after.items():
        part, _, item_id = key.partition("/")
        if key == ABOUT or key in WITH_IDS or not (leaves_book or piece != before.get(key)):
            continue
        has_source = "source" in PARTS[part].model_fields
        new = json.loads(json.dumps(piece))
        for item in [new] if item_id else new:
            theirs, was = (_find(item, each.get(key)) for each in (original, before))
            if has_source and "source" not in item:
                if theirs and leaves_book:
                    item["source"] = book
                elif not (theirs or was) and book and main == book:
                    item["source"] = BY_THE_AUTHOR
            shown = item.get("source", main)
            if shown and shown in (book, (theirs or {}).get("source")) and (theirs or not has_source):
                _credit_inside(item, theirs or {}, was or {})
        if new != piece:
            patch[key] = new
    return patch


def _find(item: dict[str, Any], piece: Any) -> dict[str, Any] | None:
    """The same item in another state of the game. One with no id is the same only if it is alike."""
    found: dict[str, Any] | None = piece if "id" in item else item if item in (piece or ()) else None
    return found


def _credit_inside(item: dict[str, Any], *earlier: dict[str, Any]) -> None:
    for field in _INSIDE:
        known = {each["id"] for version in earlier for each in version.get(field, ())}
        for each in item.get(field, ()):
            if each["id"] not in known:
                each.setdefault("source", BY_THE_AUTHOR)
