"""Reads one pasted entry as a unit that a player writes into a list."""

from collections.abc import Iterator
from decimal import Decimal

from catalog.formats.bad_input import BadInputError
from catalog.formats.books.entries import Book, Entry
from catalog.formats.books.labels import Kind
from catalog.formats.books.reading import lines_of_text, read_book
from catalog.formats.books.words import is_same
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id
from catalog.rules import Codex, Profile, Rulebook, WriteIn, WriteInWeapon, bounds


def read_write_in(text: str, rulebook: Rulebook, codex: Codex, faction: str) -> WriteIn:
    """A write-in has one kind of model and no options, so the rest, and every doubt, goes in its text."""
    book = read_book(lines_of_text([(0, text)]), _as_guide(rulebook, codex), faction)
    units = [entry for entry in book.entries if entry.kind is Kind.UNIT]
    if len(units) != 1:
        found = f"{len(units)} units were" if units else "no unit was"
        raise BadInputError(f"{found} found. Paste one entry, from its title to its last option")
    entry = units[0]
    unit: s.Unit = entry.item
    main = max(unit.models, key=lambda model: model.count + model.least)
    costs = [unit.cost, *(model.cost * model.least for model in unit.models if model.cost is not None)]
    kind = _name(entry.pack.troop_types, unit.troop_type)
    return WriteIn(
        name=unit.name,
        category=next((each.id for each in codex.categories.values() if is_same(each.name, kind)), kind),
        cost=sum(filter(None, costs), start=Decimal(0))
        if set(costs) != {None} and rulebook.main_cost
        else None,
        year=unit.in_service if rulebook.has_years else None,
        stats=dict(list(_stats(main).items())[: bounds.MOST_STATS]),
        weapons=tuple(_weapons(main, entry, book, faction))[: bounds.MOST_WEAPONS],
        text="\n".join(filter(None, _text(main, entry, book, faction)))[: bounds.LONGEST_NOTE],
        models=max(sum(model.count + model.least for model in unit.models), 1),
    )


def _as_guide(rulebook: Rulebook, codex: Codex) -> s.Pack:
    """As much of any game as the reader goes by."""
    game = s.Pack(id="game", name="Game", has_years=rulebook.has_years)
    game.costs = [s.CostKind(name=cost.name[: s.LONGEST_NAME]) for cost in filter(None, [rulebook.main_cost])]
    for index, (table, stats) in enumerate(rulebook.columns):
        columns = [s.Stat(name=stat.name[: s.LONGEST_NAME]) for stat in stats if stat.name.strip()]
        game.tables.append(
            s.StatTable(id=f"table-{index}", name="Table", for_weapons=table.for_weapons, stats=columns)
        )
    for item in codex.glossary.values():
        if isinstance(item, Profile) and item.table.for_weapons and item.name.strip():
            game.weapons.append(s.Weapon(id=new_id(item.name, ()), name=item.name[: s.LONGEST_NAME]))
    return game


def _name(items: list[s.TroopType] | list[s.Weapon] | list[s.Faction], key: str | None) -> str:
    return next((each.name for each in items if each.id == key), "")


def _stats(model: s.UnitModel) -> dict[str, str]:
    return {
        f"{each.row} {name}".strip(): value for each in model.profiles for name, value in each.stats.items()
    }


def _weapons(model: s.UnitModel, entry: Entry, book: Book, faction: str) -> Iterator[WriteInWeapon]:
    pack = entry.pack
    is_named = any(is_same(each.name, faction) for each in pack.factions)
    for carried in model.weapons:
        if is_named and carried.faction and not is_same(_name(pack.factions, carried.faction), faction):
            continue
        name = _name(pack.weapons, carried.weapon)
        read = next(
            (each.item for each in book.entries if each.kind is Kind.WEAPON and each.name == name), None
        )
        traits = ", ".join(read.traits)[: bounds.LONGEST_NAME] if read else ""
        yield WriteInWeapon(name, read.stats if read else {}, traits)


def _text(main: s.UnitModel, entry: Entry, book: Book, faction: str) -> Iterator[str]:
    unit: s.Unit = entry.item
    carried = {each.name for each in entry.pack.weapons}
    for each in book.entries:
        if each is entry or each.name in carried:
            yield from (
                f"Check: {doubt.message}" for doubt in each.doubts if "not understood" not in doubt.message
            )
    for model in unit.models:
        if model is not main and model.count + model.least:
            differs = [
                f"{name} {value}" for name, value in _stats(model).items() if _stats(main).get(name) != value
            ]
            kit = [each.name for each in _weapons(model, entry, book, faction)]
            yield f"{model.count + model.least} × {model.name}: {', '.join(differs + kit) or 'no weapons'}."
    yield ", ".join(main.traits)
    yield from (f"{rule.name}: {rule.text}" if rule.text else rule.name for rule in entry.pack.rules)
    yield unit.text
    yield from (f"Option, not in the cost: {text}" for text in entry.options)
