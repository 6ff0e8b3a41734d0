"""Puts files into an archive, and gathers the games and revisions that they need."""

import io
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.db.models.functions import Length

from armybuilder.downloads import file_name
from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import is_wanted
from catalog.formats.battlescribe.dataset import Dataset
from catalog.formats.packs.files import write_pack
from catalog.games.contents import data_as_brought
from catalog.games.drafts import draft_as_pack
from catalog.games.rulebooks import pack_of
from catalog.models import Game, Revision, RevisionContent
from catalog.rules import for_json

# Of the revisions that only earlier versions of lists are on.
MOST_FOR_HISTORY = 20 * 2**20
MOST_REVISIONS_FOR_HISTORY = 200
# Windows cannot unzip a file of such a name.
_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{number}" for port in ("com", "lpt") for number in range(10)),
}


def _plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else for_json(value)


def json_text(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2, default=_plain)


def json_line(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=_plain) + "\n"


class Packer:
    def __init__(self, archive: ZipFile, player_id: int) -> None:
        self.archive, self.player_id = archive, player_id
        self.parts: dict[str, list[dict[str, str]]] = defaultdict(list)
        self._taken: set[str] = set()
        self._tried: Counter[str] = Counter()
        self._games: dict[int, int] = {}  # Their places, by key.
        self._revisions: dict[int, Revision] = {}
        self._stored: dict[str, dict[str, Any]] = {}  # By hash.
        self._history_size = self._history_count = 0

    def free_path(self, folder: str, name: str, ending: str = "") -> str:
        stem = file_name(name, "").removesuffix(".")
        stem = f"{folder}/{stem}{'_' if stem in _DEVICES else ''}"
        while True:
            self._tried[stem + ending] += 1
            number = self._tried[stem + ending]
            if (path := f"{stem}{f'-{number}' if number > 1 else ''}{ending}") not in self._taken:
                self._taken.add(path)
                return path

    def add(self, folder: str, name: str, extension: str, content: str | bytes) -> str:
        """A file for people, named after what it holds."""
        self._write(path := self.free_path(folder, name, f".{extension}"), content)
        return path

    def add_part(self, kind: str, name: str, lines: Iterable[str]) -> None:
        """A file for the restore. Its name is plain, because zipping again may spoil any other."""
        path = f"data/{kind}/{len(self.parts[kind]) + 1}.jsonl"
        self._write(path, "".join(lines))
        self.parts[kind].append({"name": name, "file": path})

    def _write(self, path: str, content: str | bytes) -> None:
        self.archive.writestr(path, content, ZIP_STORED if path.endswith(".zip") else ZIP_DEFLATED)

    def place_of(self, game_id: int) -> int:
        return self._games.setdefault(game_id, len(self._games))

    def pin(self, revision_id: int) -> dict[str, Any]:
        """How a record names a revision, which the archive then holds."""
        if revision_id not in self._revisions:
            self._revisions[revision_id] = Revision.objects.select_related("game").get(pk=revision_id)
        revision = self._revisions[revision_id]
        return {"game": self.place_of(revision.game_id), "revision": revision.content_hash}

    def has_room_for(self, revision_id: int) -> bool:
        """Whether a version from a list's history may bring its revision along."""
        if revision_id in self._revisions:
            return True
        content = RevisionContent.objects.filter(revision=revision_id)
        size = self._history_size + content.values_list(Length("data"), flat=True).get()
        if size > MOST_FOR_HISTORY or self._history_count >= MOST_REVISIONS_FOR_HISTORY:
            return False
        self._history_size, self._history_count = size, self._history_count + 1
        self.pin(revision_id)
        return True

    def add_games(self) -> Iterator[dict[str, Any]]:
        """Their records, in the order of their places. Call it last."""
        games = Game.objects.select_related("current", "copy_of").in_bulk(self._games)
        for game_id in list(self._games):
            yield self._add_game(games[game_id])

    def _add_game(self, game: Game) -> dict[str, Any]:
        is_community = game.origin == Game.Origin.BATTLESCRIBE
        record = {
            "id": game.slug,
            "name": game.name,
            "format": Revision.Format.BATTLESCRIBE if is_community else Revision.Format.PACK,
            "system_id": game.system_id,
        }
        # Community data that is not published only stands in for a site's, since an earlier restore.
        if game.is_owned_by(self.player_id) and (game.current or not is_community):
            record |= self._add_own_game(game)
        # Of another's game, only what this player's lists and events are on.
        revisions = [each for each in self._revisions.values() if each.game_id == game.pk]
        revisions.sort(key=lambda each: each.published_at or each.created_at)
        return record | {"revisions": [self._add_revision(each) for each in revisions]}

    def _add_own_game(self, game: Game) -> dict[str, Any]:
        """The game as it is published, and its draft too where that differs."""
        current, original = game.current, game.copy_of
        record: dict[str, Any] = {"is_own": True, "visibility": game.visibility}
        if original and (
            original.visibility == Game.Visibility.LISTED or original.owner_id == self.player_id
        ):
            record["copy_of"] = original.slug
        if current:
            record["current"] = self.pin(current.pk)["revision"]
        if game.origin == Game.Origin.BATTLESCRIBE:
            if current:
                path = self.add("games", game.slug, "zip", data := self._data_of(current))
                self._stored[current.content_hash] = {"file": path, "crc": zlib.crc32(data)}
            return record
        if current:
            self.add("games", game.slug, "yaml", write_pack(pack_of(current)))
        try:
            draft = draft_as_pack(game)
        except BadInputError as error:
            self.add("drafts", game.slug, "txt", f"This draft cannot be written as a pack. {error}\n")
            record["draft_error"] = str(error)
        else:
            if not current or draft.content_hash() != current.content_hash:
                self.add("drafts", game.slug, "yaml", write_pack(draft))
                record["draft"] = f"data/drafts/{self.place_of(game.pk) + 1}.json"
                self._write(record["draft"], draft.frozen())
        return record

    def _add_revision(self, revision: Revision) -> dict[str, Any]:
        if (key := revision.content_hash) not in self._stored:
            path = f"data/revisions/{key}.{'json' if revision.format == Revision.Format.PACK else 'zip'}"
            self._write(path, self._data_of(revision))
            self._stored[key] = {"file": path}
        return {"hash": key, **self._stored[key], "is_published": revision.published_at is not None}

    def _data_of(self, revision: Revision) -> bytes:
        if revision.format == Revision.Format.PACK:
            return bytes(RevisionContent.objects.get(revision=revision).data)
        names = revision.report.get("file_names", ())
        are_usable = all(is_wanted(name, (".gst", ".cat", ".json")) for name in names)
        # What another player called their files is their own business.
        if are_usable and revision.game.owner_id in (None, self.player_id):
            return data_as_brought(revision)
        with ZipFile(renamed := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=3) as archive:
            for place, file in enumerate(Dataset.thawed(data_as_brought(revision)).files):
                name = file_name(file.head.get("name", ""), "gst" if file.is_system else "cat")
                archive.writestr(f"{place:04}/{name}", file.data)
        return renamed.getvalue()
