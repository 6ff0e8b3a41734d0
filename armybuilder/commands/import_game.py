import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from django.conf import settings
from django.template.defaultfilters import pluralize

from armybuilder.commands.files import PACK_SUFFIXES, is_battlescribe, read_source
from armybuilder.commands.progress import progress_bar
from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.fetch import fetch_source, followed_repository, is_address
from catalog.formats.packs.files import is_pack, read_pack
from catalog.formats.spreadsheets.cells import is_workbook
from catalog.games.importing import Imported, import_battlescribe
from catalog.games.installing import note_import
from catalog.games.own_games import find_game, import_pack
from catalog.games.spreadsheets import import_spreadsheets
from catalog.models import Game

_SPREADSHEETS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
_BATTLESCRIBE = (".gst", ".gstz", ".cat", ".catz", ".bsr", ".bsi", ".zip")


def run(options: Namespace) -> int:
    source, game_id = options.sources[0], (options.game or "").strip().lower()
    if game_id and not re.fullmatch(r"\w[\w-]{0,79}", game_id):
        raise BadInputError("an id is letters, digits and hyphens, such as club-war", "--game")
    files = [file for each in options.sources for file in _read(each)]
    kinds = [_kind(file) for file in files]
    if set(kinds) == {"spreadsheet"}:
        was = _revision_id(game_id)
        game, summaries = import_spreadsheets(files, game_id, options.copy_of or "", _say)
        print(_headline(game, game.current_id != was), *summaries, sep="\n")
    elif options.copy_of:
        raise BadInputError("only a spreadsheet can start from a copy of another game", "--from")
    elif kinds == ["pack"]:
        _import_pack(files[0], game_id)
    elif odd := [(file, kind) for file, kind in zip(files, kinds, strict=True) if kind != "battlescribe"]:
        raise BadInputError(f"import this {odd[0][1]} with a command of its own", odd[0][0].name)
    else:
        repository = followed_repository(source, settings.MIRROR) if len(options.sources) == 1 else None
        with progress_bar() as meter:
            games = import_battlescribe(
                files,
                source,
                game_id=game_id,
                progress=_progress,
                meter=meter,
                on_saving=lambda imported: note_import(repository, [each.game for each in imported]),
            )
        for imported in games:
            print("\n".join(_report(imported)))
    return 0


def _kind(file: File) -> str:
    """By its name, or else by its content. A workbook is a zip too, so it is looked for first."""
    suffix = PurePath(file.name).suffix.lower()
    if suffix in _SPREADSHEETS or is_workbook(file.data):
        return "spreadsheet"
    if suffix in _BATTLESCRIBE or is_battlescribe([file]):
        return "battlescribe"
    return "pack" if suffix in PACK_SUFFIXES or is_pack(file.data) else "spreadsheet"


def _import_pack(file: File, game_id: str) -> None:
    pack = read_pack(file.data, file.name)
    was = _revision_id(game_id or pack.id)
    try:
        game = import_pack(pack, None, game_id)
    except BadInputError as error:
        raise error.in_file(file.name) from None
    print(_headline(game, game.current_id != was))
    counts = {"faction": len(pack.factions), "unit": len(pack.units), "weapon": len(pack.weapons)}
    print(", ".join(f"{count} {noun}{pluralize(count)}" for noun, count in counts.items()))


def _revision_id(game_id: str) -> int | None:
    game = find_game(game_id, None)
    return game.current_id if game else None


def _headline(game: Game, is_new: bool) -> str:
    state = "imported as revision" if is_new else "unchanged, at revision"
    return f"{game.name} ({game.slug}): {state} {game.current}"


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _progress(step: str) -> None:
    if not sys.stderr.isatty():  # A terminal has the bar.
        _say(f"{step}…")


def _read(source: str) -> list[File]:
    if not is_address(source):
        return read_source(source)
    with progress_bar() as meter:
        return [fetch_source(source, settings.MIRROR, _progress, meter)]


def _report(imported: Imported) -> Iterator[str]:
    report = imported.revision.report
    yield _headline(imported.game, imported.is_new)
    if imported.dropped:
        yield (
            f"Warning: an import is the whole game, so it no longer has: {', '.join(imported.dropped)}. "
            "Saved lists stay as they are. To bring a faction back, import all the files together."
        )
    factions, units = len(report["factions"]), report["units"]
    yield f"{factions} faction{pluralize(factions)}, {units} unit{pluralize(units)}"
    yield from (f"  {name}: {units}" for name, units in report["factions"])
    sections: list[tuple[str, list[Any]]] = [
        ("Not understood; a list that these could affect is marked as unchecked", report["unsupported"]),
        ("Hints on layout that are not used, and have no bearing on a list", report["cosmetic"]),
        ("Links to something that is not in the data", report["broken_links"]),
        ("Linked catalogues that are missing", report["missing_catalogues"]),
        ("Files left out", report["left_out"]),
    ]
    for title, items in sections:
        if items:
            yield f"{title}:"
            yield from (f"  {item}" if isinstance(item, str) else f"  {item[0]}: {item[1]}" for item in items)
    if not any(items for _, items in sections):
        yield "Everything was understood."
