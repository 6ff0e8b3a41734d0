"""Works out what spreadsheets would do to a game, row by row, and writes nothing."""

from collections import Counter
from collections.abc import Sequence

from catalog.formats.packs import schema as s
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.references import at
from catalog.formats.spreadsheets.columns import columns_of
from catalog.formats.spreadsheets.kinds import GAME, SHEETS, TABS, items_of
from catalog.formats.spreadsheets.layout import headings, is_total, joined_rows
from catalog.formats.spreadsheets.lookup import Lookup, label_of
from catalog.formats.spreadsheets.matching import Matcher, typed_id
from catalog.formats.spreadsheets.planned import Plan, PlannedRow
from catalog.formats.spreadsheets.row_plans import Import, RowPlan
from catalog.formats.spreadsheets.showing import Cells, fits_a_row
from catalog.formats.spreadsheets.sources import (
    Source,
    check_columns,
    check_tables,
    missing_sheets,
    open_files,
    says_it_is_whole,
    settle_kinds,
    taken_sheets,
)
from catalog.formats.spreadsheets.tables import lacks_stats
from catalog.formats.spreadsheets.taken_for import Choices

__all__ = ["Plan", "PlannedRow", "plan_files", "plan_import"]

_FIRST = (GAME, "tables")  # They say what columns the other sheets have.
# A unit's row may speak of its first model, and options and limits of what any of these add.
_WRITTEN_FIRST = ("weapons", "models", "profiles", "units")


def plan_import(pack: s.Pack, data: bytes, file: str = "", choices: Choices | None = None) -> Plan:
    return plan_files(pack, [(file, data)], choices)


def plan_files(pack: s.Pack, files: Sequence[tuple[str, bytes]], choices: Choices | None = None) -> Plan:
    """What is wrong with a whole file is raised. What is wrong with a row is in that row."""
    choices = choices or {}
    sources = open_files(pack, files, choices)
    settle_kinds(pack, sources)
    plan = _empty_plan(pack, sources, choices)
    lookup = Lookup(plan.pack, pack if plan.is_whole else None)
    shared = Import(plan, Lookup(pack), Matcher(lookup))

    first = [source for source in sources if source.kind in _FIRST]
    for source in first:
        source.read(plan.pack, choices)
        check_columns(sources)
    rows = _write(shared, [source for source in first if source.table and not source.table.problem])
    others = [source for source in sources if source.kind not in _FIRST]
    if first:
        settle_kinds(plan.pack, others, plan.is_whole)
    adopts = {kind for kind in SHEETS if lacks_stats(plan.pack, kind)}
    for source in others:
        source.read(plan.pack, choices, source.kind in adopts)
        check_columns(sources)
    check_tables(sources, plan.is_whole)
    plan.sheets = taken_sheets(sources)
    rows += _write(shared, others)

    for row in rows:
        row.describe()
    if plan.is_whole and not plan.errors:
        _list_removed(shared, next(source.file for source in sources if source.kind == GAME))
    if not plan.errors:
        _blame_rows(shared, sources[0].file)
    return plan


def _empty_plan(pack: s.Pack, sources: list[Source], choices: Choices) -> Plan:
    is_whole = says_it_is_whole(pack, sources, choices)
    missing = missing_sheets(pack, sources) if is_whole else []
    if is_whole and not missing:
        return Plan(s.Pack(id=pack.id, name=pack.name), is_whole=True)
    plan = Plan(pack.model_copy(deep=True))
    if missing:
        note = f"nothing is removed: with no sheet of {' or '.join(missing[:3])}, this is not the whole game"
        plan.note(next(source.file for source in sources if source.kind == GAME), [note])
    return plan


def _write(shared: Import, sources: list[Source]) -> list[RowPlan]:
    order = ["", *SHEETS]
    rows = [
        row for source in sorted(sources, key=lambda e: order.index(e.kind)) for row in _rows(shared, source)
    ]
    for row in rows:
        shared.matcher.typed[row.kind].add(typed_id(row.read("id")))
    for row in rows:
        row.attempt(row.find)
    order = [*_WRITTEN_FIRST, *SHEETS]
    for row in sorted(rows, key=lambda row: order.index(row.kind)):
        row.attempt(row.write)
    return rows


