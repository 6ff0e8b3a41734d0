"""A unit's sheet shows what is paid for, however its swaps and extra models meet."""

import pytest

from catalog.rules import Effect, Op, apply_to_text, fixes_for, make_legal
from tests.catalog.packs.fen import (
    GUARDS,
    PICKED,
    REEVE,
    game,
    kit,
    n,
    offer,
    one_unit,
    said,
    swap,
    taking,
    unit_of,
    unit_text,
)
from tests.catalog.packs.orchard import pick

BOWS = f"bows, per_model: true, cost: 3, {swap('pike', 'bow')}"
THROWER = f"thrower, model: guard, most: 2, cost: 8, {swap('pike', 'pot')}"
ADDED = f"added, adds_model: guard, most: 2, cost: 15, {swap('pike', 'pot')}"
MORE = "more, adds_model: guard, most: 5, cost: 9"
TWINS = "{id: reeve, name: Reeve, weapons: [pistol, pistol]}"
PAIR = "weapons: [{weapon: pot, replaces: pistol}, {weapon: pot, replaces: pistol}]"
UNARMED = "{id: guard, name: Guard, count: 0, cost: 10}"
ARMS = [
    "pike, model: guard, group: Arms, is_default: true, weapons: [pike]",
    "axe, model: guard, group: Arms, weapons: [axe]",
]

# The unit's models and options; what is picked; the total, and the weapons on the sheet.
LEGAL = {
    "an added model keeps its own swap": ([GUARDS, ADDED], ["added"], 60, {"pike": 5, "pot": 1}),
    "so do two": ([GUARDS, ADDED], [n(2, "added")], 75, {"pike": 5, "pot": 2}),
    "an added model's added weapon is its own": (
        [GUARDS, "added, adds_model: guard, most: 2, weapons: [pot]"],
        [n(2, "added")],
        45,
        {"pike": 7, "pot": 2},
    ),
    "an added model's swap leaves the unit's alone": (
        [GUARDS, ADDED, BOWS],
        ["added", "bows"],
        75,
        {"bow": 5, "pot": 1},
    ),
    "a model that swapped pays for no second swap": (
        [GUARDS, THROWER, BOWS],
        ["bows", "thrower"],
        65,
        {"bow": 4, "pot": 1},
    ),
    "extra models pay for the unit's swap": (
        [GUARDS, THROWER, BOWS, MORE],
        ["bows", n(2, "thrower"), n(3, "more")],
        45 + 16 + 27 + 18,
        {"bow": 6, "pot": 2},
    ),
    "a model without the weapon pays nothing": (
        [f"{GUARDS}, {REEVE}", BOWS],
        ["bows"],
        60,
        {"bow": 5, "sabre": 1, "pistol": 1},
    ),
    "nor does a picked one that swapped": (
        [PICKED, THROWER, BOWS],
        ["bows", n(3, "guard"), n(2, "guard", "thrower")],
        45 + 50 + 16 + 9,
        {"bow": 3, "pot": 2},
    ),
    "only those that chose the weapon pay": (
        [UNARMED, *ARMS, BOWS],
        ["bows", n(3, "guard", "pike"), n(2, "guard", "axe")],
        45 + 50 + 9,
        {"bow": 3, "axe": 2},
    ),
    "a swap of what a later option gives": (
        [f"{GUARDS}, {REEVE}", f"guns, per_model: true, cost: 1, {swap('bow', 'gun')}", BOWS],
        ["bows", "guns"],
        65,
        {"gun": 5, "sabre": 1, "pistol": 1},
    ),
    "a model that gets something else pays": (
        [
            f"{GUARDS}, {REEVE}",
            "bows, per_model: true, cost: 3, weapons: [{weapon: bow, replaces: pike}, pot]",
        ],
        ["bows"],
        63,
        {"bow": 5, "pot": 6, "sabre": 1, "pistol": 1},
    ),
    "each model pays for each of its twins": (
        [
            f"{TWINS}, {{id: b, name: B, weapons: [pistol]}}",
            f"pots, per_model: true, most: 2, cost: 3, {swap('pistol', 'pot')}",
        ],
        [n(2, "pots")],
        54,
        {"pot": 3},
    ),
    "twins go together": ([TWINS, f"pair, model: reeve, {PAIR}"], ["pair"], 45, {"pot": 2}),
    "for the unit too": ([TWINS, f"pair, {PAIR}"], ["pair"], 45, {"pot": 2}),
    "and among like models": (
        ["{id: g, name: G, count: 2, weapons: [pistol, pistol, pistol]}", f"pair, model: g, {PAIR}"],
        ["pair"],
        45,
        {"pot": 2, "pistol": 4},
    ),
    "two weapons may replace one": (
        [REEVE, f"pair, model: reeve, {PAIR}"],
        ["pair"],
        45,
        {"pot": 2, "sabre": 1},
    ),
    "what the unit has once can be swapped": (
        [GUARDS, "bow, weapons: [bow]", f"gun, {swap('bow', 'gun')}"],
        ["bow", "gun"],
        45,
        {"pike": 5, "gun": 1},
    ),
    "an extra picked model has its own choices": (
        [UNARMED, *ARMS, MORE],
        [pick("guard", "pike"), pick("more", "axe")],
        64,
        {"pike": 1, "axe": 1},
    ),
    "every picked model may take an added weapon twice": (
        [PICKED, "pots, model: guard, most: 2, weapons: [pot]"],
        [n(3, "guard", n(2, "pots"))],
        75,
        {"pike": 3, "pot": 6},
    ),
    "every picked model may make a plain swap": (
        [PICKED, f"pot, model: guard, {swap('pike', 'pot')}"],
        [n(3, "guard", "pot")],
        75,
        {"pot": 3},
    ),
}


