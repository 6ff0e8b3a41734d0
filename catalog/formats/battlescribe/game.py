"""A dataset as a rulebook. Each faction is compiled when a list first uses it."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache, partial

from catalog.formats.battlescribe.codex import compile_codex, effects_on_a_cost
from catalog.formats.battlescribe.dataset import DataFile, Dataset
from catalog.formats.battlescribe.entries import EntryReader
from catalog.formats.battlescribe.markup import is_true, number
from catalog.formats.battlescribe.profiles import name_of, table_of
from catalog.formats.battlescribe.things import things_of
from catalog.rules import (
    POINTS,
    Columns,
    CostKind,
    Effect,
    Faction,
    Op,
    Rulebook,
    Stat,
)
from catalog.rules import primitives as p


def compile_dataset(dataset: Dataset, game_id: str = "") -> Rulebook:
    reader, system = EntryReader(dataset), dataset.system

    def faction(file: DataFile) -> Faction:
        is_library = is_true(file.head, "library")
        codex, names = partial(compile_codex, reader, file), partial(dataset.written_names, file)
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
        load_things=cache(partial(things_of, dataset)),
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
            hiding = [each for each in effects_on_a_cost(reader, element)[0] if each.field == p.HIDDEN]
            yield CostKind(
                element.get("id", ""),
                name,
                Decimal(limit or 0) if is_set else None,
                # Points that only a list can bring out are shown in the catalog too.
                hidden and not (hiding and name.casefold() in POINTS),
                element.get("name", ""),
                hiding=(Effect(Op.SET, p.HIDDEN, str(hidden).lower()), *hiding) if hiding else (),
            )


def _columns(system: DataFile) -> Iterator[Columns]:
    for element in system.listed("profileTypes"):
        stats = tuple(
            Stat(each.get("id", ""), name_of(each), None) for each in element.iter("characteristicType")
        )
        yield Columns(table_of(element.get("id", ""), name_of(element), stats), stats)
