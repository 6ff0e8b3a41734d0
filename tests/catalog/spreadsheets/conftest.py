import io

import openpyxl

from catalog.formats.packs.starter import starter_pack
from catalog.formats.spreadsheets.plan import plan_import
from tests.catalog.packs.orchard import orchard


def planned(data, pack=None, file="units.csv"):
    return plan_import(pack or orchard(), data.encode() if isinstance(data, str) else data, file)


def imported(data, pack=None, file="units.csv"):
    plan = planned(data, pack, file)
    assert [(row.place, row.error) for row in plan.errors] == []
    return plan.pack


def new_game():
    return starter_pack("fen-war", "Fen War")


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book)


def opened(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
