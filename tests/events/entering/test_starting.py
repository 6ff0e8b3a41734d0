from dataclasses import replace
from decimal import Decimal

import pytest
from django.test import Client

from armybuilder.lists.forms import NewListForm
from armybuilder.lists.models import ArmyList
from armybuilder.lists.opening import open_list
from catalog.formats.list_files import write_list_file
from catalog.formats.list_texts.writing import write_short
from catalog.games.rulebooks import rulebook_of
from catalog.models import Game
from catalog.rules import EventRules
from tests.campaign import COAST, HILLS, SYSTEM
from tests.events.entering.conftest import invitation_of
from tests.factories import ArmyListFactory, EventFactory, GameFactory
from tests.games import evaluated, example
from tests.hosting.forms import Form, shown
from tests.leaders import imported
from tests.lists.tabs import Tab

BAN = "This event bans M12A1E1"


def test_the_invitation_has_the_rules_the_notes_and_the_deadline_with_its_zone(event, client):
    event.notes = "Bring <b>dice</b>."
    event.save()

    words = shown(client, client.get(invitation_of(event)))

    for said in ("400 points", "1943", "M12A1E1", "Bring <b>dice</b>.", event.deadline_text, "London time"):
        assert said in words
    assert client.get("/events/join/no-such-token/").status_code == 404


def test_a_newcomer_builds_on_a_private_game_and_is_asked_only_what_is_open(site):
    game, client = GameFactory(), Client()
    rules = {"year": 1943, "limits": {"points": Decimal(400)}}
    event = EventFactory(organiser=game.owner, revision=game.current, rules=rules)
    form = Form(client, f"{invitation_of(event)}new/", "Start")
    assert form.fields.keys().isdisjoint({"limit", "year"})

    words = shown(client, form.send(client, limit="9000"))

    assert "Winter Walkers · 1943 0 / 400 points" in words
    assert ArmyList.objects.get().revision == game.current
    assert client.get(game.get_absolute_url()).status_code == 404


def test_the_events_limit_settles_the_size_of_a_community_game(guest):
    event = EventFactory(revision=imported(SYSTEM, COAST, HILLS), rules={"limits": {"pts": Decimal(450)}})
    page = guest.get(f"{invitation_of(event)}new/")
    labels = [field.label for field in page.context["form"]]
    assert ("Season" in labels, "Size" in labels) == (True, False)
    Form(guest, f"{invitation_of(event)}new/", "Start").send(guest)
    tab = Tab(guest, army_list=event.lists.get())
    assert tab.uid("size-0")

    assert tab.do("choose", holder=tab.uid("size"), entry="size-2") == "Chose War (2000 points)"
    assert tab.list.total_text == "0 / 450 pts"
    assert open_list(guest.get(f"{tab.url}list.rosz").getvalue(), "").army.limits == {"pts": 450}
    words = shown(guest, Form(guest, f"{tab.url}event/", "Hand in", name="Marta").send(guest))
    assert "is handed in" in words
    assert "You have edited" not in words


def test_a_banned_faction_is_not_on_offer(site):
    rulebook = rulebook_of(Game.objects.get(slug="brinewick-example").current)
    first, *others = (key for key, _ in NewListForm(rulebook).fields["faction"].choices)

    form = NewListForm(rulebook, rules=EventRules(game=rulebook.id, banned=(first,)))

    assert [key for key, _ in form.fields["faction"].choices] == others
    assert form.initial["faction"] == others[0]
    assert "limit" in form.fields


def test_a_list_that_i_have_shows_what_must_change_and_only_its_copy_enters(guest, event):
    troop, sappers = (ArmyListFactory(owner=guest.player, army=a) for a in ("mixed-troop", "veteran-sappers"))
    choose = f"{invitation_of(event)}use/"
    assert list(guest.get(choose).context["page"]) == [troop]
    assert guest.get(f"{choose}{sappers.pk}/").status_code == 404

    words = shown(guest, guest.get(f"{choose}{troop.pk}/"))
    assert BAN in words
    assert "75 over its limit of 400" in words
    assert ArmyList.objects.count() == 2

    first, again = (guest.post(f"{choose}{troop.pk}/") for _ in range(2))

    copy = event.lists.get()
    assert first.url == again.url == copy.get_absolute_url()
    assert (copy.problems, copy.total_text) == (2, "475 / 400 points")
    troop.refresh_from_db()
    assert (troop.version, troop.problems, troop.newest().army) == (1, 0, example("mixed-troop"))


@pytest.mark.parametrize("how", ["file", "text"])
def test_a_file_or_a_text_is_read_on_the_events_data(guest, event, how):
    file = ("troop.yaml", write_list_file(example("mixed-troop"), "0123456789").encode())
    given = {"file": file} if how == "file" else {"text": write_short(evaluated("mixed-troop"))}

    words = shown(guest, Form(guest, f"{invitation_of(event)}use/", "Check", **given).send(guest))

    assert BAN in words
    assert "not installed" not in words
    assert event.lists.get().total == 475


@pytest.mark.parametrize(
    ("army", "error"),
    [
        (example("veteran-sappers"), "and this event plays"),
        (replace(example("lone-walker"), game="no-such-game"), "no-such-game"),
        (None, "Paste a list, or choose a file."),
    ],
)
def test_what_is_not_a_list_of_the_game_is_refused_and_stays_in_the_box(guest, event, army, error):
    text = write_list_file(army, "") if army else ""

    response = guest.post(f"{invitation_of(event)}use/", {"text": text})

    assert (response.status_code, response.context["text"]) == (400, text)
    assert error in response.context["error"]
    assert not ArmyList.objects.exists()
