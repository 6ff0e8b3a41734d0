from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from armybuilder.accounts.forms import SignUpForm
from armybuilder.accounts.models import Player
from armybuilder.collection.models import Holding
from armybuilder.collection.writer import take_in
from armybuilder.lists import writer
from armybuilder.lists.tags import set_tags
from tests.accounts.conftest import PASSWORD
from tests.factories import ArmyListFactory, EntryFactory, EventFactory, GameFactory, PlayerFactory


def sign_up(client, name="Piotr", password=PASSWORD, **more):
    return client.post(
        "/accounts/sign-up/", {"username": name, "password1": password, "password2": password, **more}
    )


def sign_in(client, name="Marta", password=PASSWORD, path="/accounts/sign-in/", **request):
    return client.post(path, {"username": name, "password": password}, **request)


def is_signed_in(client):
    return "_auth_user_id" in client.session


@pytest.mark.parametrize("way", ["sign-up", "sign-in", "admin"])
def test_every_way_in_brings_the_guests_lists_bin_and_games_along(guest, stranger, way):
    army_list, binned = ArmyListFactory.create_batch(2, owner=guest.player)
    writer.move_to_bin(binned)
    game, others = GameFactory(owner=guest.player), ArmyListFactory(owner=stranger.player)
    if way == "sign-up":
        sign_up(guest)
    else:
        PlayerFactory(username="Piotr", is_staff=True)
        sign_in(guest, "Piotr", path="/admin/login/" if way == "admin" else "/accounts/sign-in/")

    account = Player.objects.get(username="Piotr")
    assert set(account.lists.all()) == {army_list, binned}
    assert list(account.games.all()) == [game]
    assert list(stranger.player.lists.all()) == [others]
    assert "now has the 2 lists and 1 game from this browser" in guest.get("/lists/").text


def test_signing_in_brings_events_entries_collections_and_tags_along(guest, member):
    event, entry = EventFactory(organiser=guest.player), EntryFactory(player=guest.player)
    take_in(guest.player.pk, None, "gone", "Gone", [Holding(name="Riflemen", owned=9)])
    set_tags(ArmyListFactory(owner=guest.player), ["league"])
    assert "1 collection, 1 event and 1 entry to an event in this" in guest.get("/accounts/sign-in/").text
    sign_in(guest)

    account = member.player
    assert event.is_organised_by(account.pk)
    assert account.entries.get() == entry
    assert account.collections.get().holdings.get().owned == 9
    assert account.lists.get().tags.get().name == "league"


def test_signing_in_adds_to_what_the_account_has_even_a_game_with_the_same_id(guest, member):
    for owner in (guest.player, member.player):
        ArmyListFactory(owner=owner)
        GameFactory(owner=owner)
    sign_in(guest)
    assert (member.player.lists.count(), member.player.games.count()) == (2, 2)


def test_signing_in_as_someone_else_takes_nothing_from_the_first_account(member):
    army_list, other = ArmyListFactory(owner=member.player), PlayerFactory()
    sign_in(member, other.username)
    assert member.get(army_list.get_absolute_url()).status_code == 404
    assert list(member.player.lists.all()) == [army_list]


def test_a_wrong_password_moves_nothing(guest, member):
    ArmyListFactory(owner=guest.player)
    assert "do not match" in sign_in(guest, password="wrong").text
    assert guest.player.lists.count() == 1


@pytest.mark.parametrize("path", ["/accounts/sign-out/", "/admin/logout/"])
def test_signing_out_clears_the_browser_and_ends_its_access(guest, path):
    army_list = ArmyListFactory(owner=guest.player)
    sign_up(guest)
    old_session = guest.cookies["sessionid"].value
    assert guest.get(path).status_code == 405
    assert guest.get(army_list.get_absolute_url()).status_code == 200

    assert guest.post(path)["Clear-Site-Data"] == '"cache", "storage"'
    assert guest.get(army_list.get_absolute_url()).status_code == 404
    guest.cookies["sessionid"] = old_session
    assert guest.get(army_list.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("name", ["Marta", "Ольга", "Émile+1.a@b-c_d", "Straße", "Οδυσσεύς"])
def test_the_case_of_a_username_does_not_matter(client, site, name):
    PlayerFactory(username=name)
    assert "That username is taken" in sign_up(client, name.upper()).text
    sign_in(client, name.lower())
    assert is_signed_in(client)


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("Piotr", "short", "too short"),
        ("Piotr", "password1", "too common"),
        ("guest:1", PASSWORD, "valid username"),
        ("<b>", PASSWORD, "valid username"),
        ("p" * 151, PASSWORD, "at most 150"),
    ],
)
def test_a_bad_sign_up_says_why_and_makes_no_account(client, site, name, password, cause):
    assert cause in sign_up(client, name, password).text
    assert not Player.objects.exists()


