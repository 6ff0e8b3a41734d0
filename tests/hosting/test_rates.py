from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection

from armybuilder.hosting import rates
from armybuilder.hosting.models import Tally
from armybuilder.lists.edits import EDITS
from tests.conftest import new_guest
from tests.factories import ArmyListFactory
from tests.hosting.test_responses import assert_is_error_page


@pytest.fixture
def clock(monkeypatch, site):
    """Allows two requests a player and three an address, at a time that stands still until it is moved."""
    clock = SimpleNamespace(time=datetime(2030, 1, 1, 12, 3, tzinfo=UTC))
    monkeypatch.setattr(rates, "timezone", SimpleNamespace(now=lambda: clock.time))
    monkeypatch.setattr(rates, "RATES", [replace(rate, per_player=2, per_address=3) for rate in rates.RATES])
    return clock


def copies(guest, times, **request):
    url = f"{ArmyListFactory(owner=guest.player).get_absolute_url()}copy/"
    return [guest.post(url, **request) for _ in range(times)]


def statuses(responses):
    return [response.status_code for response in responses]


def test_past_a_limit_a_player_is_told_how_long_to_wait(clock, guest):
    *allowed, refused = copies(guest, 3)
    assert statuses(allowed) == [302, 302]
    assert_is_error_page(refused, 429, "too many new lists in a short time. Try again in 7 minutes.")
    assert refused["Retry-After"] == "420"
    assert guest.player.lists.count() == 3

    clock.time += timedelta(minutes=7)
    assert statuses(copies(guest, 1)) == [302]
    assert Tally.objects.count() == 2  # The last period's are gone.


def test_a_refused_player_uses_up_nothing_of_their_clubs_allowance(clock):
    assert statuses(copies(new_guest(), 5)) == [302, 302, 429, 429, 429]
    assert statuses(copies(new_guest(), 2)) == [302, 429]
    assert statuses(copies(new_guest(), 1, REMOTE_ADDR="192.0.2.7")) == [302]


def test_a_limit_stops_neither_editing_nor_other_kinds_of_request(clock, guest):
    copies(guest, 3)
    url = guest.player.lists.first().get_absolute_url()
    assert statuses(guest.post(f"{url}edit/settings", {"name": number}) for number in range(5)) == [302] * 5
    assert guest.get(f"{url}list.yaml").status_code == 200


@pytest.mark.parametrize("action", [action for action, edit in EDITS.items() if edit.is_slow])
def test_an_edit_that_searches_has_a_limit(clock, guest, action):
    url = f"{ArmyListFactory(owner=guest.player).get_absolute_url()}edit/{action}"
    assert [guest.post(url).status_code == 429 for _ in range(3)] == [False, False, True]


def test_a_host_can_raise_every_limit(clock, guest, settings):
    settings.RATE_FACTOR = 2
    assert statuses(copies(guest, 5)) == [302] * 4 + [429]


def test_connections_that_race_get_exactly_the_allowance(transactional_db):
    def take(_):
        try:
            return rates.take("PDFs", 25, datetime(2030, 1, 1, tzinfo=UTC))
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(take, range(40))) == 25
