"""What other tools read in an exported roster."""

import pytest

from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.battlescribe.roster_writer import write_ros
from catalog.rules import Pick, WriteIn
from tests.battlescribe_xml import entry, link, modifier, named, rulebook, when
from tests.catalog.battlescribe.games import BARE, ROSTER, game, pick, played
from tests.corpus.exports import lost


def exported(book, *picks, **fields):
    evaluation = played(book, *picks, **fields)
    roster = read_roster(write_ros(evaluation))
    assert roster.army(book) == evaluation.army
    return roster.root


def test_a_force_has_its_own_rules_then_its_catalogues_and_the_games():
    with_scouts = modifier("set", "hidden", False, when("atLeast", 1, "scout"))
    rules = [named("zeal"), named("stalk", hidden=True, modifiers=[with_scouts])]
    book = rulebook(
        {**BARE, "rules": [named("morale")], "forceEntries": [named("patrol", rules=[named("ambush")])]},
        {
            "rules": rules,
            "selectionEntries": [entry("scout")],
            "catalogueLinks": [named("kin", targetId="faction-2", importRootEntries=False)],
        },
        {"rules": [named("kinship")]},
    )
    path = "forces/force/rules/rule/@name"
    assert exported(book).xpath(path) == ["Ambush", "Zeal", "Kinship", "Morale"]
    assert exported(book, "scout").xpath(path) == ["Ambush", "Zeal", "Stalk", "Kinship", "Morale"]
    assert len(exported(book).xpath("//rule/description")) == 4


def test_names_go_out_with_the_spaces_that_the_data_gives_them():
    system = {
        "name": "Test_Game ",
        "costTypes": [{"id": "pts", "name": " PL"}],
        "profileTypes": [named("unit", name=" Unit", characteristicTypes=[named("move", name="Move ")])],
    }
    stats = [{"name": "Move ", "typeId": "move", "value": 6}]
    profiles = [named("body", name="Scout  ", typeId="unit", characteristics=stats)]
    book = game(entry("scout", 5, name=" Scout", profiles=profiles), system=system, name="A -  B")
    root = exported(book, "scout", limits={"PL": 10})
    assert root.xpath("//cost/@name | //costLimit/@name") == [" PL"] * 3
    assert root.xpath("@gameSystemName | //@catalogueName") == ["Test_Game ", "A -  B"]
    named_parts = "//selection/@name | //profile/@name | //@typeName | //characteristic/@name"
    assert root.xpath(named_parts) == [" Scout", "Scout  ", " Unit", "Move "]


def test_categories_keep_the_datas_order_and_the_game_systems_names():
    links = [named(f"to-{key}", targetId=key) for key in ("troops", "hero")]
    system = {"categoryEntries": [named("hero", name="Faction: Hero"), named("troops")]}
    book = game(entry("scout", categoryLinks=links), system=system, categoryEntries=[named("hero")])
    assert exported(book, "scout").xpath("//selection//category/@name") == ["Troops", "Faction: Hero"]


@pytest.mark.parametrize(("marks", "totals"), [({}, ["pts", "Tally"]), ({"sortIndex": 1}, ["pts"])])
def test_a_hidden_cost_is_in_the_totals_of_battlescribes_games_only(marks, totals):
    system = {"costTypes": [*BARE["costTypes"], named("tally", hidden=True)]}
    assert exported(game(entry("scout", 5, **marks), system=system)).xpath("costs/cost/@name") == totals


def test_in_new_recruits_games_a_parent_is_an_instance_of_the_force_that_it_is_in():
    on_raids = modifier("set", "hidden", False, when("instanceOf", 1, "raid", "parent"))
    book = game(entry("scout", sortIndex=1, rules=[named("stealth", hidden=True, modifiers=[on_raids])]))
    rules = [exported(book, "scout", kind=kind).xpath("//rule/@name") for kind in ("raid", "patrol")]
    assert rules == [["Stealth"], []]


def test_a_write_in_with_no_category_has_one():
    root = exported(game(), Pick("write-in", write_in=WriteIn("Mule")))
    assert root.xpath("//selection//category/@name") == ["Uncategorised"]


def test_what_is_written_on_a_link_has_a_path_without_that_link():
    squad = entry("squad", selectionEntries=[entry("rifle")])
    on_link = link("to-squad", "squad", entryLinks=[link("extra", "banner")])
    book = game(sharedSelectionEntries=[squad, entry("banner")], entryLinks=[on_link])
    root = exported(book, pick("to-squad::squad", "rifle", "extra::banner"))
    assert root.xpath("//selection/@entryId") == ["to-squad::squad", "to-squad::rifle", "extra::banner"]


def test_only_a_units_wargear_in_new_recruits_games_says_that_it_is_from_a_group():
    def squad(**marks):
        arms = [
            named(
                "arms",
                selectionEntries=[
                    entry("mine", profiles=[named("blast", typeName="Abilities")]),
                    entry("flag"),
                ],
            )
        ]
        scout = entry("scout", type="model", selectionEntryGroups=arms)
        return game(entry("squad", type="unit", selectionEntries=[scout], selectionEntryGroups=arms, **marks))

    picked = pick("squad", "mine", "flag", pick("scout", "mine"))
    (wargear,) = exported(squad(sortIndex=1), picked).xpath("//*[@from='group']")
    assert (wargear.get("name"), wargear.getparent().getparent().get("name")) == ("Mine", "Squad")
    assert exported(squad(), picked).xpath("//@from") == []


def test_the_comparison_of_rosters_sees_a_loss():
    poorer = ROSTER.replace(b' customName="Moira"', b"").replace(
        b'name="pts" typeId="pts" value="95', b'value="95'
    )
    assert [what for what, _, _ in lost(ROSTER, poorer)] == ["selection customName", "total"]
