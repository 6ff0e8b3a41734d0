from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from armybuilder.lists import writer
from tests.factories import EventFactory
from tests.games import example
from tests.hosting.forms import Form, shown
from tests.lists.tabs import Tab


class Entrant(Tab):
    """A list under an event's rules, and its player's ways with it."""

    def __init__(self, client, event, army="lone-walker"):
        army = example(army) if isinstance(army, str) else army
        made = writer.create(client.player.pk, event.revision, army, "Started the list", event=event)
        super().__init__(client, army_list=made)
        self.invitation = invitation_of(event)

    def form(self, name="Marta"):
        return Form(self.client, f"{self.url}event/", "Hand in", name=name)

    def hand_in(self):
        return shown(self.client, self.form().send(self.client))

    def words(self, address=None):
        return shown(self.client, self.client.get(address or self.url))


def invitation_of(event):
    return reverse("enter:invitation", args=[event.token])


def change(event, revision=None, **rules):
    event.rules, event.revision = replace(event.rules, **rules), revision or event.revision
    event.rules_version += 1
    event.save()


@pytest.fixture
def event(site):
    rules = {"year": 1943, "limits": {"points": Decimal(400)}, "banned": ("m12a1e1",), "write_ins": False}
    return EventFactory(
        rules=rules,
        deadline=timezone.now() + timedelta(days=3),
        time_zone="Europe/London",
        names={"m12a1e1": "M12A1E1"},
    )


@pytest.fixture
def walker(guest, event):
    """Of 110 points, and built for 500 in 1942."""
    return Entrant(guest, event)
