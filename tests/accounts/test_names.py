"""Names that differ only in case are one name, whatever the database makes of them."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import IntegrityError
from django.test import Client

from armybuilder.accounts.models import Player
from tests.accounts.conftest import signed_in
from tests.accounts.test_signing import sign_in, sign_up
from tests.factories import PlayerFactory


def signs_in_as(name):
    client = Client()
    sign_in(client, name)
    return Player.objects.get(pk=client.session["_auth_user_id"]).username


def test_the_database_itself_refuses_a_second_spelling(site):
    PlayerFactory(username="Ольга")
    with pytest.raises(IntegrityError):
        PlayerFactory(username="ОЛЬГА")


@pytest.mark.parametrize(
    ("typed", "told"),
    # Django's own check comes first, and finds what the database's locale lets it.
    [
        ("ольга", "username is taken|username already exists"),
        ("Ольга", "already exists"),
        ("", "is required"),
    ],
)
def test_the_admin_is_told_that_another_spelling_is_taken(site, typed, told):
    admin = signed_in(PlayerFactory(username="Ольга", is_staff=True, is_superuser=True))
    form = {"username": typed, "usable_password": "false"}
    assert re.search(told, admin.post("/admin/accounts/player/add/", form).text)


def test_twins_from_an_earlier_release_both_keep_their_accounts(site):
    for name in ("Ольга", "ольга"):
        made = Player.objects.filter(pk=PlayerFactory().pk)
        made.update(username=name, folded_username=None, folded_email=None)
    import_module("armybuilder.accounts.migrations.0003_folded_names").fold_names(apps, None)

    assert [signs_in_as(name) for name in ("Ольга", "ольга", "ОЛЬГА")] == ["Ольга", "ольга", "Ольга"]
    younger = Player.objects.get(username="ольга")
    younger.full_clean()
    younger.save()
    Player.objects.get(username="Ольга").delete()
    assert signs_in_as("ОЛЬГА") == "ольга"
    assert "That username is taken" in sign_up(Client(), "Ольга").text
