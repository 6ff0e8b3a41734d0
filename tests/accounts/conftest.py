import pytest
from django.test import Client

from tests.factories import PlayerFactory

PASSWORD = "a long password"


def signed_in(player):
    client = Client()
    client.force_login(player)
    client.player = player
    return client


@pytest.fixture
def member(site):
    """A client that is signed in as its `player`."""
    return signed_in(PlayerFactory(username="Marta", email="marta@example.com"))


@pytest.fixture
def sends_email(settings):
    settings.SENDS_EMAIL = True
    settings.PUBLIC_URL = "https://lists.example.org"
