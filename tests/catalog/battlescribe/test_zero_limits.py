"""A roster's limit of 0 is one that New Recruit's player never set, or else a real one."""

import pytest

from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.rules import evaluate_army
from tests.battlescribe_xml import entry, named
from tests.catalog.battlescribe.games import as_json, game

NEW_RECRUIT = 'generatedBy="https://newrecruit.eu"'


def roster(maker, points):
    return f"""<roster id="r" battleScribeVersion="2.03" gameSystemId="system" {maker}>
      <costLimits>
        <costLimit name="Pts" typeId="pts" value="{points}"/>
        <costLimit name="Favour" typeId="favour" value="0.0"/>
      </costLimits>
      <forces><force id="f" entryId="patrol" catalogueId="faction-1">
        <selections><selection id="s" entryId="scouts" number="1"/></selections>
      </force></forces>
    </roster>""".encode()


def judged(data, default=-1):
    costs = [{"typeId": "pts", "value": 40}, {"typeId": "favour", "value": 2}]
    kinds = [named("pts"), named("favour", defaultCostLimit=default)]
    book = game(entry("scouts", costs=costs), system={"costTypes": kinds})
    army = read_roster(data).army(book)
    return dict(army.limits), evaluate_army(book, army).verdict


@pytest.mark.parametrize("saved", [bytes, as_json])
@pytest.mark.parametrize(("points", "limits"), [(500, {"Pts": 500}), (0, {})])
def test_new_recruit_means_no_limit_in_a_battlescribe_game_too(saved, points, limits):
    assert judged(saved(roster(NEW_RECRUIT, points))) == (limits, "legal")


def test_battlescribe_means_a_limit():
    assert judged(roster("", 500)) == ({"Pts": 500, "Favour": 0}, "illegal")


def test_the_games_own_limit_of_zero_holds_whoever_saved_the_roster():
    assert judged(roster(NEW_RECRUIT, 0), default=0) == ({"Favour": 0}, "illegal")


@pytest.mark.parametrize("typed", ["n/a", "NaN", "1e99"])
def test_a_limit_that_is_no_usable_number_is_left_out_with_a_note(typed):
    data = roster(NEW_RECRUIT, typed)
    assert judged(data)[0] == {}
    assert [note.message for note in read_roster(data).notes()] == [
        f"The file's limit on Pts is “{typed}”, so the list has none."
    ]
