from argparse import Namespace
from pathlib import Path

from armybuilder.hosting.backups.restoring import restore
from armybuilder.startup import one_at_a_time
from catalog.formats.bad_input import BadInputError
from catalog.games.publishing import load_bundled_games


def run(options: Namespace) -> int:
    try:
        with Path(options.file).open("rb") as stream, one_at_a_time():
            manifest = restore(stream, options.overwrite)
            load_bundled_games()  # This release's may be newer than the backup's.
    except OSError as error:
        raise BadInputError(f"cannot be read: {error.strerror}", options.file) from None
    except BadInputError as error:
        raise error.in_file(options.file) from None
    print(f"Restored {manifest.contents()}, as they were at {manifest.made_at:%Y-%m-%d %H:%M} UTC")
    return 0
