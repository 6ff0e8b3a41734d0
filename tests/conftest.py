import hashlib
import os
import secrets
import subprocess
import sys

import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from armybuilder.accounts.visitors import COOKIE
from catalog.games.publishing import load_bundled_games
from catalog.models import Game
from tests.factories import PlayerFactory
from tests.shared import ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if item.path.is_relative_to(ROOT / "tests" / "browser"):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        load_bundled_games()


@pytest.fixture
def site(db):
    """A database with the bundled games. A test that ran a live server leaves none behind."""
    if not Game.objects.exists():
        load_bundled_games()


def new_guest():
    """A client with a guest's cookie. Its `player` owns what the client makes."""
    client, token = Client(), secrets.token_urlsafe(32)
    client.cookies[COOKIE] = token
    client.player = PlayerFactory(
        email="", password=None, guest_key=hashlib.sha256(token.encode()).hexdigest()
    )
    return client


@pytest.fixture
def guest(site):
    return new_guest()


@pytest.fixture
def stranger(site):
    return new_guest()


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def program(shared_home):
    """Runs the real `armybuilder` program. A test that changes its data passes a `home` of its own."""

    def run(*arguments, home=shared_home, text=True, **variables):
        environment = {
            k: v for k, v in os.environ.items() if k not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
        }
        environment |= {"ARMYBUILDER_HOME": str(home), **variables}
        command = [sys.executable, "-m", "armybuilder", *map(str, arguments)]
        return subprocess.run(
            command, env=environment, capture_output=True, text=text, timeout=300, check=False
        )

    run("manage", "version")  # The first run says that it sets the folder up.
    return run
