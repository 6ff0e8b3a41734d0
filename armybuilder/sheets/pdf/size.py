"""Bounds the work of one PDF, before any of it is done."""

from collections.abc import Iterator

from catalog.formats.bad_input import BadInputError

MOST_PIECES = 30_000
_CHARACTERS_IN_A_PIECE = 25


class TooLongError(BadInputError):
    def __init__(self) -> None:
        super().__init__("this list is too long for a PDF; the web page, text and Markdown have no limit")


def texts_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from texts_in(item)


def pieces_in(data: object) -> int:
    """Typst's work grows with the number of cells and lines, and with the length of their text."""
    return sum(1 + text.count("\n") + len(text) // _CHARACTERS_IN_A_PIECE for text in texts_in(data) if text)


def check_size(data: object) -> None:
    if pieces_in(data) > MOST_PIECES:
        raise TooLongError
