"""The Sheet as a PDF, set by Typst. Text reaches Typst only as JSON data, so none of it can be markup."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from typing import cast

import typst

from armybuilder.sheets.pdf.data import booklet_data, sheet_data, without_controls
from armybuilder.sheets.pdf.fitting import Data
from armybuilder.sheets.pdf.fonts import FontSet, fonts
from armybuilder.sheets.sheet import Sheet
from armybuilder.sheets.text import card_as_spoken

_TEMPLATES = Path(__file__).parent
_PICTURE_PPI = 110
_REMEMBERED = 10
_PIECE = 20_000  # Bytes. Typst needs far more memory for each while it turns text back into bytes.
# Typst uses every core for one document, so a second at the same time would only add memory.
_press = threading.Lock()


@dataclass(frozen=True)
class Pdf:
    content: bytes
    pages: int
    warning: str = ""  # The PDF says this too.


def make_pdf(sheet: Sheet) -> Pdf:
    """Raises TooLongError for a list that would tie the server up."""
    if sheet.choices.compact:
        return make_booklet([sheet], sheet.title)
    data = sheet_data(sheet)
    with _turn_at_the_press():
        if not sheet.choices.cards:
            return _set(_compiler(_TEMPLATES / "roster.typ", data), data)
        # Typst runs text on from page to page, and not from cell to cell. So each card is first set
        # as a small page, and those pages are then laid out on the paper.
        compiler = _compiler(_TEMPLATES / "cards.typ", data)
        cards = _set(compiler, data, is_tagged=False)
        layout = {key: data[key] for key in ("name", "paper", "notice", "warning", "fonts")} | {
            "count": cards.pages
        }
        layout["game"] = shorten(data["game"], 40, placeholder="…")
        # A page that is placed as a picture loses its tags, so each card's words go with it.
        layout["words"] = [
            without_controls(card_as_spoken(card, sheet.choices.rules)) for card in sheet.cards
        ]
        layout["last_pages"] = json.loads(compiler.query("<last-pages>", field="value", one=True))
        return _set(_compiler_over(cards, "imposition.typ", layout), data)


def make_booklet(sheets: Sequence[Sheet], title: str) -> Pdf:
    """One or more lists as compact sheets. Each starts a page, and numbers its own pages."""
    data = booklet_data(sheets, title)
    with _turn_at_the_press():
        return _set(_compiler(_TEMPLATES / "compact.typ", data), data)


def pictures_of(pdf: Pdf, most: int) -> list[bytes]:
    """The first pages as PNG files, because a phone's browser does not show a PDF inside a page."""
    with _turn_at_the_press():
        compiler = _compiler_over(pdf, "pictures.typ", {"count": min(pdf.pages, most)})
        pages = compiler.compile(format="png", ppi=_PICTURE_PPI)
    return pages if isinstance(pages, list) else [cast(bytes, pages)]


@contextmanager
def _turn_at_the_press() -> Iterator[None]:
    """Typst keeps all its work on the last ten documents, 20 to 300 MB of each. Empty ones push that out."""
    with _press:
        yield
        blank = _compiler(_TEMPLATES / "blank.typ", {})
        for _ in range(_REMEMBERED + 1):
            blank.compile()


def _set(compiler: typst.Compiler, data: Data, is_tagged: bool = True) -> Pdf:
    content = cast(bytes, compiler.compile(pdf_tags=is_tagged))
    return Pdf(content, int(compiler.query("<page-count>", field="value", one=True)), data["warning"])


def _compiler(template: Path, data: Data, **others: str) -> typst.Compiler:
    inputs = {"sheet": json.dumps(data), **others}
    faces = fonts(data.get("fonts", FontSet.OWN))
    return typst.Compiler(template, font_paths=faces, ignore_system_fonts=True, sys_inputs=inputs)


def _compiler_over(pdf: Pdf, template: str, data: Data) -> typst.Compiler:
    """For a template that takes another PDF's pages as its pictures. A full disk has no room for a file."""
    text = pdf.content.decode("latin-1")  # Typst's inputs are text.
    pieces = [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)]
    return _compiler(_TEMPLATES / template, data, pages=json.dumps(pieces, ensure_ascii=False))
