"""Restores games. Data that the site lacks goes into a private game, and never into one of the site's."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from armybuilder.accounts.archive.context import Restoring
from armybuilder.accounts.archive.layout import LARGEST_ARCHIVE, GameRecord, RevisionRecord
from armybuilder.accounts.models import Player
from armybuilder.hosting.imports import STAFF_ONLY
from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.game import credit
from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.meters import Meter, part_of
from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.files import LARGEST_PACK, check_pack_size, read_pack
from catalog.formats.packs.schema import Pack
from catalog.games import contents, own_games
from catalog.games.drafts import draft_as_pack
from catalog.games.importing import MOST_IMPORTED_GAMES, MOST_REVISIONS
from catalog.games.indexing import index_rows
from catalog.games.owners import lock_owner
from catalog.games.publishing import add_revision, make_current
from catalog.games.rulebooks import pack_of
from catalog.games.surveying import look_over, own_report
from catalog.models import Game, Revision, RevisionContent
from catalog.write_lock import let_others_write

MOST_PACK_REVISIONS = 1000  # A restore takes no game past this.


@dataclass
class _Data:
    """One revision's, checked and stored under the hash that it really has."""

    content: RevisionContent
    name: str
    summary: str
    report: dict[str, Any]
    system_id: str = ""


class GameRestore:
    """One game of the archive."""

    def __init__(self, restoring: Restoring, place: int, record: GameRecord) -> None:
        self.restoring, self.place, self.record = restoring, place, record
        self.report = restoring.report
        self.is_pack = record.format == Revision.Format.PACK
        self.game: Game | None = None  # The player's own, once there is one.
        self.is_new = False
        self.draft: Pack | None = None

    def run(self, meter: Meter) -> None:
        record = self.record
        if record.draft and record.is_own and self.is_pack:
            with self.report.trying(f"The draft of “{record.name}”"):
                data = self.restoring.archive.read(record.draft, LARGEST_PACK)
                self.draft = read_pack(data, record.draft, as_draft=True)
        if record.draft_error:
            self.report.problem(f"The draft of “{record.name}” could not be archived", record.draft_error)
        self.game = self._same_game()
        if self.game is None and self.draft:
            self._start_pack_game(self.draft)
        for number, each in enumerate(record.revisions):
            share = 1 / len(record.revisions)
            (own_meter := part_of(meter, number * share, (number + 1) * share))(0, f"Restoring {record.name}")
            with self.report.trying(f"The game “{record.name}”"):
                self._restore_revision(each, own_meter)
        if self.game:
            self.restoring.claimed.add(self.game)
            self._finish(self.game)

    def _restore_revision(self, wanted: RevisionRecord, meter: Meter) -> None:
        if revision := self._open_on_the_site(wanted):
            # It will do for the lists, even if a game of the player's own cannot come back.
            self.restoring.revisions[self.place, wanted.hash] = revision
        if self.record.is_own:
            revision = self.game.revisions.filter(content_hash=wanted.hash).first() if self.game else None
        revision = self.restoring.revisions[self.place, wanted.hash] = revision or self._add(wanted, meter)
        # In its turn, so that a draft which was tried after it is still ahead of it.
        if self.game and wanted.hash == self._current() and not self._sites_game():
            self._publish(self.game, revision)

    def _own_games(self) -> list[Game]:
        games = Game.objects.filter(owner_id=self.restoring.owner()).select_related("current")
        if self.is_pack:
            games = games.filter(origin=Game.Origin.PLAYER, slug=self.record.id)
        else:
            same = Q(system_id=self.record.system_id) if self.record.system_id else Q(slug=self.record.id)
            games = games.filter(same, origin=Game.Origin.BATTLESCRIBE)
        games = games.exclude(pk__in=[each.pk for each in self.restoring.claimed if isinstance(each, Game)])
        return sorted(games, key=lambda game: (game.slug != self.record.id, game.pk))

    def _same_game(self) -> Game | None:
        """The player's game that this is. Two packs with one id are two games, unless they share a past."""
        games, hashes = self._own_games(), [each.hash for each in self.record.revisions]
        for game in games:
            if game.revisions.filter(content_hash__in=hashes).exists():
                return game
        for game in games:
            is_unpublished = self.record.is_own and not (game.current and self.record.current)
            stands_in = not game.current and game.revisions.exclude(published_at=None).exists()
            if is_unpublished or stands_in or not self.is_pack:
                return game
        return None

    def _open_on_the_site(self, wanted: RevisionRecord) -> Revision | None:
        """Where the player could build on it anyway."""
        alike = Revision.objects.filter(content_hash=wanted.hash, format=self.record.format)
        alike = alike.select_related("game").order_by("pk")
        owner = self.restoring.owner()
        for whose in (
            Q(list_versions__army_list__owner=owner),
            Q(events__organisers__player=owner) | Q(entries__player=owner),
            Q(game__visibility=Game.Visibility.LISTED),
            Q(game__owner=owner),
            Q(game__visibility=Game.Visibility.LINK, game__slug=self.record.id),
        ):
            if found := alike.filter(whose).first():
                return found
        return None

    def _add(self, wanted: RevisionRecord, meter: Meter) -> Revision:
        self._expect_room()
        while True:
            data = self._pack_data(wanted) if self.is_pack else self._community_data(wanted, meter)
            try:
                return self._save(data, wanted)
            except contents.ContentGoneError:
                continue
            finally:
                contents.drop_if_loose(data.content)
                let_others_write()

    def _expect_room(self) -> None:
        owner, most = self.restoring.owner(), MOST_PACK_REVISIONS if self.is_pack else MOST_REVISIONS
        if self.game and self.game.revisions.count() >= most:
            raise BadInputError(f"it has {most:,} revisions, which is the most")
        if self.is_pack:
            return
        if settings.STAFF_ONLY_IMPORTS and not Player.objects.filter(pk=owner, is_staff=True).exists():
            raise BadInputError(f"{STAFF_ONLY} Then restore again.")
        imported = Game.objects.filter(owner_id=owner, origin=Game.Origin.BATTLESCRIBE)
        if not self.game and imported.count() >= MOST_IMPORTED_GAMES:
            raise BadInputError(f"you have imported {MOST_IMPORTED_GAMES} games, which is the most")

    def _read_pack(self, wanted: RevisionRecord) -> tuple[Pack, bytes]:
        """With the bytes to keep. An earlier release may have frozen the same pack in other words."""
        data = self.restoring.archive.read(wanted.file, LARGEST_PACK)
        pack = read_pack(data, wanted.file)
        check_pack_size(pack)
        if pack.id != self.record.id:
            raise BadInputError("this is another game’s data", wanted.file)
        try:
            is_frozen = Pack.model_validate_json(data).frozen() == pack.frozen()
        except ValueError:
            is_frozen = False
        return pack, data if is_frozen else pack.frozen()

    def _pack_data(self, wanted: RevisionRecord) -> _Data:
        pack, data = self._read_pack(wanted)
        key = hashlib.sha256(data).hexdigest()
        if self.game is None:
            # Its draft is what it has published last, unless that file is lost.
            last = next((each for each in self.record.revisions if each.hash == self._current()), wanted)
            try:
                first_draft = pack if last is wanted else self._read_pack(last)[0]
            except BadInputError:
                first_draft = pack
            self._start_pack_game(first_draft)
        content = contents.with_hash(key).first() or contents.store(
            key, data, index_rows(compile_pack(pack)), {}
        )
        return _Data(content, pack.name, pack.summary, {})

    def _community_data(self, wanted: RevisionRecord, meter: Meter) -> _Data:
        file = File(wanted.file, self.restoring.archive.read(wanted.file, LARGEST_ARCHIVE, wanted.crc))
        dataset = load_datasets([file], wanted.file)[0][0]
        if self.game and self.game.system_id != dataset.system.id[:200]:
            raise BadInputError("this is another game’s data", wanted.file)
        content = contents.with_hash(dataset.content_hash).first()
        if content is None:
            rows, report = look_over(dataset, meter)
            content = contents.store(dataset.content_hash, dataset.frozen(), rows, report)
        report = own_report(content.report, [each.file_name for each in dataset.files]) | {"left_out": []}
        return _Data(content, dataset.system.name[:120], credit(dataset), report, dataset.system.id[:200])

    def _sites_game(self) -> Game | None:
        """What the site has of another's game, which a list on older data can then be updated to."""
        if self.record.is_own:
            return None
        listed = Game.objects.published().filter(visibility=Game.Visibility.LISTED)
        if self.is_pack:
            return listed.filter(slug=self.record.id, current__format=self.record.format).first()
        return listed.filter(system_id=self.record.system_id).exclude(system_id="").first()

    def _original(self) -> Game | None:
        if not (self.record.is_own and self.record.copy_of):
            return self._sites_game()
        games = Game.objects.listed_for(self.restoring.owner()).published()
        alike = games.filter(slug=self.record.copy_of, current__format=self.record.format)
        return alike.filter(visibility=Game.Visibility.LISTED).first() or alike.first()

    def _current(self) -> str | None:
        if self.record.is_own or not self.record.revisions:
            return self.record.current
        return self.record.revisions[-1].hash

    def _start_pack_game(self, draft: Pack) -> None:
        owner, game_id = self.restoring.owner(), self.record.id
        # The id is part of each revision's data, so it must stay, even beside another game that has it.
        free = own_games.free_game_id(game_id, owner) if own_games.find_game(game_id, owner) else game_id
        self.game = own_games.start_game(
            owner, own_games.renamed(draft, free), self._original(), as_written=True
        )
        self.game.slug, self.is_new = game_id, True
        self.game.save(update_fields=["slug"])

    def _save(self, data: _Data, wanted: RevisionRecord) -> Revision:
        with transaction.atomic():
            owner = self.restoring.owner()
            lock_owner(owner)
            game = self.game or Game.objects.create(
                slug=self.record.id,
                owner_id=owner,
                origin=Game.Origin.BATTLESCRIBE,
                name=data.name,
                summary=data.summary,
                system_id=data.system_id,
                copy_of=self._original(),
            )
            revision = add_revision(game, self.record.format, data.content, data.report)
            # In a game that has moved on by itself, it is never taken for one of that game's publications.
            if wanted.is_published and not (game.current or revision.published_at):
                revision.published_at = timezone.now()
                revision.save(update_fields=["published_at"])
        self.game, self.is_new = game, self.is_new or self.game is None
        revision.game = game
        return revision

    def _finish(self, game: Game) -> None:
        record, sites = self.record, self._sites_game()
        current = self.restoring.revisions.get((self.place, self._current() or ""))
        if record.is_own:
            (self.report.back if self.is_new else self.report.here)["game"] += 1
            if self.is_new and record.visibility != Game.Visibility.PRIVATE:
                self.report.note(f"“{game}” was shared, and is private now. Share it again from My games.")
            if not self.is_new and self._differs(game, current):
                self.report.note(f"Your game “{game}” differs from the archive’s, and stays as it is here.")
        elif self.is_new and sites:
            self.report.note(
                f"This site has other data for “{sites}”, so your lists’ own data came back with them. "
                "Each offers the update to this site’s."
            )
        elif self.is_new:
            self.report.note(f"This site lacks “{game}”, so you now have a private copy of it.")

    def _publish(self, game: Game, revision: Revision) -> None:
        """Unless the game has published something of its own. A draft's new name goes on waiting."""
        if game.current_id or revision.game_id != game.pk:
            return
        pack = pack_of(revision) if self.is_pack else None
        with transaction.atomic():
            game.refresh_from_db(from_queryset=Game.objects.select_for_update())
            if game.current_id is None:
                title = game.draft_title()
                make_current(game, revision)
                if pack:
                    game.name, game.summary = pack.name, pack.summary
                    game.save(update_fields=["name", "summary"])
                    game.save_about(dict(title))

    def _differs(self, game: Game, current: Revision | None) -> bool:
        if current and current.pk != game.current_id:
            return True
        if not self.is_pack:
            return False
        try:
            here = draft_as_pack(game).content_hash()
        except BadInputError:
            return True
        archived = self.draft or (pack_of(current) if current else None)
        return archived is not None and here != archived.content_hash()
