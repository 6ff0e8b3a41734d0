"""One row's part in an import: what it is about, what it writes there, and what that changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.cells import OPEN_QUOTE
from catalog.formats.spreadsheets.columns import OF_FIRST_MODEL, Column
from catalog.formats.spreadsheets.grid import Row, Unreadable
from catalog.formats.spreadsheets.kinds import GAME, SHEETS
from catalog.formats.spreadsheets.layout import swallowed
from catalog.formats.spreadsheets.lists import shown
from catalog.formats.spreadsheets.lookup import Lookup, check_room
from catalog.formats.spreadsheets.matching import Matcher, Within, blank, most_like, siblings, typed_id
from catalog.formats.spreadsheets.planned import MOST_ERRORS, Plan, PlannedRow
from catalog.formats.spreadsheets.rows import RowWriter
from catalog.formats.spreadsheets.showing import Cells
from catalog.formats.spreadsheets.tables import Table
from catalog.formats.spreadsheets.values import CellError, is_nothing, name_in

# A cost is shared among the models, so their number comes first. The others build on earlier cells.
_ORDER = {
    "count": -1,
    "table": -1,
    "rules": 1,
    "replaces": 1,
    "stats": 1,
    "until": 1,
    "other_costs": 1,
    "stat_readings": 2,
}


@dataclass
class Import:
    """What the rows of one import share."""

    plan: Plan
    before: Lookup
    matcher: Matcher
    # These go by the identity of the things in the pack.
    claims: dict[int, "RowPlan"] = field(default_factory=dict)
    with_models: set[int] = field(default_factory=set)  # The units that have rows on a sheet of models.
    replaced: set[int] = field(default_factory=set)  # What the game had, and a row stands for.
    errors: int = 0

    @property
    def lookup(self) -> Lookup:
        return self.matcher.lookup

    def counterpart(self, kind: str, within: Within, item: Any) -> tuple[Within, Any]:
        """The same thing in the game as it was, or None."""
        if kind == GAME:
            return (), self.before.pack
        was: Within = ()
        for each, part in zip(within, ("", "models"), strict=False):
            part = part or next(key for key in SHEETS[kind].parents if isinstance(each, SHEETS[key].schema))
            if not (holder := self.before.index(siblings(self.before.pack, part, was)).with_id(each.id)):
                return (), None
            was = (*was, holder)
        items = siblings(self.before.pack, kind, was)
        if SHEETS[kind].has("id"):
            return was, self.before.index(items).with_id(item.id)
        return was, most_like(kind, item, [each for each in items if id(each) not in self.replaced])


class RowPlan:
    def __init__(self, shared: Import, file: str, table: Table, row: Row, above: "RowPlan | None") -> None:
        self.shared, self.pack, self.table, self.row = shared, shared.plan.pack, table, row
        self.kind, self.sheet = table.kind, SHEETS[table.kind]
        self.column: int | None = None  # The one being read, for an error to name.
        self.inside = {
            table.columns[i].name: (i, row.cell(i)) for i in table.places_of("inside") if row.cell(i)
        }
        if above and not self.inside:
            self.inside = above.inside  # A unit's name is often typed once, beside its first row.
        self.planned = PlannedRow(self.kind, table.sheet.place(row.number), self._title(), file=file)
        self.within: Within = ()
        self.item: Any = None
        self.is_new, self.is_flat = False, True
        self.added: list[str] = []

    def _title(self) -> str:
        words = (self.read(name) for name in ("name", "row", "categories", "units", "faction", "id", "table"))
        own = next(filter(None, words), self.sheet.one.capitalize())
        return ": ".join(
            part[: s.LONGEST_NAME] for part in (*(text for _, text in self.inside.values()), own)
        )

    def read(self, name: str) -> str:
        places = self.table.places_of(name)
        self.column = next(iter(places), None)
        cells = [self.row.cell(i) for i in places if i == places[0] or i not in self.row.from_left]
        return cells[0] if len(cells) == 1 else "\n".join(cell for cell in cells if not is_nothing(cell))

    def attempt(self, step: Callable[[RowWriter], None]) -> None:
        if self.planned.error or self.shared.errors >= MOST_ERRORS:
            return
        writer = RowWriter(self.pack, self.table.sheet.delimiter, self.shared.lookup)
        try:
            step(writer)
        except CellError as error:
            column = self.table.columns.get(self.column) if self.column is not None else None
            self.planned.place = self.table.sheet.place(
                self.row.number, self.column, column.head if column else ""
            )
            self.planned.error = shown(str(error))
            self.shared.errors += 1
        self.added += writer.added

    def find(self, writer: RowWriter) -> None:
        """Everything with an id is found or made before any cell is written, so that cells can name it."""
        self._check_cells()
        if self.kind == GAME:
            self.item = self.pack
        elif not self.sheet.has("id"):
            return
        else:
            self.within = self._within(writer)
            factions = writer.factions(self.read("factions")) if self.kind == "units" else []
            key = typed_id(self.read("id"))
            name = (
                self.read("name") if self.sheet.has("name") else self.read("text") or self.read("source_has")
            )
            self.item, self.is_new = self.shared.matcher.item(self.kind, self.within, key, name, factions)
        earlier = self.shared.claims.get(id(self.item))
        if earlier and earlier.planned.file == self.planned.file:
            own = "name, and clear the Id of a copied row" if self.read("id") else "name"
            self.read("name")
            raise CellError(
                f"“{self.planned.name}” is also in {earlier.planned.place}; give each its own {own}"
            )
        self.shared.claims[id(self.item)] = self
        if self.kind == "models":
            self.shared.with_models.add(id(self.within[0]))

    def _check_cells(self) -> None:
        delimiter = self.table.sheet.delimiter
        if (index := swallowed(self.table, self.row)) is not None:
            self.column = index
            raise CellError(OPEN_QUOTE)
        for index, text in enumerate(self.row.cells):
            self.column = index
            if isinstance(text, Unreadable) and self.column in self.table.columns:
                raise CellError(text)
            if text and delimiter and self.column >= len(self.table.heads.cells):
                hint = f"; put a cell with “{delimiter}” in it between quotation marks"
                raise CellError(
                    f"this row has more cells than there are heads{hint if delimiter.strip() else ''}"
                )

    def _within(self, writer: RowWriter) -> Within:
        if not self.sheet.parents:
            return ()
        lookup, parts = self.shared.lookup, [part for part in self.inside if part != "models"]
        if len(parts) != 1:
            self.read("inside")
            nouns = " or ".join(SHEETS[part].one for part in self.sheet.parents if part != "models")
            raise CellError(f"this row must name the one {nouns} that it is for")
        self.column, text = self.inside[parts[0]]
        if not (holder := lookup.find(parts[0], text)):
            if self.kind != "models" and parts != ["option_sets"]:
                raise lookup.unknown(parts[0], text)
            holder = lookup.add(parts[0], name_in(text))
        if self.kind != "profiles":
            return (holder,)
        self.column, text = self.inside.get("models", (self.column, ""))
        if len(holder.models) <= 1 and text in ("", holder.name):
            return holder, writer.model_of(holder)
        if not (model := lookup.find("models", text, holder)):
            raise lookup.unknown("models", text, holder)
        return holder, model

    def write(self, writer: RowWriter) -> None:
        if self.item is not None:
            self._write_cells(writer, self.item)
        else:
            self.within = self._within(writer)
            self._write_unnamed(writer)
        for name, info in self.sheet.schema.model_fields.items():
            if info.is_required() and not self.sheet.has("id") and not getattr(self.item, name):
                self.read(name)
                raise CellError(f"a {name} is needed here")

    def _write_unnamed(self, writer: RowWriter) -> None:
        """A limit is the game's own if it is about the same things, and likewise a row of stats."""
        self.item, items = blank(self.kind), siblings(self.pack, self.kind, self.within)
        check_room(self.kind, items)
        self._write_cells(writer, self.item)
        free = [] if self.shared.plan.is_whole else [e for e in items if id(e) not in self.shared.claims]
        if (same := most_like(self.kind, self.item, free)) is not None:
            self.item = same
            self._write_cells(writer, same)
        else:
            items.append(self.item)
            self.is_new = True
        self.shared.claims[id(self.item)] = self

    def _cells(self) -> list[tuple[int, Column, str]]:
        cells = []
        for index, column in self.table.columns.items():
            is_own = column.field in ("stat", "other_cost", "inside", "rules")
            if is_own or index == self.table.places_of(column.field)[0]:
                cells.append((index, column, self.row.cell(index) if is_own else self.read(column.field)))
        return sorted(cells, key=lambda cell: _ORDER.get(cell[1].field, 0))

    def _write_cells(self, writer: RowWriter, item: Any) -> None:
        shared, is_whole = self.shared, self.shared.plan.is_whole
        cells = [cell for cell in self._cells() if cell[1].field not in ("id", "inside")]
        has_models = id(item) in shared.with_models
        if has_models:
            self.is_flat = any(c.field in OF_FIRST_MODEL and (text or not is_whole) for _, c, text in cells)
        writer.holder = self.within[0] if self.within else None
        writer.is_flat = self.is_flat and not (has_models and self.is_new)
        now, then = (
            Cells(self.pack, self.is_flat, shared.lookup),
            Cells(shared.before.pack, self.is_flat, shared.before),
        )
        # Where a sheet of models has changed one, its unit's row may still say what was exported.
        was_within, was = (
            shared.counterpart(self.kind, (), item) if has_models and not is_whole else ((), None)
        )
        said = [text and now.text(self.within, item, column) for _, column, text in cells]
        for (self.column, column, text), old in zip(cells, said, strict=True):
            # A cell that says what an export would changes nothing, so nothing that it cannot say is lost.
            if not text or text == old or (was and text == then.text(was_within, was, column)):
                continue
            if has_models and self.is_new and old and column.field in OF_FIRST_MODEL and not is_nothing(text):
                raise CellError(
                    f"{item.name} has rows on the sheet of models; put this there, with its model"
                )
            if column.field != "name" or self.kind == GAME:
                writer.write(item, column, text)

    def describe(self) -> None:
        shared, planned = self.shared, self.planned
        if planned.error or shared.errors >= MOST_ERRORS:
            return
        was_within, was = shared.counterpart(self.kind, self.within, self.item)
        if self.is_new and not shared.plan.is_whole:
            was = None
        now, then = (
            Cells(self.pack, self.is_flat, shared.lookup),
            Cells(shared.before.pack, self.is_flat, shared.before),
        )
        columns = list(dict.fromkeys(self.table.columns.values()))
        # These are written from other columns, and a whole game drops what it has no column for.
        also = {
            "rules": "traits",
            "replaces": "gives_up",
            "most": "measure",
            "least": "measure",
            "per_category": "per_categories",
        }
        fields = {also.get(column.field) for column in columns}
        for column in self.table.offered:
            is_own = (
                shared.plan.is_whole
                and not column.row
                and not (self.kind == "units" and column.field in OF_FIRST_MODEL)
            )
            if column not in columns and (column.field in fields or is_own):
                columns.append(column)
        for column in columns:
            old = then.text(was_within, was, column) if was is not None else ""
            new = now.text(self.within, self.item, column)
            if (
                new != old
                and column.field != "inside"
                and (was is not None or column.field not in ("name", "id"))
            ):
                planned.details.append(f"{column.head}: {old and f'{old[:60]} → '}{new[:200] or 'blank'}")
        shared.replaced.add(id(was))
        is_added = was is None and (self.is_new or shared.plan.is_whole)
        planned.verb = "Add" if is_added else "Change" if planned.details or self.added else "Same"
        planned.details += self.added
        shared.plan.note(planned.file, self.added)
