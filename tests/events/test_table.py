"""The organisers' table, and what they do from it."""

import csv
import io
import re
from dataclasses import replace
from uuid import uuid4
from zipfile import ZipFile

import pytest
from lxml import html

from armybuilder.events import entries
from armybuilder.events.models import Entry, Event
from armybuilder.hosting.logs import _SECRET
from armybuilder.lists.opening import open_list
from catalog.formats.list_files import write_list_file
from catalog.formats.list_texts.writing import write_short
from tests.conftest import new_guest
from tests.factories import ArmyListFactory, EntryFactory, EventFactory, GameFactory
from tests.games import evaluated, example
from tests.hosting.forms import Form, browser, shown
from tests.sheets.pdf_pages import pages_of


def downloaded(tab, event, label):
    job = Form(tab, event.get_absolute_url(), label).send(tab).url
    return tab.get(f"{job}?download").getvalue()


@pytest.mark.parametrize(
    "page", ["/events/{0.pk}/", "/events/join/{0.token}/lists/", "/events/{0.pk}/table.csv"]
)
def test_256_lists_take_as_many_queries_as_one(tab, event, entry, page, django_assert_max_num_queries):
    with django_assert_max_num_queries(6) as for_one:
        tab.get(page.format(event))
    fields = Entry.objects.values().get() | {"player_id": None}
    Entry.objects.bulk_create(Entry(**fields | {"id": uuid4(), "player_name": f"P{n}"}) for n in range(255))
    with django_assert_max_num_queries(len(for_one)):
        assert "P254" in tab.get(page.format(event)).text


def test_a_list_is_approved_from_the_table_unless_it_was_replaced(tab, event, entry):
    approve = Form(tab, event.get_absolute_url(), "Approve Marta")
    entries.hand_in(event, entry.player_id, "Marta", example("five-walkers"), event.revision)
    assert "was replaced meanwhile" in approve.send(tab).text
    assert Entry.objects.get().status == "waiting"
    Form(tab, event.get_absolute_url(), "Approve Marta").send(tab)
    assert Entry.objects.get().status == "approved"


def test_only_the_events_house_limit_settles_what_is_to_check_by_hand(event):
    gap = "How many Support assets a platoon may take is not in the source."
    own = replace(example("lone-walker"), house_limits={"support": 9})
    ruled = EventFactory(rules={"house_limits": {"support": 1}})

    assert EntryFactory(event=event, army=own).unchecked_texts.count(gap) == 1
    assert gap not in EntryFactory(event=ruled, army=own).unchecked_texts


def test_a_lists_problems_are_beside_the_decision(tab, event):
    entry = EntryFactory(event=event, player_name="Marta", army=replace(example("over-the-limit"), name=""))
    page = html.fromstring(tab.get(f"/events/{event.pk}/lists/{entry.pk}/").text)
    assert page.xpath("//form//ul[@id='problems']/li/text()") == entry.problem_texts != []
    assert page.findtext(".//h1") == "Marta"


def test_a_list_is_returned_with_a_comment(tab, event, entry):
    form = Form(tab, f"/events/{event.pk}/lists/{entry.pk}/", "Return")
    assert "Say what the player must change" in form.send(tab).text
    assert "“Drop a tank”" in shown(tab, form.send(tab, comment="Drop a tank"))
    assert Entry.objects.get().status == "returned"


@pytest.mark.parametrize("way", ["text", "file"])
def test_an_organiser_enters_a_list_for_a_player(tab, event, way):
    troop = evaluated("mixed-troop")
    given = write_short(troop) if way == "text" else ("troop.yaml", write_list_file(troop.army).encode())
    Form(tab, f"/events/{event.pk}/lists/new/", "Enter", name="Tom", **{way: given}).send(tab)
    assert Entry.objects.values_list("player_name", "total", "player").get() == ("Tom", troop.total, None)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Paste their list"),
        (write_list_file(example("veteran-sappers")), "That list is for AE-WWII"),
        ("format: 1\ngame: chess\nforces: []", "That list is for chess, and this event plays"),
    ],
    ids=["nothing", "another game", "a game that is not installed"],
)
def test_what_cannot_be_entered_says_why(tab, event, text, said):
    assert said in Form(tab, f"/events/{event.pk}/lists/new/", "Enter", name="Tom", text=text).send(tab).text
    assert not Entry.objects.exists()


