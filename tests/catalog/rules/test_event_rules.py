"""An event's rules, as the validator, the offers and the advice see them."""

from dataclasses import replace
from decimal import Decimal

import pytest

from armybuilder.lists.stored import army_from_data, army_to_data
from catalog.formats.list_files import write_list_file
from catalog.rules import (
    Army,
    EventRules,
    Force,
    Pick,
    WriteIn,
    advise,
    evaluate_army,
    flattened,
    make_legal,
    offers_for,
    start_list,
    what_fits,
)
from tests import battlescribe_xml
from tests.campaign import COAST, SYSTEM, setting
from tests.games import evaluated, example


def under(army, **rules):
    army = example(army) if isinstance(army, str) else army
    return replace(army, rules=EventRules(**{"name": "Cup", "game": army.game, **rules}))


def problems(evaluation):
    return [(each.code, each.entry, each.source) for each in evaluation.problems]


def labels(evaluation):
    return [fix.label for fixes in advise(evaluation).values() for fix in fixes]


def reasons(holder):
    return {offer.slot.key: offer.reason for offer in flattened(offers_for(holder))}


def walkers(units, *inside):
    picks = tuple(
        Pick("m12-longstreet", picks=(Pick("m12a1", picks=tuple(map(Pick, inside))),)) for _ in range(units)
    )
    return Army("world-at-war", forces=(Force("us-army", picks=picks),), year=1942)


@pytest.mark.parametrize(
    ("banned", "entry", "message"),
    [
        ("m12a1e1", "m12a1e1", "This event bans M12A1E1."),
        ("M12A1", "m12a1", "This event bans M12A1."),
        ("m12-longstreet", "m12-longstreet", 'This event bans M12 "General Longstreet".'),
        ("support", "m12-longstreet", 'M12 "General Longstreet" counts as Support, which this event bans.'),
        ("us-army", "us-army", "This event bans US Army."),
    ],
)
def test_what_is_banned_is_not_eligible_and_keeps_its_cost(banned, entry, message):
    evaluation = evaluated(under(walkers(1, "m12a1e1"), banned=(banned,)))

    assert problems(evaluation) == [("not-eligible", entry, "Cup")]
    assert (evaluation.problems[0].message, evaluation.total) == (message, 140)


def test_a_ban_on_a_fixed_model_falls_on_its_unit():
    army = Army("brinewick-example", forces=(Force("", picks=(Pick("harpoon-team"),)),))

    found = evaluated(under(army, banned=("line-hand",))).problems

    assert [(each.code, each.entry) for each in found if each.source == "Cup"] == [
        ("not-eligible", "harpoon-team")
    ]


def test_a_ban_on_a_category_spares_a_type_of_force_with_the_same_id():
    assert "Cup" not in {
        each.source for each in evaluated(under("trap-in-each-detachment", banned=("support",))).problems
    }


def test_the_events_year_and_limits_replace_the_lists_own_and_no_fix_moves_them():
    army = replace(walkers(2, "m12a1e1"), limits={"Points": Decimal(9000)}, house_limits={"support": 9})

    evaluation = evaluated(
        under(army, year=1941, limits={"points": Decimal(200)}, house_limits={"support": 1})
    )

    assert [(code, source == "Cup") for code, _, source in problems(evaluation)] == [
        ("cost-limit", True),
        ("in-service", False),
        ("in-service", False),
        ("too-many", True),
    ]
    assert all(label.startswith("Remove") for label in labels(evaluation))


def test_the_events_limits_may_be_looser_than_the_lists_own():
    army = replace(
        walkers(2, "m12a1e1"), year=1939, limits={"points": Decimal(1)}, house_limits={"support": 0}
    )

    assert not evaluated(
        under(army, year=1942, limits={"POINTS": Decimal(280)}, house_limits={"support": 2})
    ).problems


def test_copies_are_counted_through_forces_and_counts():
    unit = replace(walkers(1).forces[0].picks[0], count=2)
    army = replace(walkers(1), forces=(*walkers(1).forces, Force("us-army", picks=(unit,))))

    evaluation = evaluated(under(army, most_copies=2))

    assert problems(evaluation) == [("too-many", "m12-longstreet", "Cup")]
    assert not evaluated(under(army, most_copies=3)).problems


def test_orders_are_no_units():
    army = Army(
        "ae-wwii", forces=(Force("us-army", "infantry", (Pick("combat-engineers"), Pick("minefield", 2))),)
    )

    assert "Cup" not in {each.source for each in evaluated(under(army, most_copies=1)).problems}


def with_write_ins(*names):
    army = walkers(1)
    written = (Pick("write-in", write_in=WriteIn(name, "support", Decimal(5), 1940)) for name in names)
    return replace(army, forces=(Force("us-army", picks=(*army.forces[0].picks, *written)),))


