from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.accounts.visitors import COOKIE
from armybuilder.lists.models import ArmyList
from catalog.formats.list_files import LARGEST_LIST_FILE
from tests.games import example
from tests.shared import LISTS

TROOP = (LISTS / "mixed-troop.yaml").read_bytes()


def upload(client, data):
    return client.post("/lists/import/", {"file": SimpleUploadedFile("troop.yaml", data)}, follow=True)


@pytest.mark.parametrize(
    ("game", "asked"),
    [
        ("world-at-war", ["name", "faction", "limit", "year"]),
        ("ae-wwii", ["name", "faction", "type", "scenario"]),
    ],
)
def test_a_new_list_asks_only_what_its_game_needs(site, client, game, asked):
    form = client.get(f"/lists/new/{game}/").context["form"]

    assert [field.name for field in form.visible_fields()] == asked


def test_a_visitors_first_list_is_tied_to_a_long_lived_cookie(site, client):
    response = client.post("/lists/new/world-at-war/", {"faction": "us-army", "limit": "500", "year": "1942"})

    cookie = response.cookies[COOKIE]
    assert cookie["httponly"]
    assert cookie["max-age"] >= 365 * 24 * 3600
    assert "0 / 500 points" in client.get(response.url).content.decode()
    assert Client().get(response.url).status_code == 404


def test_a_form_that_is_sent_twice_makes_one_list(guest):
    fields = {"faction": "us-army", "list_id": uuid4()}

    first, second = (guest.post("/lists/new/world-at-war/", fields) for _ in range(2))

    assert first.url == second.url
    assert ArmyList.objects.count() == 1


def test_a_form_cannot_take_over_someone_elses_list(troop, stranger):
    stranger.post("/lists/new/world-at-war/", {"faction": "us-army", "list_id": troop.list.pk})

    assert troop.army == example("mixed-troop")
    assert troop.list.owner == troop.client.player


def test_a_bad_form_comes_back_as_it_was_typed(guest):
    response = guest.post("/lists/new/world-at-war/", {"faction": "us-army", "year": "x", "name": "Kept"})

    assert response.status_code == 400
    assert 'value="Kept"' in response.content.decode()
    assert not ArmyList.objects.exists()


def test_a_unit_from_the_catalog_starts_a_list_where_there_is_none(guest):
    form_url = guest.get("/lists/add-to/world-at-war/?unit=m12-longstreet").url

    guest.post(form_url, {"faction": "us-army"})

    assert ArmyList.objects.get().total == 110


def test_a_unit_from_the_catalog_is_offered_to_the_lists_of_its_game(guest, troop, sappers):
    places = guest.get("/lists/add-to/world-at-war/?unit=m12-longstreet").context["places"]

    assert [place["list"] for place in places] == [troop.list]


def test_a_list_file_comes_in_as_a_file_or_as_pasted_text(guest):
    upload(guest, TROOP)
    guest.post("/lists/import/", {"text": TROOP.decode().replace("\n", "\r\n")})

    assert [each.newest().army for each in ArmyList.objects.all()] == [example("mixed-troop")] * 2


def test_a_revision_that_is_not_installed_gives_a_note_and_the_newest(guest):
    page = upload(guest, TROOP + b"revision: 0123456789abcdef\n").content.decode()

    assert "data revision 01234567, which is not installed" in page
    assert "475 / 500" in page


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TROOP.replace(b"world-at-war", b"chess"), "the game “chess” is not installed"),
        (TROOP.replace(b"format: 1", b"format: 9"), "list format 9 is not known"),
        (TROOP + b"#" * LARGEST_LIST_FILE, "at most"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "this is not a text file"),
    ],
    ids=["game", "format", "size", "picture"],
)
def test_a_bad_file_gets_its_cause_and_changes_nothing(guest, data, cause):
    response = upload(guest, data)

    assert response.status_code == 400
    assert response.context["error"].startswith("troop.yaml")
    assert cause in response.context["error"]
    assert not ArmyList.objects.exists()
