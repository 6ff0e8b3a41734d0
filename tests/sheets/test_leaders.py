from decimal import Decimal

import pytest

from armybuilder.commands.check import report
from armybuilder.sheets.choices import Choices
from armybuilder.sheets.sheet import make_sheet
from armybuilder.sheets.tables import sheet_tables
from catalog.display.amounts import cost_text, total_text
from catalog.display.tables import stat_tables
from catalog.rules import Pick, Profile, Stat, Table, changes, evaluate_army
from tests.battlescribe_xml import at_least, entry, modifier, named, rulebook
from tests.leaders import MARCHERS, PIKES, SYSTEM, WARDEN, game, host, led, pikes
from tests.sheets.reading import FORMATS, said, squeezed


def sheet_of(army, book=None, **choices):
    return make_sheet(evaluate_army(book or game(), army), Choices(**choices))


def test_a_leader_and_its_unit_are_one_block_in_the_units_place():
    sheet = sheet_of(led(Pick("swift-boots")))
    assert [(block.title, block.cost) for block in sheet.blocks] == [
        ("Riders", "80"),
        ("Pikes", "50"),
        ("Warden + Pikes", "125"),
    ]
    pair = sheet.blocks[-1]
    assert sum(int(models.cost or 0) for models in pair.models) == 125
    assert [(table.name, [row.name for row in table.rows]) for table in pair.tables] == [
        ("Body", ["Warden", "Pikeman"]),
        ("Knacks (Warden)", ["Parry"]),
    ]
    assert [row.stats[0].value for row in pair.tables[0].rows] == ['8"', '5"']


@pytest.mark.parametrize("cards", [False, True])
@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_has_the_pair_and_the_datas_warning(kind, cards):
    text = said(sheet_of(led(Pick("cursed-ring")), cards=cards), kind).casefold()
    for words in ("Warden + Pikes", "Leading Pikes #2", "Its own rules: Unseen", "before taking Cursed ring"):
        assert squeezed(words).casefold() in text
    assert "fame" not in text


def test_a_unit_keeps_its_counters_when_a_leader_joins_it():
    def keys(army):
        return {each.key for track in sheet_of(army).blocks[-1].tracking.tracks for each in track.counters}

    army = led()
    assert keys(changes.detach(army, army.forces[0].picks[0].uid)) < keys(army)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_total_that_an_unfollowed_rule_could_change_says_so(kind):
    odd = entry("odd", 10, "foot", modifiers=[modifier("halve", "pts", 1)])
    book = rulebook(SYSTEM, MARCHERS | {"selectionEntries": [odd]})
    assert "10pts(uncertain)" in said(sheet_of(host(Pick("odd")), book), kind).casefold()
    assert report("", evaluate_army(book, host(Pick("odd"))))["total_is_uncertain"]
    assert total_text(evaluate_army(book, host())) == "0 pts"


def test_costs_show_two_decimals_at_most():
    assert cost_text(game(), {"pts": Decimal(100) / 3, "fame": Decimal(1)}) == "33.33"
    assert cost_text(game(), {"pts": Decimal("0.001")}, change=True) == ""


def _armed(unit, reach, *more):
    """The unit with a spear, which every unit has by one name."""
    values = {"Reach": reach, "Blows": "1", "Traits": "Long shafted"}
    stats = [{"name": name, "typeId": name, "value": value} for name, value in values.items()]
    spear = named(f"spear-{reach}", name="Spear", typeId="arms", typeName="Weapons", characteristics=stats)
    kit = entry(f"kit-{reach}", name="Spear", constraints=[at_least(1)], profiles=[spear])
    return unit | {"selectionEntries": [*unit["selectionEntries"], kit, *more]}


def _spears(*options, **choices):
    sharper = [
        modifier("increment", stat, 1, scope="root-entry", affects="self.entries.recursive.profiles.Weapons")
        for stat in ("Reach", "Blows")
    ]
    units = [_armed(WARDEN, "2", entry("blessing-of-the-hills", modifiers=sharper)), _armed(PIKES, "3")]
    arms = named("arms", name="Weapons", characteristicTypes=list(map(named, ("Reach", "Blows", "Traits"))))
    book = rulebook(SYSTEM | {"profileTypes": [*SYSTEM["profileTypes"], arms]}, {"selectionEntries": units})
    warden, foot = Pick("warden", picks=(Pick("kit-2"), *options)), pikes(Pick("kit-3"))
    return sheet_of(changes.attach(host(warden, foot), warden.uid, foot.uid, "Leading"), book, **choices)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_long_cause_is_said_once_under_its_row(kind):
    text = said(_spears(Pick("blessing-of-the-hills")), kind).replace(":", "")
    assert text.count("Reach,BlowschangedbyBlessingofthehills") == 1
    assert "(Blessing" not in text


def test_weapons_of_one_name_say_whose_they_are():
    (weapons,) = [table for table in _spears().blocks[0].tables if table.for_weapons]
    assert [(row.name, row.note, row.stats[0].value) for row in weapons.rows] == [
        ("Spear", "Warden", "2"),
        ("Spear", "Pikes", "3"),
    ]


def test_an_ability_with_several_columns_comes_after_the_weapons():
    def profile(kind, for_weapons=False, **values):
        stats = tuple(Stat(id=name, name=name, value=value) for name, value in values.items())
        return "", Profile(id=kind, name=kind, table=Table(kind, kind, for_weapons=for_weapons), stats=stats)

    held = [
        profile("Marks", Text=""),
        profile("Spells", Timing="Your turn", Roll="5", Effect="One enemy unit in sight cannot move."),
        profile("Weapons", True, Reach="2", Blows="1"),
        profile("Body", Move="6", Wits="3", Luck="1"),
    ]
    for tables in (sheet_tables(held), stat_tables(held)):
        assert [table.name for table in tables][:2] == ["Body", "Weapons"]


def test_a_zero_does_not_stand_before_another_cost():
    book = rulebook(SYSTEM | {"costTypes": [{"id": "pts", "name": "pts"}, named("fame")]}, MARCHERS)
    assert cost_text(book, {"fame": Decimal(3)}, with_zero=True) == "3 Fame"
    assert cost_text(book, {}, with_zero=True) == "0"
