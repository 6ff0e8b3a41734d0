"""The `armybuilder` program."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from catalog.formats.bad_input import BadInputError

UNUSABLE_INPUT = 2

# Each module of `armybuilder.commands` has a `run`. They load only once Django is set up.
COMMANDS = {"import": "import_game"}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("armybuilder", description="Build, check and print army lists.")
    parser.add_argument("--version", action="version", version=version("armybuilder"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, reads_data: bool = False) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        if reads_data:
            added.add_argument(
                "--data", metavar="PATH", help="read a game from a file or folder, for this run only"
            )
        return added

    serve = command("serve", "Run the site.")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    serve.add_argument("--port", type=int, default=8000, help="8000 unless given; 0 picks a free one")

    worker = command("worker", "Do imports and other long work, for a site that `serve` does not run.")
    worker.add_argument("--count", type=int, default=1, help="how many jobs at a time; 1 unless given")

    check = command("check", "Price and validate list files, rosters or lists as text.", reads_data=True)
    check.add_argument("--json", action="store_true", help="one JSON object a line")
    check.add_argument("--rules", metavar="FILE", help="judge by an event's rules")
    check.add_argument("lists", nargs="+", metavar="LIST", help="a list, or a folder of them")

    sheet = command("sheet", "Write a list's roster sheet.", reads_data=True)
    sheet.add_argument("--format", choices=["text", "markdown", "html", "pdf"], default="text")
    layout = sheet.add_mutually_exclusive_group()
    layout.add_argument("--compact", action="store_true", help="one or two pages, with a row for each unit")
    layout.add_argument("--cards", action="store_true", help="one card for each unit and special order")
    sheet.add_argument("--opponent", action="store_true", help="leave out secret notes")
    sheet.add_argument("--paper", choices=["a4", "letter"], default="a4", type=str.lower)
    texts = sheet.add_mutually_exclusive_group()
    texts.add_argument("--no-rules", action="store_true", help="name the rules, without their text")
    texts.add_argument("--rule-texts", action="store_true", help="add the rules' text to a compact sheet")
    sheet.add_argument("--ink-saving", action="store_true", help="no filled areas")
    sheet.add_argument("-o", "--output", metavar="FILE")
    sheet.add_argument("list", metavar="LIST")

    fix = command("fix", "Write the nearest legal list, and say what changed.", reads_data=True)
    fix.add_argument("--rules", metavar="FILE", help="mend by an event's rules")
    fix.add_argument("-o", "--output", metavar="FILE", help="a folder, for several lists")
    fix.add_argument("lists", nargs="+", metavar="LIST", help="a list, or a folder of them")

    convert = command("convert", "Write a list in another form.", reads_data=True)
    convert.add_argument(
        "--to",
        required=True,
        choices=["yaml", "json", "rosz", "short", "long"],
        type=str.lower,
        help="short is the text for a chat, and long that for a tournament",
    )
    convert.add_argument("-o", "--output", metavar="FILE")
    convert.add_argument("list", metavar="LIST")

    imports = command("import", "Add or update a game from a pack, BattleScribe data or a spreadsheet.")
    imports.add_argument(
        "sources", nargs="+", metavar="SOURCE", help="a file, a folder, an https address or github:OWNER/REPO"
    )
    imports.add_argument("--game", metavar="ID", help="the id to give the game")
    imports.add_argument(
        "--from", dest="copy_of", metavar="ID", help="the game that a new one starts as a copy of"
    )

    extract = command("extract", "Read army book pages, and write a pack. Nothing is installed.")
    extract.add_argument("--from", dest="copy_of", metavar="GAME", help="the game that the pages add to")
    extract.add_argument("--game", metavar="ID", help="the id to give the pack")
    extract.add_argument("--name", default="", help="the name to give the pack")
    extract.add_argument("--pages", default="", metavar="RANGE", help="of each PDF, such as 12-40,55")
    extract.add_argument("--faction", default="", metavar="NAME", help="for units whose pages name none")
    extract.add_argument("-o", "--output", metavar="PACK", help="JSON if it ends in .json, otherwise YAML")
    extract.add_argument("files", nargs="+", metavar="FILE", help="text, Markdown or PDF")

    directory = command("directory", "Refresh the directory of games from BSData's public index.")
    directory.add_argument(
        "--from", dest="index", metavar="SOURCE", help="a file or https address to read the index from"
    )
    directory.add_argument(
        "-o", "--output", metavar="FILE", help="write the directory as a file, and leave the site as it is"
    )

    backup = command("backup", "Save every account, list and game to one file. The site may be running.")
    backup.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    backup.add_argument("file", metavar="FILE")

    restore = command("restore", "Load a backup, made on SQLite or on PostgreSQL.")
    restore.add_argument("--overwrite", action="store_true", help="replace the data that the site has")
    restore.add_argument("file", metavar="FILE")

    tidy = command("tidy", "Clear out expired bins, abandoned guests and data that nothing uses.")
    tidy.add_argument("--dry-run", action="store_true", help="only say what would go")

    command("manage", "Run one of Django's commands, such as createsuperuser.")
    return parser


def _spare_the_collector(is_server: bool) -> None:
    from django.db import connections

    gc.freeze()  # Django and our code stay for good, so no collection need walk them.
    # Nothing frozen is finalised, and SQLite moves its log into the database file only on closing.
    atexit.register(connections.close_all)
    if not is_server:  # Only the collector closes the connections of a server's threads.
        atexit.register(gc.freeze)  # A big game need not be taken apart, just to exit.


def _give_up_on_output() -> None:
    """What a full disk will not take, Python would try again on its way out, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    is_program = argv is None
    argv = list(sys.argv[1:] if argv is None else argv)
    # Django reads its own options, --help among them.
    options = (
        argparse.Namespace(command="manage", arguments=argv[1:])
        if argv[:1] == ["manage"]
        else _parser().parse_args(argv)
    )
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    try:
        from armybuilder.startup import prepare

        prepare()
        if is_program:
            _spare_the_collector(is_server=options.command in ("serve", "worker"))
        status: int = import_module(
            f"armybuilder.commands.{COMMANDS.get(options.command, options.command)}"
        ).run(options)
        sys.stdout.flush()
    except BadInputError as error:
        print(error, file=sys.stderr)
        return UNUSABLE_INPUT
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from armybuilder.hosting.outages import cause_of

        if not (cause := cause_of(error)):
            raise
        print(f"{options.command} stopped, as {cause}", file=sys.stderr)
        _give_up_on_output()
        return UNUSABLE_INPUT
    return status
