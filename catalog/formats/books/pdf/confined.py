"""Runs PDFium in a process of its own. It has no limits itself, and a small PDF can ask for any amount."""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from catalog.formats.bad_input import BadInputError
from catalog.formats.books.pdf.lines import Line

_LARGEST_TO_STAY = 2**20  # After a larger file the process ends, which gives its memory back.
_TOO_HEAVY = "takes far more memory or time to read than a book's"


class Reader:
    """Our end of `pages.serve`."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.pages"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self.is_ready = True
        # So that a process which cannot start is never blamed on a player's file.
        self._ask(RuntimeError("the reader of PDFs did not start"), "close")

    def open(self, data: bytes) -> int:
        """Its number of pages."""
        cause = f"this PDF {_TOO_HEAVY} does. Save it again, or paste its text"
        return int(self._ask(BadInputError(cause), "open", data))

    def page(self, number: int, most_characters: int) -> tuple[list[Line], bool]:
        """Its lines, and whether it is only a picture."""
        cause = f"this page {_TOO_HEAVY} page does. Choose a range without this one"
        ended = BadInputError(cause, place=f"page {number}")
        lines, is_scan = self._ask(ended, "page", number, most_characters)
        return lines, is_scan

    def _ask(self, if_ended: Exception, *request: Any) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        self.is_ready = False
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            answer, refusal = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise if_ended from None
        self.is_ready = True
        if refusal:
            raise BadInputError(*refusal)
        return answer

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def end(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.communicate()


_idle: list[Reader] = []


@contextmanager
def opened(data: bytes) -> Iterator[tuple[Reader, int]]:
    """With its number of pages. Starting takes longer than a leaflet, so one process stays for the next."""
    try:
        reader = _idle.pop()
    except IndexError:
        reader = Reader()
    if not reader.is_alive():
        reader.end()
        reader = Reader()
    try:
        yield reader, reader.open(data)
    finally:
        if reader.is_ready and len(data) <= _LARGEST_TO_STAY and not _idle:
            _idle.append(reader)
        else:
            reader.end()


@atexit.register
def _end_idle() -> None:
    while _idle:
        _idle.pop().end()
