"""Freezes games into revisions. This is the one module that writes them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.files import bundled_packs
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.schema import Pack
from catalog.games import contents
from catalog.games.drafts import draft_as_pack, store_draft
from catalog.games.history import mark_of
from catalog.games.indexing import index_rows
from catalog.games.owners import check_room
from catalog.games.rewriting import StaleDraftError, lock_game
from catalog.models import Game, IndexRow, Revision, RevisionContent


def freeze(
    game: Game,
    data_format: Revision.Format,
    content_hash: str,
    data: bytes,
    rows: list[IndexRow],
    report: dict[str, Any] | None = None,
) -> Revision:
    """The revision with this content. The same data adds nothing."""
    with contents.prepared(content_hash, data, lambda: rows) as content, transaction.atomic():
        return add_revision(game, data_format, content(), report or {})


@transaction.atomic
def add_revision(
    game: Game, data_format: Revision.Format, content: RevisionContent, report: dict[str, Any]
) -> Revision:
    """As `freeze`, for data that is stored already."""
    check_room(game, content.content_hash)
    defaults = {"format": data_format, "content": contents.settle(content), "report": report}
    return Revision.objects.get_or_create(game=game, content_hash=content.content_hash, defaults=defaults)[0]


@transaction.atomic
def make_current(game: Game, revision: Revision) -> Revision:
    if game.current_id != revision.pk:
        revision.published_at = timezone.now()
        revision.save(update_fields=["published_at"])
        game.current = revision
        game.save(update_fields=["current"])
    return revision


@contextmanager
def freezing(pack: Pack, name: str) -> Iterator[Callable[[Game], Revision]]:
    """Does the long part now. What it yields gives a game the revision, and is quick enough for a lock."""
    for mistake in find_mistakes(pack):
        raise BadInputError(mistake.message, name)
    with contents.prepared(
        pack.content_hash(), pack.frozen(), lambda: index_rows(compile_pack(pack))
    ) as content:
        yield lambda game: add_revision(game, Revision.Format.PACK, content(), {})


def freeze_draft(game: Game) -> Revision:
    """A revision of the draft that lists can be built on, without publishing it."""
    mark = mark_of(game)
    with freezing(draft_as_pack(game), game.name) as revision_for, transaction.atomic():
        lock_game(game, mark)
        return revision_for(game)


def publish_draft(game: Game, seen: str | None = None) -> Revision:
    """With `seen`, only if that is the draft's content hash."""
    mark, pack = mark_of(game), draft_as_pack(game)
    if seen is not None and seen != pack.content_hash():
        raise StaleDraftError
    with freezing(pack, game.name) as revision_for, transaction.atomic():
        lock_game(game, mark)
        return publish(game, revision_for(game))


def publish(game: Game, revision: Revision) -> Revision:
    """The revision is of the draft as it stands, and the game is locked."""
    make_current(game, revision)
    title = Game.objects.get(pk=game.pk).draft_title()
    game.name, game.summary = title["name"], title["summary"]
    game.draft_name = game.draft_summary = None
    game.save(update_fields=["name", "summary", "draft_name", "draft_summary"])
    return revision


@transaction.atomic
def publish_pack(game: Game, pack: Pack) -> Revision:
    store_draft(game, pack)
    return publish_draft(game)


def load_bundled_games() -> list[Game]:
    """Publishes each bundled pack that the database has not seen, and returns those games."""
    changed = []
    for pack in bundled_packs():
        known = Revision.objects.filter(game__origin=Game.Origin.BUNDLED, game__slug=pack.id)
        if not known.filter(content_hash=pack.content_hash()).exists():
            with transaction.atomic():
                game, _ = Game.objects.get_or_create(
                    origin=Game.Origin.BUNDLED,
                    slug=pack.id,
                    defaults={"name": pack.name, "visibility": Game.Visibility.LISTED},
                )
                publish_pack(game, pack)
            changed.append(game)
    return changed
