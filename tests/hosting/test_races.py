"""A double click sends one request twice at once. SQLite takes them in turn, and PostgreSQL does not."""

import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace
from decimal import Decimal
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client

from armybuilder.accounts.models import Player
from armybuilder.lists.models import ArmyList, ShareLink
from catalog.games import rewriting
from catalog.games.drafts import draft_as_pack
from catalog.games.publishing import load_bundled_games
from tests.accounts.conftest import PASSWORD
from tests.catalog.editor.big_changes import wide_game
from tests.conftest import new_guest
from tests.factories import ArmyListFactory, GameFactory
from tests.games import example
from tests.hosting.forms import Form

CLICKS = 4


@pytest.fixture
def guest(transactional_db):
    load_bundled_games()
    return new_guest()


def at_once(client, path, form=None):
    """The status of each. The test client raises whatever a view raises."""
    start = threading.Barrier(CLICKS)

    def click(_):
        tab = Client()
        tab.cookies = deepcopy(client.cookies)
        try:
            connection.ensure_connection()
            start.wait()
            return tab.post(path, form).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(CLICKS) as pool:
        return list(pool.map(click, range(CLICKS)))


def test_a_newcomers_first_list_is_made_once(guest):
    newcomer = Client()
    newcomer.get("/")
    form = {"faction": "red-army", "type": "infantry", "list_id": uuid4()}
    assert at_once(newcomer, "/lists/new/ae-wwii/", form) == [302] * CLICKS
    assert (ArmyList.objects.count(), Player.objects.exclude(pk=guest.player.pk).count()) == (1, 1)


def test_a_list_is_shared_once(guest):
    path = f"{ArmyListFactory(owner=guest.player).get_absolute_url()}share/"
    assert at_once(guest, path) + at_once(guest, path, {"frozen": 1}) == [302] * 2 * CLICKS
    assert ShareLink.objects.count() == 2


def test_one_account_is_made_and_it_has_the_guests_list(guest):
    army_list = ArmyListFactory(owner=guest.player)
    form = {"username": "marta", "password1": PASSWORD, "password2": PASSWORD}
    assert at_once(guest, "/accounts/sign-up/", form).count(302) == 1
    assert Player.objects.get(username="marta").lists.get() == army_list


def test_a_guest_is_deleted_once(guest):
    ArmyListFactory(owner=guest.player)
    GameFactory(owner=guest.player)
    assert at_once(guest, "/accounts/delete/") == [302] * CLICKS
    assert not Player.objects.exists()


def test_a_draft_is_published_once(guest):
    game = GameFactory(owner=guest.player)
    game.units.update(name="Renamed")
    path = f"/editor/games/{game.handle}/publish/"
    at_once(guest, path, {"seen": draft_as_pack(game).content_hash()})
    assert game.revisions.count() == 2


def test_copies_of_a_game_never_share_an_id(guest):
    at_once(guest, "/editor/games/ae-wwii/copy/", {"name": "Club rules"})
    ids = list(guest.player.games.values_list("slug", flat=True))
    assert len(ids) == len(set(ids)) > 0


def test_a_saved_list_keeps_the_order_of_what_the_player_typed(site):
    """PostgreSQL's own JSON type sorts an object's keys."""
    limits = {"supply points": Decimal(5), "points": Decimal(500)}
    army_list = ArmyListFactory(army=replace(example("mixed-troop"), limits=limits))
    assert list(army_list.newest().army.limits) == list(limits)


@pytest.mark.slow
@pytest.mark.parametrize("most_rows", [0, 500])
def test_every_saved_edit_of_a_draft_stays_when_tabs_save_at_once(guest, monkeypatch, most_rows):
    game = GameFactory(owner=guest.player, pack=wide_game(10))
    monkeypatch.setattr(rewriting, "MOST_ROWS_WRITTEN", most_rows)
    monkeypatch.setattr(rewriting, "MOST_ROWS_READ", most_rows)

    def save(unit):
        tab = Client()
        tab.cookies = deepcopy(guest.cookies)
        try:
            form = Form(tab, f"/editor/games/{game.handle}/edit/units/{unit}/", "Save", name="Saved")
            return any(form.send(tab).status_code == 302 for _ in range(CLICKS))
        finally:
            connection.close()

    units = [f"u{number}" for number in range(CLICKS)]
    with ThreadPoolExecutor(CLICKS) as pool:
        assert all(pool.map(save, units))
    assert [unit.id for unit in draft_as_pack(game).units if unit.name == "Saved"] == units
