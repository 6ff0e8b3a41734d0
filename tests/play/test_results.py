import io
import json
from zipfile import ZipFile

import pytest
from lxml import html

from armybuilder.accounts.belongings import remove
from armybuilder.lists import writer
from armybuilder.play import results
from armybuilder.play.models import Result
from tests.factories import ArmyListFactory, ResultFactory
from tests.lists.tabs import Tab

GAME = {
    "key": "1-2-3",
    "version_number": 1,
    "played_on": "2026-05-01",
    "outcome": "won",
    "score": 12,
    "their_score": 8,
    "rounds": 5,
    "opponent": "Hill <b>folk</b>",
    "note": "Held the bridge.",
}


@pytest.fixture
def tab(guest):
    return Tab(guest)


def send(tab, **changes):
    return tab.client.post(f"{tab.url}record/add/", GAME | changes)


def words(page):
    return " ".join(html.fromstring(page).text_content().split())


def test_a_result_counts_once_and_keeps_the_version_played(tab):
    tab.do("remove", uid=tab.uid("m12a2"))
    assert [send(tab).text, send(tab, score=99).text] == ["1 won", "1 won"]
    result = Result.objects.get()
    assert (result.version.number, result.score, tab.newest.number) == (1, 12, 2)
    assert "Won 12–8 against Hill <b>folk</b> 1 May 2026 · 5 rounds Held the bridge. Version 1" in words(
        tab.text("record/")
    )


def test_a_list_shows_its_record_wherever_it_is_listed(tab):
    for key, outcome in enumerate(["lost", "won", "drawn", "won"]):
        send(tab, key=key, outcome=outcome)
    for address in ("/", "/lists/", f"{tab.url}record/"):
        assert "2 won, 1 lost, 1 drawn" in words(tab.client.get(address).text)
    tab.client.post(f"{tab.url}record/remove/", {"key": "0"})
    assert "3 games: 2 won, 1 drawn." in words(tab.text("record/"))


def test_my_lists_asks_for_all_records_at_once(guest, django_assert_max_num_queries):
    for army_list in ArmyListFactory.create_batch(12, owner=guest.player):
        ResultFactory(army_list=army_list)
    with django_assert_max_num_queries(9):
        assert guest.get("/lists/").text.count("1 won") == 12


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version_number": 7}, "Version: This list has no version 7."),
        ({"score": 10_000}, "Score: Ensure this value is less than or equal to 9999."),
        ({"rounds": 0}, "Rounds: Ensure this value is greater than or equal to 1."),
        ({"outcome": ""}, "Outcome: This field is required."),
        ({"note": "x" * 2001}, "Note: Ensure this value has at most 2000 characters (it has 2001)."),
    ],
)
def test_a_bad_result_is_refused_by_name(tab, changes, cause):
    answer = send(tab, **changes)
    assert (answer.status_code, answer.text, Result.objects.count()) == (422, cause, 0)


def test_a_full_record_takes_no_more_but_still_knows_a_repeat(tab, monkeypatch):
    monkeypatch.setattr(results, "MOST_RESULTS", 1)
    assert [send(tab, key=key).status_code for key in "aba"] == [200, 422, 200]


def test_a_result_that_waited_reaches_a_list_in_the_bin(tab):
    writer.move_to_bin(tab.list)
    assert send(tab).text == "1 won"


def test_results_are_in_the_download_and_go_with_their_player(tab):
    send(tab)
    archive = ZipFile(io.BytesIO(tab.client.get("/accounts/download/").getvalue()))
    (name,) = [each for each in archive.namelist() if each.startswith("records/")]
    sent = {key: value for key, value in GAME.items() if key not in ("key", "version_number")}
    assert json.loads(archive.read(name)) == [{"version": 1, **sent}]
    remove(tab.client.player)
    assert not Result.objects.exists()
