"""Compiled rulebooks, kept in memory by the hash of their content."""

import threading
from collections import OrderedDict

from django.db.models import F

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.dataset import Dataset
from catalog.formats.battlescribe.game import compile_dataset
from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.schema import Pack
from catalog.models import Game, Revision, RevisionContent
from catalog.rules import SHORTEST_REVISION, Rulebook

MOST_RULEBOOKS = 32
# Of source data. Parsed, it takes about ten times as much memory.
MOST_BYTES = 64 * 2**20


class RulebookCache:
    """Drops the least recently used rulebooks once there are too many, or they are too big together."""

    def __init__(self, most: int = MOST_RULEBOOKS, most_bytes: int = MOST_BYTES) -> None:
        self.most, self.most_bytes = most, most_bytes
        self._held: OrderedDict[str, tuple[Rulebook, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: str) -> Rulebook | None:
        with self._lock:
            if key not in self._held:
                return None
            self._held.move_to_end(key)
            return self._held[key][0]

    def put(self, key: str, rulebook: Rulebook, size: int) -> None:
        with self._lock:
            self._held[key] = (rulebook, size)
            while len(self._held) > 1 and (
                len(self._held) > self.most or sum(size for _, size in self._held.values()) > self.most_bytes
            ):
                self._held.popitem(last=False)


_cache = RulebookCache()


def rulebook_of(revision: Revision) -> Rulebook:
    # The same community data may be installed under two ids.
    key = f"{revision.game_id}/{revision.content_hash}"
    rulebook = _cache.get(key)
    if rulebook is None:
        data = _content(revision)
        if revision.format == Revision.Format.BATTLESCRIBE:
            dataset = Dataset.thawed(data)
            rulebook, size = compile_dataset(dataset, revision.game.slug), dataset.size
        else:
            rulebook, size = compile_pack(Pack.model_validate_json(data)), len(data)
        # The stored hash names it, whatever a later release would make of the same bytes.
        rulebook.revision = revision.content_hash
        _cache.put(key, rulebook, size)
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
