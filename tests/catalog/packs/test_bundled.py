"""The bundled games hold every fact of their extracts, and no others."""

import pytest

from catalog.formats.packs.unknowns import find_unknowns
from catalog.games import publishing
from catalog.games.drafts import draft_as_pack
from catalog.games.rulebooks import pack_of
from catalog.models import Game, Revision
from tests.games import packs

WAR, WWII = packs()["world-at-war"], packs()["ae-wwii"]
SECTION = "World at War walker supplement, section {}".format


def names(items):
    return {each.id: each.name for each in items}


def weapon_table(pack):
    return {
        weapon.name: (*(weapon.stats.get(stat.name) for stat in pack.table_of(weapon).stats), weapon.traits)
        for weapon in pack.weapons
    }


def missing(text, facts):
    return [fact for fact in facts.split("|") if fact not in text]


def test_world_at_war_has_one_cost_faction_force_type_and_unit():
    assert (WAR.name, WAR.source) == ("Battlefield Evolution: World at War", "World at War walker supplement")
    assert ([cost.name for cost in WAR.costs], WAR.has_years) == (["points"], True)
    assert names(WAR.factions) == {"us-army": "US Army"}
    assert names(WAR.troop_types) == {"support": "Support"}
    assert names(WAR.availabilities) == {"availability-c": "Availability C"}
    assert len(WAR.detachment_types) == 1
    assert names(WAR.units) == {"m12-longstreet": 'M12 "General Longstreet"'}
    assert WAR.limits == WAR.hero_types == WAR.special_orders == WAR.scenarios == WAR.training_levels == []


def test_the_longstreet_is_one_to_four_walkers_led_by_an_m12a1():
    (unit,) = WAR.units
    assert (unit.troop_type, unit.availability, unit.source) == ("support", "availability-c", SECTION(5))
    assert (unit.cost, unit.least_models, unit.most_models, unit.rules) == (
        None,
        1,
        4,
        ["overheating-engine"],
    )
    assert [(m.id, m.cost, m.in_service, m.count, m.least, m.leads) for m in unit.models] == [
        ("m12a1", 110, 1941, 0, 1, True),
        ("m12a2", 100, None, 0, 0, False),
    ]
    assert [(o.id, o.model, o.cost, o.in_service, o.most) for o in unit.options] == [
        ("m12a1e1", "m12a1", 30, 1942, 1),
        ("pintle-mg", "m12a1", 15, None, 1),
    ]
    facts = (
        "by ship|light, quick and dependable|12,000|lightly armed|Lumberjacks|twelve|1944|Calliope|section 4"
    )
    assert missing(unit.background, facts) == []


def test_each_walker_carries_what_the_source_says():
    (unit,) = WAR.units
    carried = {
        each.id: [(held.weapon, held.mount, held.traits) for held in each.weapons]
        for each in (*unit.models, *unit.options)
    }
    assert carried == {
        "m12a1": [("m8b-cannon", "", []), ("mg", "hull", ["FaF"]), ("improved-anti-tank-explosives", "", [])],
        "m12a2": [],
        "m12a1e1": [("artillery-rockets-heavy", "turret", [])],
        "pintle-mg": [("pintle-mg", "", ["FaF"])],
    }


def test_the_m12a1_has_its_profile_and_the_m12a2_none():
    first, second = WAR.units[0].models
    assert [(row.row, row.stats, list(row.stat_readings)) for row in first.profiles] == [
        ("", {"Size": "G/3, W/4", "Move": 'G/6", W/5"', "Close Combat": "G/3xD10, W/4xD6+1"}, []),
        ("Front", {"Target": "8+", "Save": "5+", "Kill": "9+"}, []),
        ("Sides", {"Target": "7+", "Save": "5+", "Kill": "8+"}, ["Target"]),
        ("Rear", {"Target": "7+", "Save": "5+", "Kill": "8+"}, ["Target"]),
    ]
    assert first.traits == ["Hits/2", "Lumbering", "Multiple Movement System", 'Wheels/12"', 'Walker/10"']
    assert (second.profiles, second.traits) == ([], [])


def test_world_at_wars_weapons_are_as_printed():
    assert weapon_table(WAR) == {
        "Artillery Rockets (Heavy)": ('40"', "D10+2", ['Lethal Zone/3"', "Slow"]),
        "Improved Anti-Tank Explosives": (None, "2xD10+2", ['Lethal Zone/2"', "One-Shot", "Piercing/3"]),
        "M8B Cannon": ('24"', "D6+2", ['Lethal Zone/2"', "Piercing/1", "Slow"]),
        "MG": ('24"', "3xD6", ["Auto", "Double Suppression"]),
        "Pintle MG": ('24"', "3xD6", ["Auto", "Double Suppression"]),
    }


