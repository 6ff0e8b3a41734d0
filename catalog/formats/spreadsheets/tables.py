"""Finds the row of heads in a sheet, and what each column under it is."""

import difflib
import re
from dataclasses import dataclass

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.cells import Row, Sheet
from catalog.formats.spreadsheets.columns import KINDS, Column, Kind, by_head, columns_of, head_key
from catalog.formats.text_files import one_line

_MOST_TITLE_ROWS = 50


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    kind: Kind
    heads: Row
    columns: dict[int, Column]
    rows: list[Row]
    notes: list[str]


def find_table(pack: s.Pack, sheet: Sheet) -> Table | None:
    """A game with no stat columns yet takes them from the heads that mean nothing else."""
    known = {kind: by_head(columns_of(pack, kind)) for kind in KINDS}

    def fit(row: Row, kind: Kind) -> int:
        fields = [known[kind][key].field for cell in row.cells if (key := head_key(cell)) in known[kind]]
        return len(fields) if "name" in fields else 0

    # Where the heads could be either kind's, the sheet's title decides, or else they are units.
    kinds = KINDS[::-1] if "weapon" in sheet.title.casefold() else KINDS
    tries = [(row, kind) for row in sheet.rows[:_MOST_TITLE_ROWS] for kind in kinds if fit(row, kind)]
    if not tries:
        return None
    heads, kind = max(tries, key=lambda each: fit(*each))
    notes = _adopt_stats(
        pack, kind, [cell for cell in heads.cells if head_key(cell) and head_key(cell) not in known[kind]]
    )
    columns = by_head(columns_of(pack, kind))
    keys = list(map(head_key, heads.cells))
    rows = [row for row in sheet.rows if row.number > heads.number and list(map(head_key, row.cells)) != keys]
    found: dict[int, Column] = {}
    for index, key in enumerate(keys):
        head, place = one_line(heads.cells[index])[:60], sheet.place(heads.number, index)
        column = columns.get(key) or columns.get(re.sub(r"\(.*\)$", "", key))
        if column in found.values():
            raise BadInputError(f"“{head}” is a second column for {column and column.head}", place=place)
        if column:
            found[index] = column
        elif any(any(row.cells[index : index + 1]) for row in rows):
            for close in difflib.get_close_matches(key, columns, n=1, cutoff=0.8):
                if close not in keys:
                    raise BadInputError(
                        f"“{head}” is not a column here; is it “{columns[close].head}”?", place=place
                    )
            notes.append(
                f"ignored the column “{head}”"
                if head
                else f"ignored {place.rpartition(', ')[2]}, which has no head"
            )
    return Table(sheet, kind, heads, found, rows, notes)


def _adopt_stats(pack: s.Pack, kind: Kind, heads: list[str]) -> list[str]:
    tables = [table for table in pack.tables if table.for_weapons == (kind == "weapons")]
    if not tables or any(table.stats for table in tables):
        return []
    names = {head_key(head): one_line(head)[: s.LONGEST_NAME] for head in heads if one_line(head)}
    tables[0].stats = [s.Stat(name=name) for name in names.values()]
    return [f"new stat columns: {', '.join(names.values())}"] if names else []
