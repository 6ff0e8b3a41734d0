import secrets
from dataclasses import replace

import pytest
from axes.models import AccessAttempt
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.test import Client

from armybuilder.accounts.models import Player
from armybuilder.events.models import Entry, Event
from armybuilder.hosting.models import Receipt
from armybuilder.hosting.tidying import tidy
from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from catalog.games.publishing import freeze_draft, publish_draft
from catalog.models import Game
from tests.accounts.conftest import PASSWORD, signed_in
from tests.factories import (
    ArmyListFactory,
    BookFactory,
    EntryFactory,
    EventFactory,
    GameFactory,
    PlayerFactory,
)
from tests.games import example
from tests.hosting.rows import row_counts


def list_on(game, owner, revision=None):
    army = replace(example("mixed-troop"), game=game.slug)
    return ArmyListFactory(owner=owner, army=army, revision=revision or game.current)


def test_deleting_an_account_leaves_no_row_of_it(site):
    before = row_counts()
    member = signed_in(PlayerFactory())
    army_list = list_on(BookFactory(game__owner=member.player).game, member.player)
    link = writer.share(army_list, frozen=True)
    writer.move_to_bin(ArmyListFactory(owner=member.player))

    response = member.post("/accounts/delete/", {"password": PASSWORD})
    assert response["Clear-Site-Data"] == '"cache", "storage"'
    assert row_counts() | {"hosting_tally": 0} == before
    assert member.get(link.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("form", [{}, {"password": "wrong"}])
def test_deleting_an_account_needs_its_password(member, form):
    ArmyListFactory(owner=member.player)
    assert "Clear-Site-Data" not in member.post("/accounts/delete/", form)
    assert member.player.lists.count() == 1


def test_a_guest_can_delete_everything_of_theirs_alone(guest, stranger):
    ArmyListFactory(owner=guest.player)
    others = ArmyListFactory(owner=stranger.player)
    assert "1 list, with all history" in guest.get("/accounts/delete/").text
    guest.post("/accounts/delete/")
    assert list(ArmyList.objects.all()) == [others]


@pytest.mark.parametrize("visibility", Game.Visibility.values)
def test_a_game_outlives_its_maker_for_as_long_as_another_players_list_needs_it(member, guest, visibility):
    game = GameFactory(owner=member.player, visibility=visibility)
    game.units.update(name="Never published")
    BookFactory(game=game)
    list_on(game, member.player, freeze_draft(game))
    theirs = list_on(game, guest.player)
    assert "Other people have built lists on Club War" in member.get("/accounts/delete/").text

    member.post("/accounts/delete/", {"password": PASSWORD})
    assert not Player.objects.filter(username="Marta").exists()
    assert (game.units.count(), game.books.count(), game.revisions.count()) == (0, 0, 1)
    assert game not in Game.objects.listed_for(None)
    assert tidy()["Games of deleted players"] == 0
    url = theirs.get_absolute_url()
    assert guest.post(f"{url}edit/settings", {"name": "Still mine"}).status_code == 302
    assert "Still mine" in guest.get(f"{url}sheet/").text

    writer.move_to_bin(theirs)
    writer.destroy(theirs)
    assert tidy()["Games of deleted players"] == 1
    assert list(Player.objects.all()) == [guest.player]
    assert not Game.objects.filter(pk=game.pk).exists()


def test_deleting_a_player_in_the_admin_takes_their_games_too(member):
    list_on(GameFactory(owner=member.player), member.player)
    admin = signed_in(PlayerFactory(is_staff=True, is_superuser=True))
    admin.post(f"/admin/accounts/player/{member.player.pk}/delete/", {"post": "yes"})
    assert list(Player.objects.all()) == [admin.player]
    assert not Game.objects.filter(origin=Game.Origin.PLAYER).exists()


def test_no_record_of_an_accounts_sign_ins_outlives_it(member):
    def send(client, path, **fields):
        return client.post(path, {"form-key": secrets.token_hex(), **fields})

    admin, tablet = signed_in(PlayerFactory(is_staff=True, is_superuser=True)), Client()
    LogEntry.objects.log_actions(admin.player.pk, [member.player], CHANGE)
    send(tablet, "/accounts/sign-in/", username="marta", password=PASSWORD)
    for name in ("MARTA", "marta@example.com", "Piotr"):
        send(Client(), "/accounts/sign-in/", username=name, password="wrong")
    assert (Session.objects.count(), AccessAttempt.objects.count(), Receipt.objects.count()) == (3, 3, 4)

    member.post("/accounts/delete/", {"password": PASSWORD})
    assert Session.objects.get().pk == admin.session.session_key
    assert AccessAttempt.objects.get().username == "piotr"
    assert b"Piotr" in bytes(Receipt.objects.get().body)
    assert LogEntry.objects.get().object_repr == "A deleted player"


def test_an_entry_stays_without_its_name_and_the_player_is_told_first(member):
    entry = EntryFactory(event__name="Winter Walkers", player=member.player, player_name="Marta K")
    page = " ".join(member.get("/accounts/delete/").text.split())
    assert "Your name is removed from your entry to Winter Walkers." in page

    member.post("/accounts/delete/", {"password": PASSWORD})
    left = Entry.objects.get()
    assert (left.player, left.player_name, left.army) == (None, "", entry.army)


def test_an_event_goes_with_its_last_organiser_and_otherwise_keeps_its_game(member, guest):
    game = GameFactory(owner=member.player)
    alone, shared = (
        EventFactory(organiser=member.player, name=name, revision=freeze_draft(game))
        for name in ("Solo", "Duo")
    )
    game.units.update(name="Renamed")
    publish_draft(game)
    shared.organisers.create(player=guest.player)
    EntryFactory(event=alone, army=replace(example("mixed-troop"), game=game.slug))
    page = " ".join(member.get("/accounts/delete/").text.split())
    assert "1 game and 1 event, with all history" in page
    assert "Solo</a>, with 1 list" in page
    assert "The other organisers keep Duo." in page

    member.post("/accounts/delete/", {"password": PASSWORD})
    assert tidy()["Games of deleted players"] == 0
    assert Event.objects.get().revision == shared.revision
    guest.post("/accounts/delete/")
    assert tidy()["Games of deleted players"] == 1
