"""From files as a player brings them, to games."""

from collections.abc import Iterable

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import File, Unpacker
from catalog.formats.battlescribe.dataset import Dataset, data_files, sort_into_games


def load_datasets(files: Iterable[File], source: str) -> tuple[list[Dataset], list[BadInputError]]:
    """At least one game, biggest first, with why each other file was left out."""
    games, left_out = sort_into_games(data_files(Unpacker().unpack(files)))
    if not games:
        raise left_out[0] if left_out else BadInputError("there is no .gst or .cat file in it", source)
    return games, left_out
