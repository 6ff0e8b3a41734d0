"""The one writer of entries."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from armybuilder.accounts.models import Player
from armybuilder.events import belongings, entries
from armybuilder.events.models import Entry, Event
from armybuilder.hosting.tidying import tidy
from armybuilder.lists.writer import RefusedError
from catalog.models import Game
from tests.factories import EntryFactory, EventFactory, GameFactory, PlayerFactory
from tests.games import example

pytestmark = pytest.mark.usefixtures("site")
NOON = datetime(2031, 3, 6, 12, tzinfo=UTC)
APPROVED, WAITING = Entry.Status.APPROVED, Entry.Status.WAITING


def hand_in_again(entry, army):
    return entries.hand_in(entry.event, entry.player_id, entry.player_name, army, entry.event.revision)


def test_an_entry_is_judged_by_the_events_rules_and_has_no_secrets():
    army = example("mixed-troop")
    [force] = army.forces
    force = replace(force, picks=(replace(force.picks[0], secret_note="ambush"), *force.picks[1:]))
    event = EventFactory(rules={"limits": {"points": Decimal(100)}})
    entry = EntryFactory(event=event, army=replace(army, forces=(force,)))
    assert "ambush" not in repr(Entry.objects.values().get())
    assert entry.total_text.endswith("/ 100 points")
    assert "over its limit of 100" in entry.problem_texts[0]


def test_the_deadlines_own_moment_is_too_late(monkeypatch):
    event = EventFactory(deadline=NOON)
    monkeypatch.setattr("django.utils.timezone.now", lambda: NOON - timedelta(microseconds=1))
    entry = EntryFactory(event=event)
    monkeypatch.setattr("django.utils.timezone.now", lambda: NOON)
    with pytest.raises(RefusedError, match=r"The deadline was Thu 6 Mar 2031, 12:00 \(UTC\)"):
        hand_in_again(entry, replace(entry.army, name="Late"))
    with pytest.raises(RefusedError, match="stays in"):
        entries.withdraw(event, entry.player_id)
    assert Entry.objects.get().list_name != "Late"
    assert EntryFactory(event=event, player=None).is_by_organiser


def test_an_approval_stays_with_the_list_that_was_seen():
    entry = EntryFactory()
    entries.decide(entry, 1, 1, APPROVED)
    assert hand_in_again(entry, example("mixed-troop")).status == APPROVED
    replaced = hand_in_again(entry, replace(entry.army, name="Another"))
    assert (replaced.pk, replaced.number, replaced.status) == (entry.pk, 2, WAITING)
    with pytest.raises(RefusedError, match="replaced meanwhile"):
        entries.decide(entry, 1, 1, APPROVED)


def test_a_hand_in_is_judged_again_if_the_rules_changed_under_it():
    event = EventFactory()
    newer = Event.objects.get()
    newer.rules, newer.rules_version = replace(event.rules, limits={"points": Decimal(1)}), 2
    newer.save()
    entry = EntryFactory(event=event)
    assert (entry.rules_version, entry.verdict) == (2, "illegal")


def test_a_full_event_takes_replacements_and_no_more(monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRIES", 1)
    entry = EntryFactory()
    with pytest.raises(RefusedError, match="which is the most"):
        EntryFactory(event=entry.event)
    assert hand_in_again(entry, replace(entry.army, name="Another")).list_name == "Another"


def test_a_list_of_another_game_is_refused():
    other = Game.objects.get(handle="ae-wwii").current
    with pytest.raises(RefusedError, match="this event plays Battlefield"):
        entries.enter_for(EventFactory(), "Sam", example("veteran-sappers"), other)


def test_a_deleted_player_leaves_no_name_and_only_shared_events():
    player = PlayerFactory()
    alone, shared = EventFactory.create_batch(2, organiser=player)
    shared.organisers.create(player=PlayerFactory())
    EntryFactory(event=shared, player=player)
    belongings.forget(player.pk)
    assert list(Event.objects.all()) == [shared] != [alone]
    assert str(Entry.objects.get()) == "A former player"


def test_tidying_spares_what_an_event_needs():
    long_ago = timezone.now() - timedelta(days=60)
    organiser, entrant, idle = (PlayerFactory(guest_key=key, last_seen=long_ago) for key in "abc")
    game = GameFactory()
    EntryFactory(event=EventFactory(organiser=organiser), player=entrant)
    EventFactory(revision=game.current)
    game.revisions.update(published_at=None, created_at=long_ago)
    Game.objects.filter(pk=game.pk).update(current=None)
    removed = tidy()
    assert (removed["Abandoned guests"], removed["Unused revisions"]) == (1, 0)
    assert not Player.objects.filter(pk=idle.pk).exists()
