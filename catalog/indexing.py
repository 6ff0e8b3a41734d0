"""Lists a rulebook's units, weapons and rules for search."""

import unicodedata
from collections.abc import Callable, Iterator
from decimal import Decimal

from catalog.models import IndexRow
from catalog.rules.costs import total_costs
from catalog.rules.defaults import starter
from catalog.rules.entries import Kind, Slot
from catalog.rules.info import NOT_IN_SOURCE, Profile, Rule
from catalog.rules.nodes import ForceNode
from catalog.rules.rulebook import Codex, Rulebook
from catalog.rules.samples import empty_force

# Letters that Unicode does not split into a base and an accent, and marks that phones type curly.
_LOOKALIKES = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "’": "'", "”": '"', "“": '"'}
)


def fold(text: str) -> str:
    """Text as search compares it: without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LOOKALIKES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def index_rows(rulebook: Rulebook, progress: Callable[[str], None] = lambda step: None) -> list[IndexRow]:
    rows: dict[object, IndexRow] = {}
    for faction in rulebook.playable_factions:
        progress(f"Indexing {faction.name}")
        force = empty_force(rulebook, faction)
        for row in (*_units(force), *_glossary(faction.codex)):
            same = (row.kind, row.key, row.cost) if row.kind == IndexRow.Kind.UNIT else (row.name, row.text)
            row = rows.setdefault(same, row)
            if f"|{faction.key}|" not in row.factions:
                row.factions += f"{faction.key}|"
    return list(rows.values())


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
    return round(total_costs(node)[cost.id], 3)


def _glossary(codex: Codex) -> Iterator[IndexRow]:
    for item in codex.load_glossary():
        if isinstance(item, Rule):
            yield _row(IndexRow.Kind.RULE, item.id, item.name, item.text or "")
        elif item.table.for_weapons:
            yield _row(IndexRow.Kind.WEAPON, item.id, item.name, _summary(item))


def _summary(weapon: Profile) -> str:
    if all(stat.value is None for stat in weapon.stats) and not weapon.traits:
        return f"Profile {NOT_IN_SOURCE}"
    stats = [f"{stat.name} {stat.value or NOT_IN_SOURCE}" for stat in weapon.stats if stat.value != ""]
    return " · ".join([*stats, *(trait.text for trait in weapon.traits)])
