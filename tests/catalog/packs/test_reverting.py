from decimal import Decimal

from catalog.formats.packs import schema as s
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.patches import patch_between, pieces_of
from catalog.formats.packs.reverting import without
from tests.catalog.packs.orchard import orchard


def after(*edits, less=()):
    pack, steps = orchard(), []
    for edit in edits:
        before = pieces_of(pack)
        edit(pack)
        steps.insert(0, (patch_between(pieces_of(pack), before), edit in less))
    return without(pack, steps) if less else pack


def book(pack):
    pack.troop_types.append(s.TroopType(id="spies", name="Spies"))
    pack.weapons.append(s.Weapon(id="pea", name="Pea"))
    pack.units.append(s.Unit(id="spy", name="Spy", troop_type="spies"))
    pack.limits.append(s.Limit(categories=["spies"], most=Decimal(1)))
    pack.tables[0].stats.append(s.Stat(name="Guile"))
    pack.units[0].options.append(s.Option(id="cloak", name="Cloak"))
    pack.units[0].cost, pack.units[0].text = Decimal(1), "From the book"


def test_other_edits_stay_even_in_the_same_item_or_list():
    def by_hand(pack):
        pack.units.append(s.Unit(id="mine", name="Mine"))
        pack.limits.append(s.Limit(units=["mine"], most=Decimal(2)))
        pack.units[0].cost = Decimal(2)
        pack.units[0].options.append(s.Option(id="hat", name="Hat", cost=None))

    assert after(book, by_hand, less=[book]) == after(by_hand)


def test_what_it_added_goes_though_it_was_edited():
    assert after(book, lambda pack: setattr(pack.units[-1], "name", "Agent"), less=[book]) == orchard()


def test_what_later_work_needs_stays():
    def by_hand(pack):
        profile = s.Profile(table=pack.tables[0].id, stats={"Guile": "3"})
        model = s.UnitModel(id="mine", name="Mine", weapons=["pea"], profiles=[profile])
        pack.units.append(s.Unit(id="mine", name="Mine", models=[model]))

    pack = after(book, by_hand, less=[book])
    assert not find_mistakes(pack)
    assert (pack.weapons[-1].id, pack.tables[0].stats[-1].name) == ("pea", "Guile")
    assert (pack.units[:-1], pack.troop_types) == (orchard().units, orchard().troop_types)