def test_write_ins_are_allowed_unless_the_event_says_otherwise():
    army = with_write_ins("Kitchen", "Cart")
    refused = evaluated(under(army, write_ins=False))

    assert problems(evaluated(under(army))) == []
    assert problems(refused) == [("not-eligible", "write-in", "Cup")] * 2
    assert len({each.id for each in refused.problems}) == 2
    assert make_legal(refused).steps == ("Remove Kitchen", "Remove Cart")


def test_write_ins_are_copies_where_they_have_one_name():
    assert problems(evaluated(under(with_write_ins("Kitchen", "Cart"), most_copies=1))) == []
    assert problems(evaluated(under(with_write_ins("Cart", "cart"), most_copies=1))) == [
        ("too-many", "write-in", "Cup")
    ]


def test_a_list_of_another_game_is_not_eligible_and_nothing_else():
    evaluation = evaluated(under(walkers(2), game="ae-wwii", most_copies=1, limits={"points": Decimal(1)}))

    assert problems(evaluation) == [("not-eligible", "world-at-war", "Cup")]
    assert make_legal(evaluation) is None


def test_offers_and_what_fits_obey_the_rules():
    evaluation = evaluated(
        under(walkers(1), banned=("m12a1e1",), most_copies=1, limits={"points": Decimal(500)})
    )
    force = evaluation.roster.forces[0]
    fits = what_fits(evaluation)

    assert reasons(force) == {"m12-longstreet": "This event allows 1 of any one unit."}
    assert reasons(force.children[0].children[0]) == {"m12a1e1": "This event bans M12A1E1.", "pintle-mg": ""}
    assert fits.units == []
    assert {fit.slot.key for fit in fits.upgrades} == {"m12a1", "m12a2", "pintle-mg"}


def test_rules_are_stored_with_a_list_and_are_no_part_of_its_file():
    army = under(walkers(1), banned=("m12a2",), limits={"points": Decimal(500)}, write_ins=False)

    assert army_from_data(army_to_data(army)) == army
    assert write_list_file(army) == write_list_file(walkers(1))


# Community data


@pytest.fixture(scope="module")
def linked():
    def entry(key, name, kind="unit", cost=10):
        return {
            "id": key,
            "name": name,
            "type": kind,
            "costs": [{"name": "pts", "typeId": "pts", "value": cost}],
        }

    links = [{"id": key, "targetId": "tank", "type": "selectionEntry"} for key in ("as-core", "as-extra")]
    return battlescribe_xml.rulebook(
        {
            "costTypes": [{"id": "pts", "name": "pts"}],
            "forceEntries": [{"id": "band", "name": "Band"}],
            "sharedSelectionEntries": [entry("tank", "Tank")],
        },
        {
            "entryLinks": links,
            "selectionEntries": [entry("tank-again", "Tank"), entry("size", "Size", "upgrade", 0)],
        },
    )


def judged(rulebook, keys, **rules):
    force = Force(rulebook.playable_factions[0].key, "band", tuple(map(Pick, keys)))
    return evaluate_army(rulebook, under(Army(rulebook.id, forces=(force,)), **rules))


@pytest.mark.parametrize(
    ("banned", "flagged"),
    [
        ("tank", ["as-core::tank", "as-extra::tank"]),
        ("as-core::tank", ["as-core::tank", "as-extra::tank"]),
        ("as-extra", ["as-extra::tank"]),
    ],
)
def test_a_shared_entry_is_banned_behind_every_link_and_a_link_by_itself(linked, banned, flagged):
    evaluation = judged(linked, ["as-core::tank", "as-extra::tank"], banned=(banned,))

    assert [each.entry for each in evaluation.problems] == flagged


def test_a_unit_is_one_unit_through_any_link_or_under_a_second_id(linked):
    keys = ["as-core::tank", "as-extra::tank", "tank-again"]

    assert [each.code for each in judged(linked, keys, most_copies=2).problems] == ["too-many"]
    assert all(reasons(judged(linked, keys[:2], most_copies=2).roster.forces[0])[key] for key in keys)


def test_settings_are_no_units(linked):
    assert judged(linked, ["size", "size", "tank-again"], most_copies=1).problems == []


@pytest.mark.parametrize(
    ("banned", "picked"),
    [((), {"show-old", "summer"}), (("show-old", "summer"), {"winter"})],
)
def test_a_new_list_starts_with_no_default_that_the_event_bans(banned, picked):
    entry = battlescribe_xml.entry
    settings = [
        entry("show-old", None, "set-up", defaultAmount=1),
        setting("season", entry("summer"), entry("winter"), defaultSelectionEntryId="summer"),
    ]
    game = battlescribe_xml.rulebook(SYSTEM | {"selectionEntries": settings}, COAST)

    army = start_list(game, game.factions[0], blank=under(Army(game.id), banned=banned)).army

    assert {each.entry for each in army.walk() if isinstance(each, Pick)} & {
        "show-old",
        "summer",
        "winter",
    } == picked
