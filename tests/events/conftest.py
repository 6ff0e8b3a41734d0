import pytest

from tests.factories import EntryFactory, EventFactory
from tests.hosting.forms import browser


@pytest.fixture
def tab(guest):
    """The organiser's browser."""
    tab = browser(guest.cookies)
    tab.player = guest.player
    return tab


@pytest.fixture
def event(tab):
    return EventFactory(organiser=tab.player)


@pytest.fixture
def entry(event):
    return EntryFactory(event=event, player_name="Marta")
