import pytest

from armybuilder.accounts.models import Player
from armybuilder.collection.models import Collection
from catalog.games.own_games import delete_game
from catalog.games.publishing import publish_pack
from catalog.models import Game
from tests.collection.games import GAME, PAGE, counts, lines, step
from tests.factories import GameFactory
from tests.games import packs
from tests.hosting.forms import Form, browser, shown


def test_a_newcomer_with_no_script_adds_a_unit_from_its_page(site):
    tab, unit = browser(), f"/games/{GAME}/units/sluice-guard/"
    assert f'href="{PAGE}?unit=sluice-guard#finder"' in tab.get(unit).text
    assert "Choose a game" in tab.get("/collection/").text
    assert not Player.objects.exists()

    Form(tab, f"{PAGE}?unit=sluice-guard", "+5 owned").send(tab)
    page = shown(tab, Form(tab, PAGE, "One more painted", owned="20").send(tab))
    assert "Owned: 20 models Painted: 1 model" in page
    assert lines(tab, "/collection/") == {"Sluice Guard": (20, 1)}
    assert "I own 20<" in tab.get(unit).text


def test_steps_are_taken_in_order_and_within_bounds(guest):
    def after(*steps):
        answer = step(guest, "sluice-guard", *steps).json()
        return answer["owned"], answer["painted"]

    assert after("owned-1", "owned+1", "owned+5", "painted=9") == (6, 6)
    assert after("owned-2") == (4, 4)
    assert after("owned=9999", "owned+1") == (9999, 4)
    assert after("owned=0") == (0, 0)
    assert not Collection.objects.exists()


@pytest.mark.parametrize("bad", [["owned=10000"], ["owned=²"], ["lost+1"], ["owned+1"] * 201])
def test_a_bad_step_changes_nothing(guest, bad):
    assert step(guest, "sluice-guard", "owned+1", *bad).status_code == 400
    assert counts(guest.player) == {}


def test_search_finds_a_unit_by_a_slip_or_its_models_and_offers_no_order(guest):
    assert list(lines(guest, f"{PAGE}?q=sluise+guard")) == ["Sluice Guard"]
    assert "Sluice Guard" in lines(guest, f"{PAGE}?q=gateman")
    assert lines(guest, f"{PAGE}?q=sea+fog") == {}


@pytest.fixture
def own_game(guest):
    return GameFactory(owner=guest.player, pack=packs()["world-at-war"].model_copy(update={"id": "club"}))


def test_a_unit_that_an_update_loses_is_shown_and_can_be_given_to_another(guest, own_game):
    page, pack = f"/collection/games/{own_game.handle}/", packs()["world-at-war"]
    [old] = pack.units
    step(guest, old.id, "owned=3", "painted=2", page=page)
    new = old.model_copy(update={"id": "strider", "name": "Strider"})
    publish_pack(own_game, pack.model_copy(update={"id": "club", "units": [new], "limits": []}))

    assert lines(guest, page) == {old.name: (3, 2)}
    [row] = guest.get(page).context["listing"].rows
    assert row.heading == "Not in the game’s data"
    step(guest, "strider", "owned=1", page=page)
    Form(guest, f"{page}change/?{row.query}", "Save", becomes="strider").send(guest)
    assert counts(guest.player) == {"Strider": (4, 2)}


def test_a_count_follows_a_new_name_and_then_a_new_id(guest, own_game):
    page, pack = f"/collection/games/{own_game.handle}/", packs()["world-at-war"]
    [unit] = pack.units
    step(guest, unit.id, "owned=3", "painted=2", page=page)
    for change in ({"name": "Strider"}, {"id": "strider"}):
        unit = unit.model_copy(update=change)
        publish_pack(own_game, pack.model_copy(update={"id": "club", "units": [unit], "limits": []}))
        [row] = guest.get(page).context["listing"].rows
        assert (row.line.unit.key, row.line.unit.name, row.line.owned) == (unit.id, "Strider", 3)
        step(guest, "", "owned=0", name="Another", page=page)


def test_deleting_a_game_keeps_its_counts_and_says_so(guest, own_game):
    step(guest, "m12-longstreet", "owned=3", page=f"/collection/games/{own_game.handle}/")
    assert "in a collection, yours or another player’s, are kept" in (
        guest.get(f"/editor/games/{own_game.handle}/delete/").text
    )
    delete_game(own_game)
    assert "Longstreet" in guest.get("/collection/").text
    assert "Longstreet" in guest.get(f"/collection/{Collection.objects.get().pk}/collection.csv").text

    Form(guest, "/collection/", "Move", game="world-at-war").send(guest)
    assert Collection.objects.get().game.slug == "world-at-war"
    assert list(lines(guest, "/collection/").values()) == [(3, 0)]


def test_a_game_that_is_made_private_shows_only_what_the_player_had_seen(stranger, own_game):
    Game.objects.filter(pk=own_game.pk).update(visibility="link")
    step(stranger, "m12-longstreet", "owned=3", page=f"/collection/games/{own_game.handle}/")
    Game.objects.filter(pk=own_game.pk).update(visibility="private", name="Secret project")
    page = stranger.get("/collection/").text
    assert "Longstreet" in page
    assert "Secret project" not in page
