"""The bounds on history, on the rate of edits and on what an owner stores, mostly at small figures."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.db.models import F, Sum

from armybuilder.events.models import Entry
from armybuilder.lists import storage, thinning, writer
from armybuilder.lists.models import ArmyList, ListVersion
from armybuilder.play import results
from armybuilder.play.models import Result
from tests.factories import EntryFactory, ResultFactory
from tests.lists.tabs import Tab
from tests.play.test_results import send

MB = 2**20


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(thinning, "USUAL", thinning.Keep(6, MB, least=2, sittings=2, sittings_size=MB))
    monkeypatch.setattr(thinning, "BARE", thinning.Keep(2, 0, least=2, sittings=0, sittings_size=0))
    monkeypatch.setattr(thinning, "EVERY", 2)
    monkeypatch.setattr(storage, "PERIOD", timedelta(days=36_500))  # So that none ends during a test.


@pytest.fixture
def tab(guest):
    return Tab(guest, "lone-walker")


def rename(tab, times, by="a"):
    """Each version is named after its number."""

    def edit(latest):
        return writer.Change(replace(latest.army, name=f"v{latest.version.number + 1}"), "Renamed")

    for _ in range(times):
        number = tab.newest.number
        writer.apply(tab.list, edit, sender=writer.Sender(by, number + 1, number))


def numbers(tab):
    return sorted(tab.list.versions.values_list("number", flat=True))


def test_recent_versions_stay_with_the_first_and_the_last_of_recent_sittings(tab):
    for by in "abcd":
        rename(tab, 3, by)
    rename(tab, 7, "e")

    assert numbers(tab) == [1, 10, 13, 15, 16, 17, 18, 19, 20]
    assert ArmyList.objects.get().stored == ListVersion.objects.aggregate(size=Sum("size"))["size"]


def test_a_big_list_keeps_fewer(tab, monkeypatch):
    monkeypatch.setattr(thinning, "USUAL", replace(thinning.USUAL, size=int(3.5 * tab.newest.size)))
    rename(tab, 5)
    assert numbers(tab) == [1, 4, 5, 6]


def test_what_a_release_stored_and_what_a_link_or_a_result_names_is_never_thinned(tab):
    rename(tab, 3)
    ListVersion.objects.update(size=None)
    rename(tab, 2)
    link = writer.share(tab.list, frozen=True)
    rename(tab, 2)
    ResultFactory(army_list=ArmyList.objects.get())
    rename(tab, 1)
    ArmyList.objects.update(version_before_new_rules=9)
    rename(tab, 9)
    thinning.thin(tab.list, thinning.BARE)

    assert numbers(tab) == [1, 2, 3, 4, 6, 8, 9, 16, 17, 18]
    assert "v6" in tab.client.get(link.get_absolute_url()).text
    assert Result.objects.get().version.army.name == "v8"


def test_the_version_that_was_handed_in_is_never_thinned(tab):
    Entry.objects.filter(pk=EntryFactory().pk).update(army_list=tab.list, list_version=3)
    rename(tab, 9)
    thinning.thin(tab.list, thinning.BARE)
    assert numbers(tab) == [1, 3, 8, 9, 10]


def test_a_result_that_comes_while_thinning_runs_keeps_its_version(tab, monkeypatch):
    rename(tab, 6)
    played = tab.list.versions.get(number=2)
    monkeypatch.setattr(
        thinning, "let_others_write", lambda: ResultFactory(army_list=tab.list, version=played)
    )
    rename(tab, 1)
    assert Result.objects.get().version.number == 2


def test_a_late_result_for_a_version_that_is_gone_is_kept(tab):
    rename(tab, 9)
    assert send(tab, version_number=3).text == "1 won"
    assert send(tab, version_number=11, key="other").status_code == 422


def test_undo_goes_back_to_the_start_over_the_gaps_and_redo_all_the_way_forward(tab):
    rename(tab, 11)
    said = []
    while tab.newest.undo_to:
        said.append((tab.do("undo"), tab.army.name))

    assert said[:2] == [("Undid “Renamed”", "v11"), ("Undid “Renamed”", "v10")]
    assert said[-1][0] == "Went back to version 1, as the steps since are no longer kept"
    for _ in said:
        tab.do("redo")
    assert (tab.army.name, tab.newest.redo_to) == ("v12", None)


def test_the_pages_of_a_thinned_history(tab):
    assert "only some" not in tab.text("history/")
    rename(tab, 9)

    assert "only some of its older versions are kept" in tab.text("history/")
    assert tab.client.get(f"{tab.url}history/1/").status_code == 200
    assert tab.client.get(f"{tab.url}history/2/").status_code == 404
    assert tab.edit("restore", version=2).context["notice"] == "Version 2 is no longer kept."
    assert tab.do("restore", version=1) == "Restored version 1"


def test_an_edit_that_is_sent_again_is_never_applied_twice(tab):
    def again():
        return tab.edit("settings", name="Again", tab="a", turn=2, seen=1)

    rename(tab, 3, "a")
    rename(tab, 10, "b")
    assert 2 not in numbers(tab)
    assert (again().status_code, tab.army.name) == (200, "v14")
    assert tab.edit("undo", tab="b", turn=99, seen=1).status_code == 200

    for by in "cdefghijk":
        rename(tab, 1, by)
    assert (again().context["notice"], tab.army.name) == (writer.LONG_AGO, "v24")
    assert tab.do("settings", name="Fresh", tab="a", turn=9, seen=24)


def test_edits_past_the_rate_wait_and_are_taken_in_the_next_period(tab, guest, stranger, monkeypatch):
    monkeypatch.setattr(storage, "MOST_EDITS", 3)
    other = Tab(guest, "lone-walker")
    rename(tab, 2)
    rename(other, 1)
    waiting = {"name": "Late", "tab": "b", "turn": 1, "seen": 3}

    answer = tab.edit("settings", **waiting)

    # With no List-Version, the outbox keeps the edit and tries again.
    assert (answer.status_code, answer.get("List-Version"), tab.army.name) == (429, None, "v3")
    assert int(answer["Retry-After"]) > 0
    assert "too many edits" in answer.text
    Tab(stranger, "lone-walker").do("settings", name="Mine")
    ArmyList.objects.update(updated_at=F("updated_at") - storage.PERIOD)
    tab.do("settings", **waiting)
    assert (tab.army.name, tab.list.recent_edits) == ("Late", 1)


def test_a_full_owner_gives_up_the_oldest_lists_history_and_is_then_refused(tab, guest, monkeypatch):
    other = Tab(guest, "lone-walker")
    rename(other, 5)
    rename(tab, 1)
    monkeypatch.setattr(storage, "MOST_STORED", ArmyList.objects.aggregate(size=Sum("stored"))["size"])

    tab.do("settings", name="Room", tab="b", turn=1, seen=2)
    assert (numbers(other), numbers(tab)) == ([1, 4, 5, 6], [1, 2, 3])

    monkeypatch.setattr(storage, "MOST_STORED", 1024)
    assert "Your lists take 1 KB, counting the bin" in tab.edit("settings", name="None").context["notice"]
    assert tab.edit("settings", name="Room", tab="b", turn=1, seen=2).status_code == 200
    assert "Your lists take 1 KB" in guest.post(f"{tab.url}copy/", follow=True).text
    assert (tab.army.name, ArmyList.objects.count()) == ("Room", 2)


def test_an_owner_has_only_so_many_results(tab, guest, monkeypatch):
    monkeypatch.setattr(results, "MOST_RESULTS_IN_ALL", 1)
    send(Tab(guest, "lone-walker"))
    assert "Your lists hold at most 1 games" in send(tab).text


@pytest.mark.slow
def test_an_outbox_of_a_whole_day_gets_through_at_the_real_figures(tab, monkeypatch):
    monkeypatch.undo()
    for turn in range(1, 1101):
        change = writer.Change(replace(tab.army, name=f"Turn {turn}"), "Renamed")
        writer.apply(tab.list, lambda _, change=change: change, sender=writer.Sender("a", turn, 1))

    assert tab.edit("settings", name="Turn 1", tab="a", turn=1, seen=1).status_code == 200
    assert (tab.army.name, numbers(tab)) == ("Turn 1100", [1, *range(101, 1102)])
