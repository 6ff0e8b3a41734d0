"""Army books' rules beyond plain counts, each with a list that keeps it and one that breaks it."""

import pytest

from catalog.display.unit_pages import unit_page
from catalog.formats.bad_input import BadInputError
from catalog.rules import fixes_for, make_legal, parts_of, what_fits
from tests.catalog.packs.fen import (
    GUARDS,
    PICKED,
    REEVE,
    band,
    carried,
    game,
    kit,
    listed,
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

MORE = "more, adds_model: guard, most: 5, cost: 9"
POT = f"pot, model: guard, for_every: 5, cost: 8, {swap('pike', 'pot')}"
BANNER = "banner, most_per_list: 1, cost: 5"
GEAR = [f"{key}, model: reeve, group: Gear, group_most: 2, cost: 1" for key in ("lantern", "horn", "glass")]
TEAM = f"team, model: guard, team: 2, most: 5, cost: 20, {swap('pike', 'gun')}"
BOWS = f"bows, per_model: true, cost: 3, {swap('pike', 'bow')}"
STEEL = "steel, cost: 5, weapon_changes: [{weapon: bow, stat_values: {Range: 24}}]"
AXE = "axe, model: reeve, cost: 6, weapons: [axe], gives_up: [sabre, pistol]"
TYPES = """
    units:
      - {id: foot, name: Foot, troop_type: infantry, cost: 20}
      - {id: horse, name: Horse, troop_type: cavalry, cost: 20}
      - {id: cannon, name: Cannon, troop_type: support, cost: 20}
"""
FOR_FENFOLK = "{categories: [support], most: 1, factions: [fenfolk]}"
BY_FACTION = f"{TYPES}    limits: [{{categories: [support], most: 2}}, {FOR_FENFOLK}]"
MIXED = (
    f"{TYPES}    limits: [{{categories: [support], most: 1, per: 2, per_categories: [infantry, cavalry]}}]"
)
RIVERFOLK = "{faction: fenfolk, allies: [riverfolk], most_detachments: 1, most_percent: 25}"
ALLIES = f"{TYPES}    alliances: [{RIVERFOLK}]"
ALLIANCE = "Fenfolk may bring 1 allied band of Riverfolk, for at most 25% of points."


def unit(*picks):
    return [band(pick("unit", *picks))]


def allied(own, *others, faction="riverfolk"):
    return [band(n(own, "foot")), *(band(n(count, "foot"), faction=faction) for count in others)]


# The game; a legal list and its total; an illegal list and its problem.
RULES = {
    "one for every five": (
        lambda: one_unit(GUARDS, POT, MORE),
        (unit(n(5, "more"), n(2, "pot")), 106),
        (unit(n(4, "more"), n(2, "pot")), "Pot: 1 for every 5 models. Unit has 2, and may have 1."),
    ),
    "one for every five picked models": (
        lambda: one_unit(PICKED, POT),
        (unit(n(8, "guard"), n(2, "guard", "pot")), 161),
        (unit(n(7, "guard"), n(2, "guard", "pot")), "Pot: 1 for every 5 models. Unit has 2, and may have 1."),
    ),
    "one for every five of one kind": (
        lambda: one_unit(f"{GUARDS}, {REEVE}", f"{POT}, for_every_of: guard", MORE),
        (unit(n(5, "more"), n(2, "pot")), 106),
        (unit(n(4, "more"), n(2, "pot")), "Pot: 1 for every 5 × Guard. Unit has 2, and may have 1."),
    ),
    "one of two for every five": (
        lambda: one_unit(
            GUARDS, f"{POT}, group: Special", "gun, model: guard, for_every: 5, group: Special", MORE
        ),
        (unit(n(5, "more"), "pot", "gun"), 98),
        (unit("pot", "gun"), "Special: 1 for every 5 models. Unit has 2, and may have 1."),
    ),
    "so many in the unit": (
        lambda: one_unit(PICKED, "horn, model: guard, most_per_unit: 1"),
        (unit("guard", pick("guard", "horn")), 65),
        (unit(n(2, "guard", "horn")), "Horn: at most 1 in the unit. Unit has 2."),
    ),
    "once per list": (
        lambda: game(
            f"units: [{unit_text(GUARDS, BANNER)}, {unit_text(REEVE, 'banner, model: reeve', key='reeve')}]"
        ),
        ([band(pick("reeve", "banner"), "reeve", "unit")], 135),
        (
            [band(pick("reeve", "banner")), band(pick("unit", "banner"))],
            "Banner may be taken only once per list. This list has 2.",
        ),
    ),
    "a limit for one faction": (
        lambda: game(BY_FACTION),
        ([band("cannon", "cannon", faction="hillfolk")], 40),
        ([band("cannon", "cannon")], "At most 1 Support per band, for Fenfolk. Band has 2."),
    ),
    "per several categories": (
        lambda: game(MIXED),
        ([band("foot", "horse", "cannon")], 60),
        (
            [band("foot", "foot", "horse", "cannon", "cannon")],
            "At most 1 Support per 2 Infantry or Cavalry in each band. Band has 2, and may have 1.",
        ),
    ),
    "the allies' share": (
        lambda: game(ALLIES),
        (allied(38, 12), 1000),
        (allied(35, 15), f"{ALLIANCE} They cost 300 points, and may cost 250."),
    ),
    "one allied band": (
        lambda: game(ALLIES),
        ([*allied(1, 1), band("foot")], 60),
        (allied(9, 1, 1), f"{ALLIANCE} This list has 2."),
    ),
    "never with them": (
        lambda: game(ALLIES),
        ([band("foot", faction="hillfolk")], 20),
        (
            allied(9, 1, faction="hillfolk"),
            "Fenfolk lead this list, as its first band. Fenfolk ally only with Riverfolk.",
        ),
    ),
    "nor they with us": (
        lambda: game(ALLIES),
        (allied(1), 20),
        (
            allied(9, 1, faction="hillfolk")[::-1],
            "Hillfolk lead this list, as its first band. Hillfolk take no allies.",
        ),
    ),
    "two of a group": (
        lambda: one_unit(REEVE, *GEAR),
        (unit("lantern", "horn"), 47),
        (unit("lantern", "horn", "glass"), "Unit has 3 from “Gear”, and the most allowed is 2."),
    ),
    "not the same one twice": (
        lambda: one_unit(REEVE, *GEAR),
        (unit("horn"), 46),
        (unit(n(2, "horn")), "Unit has 2 × Horn, and the most allowed is 1."),
    ),
    "teams": (
        lambda: one_unit(GUARDS, TEAM, MORE),
        (unit(n(3, "team"), "more"), 114),
        (unit(n(3, "team")), "Unit has no Guard left for so many choices: each Team takes 2."),
    ),
    "a weapon's stat": (
        lambda: one_unit(GUARDS, BOWS, STEEL),
        (unit("bows", "steel"), 65),
        (unit("steel"), "Unit has no Bow for Steel to change."),
    ),
    "two weapons for one": (
        lambda: one_unit(REEVE, AXE, f"pot, model: reeve, {swap('pistol', 'pot')}"),
        (unit("axe"), 51),
        (unit("axe", "pot"), "Unit swaps its Pistol 2 times, and has 1 to give up."),
    ),
}


@pytest.mark.parametrize(("make", "legal", "illegal"), RULES.values(), ids=RULES)
def test_each_rule_is_checked_and_can_be_mended(make, legal, illegal):
    good, bad = (listed(make(), *forces, limits={"points": 1000}) for forces, _ in (legal, illegal))
    assert (said(good), good.verdict_text, good.total) == ([], "Legal", legal[1])
    assert said(bad) == [illegal[1]]
    assert fixes_for(bad, bad.problems[0])
    assert make_legal(bad).result.verdict_text == "Legal"


def test_a_team_has_one_gun_between_its_models_and_no_pikes():
    evaluation = taking(one_unit(GUARDS, TEAM, BOWS), n(2, "team"))
    assert kit(evaluation) == {"gun": 2, "pike": 1}
    assert [part.title for part in parts_of(unit_of(evaluation))[1:]] == [
        "Guard",
        "2 × Team",
        "4 × Guard (Team)",
    ]
    assert offer(unit_of(evaluation), "bows").price == {"cost:points": 3}


def test_a_fix_breaks_up_no_more_teams_than_it_must():
    evaluation = taking(one_unit(GUARDS, TEAM, POT), n(3, "team"), "pot")
    assert kit(make_legal(evaluation).result) == {"gun": 2, "pot": 1}


def test_a_hero_in_the_leaders_place_still_leads_and_only_its_factions_units_list_it():
    leader = "{id: reeve, name: Reeve, leads: true}"
    heroes = "[{id: elder, name: Elder}, {id: pilot, name: Pilot, factions: [riverfolk]}]"
    pack = game(f"hero_types: {heroes}\nunits: [{unit_text(leader, more='factions: [fenfolk]')}]")
    unit = unit_of(taking(pack, "elder"))
    assert [(part.name, part.leads) for part in parts_of(unit)[1:]] == [("Elder", True)]
    page = unit_page(unit.roster.rulebook, unit.force.faction, unit.slot)
    assert [line.entry.name for line in page.lines] == ["Reeve", "Make a model a hero", "Elder"]


def test_a_changed_weapon_is_changed_in_its_own_unit_only():
    evaluation = listed(
        one_unit(GUARDS, BOWS, STEEL), band(pick("unit", "bows", "steel"), pick("unit", "bows"))
    )
    ranges = [[weapon.stats[0].value for weapon, _ in carried(evaluation, place)] for place in (0, 1)]
    assert ranges == [["24"], ["18"]]


def test_two_weapons_go_for_one_only_where_a_model_has_both():
    assert kit(taking(one_unit(REEVE, AXE), "axe")) == {"axe": 1}
    axes = AXE.replace("model: reeve", "per_model: true")
    evaluation = taking(one_unit(f"{REEVE}, {{id: b, name: B, weapons: [sabre]}}", axes), "axe")
    assert (said(evaluation), evaluation.total, kit(evaluation)) == ([], 51, {"axe": 1, "sabre": 1})


@pytest.mark.parametrize(
    ("options", "picks", "key", "reason"),
    [
        ([POT], ["pot"], "pot", ""),
        ([POT, MORE], [n(5, "more"), n(2, "pot")], "pot", "Pot: 1 for every 5 models."),
        ([TEAM], [n(2, "team")], "team", "Unit has no Guard left for so many choices: each Team takes 2."),
        ([BOWS, STEEL], [], "steel", "Unit has no Bow for Steel to change."),
        ([BOWS, STEEL], ["bows"], "steel", ""),
    ],
)
def test_an_offer_gives_the_rule_that_it_would_break(options, picks, key, reason):
    assert offer(unit_of(taking(one_unit(GUARDS, *options), *picks)), key).reason == reason


def test_what_fits_leaves_out_what_a_rule_forbids():
    pack = one_unit(GUARDS, BANNER, BOWS, STEEL, TEAM)
    evaluation = listed(
        pack, band(pick("unit", "banner", "bows"), pick("unit", n(2, "team"))), limits={"points": 999}
    )
    fitting = [
        {fit.name for fit in what_fits(evaluation, unit_of(evaluation, place)).upgrades} for place in (0, 1)
    ]
    assert fitting == [{"Steel", "Team"}, {"Bows"}]
    full = listed(game(ALLIES), *allied(30, 12), limits={"points": 1000})
    assert {fit.holder.force.faction.key for fit in what_fits(full).units} == {"fenfolk"}


TWICE = "option_sets: [{option_set: armoury, model: reeve}, {option_set: armoury, model: guard}]"
SETS = f"""
    option_sets:
      - id: armoury
        name: Armoury
        options:
          - {{id: banner, name: Banner, cost: 5, most_per_list: 1}}
          - {{id: tassel, name: Tassel, cost: 1, requires: [banner]}}
          - {{id: axe, name: Axe, cost: 2, {swap("sabre", "axe")}}}
    units:
      - {unit_text(f"{REEVE}, {GUARDS}", more=TWICE)}
      - {unit_text(GUARDS, key="other", more="option_sets: [armoury]")}
"""


def test_units_share_a_set_of_options():
    pack = game(SETS)
    evaluation = taking(pack, "axe", "banner-guard", "tassel-guard")
    assert (said(evaluation), evaluation.total) == ([], 53)
    assert kit(evaluation) == {"axe": 1, "pistol": 1, "pike": 5}
    assert said(listed(pack, band(pick("unit", "banner-guard"), pick("other", "banner")))) == [
        "Banner may be taken only once per list. This list has 2."
    ]
    assert said(taking(pack, "tassel", "banner-guard")) == ["Tassel requires Banner."]


def test_a_shared_option_that_a_unit_has_no_weapon_for_is_not_offered():
    evaluation = listed(game(SETS), band("other", pick("other", "axe")))
    assert offer(unit_of(evaluation), "axe") is None
    assert said(evaluation) == ["Other has no Sabre for Axe to replace."]


def test_a_gap_may_be_about_some_units_and_closed_for_one_faction():
    gaps = "[{id: a, text: Torn., units: [horse]}, {id: b, kind: count, category: support, text: Smudged.}]"
    pack = game(
        f"{TYPES}    gaps: {gaps}\n    limits: [{{categories: [support], most: 1, factions: [fenfolk]}}]"
    )

    def unchecked(*picks, **force):
        return [each.message for each in listed(pack, band(*picks, **force)).unchecked]

    assert unchecked("foot", "cannon") == []
    assert unchecked("horse") == ["Torn."]
    assert unchecked("cannon", faction="hillfolk") == ["Smudged."]


def test_a_share_of_no_limit_is_to_be_checked_by_hand():
    pack = game(f"{TYPES}    limits: [{{units: [cannon], scope: list, measure: percent, most: 25}}]")
    begun = listed(pack, band("cannon"))
    assert (said(begun), [each.code.value for each in begun.unchecked]) == ([], ["unknown-limit"])
    assert offer(begun.roster.forces[0], "cannon").reason == ""
    assert listed(pack, band("cannon", n(3, "foot"))).verdict_text == "Legal"
    assert len(said(listed(pack, band("cannon"), limits={"points": 40}))) == 1


def units(models, *options, more=""):
    return f"units: [{unit_text(models, *options, more=more)}]"


A_SET = "option_sets: [{id: kit, name: Kit, options: [{id: horn, name: Horn, %s}]}]\n"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (units(GUARDS, "a, team: 2"), "needs the kind of model"),
        (units(PICKED, TEAM), "Give Guard a count"),
        (units(REEVE, "a, model: reeve, team: 2"), "never has more than 1 × Reeve"),
        (units(GUARDS, "a, group_most: 2"), "Give it a group"),
        (units(GUARDS, "a, group: G, group_most: 2", "b, group: G, group_most: 3"), "on one of them"),
        (units(GUARDS, "a, group: G, for_every: 5", "b, group: G"), "share one allowance"),
        (units(GUARDS, "a, for_every: 5, per_model: true"), "Make it an option for one model"),
        (units(GUARDS, "a, for_every_of: guard"), "Give “for_every” too"),
        (units(GUARDS, f"{MORE}, for_every: 5"), "Name another kind"),
        (units(GUARDS, "a, gives_up: [sabre]"), "which no such model carries"),
        (units(GUARDS, STEEL), "no such model carries or can take"),
        (units(GUARDS, "a, weapon_changes: [{weapon: pike}]"), "does not say how"),
        (units(GUARDS, "a, weapon_changes: [{weapon: pike, stat_shifts: {Aim: 1}}]"), "weapon stat “Aim”"),
        (A_SET % "model: guard", "cannot name a model"),
        (A_SET % "requires: [drum]", "not among the options"),
        (A_SET % "" + units(GUARDS, "horn", more="option_sets: [kit]"), "give it another id"),
        (A_SET % "" + units(GUARDS, more="option_sets: [kit, kit]"), "twice"),
        (A_SET % "team: 2" + units(GUARDS, more="option_sets: [kit]"), "needs the kind of model"),
        (units(GUARDS, more="option_sets: [kit]"), "not among the option sets"),
        ("alliances: [{faction: fenfolk, allies: [fenfolk]}]", "Name only the others"),
        ("alliances: [{faction: fenfolk, most_detachments: 1}]", "names none"),
        ("alliances: [{faction: fenfolk, allies: [hillfolk], most_percent: 101}]", "0 to 100%"),
        ("limits: [{categories: [support], most: 1, per_categories: [infantry]}]", "needs that number"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused_with_its_line(text, advice):
    with pytest.raises(BadInputError, match=rf"line \d+.*{advice}"):
        game(text)


def test_a_factions_limit_across_the_list_counts_only_its_own():
    unit = unit_text(GUARDS, more="troop_type: support")
    pack = game(
        f"units: [{unit}]\nlimits: [{{categories: [support], scope: list, most: 1, factions: [fenfolk]}}]"
    )
    assert said(listed(pack, band("unit", "unit", faction="hillfolk"), band("unit"))) == []
    assert said(listed(pack, band("unit", faction="hillfolk"), band("unit"), band("unit"))) == [
        "Support: once per list, for Fenfolk. This list has 2."
    ]