def _rows(shared: Import, source: Source) -> list[RowPlan]:
    """Those that say something. The plan gets a line for every row, and notes of the others."""
    plan, table = shared.plan, source.table
    if table is None:
        why = "" if source.chosen else ", which has no Name column"
        plan.note(source.file, [f"ignored the sheet “{source.sheet.title}”{why}"])
        return []
    plan.note(source.file, table.notes if table.rows else [])
    rows: list[RowPlan] = []
    joined = joined_rows(table)
    titles, unsure = headings(table, joined, shared.before)
    for row in joined:
        one = RowPlan(shared, source.file, table, row, rows[-1] if rows else None)
        plan.rows.append(one.planned)
        if row.number in titles:
            one.planned.name, one.planned.verb = titles[row.number][: s.LONGEST_NAME], "Skip"
            one.planned.details = [
                f"It is a heading. If it is a {one.sheet.one}, fill in another of its cells."
            ]
            if one.inside and row.cell(next(iter(one.inside.values()))[0]):
                rows.append(one)  # It names the unit of the rows below.
        elif is_total(table, row, shared.before, plan.is_whole):
            one.planned.verb, one.planned.details = "Skip", ["It is a total."]
            plan.note(source.file, [f"ignored the total in {one.planned.place}"])
        else:
            rows.append(one)
    if unsure:
        places = ", ".join(f"“{text[:40]}”" for text in list(unsure.values())[:6])
        plan.note(
            source.file,
            [f"took {places} for {SHEETS[table.kind].many} with only a name, and not for headings"],
        )
    if titles:
        named = [f"“{text[:40]}” in {table.sheet.place(number)}" for number, text in sorted(titles.items())]
        more = f" and {len(named) - 6} more" if len(named) > 6 else ""
        plan.note(source.file, [f"ignored the heading{'s' * (len(named) > 1)} {', '.join(named[:6])}{more}"])
    return [row for row in rows if row.planned.verb != "Skip"]


def _list_removed(shared: Import, file: str) -> None:
    before, cells = shared.before.pack, Cells(shared.before.pack)
    for kind in TABS[1:]:
        columns = columns_of(before, kind.key)
        for within, item in items_of(before, kind.key):
            is_shown = kind.key != "profiles" or not fits_a_row(before, within[-1])
            is_kept = id(item) in shared.replaced or (
                kind.has("id") and not within and shared.lookup.among(kind.key).with_id(item.id)
            )
            if is_shown and not is_kept and all(id(each) in shared.replaced for each in within):
                words = (cells.text(within, item, column) for column in columns if column.field != "inside")
                name = ": ".join([*map(label_of, within), label_of(item) or next(filter(None, words), "")])
                why = [f"The file is the whole game, and has no row for this {kind.one}."]
                shared.plan.rows.append(PlannedRow(kind.key, "", name, "Remove", why, file=file))


def _blame_rows(shared: Import, file: str) -> None:
    """A row that is fine in itself may still break what the game had, such as an option's swap."""
    plan, mistakes = shared.plan, find_mistakes(shared.plan.pack)
    known = (
        Counter(each.message for each in find_mistakes(shared.before.pack)) if mistakes else Counter[str]()
    )
    for mistake in mistakes:
        known[mistake.message] -= 1
        if known[mistake.message] >= 0:
            continue
        path, message = mistake.path, mistake.message.removesuffix(".")
        holders = [at(plan.pack, path[:end]) for end in range(len(path) // 2 * 2, 0, -2)]
        holders += [model for each in holders for model in getattr(each, "models", ())]
        if claim := next(filter(None, (shared.claims.get(id(each)) for each in holders)), None):
            claim.planned.verb = "Mend"
            claim.planned.error = claim.planned.error or f"after this row, {message}"
        else:
            error = f"after this import, {message}"
            plan.rows.append(PlannedRow(GAME, "", plan.pack.name, error=error, file=file))
