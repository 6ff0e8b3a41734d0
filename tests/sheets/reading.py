"""Reads sheets back, as a player would see them."""

from functools import cache

from lxml import html

from armybuilder.commands.files import read_data, read_list
from armybuilder.sheets.choices import Choices
from armybuilder.sheets.html import as_html
from armybuilder.sheets.pdf import make_pdf
from armybuilder.sheets.sheet import make_sheet
from armybuilder.sheets.text import as_markdown, as_text
from catalog.rules import Army, Force, Pick
from tests.games import evaluated
from tests.shared import corpus
from tests.sheets.pdf_pages import pages_of

BENCH = ["marines", "boltaction", "konflikt47"]
FORMATS = ["text", "markdown", "html", "pdf"]
UNPRINTABLE = (
    "\N{NUSHU ITERATION MARK}\N{KHITAN SMALL SCRIPT CHARACTER-18B00}"  # Too rare for any usual font.
)
MM = 72 / 25.4


@cache
def evaluation_of(name):
    """An example list, or a bench roster."""
    if name not in BENCH:
        return evaluated(name)
    given = read_data(str(corpus("bench", f"{name}.zip")))
    return read_list(str(corpus("bench", f"{name}.ros")), given).evaluate()


def sheet_of(army, link="", **choices):
    evaluation = evaluation_of(army) if isinstance(army, str) else evaluated(army)
    return make_sheet(evaluation, Choices(**choices), link)


def troop(*units, name="Troop", **fields):
    return Army("world-at-war", name, (Force("us-army", picks=units),), year=1942, **fields)


def walkers(*picks, **fields):
    return Pick("m12-longstreet", picks=picks or (Pick("m12a1"),), **fields)


def squeezed(text):
    """Without white space, since lines wrap where they will."""
    return "".join(text.replace("\N{ZERO WIDTH SPACE}", "").split())


def page_text(page):
    return squeezed(page.text)


def visible_text(markup):
    page = html.fromstring(markup)
    for unseen in page.xpath("//style | //svg"):
        unseen.drop_tree()
    return page.text_content()


def said(sheet, kind):
    """What a sheet says in one format, squeezed."""
    if kind == "pdf":
        return "".join(map(page_text, pages_of(make_pdf(sheet).content)))
    if kind == "html":
        return squeezed(visible_text(as_html(sheet)))
    return squeezed(as_markdown(sheet).replace("\\", "") if kind == "markdown" else as_text(sheet))
