"""Tells which units are short, so that Typst need not measure them. Measuring sets a unit a second time.

Every figure errs on the tall side. A unit that might not fit is measured, and Typst has the last word.
"""

from math import ceil

from armybuilder.sheets.pdf.fitting import PADDING, WIDEST_WORD, Data, width_of
from armybuilder.sheets.pdf.tables import plain_text

_PAGE = 56  # In lines. Letter, the shorter paper, holds 64.
_GAP = 0.5  # Around a row or a paragraph.


def surely_fits_a_page(unit: Data, room: float) -> bool:
    room *= 0.9  # Paragraphs are set larger than tables.
    heading = max(_lines(f"{unit['title']} {unit['tags']}", room / 2), _lines(unit["cost"], room / 6))
    height = 2 + 1.5 * heading
    height += _paragraphs([*unit["problems"], unit["rules"], unit["keywords"]], room)
    height += _about(unit["own"], room) + 2
    share = unit["titles_share"]
    for models in unit["models"]:
        title = _lines(f"{models['title']} {models['remark']}", share * room - PADDING)
        height += _GAP + max(title, _about(models, (0.8 - share) * room), _lines(models["cost"], 8))
    for track in unit["tracks"]:
        labels = (f"{each['label']} {' '.join(each['choices'])}" for each in track["counters"])
        height += max(_lines(track["title"], room / 4), _paragraphs(list(labels), room / 2))
    height += sum(_table(table, room) for table in unit["tables"])
    return height <= _PAGE


def _lines(text: str, room: float) -> int:
    # Wrapping wastes up to a word on each line, and on average less than half of one.
    filled = max(room - WIDEST_WORD, room / 2, 0.5)
    return sum(1 if (width := width_of(line)) <= room else ceil(width / filled) for line in text.split("\n"))


def _paragraphs(texts: list[str], room: float) -> float:
    return sum(_lines(f"A label: {text}", room) + _GAP / 2 for text in texts if text)


def _about(models: Data, room: float) -> float:
    texts = [*(text for _, text in models["lines"]), *models["secrets"]]
    return _paragraphs(texts, room) + len(models["secrets"])


def _table(table: Data, room: float) -> float:
    if table["kind"] == "glossary":
        terms = [f"{name} {plain_text(cell)}" for name, cell in table["terms"]]
        return _GAP + _paragraphs([table["name"], *terms], room)
    if table["kind"] != "grid":
        return _paragraphs([" ".join(table.values())], room)

    def row_height(cells: list[str]) -> float:
        widths = (width - PADDING + 0.01 for width in table["widths"])
        return _GAP + max(map(_lines, cells, widths))

    height = _GAP + row_height([table["name"], *table["heads"]])
    for row in table["rows"]:
        name = f"{row['name']} {row['note']}{' reading' * row['reading']}"
        height += row_height([name] if row["unknown"] else [name, *map(plain_text, row["cells"])])
        height += _paragraphs([f"{head} {plain_text(cell)}" for head, cell in row["below"]], room)
    return height
