import os
from argparse import Namespace
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.db import DatabaseError

from armybuilder.hosting.backups.saving import write_backup
from armybuilder.startup import database_name
from catalog.formats.bad_input import BadInputError


def run(options: Namespace) -> int:
    path = Path(options.file).resolve()
    try:
        if path.exists() and not path.is_file():
            raise BadInputError("this is not a plain file; name one, such as site.backup", options.file)
        # Typing `backup` for `restore` on a new machine must not destroy the only copy.
        if path.exists() and path.stat().st_size and not options.overwrite:
            raise BadInputError("this file exists; add --overwrite to replace it", options.file)
        # Only its owner may read it, and it takes its name once it is whole.
        with NamedTemporaryFile(dir=path.parent, prefix=".armybuilder-", delete=False) as draft:
            try:
                manifest = write_backup(draft)
                draft.flush()
                os.fsync(draft.fileno())
                draft.close()
                Path(draft.name).replace(path)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise BadInputError(f"cannot be written: {error.strerror}", options.file) from None
    except DatabaseError as error:
        raise BadInputError(f"the database cannot be read: {error}", database_name()) from None
    print(f"Saved {manifest.contents()} to {options.file}")
    return 0
