import csv
import io
from decimal import Decimal

import openpyxl
import pytest

from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.columns import KINDS
from catalog.formats.spreadsheets.exporting import CONTENT_TYPES, write_spreadsheet
from tests.catalog.packs.orchard import orchard
from tests.catalog.spreadsheets.conftest import imported, planned
from tests.games import packs

EVERY_FORMAT = pytest.mark.parametrize("extension", CONTENT_TYPES)
FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "'=1", "＝2"]


@EVERY_FORMAT
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("pack", [orchard(), *packs().values()], ids=lambda pack: pack.id)
def test_an_export_imports_again_and_changes_nothing(pack, kind, extension):
    plan = planned(write_spreadsheet(pack, kind, extension), pack)
    assert [(row.kind, row.verb) for row in plan.rows] == [(kind, "Same")] * len(getattr(pack, kind))
    assert plan.pack == pack


@EVERY_FORMAT
def test_an_export_brings_its_unit_to_a_game_that_lacks_it(extension):
    whole, lacking = orchard(), orchard()
    whole.units[2].cost = Decimal("1.125")
    del lacking.units[2]
    assert imported(write_spreadsheet(whole, "units", extension), lacking) == whole


def with_formulas():
    pack = orchard()
    pack.weapons = [
        s.Weapon(id=f"w{number}", name=text, stats={"Range": text}, source=text)
        for number, text in enumerate(FORMULAS)
    ]
    return pack


@pytest.mark.parametrize(("extension", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_no_cell_of_a_text_export_starts_a_formula(extension, delimiter):
    text = write_spreadsheet(with_formulas(), "weapons", extension).decode("utf-8-sig")
    _, *rows = csv.reader(io.StringIO(text), delimiter=delimiter)
    assert [{cell for cell in row if cell} for row in rows] == [{f"'{each}"} for each in FORMULAS]


def test_every_cell_of_a_workbook_is_text_or_a_number():
    book = openpyxl.load_workbook(io.BytesIO(write_spreadsheet(with_formulas(), "weapons", "xlsx")))
    assert [(cell.value, cell.data_type) for cell in book.active["B"][1:]] == [
        (each, "s") for each in FORMULAS
    ]


@EVERY_FORMAT
def test_text_that_looks_like_a_formula_comes_back_as_typed(extension):
    empty = orchard().model_copy(update={"weapons": [], "units": [], "hero_types": [], "special_orders": []})
    pack = imported(write_spreadsheet(with_formulas(), "weapons", extension), empty)
    assert [(each.name, each.stats["Range"]) for each in pack.weapons] == [(each, each) for each in FORMULAS]


def test_a_game_with_no_costs_or_years_has_no_columns_for_them():
    heads = write_spreadsheet(packs()["ae-wwii"], "units", "csv", heads_only=True).decode("utf-8-sig")
    assert next(csv.reader([heads])) == [
        *("Name", "Faction", "Type", "Training", "Models", "Weapons", "Traits", "Source", "Notes"),
        *("M", "RC", "CC", "A", "S", "DR", "W"),
    ]


def test_the_template_keeps_a_ratio_from_becoming_a_time():
    data = write_spreadsheet(orchard(), "weapons", "xlsx", heads_only=True)
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    assert (sheet.max_row, sheet["C1"].value, sheet.column_dimensions["C"].number_format) == (1, "Rate", "@")
