"""A data update never changes a list until its owner accepts it. The changed numbers are made up."""

from dataclasses import astuple
from decimal import Decimal

import pytest
from django.db.models import ProtectedError

from catalog.formats.packs import schema as s
from catalog.games import publishing
from catalog.games.importing import import_battlescribe
from catalog.models import Game, Revision
from catalog.rules import Army, Force, Pick
from tests import battlescribe_xml
from tests.catalog.packs.orchard import army, orchard
from tests.factories import GameFactory
from tests.games import example, packs
from tests.lists.tabs import Tab


def changed_pack():
    pack = packs()["world-at-war"].model_copy(deep=True)
    (unit,) = pack.units
    unit.models[0].cost = Decimal(120)
    unit.models[0].profiles[1].stats["Kill"] = "10+"
    del unit.models[1]
    next(option for option in unit.options if option.id == "pintle-mg").name = "Roof MG"
    return pack


@pytest.fixture
def release(monkeypatch):
    def install():
        monkeypatch.setattr(publishing, "bundled_packs", lambda: [changed_pack()])
        publishing.load_bundled_games()

    return install


def preview(tab):
    return tab.client.get(f"{tab.url}update/").context


def test_an_old_list_is_unchanged_and_is_told_of_the_update(troop, release):
    sheet = troop.text("sheet.txt")
    assert "newer data" not in troop.text()

    release()

    assert troop.text("sheet.txt") == sheet
    assert "There is newer data" in troop.text()


def test_the_preview_is_exact(troop, release):
    release()

    comparison = preview(troop)["comparison"]

    assert {
        (each.subject.split(": ")[1], each.what, each.before, each.after) for each in comparison.differences
    } == {
        ("M12A1", "Price (2 alike)", "110", "120"),
        ("M12A1", "Front: Kill (2 alike)", "9+", "10+"),
        ("M12A1E1", "Price", "110", "120"),
        ("M12A1E1", "Front: Kill", "9+", "10+"),
        ("Pintle MG", "Called", "Pintle MG", "Roof MG"),
        ("M12A2", "Entry", "In the game's data", "Not in the game's data: kept, and costs nothing"),
        ("M12A2", "Price", "100", "0"),
    }
    assert comparison.totals == ("475 / 500 points", "405 / 500 points")

    troop.do("update", revision=preview(troop)["chosen"].pk)

    assert (troop.evaluation.costs, troop.evaluation.findings) == (
        comparison.after.costs,
        comparison.after.findings,
    )


def test_a_removed_entry_stays_named_and_flagged_and_undo_restores_everything(troop, release):
    sheet = troop.text("sheet.txt")
    release()

    troop.do("update", revision=preview(troop)["chosen"].pk)

    assert troop.army.forces[0].picks == example("mixed-troop").forces[0].picks
    (problem,) = troop.evaluation.problems
    assert problem.message.startswith("“M12A2” is not in the game's data")

    troop.do("undo")

    assert troop.text("sheet.txt") == sheet


def test_an_old_export_opens_on_the_revision_that_it_was_built_on(troop, release):
    exported = troop.text("list.yaml")
    release()

    page = troop.client.post("/lists/import/", {"text": exported}, follow=True)

    assert "475 / 500" in page.content.decode()


def test_a_revision_that_a_list_has_used_cannot_be_deleted(troop, release):
    old = troop.newest.revision
    release()
    troop.do("update", revision=preview(troop)["chosen"].pk)

    with pytest.raises(ProtectedError):
        old.delete()


def test_a_list_moves_to_its_owners_copy_of_the_game_and_to_no_one_elses(troop, stranger):
    original = Game.objects.get(slug="world-at-war")
    theirs = GameFactory(owner=stranger.player, copy_of=original)
    mine = GameFactory(owner=troop.client.player, copy_of=original)

    assert troop.edit("update", revision=theirs.current_id).status_code == 409
    assert troop.do("update", revision=mine.current_id) == "Moved to Club War"
    assert (troop.army.game, troop.evaluation.total) == ("club-war", 475)


def test_the_preview_has_general_rules_that_change_come_or_go_and_all_else_in_the_game(guest):
    pack = orchard()
    pack.rules.append(s.Rule(id="dusk", name="Dusk", text="It is dark.", general=True))
    game = GameFactory(owner=guest.player, pack=pack)
    tab = Tab(guest, army("squad"), revision=game.current)
    pack.rules[1].text = "Nothing is."
    pack.rules[-1] = s.Rule(id="dawn", name="Dawn", text="It is light.", general=True)
    pack.scenarios[0].objective = "Hold the shed."
    publishing.publish_pack(game, pack)

    assert [astuple(each) for each in preview(tab)["comparison"].differences] == [
        ("Damp", "Rule text", "Everything is.", "Nothing is."),
        ("Dusk", "General rule", "It is dark.", ""),
        ("Dawn", "General rule", "", "It is light."),
    ]
    assert "objective: Take the shed. → Hold the shed." in tab.text("update/")


def community_game(*units, cost_name="pts"):
    entries = [
        {"id": key, "name": key.title(), "type": "unit", "costs": [{"typeId": "pts", "value": cost}]}
        for key, cost in units
    ]
    system = {
        "costTypes": [{"id": "pts", "name": cost_name}],
        "forceEntries": [{"id": "band", "name": "Band"}],
    }
    import_battlescribe(battlescribe_xml.files(system, {"selectionEntries": entries}), "game.zip")
    return Revision.objects.latest("pk")


def test_reimported_community_data_is_an_update_like_any_other(guest):
    revision = community_game(("scout", 10), ("cook", 5))
    force = Force("faction-1", "band", (Pick("scout"), Pick("cook")))
    tab = Tab(guest, Army(revision.game.slug, forces=(force,)), revision=revision)

    community_game(("scout", 12))

    assert tab.evaluation.total == 15
    tab.do("update", revision=preview(tab)["chosen"].pk)
    assert tab.evaluation.total == 12
    assert [each.message[:6] for each in tab.evaluation.problems] == ["“Cook”"]


def test_a_limit_follows_a_cost_that_community_data_renames(guest):
    revision = community_game(("scout", 10))
    listed = Army(revision.game.slug, forces=(Force("faction-1", "band"),), limits={"pts": Decimal(5)})
    tab = Tab(guest, listed, revision=revision)

    tab.do("update", revision=community_game(("scout", 10), cost_name="gold").pk)

    assert tab.army.limits == {"gold": 5}
