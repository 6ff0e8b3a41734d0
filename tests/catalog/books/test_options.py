import pytest

from tests.catalog.books.reading import Read, crew, told

SQUAD = """Reed Guard - 50 points
Composition: 1 Reeve and 4 Guards
Equipment: Pike, Knife
Move: 5"; Aim: 4+; Nerve: 7
Options:
{}

Weapon\tRange\tPower
Pike\t2"\t3
Knife\t1"\t2
Crossbow\t18"\t4
Fire Pot\t6"\t5
Light Machine Gun\t30"\t4
"""
CART = """Bog Cart - 80 points
Unit: Cart with one Swivel Gun and two MGs
Move: 5"; Aim: 4+; Nerve: 7
Options:
{}
"""
SWAP = "cost=5 model=guard weapons=crossbow<pike"


def read(page, sentence):
    return Read(page.format(f"- {sentence}"))


@pytest.mark.parametrize(
    ("sentence", "meanings"),
    [
        ("One Guard may swap his pike for a crossbow for +5 points.", [SWAP]),
        ("One man can have a crossbow instead of his pike at a cost of 5pts", [SWAP]),
        ("Replace one Guard's pike with a crossbow (+5 pts)", [SWAP]),
        ("One pike may be replaced by a crossbow ........ +5", [SWAP]),
        ("For +5 points, a single Guard may exchange his pike for a crossbow.", [SWAP]),
        ("A Guard may trade his pike for a crossbow. This costs 5 points.", [SWAP]),
        (
            "Up to two Guards may take an LMG for 9 points each.",
            ["cost=9 model=guard most=2 weapons=light-machine-gun"],
        ),
        (
            "Any model may take a fire pot for +2 points each.",
            ["cost=2 model=reeve weapons=fire-pot", "cost=2 model=guard most=4 weapons=fire-pot"],
        ),
        (
            "The unit may be given fire pots for +2 points per model.",
            ["cost=2 per_model=True weapons=fire-pot"],
        ),
        ("The unit may be given fire pots for +10 points.", ["cost=10 weapons=fire-pot"]),
        ("All models may swap their pikes for crossbows for free.", ["per_model=True weapons=crossbow<pike"]),
        (
            "One in five Guards may take a fire pot for +4 points.",
            ["cost=4 model=guard for_every=5 for_every_of=guard weapons=fire-pot"],
        ),
        (
            "The Reeve may carry a banner for +20 points (one per army).",
            ["cost=20 model=reeve most_per_list=1"],
        ),
        (
            "The Reeve may swap his pike and knife for a crossbow for -1 point.",
            ["cost=-1 model=reeve weapons=crossbow<pike gives_up=knife"],
        ),
        (
            "The Reeve may take a crossbow (+5 pts) or a fire pot (+3 pts).",
            ["cost=5 model=reeve weapons=crossbow", "cost=3 model=reeve weapons=fire-pot"],
        ),
        (
            "The Reeve may take up to two of these for 4 points each: a horn, a lamp or a spyglass.",
            ["cost=4 model=reeve group_most=2"] * 3,
        ),
        (
            "Two Guards may form a team with one LMG in place of their pikes for +15 points.",
            ["cost=15 model=guard team=2 weapons=light-machine-gun<pike"],
        ),
        ("Up to 5 additional Guards may be added at 9 points apiece.", ["cost=9 most=5 adds_model=guard"]),
        ("May include up to five more men ....... 9 pts/model", ["cost=9 most=5 adds_model=guard"]),
        (
            "The unit may be upgraded to Veteran for +2 points per man.",
            ["cost=2 per_model=True training=veteran"],
        ),
        ("The Reeve may be upgraded to a Veteran for +6 points.", ["cost=6 model=reeve is_version=True"]),
        (
            "From 1943, the unit may take shields for 6 points, which give +1 Nerve.",
            ["cost=6 in_service=1943 stat_shifts=Nerve:1"],
        ),
        (
            "Long Shafts (+4 points): The unit's pikes have Range 3\".",
            ['cost=4 weapon_changes=weapon:pike,stat_values:Range:3"'],
        ),
    ],
)
def test_what_a_squads_option_does(sentence, meanings):
    found = read(SQUAD, sentence)
    assert [told(option) for option in found.unit.options] == meanings
    assert not [doubt.message for doubt in found.doubts]
    assert found.rulebook()


