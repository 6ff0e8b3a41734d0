"""Lays profiles out as tables. The catalog, the builder and every sheet show these."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from catalog.display.rich_text import as_words
from catalog.rules import NOT_IN_SOURCE, Profile, Reading, Rule, Stat, Table, Trait


@dataclass
class Row:
    names: list[str]
    stats: tuple[Stat, ...]
    traits: tuple[Trait, ...]
    readings: tuple[Reading, ...] = ()
    rules: tuple[Rule, ...] = ()
    note: str = ""

    @property
    def name(self) -> str:
        return ", ".join(self.names)

    @property
    def is_unknown(self) -> bool:
        return not self.traits and all(stat.value is None for stat in self.stats)


@dataclass
class StatTable:
    name: str
    columns: list[str]
    for_weapons: bool
    note: str = ""
    rows: list[Row] = field(default_factory=list)

    @property
    def has_traits(self) -> bool:
        return any(row.traits for row in self.rows)

    @property
    def width(self) -> int:
        """The number of columns after the name."""
        return len(self.columns) + self.has_traits

    @property
    def is_prose(self) -> bool:
        """Whether its cells are sentences, which read badly when centred."""
        return any(len(as_words(stat)) > 30 for row in self.rows for stat in row.stats)


def cell_text(stat: Stat) -> str:
    return NOT_IN_SOURCE if stat.value is None else as_words(stat)


def stat_tables(held: Iterable[tuple[str, Profile]], with_notes: bool = False) -> list[StatTable]:
    """One table for each kind of profile, given with its holder's name. Equal rows are one row."""
    grouped: dict[tuple[Table, tuple[str, ...]], list[tuple[str, Profile]]] = {}
    for holder, profile in held:
        grouped.setdefault((profile.table, tuple(stat.name for stat in profile.stats)), []).append(
            (holder, profile)
        )
    tables = [
        StatTable(table.name, list(columns), table.for_weapons, table.note, _rows(profiles, with_notes))
        for (table, columns), profiles in grouped.items()
    ]
    return sorted(tables, key=lambda table: (table.is_prose and not table.for_weapons, table.for_weapons))


def _rows(profiles: Sequence[tuple[str, Profile]], with_notes: bool) -> list[Row]:
    rows: dict[object, Row] = {}
    holders: dict[object, list[str]] = {}
    for holder, profile in profiles:
        # Models with one profile share a row. A weapon or a facing keeps its own.
        name = holder if profile.names_its_holder else profile.name
        values = (
            tuple((stat.value, stat.was) for stat in profile.stats),
            tuple(t.text for t in profile.traits),
        )
        key = ("" if profile.names_its_holder else name, profile.mount, values)
        note = "; ".join(filter(None, (profile.mount, profile.note if with_notes else "", profile.remark)))
        row = rows.setdefault(
            key, Row([], profile.stats, profile.traits, profile.readings, profile.rules, note)
        )
        if name not in row.names:
            row.names.append(name)
        if profile.row:
            holders.setdefault(key, []).append(holder)
    # Where models differ in a facing, each row says whose it is.
    facings = [rows[key].name for key in holders]
    if len(set(facings)) < len(facings):
        for facing, names in holders.items():
            rows[facing].note = ", ".join(dict.fromkeys(names))
    return list(rows.values())


def rules_in(tables: Iterable[StatTable], rules: Iterable[Rule] = ()) -> list[Rule]:
    """The given rules and those that the tables use, with all that they refer to, each once."""
    found = list(rules)
    for row in (row for table in tables for row in table.rows):
        found += [*(trait.rule for trait in row.traits if trait.rule), *row.rules]
    found += [related for rule in found for related in rule.related]
    return list({(rule.name, rule.text): rule for rule in found}.values())


def readings_in(
    tables: Iterable[StatTable], rules: Iterable[Rule], others: Iterable[Reading] = ()
) -> list[Reading]:
    found = list(others)
    for row in (row for table in tables for row in table.rows):
        found += [*row.readings, *(stat.reading for stat in row.stats if stat.reading)]
    return list(dict.fromkeys([*found, *(reading for rule in rules for reading in rule.readings)]))
