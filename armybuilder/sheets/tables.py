"""Stat tables, with what a narrow page needs to know in order to lay them out."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from catalog.display.tables import PHONE_LINE, Row, StatTable, stat_tables
from catalog.rules import Profile, Stat

_LONGEST_NAME = 20  # In characters, as is the next. A longer one wraps at any width.
_ROOM_FOR_FIGURES = 48  # In a line of a page.


@dataclass(frozen=True)
class Column:
    name: str
    is_prose: bool


@dataclass
class SheetTable(StatTable):
    @cached_property
    def heads(self) -> list[Column]:
        return [Column(name, self.holds_prose(index)) for index, name in enumerate(self.columns)]

    @property
    def body(self) -> list[tuple[Row, list[tuple[Column, Stat]]]]:
        return [(row, list(zip(self.heads, row.stats, strict=True))) for row in self.rows]

    @property
    def is_glossary(self) -> bool:
        """Whether each row is a name and its text, as abilities are. Those read best as paragraphs."""
        return len(self.heads) == 1 and self.heads[0].is_prose and not (self.has_traits or self.for_weapons)

    @property
    def is_wide(self) -> bool:
        """Whether a row needs more than one line of a phone."""
        names = min(max((len(row.name) for row in self.rows), default=0), _LONGEST_NAME)
        cells = sum(map(self.column_width, range(len(self.columns))))
        return self.has_traits or cells + max(names, 10) > PHONE_LINE

    @property
    def is_roomy(self) -> bool:
        """Whether a page has room for each figure on one line."""
        figures = (index for index, column in enumerate(self.heads) if not column.is_prose)
        return sum(map(self.column_width, figures)) <= _ROOM_FOR_FIGURES


def sheet_tables(held: Iterable[tuple[str, Profile]]) -> list[SheetTable]:
    """Stats, then weapons, then abilities. Kinds of weapon come in one order for every unit."""
    tables = [_without_blank_columns(table) for table in stat_tables(held)]
    # Community data can hold a profile twice, once with no values.
    with_values = {row.name for table in tables if table.width for row in table.rows}
    kept = [table for table in tables if table.width or any(r.name not in with_values for r in table.rows)]
    return sorted(kept, key=_place)


def _place(table: SheetTable) -> tuple[bool, bool, bool, tuple[int, str], bool]:
    # A table of one or two figures, such as a crew's morale, follows the main one.
    is_minor = table.width <= 2
    kind = (table.place, table.name) if table.for_weapons else (0, "")
    return table.is_glossary, table.is_words, table.for_weapons, kind, is_minor


def _without_blank_columns(table: StatTable) -> SheetTable:
    kept = [i for i in range(len(table.columns)) if any(row.stats[i].value != "" for row in table.rows)]
    # This one stays, so that a unit's tables of weapons line up.
    if kept and (last := len(table.columns) - 1) not in kept and table.holds_traits(last):
        kept.append(last)
    for row in table.rows:
        row.stats = tuple(row.stats[index] for index in kept)
    return SheetTable(
        table.name, [table.columns[i] for i in kept], table.for_weapons, table.note, table.rows, table.place
    )
