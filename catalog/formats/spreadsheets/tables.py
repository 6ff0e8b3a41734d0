"""Finds the row of heads in a sheet, and what each column under it is."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id, taken_ids
from catalog.formats.spreadsheets.columns import (
    KINDS,
    WITH_STATS,
    Column,
    Kind,
    by_head,
    head_key,
    usual_columns,
)
from catalog.formats.spreadsheets.grid import Row, Sheet
from catalog.formats.spreadsheets.guessing import LISTS, Heads, guess_kind
from catalog.formats.spreadsheets.kinds import SHEETS
from catalog.formats.spreadsheets.values import is_nothing, is_prose, read_count
from catalog.formats.text_files import one_line

# What an author may choose for a column, besides one of the game's. The first does for a sheet too.
LEAVE_OUT, NEW_STAT = "leave-out", "new-stat"
_NAMES = ("factions", "troop_type", "availability", "training", "weapons", "traits", "rules", "name")


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    kind: Kind
    heads: Row
    columns: dict[int, Column]
    rows: list[Row]
    notes: list[str]
    offered: list[Column] = field(default_factory=list)  # Before any stat was added.
    new_stats: frozenset[int] = frozenset()
    problem: BadInputError | None = None

    def places_of(self, name: str) -> list[int]:
        return self._places.get(name, [])

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for index, column in self.columns.items():
            places.setdefault(column.field, []).append(index)
        return places


def choice_of(column: Column) -> str:
    return f"is-{head_key(column.head)}"


def find_table(pack: s.Pack, sheet: Sheet) -> Table | None:
    """A game with no stat columns yet takes them from the heads that mean nothing else."""
    kind = guess_kind({kind: Heads(pack, kind) for kind in SHEETS}, sheet)
    table = read_table(pack, sheet, kind, {}, lacks_stats(pack, kind)) if kind else None
    if table and table.problem:
        raise table.problem
    return table


def lacks_stats(pack: s.Pack, kind: Kind) -> bool:
    tables = [table for table in pack.tables if table.for_weapons == (kind == "weapons")]
    return kind in WITH_STATS and bool(tables) and not any(table.stats for table in tables)


def read_table(pack: s.Pack, sheet: Sheet, kind: Kind, chosen: Mapping[int, str], adopts: bool) -> Table:
    return _TableReader(pack, sheet, kind, adopts).read(chosen)


class _TableReader:
    def __init__(self, pack: s.Pack, sheet: Sheet, kind: Kind, adopts: bool) -> None:
        self.pack, self.sheet, self.kind, self.adopts = pack, sheet, kind, adopts
        self.known = Heads(pack, kind)
        top = self.known.row_in(sheet)
        self.heads = self._with_groups(top)
        keys = [_keys(top), _keys(self.heads)]
        self.rows = [row for row in sheet.rows if row.number > self.heads.number and _keys(row) not in keys]
        self.found: dict[int, Column] = {}
        self.new: dict[int, str] = {}
        self.notes: list[str] = []
        self.problems: list[BadInputError] = []

    def _with_groups(self, found: Row) -> Row:
        """Heads may take two rows, with Front merged over Save and Kill, and Name merged down beside them."""
        rows = {row.number: row for row in self.sheet.rows}
        below = rows.get(found.number + 1)
        heads = below if below and any(self.known.sure(below.cell(i)) for i in below.from_above) else found
        if not (groups := rows.get(heads.number - 1)) or not (groups.from_left or heads.from_above):
            return heads
        keys, cells = list(map(head_key, heads.cells)), list(heads.cells)
        for index, cell in enumerate(heads.cells):
            both = f"{groups.cell(index)} {cell}".strip()
            is_own = index not in heads.from_above and index not in heads.from_left
            if (
                is_own
                and (keys.count(keys[index]) > 1 or self.known.sure(both))
                and (cell or heads.from_above)
            ):
                cells[index] = both
        return replace(heads, cells=cells)

    def read(self, chosen: Mapping[int, str]) -> Table:
        offered = {choice_of(column): column for column in self.known.columns}
        left = []
        for index in range(max(len(self.heads.cells), max(chosen, default=-1) + 1)):
            if (choice := chosen.get(index)) in offered:
                self._take(index, offered[choice])
            elif choice == NEW_STAT and self.kind in WITH_STATS and head_key(self.heads.cell(index)):
                self.new[index] = self._head(index)
            elif choice == LEAVE_OUT:
                self._leave_out(index)
            elif index in self.heads.from_left and not self._values(index):
                continue
            elif column := self.known.sure(self.heads.cell(index)):
                self._take(index, column)
            else:
                left.append(index)
        # A cost for each model is the last resort.
        for index in sorted(
            left, key=lambda i: getattr(self.known.likely(self._head(i)), "field", "") == "cost_each"
        ):
            self._guess(index)
        self._add_stats()
        self._check_needed()
        columns, problem = dict(sorted(self.found.items())), next(iter(self.problems), None)
        return Table(
            self.sheet,
            self.kind,
            self.heads,
            columns,
            self.rows,
            self.notes,
            self.known.columns,
            frozenset(self.new),
            problem,
        )

    def _head(self, index: int) -> str:
        return one_line(self.heads.cell(index))[: s.LONGEST_NAME]

    def _values(self, index: int) -> list[str]:
        cells = (
            row.cell(index)
            for row in self.rows
            if index not in row.from_left or index not in self.heads.from_left
        )
        return [cell for cell in cells if cell]

    def _refuse(self, index: int, cause: str) -> None:
        place = self.sheet.place(self.heads.number, index)
        self.problems.append(BadInputError(f"“{self._head(index)[:60]}” {cause}", place=place))

    def _take(self, index: int, column: Column) -> None:
        if column in self.found.values() and column.field not in LISTS:
            self._refuse(index, f"is a second column for {column.head}")
        self.found[index] = column

    def _leave_out(self, index: int) -> None:
        if self._values(index):
            letter = self.sheet.place(0, index).rpartition(", ")[2]
            head = self._head(index)[:60]
            self.notes.append(
                f"ignored the column “{head}”" if head else f"ignored {letter}, which has no head"
            )

    def _guess(self, index: int) -> None:
        head, values = self._head(index), [each for each in self._values(index) if not is_nothing(each)]
        column = self.known.likely(head)
        if column and _suits(column, values):
            fields = {each.field for each in self.found.values()}
            goes_on = column.field in LISTS and (column.field != "factions" or head[-1].isdigit())
            is_taken = column.field in fields or (column.field == "cost_each" and "cost" in fields)
            return self._take(index, column) if goes_on or not is_taken else self._leave_out(index)
        if values and not column and (close := self._misspelt(head)):
            return self._refuse(index, f"is not a column here; is it “{close.head}”?")
        if not (self.adopts and head_key(head)) or (
            self.kind == "models" and Heads(self.pack, "units").sure(head)
        ):
            return self._leave_out(index)
        rules = next((each for each in self.known.columns if each.field == "rules"), None)
        if rules and any(
            len(each) > s.LONGEST_SHORT or (len(each) > 30 and is_prose(each)) for each in values
        ):
            return self._take(index, rules)
        self.new[index] = head
        return None

    def _misspelt(self, head: str) -> Column | None:
        key = head_key(head)
        known = by_head(usual_columns(self.pack, self.kind) if self.kind in KINDS else self.known.columns)
        if self.adopts:  # Hit Points is a stat, and Pionts is not.
            known = {
                k: c
                for k, c in known.items()
                if c.field != "stat" and len(k) > 5 and abs(len(k) - len(key)) < 2
            }
        close = difflib.get_close_matches(key, known, n=1, cutoff=0.8)
        return known[close[0]] if close and known[close[0]] not in self.found.values() else None

    def _add_stats(self) -> None:
        if not self.new:
            return
        for_weapons = self.kind == "weapons"
        if not any(table.for_weapons == for_weapons for table in self.pack.tables):
            name = "Weapon" if for_weapons else "Profile"
            key = new_id(name, taken_ids(self.pack, "tables"))
            self.pack.tables.append(s.StatTable(id=key, name=name, for_weapons=for_weapons))
        table = next(table for table in self.pack.tables if table.for_weapons == for_weapons)
        added = []
        for index, name in sorted(self.new.items()):
            if not (stat := next((e for e in table.stats if head_key(e.name) == head_key(name)), None)):
                table.stats.append(stat := s.Stat(name=name))
                added.append(name)
            self._take(index, Column(stat.name, "stat", name=stat.name, table=table.id))
        self.notes[:0] = [f"new stat columns: {', '.join(added)}"] if added else []

    def _check_needed(self) -> None:
        sheet, fields = SHEETS[self.kind], {column.field for column in self.found.values()}
        for name in ("inside" if sheet.parents else "", "name" if sheet.has("name") else "", "categories"):
            wanted = next((column for column in self.known.columns if column.field == name), None)
            if wanted and name not in fields and not (name == "categories" and "units" in fields):
                cause = f"a sheet of {sheet.many} needs a column “{wanted.head}”"
                self.problems.append(BadInputError(cause, place=self.sheet.place(self.heads.number)))


def _keys(row: Row) -> list[str]:
    return [key for cell in row.cells if (key := head_key(cell[:200]))]


def _suits(column: Column, values: list[str]) -> bool:
    """Force may be a faction or a stat, and only what is under it can say which."""
    if column.field in _NAMES:
        return not values or not all(re.fullmatch(r"""[-+\d\s.,/"'”%*dD]+""", each) for each in values)
    if column.field == "count":
        return all(read_count(each) is not None for each in values)
    if column.field in ("source", "remark"):
        return all(len(each) <= s.LONGEST_SHORT for each in values)
    return True
