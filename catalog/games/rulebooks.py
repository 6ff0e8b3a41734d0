"""The compiled rulebook of a revision, and the revision that a file asks for."""

from dataclasses import replace

from django.db.models import F

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.dataset import Dataset
from catalog.formats.battlescribe.game import compile_dataset
from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.schema import Pack
from catalog.games.cache import RulebookCache
from catalog.models import Game, Revision, RevisionContent
from catalog.rules import SHORTEST_REVISION, Army, Rulebook

_cache = RulebookCache()


def rulebook_of(revision: Revision, in_use: Army | None = None) -> Rulebook:
    """The factions of a list that is `in_use` are the last to be dropped from memory."""
    factions = [force.faction for force in in_use.all_forces()] if in_use else []
    rulebook = _cache.get(revision.content_hash, factions) or _compiled(revision)
    # Many players may have brought the same community data, each under an id of their own.
    if revision.format == Revision.Format.BATTLESCRIBE and rulebook.id != revision.game.slug:
        return replace(rulebook, id=revision.game.slug)
    return rulebook


def _compiled(revision: Revision) -> Rulebook:
    data = _content(revision)
    if revision.format == Revision.Format.BATTLESCRIBE:
        dataset = Dataset.thawed(data)
        # Packed, it takes about a tenth of the memory that it would parsed.
        rulebook, size = compile_dataset(dataset, revision.game.slug), dataset.size // 10
    else:
        dataset, rulebook, size = None, compile_pack(Pack.model_validate_json(data)), len(data)
    # The stored hash names it, whatever a later release would make of the same bytes.
    rulebook.revision = revision.content_hash
    _cache.put(revision.content_hash, rulebook, size, dataset)
    return rulebook


def pack_of(revision: Revision) -> Pack:
    return Pack.model_validate_json(_content(revision))


def _content(revision: Revision) -> bytes:
    return bytes(RevisionContent.objects.get(revision=revision).data)


def find_revision(game_id: str, content_hash: str, player_id: int | None) -> Revision:
    """The revision that a list file names or, failing that, the newest of its game."""
    games = Game.objects.listed_for(player_id).published()
    named = games.filter(slug=game_id)
    if len(content_hash) >= SHORTEST_REVISION:
        # A game shared by link is open to whoever holds a list built on it.
        reachable = Revision.objects.filter(game__slug=game_id, content_hash__startswith=content_hash)
        revisions = sorted(
            reachable.select_related("game"), key=lambda each: not each.game.is_owned_by(player_id)
        )
        for revision in revisions:
            if revision.game.is_open_to(player_id):
                return revision
    game = named.order_by(F("owner").asc(nulls_last=True), "-pk").first()
    if game is None or game.current is None:
        known = ", ".join(games.values_list("slug", flat=True)[:12])
        raise BadInputError(f"the game “{game_id[:80]}” is not installed; these are: {known}", place="game")
    return game.current


def find_system(system_id: str, name: str, player_id: int | None) -> Revision:
    """The newest revision of the BattleScribe game that a roster is for."""
    games = Game.objects.listed_for(player_id).published().filter(origin=Game.Origin.BATTLESCRIBE)
    game = games.filter(system_id=system_id[:200]).order_by(F("owner").asc(nulls_last=True), "-pk").first()
    if game is None or game.current is None:
        raise BadInputError(
            f"this roster is for “{name}”, which is not installed; import that game's data first"
        )
    return game.current
