"""Works out what a spreadsheet would do to a game, row by row, and writes nothing."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from catalog.formats.bad_input import BadInputError
from catalog.formats.names import fold
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id, slug_of, taken_ids
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.references import at
from catalog.formats.spreadsheets.cells import MOST_ROWS, Row, Unreadable, read_sheets
from catalog.formats.spreadsheets.columns import KINDS, by_head, columns_of, head_key
from catalog.formats.spreadsheets.exporting import cell_of
from catalog.formats.spreadsheets.rows import RowWriter, name_in
from catalog.formats.spreadsheets.tables import Table, find_table
from catalog.formats.spreadsheets.values import CellError, loosely

_TOTAL = re.compile(r"((sub-? ?|grand )?totals?|sum)( points| pts| cost)?:?")


@dataclass
class PlannedRow:
    kind: str
    place: str
    name: str
    verb: str = "Mend"
    details: list[str] = field(default_factory=list)
    error: str = ""


Claims = dict[tuple[str, str], PlannedRow]  # The row that each unit or weapon is in, by its kind and id.


@dataclass
class Plan:
    pack: s.Pack  # As it would be. It means nothing while there are errors.
    rows: list[PlannedRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def errors(self) -> list[PlannedRow]:
        return [row for row in self.rows if row.error]

    @property
    def summary(self) -> str:
        counts = Counter((row.kind, row.verb) for row in self.rows)
        parts = [
            f"{count} {kind if count > 1 else kind[:-1]} {word}"
            for kind in KINDS
            for verb, word in (("Add", "added"), ("Change", "changed"), ("Same", "unchanged"))
            if (count := counts[kind, verb])
        ]
        notes = self.notes if len(self.notes) <= 8 else [*self.notes[:8], f"and {len(self.notes) - 8} more"]
        return "; ".join([", ".join(parts), *notes])


def plan_import(pack: s.Pack, data: bytes, file: str = "") -> Plan:
    """What is wrong with the whole file is raised. What is wrong with a row is in that row."""
    plan = Plan(pack.model_copy(deep=True))
    heads = {key for kind in KINDS for key in by_head(columns_of(pack, kind))}
    try:
        sheets = [sheet for sheet in read_sheets(data, lambda cell: head_key(cell) in heads) if sheet.rows]
        if not sheets:
            raise BadInputError("the file is empty")
        found = [(sheet, find_table(plan.pack, sheet)) for sheet in sheets]
        tables = [table for _, table in found if table]
        if not tables:
            place = sheets[0].place(sheets[0].rows[0].number)
            raise BadInputError("no row of column heads with “Name” in it was found", place=place)
        if not (count := sum(len(table.rows) for table in tables)):
            raise BadInputError(
                "there are no rows under the heads", place=tables[0].sheet.place(tables[0].heads.number)
            )
        if count > MOST_ROWS:
            raise BadInputError(f"there are {count:,} rows, and one import may have at most {MOST_ROWS:,}")
    except BadInputError as error:
        raise error.in_file(file) from None
    plan.notes += [
        f"ignored the sheet “{sheet.title}”, which has no Name column" for sheet, table in found if not table
    ]
    plan.notes += [note for table in tables for note in table.notes]
    claimed: Claims = {}
    # Weapons go first, so that units find them.
    for table in sorted(tables, key=lambda table: table.kind != "weapons"):
        plan.rows += [_RowPlanner(plan, table, row, claimed).planned() for row in table.rows]
    _blame_rows(plan, pack, claimed)
    return plan


def _blame_rows(plan: Plan, before: s.Pack, claimed: Claims) -> None:
    """A row that is fine in itself may still break what the game had, such as an option's swap."""
    known = set(find_mistakes(before))
    for mistake in find_mistakes(plan.pack):
        if mistake not in known and len(mistake.path) > 1 and (kind := mistake.path[0]) in KINDS:
            row = claimed.get((str(kind), at(plan.pack, mistake.path[:2]).id))
            if row and not row.error:
                row.verb, row.error = "Mend", f"after this row, {mistake.message.removesuffix('.')}"


