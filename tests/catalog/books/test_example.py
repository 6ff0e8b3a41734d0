"""The example game's pages, in the docs, are read into that game."""

import pytest

from catalog.formats.books.packs import blank_game, with_entries
from catalog.formats.books.reading import BookFile, lines_of, read_book
from tests.catalog.books.reading import stats, told
from tests.games import packs
from tests.shared import ROOT

GAME = packs()["brinewick-example"]
READ = ("units", "weapons", "rules", "hero_types", "special_orders", "option_sets", "scenarios", "limits")


def pages():
    paths = sorted((ROOT / "docs/example").glob("*.md"))
    return lines_of([BookFile(path.name, path.read_bytes()) for path in paths])


@pytest.fixture(scope="module")
def book():
    frame = GAME.model_copy(update={part: [] for part in READ})
    found = read_book(pages(), frame)
    return found, with_entries(frame, found.entries)[0]


def open_to(item):
    return item.factions or sorted(faction.id for faction in GAME.factions)


def options(unit, pack):
    """The reader gives each unit its own copy of a set's options, on the unit's model if it has only one."""
    sets = {each.id: each.options for each in pack.option_sets}
    shared = [
        o.model_copy(update={"model": each.model}) for each in unit.option_sets for o in sets[each.option_set]
    ]
    alone = {"model": unit.models[0].id} if [model.count for model in unit.models] == [1] else {}
    return {
        each.name: (told(each.model_copy(update=alone)), bool(each.group)) for each in unit.options + shared
    }


def fixed(model):
    """How many the unit always has, whether they come with it or must be picked."""
    return model.count or (model.least if model.least == model.most else 0)


def models(unit):
    def kit(model):
        return [(w.weapon, w.faction, (w.mount or ",".join(w.traits)).lower()) for w in model.weapons]

    sizes = [(m.name, m.leads, fixed(m) or (m.least, m.most, m.cost, m.other_costs)) for m in unit.models]
    return sizes, [(stats(model), model.traits, model.rules, kit(model)) for model in unit.models]


def facts(unit):
    priced = [unit, *(model for model in unit.models for _ in range(fixed(model)))]
    costs = sum(each.cost or 0 for each in priced), sum(each.other_costs.get("coal", 0) for each in priced)
    kinds = (unit.troop_type, unit.availability, unit.training)
    return open_to(unit), kinds, costs, unit.in_service, unit.until, unit.rules


def test_nothing_is_in_doubt_even_in_a_new_game(book):
    entries = book[0].entries + read_book(pages(), blank_game("new", "New")).entries
    assert [doubt.message for entry in entries for doubt in entry.doubts] == []
    assert len(entries) == 2 * len(book[0].entries)


@pytest.mark.parametrize("part", ["units", "weapons", "rules", "hero_types", "special_orders"])
def test_every_entry_is_found(book, part):
    assert {each.name for each in getattr(book[1], part)} == {each.name for each in getattr(GAME, part)}


@pytest.mark.parametrize("unit", GAME.units, ids=lambda unit: unit.id)
def test_a_unit(book, unit):
    read = next(each for each in book[1].units if each.name == unit.name)
    assert facts(read) == facts(unit)
    assert models(read) == models(unit)
    assert options(read, book[1]) == options(unit, GAME)


def test_the_rest(book):
    def rest(pack):
        names = {rule.id: rule.name for rule in pack.rules}
        return (
            {
                w.name: (pack.table_of(w).id, w.stats, w.traits + [names[key] for key in w.rules], w.remark)
                for w in pack.weapons
            },
            {rule.name: rule.text for rule in pack.rules},
            [(open_to(hero), hero.model_dump(exclude={"factions"})) for hero in pack.hero_types],
            pack.special_orders,
            [limit for limit in pack.limits if limit.units],
        )

    assert rest(book[1]) == rest(GAME)
    assert book[1].tables == GAME.tables
    assert not book[1].gaps
