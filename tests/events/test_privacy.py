"""Who reads a list, on every route of the site. Secret notes reach nobody."""

from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from armybuilder.events import entries, organising
from armybuilder.events.jobs import Download, Trial
from armybuilder.events.models import Entry, Event
from catalog.jobs.starting import start
from tests.conftest import new_guest
from tests.factories import ArmyListFactory, EntryFactory, EventFactory, GameFactory
from tests.games import example
from tests.hosting import routes
from tests.hosting.forms import Form, shown
from tests.hosting.test_routes import OURS, readable, send, undone

LIST, COMMENT, SECRET = "zqlist", "zqcomment", "zqsecret"


class Cup:
    """An event on its organiser's private game, with two entrants."""

    def __init__(self):
        self.clients = {who: new_guest() for who in ("organiser", "player", "entrant")} | {
            "stranger": Client()
        }
        organiser, player, entrant = (self.clients[who].player for who in ("organiser", "player", "entrant"))
        self.game = GameFactory(owner=organiser)
        self.event = event = EventFactory(organiser=organiser, revision=self.game.current)
        army = replace(example("mixed-troop"), game=self.game.slug)
        EntryFactory(event=event, player=entrant, army=army)
        pick = replace(army.forces[0].picks[0], name=LIST, secret_note=SECRET)
        army = replace(army, name=LIST, forces=(replace(army.forces[0], picks=(pick,)),))
        self.list = ArmyListFactory(owner=player, army=army, revision=event.revision)
        self.entry = entries.hand_in(event, player.pk, "Marta", army, event.revision, self.list, 1)
        entries.decide(self.entry, 1, 1, Entry.Status.RETURNED, COMMENT)
        tried = {"event": str(event.pk), "revision": event.revision_id, "rules": {"year": 1}, "form": {}}
        self.jobs = [
            start(Trial, "Trial", tried, organiser.pk),
            *(
                start(Download, "All", {"event": str(event.pk), "kind": k}, organiser.pk)
                for k in ("txt", "zip")
            ),
        ]

    def showing(self, who):
        """For each of the three words, the routes that show it."""
        values = routes.PARTS | {
            "event_id": self.event.pk,
            "entry_id": self.entry.pk,
            "token": self.event.token,
            "organiser_token": self.event.token,
            "list_id": self.list.pk,
            "handle": self.game.handle,
        }
        form = {"text": self.entry.get_absolute_url(), "download": 1, "a": self.entry.get_absolute_url()}
        found = {word: set() for word in (LIST, COMMENT, SECRET)}
        for name, parts in OURS:
            for job in self.jobs if "job_id" in parts else [None]:
                kwargs = {part: job.pk if part == "job_id" else values.get(part, uuid4()) for part in parts}
                with undone():
                    for method in ("get", "post"):
                        response = send(
                            self.clients[who], method, reverse(name, kwargs=kwargs), form, follow=True
                        )
                        said = readable(response)
                        for word in (word for word in found if word in said):
                            found[word].add(name)
        return found


@pytest.fixture
def cup(site):
    return Cup()


@pytest.mark.slow
@pytest.mark.parametrize("who", ["stranger", "entrant"])
def test_before_the_reveal_no_route_shows_anothers_list(cup, who):
    assert cup.showing(who) == {LIST: set(), COMMENT: set(), SECRET: set()}


@pytest.mark.slow
@pytest.mark.parametrize("who", ["stranger", "entrant"])
def test_after_the_reveal_the_list_shows_without_comment_or_secret(cup, who):
    organising.reveal(cup.event, True)
    found = cup.showing(who)
    assert found[LIST] == {"events:list", "events:list-file", "events:list-copy", "play:opponent"}
    assert found[COMMENT] == found[SECRET] == set()


@pytest.mark.slow
def test_organisers_read_the_list_but_never_its_secrets(cup):
    found = cup.showing("organiser")
    assert found[LIST] >= {"events:review", "events:csv", "events:list", "catalog:job", "play:opponent"}
    assert found[SECRET] == set()


def test_its_player_reads_the_frozen_list(cup):
    page = cup.clients["player"].get(cup.entry.get_absolute_url()).text
    assert (LIST in page, SECRET in page) == (True, False)


def test_the_reveal_comes_by_itself_and_says_what_was_brought(client, event, entry):
    EntryFactory(event=event, army="five-walkers")
    page, soon = f"/events/join/{event.token}/lists/", timezone.now() + timedelta(hours=1)
    Event.objects.update(reveal_at=soon)
    assert "not revealed yet" in shown(client, client.get(page))
    Event.objects.update(reveal_at=timezone.now())
    said = shown(client, client.get(page))
    assert "2 players" in said
    assert 'US Army 2 lists Unit In lists Copies M12 "General Longstreet" 2 2' in said


def test_a_replaced_invitation_opens_nothing(tab, client, event, entry):
    organising.reveal(event, True)
    Form(tab, f"/events/{event.pk}/invite/", "Replace the link").send(tab)
    assert client.get(entry.get_absolute_url()).status_code == 404
    assert client.get(Entry.objects.get().get_absolute_url()).status_code == 200
