"""Stat tables, with what a narrow page needs to know in order to lay them out."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from catalog.rules.info import Profile, Stat
from catalog.tables import Row, StatTable, stat_tables

_LONGEST_FIGURE = 22  # A longer cell is prose.
_PHONE_LINE = 36  # In characters.


@dataclass(frozen=True)
class Column:
    name: str
    is_prose: bool


@dataclass
class SheetTable(StatTable):
    @cached_property
    def heads(self) -> list[Column]:
        return [
            Column(name, self._longest(index) > _LONGEST_FIGURE) for index, name in enumerate(self.columns)
        ]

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
        cells = sum(max(len(name), self._longest(index)) + 1 for index, name in enumerate(self.columns))
        names = max((len(word) for row in self.rows for word in row.name.split()), default=0)
        return self.has_traits or cells + max(names, 10) > _PHONE_LINE

    def _longest(self, index: int) -> int:
        return max(len(row.stats[index].value or "") for row in self.rows)


def sheet_tables(held: Iterable[tuple[str, Profile]]) -> list[SheetTable]:
    """Stats, then weapons, then abilities. Kinds of weapon come in one order for every unit."""
    tables = [_without_blank_columns(table) for table in stat_tables(held)]
    return sorted(
        tables, key=lambda table: (table.is_glossary, table.for_weapons, table.name * table.for_weapons)
    )


def _without_blank_columns(table: StatTable) -> SheetTable:
    kept = [i for i in range(len(table.columns)) if any(row.stats[i].value != "" for row in table.rows)]
    for row in table.rows:
        row.stats = tuple(row.stats[index] for index in kept)
    return SheetTable(table.name, [table.columns[i] for i in kept], table.for_weapons, table.note, table.rows)
