from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings

from armybuilder.lists.edits import EDITS
from catalog.rules import bounds, fresh_copy
from tests.games import example
from tests.generated import randoms
from tests.lists.tabs import Tab

UNIT = 'M12 "General Longstreet"'


def entries(part):
    return [pick.entry for pick in part.picks]


def test_a_unit_comes_with_its_leader_and_opens(troop):
    response = troop.edit("add", holder=troop.force, entry="m12-longstreet")

    added = troop.army.forces[0].picks[1]
    assert entries(added) == ["m12a1"]
    assert f"open={added.uid}" in response["List-View"]


def test_an_edit_that_breaks_a_rule_is_kept_and_flagged(troop):
    troop.do("step", holder=troop.uid("m12-longstreet"), entry="m12a2", number=1)

    assert troop.evaluation.total == 575
    assert {problem.code for problem in troop.evaluation.problems} == {"cost-limit", "too-many"}
    assert "Not legal · 2 problems" in troop.text()


def test_each_walker_has_its_own_options(troop):
    summary = troop.do("number", holder=troop.uid("m12a1", 2), entry="pintle-mg", number=1)

    assert summary == "Added Pintle MG, +15"
    walkers = troop.army.forces[0].picks[0].picks
    assert list(map(entries, walkers)) == [["pintle-mg"], ["m12a1e1"], ["pintle-mg"], []]


def test_a_unit_is_named_duplicated_moved_and_removed(troop):
    troop.do("describe", uid=troop.uid("m12-longstreet"), name="First", note="Line one\r\nLine two")
    assert troop.do("duplicate", uid=troop.uid("m12-longstreet")) == "Duplicated First, +475"
    troop.do("describe", uid=troop.uid("m12-longstreet", 1), name="Second")
    troop.do("move", uid=troop.uid("m12-longstreet", 1), to="up")
    assert [pick.name for pick in troop.army.forces[0].picks] == ["Second", "First"]

    assert troop.do("remove", uid=troop.uid("m12-longstreet", 1)) == "Removed First, −475"
    assert [(pick.name, pick.note) for pick in troop.army.forces[0].picks] == [
        ("Second", "Line one\nLine two")
    ]


def test_a_change_of_year_flags_picks_and_deletes_none(troop):
    picks = troop.army.forces

    troop.do("settings", year=1941)

    assert troop.army.forces == picks
    assert [problem.code for problem in troop.evaluation.problems] == ["in-service"]


def test_a_change_of_detachment_type_flags_orders_and_deletes_none(sappers):
    picks = sappers.army.forces[0].picks

    sappers.do("force", uid=sappers.force, type="motorized-infantry")

    assert sappers.army.forces[0].picks == picks
    assert [(each.code, each.entry) for each in sappers.evaluation.problems] == [
        ("not-eligible", "minefield")
    ]


def test_the_rifle_follows_the_faction(sappers):
    panel = f"?open={sappers.uid('combat-engineers')}"
    assert "SVT-40" in sappers.text(panel)

    sappers.do("force", uid=sappers.force, faction="wehrmacht")

    assert "GEW-43" in sappers.text(panel)
    assert "SVT-40" not in sappers.text(panel)


def test_molotovs_reach_a_detachment_that_is_added_later(sappers):
    sappers.do("add-force", faction="red-army", type="support")
    sappers.do("add", holder=sappers.army.forces[1].uid, entry="combat-engineers")

    detail = (
        sappers.client.get(f"{sappers.url}?open={sappers.uid('combat-engineers', 1)}").context["b"].detail
    )

    assert "Molotov Cocktail" in [row.name for table in detail["tables"] for row in table.rows]


def test_the_attacker_gets_free_engineers_that_cannot_be_removed(sappers):
    sappers.do("settings", scenario="clear-the-field/attacker")
    (free,) = sappers.evaluation.roster.forces[0].given

    assert "Free with the scenario" in sappers.text()
    assert sappers.edit("remove", uid=free.uid).status_code == 409


