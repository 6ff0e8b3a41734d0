from decimal import Decimal

from django.utils import timezone

from armybuilder.events import entries
from armybuilder.events.models import Entry, Event
from tests.events.entering.conftest import Entrant, change
from tests.hosting.forms import Form, shown

EDITED = "You have edited the list since"


def test_what_is_handed_in_is_the_version_that_the_player_saw(walker, event):
    form = walker.form(" Marta  K ")
    walker.do("settings", name="From another tab")

    words = shown(walker.client, form.send(walker.client))

    entry = event.entries.get()
    assert (entry.player_name, entry.army.name, entry.player) == (
        "Marta K",
        "Lone walker",
        walker.client.player,
    )
    assert EDITED in words
    assert "Edited since you handed it in" in walker.words()


def test_the_answer_to_the_first_edit_says_that_the_event_lacks_it(walker):
    walker.hand_in()

    assert "Edited since you handed it in" in walker.edit("settings", name="Renamed").text


def test_only_a_real_difference_counts_as_an_edit(walker, event):
    walker.hand_in()
    walker.do("settings", name="Renamed")
    walker.do("undo")
    walker.do("describe", uid=walker.uid("m12-longstreet"), secret_note="Flank")
    change(event, year=1944)

    assert EDITED not in walker.words(walker.invitation)
    assert "Winter Walkers Handed in." in walker.words()


def test_a_name_is_needed_and_is_offered_again(walker, event):
    for name in (" ", "x" * 81):
        assert walker.form(name).send(walker.client).status_code == 400
    assert walker.form().send(walker.client, version="99").status_code == 400
    assert not event.entries.exists()
    walker.hand_in()

    assert Form(walker.client, f"{walker.url}event/", "Save the name").fields["name"] == ["Marta"]


def test_a_returned_list_shows_its_comment_and_is_replaced_then_withdrawn(walker, event):
    walker.hand_in()
    entries.decide(event.entries.get(), 1, 1, Entry.Status.RETURNED, "Name your <i>walker</i>")
    for address in (walker.url, walker.invitation):
        assert "Returned" in walker.words(address)
        assert "Name your <i>walker</i>" in walker.words(address)

    walker.do("settings", name="Bessie")
    walker.hand_in()
    assert [(each.list_name, each.status) for each in event.entries.all()] == [("Bessie", "waiting")]

    withdraw = Form(walker.client, walker.invitation, "Withdraw")
    assert "You have withdrawn" in shown(walker.client, withdraw.send(walker.client))
    assert not event.entries.exists()


def test_of_two_devices_the_second_is_told_before_it_replaces_the_first(guest, walker, event):
    other = Entrant(guest, event, "five-walkers")
    phone, twin, laptop = walker.form(), walker.form(), other.form()
    phone.send(guest)
    assert twin.send(guest).status_code == 302

    refused = laptop.send(guest)

    assert "“Lone walker” was handed in from somewhere else meanwhile" in refused.text
    assert [(each.list_name, each.number) for each in event.entries.all()] == [("Lone walker", 1)]
    Form(guest, f"{other.url}event/", "Hand in with").send(guest)
    assert event.entries.get().list_name == "Five walkers"
    assert "Another list is handed in" in walker.words()


def test_the_entry_is_never_shown_by_stale_rules(walker, event):
    form = walker.form()
    change(event, year=1944)
    assert "The rules changed while" in shown(walker.client, form.send(walker.client))
    entries.decide(event.entries.get(), 1, 2, Entry.Status.APPROVED)

    change(event, limits={"points": Decimal(100)})

    words = walker.words(walker.invitation)
    assert "10 over its limit of 100" in words
    assert "Approved" not in words
    assert "Approved" not in walker.words()


def test_after_the_deadline_nothing_that_the_player_does_changes_the_entry(walker, event):
    walker.hand_in()
    walker.do("settings", name="Late")
    late = [walker.form(), Form(walker.client, walker.invitation, "Withdraw")]
    Event.objects.update(deadline=timezone.now())
    before = list(event.entries.values("choices", "number", "player_name"))

    assert "so this list was not handed in" in late[0].send(walker.client).text
    assert "so your list stays in" in shown(walker.client, late[1].send(walker.client))
    assert "keeps the copy" in shown(walker.client, walker.client.post(f"{walker.url}delete/"))
    walker.client.post(f"{walker.url}destroy/")

    assert list(event.entries.values("choices", "number", "player_name")) == before
    words = walker.words(walker.invitation)
    assert "Lone walker" in words
    assert "Withdraw" not in words
