"""Which entries are one unit, and how a count finds its unit after an update."""

import pytest

from armybuilder.collection.models import Holding
from armybuilder.collection.page import whose
from armybuilder.collection.stock import Stock
from armybuilder.collection.units import Units
from catalog.models import IndexRow


def units(*rows):
    return Units(
        IndexRow(key=key, name=name, folded_text=name.lower(), factions=f"|{factions}|")
        for key, name, factions in rows
    )


def found(game, *holdings):
    stock = Stock(game, [Holding(key=k, name=n, faction=f, owned=count) for k, n, f, count in holdings])
    return [(line.unit.key, line.unit.name, bool(line.unit.slots), line.owned) for line in stock]


def test_links_and_factions_lead_to_one_unit_but_another_factions_namesake_is_apart():
    game = units(
        ("early::squad", "Squad", "red"),
        ("late::squad", "Squad", "red|blue"),
        ("copy", "SQUAD", "blue"),
        ("red-officer", "Officer", "red"),
        ("blue-officer", "Officer", "blue"),
    )
    assert [each.key for each in game.all] == ["squad", "red-officer", "blue-officer"]
    assert game.with_key("copy") is game.with_key("squad")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([("guard", "Old Guard", "red")], ("guard", "Old Guard", True, 20)),
        ([("other", "Guard", "blue"), ("new", "Guard", "red")], ("new", "Guard", True, 20)),
        ([("new", "Guard", "crimson")], ("new", "Guard", True, 20)),
        ([("other", "Guard", "blue"), ("tank", "Tank", "red")], ("guard", "Guard", False, 20)),
        ([], ("guard", "Guard", False, 20)),
    ],
    ids=["renamed", "new id", "new id and faction", "gone, with a namesake", "gone"],
)
def test_an_update_keeps_the_count(rows, expected):
    assert found(units(*rows), ("guard", "Guard", "red", 20)) == [expected]


def test_a_shared_unit_is_said_to_be_the_armys_that_the_others_add_to():
    game = units(("tank", "Tank", "blue|green|plain"), ("hero", "Hero", "blue"), ("chief", "Chief", "green"))
    factions = {key: key.title() for key in ("blue", "green", "plain", "red")}
    assert whose(game.with_key("tank"), factions) == "Plain and 2 more"


def test_two_units_that_an_update_makes_one_add_up():
    holdings = [("guard", "Guard", "red", 20), ("guard-2", "Guard", "blue", 5)]
    assert found(units(("guard", "Guard", "red|blue")), *holdings) == [("guard", "Guard", True, 25)]