def test_a_game_with_no_points_shows_none(sappers):
    assert "points" not in sappers.text().lower()


def test_an_unchecked_rule_takes_the_players_own_number(troop):
    assert 'name="key" value="support"' in troop.text()

    troop.do("house-limit", key="support", most=0)
    assert [problem.source for problem in troop.evaluation.problems] == ["House limit"]

    troop.do("house-limit", key="support", most="")
    assert troop.army == example("mixed-troop")


def test_every_edit_works_as_a_plain_post(troop):
    response = troop.client.post(
        f"{troop.url}edit/add?holder={troop.force}&entry=m12-longstreet", follow=True
    )

    assert response.redirect_chain[0][0].startswith(troop.url)
    assert "585 / 500" in response.content.decode()


def test_a_stranger_can_neither_read_nor_edit(troop, stranger):
    intruder = Tab(stranger, army_list=troop.list)

    assert stranger.get(troop.url).status_code == 404
    assert intruder.edit("remove", uid=troop.force).status_code == 404
    assert troop.newest.number == 1


@pytest.mark.parametrize("action", ["add", "remove", "settings", "undo"])
def test_an_edit_takes_at_most_12_queries_however_long_the_list(guest, action):
    counts = []
    for units in (1, 40):
        army = example("mixed-troop")
        force = replace(army.forces[0], picks=tuple(map(fresh_copy, army.forces[0].picks * units)))
        tab = Tab(guest, replace(army, forces=(force,)))
        tab.do("settings", name="Warm")
        fields = {"holder": tab.force, "entry": "m12-longstreet", "uid": tab.uid("m12a2"), "year": 1943}

        with CaptureQueriesContext(connection) as queries:
            assert tab.edit(action, request="once", **fields).status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1] <= 12


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("settings", {"year": "soon"}, "Year: Enter a whole number."),
        ("settings", {"limit_0": "-1"}, "Points limit: Ensure this value is greater"),
        ("settings", {"name": "n" * 201}, "List name: Ensure this value has at most 200"),
        ("number", {"entry": "m12a2", "number": 10**9}, "Number: Ensure this value is less"),
        ("add", {"entry": "tiger"}, "does not offer that"),
        ("remove", {"uid": "gone"}, "no longer in the list"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(troop, action, fields, cause):
    response = troop.edit(action, holder=troop.uid("m12-longstreet"), **fields)

    assert response.status_code in (400, 409)
    assert cause in response.context["notice"]
    assert troop.newest.number == 1


def test_a_list_cannot_grow_past_its_bound(troop, monkeypatch):
    monkeypatch.setattr(bounds, "MOST_PICKS", 8)

    response = troop.edit("duplicate", uid=troop.uid("m12-longstreet"))

    assert response.context["notice"] == "Nothing was changed: a list may have at most 8 picks."


JUNK = ["", "0", "1", "-1", "2", "1e400", "NaN", "9" * 30, "\0", "up", "<b>", "é" * 300, "a/b", "²"]
NAMES = "number to name note year limit_0 scenario key most faction type seen version revision cost fix"


@pytest.mark.slow
@given(randoms)
@settings(max_examples=15)
def test_stale_and_malformed_requests_never_give_a_server_error(guest, random):
    tab = Tab(guest, random.choice(["mixed-troop", "clear-the-field", "entry-that-is-gone"]))
    nodes = tab.evaluation.nodes
    keys = [key for node in nodes.values() for key in node.menu.slots]
    words = [*JUNK, "us-army", "support", "clear-the-field/attacker"]
    for action in random.sample(sorted(EDITS), 12):
        fields = {name: random.choice(words) for name in random.sample(NAMES.split(), 3)}
        fields |= {name: random.choice([*nodes, ""]) for name in ("uid", "holder", "view-open", "view-force")}
        fields |= {name: random.choice([*keys, *JUNK[:2]]) for name in ("entry", "group")}

        response = tab.edit(action, **{"number": "1", "to": "down", **fields})

        assert response.status_code in (200, 400, 409)
    assert tab.text("sheet.txt")
