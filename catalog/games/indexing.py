"""Lists a rulebook's units, weapons and rules for search."""

from collections.abc import Iterator
from decimal import Decimal

from catalog.formats.names import fold
from catalog.models import IndexRow
from catalog.rules import (
    NOT_IN_SOURCE,
    Codex,
    Faction,
    ForceNode,
    Kind,
    Profile,
    Rule,
    Rulebook,
    Slot,
    empty_force,
    starter,
    total_costs,
)

_HIGHEST_COST = 10**12  # Well inside what the column holds.


class Index:
    """What several factions have alike is one row."""

    def __init__(self) -> None:
        self._rows: dict[object, IndexRow] = {}

    @property
    def rows(self) -> list[IndexRow]:
        return list(self._rows.values())

    def add(self, rulebook: Rulebook, faction: Faction) -> None:
        for row in _units(empty_force(rulebook, faction)):
            same = (row.kind, row.key, row.cost) if row.kind == IndexRow.Kind.UNIT else (row.name, row.text)
            _add_faction(self._rows.setdefault(same, row), faction)
        for kind, key, name, text in _glossary(faction.codex):
            if (name, text) not in self._rows:
                self._rows[name, text] = _row(kind, key, name, text)
            _add_faction(self._rows[name, text], faction)


def index_rows(rulebook: Rulebook) -> list[IndexRow]:
    index = Index()
    for faction in rulebook.playable_factions:
        index.add(rulebook, faction)
    return index.rows


def _add_faction(row: IndexRow, faction: Faction) -> None:
    if f"|{faction.key}|" not in row.factions:
        row.factions += f"{faction.key}|"


def _row(kind: IndexRow.Kind, key: str, name: str, text: str, keywords: str = "") -> IndexRow:
    return IndexRow(
        kind=kind,
        key=key,
        name=name,
        folded_name=fold(name),
        folded_text=fold(f"{name} {keywords} {text}"),
        factions="|",
        text=text,
    )


def _units(force: ForceNode) -> Iterator[IndexRow]:
    categories = force.faction.codex.categories
    for slot in force.menu.slots.values():
        entry = slot.entry
        if entry.factions and force.faction.key not in entry.factions:
            continue
        inside = [each.entry for each in (*entry.menu.given, *entry.menu.slots.values())]
        versions = [each.name for each in inside if each.kind is Kind.MODEL or entry.years]
        versions += [each.name for model in inside if model.is_version for each in model.children]
        kind = IndexRow.Kind.ORDER if entry.is_order else IndexRow.Kind.UNIT
        row = _row(kind, slot.key, entry.name, entry.info.text if entry.is_order else "", " ".join(versions))
        if category := categories.get(entry.primary):
            row.category, row.category_name, row.symbol = category.id, category.name, category.symbol
        for key in entry.categories:
            if key in categories and categories[key].role == "availability":
                row.availability, row.availability_name = key, categories[key].name
        row.in_service, row.until = entry.years or (None, None)
        row.cost = _starting_cost(slot, force)
        yield row


def _starting_cost(slot: Slot, force: ForceNode) -> Decimal | None:
    cost = force.roster.rulebook.main_cost
    node = starter(slot, force, complete=True)
    if cost is None or any(each.entry.cost_unknown for each in (node, *node.descendants())):
        return None
    total = total_costs(node)[cost.id]
    return round(total, 3) if abs(total) < _HIGHEST_COST else None


def _glossary(codex: Codex) -> Iterator[tuple[IndexRow.Kind, str, str, str]]:
    for item in codex.load_glossary():
        if isinstance(item, Rule):
            yield IndexRow.Kind.RULE, item.id, item.name, item.text or ""
        elif item.table.for_weapons:
            yield IndexRow.Kind.WEAPON, item.id, item.name, _summary(item)


def _summary(weapon: Profile) -> str:
    if all(stat.value is None for stat in weapon.stats) and not weapon.traits:
        return f"Profile {NOT_IN_SOURCE}"
    stats = [f"{stat.name} {stat.value or NOT_IN_SOURCE}" for stat in weapon.stats if stat.value != ""]
    return " · ".join([*stats, *(trait.text for trait in weapon.traits)])
