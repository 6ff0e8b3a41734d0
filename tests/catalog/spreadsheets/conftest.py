import io

import openpyxl

from catalog.formats.spreadsheets.plan import plan_import
from tests.catalog.packs.orchard import orchard


def planned(data, pack=None):
    return plan_import(pack or orchard(), data.encode() if isinstance(data, str) else data, "units.csv")


def imported(data, pack=None):
    plan = planned(data, pack)
    assert [(row.place, row.error) for row in plan.errors] == []
    return plan.pack


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
