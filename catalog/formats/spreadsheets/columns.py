"""The columns that a game's units and weapons have in a spreadsheet, and the heads that they go by."""

import re
from dataclasses import dataclass
from typing import Literal

from catalog.formats.names import fold
from catalog.formats.packs import schema as s

Kind = Literal["units", "weapons"]
KINDS: tuple[Kind, ...] = ("units", "weapons")


@dataclass(frozen=True)
class Column:
    head: str
    field: str
    also: tuple[str, ...] = ()  # Other heads that mean it.
    name: str = ""  # Of its stat or cost.
    table: str = ""
    row: str = ""  # Of a model's profile, where it has several in one table.


def head_key(head: str) -> str:
    return re.sub(r"[\s_-]+", "", fold(head)).strip("\"'*:")


def columns_of(pack: s.Pack, kind: Kind) -> list[Column]:
    """Every column that is read, in the order in which they are written."""
    if kind == "weapons":
        first = [Column("Name", "name", ("Weapon", "Weapon name"))]
        last = [
            Column("Traits", "traits"),
            Column("Source", "source"),
            Column("Notes", "remark", ("Note", "Remark")),
        ]
        last.append(Column("Id", "id"))
        return [*first, *_stat_columns(pack, kind, [*first, *last]), *last]
    main, *others = [cost.name for cost in pack.costs] or ["points"]
    fixed = [
        Column("Name", "name", ("Unit", "Unit name")),
        Column("Faction", "factions", ("Factions",)),
        Column("Type", "troop_type", ("Troop type", pack.type_word)),
        Column(main[0].upper() + main[1:], "cost", ("Points", "Pts", "Cost"), main),
        *(Column(name, "other_cost", name=name) for name in others),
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
    return [*fixed, *_stat_columns(pack, kind, fixed)]


def _stat_columns(pack: s.Pack, kind: Kind, fixed: list[Column]) -> list[Column]:
    taken = {head_key(column.head) for column in fixed}
    profiles = [profile for unit in pack.units for model in unit.models[:1] for profile in model.profiles]
    columns = []
    for table in pack.tables:
        if table.for_weapons == (kind == "weapons"):
            rows = dict.fromkeys(["", *(profile.row for profile in profiles if profile.table == table.id)])
            for row, stat in ((row, stat) for row in rows for stat in table.stats):
                head = f"{row} {stat.name}".strip()
                while head_key(head) in taken:
                    head = f"{table.name} {head}"
                taken.add(head_key(head))
                columns.append(Column(head, "stat", name=stat.name, table=table.id, row=row))
    return columns


def by_head(columns: list[Column]) -> dict[str, Column]:
    """A column's own head comes before another's second name: a game may have a stat called Cost."""
    heads = {head_key(head): column for column in columns for head in column.also}
    return heads | {head_key(column.head): column for column in columns}