@pytest.mark.parametrize(
    ("sentence", "meaning"),
    [
        ("A radio may be fitted for +5 points.", "cost=5 model=cart"),
        ("Radio ........ 5 pts", "cost=5 model=cart"),
        (
            "The Cart may become a Wain for +9 points, which adds a turret rack of Rockets (Heavy).",
            "cost=9 model=cart is_version=True weapons=rockets",
        ),
        (
            "The Cart may become a Wain for +9 points. This adds a mortar to the turret.",
            "cost=9 model=cart is_version=True weapons=mortar",
        ),
        (
            "The Swivel Gun may be upgraded to a Bombard for +25 points.",
            "cost=25 model=cart weapons=bombard<swivel-gun",
        ),
        ("The Swivel Gun may be removed for -10 points.", "cost=-10 model=cart gives_up=swivel-gun"),
        (
            "May swap up to 2 MGs for flamers for +6 points each.",
            "cost=6 model=cart most=2 weapons=flamers<mg",
        ),
        (
            "Mk II: From 1944 the Cart can be upgraded to the Mk II for +30 points, adding a mortar.",
            "cost=30 in_service=1944 model=cart is_version=True weapons=mortar",
        ),
    ],
)
def test_what_a_vehicles_option_does(sentence, meaning):
    assert [told(option) for option in read(CART, sentence).unit.options] == [meaning]


def test_more_vehicles_are_each_picked_at_their_own_price():
    found = read(CART, "Up to 3 more Carts may be added (Cart +70 points each, Wain +100 points each).")
    unit = found.unit
    assert [(each.name, each.cost, each.least) for each in unit.models] == [("Cart", 70, 1), ("Wain", 100, 0)]
    assert (unit.cost, unit.most_models, unit.models[1].profiles) == (10, 4, [])
    assert crew(unit)[1] == (0, "Wain", [])


def test_prices_by_training_that_no_one_figure_gives_are_kept_apart():
    page = SQUAD.replace(" - 50 points", "\nCost: 50 pts (Regular), 60 pts (Veteran)")
    found = read(page, "Add up to 2 more Guards at +9 pts each (Regular) or +12 pts each (Veteran).")
    assert [told(option) for option in found.unit.options] == [
        "cost=10 training=veteran",
        "cost=9 most=2 adds_model=guard excludes=veteran",
        "cost=12 most=2 adds_model=guard requires=veteran",
    ]


@pytest.mark.parametrize(
    ("sentence", "cost"),
    [
        ("If the army has no carts, the unit may be upgraded to Veteran for +10 points.", 10),
        ("One Guard may swap his halberd for a crossbow for +5 points.", 5),
        ("The ferry may take a fire pot for +3 points.", 3),
        ("The Reeve may choose relics worth up to 50 points in all.", None),
        ("Any Guard may take a fire pot for +2 points each, unless it is raining.", None),
    ],
)
def test_an_option_that_is_not_understood_is_kept_as_text_and_as_a_gap(sentence, cost):
    found = read(SQUAD, sentence)
    (option,), gap = found.unit.options, found.pack.gaps[-1]
    assert (option.text, option.cost, option.weapons, option.training) == (sentence, cost, [], None)
    assert sentence in gap.text
    assert gap.units == [found.unit.id]
    assert [sentence in doubt.message for doubt in found.doubts] == [True]
    assert found.rulebook()


def test_an_option_with_no_price_is_in_doubt():
    assert "read as free" in read(SQUAD, "One Guard may take a crossbow.").doubts[0].message
