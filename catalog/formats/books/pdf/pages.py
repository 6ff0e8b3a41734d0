"""The process that `confined` starts. The system ends it when it goes past its memory or its time."""

import pickle
import signal
import sys
import time
from contextlib import closing, suppress

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from catalog.formats.bad_input import BadInputError
from catalog.formats.books.pdf.columns import in_reading_order
from catalog.formats.books.pdf.lines import BLANK, Line, lines_of
from catalog.formats.books.pdf.words import Layer, layers_of

MOST_MEMORY = 160 * 2**20  # Besides the file, and PDFium's copy of what it has read of it.
# Seconds of CPU: at first, and more for each MB of the file, each page read and each character found.
_AT_FIRST, _PER_MB, _PER_PAGE, _PER_CHARACTER = 1.2, 2.0, 0.02, 0.00004

_STAMP_WORDS = 15  # A shop or a scanner may print this much on a page that is only a picture.
_DAMAGED = "Download or save the PDF again, or paste its text"


class _Book:
    document: pdfium.PdfDocument | None = None
    until = 0.0  # By the process's own clock, so that a busy machine makes no difference.

    def open(self, data: bytes) -> int:
        self.close()
        _limit_memory(MOST_MEMORY + 2 * len(data))
        self.until = time.process_time()
        self._allow(_AT_FIRST + _PER_MB * len(data) / 2**20)
        try:
            self.document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            # For a PDF of no pages, the code is still that of some earlier file.
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY) and b"/Encrypt" in data:
                raise BadInputError(
                    "this PDF is locked. Open it with its password and save a copy without one, "
                    "or paste its text"
                ) from None
            raise BadInputError(f"this PDF is damaged, and cannot be opened. {_DAMAGED}") from None
        return len(self.document)

    def close(self) -> None:
        _limit_time(0)
        if self.document is not None:
            self.document.close()
            self.document = None

    def page(self, number: int, most_characters: int) -> tuple[list[Line], bool]:
        assert self.document is not None
        place = f"page {number}"
        try:
            with closing(self.document[number - 1]) as page, closing(page.get_textpage()) as text:
                if text.count_chars() > most_characters:
                    raise BadInputError(
                        f"a page may have at most {most_characters:,} characters. "
                        "Choose a range without this one",
                        place=place,
                    )
                layers = layers_of(text, page.get_bbox())
                is_bare = sum(len(layer.words) for layer in layers) <= _STAMP_WORDS
                is_scan = is_bare and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        except pdfium.PdfiumError:
            raise BadInputError(
                f"this page is damaged. {_DAMAGED}, or choose a range without this page", place=place
            ) from None
        lines = _lines(layers)
        self._allow(_PER_PAGE + _PER_CHARACTER * sum(len(line.text) for line in lines))
        return lines, is_scan

    def _allow(self, seconds: float) -> None:
        self.until += seconds
        _limit_time(max(self.until - time.process_time(), 0.001))


def _lines(layers: list[Layer]) -> list[Line]:
    lines: list[Line] = []
    for layer in layers:
        found = lines_of(in_reading_order(layer))
        # Sideways text is most often a tab in the margin, which heads nothing.
        lines += [BLANK, *(line._replace(may_head=False) for line in found)] if lines else found
    return lines


def _limit_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        # Not of address space, of which PDFium reserves far more than it uses.
        for kind, most in ((resource.RLIMIT_DATA, size), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # The host's own limit is lower.
                resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def _limit_time(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def serve() -> None:
    """Answers until its input ends. Stopping is its parent's business, which may first finish the book."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    book = _Book()
    answer: tuple[object, tuple[str, ...] | None]
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        method, *arguments = pickle.load(sys.stdin.buffer)
        try:
            answer = getattr(book, method)(*arguments), None
        except BadInputError as error:
            answer = None, (error.cause, error.file, error.place)
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
