"""Edits from an outbox, which names its tab and sends several before it hears of the first."""

import pytest

from tests.lists.tabs import Tab


def sent(tab, turn, seen=1):
    return {"tab": tab, "turn": turn, "seen": seen}


def test_an_edit_sent_again_is_applied_once_and_says_what_it_did(troop):
    for _ in range(2):
        response = troop.edit("add", holder=troop.force, entry="m12-longstreet", **sent("a", 1))

    assert troop.newest.number == 2
    assert response.context["notice"] == troop.newest.summary


def test_a_late_copy_of_an_edit_that_changed_nothing_does_not_undo_the_next(troop):
    troop.do("settings", year=1942, **sent("a", 1))
    troop.do("settings", year=1944, **sent("a", 2))

    troop.do("settings", year=1942, **sent("a", 1))

    assert troop.army.year == 1944


@pytest.mark.parametrize(
    ("steps", "last_is_taken"),
    [
        ("a:edit a:undo", True),
        ("a:edit a:edit a:undo a:undo a:redo", True),
        ("b:edit a:edit a:undo a:redo", True),
        ("a:edit b:edit a:undo", False),
        ("b:edit a:edit a:undo a:undo", False),
        ("b:edit b:undo a:redo", False),
        ("a:edit a:edit b:undo a:undo", False),
    ],
)
def test_undo_and_redo_reach_only_what_their_tab_saw_or_made(troop, steps, last_is_taken):
    statuses = []
    for turn, step in enumerate(steps.split(), 1):
        tab, action = step.replace("edit", "settings").split(":")
        seen = 1 if tab == "a" else troop.newest.number
        statuses.append(troop.edit(action, name=f"Name {turn}", **sent(tab, turn, seen)).status_code)

    assert statuses == [200] * (len(statuses) - 1) + [200 if last_is_taken else 409]


def form_of(tab, uid):
    form = tab.client.get(f"{tab.url}?open={uid}").context["b"].detail["write_in"]
    return {field.name: field.value() or "" for field in form}


def test_a_second_save_of_a_write_in_is_read_as_its_form_was_drawn(troop):
    troop.do("write-in", uid=troop.force, name="Jeep", weapon_0="MG")
    troop.do("write-in", uid=troop.force, name="Gun", weapon_0="M8B Cannon")
    form = form_of(troop, troop.uid("write-in")) | {"weapon_0": "M8B Cannon", "tab": "a"}

    troop.do("write-in", **form, turn=1)
    troop.do("write-in", **form | {"cost": 30}, turn=2)

    jeep, gun = (pick.write_in for pick in troop.army.forces[0].picks[-2:])
    assert (jeep.cost, jeep.weapons) == (30, gun.weapons)


def test_a_write_in_overwrites_another_tabs_change_only_when_the_player_insists(troop):
    troop.do("write-in", uid=troop.force, name="Jeep")
    form = form_of(troop, troop.uid("write-in"))
    troop.do("write-in", **form | {"cost": 10}, tab="a", turn=1)
    troop.do("write-in", **form_of(troop, form["uid"]) | {"cost": 20}, tab="b", turn=1)

    assert troop.edit("write-in", **form | {"cost": 30}, tab="a", turn=2).context["is_clash"]
    troop.do("write-in", **form | {"cost": 30}, tab="a", turn=3, overwrite=1)
    assert troop.army.forces[0].picks[-1].write_in.cost == 30


@pytest.mark.parametrize("fields", [{"turn": "9" * 30}, {"tab": "\0"}, {"tab": "t" * 33}, {"seen": "-1"}])
def test_a_malformed_sender_counts_as_none(troop, fields):
    troop.do("settings", year=1944, **sent("a", 1) | fields)

    assert (troop.army.year, troop.newest.tab) == (1944, "")


@pytest.mark.parametrize(("path", "action"), [("fix/", "make-legal"), ("history/1/", "restore")])
def test_a_preview_posted_twice_without_scripts_acts_once_and_says_so(guest, path, action):
    tab = Tab(guest, "over-the-limit")
    tab.do("settings", name="Too many")
    fields = {"request": guest.get(tab.url + path).context["token"], "seen": 2, "version": 1}

    pages = [guest.post(f"{tab.url}edit/{action}", fields, follow=True) for _ in range(2)]

    assert tab.newest.number == 3
    assert [[str(each) for each in page.context["messages"]] for page in pages] == [[tab.newest.summary]] * 2
