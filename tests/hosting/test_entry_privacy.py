"""Tries to read an event's list, and its secret notes, by every route of the site."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from armybuilder.events import entries
from armybuilder.events.jobs import Download, Trial
from armybuilder.events.models import Entry, Event
from armybuilder.lists import writer
from catalog.jobs.starting import start
from catalog.rules import Pick, WriteIn
from tests.accounts.conftest import signed_in
from tests.conftest import new_guest
from tests.factories import EventFactory, PlayerFactory
from tests.games import example
from tests.hosting import routes
from tests.hosting.forms import Form
from tests.hosting.test_routes import FORM, OURS, WALKED, readable, send, undone

# In the list's name, notes and units, its player's name and the organiser's comment.
ENTERED = "zqentered"
SECRET = "zqsecret"


class Club:
    """An event with two lists in. Everyone has a list and an event of their own, to try ids against."""

    def __init__(self):
        self.organiser, self.player, self.rival = new_guest(), new_guest(), new_guest()
        self.event = EventFactory(
            organiser=self.organiser.player, deadline=timezone.now() + timedelta(days=1)
        )
        army = example("mixed-troop")
        force = army.forces[0]
        picks = (
            replace(force.picks[0], name=ENTERED, note=ENTERED, secret_note=SECRET),
            Pick("write-in", write_in=WriteIn(ENTERED), secret_note=SECRET),
        )
        army = replace(army, name=ENTERED, note=ENTERED, forces=(replace(force, picks=picks),))
        self.list = self._hand_in(self.player, ENTERED, army)
        self.rivals_list = self._hand_in(self.rival, "Rival", example("lone-walker"))
        self.rivals_event = EventFactory(organiser=self.rival.player)
        self.entry = self.event.entries.get(player=self.player.player)
        entries.decide(self.entry, 1, 1, Entry.Status.RETURNED, ENTERED)

        event, organiser_id = {"event": str(self.event.pk)}, self.organiser.player.pk
        tried = {"revision": self.event.revision_id, "rules": {"write_ins": False}, "form": {}}
        self.jobs = [start(Trial, "A trial", event | tried, organiser_id)] + [
            start(Download, "A download", event | {"kind": kind, "printer": {}}, organiser_id)
            for kind in ("pdf", "txt", "zip")
        ]

    def _hand_in(self, client, name, army):
        army_list = writer.create(client.player.pk, self.event.revision, army, "Started", event=self.event)
        Form(client, reverse("enter:hand-in", args=[army_list.pk]), "Hand in", name=name).send(client)
        return army_list

    def addresses(self, name, parts):
        """With the ids of the list and its event, and with those of the rival's beside the entry's.

        Any other part of an address is the entry's id.
        """
        values = {
            **routes.PARTS,
            "handle": "world-at-war",
            "organiser_token": self.event.token,  # A player never has the real one.
            "app_label": "events",
            "id": 1,
            "content_type_id": 1,
        }
        for event, army_list in ((self.event, self.list), (self.rivals_event, self.rivals_list)):
            for job in self.jobs:
                values |= {
                    "event_id": event.pk,
                    "token": event.token,
                    "list_id": army_list.pk,
                    "job_id": job.pk,
                }
                yield reverse(name, kwargs={part: values.get(part, self.entry.pk) for part in parts})

    def read_by(self, client, walked=OURS):
        """By each mark, the routes that show it."""
        link = f"http://testserver{self.entry.get_absolute_url()}"
        form = FORM | {
            "text": link,
            "a": self.list.pk,
            "b": self.rivals_list.pk,
            "a-link": link,
            "kind": "txt",
            "download": "",
        }
        del form["q"]
        found = {ENTERED: set(), SECRET: set()}
        for name, parts in walked:
            for address in dict.fromkeys(self.addresses(name, parts)):
                with undone():
                    sent = [send(client, method, address, form, follow=True) for method in ("get", "post")]
                text = " ".join(map(readable, sent))
                for mark in filter(text.__contains__, found):
                    found[mark].add(name)
        return found


@pytest.fixture
def club(site):
    return Club()


SHOW_A_LIST = {"events:revealed", "events:list", "events:list-file", "play:opponent"}


@pytest.mark.slow
@pytest.mark.parametrize("who", ["a stranger", "another entrant"])
def test_before_the_reveal_no_route_shows_a_list_to_anyone_else(club, who):
    found = club.read_by(Client() if who == "a stranger" else club.rival, WALKED)
    assert found == {ENTERED: set(), SECRET: set()}


@pytest.mark.slow
def test_the_reveal_shows_another_entrant_the_list_and_never_its_secret_notes(club):
    Event.objects.update(reveal_at=timezone.now())
    found = club.read_by(club.rival)
    assert found[ENTERED] >= SHOW_A_LIST
    assert found[SECRET] == set()


@pytest.mark.slow
def test_an_organiser_reads_the_list_and_never_its_secret_notes(club):
    found = club.read_by(club.organiser)
    assert found[ENTERED] >= SHOW_A_LIST | {"events:event", "events:review", "events:csv", "catalog:job"}
    assert found[SECRET] == set()


@pytest.mark.slow
def test_the_admin_shows_no_secret_note(club):
    staff = signed_in(PlayerFactory(is_staff=True, is_superuser=True))
    found = club.read_by(staff, [each for each in WALKED if each[0].startswith("admin:events")])
    assert (bool(found[ENTERED]), found[SECRET]) == (True, set())


def test_its_player_reads_it_and_the_event_stores_no_secret_note(club):
    walked = [each for each in OURS if each[0] in ("enter:invitation", "events:list", "sheets:text")]
    assert club.read_by(club.player, walked) == {
        ENTERED: {name for name, _ in walked},
        SECRET: {"sheets:text"},
    }
    assert club.read_by(club.rival, walked) == {ENTERED: set(), SECRET: set()}
    assert SECRET not in repr(list(Entry.objects.values()))