class _RowPlanner:
    def __init__(self, plan: Plan, table: Table, row: Row, claimed: Claims) -> None:
        self.plan, self.pack, self.table, self.row, self.claimed = plan, plan.pack, table, row, claimed
        self.writer = RowWriter(plan.pack, table.sheet.delimiter)
        self.cells = {index: row.cells[index] if index < len(row.cells) else "" for index in table.columns}
        self.column: int | None = None  # The one being read, for an error to name.

    def planned(self) -> PlannedRow:
        table = self.table
        planned = PlannedRow(
            table.kind, table.sheet.place(self.row.number), self._read("name")[: s.LONGEST_NAME]
        )
        try:
            self._check_cells()
            if _TOTAL.fullmatch(fold(planned.name)) and not self._read("id"):
                planned.verb, planned.details = "Skip", ["It is a total."]
                self.plan.notes.append(f"ignored the total in {planned.place}")
            else:
                self._write(planned)
        except CellError as error:
            column = table.columns.get(self.column) if self.column is not None else None
            planned.place = table.sheet.place(self.row.number, self.column, column.head if column else "")
            planned.error = str(error)
        return planned

    def _read(self, field: str) -> str:
        self.column = next(
            (index for index, column in self.table.columns.items() if column.field == field), None
        )
        return "" if self.column is None else self.cells[self.column]

    def _check_cells(self) -> None:
        delimiter = self.table.sheet.delimiter
        for index, text in enumerate(self.row.cells):
            self.column = index
            if isinstance(text, Unreadable) and self.column in self.cells:
                raise CellError(text)
            if text and delimiter and self.column >= len(self.table.heads.cells):
                hint = (
                    ""
                    if delimiter == "\t"
                    else f"; put a cell with “{delimiter}” in it between quotation marks"
                )
                raise CellError(f"this row has more cells than there are heads{hint}")

    def _write(self, planned: PlannedRow) -> None:
        item, is_new = self._item()
        if earlier := self.claimed.get((self.table.kind, item.id)):
            raise CellError(f"“{planned.name}” is also in {earlier.place}; give each its own name")
        self.claimed[self.table.kind, item.id] = planned
        columns = self.table.columns
        before = {index: cell_of(self.pack, item, column) for index, column in columns.items()}
        # A cost is shared among the models, so their number comes first.
        for index in sorted(columns, key=lambda index: columns[index].field != "count"):
            self.column, column, text = index, columns[index], self.cells[index]
            # A cell that says what an export would changes nothing, so nothing that it cannot say is lost.
            if text and text != before[index]:
                self.writer.write(item, column, text)
        for index, column in columns.items():
            if (after := cell_of(self.pack, item, column)) != before[index]:
                was = f"{before[index][:60]} → " if before[index] else ""
                planned.details.append(f"{column.head}: {was}{after[:200] or 'blank'}")
        planned.verb = "Add" if is_new else "Change" if planned.details else "Same"
        planned.details += self.writer.added
        self.plan.notes += self.writer.added

    def _item(self) -> tuple[Any, bool]:
        """The unit or weapon that the row is about, and whether it is new."""
        kind = self.table.kind
        items = getattr(self.pack, kind)
        factions = set(self.writer.factions(self._read("factions")))
        key = self._read("id").lower()
        name = name_in(self._read("name"))
        slug = slug_of(key or name)
        same = (
            [each for each in items if each.id in (key, slug)][:1]
            if key
            else self._same(items, name, factions)
        )
        if len(same) > 1:
            raise CellError(f"the game has {len(same)} {kind} called “{name}”; add an Id column to say which")
        if same:
            return same[0], False
        new = (s.Unit if kind == "units" else s.Weapon)(
            id=new_id(slug, taken_ids(self.pack, kind), kind[:-1]), name=name
        )
        if new.id != slug:
            self.writer.added.append(f"{name} has the id {new.id}")
        if kind == "units":
            self.writer.added += [
                f"{name} is a new unit, and not the model of that name in {unit.name}"
                for unit in items
                if len(unit.models) > 1 and any(fold(model.name) == fold(name) for model in unit.models)
            ]
        items.append(new)
        return new, True

    def _same(self, items: list[Any], name: str, factions: set[str]) -> list[Any]:
        folded, loose = fold(name), loosely(name)
        named = (
            [each for each in items if fold(each.name) == folded]
            or [each for each in items if loosely(each.name) == loose]
            or [each for each in items if each.id == name.lower()]
        )
        # Two factions may each have a unit of one name.
        return [each for each in named if not (factions and each.factions) or factions & set(each.factions)]
