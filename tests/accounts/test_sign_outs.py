from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from armybuilder.accounts import belongings
from armybuilder.collection.models import Holding
from tests.accounts.conftest import PASSWORD
from tests.accounts.test_signing import sign_in
from tests.collection.games import PAGE
from tests.factories import ArmyListFactory
from tests.hosting.forms import Form, shown

TOLD = "You were signed out"


def change_password(client):
    client.player.set_password("another long one")
    client.player.save()


def expire(client):
    Session.objects.update(expire_date=timezone.now() - timedelta(days=1))


def delete_account(client):
    belongings.remove(client.player)


@pytest.mark.parametrize("cause", [change_password, expire, delete_account])
def test_the_next_page_says_so_once_even_if_an_edit_came_first(member, cause):
    url = ArmyListFactory(owner=member.player).get_absolute_url()
    member.get("/lists/")
    cause(member)

    member.post(f"{url}edit/undo", headers={"HX-Request": "true"})
    member.get(f"{url}sheet/", headers={"Accept": "*/*"})
    assert TOLD in member.get(url).text
    assert TOLD not in member.get("/lists/").text


def test_a_count_on_a_page_from_before_is_refused_and_goes_to_no_guest(member):
    form = Form(member, f"{PAGE}?unit=sluice-guard", "+5 owned")
    expire(member)
    assert "Not saved, since you were signed out" in shown(member, form.send(member))
    assert not Holding.objects.exists()


def test_a_player_is_told_even_when_the_browser_has_dropped_the_expired_cookie(member):
    member.get("/lists/")
    del member.cookies["sessionid"]
    assert TOLD in member.get("/accounts/", follow=True).text


def test_a_player_who_signs_in_again_at_once_needs_no_notice(member):
    member.get("/lists/")
    expire(member)
    sign_in(member)
    assert TOLD not in member.get("/lists/").text


@pytest.mark.parametrize("path", ["/accounts/sign-out/", "/accounts/delete/", "/accounts/password/"])
def test_what_a_player_does_on_this_device_is_no_news(member, path):
    member.get("/lists/")
    new = {"new_password1": "another long one", "new_password2": "another long one"}
    page = member.post(path, {"password": PASSWORD, "old_password": PASSWORD, **new}, follow=True)
    assert page.redirect_chain
    assert TOLD not in page.text