def test_names_stay_text_in_the_csv(tab, event):
    entry = EntryFactory(
        event=event, player_name='=HYPERLINK("x")', army=replace(example("lone-walker"), name="@A1")
    )
    [row] = csv.DictReader(io.StringIO(tab.get(f"/events/{event.pk}/table.csv").content.decode("utf-8-sig")))
    assert (row["Player"], row["List"], row["Total"]) == ('\'=HYPERLINK("x")', "'@A1", str(int(entry.total)))


def test_the_text_and_the_files_have_every_list_even_of_namesakes(tab, event, entry):
    other = EntryFactory(event=event, player_name="Marta", army="lone-walker")
    text = downloaded(tab, event, "as text").decode()
    assert (text.count("\nPlayer: Marta\n"), entry.list_name in text, other.list_name in text) == (
        2,
        True,
        True,
    )
    files = ZipFile(io.BytesIO(downloaded(tab, event, "list files")))
    assert files.namelist() == ["rules.yaml", "lists/001-marta.yaml", "lists/002-marta.yaml"]
    totals = [open_list(files.read(name), name).evaluate().total for name in files.namelist()[1:]]
    assert totals == [entry.total, other.total]


@pytest.mark.slow
def test_the_pdf_has_a_sheet_for_each_player_though_one_is_too_long(tab, event, entry, monkeypatch):
    monkeypatch.setattr("armybuilder.events.jobs._SHEETS_AT_ONCE", 2)
    monkeypatch.setattr("armybuilder.sheets.pdf.size.MOST_PIECES", 1500)
    army = example("lone-walker")
    EntryFactory(event=event, player_name="Zoe", army=army)
    long = replace(army.forces[0], note="a\n" * 1900)
    EntryFactory(event=event, player_name="Abe", army=replace(army, forces=(long,)))
    texts = [page.text for page in pages_of(downloaded(tab, event, "one PDF"))]
    assert list(dict.fromkeys(re.findall("Abe|Marta|Zoe", " ".join(texts).title()))) == [
        "Abe",
        "Marta",
        "Zoe",
    ]
    assert "too long for a PDF" in texts[0]


def test_a_second_organiser_joins_by_a_link_that_works_once(tab):
    game = GameFactory(owner=tab.player)
    event = EventFactory(organiser=tab.player, revision=game.current)
    link, second = f"/events/organise/{event.organiser_token}/", browser()
    assert "You now organise" in shown(second, Form(second, link, "Become", name="Tom").send(second))
    assert browser().get(link).status_code == 404

    # The game is the first one's, and private.
    text = write_list_file(replace(example("lone-walker"), game=game.slug))
    Form(second, f"/events/{event.pk}/lists/new/", "Enter", name="Sam", text=text).send(second)
    assert event.entries.get().verdict == evaluated("lone-walker").verdict
    assert second.get(f"/events/{event.pk}/edit/").status_code == 200

    page = f"/events/{event.pk}/organisers/"
    Form(second, page, "Step").send(second, remove=event.organisers.first().pk)
    assert event.organisers.count() == 2
    Form(tab, page, "Remove").send(tab)
    assert second.get(event.get_absolute_url()).status_code == 404


def test_deleting_an_event_leaves_the_players_lists(tab, event):
    player = new_guest()
    army_list = ArmyListFactory(owner=player.player)
    entries.hand_in(event, player.player.pk, "Tom", army_list.newest().army, event.revision, army_list, 1)
    Form(tab, f"/events/{event.pk}/delete/", "Delete").send(tab)
    assert not Event.objects.exists()
    assert not Entry.objects.exists()
    assert player.get(army_list.get_absolute_url()).status_code == 200


def test_both_links_are_kept_from_logs_and_robots(client, event):
    for path in (f"/events/join/{event.token}/lists/", f"/events/organise/{event.organiser_token}/"):
        assert _SECRET.sub("***", path).split("/")[3] == "***"
        assert client.get(path)["X-Robots-Tag"] == "noindex"
    assert "Disallow: /events/\n" in client.get("/robots.txt").text.partition("User-agent: *")[2]


def test_an_organisers_events_store_only_so_much(tab, event, entry, monkeypatch):
    monkeypatch.setattr(entries, "MOST_STORED", entry.size)
    with pytest.raises(entries.RefusedError, match="delete an old event"):
        EntryFactory(event=EventFactory(organiser=tab.player))
    assert EntryFactory().size > 0


def test_a_wrong_link_says_whom_to_ask_and_nothing_of_the_event(client, event):
    for path, said in (
        (event.get_absolute_url(), "for the invitation"),
        ("/events/join/old/", "for the new link"),
    ):
        page = client.get(path)
        assert (page.status_code, said in page.text, event.name in page.text) == (404, True, False)