def test_each_reading_is_marked_on_what_rests_on_it():
    (unit,) = WAR.units
    uses = {each.id: each.we_use for each in WAR.readings}
    things = [*WAR.rules, *WAR.weapons, *unit.models, *unit.options]
    assert {each.name: uses[key] for each in things for key in each.readings} == {
        "Unreliable": "Unreliable",
        'Walker/X"': '"target"',
        "M8B Cannon": "M8B Cannon",
        "M12A2": "It cannot lead, and takes no options",
        "M12A1E1": "The unit stays Availability C",
        "Pintle MG": "Any M12A1 or E1 may take one",
    }
    assert {uses[key] for row in unit.models[0].profiles for key in row.stat_readings.values()} == {"7+"}
    assert WWII.hero_types[0].readings == [each.id for each in WWII.readings]


def test_ae_wwii_has_no_costs_and_no_years():
    assert (WWII.name, WWII.source) == ("AE-WWII", "Over the Wire 6 (August 2008)")
    assert (WWII.costs, WWII.has_years, WWII.limits, WWII.availabilities) == ([], False, [], [])
    assert names(WWII.factions) == {"us-army": "US Army", "red-army": "Red Army", "wehrmacht": "Wehrmacht"}
    assert list(names(WWII.detachment_types).items()) == [
        ("command", "Command"),
        ("infantry", "Infantry"),
        ("motorized-infantry", "Motorized Infantry"),
        ("support", "Support"),
        ("veteran", "Veteran"),
    ]
    assert list(names(WWII.troop_types)) == ["infantry", "support", "specialist"]
    assert list(names(WWII.training_levels).values()) == ["Regular", "Veteran"]


def test_combat_engineers_are_two_regular_specialists_with_their_factions_rifle():
    (unit,) = WWII.units
    ((model,), (option,)) = unit.models, unit.options
    assert (unit.id, unit.factions, unit.troop_type, unit.training) == (
        "combat-engineers",
        [],
        "specialist",
        "regular",
    )
    assert (model.count, model.rules) == (2, ["demolition"])
    assert model.profiles[0].stats == {
        "M": "3",
        "RC": "4+",
        "CC": "3",
        "A": "3",
        "S": "2",
        "DR": "4",
        "W": "1",
    }
    assert {held.weapon: held.faction for held in model.weapons} == {
        "m1-garand": "us-army",
        "gew-43": "wehrmacht",
        "svt-40": "red-army",
        "grenades": None,
        "satchel-charges": None,
    }
    assert (option.id, option.training, option.stat_shifts, option.stat_values) == (
        "veteran",
        "veteran",
        {},
        {},
    )


def test_the_sapper_gains_drive_and_explosives():
    (hero,) = WWII.hero_types
    assert (hero.id, hero.factions, hero.stat_shifts, hero.rules) == ("sapper", [], {"DR": 1}, ["demolition"])
    assert hero.weapons == ["grenades", "satchel-charges"]
    assert 'scatter 2" less' in hero.text


def test_ae_wwiis_weapons_are_as_printed():
    assert weapon_table(WWII) == {
        **dict.fromkeys(["M1 Garand", "GEW-43", "SVT-40", "Grenades"], (None, None, None, [])),
        "Molotov Cocktail": (
            "6",
            "3+d6",
            "1:2",
            ["Indirect", '1½" AoE', "No Cover", "Swappable", "Terrifying"],
        ),
        "Satchel Charges": ("6", "6+2d6", "1:2", ["Indirect", '3" AoE', "Limited Supply (3)"]),
    }


def test_the_special_orders_have_their_grid_and_limits():
    types = set(names(WWII.detachment_types))
    assert {
        o.id: (types - set(o.detachment_types), o.most_per_list, o.uses) for o in WWII.special_orders
    } == {
        "trap": (set(), 1, 1),
        "molotov-cocktails": (set(), None, 0),
        "minefield": ({"motorized-infantry"}, None, 3),
    }
    trap, molotovs, minefield = WWII.special_orders
    assert trap.secret_prompt
    assert (molotovs.weapons, molotovs.troop_types) == (
        ["molotov-cocktail"],
        ["infantry", "specialist", "support"],
    )
    assert minefield.use_choices == ["anti-personnel", "anti-vehicular"]


def test_clear_the_field_gives_the_attacker_engineers():
    (scenario,) = WWII.scenarios
    assert (scenario.id, scenario.kind) == ("clear-the-field", "Planned")
    assert {role.id: role.free_units for role in scenario.roles} == {
        "attacker": ["combat-engineers"],
        "defender": [],
    }
    assert scenario.scenario_rules == [
        "Voluntary Withdrawal",
        "Terrain Features (Minefields)",
        "Compulsory Units (Combat Engineers)",
    ]
    text = " ".join([scenario.text, scenario.objective, *(role.text for role in scenario.roles)])
    facts = 'higher d6|at least four|six 6"x6"|within 6" of a table edge|within 24"|within 10" of an enemy'
    assert missing(text, facts) == []


