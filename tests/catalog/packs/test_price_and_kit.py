"""On made-up units, what is paid for is what the sheet shows.

Each option gives a weapon of its own, so the sheet alone says how often each was taken.
"""

from collections import Counter

from hypothesis import given, settings

from catalog.formats.packs import schema as s
from catalog.formats.packs.mistakes import find_mistakes
from catalog.rules import Control, Kind, choices, evaluate_army, flattened, offers_for, parts_of
from tests.catalog.packs.fen import game, kit, n, said, taking, unit_of
from tests.generated import randoms

BARE = game("")
BASIC = ["pike", "sabre", "pistol"]
STEPS = 12


def any_pack(random):
    models = [
        s.UnitModel(
            id=f"m{number}",
            name=f"M{number}",
            count=count,
            cost=0 if count else 7,
            weapons=[s.ModelWeapon(weapon=key) for key in random.sample(BASIC, random.randint(1, 3))],
        )
        for number, count in enumerate(random.choices([0, 1, 4], k=random.randint(1, 3)))
    ]
    unit = s.Unit(id="unit", name="Unit", cost=0, models=models)
    pack = BARE.model_copy(deep=True, update={"units": [unit]})
    for number in range(8):
        pack.weapons.append(s.Weapon(id=f"o{number}", name=f"W{number}"))
        unit.options.append(any_option(random, unit, f"o{number}"))
        if find_mistakes(pack):
            unit.options.pop()
    random.shuffle(unit.options)
    return pack


def any_option(random, unit, key):
    model = random.choice(unit.models).id
    taker = random.choice(
        [
            {},
            {"per_model": True},
            {"per_model": True},
            {"model": model, "most": random.randint(1, 2)},
            {"model": model, "for_every": 2},
            {"model": model, "team": 2, "most": 3},
            {"adds_model": model, "most": 2},
        ]
    )
    # What a team holds, or a unit once, is no one model's to give up.
    held = [
        each.id
        for each in unit.options
        if each.team == 1 and (each.replaced or each.per_model) and each.weapons
    ]
    lost = random.choice([*BASIC, *BASIC, *held, None, None])
    gives_up = [random.choice([each for each in BASIC if each != lost])] * (random.random() < 0.2)
    weapons = (
        [] if "adds_model" in taker and random.random() < 0.5 else [s.OptionWeapon(weapon=key, replaces=lost)]
    )
    cost = random.randint(1, 99)
    return s.Option(id=key, name=key, cost=cost, weapons=weapons, gives_up=gives_up * len(weapons), **taker)


def legal_lists(random, pack):
    """Takes offers at random, holding each to what it promised."""
    picked = [n(1, model.id) for model in pack.units[0].models if not model.count]
    evaluation = taking(pack, *picked)
    for _ in range(STEPS):
        unit = unit_of(evaluation)
        offers = [each for holder in (unit, *unit.descendants()) for each in flattened(offers_for(holder))]
        if not offers:
            return
        offer = random.choice(offers)
        if offer.picked and offer.control is Control.CHECK:
            continue
        after = evaluate_army(evaluation.rulebook, choices.add(offer.holder, offer.slot))
        assert after.total - evaluation.total == offer.price["cost:points"]
        assert bool(offer.reason) == bool(said(after)), (offer.reason, said(after))
        if not offer.reason:
            evaluation = after
            yield evaluation


@given(randoms)
@settings(max_examples=30)
def test_what_is_paid_for_is_what_the_sheet_shows(random):
    pack = any_pack(random)
    unit = pack.units[0]
    for evaluation in legal_lists(random, pack):
        picks = Counter()
        for node in unit_of(evaluation).descendants():
            picks[node.slot.key] += node.number
        models = {model.id: model.count + picks[model.id] for model in unit.models}
        for option in unit.options:
            if option.adds_model:
                models[option.adds_model] += picks[option.id]
        on_sheet = (part for part in parts_of(unit_of(evaluation)) if part.node.entry.kind is Kind.MODEL)
        assert sum(part.count for part in on_sheet) == sum(models.values())

        # Undoes the swaps on the sheet, the last made first, and prices each.
        weapons, total = Counter(kit(evaluation)), sum(7 * picks[model.id] for model in unit.models)
        for option in sorted(unit.options, key=lambda option: option.id, reverse=True):
            made = weapons.pop(option.id, 0) if option.weapons else picks[option.id]
            assert bool(made) == bool(picks[option.id])
            if option.model or option.adds_model:
                assert made == picks[option.id]
            total += option.cost * (made if option.per_model else picks[option.id])
            weapons.update(dict.fromkeys(option.replaced, made * option.team))
        assert evaluation.total == total
        as_they_come = [row.weapon for model in unit.models for row in model.weapons * models[model.id]]
        assert +weapons == Counter(as_they_come)
