"""Lists that are far from legal, each in its own way, at any number of units."""

from dataclasses import replace
from decimal import Decimal
from functools import cache

from catalog.formats.list_files import write_list_file
from catalog.rules import Army, Attachment, EventRules, Force, Pick, WriteIn, fresh_copy
from tests.battlescribe_xml import at_least, at_most, entry, modifier, named, when
from tests.catalog.battlescribe.games import force, game, pick
from tests.games import example, rulebook


def _walkers(picks, **fields):
    army = Army("world-at-war", forces=(Force("us-army", picks=tuple(picks)),), year=1942)
    return rulebook(army.game), replace(army, **fields)


def _troop(*inside):
    return pick("m12-longstreet", pick("m12a1", *inside))


@cache
def _made_up():
    everywhere = {"scope": "roster", "includeChildSelections": True, "includeChildForces": True}
    arms = named(
        "arms", constraints=[at_least(1), at_most(1)], selectionEntries=[entry("gun", 1), entry("axe", 2)]
    )
    radio = entry("radio", 5, constraints=[at_most(1, **everywhere)])
    secret = entry("secret", 3, modifiers=[modifier("set", "hidden", True, when("atLeast", 1, "squad"))])
    kit = [entry("plate", 12), entry("smoke", 9)]
    earlier = {
        **when("atLeast", 2, "any", scope="parent"),
        "conditions": [when("before", 1, "any", scope="self"), when("instanceOf", 1, "dear", scope="self")],
    }
    third = {
        **modifier("increment", "pts", 5),
        "conditionGroups": [{"type": "and", "localConditionGroups": [earlier]}],
    }
    leading = named("leading", min=0, max=1, scope="force", childId="squad", action="group")
    return game(
        entry("squad", 10, type="model", selectionEntries=[radio, secret], selectionEntryGroups=[arms]),
        entry(
            "hero",
            10,
            type="model",
            selectionEntries=kit,
            constraints=[at_most(25, scope="self", field="pts")],
        ),
        entry("rare", 10, type="model", constraints=[at_most(3, scope="force")]),
        entry(
            "horde",
            type="unit",
            selectionEntries=[entry("body", 1, type="model", selectionEntries=[secret, *kit])],
        ),
        entry("dear", 10, type="model", modifiers=[third]),
        entry("captain", 10, type="model", associations=[leading]),
    )


def _community(picks, **fields):
    return _made_up(), Army(_made_up().id, forces=(force(*picks),), **fields)


def over_the_limit(units):
    return _walkers((_troop("pintle-mg") for _ in range(units)), limits={"points": Decimal(500)})


def a_tenth_over(units):
    return _walkers((_troop("pintle-mg") for _ in range(units)), limits={"points": Decimal(112 * units)})


def just_over(units):
    return _walkers((_troop("pintle-mg") for _ in range(units)), limits={"points": Decimal(125 * units - 20)})


def too_early(units):
    return _walkers((_troop("m12a1e1") for _ in range(units)), year=1941)


def leaderless(units):
    return _walkers(pick("m12-longstreet", "m12a2") for _ in range(units))


def unknown(units):
    return _walkers([_troop(), *(pick(f"gone-{each}") for each in range(units))])


def hopeless(units):
    return _walkers((_troop() for _ in range(units)), limits={"points": Decimal(5)})


def at_an_event(units):
    rules = EventRules(game="world-at-war", banned=("pintle-mg",), most_copies=2, write_ins=False)
    carts = (Pick("write-in", write_in=WriteIn(f"Cart {each}")) for each in range(units // 2))
    return _walkers([*(_troop("pintle-mg") for _ in range(units // 2)), *carts], rules=rules)


def all_banned(units):
    return _walkers(
        (_troop() for _ in range(units)), rules=EventRules(game="world-at-war", banned=("support",))
    )


def many_forces(units):
    book, army = _walkers((), house_limits={"support": 3}, year=1941)
    forces = (Force("us-army", picks=tuple(_troop("m12a1e1") for _ in range(20))) for _ in range(units // 20))
    return book, replace(army, forces=tuple(forces))


def every_fault(units):
    kinds = [
        lambda: pick("squad", "radio", "secret"),
        lambda: pick("squad", "gun", "axe"),
        lambda: pick("hero", "plate", "smoke"),
        lambda: pick("rare", count=2),
        lambda: pick("gone"),
    ]
    return _community((kinds[each % 5]() for each in range(units)), limits={"pts": Decimal(4 * units)})


def one_huge_unit(units):
    bodies = (pick("body", "secret", "plate") for _ in range(units))
    return _community([pick("squad", "gun"), pick("horde", *bodies)], limits={"pts": Decimal(5 * units)})


def priced_by_order(units):
    return _community((pick("dear") for _ in range(units)), limits={"pts": Decimal(7 * units)})


def counted_and_priced_by_order(units):
    return _community([pick("dear", count=10 * units)], limits={"pts": Decimal(70 * units)})


def wrongly_attached(units):
    pairs = (
        (
            replace(pick("captain"), attachments=(Attachment(f"r{each}"),)),
            replace(pick("hero"), ref=f"r{each}"),
        )
        for each in range(units // 5)
    )
    return _community(
        [*(each for pair in pairs for each in pair), *(pick("hero") for _ in range(units // 2))]
    )


HOPELESS = [hopeless, all_banned]
KINDS = [
    over_the_limit,
    a_tenth_over,
    just_over,
    too_early,
    leaderless,
    unknown,
    at_an_event,
    many_forces,
    every_fault,
    one_huge_unit,
    priced_by_order,
    counted_and_priced_by_order,
    wrongly_attached,
    *HOPELESS,
]


def long_list(number, units):
    """A list file. Each number gives other names, since Typst remembers what it has set."""
    army = example("mixed-troop")
    (force,) = army.forces
    picks = (replace(fresh_copy(force.picks[0]), name=f"Unit {number}.{n}") for n in range(units))
    return write_list_file(replace(army, forces=(replace(force, picks=tuple(picks)),)))