TEXTS = {
    "Overheating Engine": "Unreliable while in Walker mode",
    "Unreliable": "second move action|special movement|On a 1|two Ready actions|turn turrets|page 15",
    'Walker/X"': "clear ground|one Size larger|page 14|Charge action|Size 2 or more|next turn",
    'Wheels/X"': 'clear ground|above Size 1|skids D6"',
    "Suppression": "every model|Size 1|only by moving|two is the most|immune|Out of Command|out of sight",
    "Vehicles": "Tracks or Wheels|weakest facing|Impact Point|dead centre|page 10|coherency|half strength",
    "Non-stabilised Guns": "re-roll their successful attacks|Move action|special movement",
    "Demolition": 'removes it|up to 6" square|adds 6"|Hills, woods',
    "Satchel Charges": 'contact (1 Action Point)|12" (1 AP)|combat (1 AP)|(2 AP)|half the deviation',
    "Limited Supply (X)": "X times a scenario|Vehicles ignore",
    "Suppression with area weapons": "no roll to hit|base Strength|base RC|rounded down|spotter",
    "Detachments and special orders": "several detachments|pooled|affects them all",
    "Trap": 'before deployment|one terrain piece|Once per game|Strength 5+1d6, 1½" area',
    "Molotov Cocktails": "Infantry, Support and Specialist",
    "Minefield": 'three 6"x6"|bunkers|6+1d6, 1½" area|8+2d6, ½" area|random|1 or 2|Demolition|half its area',
}


def test_each_rules_text_has_its_figures_and_conditions():
    written = [each for each in (*WAR.rules, *WWII.rules, *WWII.special_orders) if each.text]
    assert {each.name: missing(each.text, TEXTS[each.name]) for each in written} == {
        name: [] for name in TEXTS
    }


def test_a_rule_from_elsewhere_names_its_own_source():
    assert {each.name: each.source for each in (*WAR.rules, *WWII.rules) if each.source} == {
        **dict.fromkeys(["Suppression", "Vehicles", "Non-stabilised Guns"], SECTION(3)),
        "Detachments and special orders": "Over the Wire 1 (March 2008)",
    }


@pytest.mark.parametrize(
    ("pack", "undefined"),
    [
        (
            WAR,
            'Hits/X|Lumbering|Multiple Movement System|Lethal Zone/X"|Slow|One-Shot|Piercing/X|Auto'
            "|Double Suppression|FaF",
        ),
        (WWII, "Indirect|AoE|No Cover|Swappable|Terrifying"),
    ],
    ids=["world-at-war", "ae-wwii"],
)
def test_a_rule_that_is_named_and_not_defined_has_no_text(pack, undefined):
    assert [rule.name for rule in pack.rules if not rule.text] == undefined.split("|")


def test_what_the_sources_leave_out_is_a_gap():
    assert [(gap.kind, gap.category) for gap in WAR.gaps] == [
        ("slots", None),
        ("count", "support"),
        ("count", "availability-c"),
    ]
    assert [(each.path, each.field) for each in find_unknowns(WAR) if each.unchecked] == [
        (("units", 0, "models", 1), "in_service")
    ]
    counted = ["infantry", "support", "specialist", "special-orders", "heroes"]
    assert [gap.category for gap in WWII.gaps if gap.kind == "count"] == counted
    assert [gap.id for gap in WWII.gaps if gap.kind != "count"] == ["slots", "training", "who-may-be-a-hero"]


def test_loading_gives_each_game_its_pack_as_draft_and_revision(site):
    for game in Game.objects.filter(origin=Game.Origin.BUNDLED):
        assert draft_as_pack(game) == pack_of(game.current) == packs()[game.slug]
    assert Game.objects.listed_for(None).count() == 3


def test_loading_again_writes_nothing(site, django_assert_num_queries):
    with django_assert_num_queries(3):
        assert publishing.load_bundled_games() == []


def test_a_release_that_changes_a_pack_adds_a_revision_and_keeps_the_old(site, monkeypatch):
    changed = WAR.model_copy(update={"summary": "A later release."})
    monkeypatch.setattr(publishing, "bundled_packs", lambda: [WWII, changed])
    (game,) = publishing.load_bundled_games()
    assert pack_of(game.current) == changed
    assert [pack_of(each) for each in Revision.objects.filter(game=game)] == [changed, WAR]
    assert publishing.load_bundled_games() == []
