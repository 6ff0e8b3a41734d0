"""`make bench`, or only some parts, as in `make bench ARGS="engine edits"`."""

import os
import sys
import tempfile
from importlib import import_module

from tests.shared import CORPUS

# A child's peak memory starts at its parent's, so the first three go while this process is small.
PARTS = [
    "importing",
    "players",
    "events",
    "engine",
    "edits",
    "clicks",
    "advice",
    "mending",
    "pdf",
    "books",
    "texts",
    "crowd",
    "editor",
    "during_import",
    "locks",
    "mixed",
]


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no benchmark “{unknown.pop()}”. These are: {', '.join(PARTS)}.")
    if not CORPUS.is_dir():
        sys.exit(f"There is no BattleScribe data at {CORPUS}. Set ARMYBUILDER_CORPUS.")
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="armybuilder.settings",
            ARMYBUILDER_HOME=home,
            ARMYBUILDER_LOG_LEVEL="WARNING",
        )
        import_module("armybuilder.startup").prepare()
        for part in parts:
            import_module(f"tests.benchmarks.{part}").run()


main(sys.argv[1:] or PARTS)
