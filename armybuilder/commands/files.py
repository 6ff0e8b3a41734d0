"""The files that commands read and write."""

import sys
from collections.abc import Sequence
from pathlib import Path

from armybuilder.lists.opening import LARGEST_UPLOAD, OpenedList, open_list
from catalog.bad_input import BadInputError
from catalog.battlescribe.archives import LARGEST_ARCHIVE, File, is_xml, is_zip, read_folder
from catalog.battlescribe.game import compile_dataset
from catalog.battlescribe.loading import load_datasets
from catalog.battlescribe.survey import check_links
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


def read_list(path: str, given: Sequence[Rulebook]) -> OpenedList:
    return open_list(read_bytes(path, LARGEST_UPLOAD), path, given=given)


def read_source(path: str) -> list[File]:
    """A file, or the BattleScribe files in a folder."""
    return (
        list(read_folder(Path(path)))
        if Path(path).is_dir()
        else [File(path, read_bytes(path, LARGEST_ARCHIVE))]
    )


def is_battlescribe(files: list[File]) -> bool:
    return len(files) != 1 or is_xml(files[0].data) or is_zip(files[0].data)


def read_data(path: str | None) -> list[Rulebook]:
    """The games that `--data` names."""
    if not path:
        return []
    files = read_source(path)
    if not is_battlescribe(files):
        return [compile_pack(read_pack(files[0].data, path))]
    datasets, _ = load_datasets(files, path)
    for dataset in datasets:
        check_links(dataset)
    return [compile_dataset(dataset) for dataset in datasets]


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
