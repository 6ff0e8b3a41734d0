"""“Make it legal” on every empty force of one community game."""

from dataclasses import replace
from decimal import Decimal

import pytest

from catalog.rules import Force, choices, evaluate_army, make_legal
from tests.corpus.data import game
from tests.shared import corpus

NO_FORTIFICATIONS = ["Finland", "Japan", "The United States"]
HEAVY_PLATOON = ("The United States", "United States Heavy Infantry Platoon")


@pytest.fixture(scope="module")
def rulebook():
    corpus()
    return game("konflikt47")


def units_by_category(rulebook, faction_name, start):
    codex = next(each for each in rulebook.factions if each.name == faction_name).codex
    keys = {key for key, category in codex.categories.items() if category.name.startswith(start)}
    assert keys
    return {slot for slot in codex.menu.slots.values() if keys & set(slot.categories)}


@pytest.mark.slow
def test_every_empty_force_that_the_data_lets_be_legal_is_made_legal(rulebook):
    army = replace(choices.new_army(rulebook), limits={rulebook.main_cost.name: Decimal(1000)})
    outcomes = {}
    for faction in rulebook.playable_factions:
        for kind in faction.codex.force_types:
            empty = replace(army, forces=(Force(faction.key, kind.key),))
            mended = make_legal(evaluate_army(rulebook, empty))
            outcomes[faction.name, kind.name] = (
                mended and not evaluate_army(rulebook, mended.result.army).problems
            )

    assert len(outcomes) == 44
    assert {force for force, is_legal in outcomes.items() if not is_legal} == {
        *((faction, "Fortified Emplacement") for faction in NO_FORTIFICATIONS),
        HEAVY_PLATOON,
    }


@pytest.mark.parametrize("faction", NO_FORTIFICATIONS)
def test_three_factions_have_no_fortification_for_the_force_that_needs_one(rulebook, faction):
    assert units_by_category(rulebook, faction, "Fortifications") == set()


def test_the_heavy_platoon_needs_more_heavy_squads_than_it_has_squads(rulebook):
    # It asks for one heavy squad for each infantry squad, and one more for the commander.
    heavy = units_by_category(rulebook, HEAVY_PLATOON[0], "Heavy Infantry,")

    assert set() < heavy <= units_by_category(rulebook, HEAVY_PLATOON[0], "Infantry Squads")
