"""Adds BattleScribe data to the site. All the slow work is done before anything is written."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import transaction

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import MOST_UNPACKED, File
from catalog.formats.battlescribe.dataset import DataFile, Dataset
from catalog.formats.battlescribe.game import compile_dataset, credit
from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.battlescribe.survey import Survey, survey_file
from catalog.formats.text_files import size_text
from catalog.games.indexing import Index
from catalog.games.publishing import freeze, make_current
from catalog.models import Game, IndexRow, Revision, RevisionContent

MOST_IMPORTED_GAMES = 30  # For one player.
MOST_REVISIONS = 100  # Of one player's game.

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Imported:
    game: Game
    revision: Revision
    is_new: bool
    kept: tuple[str, ...] = ()  # Files of the earlier revision that the source lacked, and that stay.
    dropped: tuple[str, ...] = ()  # Factions of the earlier revision that this one lacks.


@dataclass(frozen=True)
class _Prepared:
    dataset: Dataset
    rows: list[IndexRow]
    report: dict[str, Any]
    data: bytes


class _Indexed(NamedTuple):
    key: str
    name: str
    units: int
    has_forces: bool


def import_battlescribe(
    files: Iterable[File],
    source: str,
    owner: Callable[[], int] | None = None,
    game_id: str = "",
    progress: Progress = lambda step: None,
    updates: Iterable[Game] = (),
) -> list[Imported]:
    """Imports each game in the files, or none. `owner` is asked last; with none, the games are the site's.

    A game among `updates` keeps those of its files that the source lacks. Any other is replaced whole.
    """
    progress(f"Unpacking {source}")
    kept: list[DataFile] = []

    def others(given: list[DataFile]) -> list[DataFile]:
        kept.extend(_files_to_keep(updates, given))
        if sum(file.size for file in (*given, *kept)) > MOST_UNPACKED:
            cause = f"with the files that the game keeps, the data would be over {size_text(MOST_UNPACKED)}"
            raise BadInputError(cause, source)
        return kept

    datasets, left_out = load_datasets(files, source, others)
    if game_id and len(datasets) > 1:
        raise BadInputError(f"it holds {len(datasets)} games, so one id cannot name them", source)
    prepared = [_prepare(dataset, left_out, progress) for dataset in datasets]
    progress("Saving")
    with transaction.atomic():
        owner_id = owner() if owner else None
        return [_save(each, owner_id, game_id, source, kept) for each in prepared]


def _files_to_keep(games: Iterable[Game], given: list[DataFile]) -> Iterator[DataFile]:
    systems = {file.system_id[:200] for file in given}
    brought = {(file.system_id, file.id) for file in given}
    for game in games:
        if game.origin == Game.Origin.BATTLESCRIBE and game.system_id in systems:
            stored = RevisionContent.objects.get(revision=game.current_id)
            for file in Dataset.thawed(bytes(stored.data)).files:
                if (file.system_id, file.id) not in brought:
                    yield DataFile(file.file_name, file.data)


def _prepare(dataset: Dataset, left_out: list[BadInputError], progress: Progress) -> _Prepared:
    found, index = Survey(), Index()
    factions: list[_Indexed] = []
    for file in dataset.one_at_a_time():
        progress(f"Reading {file.file_name}")
        survey_file(dataset, file, found)
        factions += _index_faction(dataset, file, index, progress)
    if not any(faction.has_forces for faction in factions):
        cause = "the game has no force entries, so no list can be built"
        raise BadInputError(cause, dataset.system.file_name)
    rows = index.rows
    report = {
        "factions": [[faction.name, faction.units] for faction in factions],
        "faction_names": {faction.key: faction.name for faction in factions},
        "units": sum(row.kind == IndexRow.Kind.UNIT for row in rows),
        "files": len(dataset.files),
        "unsupported": found.unsupported.most_common(),
        "cosmetic": found.cosmetic.most_common(),
        "broken_links": found.broken_links.most_common(),
        "missing_catalogues": found.missing_catalogues,
        "left_out": [str(error) for error in left_out],
    }
    return _Prepared(dataset, rows, report, dataset.frozen())


def _index_faction(dataset: Dataset, file: DataFile, index: Index, progress: Progress) -> Iterator[_Indexed]:
    """Nothing for a library. Each file has a rulebook to itself, so that no game is in memory whole."""
    rulebook = compile_dataset(dataset)
    for faction in rulebook.playable_factions:
        if faction.id == file.id:
            progress(f"Indexing {faction.name}")
            index.add(rulebook, faction)
            yield _Indexed(
                faction.key, faction.name, len(faction.codex.menu.slots), bool(faction.codex.force_types)
            )


def _save(
    prepared: _Prepared, owner_id: int | None, game_id: str, source: str, kept: list[DataFile]
) -> Imported:
    dataset = prepared.dataset
    game = _game_for(dataset, owner_id, game_id, source)
    game.name, game.summary = dataset.system.name[:120], credit(dataset)
    game.save()
    if owner_id and game.revisions.exclude(content_hash=dataset.content_hash).count() >= MOST_REVISIONS:
        raise BadInputError(f"{game} has {MOST_REVISIONS} revisions, which is the most", source)
    revision = freeze(
        game,
        Revision.Format.BATTLESCRIBE,
        dataset.content_hash,
        prepared.data,
        prepared.rows,
        prepared.report,
    )
    is_new = game.current_id != revision.pk
    had = game.current.report["factions"] if game.current else []
    has = {name for name, _ in prepared.report["factions"]}
    return Imported(
        game,
        make_current(game, revision),
        is_new,
        kept=tuple(file.name for file in kept if file.system_id == dataset.system.id),
        dropped=tuple(name for name, _ in had if name not in has and name != game.name),
    )


def _game_for(dataset: Dataset, owner_id: int | None, game_id: str, source: str) -> Game:
    listed = Game.objects.filter(visibility=Game.Visibility.LISTED)
    theirs = Game.objects.filter(owner_id=owner_id) if owner_id else listed.filter(owner=None)
    same = theirs.filter(origin=Game.Origin.BATTLESCRIBE, system_id=dataset.system.id[:200])
    if game := (same.filter(slug=game_id) if game_id else same).first():
        return game
    if owner_id and theirs.filter(origin=Game.Origin.BATTLESCRIBE).count() >= MOST_IMPORTED_GAMES:
        raise BadInputError(f"you have imported {MOST_IMPORTED_GAMES} games, which is the most", source)
    slug, rivals = game_id or dataset.slug, theirs if owner_id else listed
    if rivals.filter(slug=slug).exists():
        if game_id:
            raise BadInputError(f"another game has the id “{game_id}”", source)
        slug = f"{slug}-{dataset.content_hash[:6]}"
    visibility = Game.Visibility.PRIVATE if owner_id else Game.Visibility.LISTED
    return Game(
        slug=slug,
        origin=Game.Origin.BATTLESCRIBE,
        owner_id=owner_id,
        visibility=visibility,
        system_id=dataset.system.id[:200],
    )
