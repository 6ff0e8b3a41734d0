import pytest
from hypothesis import given, settings

from tests.games import example
from tests.generated import randoms
from tests.hosting.conftest import sqlite_only
from tests.lists.tabs import Tab


def test_undo_and_redo_step_through_every_edit(troop):
    states = [troop.army]
    for action, fields in [
        ("add", {"holder": troop.force, "entry": "m12-longstreet"}),
        ("describe", {"uid": troop.uid("m12a2"), "name": "Tail"}),
        ("settings", {"year": 1941}),
        ("make-legal", {}),
        ("remove", {"uid": troop.force}),
    ]:
        troop.do(action, **fields)
        states.append(troop.army)

    for state in reversed(states[:-1]):
        troop.do("undo")
        assert troop.army == state
    assert troop.edit("undo").context["notice"] == "There is nothing to undo."
    for state in states[1:]:
        troop.do("redo")
        assert troop.army == state
    assert troop.edit("redo").context["notice"] == "There is nothing to redo."


@pytest.mark.slow
@given(randoms)
@settings(max_examples=10)
def test_undo_and_redo_behave_as_two_stacks(guest, random):
    tab, done, undone = Tab(guest), [1942], []
    for year in range(1950, 1966):
        action = random.choice(["settings", "undo", "undo", "redo"])
        tab.edit(action, year=year)
        if action == "settings":
            done, undone = [*done, year], []
        elif action == "undo" and len(done) > 1:
            undone.append(done.pop())
        elif action == "redo" and undone:
            done.append(undone.pop())

        assert tab.army.year == done[-1]


def test_the_history_reads_in_plain_words(troop):
    troop.do("number", holder=troop.uid("m12a1", 1), entry="pintle-mg", number=1)
    troop.do("undo")

    page = troop.text("history/")

    assert "Added Pintle MG, +15" in page
    assert "Undid “Added Pintle MG”, −15" in page


def test_an_earlier_version_is_viewed_compared_and_restored(troop):
    troop.do("remove", uid=troop.uid("m12a2"))

    comparison = troop.client.get(f"{troop.url}history/1/").context["comparison"]
    assert [(each.what, each.before) for each in comparison.differences] == [("Removed", "1 × M12A2 (100)")]
    assert "475 / 500" in troop.text("sheet/?version=1")

    assert troop.do("restore", version=1) == "Restored version 1, +100"
    assert troop.army == example("mixed-troop")


def test_a_version_that_never_was_is_not_found(troop):
    for number in (0, 2, 10**30):
        assert troop.client.get(f"{troop.url}history/{number}/").status_code == 404


def test_a_retried_request_is_applied_once(troop):
    for _ in range(3):
        troop.do("add", holder=troop.force, entry="m12-longstreet", request="a")
    assert len(troop.army.forces[0].picks) == 2

    troop.do("add", holder=troop.force, entry="m12-longstreet", request="b")
    assert len(troop.army.forces[0].picks) == 3


def test_a_retried_undo_undoes_one_edit(troop):
    troop.do("settings", year=1943)
    troop.do("settings", year=1944)

    for _ in range(2):
        troop.do("undo", seen=3, request="a")

    assert troop.army.year == 1943


def test_an_edit_from_a_stale_tab_is_applied_where_it_still_makes_sense(troop):
    walker = troop.uid("m12a1", 2)
    troop.do("remove", uid=troop.uid("m12a1"))

    troop.do("number", holder=walker, entry="pintle-mg", number=1, seen=1)

    assert [pick.entry for pick in troop.army.find(walker).picks] == ["pintle-mg"]
    assert troop.evaluation.total == 365


def test_an_edit_to_what_another_tab_removed_says_so_and_shows_the_list(troop):
    walker = troop.uid("m12a1")
    troop.do("remove", uid=walker)

    response = troop.edit("number", holder=walker, entry="m12a1e1", number=1, seen=1)

    assert response.status_code == 409
    assert "no longer in the list" in response.context["notice"]
    assert "350 / 500" in response.content.decode()


def test_two_tabs_never_overwrite_one_field_silently(troop):
    troop.do("settings", name="From the phone", **{"was-name": "Mixed troop"})

    response = troop.edit("settings", name="From the desk", **{"was-name": "Mixed troop"})

    assert "changed somewhere else to “From the phone”" in response.context["notice"]
    assert troop.army.name == "From the phone"


def test_a_stale_form_keeps_the_fields_that_it_did_not_change(troop):
    troop.do("settings", year=1944)

    troop.do("settings", name="New", year=1942, **{"was-name": "Mixed troop", "was-year": 1942})

    assert (troop.army.name, troop.army.year) == ("New", 1944)


def test_undo_never_takes_back_an_edit_that_the_player_has_not_seen(troop):
    troop.do("settings", year=1943)
    troop.do("settings", name="From the phone")

    assert troop.edit("undo", seen=2).status_code == 409
    assert troop.army.name == "From the phone"


@sqlite_only
def test_a_retry_is_looked_up_by_its_key_and_never_by_reading_the_whole_history(troop):
    assert "request_key=?" in troop.list.versions.filter(request_key="key").order_by().explain()
