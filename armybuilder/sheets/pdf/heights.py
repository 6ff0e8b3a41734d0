"""Tells which units are short, so that Typst need not measure them. Measuring sets a unit a second time.

Every figure errs on the tall side. A unit that might not fit is measured, and Typst has the last word.
"""

from collections.abc import Iterable
from math import ceil

from armybuilder.sheets.pdf.fitting import PADDING, Data, width_of
from armybuilder.sheets.pdf.tables import plain_text

_PAGE = 56  # In lines. Letter, the shorter paper, holds 64.
_GAP = 0.5  # Around a row or a paragraph.
_SPACE, _BOX = 0.32, 1.2  # In ems.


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
        counters = _wrapped((_counter_width(each, 0.7 * room) for each in track["counters"]), 0.7 * room)
        height += _GAP + max(_lines(track["title"], room / 4), 1.3 * counters)
    height += sum(_table(table, room) for table in unit["tables"])
    return height <= _PAGE


def _lines(text: str, room: float) -> int:
    return sum(_wrapped(map(width_of, line.split(" ")), room) for line in text.split("\n"))


def _wrapped(widths: Iterable[float], room: float) -> int:
    """The number of lines that words of these widths take."""
    room = max(room, 1)
    lines, used = 1, 0.0
    for width in widths:
        lines += bool(used) and used + width > room
        used = width + _SPACE + (used if used + width <= room else 0)
        if width > room:
            lines += ceil(2 * width / room) - 1
    return lines


def _counter_width(counter: Data, room: float) -> float:
    # One with choices ends in a blank that fills its line.
    choices = sum(width_of(choice) + _BOX + 1 for choice in counter["choices"])
    width = width_of(counter["label"]) + _BOX * (counter["boxes"] or 6) + 1
    return max(width + choices, room) if choices else width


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
