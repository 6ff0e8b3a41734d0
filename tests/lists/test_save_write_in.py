"""Saving a written-in unit into the player's own game. Its numbers are made up."""

from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse

from armybuilder.lists.views.save_write_in import NEW
from catalog.games import own_games
from catalog.games.drafts import draft_as_pack
from catalog.games.importing import import_battlescribe
from catalog.games.publishing import publish_draft
from catalog.games.rulebooks import rulebook_of
from catalog.models import Game
from catalog.rules import Army, Force, Pick, WriteIn, WriteInWeapon, evaluate_army
from tests.battlescribe_xml import files
from tests.catalog.editor.conftest import text_of
from tests.factories import ArmyListFactory, GameFactory
from tests.games import packs

JEEP = WriteIn(
    "Jeep <b>",
    "support",
    Decimal(35),
    1941,
    {"Move": '8"', "Target": "5+", "Seats": "4"},
    (WriteInWeapon("MG", {"Range": '24"'}), WriteInWeapon("Carbine", {"Range": '18"'}, "Auto, Light")),
    "Carries a radio.",
)


def written_in(client, unit=JEEP, game="world-at-war", force=("us-army",)):
    """The address that saves the unit of a new list."""
    pick = Pick("write-in", write_in=unit)
    army = Army(game, "Recce", (replace(Force(*force), picks=(pick,)),), year=1942)
    return reverse("lists:keep", args=[ArmyListFactory(owner=client.player, army=army).pk, pick.uid])


def offered(client, url):
    return [label for _, label in client.get(url).context["form"].fields["game"].choices]


def test_the_builder_links_to_the_page(guest):
    url = written_in(guest)
    builder, uid = url.rstrip("/").split("keep/")
    assert f'href="{url}"' in guest.get(builder, {"open": uid}).text


def test_a_player_with_no_game_gets_a_copy_that_has_all_they_typed(guest):
    url = written_in(guest)
    assert offered(guest, url) == ["A new copy of Battlefield Evolution: World at War"]
    assert "<b>" not in guest.get(url).text
    response = guest.post(url, {"game": NEW})
    game = guest.player.games.get()
    assert response.url == reverse("editor:edit", args=[game.handle, "units", "jeep-b"])
    pack = draft_as_pack(game)
    unit = pack.units[-1]
    assert (unit.name, unit.troop_type, unit.factions) == ("Jeep <b>", "support", ["us-army"])
    assert (unit.cost, unit.in_service, unit.text) == (35, 1941, "Carries a radio.")
    assert {name: value for row in unit.models[0].profiles for name, value in row.stats.items()} == JEEP.stats
    assert [each.weapon for each in unit.models[0].weapons] == ["mg", "carbine"]
    assert (pack.weapons[-1].stats, pack.weapons[-1].traits) == ({"Range": '18"'}, ["Auto", "Light"])
    assert guest.player.lists.get().version == 1
    army = Army(game.slug, forces=(Force("us-army", picks=(Pick("jeep-b"),)),))
    assert evaluate_army(rulebook_of(publish_draft(game)), army).total == 35


def test_the_players_copy_comes_first_and_saving_twice_adds_one_unit(guest):
    GameFactory(owner=guest.player, pack=packs()["ae-wwii"].model_copy(update={"id": "other"}))
    copy = own_games.copy_game(Game.objects.get(slug="world-at-war"), guest.player.pk, "Club War")
    url = written_in(guest)
    assert offered(guest, url) == ["Club War", "AE-WWII"]
    assert guest.post(url, {"game": copy.handle}).url == guest.post(url, {"game": copy.handle}).url
    assert [unit.id for unit in draft_as_pack(copy).units] == ["m12-longstreet", "jeep-b"]


def test_a_game_with_no_costs_keeps_the_cost_as_a_note(guest):
    game = GameFactory(owner=guest.player, pack=packs()["ae-wwii"].model_copy(update={"id": "other"}))
    guest.post(written_in(guest), {"game": game.handle})
    assert draft_as_pack(game).units[-1].text == "Carries a radio.\nCost: 35"


def test_a_unit_from_a_battlescribe_list_starts_a_game_with_names_for_ids(guest):
    system = {
        "costTypes": [{"id": "c1", "name": "pts"}],
        "categoryEntries": [{"id": "a1b2", "name": "Fast Attack"}],
        "forceEntries": [{"id": "patrol", "name": "Patrol"}],
    }
    (upload,) = import_battlescribe(files(system, {"name": "Rovers"}), "the test's data")
    url = written_in(guest, replace(JEEP, category="a1b2"), upload.game.slug, ("faction-1", "patrol"))
    guest.post(url, {"game": NEW})
    pack = draft_as_pack(guest.player.games.get())
    assert (pack.name, pack.costs[0].name) == ("Test Game (my units)", "pts")
    assert (pack.units[0].factions, pack.units[0].troop_type) == (["rovers"], "fast-attack")


def test_a_game_made_private_is_copied_only_as_the_list_knows_it(guest):
    theirs = GameFactory(visibility="link")
    url = written_in(guest, game="club-war")
    Game.objects.filter(pk=theirs.pk).update(visibility="private", summary="Secret plans")
    publish_draft(Game.objects.get(pk=theirs.pk))
    guest.post(url, {"game": NEW})
    assert guest.player.games.get().summary == packs()["world-at-war"].summary


def test_a_unit_that_a_game_cannot_hold_says_why_and_makes_no_game(guest):
    response = guest.post(written_in(guest, replace(JEEP, name="J" * 150)), {"game": NEW})
    assert "name: this may have at most 120 characters" in text_of(response)
    assert not guest.player.games.exists()


@pytest.mark.parametrize("whose", ["bundled", "another player’s"])
def test_a_unit_goes_only_into_the_players_own_game(guest, whose):
    game = Game.objects.get(slug="world-at-war") if whose == "bundled" else GameFactory(visibility="link")
    assert guest.post(written_in(guest), {"game": game.handle}).status_code == 400
    assert game.units.count() == 1


def test_a_stranger_finds_nothing(guest, stranger):
    url = written_in(guest)
    assert stranger.get(url).status_code == stranger.post(url, {"game": NEW}).status_code == 404


def test_a_unit_that_has_left_the_list_leads_back_to_it(guest):
    response = guest.get(written_in(guest).rstrip("/") + "0/", follow=True)
    assert "no longer in the list" in response.text
