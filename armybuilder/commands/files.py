"""The files that commands read and write."""

import sys
from pathlib import Path

from armybuilder.lists.opening import LARGEST_UPLOAD, OpenedList, open_list
from catalog.bad_input import BadInputError
from catalog.packs.compile import compile_pack
from catalog.packs.files import read_pack
from catalog.rules.rulebook import Rulebook


def read_bytes(path: str, most: int) -> bytes:
    """Reads one byte past `most` at the most, which is enough for a reader to refuse the file."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise BadInputError(f"cannot be read: {error.strerror}", path) from None


def read_list(path: str, given: Rulebook | None) -> OpenedList:
    return open_list(read_bytes(path, LARGEST_UPLOAD), path, given=given)


def read_data(path: str | None) -> Rulebook | None:
    """The game that `--data` names."""
    return compile_pack(read_pack(read_bytes(path, LARGEST_UPLOAD), path)) if path else None


def write_result(content: str | bytes, path: str | None) -> None:
    data = content.encode() if isinstance(content, str) else content
    if path is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    try:
        Path(path).write_bytes(data)
    except OSError as error:
        raise BadInputError(f"cannot be written: {error.strerror}", path) from None
