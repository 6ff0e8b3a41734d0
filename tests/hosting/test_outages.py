"""A full disk, and a lost database. test_real_outages.py has both under a real server."""

import sqlite3
from dataclasses import replace
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import OperationalError, connection, transaction
from django.test import Client
from django.utils import timezone

from armybuilder.accounts.models import Player
from armybuilder.accounts.visitors import ACCOUNT_COOKIE
from armybuilder.hosting import health, rates
from armybuilder.hosting.models import Receipt
from armybuilder.hosting.outages import cause_of
from tests.accounts.conftest import PASSWORD, signed_in
from tests.conftest import new_guest
from tests.factories import ArmyListFactory, PlayerFactory
from tests.hosting.conftest import sqlite_only
from tests.hosting.outages import full_disk, lost_database
from tests.hosting.test_responses import assert_is_error_page
from tests.hosting.test_routes import OURS, Owner, send, undone
from tests.shared import LISTS


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(rates, "_unstored", rates._Unstored())
    health.saving.doubt()
    yield
    health.saving.doubt()


def days_later():
    Player.objects.update(last_seen=timezone.now() - timedelta(days=3))


@pytest.mark.slow
def test_with_a_full_disk_every_page_answers_as_it_did(site):
    owner = Owner()
    owner.player.games.update(visibility="link")
    asked = [(owner.client, name, parts) for name, parts in OURS if name != "health"]
    # Opening another player's game is noted in an account.
    others = (new_guest(), signed_in(PlayerFactory()))
    asked += [(client, *route) for client in others for route in OURS if route[0].startswith("catalog:")]
    days_later()
    for client, name, parts in asked:
        address = owner.address(name, parts)
        with full_disk():
            status = send(client, "get", address, {}).status_code
        if status != 200:
            with undone():
                assert status == send(client, "get", address, {}).status_code, name
    with full_disk():
        cards = owner.client.get(f"{owner.list.get_absolute_url()}sheet.pdf?layout=cards")
    assert cards.content.startswith(b"%PDF")


@pytest.mark.slow
def test_with_no_database_no_page_fails_or_signs_anyone_out(site):
    owner = Owner()
    owner.client.get("/")
    owner.client.raise_request_exception = False
    addresses = [owner.address(name, parts) for name, parts in OURS]
    with lost_database():
        for address in addresses:
            response = send(owner.client, "get", address)
            assert response.status_code in (200, 405, 503), address
            assert not {"sessionid", ACCOUNT_COOKIE} & set(response.cookies), address


def test_a_player_last_seen_days_ago_reads_and_downloads(site):
    member = signed_in(PlayerFactory())
    home = ArmyListFactory(owner=member.player).get_absolute_url()
    days_later()
    with full_disk():
        assert [member.get(path).status_code for path in ("/lists/", f"{home}list.yaml")] == [200, 200]


def test_a_sign_in_still_ends(site):
    elsewhere, here = signed_in(PlayerFactory()), signed_in(PlayerFactory())
    Player.objects.filter(pk=elsewhere.player.pk).update(password="another")
    with full_disk():
        assert "Sign in" in elsewhere.get("/lists/").text
        here.post("/accounts/sign-out/", {"form-key": "a"})
    assert [client.cookies["sessionid"].value for client in (elsewhere, here)] == ["", ""]


def test_a_rate_holds_before_during_and_after(guest, monkeypatch):
    monkeypatch.setattr(rates, "PERIOD", 10**9)
    monkeypatch.setattr(rates, "RATES", [replace(rate, per_player=3) for rate in rates.RATES])
    address = f"{ArmyListFactory(owner=guest.player).get_absolute_url()}list.yaml"
    assert guest.get(address).status_code == 200
    with full_disk():
        assert [guest.get(address).status_code for _ in range(3)] == [200, 200, 429]
    assert guest.get(address).status_code == 429


@pytest.mark.parametrize("outage", [full_disk, lost_database])
def test_an_edit_is_asked_to_wait_and_then_goes_through_once(guest, outage):
    army_list = ArmyListFactory(owner=guest.player)
    edit = (f"{army_list.get_absolute_url()}edit/settings", {"name": "New", "tab": "a", "turn": 1, "seen": 1})
    guest.raise_request_exception = False
    with outage():
        refused = guest.post(*edit, headers={"HX-Request": "true"})
    assert_is_error_page(refused, 503, "The server could not save that")
    assert refused["Retry-After"] == "15"
    assert [guest.post(*edit, headers={"HX-Request": "true"})["List-Version"] for _ in range(2)] == ["2", "2"]


def test_a_form_is_kept_in_the_page_that_says_so(guest):
    text = (LISTS / "mixed-troop.yaml").read_text("utf-8") + "# <b>\"'&"
    guest.raise_request_exception = False
    with full_disk():
        refused = guest.post("/lists/import/", {"text": text, "form-key": "a"})
    assert_is_error_page(refused, 503, "What you sent is kept in this page")
    again = {each["name"]: each["value"] for each in BeautifulSoup(refused.text, "lxml").select("form input")}
    assert again["text"] == text
    assert [guest.post("/lists/import/", again).status_code for _ in range(2)] == [302, 302]
    assert guest.player.lists.count() == 1


def test_a_password_is_never_put_in_a_page(site):
    form = {"username": PlayerFactory().username, "password": PASSWORD, "form-key": "a"}
    with full_disk():
        refused = Client(raise_request_exception=False).post("/accounts/sign-in/", form)
    assert_is_error_page(refused, 503, "let your browser send the form again")
    assert PASSWORD not in refused.text


def test_health_tells_reading_from_writing(client, site):
    def answers():
        health.saving.doubt()
        return [(each.status_code, each.text) for each in map(client.get, ("/healthz", "/healthz?reading"))]

    with full_disk():
        assert answers() == [(503, "read-only: nothing can be saved"), (200, "ok")]
    with lost_database():
        assert answers() == [(503, "not ready")] * 2
    assert answers() == [(200, "ok")] * 2
    assert not Receipt.objects.exists()


def test_health_seldom_writes(client, site, django_assert_num_queries, monkeypatch):
    monkeypatch.setitem(health._TRUSTED_FOR, True, 3600)
    client.get("/healthz")
    with django_assert_num_queries(1):
        client.get("/healthz")


@sqlite_only
def test_sqlites_own_errors_are_told_apart(db):
    with pytest.raises(OperationalError) as wrong, transaction.atomic():
        connection.cursor().execute("SELECT nothing_of_the_kind")
    assert cause_of(wrong.value) == ""
    small = sqlite3.connect(":memory:")
    small.execute("PRAGMA max_page_count = 1")
    with pytest.raises(OperationalError) as full, connection.wrap_database_errors:
        small.execute("CREATE TABLE too_much (a)")
    small.close()
    assert cause_of(full.value) == "the database cannot be used: database or disk is full"


@pytest.mark.parametrize("outage", [full_disk, lost_database])
@pytest.mark.parametrize("command", ["import", "tidy"])
def test_a_command_gives_one_line(program, outage, command, tmp_path):
    sheet = tmp_path / "units.csv"
    sheet.write_text("Faction,Unit,Cost\nReds,Scout,5\n", "utf-8")
    with outage():
        done = program(command, *([sheet, "--game", "club"] if command == "import" else []))
    assert done.returncode == 2
    [line] = done.stderr.splitlines()
    assert line.startswith(f"{command} stopped, as the database cannot be used: ")