def test_a_weak_password_gets_one_reason_beside_its_own_field(client, site):
    errors = sign_up(client, "Piotr", "123").context["form"].errors
    assert errors == {"password1": ["This password is too short. It must contain at least 8 characters."]}


def test_a_name_taken_during_a_sign_up_is_refused_in_words(client, site, monkeypatch):
    save = SignUpForm.save
    monkeypatch.setattr(SignUpForm, "save", lambda *a, **k: PlayerFactory(username="Piotr") and save(*a, **k))
    assert "taken a moment ago" in sign_up(client).text


def test_a_guest_cannot_be_signed_in_as(client, guest):
    sign_in(client, guest.player.username, guest.player.password)
    assert not is_signed_in(client)


@pytest.mark.parametrize(
    ("asked", "reached"), [("/search/", "/search/"), ("//elsewhere.example/", "/lists/")]
)
def test_signing_up_or_in_returns_only_to_a_page_of_this_site(member, asked, reached):
    assert sign_up(Client(), next=asked).url == reached
    assert sign_in(Client(), path=f"/accounts/sign-in/?next={asked}").url == reached


def fail_ten_times(**request):
    return [sign_in(Client(), name, "wrong", **request).status_code for name in ["Marta", "mARTA"] * 5]


def test_ten_wrong_passwords_lock_that_name_at_that_address_for_a_while(client, member):
    assert fail_ten_times() == [200] * 9 + [429]
    refused = sign_in(client)
    assert (refused.status_code, refused["Retry-After"]) == (429, "900")
    assert "too many wrong passwords" in refused.text
    assert not is_signed_in(client)

    assert sign_in(Client(), PlayerFactory().username).status_code == 302
    assert sign_in(Client(), REMOTE_ADDR="192.0.2.7").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in(client).status_code == 302


def test_behind_a_proxy_the_lock_follows_the_client_whatever_it_claims(member, settings):
    settings.PROXIES = 1
    fail_ten_times(HTTP_X_FORWARDED_FOR="192.0.2.7")
    assert sign_in(Client(), HTTP_X_FORWARDED_FOR="192.0.2.99, 192.0.2.7").status_code == 429
    assert sign_in(Client(), HTTP_X_FORWARDED_FOR="192.0.2.8").status_code == 302


def test_a_wrong_password_is_not_stored(client, member):
    sign_in(client, password="nearly right")
    assert "nearly" not in str(AccessAttempt.objects.values().get())


def test_using_the_site_keeps_a_player_signed_in(member):
    Player.objects.update(last_seen=timezone.now() - timedelta(days=300))
    Session.objects.update(expire_date=timezone.now() + timedelta(days=65))
    member.get("/lists/")
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)


def test_only_a_guest_is_told_that_their_lists_live_in_a_cookie(guest, member):
    assert "tied to this browser’s cookie" in guest.get("/lists/").text
    assert "cookie" not in member.get("/lists/").text


def test_an_edit_takes_at_most_twelve_queries_when_signed_in(member, django_assert_max_num_queries):
    army_list = ArmyListFactory(owner=member.player)
    Player.objects.update(last_seen=timezone.now() - timedelta(days=3))
    with django_assert_max_num_queries(12):
        response = member.post(
            f"{army_list.get_absolute_url()}edit/settings",
            {"name": "Renamed", "request": "1"},
            headers={"HX-Request": "true"},
        )
    assert response["List-Version"] == "2"
