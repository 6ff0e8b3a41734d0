"""Writes that come at once. SQLite takes them in turn, and on PostgreSQL the event's row does."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest
from django.db import connection

from armybuilder.events import entries
from armybuilder.events.models import Entry
from armybuilder.lists.writer import RefusedError
from catalog.games.publishing import load_bundled_games
from tests.factories import EventFactory, PlayerFactory
from tests.games import example


def at_once(calls):
    """What each returned, or its refusal."""
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            start.wait()
            return call()
        except RefusedError as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


@pytest.mark.slow
def test_hand_ins_at_once_have_one_outcome(transactional_db, monkeypatch):
    load_bundled_games()
    event, army = EventFactory(), example("mixed-troop")

    def handing_in(player, name):
        return partial(entries.hand_in, event, player.pk, "Marta", replace(army, name=name), event.revision)

    player = PlayerFactory()
    outcomes = at_once([handing_in(player, name) for name in "abcd"])
    assert sorted(each.number for each in outcomes) == [1, 2, 3, 4]
    entry = Entry.objects.get()
    assert entry.list_name == entry.army.name == next(e.list_name for e in outcomes if e.number == 4)

    # Whichever comes first, the new list is not the one that is approved.
    at_once([handing_in(player, "e"), partial(entries.decide, entry, 4, 1, Entry.Status.APPROVED)])
    assert Entry.objects.values_list("list_name", "status").get() == ("e", "waiting")

    monkeypatch.setattr(entries, "MOST_ENTRIES", 2)
    outcomes = at_once([handing_in(each, "a") for each in PlayerFactory.create_batch(4)])
    assert (sum(isinstance(each, Entry) for each in outcomes), Entry.objects.count()) == (1, 2)