@pytest.mark.parametrize(("unit", "picks", "total", "weapons"), LEGAL.values(), ids=LEGAL)
def test_price_and_kit(unit, picks, total, weapons):
    evaluation = taking(one_unit(*unit), *picks)
    assert (said(evaluation), evaluation.total, kit(evaluation)) == ([], total, weapons)


CAP = "Thrower: at most 2 in the unit. Unit has 3."
ILLEGAL = {
    "a swap for up to two, on three picked models": ([PICKED, THROWER], [n(3, "guard", "thrower")], CAP),
    "picked one by one": ([PICKED, THROWER], [pick("guard", "thrower") for _ in range(3)], CAP),
    "shared by a group": (
        [
            PICKED,
            f"{THROWER}, group: Special",
            f"gun, model: guard, most: 2, group: Special, {swap('pike', 'gun')}",
        ],
        [n(2, "guard", "thrower"), pick("guard", "gun")],
        "Special: at most 2 in the unit. Unit has 3.",
    ),
    "twins, and then one more": (
        [TWINS, f"pair, model: reeve, {PAIR}", f"axe, model: reeve, {swap('pistol', 'axe')}"],
        ["pair", "axe"],
        "Unit cannot give up its Pistol for so many options.",
    ),
    "an extra picked model with no choice made": (
        [UNARMED, *ARMS, MORE],
        [pick("guard", "pike"), "more"],
        "More needs 1 from “Arms”, and has none.",
    ),
    "an extra of the one that comes with the unit": (
        ["{id: guard, name: Guard}", *ARMS, MORE],
        ["pike", "more"],
        "More needs 1 from “Arms”, and has none.",
    ),
    "a swap that no picked model can make": (
        [UNARMED, *ARMS, BOWS],
        ["bows", n(2, "guard", "axe")],
        "Unit has no Pike for Bows to replace.",
    ),
}


@pytest.mark.parametrize(("unit", "picks", "problem"), ILLEGAL.values(), ids=ILLEGAL)
def test_kit_that_cannot_be_had_is_one_problem_with_a_fix(unit, picks, problem):
    evaluation = taking(one_unit(*unit), *picks)
    assert said(evaluation) == [problem]
    assert fixes_for(evaluation, evaluation.problems[0])
    assert said(make_legal(evaluation).result) == []


def test_an_extra_picked_model_is_added_with_its_default():
    evaluation = taking(one_unit(UNARMED, *ARMS, MORE), pick("guard", "axe"))
    assert [each.slot.key for each in offer(unit_of(evaluation), "more").starter.children] == ["pike"]


def test_an_offer_is_priced_with_what_it_saves_on_the_units_swap():
    unit = unit_of(taking(one_unit(f"{GUARDS}, {REEVE}", THROWER, BOWS, MORE), "bows"))
    assert [offer(unit, key).price["cost:points"] for key in ("thrower", "more")] == [5, 12]


def test_a_hero_pays_for_the_units_swap_once():
    pack = game(f"hero_types: [{{id: elder, name: Elder}}]\nunits: [{unit_text(GUARDS, BOWS)}]")
    evaluation = taking(pack, "bows", "elder")
    assert (evaluation.total, kit(evaluation)) == (60, {"bow": 5})


@pytest.mark.parametrize("taker", ["per_model: true", "model: reeve"])
def test_a_swap_may_differ_by_faction(taker):
    rows = "{weapon: axe, replaces: sabre, faction: fenfolk}, "
    rows += "{weapon: gun, replaces: pistol, faction: riverfolk}"
    pack = one_unit(REEVE, f"arms, {taker}, cost: 2, weapons: [{rows}]")
    assert kit(taking(pack, "arms")) == {"axe": 1, "pistol": 1}
    river = taking(pack, "arms", faction="riverfolk")
    assert (said(river), river.total, kit(river)) == ([], 47, {"sabre": 1, "gun": 1})
    hill = taking(pack, "arms", faction="hillfolk")
    assert (said(hill), kit(hill)) == (["Arms is only for: Fenfolk, Riverfolk."], {"sabre": 1, "pistol": 1})


@pytest.mark.parametrize(
    ("stat", "change", "shifted"),
    [
        ("+1", 1, "+2"),
        ("+1", -1, "+0"),
        ("+1", -2, "-1"),
        ("-1", 2, "+1"),
        ("-1", 1, "0"),
        ("−1", -1, "−2"),
        ('+2"', -3, '-1"'),
        ('-2"', 1, '-1"'),
        ("S+1", -2, "S-1"),
        ("Hits-2", 1, "Hits-3"),
        ("4+", -1, "3+"),
        ("1", -2, "-1"),
        ("0.5", 1, "1.5"),
    ],
)
def test_a_shift_keeps_a_figures_sign(stat, change, shifted):
    assert apply_to_text(stat, Effect(Op.SHIFT, "aim", str(change)), 1) == shifted


def test_an_increment_in_community_data_keeps_the_sign_too():
    assert [apply_to_text(stat, Effect(Op.INCREMENT, "aim", "1"), 1) for stat in ("+1", "1")] == ["+2", "2"]
