"""A list under an event's rules, in the builder and wherever else it is shown."""

from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from armybuilder.events import organising
from armybuilder.lists import writer
from armybuilder.lists.opening import open_list
from catalog.games import publishing
from catalog.models import Game
from tests.events.entering.conftest import Entrant, change
from tests.factories import ArmyListFactory, EventFactory
from tests.hosting.forms import Form
from tests.hosting.test_routes import every_row
from tests.lists.test_my_lists import names
from tests.lists.test_updates import changed_pack

NEWS = "The organiser has changed the event’s rules or data"
TIGHT = {"limits": {"points": Decimal(100)}}


@pytest.fixture
def new_data(event, monkeypatch):
    """The walker costs 120 in it."""
    monkeypatch.setattr(publishing, "bundled_packs", lambda: [changed_pack()])
    publishing.load_bundled_games()
    return Game.objects.get(slug="world-at-war").current


def test_the_builder_shows_what_the_event_fixes_and_bans(walker, event):
    change(event, house_limits={"support": 1})
    page = walker.client.get(walker.url).context["b"]
    form = page.detail["form"]
    assert {field.name: field.value() for field in form if field.field.disabled} == {
        "limit_0": "400",
        "year": 1943,
    }

    words = walker.words(f"{walker.url}?open={walker.uid('m12-longstreet')}")

    for said in (
        "Winter Walkers · 1943 110 / 400 points",
        "in the list: 1 Set by",
        "This event bans M12A1E1",
    ):
        assert said in words
    assert "Write in a unit" not in words


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("settings", {"limit_0": 900}),
        ("settings", {"year": 1945}),
        ("house-limit", {"key": "support", "most": 9}),
    ],
)
def test_what_the_event_fixes_cannot_be_edited(walker, event, action, fields):
    change(event, house_limits={"support": 1})

    assert "as the event has set it" in walker.edit(action, **fields, overwrite=1).context["notice"]
    assert walker.newest.number == 1


def test_new_rules_hold_at_once_on_every_page_and_reading_writes_nothing(walker, event):
    shared = f"/shared/{writer.share(walker.list, frozen=False).token}/"
    old_verdict = walker.list.verdict_text
    change(event, **TIGHT)
    rows = every_row()

    assert NEWS in walker.words()
    for address in (walker.url, f"{walker.url}sheet.txt", f"{shared}sheet.txt", f"{walker.url}event/"):
        assert "10 over its limit of 100" in walker.client.get(address).text, address
    for address in ("/", "/lists/", walker.invitation):
        assert "rules have changed: open it to check" in walker.words(address)
        assert old_verdict not in walker.words(address)
    assert every_row() == rows


def test_the_news_outlasts_edits_until_it_is_read_and_undo_never_brings_old_rules_back(walker, event):
    change(event, **TIGHT)
    walker.do("settings", name="Renamed")
    walker.do("undo")
    assert (walker.army.name, walker.evaluation.roster.ruled.limits) == ("Lone walker", {"points": 100})
    assert NEWS in walker.words()
    assert "100 points Before: 400 points" in walker.words(f"{walker.url}event/changes/")

    read = Form(walker.client, f"{walker.url}event/changes/", "Carry on")
    change(event, year=1944)
    assert read.send(walker.client).status_code == 200
    Form(walker.client, f"{walker.url}event/changes/", "Carry on").send(walker.client)

    assert NEWS not in walker.words()
    walker.do("redo")
    assert (walker.army.name, walker.list.problems, walker.army.rules.year) == ("Renamed", 1, 1944)


def test_the_list_follows_the_events_data_and_no_other(walker, event, new_data):
    assert "newer data" not in walker.words()
    assert walker.edit("update", revision=new_data.pk).status_code == 409

    change(event, new_data)

    assert "120 / 400 points" in walker.words()
    walker.do("settings", name="Renamed")
    walker.do("restore", version=1)
    assert (walker.newest.revision, walker.list.total) == (new_data, 120)


@pytest.mark.parametrize("route", ["lists:share", "play:code"])
def test_a_frozen_link_has_the_rules_of_the_moment(walker, event, route):
    change(event, **TIGHT)
    walker.client.post(reverse(route, args=[walker.list.pk]), {"frozen": ""})
    link = walker.list.links.get()
    change(event, limits={})

    assert "over its limit of 100" in walker.client.get(f"/shared/{link.token}/sheet.txt").text


@pytest.mark.parametrize("path", ["list.yaml", "sheet.txt", "text/"])
def test_an_export_has_the_events_year_and_limit(walker, path):
    response = walker.client.get(walker.url + path)
    opened = open_list(response.context["text"].encode() if path == "text/" else response.getvalue(), "")

    assert (opened.army.year, opened.army.limits, opened.army.rules) == (1943, {"points": 400}, None)
    assert opened.notes == ()


def test_my_copy_stays_in_the_event_and_a_readers_copy_does_not(walker, event, stranger):
    walker.client.post(f"{walker.url}copy/")
    shared = f"/shared/{writer.share(walker.list, frozen=False).token}/"
    stranger.post(f"{shared}copy/")

    theirs = stranger.player.lists.get()
    assert event.lists.count() == 2
    assert (theirs.event, theirs.newest().army.rules, theirs.total_text) == (None, None, "110 / 400 points")
    assert event.token not in stranger.get(shared, follow=True).text


@pytest.mark.parametrize("how", ["leave", "delete"])
def test_out_of_its_event_a_list_keeps_the_limit_as_its_own(walker, event, how):
    walker.do("settings", name="Renamed")
    if how == "leave":
        Form(walker.client, f"{walker.url}event/", "Take it out").send(walker.client)
    else:
        event.delete()
    assert ("no longer in its event" in walker.words()) == (how == "delete")

    walker.do("undo")

    assert (walker.army.name, walker.army.rules, walker.army.limits) == ("Lone walker", None, {"points": 400})
    assert walker.do("settings", limit_0=900) == "Set the points limit to 900"
    assert not walker.list.is_behind


def test_a_new_invitation_is_kept_from_those_who_had_handed_nothing_in(walker, event, stranger):
    walker.hand_in()
    outsider = Entrant(stranger, event)

    organising.renew_invitation(event)

    event.refresh_from_db()
    assert event.token in walker.text()
    for address in (outsider.url, f"{outsider.url}event/", "/events/"):
        assert event.token not in stranger.get(address, follow=True).text
    assert "no longer in its event" in outsider.words()


def test_my_lists_filters_by_event_and_trusts_no_stale_verdict(guest, walker, event):
    def queries():
        with CaptureQueriesContext(connection) as made:
            guest.get("/lists/")
        return len(made)

    other = Entrant(guest, EventFactory(name="Spring"), "over-the-limit")
    assert "event" not in guest.get("/lists/").context["filters"].fields
    ArmyListFactory(owner=guest.player)
    walker.hand_in()
    assert names(guest, event=event.pk) == ["Lone walker"]
    assert names(guest, event="none") == ["Mixed troop"]
    assert "For Winter Walkers · Handed in" in walker.words("/lists/")
    assert names(guest, verdict="illegal") == [other.list.name]

    change(other.list.event, limits={"points": Decimal(9000)})
    few = queries()
    Entrant(guest, EventFactory()).hand_in()

    assert names(guest, verdict="illegal") == []
    assert other.list.name in names(guest, verdict="provisional")
    assert queries() == few
