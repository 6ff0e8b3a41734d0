import pytest

from tests.lists.tabs import Tab


@pytest.fixture
def troop(guest):
    return Tab(guest, "mixed-troop")


@pytest.fixture
def sappers(guest):
    return Tab(guest, "veteran-sappers")
