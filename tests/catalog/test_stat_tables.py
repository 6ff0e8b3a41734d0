"""Stat tables as the builder and the catalog draw them, in a panel as narrow as a phone."""

from django.template.loader import render_to_string
from lxml import html

from catalog.display.tables import Row, StatTable
from catalog.rules import Stat


def drawn(name, *stats, for_weapons=False):
    """The text of each cell, row by row."""
    table = StatTable("Kind", [stat.name for stat in stats], for_weapons, rows=[Row([name], stats, ())])
    page = html.fromstring(render_to_string("catalog/tables.html", {"tables": [table]}))
    return [[" ".join(cell.text_content().split()) for cell in row] for row in page.iter("tr")]


def stat(name, value, **fields):
    return Stat(id=name, name=name, value=value, **fields)


def test_sentences_go_under_their_row_and_a_blank_column_goes():
    effect = "The unit moves again, and may not shoot."
    assert drawn("Hurry", stat("Roll", "5"), stat("Effect", effect), stat("Used by", "")) == [
        ["Kind", "Roll"],
        ["Hurry", "5"],
        [f"Effect: {effect}"],
    ]


def test_a_weapons_traits_go_under_its_figures():
    rows = drawn("Spear", stat("Reach", "2"), stat("Traits", "Long"), for_weapons=True)
    assert rows == [["Kind", "Reach"], ["Spear", "2"], ["Traits: Long"]]


def test_a_short_cause_stands_beside_its_figure_and_a_long_one_under_the_row():
    blessed = [stat(name, "3", was="2", cause="Blessing of the hills") for name in ("Wits", "Luck")]
    assert drawn("Warden", stat("Move", "8", was="6", cause="Boots"), *blessed)[1:] == [
        ["Warden", "8 (Boots)", "3", "3"],
        ["Wits, Luck changed by: Blessing of the hills"],
    ]
