"""Opens the files of one import, and settles what each of their sheets is."""

from collections.abc import Sequence
from dataclasses import dataclass

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.cells import MOST_COLUMNS_IN_ALL, MOST_ROWS, MOST_ROWS_IN_ALL, read_sheets
from catalog.formats.spreadsheets.columns import KINDS, Kind
from catalog.formats.spreadsheets.grid import Sheet, Tally
from catalog.formats.spreadsheets.guessing import Heads, guess_kind, kind_named, title_of
from catalog.formats.spreadsheets.kinds import GAME, SHEETS, items_of
from catalog.formats.spreadsheets.planned import HeadsError
from catalog.formats.spreadsheets.showing import fits_a_row
from catalog.formats.spreadsheets.tables import LEAVE_OUT, Table, read_table
from catalog.formats.spreadsheets.taken_for import Choices, TakenSheet, chosen_columns, sheet_key, taken_sheet
from catalog.formats.spreadsheets.values import is_yes
from catalog.formats.spreadsheets.workbook_parts import MOST_SHEETS


@dataclass
class Source:
    number: int
    file: str
    sheet: Sheet
    chosen: str  # What the author says that it is.
    kind: Kind = ""
    table: Table | None = None

    def read(self, pack: s.Pack, choices: Choices, adopts: bool = False) -> None:
        chosen = chosen_columns(choices, self.number, self.kind)
        self.table = read_table(pack, self.sheet, self.kind, chosen, adopts) if self.kind else None

    @property
    def taken(self) -> TakenSheet:
        if self.table:
            return taken_sheet(self.number, self.file, self.table)
        return TakenSheet(sheet_key(self.number), self.file, self.sheet.title, LEAVE_OUT)


def open_files(pack: s.Pack, files: Sequence[tuple[str, bytes]], choices: Choices) -> list[Source]:
    known = {kind: Heads(pack, kind) for kind in SHEETS}

    def is_head(cell: str) -> bool:
        """Stats do not count, since one cell of a sheet of stat tables lists them all."""
        columns = (each.sure(cell[:200]) or each.likely(cell[:200]) for each in known.values())
        return any(column and column.field != "stat" for column in columns)

    if len(files) > MOST_SHEETS:
        raise BadInputError(f"one import may have at most {MOST_SHEETS} files")
    sources: list[Source] = []
    tally = Tally()
    for file, data in files:
        try:
            sheets = [sheet for sheet in read_sheets(data, is_head, tally) if sheet.rows]
        except BadInputError as error:
            raise error.in_file(file) from None
        if not sheets:
            raise BadInputError("the file is empty", file)
        for sheet in sheets:
            chosen = choices.get(sheet_key(len(sources)), "")
            sources.append(
                Source(len(sources), file, sheet, chosen if chosen in (*SHEETS, LEAVE_OUT) else "")
            )
    return sources


def settle_kinds(pack: s.Pack, sources: list[Source], is_whole: bool = False) -> None:
    known = {kind: Heads(pack, kind) for kind in SHEETS}
    for source in sources:
        kind = source.chosen or guess_kind(known, source.sheet, source.file, is_whole)
        source.kind = "" if kind == LEAVE_OUT else kind


def says_it_is_whole(pack: s.Pack, sources: list[Source], choices: Choices) -> bool:
    for source in sources:
        if source.kind == GAME:
            source.read(pack, choices)
            check_columns(sources)
    tables = [source.table for source in sources if source.table]
    return any(
        is_yes(row.cell(i)) for table in tables for row in table.rows for i in table.places_of("is_whole")
    )


def missing_sheets(pack: s.Pack, sources: list[Source]) -> list[str]:
    """The parts of the game that a file would remove only because it has no sheet for them."""
    present = {
        source.chosen or kind_named(title_of(source.sheet, source.file)) or source.kind for source in sources
    }
    if all(fits_a_row(pack, model) for _, model in items_of(pack, "models")):
        present.add("profiles")
    return [
        sheet.many for kind, sheet in SHEETS.items() if kind not in (GAME, *present) and items_of(pack, kind)
    ]


def taken_sheets(sources: list[Source]) -> list[TakenSheet]:
    return [source.taken for source in sources if source.chosen or not source.table or source.table.rows]


def check_columns(sources: list[Source]) -> None:
    """Of the sheets that have been read so far, since each unknown head takes time."""
    heads = (cell for source in sources if source.table for cell in source.table.heads.cells)
    if sum(map(bool, heads)) > MOST_COLUMNS_IN_ALL:
        cause = f"one import may have at most {MOST_COLUMNS_IN_ALL} columns in all"
        raise BadInputError(cause, sources[0].file)


def check_tables(sources: list[Source], is_whole: bool) -> None:
    def refuse(source: Source, cause: str, row: int) -> HeadsError:
        return HeadsError(
            BadInputError(cause, place=source.sheet.place(row)), source.file, taken_sheets(sources)
        )

    tables = [(source, source.table) for source in sources if source.table]
    for file in dict.fromkeys(source.file for source in sources):
        own = [source for source in sources if source.file == file]
        if not any(source.table for source in own):
            is_chosen = all(source.chosen for source in own)
            cause = (
                "no sheet is left to import"
                if is_chosen
                else "no row of column heads with “Name” in it was found"
            )
            raise refuse(own[0], cause, own[0].sheet.rows[0].number)
        count = sum(len(source.table.rows) for source in own if source.table and source.kind in KINDS)
        if count > MOST_ROWS and not is_whole:
            cause = f"there are {count:,} units and weapons, and one import may have at most {MOST_ROWS:,}"
            raise BadInputError(cause, file)
    for source, table in tables:
        if table.problem and table.rows:
            raise HeadsError(table.problem, source.file, taken_sheets(sources))
    if not (count := sum(len(table.rows) for _, table in tables)):
        raise refuse(tables[0][0], "there are no rows under the heads", tables[0][1].heads.number)
    if count > MOST_ROWS_IN_ALL:
        cause = f"there are {count:,} rows in all, and one import may have at most {MOST_ROWS_IN_ALL:,}"
        raise BadInputError(cause, sources[0].file)
