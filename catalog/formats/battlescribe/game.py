"""A dataset as a rulebook. Each faction is compiled when a list first uses it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial

from catalog.formats.battlescribe.dataset import DataFile, Dataset
from catalog.formats.battlescribe.entries import EntryReader, in_order
from catalog.formats.battlescribe.logic import Logic
from catalog.formats.battlescribe.markup import Element, is_true, number
from catalog.formats.battlescribe.profiles import name_of, table_of
from catalog.formats.battlescribe.vocabulary import unsupported
from catalog.rules import (
    POINTS,
    Category,
    Codex,
    Columns,
    CostKind,
    Effect,
    Faction,
    Info,
    Menu,
    Op,
    Profile,
    Rule,
    Rulebook,
    Slot,
    Source,
    Stat,
)
from catalog.rules import primitives as p

# The format has no troop types, so a category's map symbol goes by the military words in its name.
_SYMBOLS = {
    "command": r"\bhq\b|headquarter|officer|command|leader|lieutenant|captain|hero",
    "artillery": r"^artillery|mortar|howitzer",
    "walker": r"^walker|mech",
    "transport": r"transport|\btows?\b",
    "recon": r"recon|armou?red car|scout|fast",
    "armour": r"tank|armou?r|vehicle",
    "air": r"\bair|flyer",
    "support": r"support|\bguns?\b|team",
    "infantry": r"infantry|troop|squad|rifle",
    "specialist": r"specialist|engineer|elite|medic|sniper|observer",
}
_SYMBOL_WORDS = [(symbol, re.compile(words)) for symbol, words in _SYMBOLS.items()]


def compile_dataset(dataset: Dataset, game_id: str = "") -> Rulebook:
    reader, system = EntryReader(dataset), dataset.system

    def faction(file: DataFile) -> Faction:
        is_library = is_true(file.head, "library")
        codex, names = partial(_codex, reader, file), partial(dataset.written_names, file)
        return Faction(file.id, file.id, file.name, codex, is_library, file.revision, names)

    factions = [faction(file) for file in dataset.catalogues.values()]
    if all(each.is_library for each in factions):
        factions.append(faction(system))  # Its own entries are all that there is to play.
    return Rulebook(
        id=game_id or dataset.slug,
        name=system.name,
        revision=dataset.content_hash,
        factions=tuple(factions),
        common=faction(system),
        costs=tuple({cost.id: cost for cost in _costs(reader)}.values()),
        columns=tuple(_columns(system)),
        summary=credit(dataset),
        system_id=system.id,
        system_revision=system.revision,
        is_new_recruit=dataset.is_new_recruit,
    )


def credit(dataset: Dataset) -> str:
    author = " ".join(dataset.system.head.get("authorName", "").split())[:200]
    dialect = "New Recruit's" if dataset.is_new_recruit else "BattleScribe's"
    return f"Community data in {dialect} format{f', by {author}' if author else ''}."


def _costs(reader: EntryReader) -> Iterator[CostKind]:
    dataset = reader.dataset
    for file in dataset.files:
        for element in file.listed("costTypes") if file.has_cost_types else ():
            limit = number(element.get("defaultCostLimit"))
            # New Recruit's data says 0 for no limit.
            is_set = limit is not None and (limit > 0 if dataset.is_new_recruit else limit >= 0)
            name = element.get("name", "").strip() or element.get("id", "")
            hidden = is_true(element, "hidden")
            hiding = [each for each in _effects_on_a_cost(reader, element)[0] if each.field == p.HIDDEN]
            yield CostKind(
                element.get("id", ""),
                name,
                Decimal(limit or 0) if is_set else None,
                # Points that only a list can bring out are shown in the catalog too.
                hidden and not (hiding and name.casefold() in POINTS),
                element.get("name", ""),
                hiding=(Effect(Op.SET, p.HIDDEN, str(hidden).lower()), *hiding) if hiding else (),
            )


def _effects_on_a_cost(reader: EntryReader, element: Element) -> tuple[list[Effect], list[str]]:
    logic = Logic(reader.infos.conditions, reader.infos.context, is_told=True)
    logic.follows(element)
    sections = element.iterchildren("modifiers", "modifierGroups")
    effects = [effect for section in sections for effect in logic.effects(section)]
    others = {effect.field for effect in effects} - {p.HIDDEN, p.NAME}
    return effects, logic.unsupported + [f"field “{field}” on a costType" for field in sorted(others)]


def _doubts_outside_entries(reader: EntryReader, file: DataFile) -> Iterator[str]:
    yield from unsupported(file.root)
    for element in file.listed("costTypes"):
        yield from _effects_on_a_cost(reader, element)[1]


def _columns(system: DataFile) -> Iterator[Columns]:
    for element in system.listed("profileTypes"):
        stats = tuple(
            Stat(each.get("id", ""), name_of(each), None) for each in element.iter("characteristicType")
        )
        yield Columns(table_of(element.get("id", ""), name_of(element), stats), stats)


def _codex(reader: EntryReader, file: DataFile) -> Codex:
    dataset = reader.dataset
    visible = dataset.visible(file)
    imported = list(dict.fromkeys([dataset.system, *dataset.linked(file, only_imports=True)]))
    entries = []
    for each in imported:
        roots = [*each.listed("selectionEntries"), *each.listed("entryLinks")]
        is_own = each is file or each.is_system
        entries += reader.entries(
            each, (root for root in roots if is_own or is_true(root, "import", dataset.is_new_recruit))
        )
    force_types = tuple(force_type for each in imported for force_type in reader.force_types(each, each.root))
    # What a file says outside its entries may bear on any list, so every force carries it.
    general = [what for each in visible for what in _doubts_outside_entries(reader, each)]
    if general:
        force_types = tuple(
            replace(each, entry=replace(each.entry, unsupported=(*each.entry.unsupported, *general)))
            for each in force_types
        )
    listed = [(each, element) for each in reversed(visible) for element in each.listed("categoryEntries")]
    names = {
        slot.id: slot.name for outer in force_types for inner in outer.walk() for slot in inner.categories
    }
    # Where files give one category two names, rosters have that of the file that the others draw on.
    names |= {
        element.get("id", ""): name_of(element)
        for each in visible
        for element in each.listed("categoryEntries")
    }
    limited = (
        reader.category(each, element) for each, element in listed if len(element) or unsupported(element)
    )
    return Codex(
        menu=Menu(in_order(entries)),
        force_types=force_types,
        categories={key: Category(key, name, symbol=_symbol(name)) for key, name in names.items()},
        limited={
            entry.id: Slot(entry)
            for entry in limited
            if entry.limits or entry.unsupported or entry.has_messages
        },
        load_rules=lambda: _rules(reader.infos.info(*((each, each.root) for each in visible))),
        load_glossary=lambda: list(_glossary(reader, visible)),
        load_publications=lambda: [
            Source(name_of(element), id=element.get("id", ""))
            for each in visible
            for element in each.listed("publications")
        ],
    )


def _symbol(name: str) -> str:
    name = name.lower()
    return next((symbol for symbol, words in _SYMBOL_WORDS if words.search(name)), "")


def _rules(info: Info) -> list[Rule]:
    return [*info.rules, *(rule for group in info.groups if not group.hidden for rule in _rules(group))]


def _glossary(reader: EntryReader, files: list[DataFile]) -> Iterator[Rule | Profile]:
    for file in files:
        for element in file.root.iter("rule", "profile"):
            read = reader.infos.item(file, element)
            if read and not isinstance(read[0], Info):
                yield read[0]
