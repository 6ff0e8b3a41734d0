"""Tells the rows that say something from those that only lay a table out, or that a quotation mark broke."""

import re
from dataclasses import replace

from catalog.formats.names import fold
from catalog.formats.spreadsheets.columns import KINDS, head_key
from catalog.formats.spreadsheets.grid import Row
from catalog.formats.spreadsheets.guessing import LISTS
from catalog.formats.spreadsheets.heads import HEADINGS
from catalog.formats.spreadsheets.kinds import GAME
from catalog.formats.spreadsheets.lookup import Lookup
from catalog.formats.spreadsheets.tables import Table
from catalog.formats.spreadsheets.values import is_nothing

_TOTAL = re.compile(r"((sub-? ?|grand )?totals?|sum)( points| pts| cost)?:?")
_DECORATED = re.compile(r"(?s).+:|[-–—=*#~_]{2}.+|# .+|[-–—=*~_\[<].+[-–—=*~_\]>]")


def joined_rows(table: Table) -> list[Row]:
    """A name that is merged down several rows is one thing, whose lists go on in them."""
    rows: list[Row] = []
    for row in table.rows:
        own = [index for index in table.columns if row.cell(index) and index not in row.from_above]
        goes_on = rows and row.from_above & set(table.places_of("name"))
        if goes_on and all(table.columns[index].field in LISTS for index in own):
            cells = [rows[-1].cell(index) for index in range(max(len(rows[-1].cells), len(row.cells)))]
            for index in own:
                cells[index] = f"{cells[index]}\n{row.cell(index)}".strip()
            rows[-1] = replace(rows[-1], cells=cells)
        else:
            rows.append(row)
    return rows


def is_total(table: Table, row: Row, lookup: Lookup, is_whole: bool) -> bool:
    if table.kind == GAME or any(map(row.cell, table.places_of("id"))):
        return False
    if name := "".join(map(row.cell, table.places_of("name"))):
        return bool(_TOTAL.fullmatch(fold(name)))
    # A row with no name starts with that of something else, which may be called Total.
    first = row.cell(min(table.columns, default=0))
    is_a_name = is_whole or any(lookup.matches(part, first) for part in ("units", "factions", "categories"))
    return bool(_TOTAL.fullmatch(fold(first))) and not is_a_name


def _lone_text(table: Table, row: Row) -> str:
    """That of a row with one cell, under the name or at its start, and perhaps the heads again."""
    places = [
        index
        for index, cell in enumerate(row.cells)
        if not is_nothing(cell) and index not in row.from_left | row.from_above
        if head_key(cell[:200]) != head_key(table.heads.cell(index)) or index in table.places_of("name")
    ]
    is_lone = len(places) == 1 and (places[0] in table.places_of("name") or places[0] <= min(table.columns))
    return row.cell(places[0]) if is_lone and places[0] not in table.places_of("id") else ""


def headings(table: Table, rows: list[Row], lookup: Lookup) -> tuple[dict[int, str], dict[int, str]]:
    """By their row's number, and then those that may be: a unit with only a name looks much the same."""
    if table.kind not in (*KINDS, "models", "options") or len(table.columns) < 2:
        return {}, {}
    lone = {row.number: text for row in rows if (text := _lone_text(table, row))}
    names = [row.cell(i) for row in rows if row.number not in lone for i in table.places_of("name")]
    if not names:
        return {}, {}
    found, unsure = {}, {}
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        if not (text := lone.get(row.number, "")) or (
            table.kind in KINDS and lookup.matches(table.kind, text)
        ):
            continue
        is_capitals = text.isupper() and not all(name.isupper() for name in names)
        if (
            row.from_left
            or not any(row.cell(index) == text for index in table.places_of("name"))
            or any(
                head_key(row.cell(i)) == head_key(table.heads.cell(i)) for i in table.columns if row.cell(i)
            )
            or _DECORATED.fullmatch(text)
            or (
                below and is_capitals and re.fullmatch(r"\D{5,}" if table.kind == "weapons" else r"\D+", text)
            )
            or (below and _is_a_group(text, table, rows, lookup))
        ):
            found[row.number] = text
        elif below and below.number not in lone:
            unsure[row.number] = text
    # An export has no headings, and may well have bare names.
    if table.places_of("source") and table.places_of("traits"):
        return found, {}
    # A table that starts with a heading is in sections.
    first = unsure.get(rows[0].number, "") if table.kind == "units" else ""
    if rows[0].number in found or (
        first and (len(unsure) + len(found) > 1 or HEADINGS & {*map(head_key, first.split())})
    ):
        return found | unsure, {}
    return found, unsure


def _is_a_group(text: str, table: Table, rows: list[Row], lookup: Lookup) -> bool:
    places = [*table.places_of("troop_type"), *table.places_of("factions")]
    return (
        head_key(text) in HEADINGS
        or head_key(re.sub(r"(?i) (units|weapons|choices|troops)$", "", text)) in HEADINGS
        or any(lookup.matches(part, text) for part in ("troop_types", "factions"))
        or any(fold(row.cell(index)) == fold(text) for row in rows for index in places)
    )


def swallowed(table: Table, row: Row) -> int | None:
    """The column whose open quotation mark was closed by a later cell's, such as an inch mark."""
    mark, width = table.sheet.delimiter, len(table.heads.cells)
    for index, column in table.columns.items():
        if mark and mark in (cell := row.cell(index)) and column.field in ("stat", "name"):
            took_cells = len(row.cells) < width and re.search(
                rf'"{re.escape(mark)}|{re.escape(mark)}\S', cell
            )
            if took_cells or ("\n" in cell and cell.count(mark) >= width - 1):
                return index
    return None
