import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from armybuilder.commands.files import is_battlescribe, read_source
from catalog.bad_input import BadInputError
from catalog.battlescribe.archives import File
from catalog.battlescribe.fetch import address_of, fetch, is_address
from catalog.importing import Imported, import_battlescribe


def run(options: Namespace) -> int:
    source, game_id = options.sources[0], (options.game or "").strip().lower()
    if game_id and not re.fullmatch(r"\w[\w-]{0,79}", game_id):
        raise BadInputError("an id is letters, digits and hyphens, such as club-war", "--game")
    files = [file for each in options.sources for file in _read(each)]
    if is_battlescribe(files):
        if options.copy_of:
            raise BadInputError("only a spreadsheet can start from a copy of another game", "--from")
        for imported in import_battlescribe(files, source, game_id=game_id, progress=_progress):
            print("\n".join(_report(imported)))
    return 0


def _progress(step: str) -> None:
    print(f"{step}…", file=sys.stderr, flush=True)


def _read(source: str) -> list[File]:
    return [fetch(address_of(source), _progress)] if is_address(source) else read_source(source)


def _report(imported: Imported) -> Iterator[str]:
    game, report = imported.game, imported.revision.report
    state = "imported as revision" if imported.is_new else "unchanged, at revision"
    yield f"{game.name} ({game.slug}): {state} {imported.revision}"
    yield f"{len(report['factions'])} factions, {report['units']} units"
    yield from (f"  {name}: {units}" for name, units in report["factions"])
    sections: list[tuple[str, list[Any]]] = [
        ("Not understood; a list that these could affect is marked as unchecked", report["unsupported"]),
        ("Not understood, and with no bearing on a list", report["cosmetic"]),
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
