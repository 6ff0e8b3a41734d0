"""The columns that each sheet of a game has, and the heads that they go by."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.heads import HEADS, head_key
from catalog.formats.spreadsheets.kinds import GAME, SHEETS, items_of

__all__ = ["KINDS", "Column", "Kind", "by_head", "columns_of", "head_key"]

Kind = str  # A key of SHEETS.
KINDS: tuple[Kind, ...] = ("units", "weapons")  # Those that a file can be with no more than names in it.
WITH_STATS = ("units", "models", "profiles", "weapons")
# On a row of units, these and the stats are about the unit's first model.
OF_FIRST_MODEL = ("count", "weapons", "traits", "stat", "cost_each")
_EARLY = ("name", "count", "model", "cost", "other_cost", "table", "row", "stat", "weapons", "replaces")
_LATE = ("source", "readings", "stat_readings", "stats", "other_costs", "id")


@dataclass(frozen=True)
class Column:
    head: str
    field: str  # Or "stat", "other_cost", "cost_each", "inside", "replaces" or "is_whole".
    also: tuple[str, ...] = ()  # Other heads that mean it.
    name: str = ""  # Of its stat or cost, or the kind of thing that the row is inside.
    table: str = ""
    row: str = ""  # Of a model's profile, where it has several in one table.


def columns_of(pack: s.Pack, kind: Kind) -> list[Column]:
    """Every column that is read, in the order in which they are written."""
    if kind in KINDS:
        usual = usual_columns(pack, kind)
        fields = {column.field for column in usual}
        # A game's stat keeps its head, even if a later field has the same.
        rest = [column for column in _fields(pack, kind) if column.field not in fields]
        rest += [Column("Points per model", "cost_each")] if kind == "units" else []
        return _apart([*usual, *rest], SHEETS[kind].one)
    fixed = list(_fields(pack, kind))
    columns = [*fixed, *_stat_columns(pack, kind, fixed)] if kind in WITH_STATS else fixed
    return _apart(sorted(columns, key=_place), SHEETS[kind].one)


def _place(column: Column) -> int:
    if column.field == "inside":
        return -100
    if column.field in _LATE:
        return 1 + _LATE.index(column.field)
    return _EARLY.index(column.field) - len(_EARLY) if column.field in _EARLY else 0


def usual_columns(pack: s.Pack, kind: Kind) -> list[Column]:
    """Those of a sheet of units or weapons that stands alone."""
    if kind == "weapons":
        first = [Column("Name", "name", ("Weapon", "Weapon name"))]
        last = [
            Column("Traits", "traits"),
            Column("Source", "source"),
            Column("Notes", "remark", ("Note", "Remark")),
            Column("Id", "id"),
        ]
        return [*first, *_stat_columns(pack, kind, [*first, *last]), *last]
    fixed = [
        Column("Name", "name", ("Unit", "Unit name")),
        Column("Faction", "factions", ("Factions",)),
        Column("Type", "troop_type", ("Troop type", pack.type_word)),
        *_cost_columns(pack),
        Column("In Service", "in_service", ("Year", "In service from")),
        Column("Availability", "availability"),
        Column("Training", "training", ("Training level",)),
        Column("Models", "count"),
        Column("Weapons", "weapons"),
        Column("Traits", "traits"),
        Column("Source", "source"),
        Column("Notes", "text", ("Note",)),
        Column("Id", "id"),
    ]
    return _apart([*fixed, *_stat_columns(pack, kind, fixed)], "unit")


def _cost_columns(pack: s.Pack) -> list[Column]:
    main, *others = [cost.name for cost in pack.costs] or ["points"]
    first = Column(main[0].upper() + main[1:], "cost", ("Points", "Pts", "Cost"), main)
    return [first, *(Column(name, "other_cost", name=name) for name in others)]


def _fields(pack: s.Pack, kind: Kind) -> Iterator[Column]:
    sheet = SHEETS[kind]
    for parent in sheet.parents:
        one = SHEETS[parent].one.capitalize()
        yield Column(one, "inside", (f"{one} name",), parent)
    for field in sheet.fields:
        if field == "name":
            one = sheet.one.capitalize()
            yield Column(one if sheet.parents else "Name", field, ("Name", one, f"{one} name"))
        elif field == "cost":
            yield from _cost_columns(pack)
        elif (kind, field) == ("tables", "stats"):
            yield Column("Stats", field)
        else:
            yield Column(HEADS.get(field, field.replace("_", " ").capitalize()), field)
    if kind == "options":
        yield Column("Replaces", "replaces")
    if kind == GAME:
        yield Column("Whole game", "is_whole")


def _stat_columns(pack: s.Pack, kind: Kind, fixed: list[Column]) -> list[Column]:
    taken = {"", *(head_key(column.head) for column in fixed)}
    firsts = [model for unit in pack.units for model in unit.models[:1]] if kind == "units" else []
    models = [model for _, model in items_of(pack, kind)] if kind == "models" else firsts
    named_rows = dict.fromkeys((row.table, row.row) for model in models for row in model.profiles)
    columns = []
    for table in pack.tables:
        if table.for_weapons == (kind == "weapons"):
            rows = dict.fromkeys(["", *(row for key, row in named_rows if key == table.id)])
            for row, stat in ((row, stat) for row in rows for stat in table.stats):
                head = f"{row} {stat.name}".strip()
                while head_key(head) in taken:
                    head = f"{table.name if head_key(table.name) else 'Stat'} {head}"
                taken.add(head_key(head))
                columns.append(Column(head, "stat", name=stat.name, table=table.id, row=row))
    return columns


def _apart(columns: list[Column], noun: str) -> list[Column]:
    """No two have one head, whatever the game calls its costs."""
    taken, apart = {""}, {}
    for column in sorted(columns, key=lambda column: column.field in ("cost", "other_cost")):
        head = column.head
        while head_key(head) in taken:
            head = f"{noun.capitalize()} {head.lower()}"
        taken.add(head_key(head))
        apart[column] = column if head == column.head else replace(column, head=head)
    return [apart[column] for column in columns]


def by_head(columns: list[Column]) -> dict[str, Column]:
    """A column's own head comes before another's second name: a game may have a stat called Cost."""
    heads = {head_key(head): column for column in columns for head in column.also}
    return heads | {head_key(column.head): column for column in columns}
