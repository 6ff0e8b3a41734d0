"""From files as a player brings them, to games."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import File, Unpacker
from catalog.formats.battlescribe.dataset import NOT_DATA, DataFile, Dataset, data_files, sort_into_games
from catalog.formats.battlescribe.kinds import DATA, described, kind_of


def load_datasets(
    files: Iterable[File], source: str, others: Callable[[list[DataFile]], list[DataFile]] = lambda given: []
) -> tuple[list[Dataset], list[BadInputError]]:
    """At least one game, biggest first, with why each other file was left out.

    `others` gives the files that go with those that were brought, where these are only part of a game.
    """
    files = list(files)
    # Unpacking is quick beside reading, so data that is past a limit is refused before any of it is kept.
    deque(Unpacker().unpack(files), maxlen=0)
    strays: list[BadInputError] = []
    given = list(data_files(_without_strays(Unpacker().unpack(files), strays)))
    games, left_out = sort_into_games([*given, *others(given)])
    if not games:
        nothing = BadInputError("there is no .gst or .cat file in it, nor game data saved as JSON", source)
        raise [*left_out, *strays, nothing][0]
    return games, left_out


def _without_strays(files: Iterable[File], strays: list[BadInputError]) -> Iterator[File]:
    """Indexes, rosters and other JSON often lie beside a game. They matter only where there is none."""
    for file in files:
        kind = kind_of(file.data)
        if kind in DATA or not (kind or file.name.lower().endswith(".json")):
            yield file
        else:
            strays.append(BadInputError(described(file.data) or NOT_DATA, file.name))
