"""The file of an event's rules, and the search for what can be banned."""

import json
from decimal import Decimal

import pytest

from catalog.formats.bad_input import BadInputError
from catalog.formats.bans import search_things, thing_called
from catalog.formats.event_rules import open_event_rules, read_event_rules, write_event_rules
from catalog.rules import EventRules, bounds
from tests import battlescribe_xml
from tests.games import rulebook

WINTER = """\
format: 1
event: Winter Walkers
game: world-at-war
revision: da8a7b91        # judge on this data
year: 1942
limits: {points: 500}
house_limits: {support: 1}
banned: [m12a1e1]
most_copies: 2
write_ins: false
"""
RULES = EventRules(
    name="Winter Walkers",
    game="world-at-war",
    revision="da8a7b91",
    year=1942,
    limits={"points": Decimal(500)},
    house_limits={"support": 1},
    banned=("m12a1e1",),
    most_copies=2,
    write_ins=False,
)
AS_JSON = {
    "format": 1,
    "event": "Winter Walkers",
    "game": "world-at-war",
    "revision": "da8a7b91",
    "year": 1942,
    "limits": {"points": 500},
    "house_limits": {"support": 1},
    "banned": ["m12a1e1"],
    "most_copies": 2,
    "write_ins": False,
}
HEAD = "format: 1\ngame: world-at-war\n"


def refusal(text, game="world-at-war"):
    with pytest.raises(BadInputError) as caught:
        open_event_rules(text.encode(), "cup.yaml").for_game(rulebook(game))
    return str(caught.value).removeprefix("cup.yaml: ")


@pytest.mark.parametrize(
    "data",
    [
        WINTER.encode(),
        WINTER.replace("\n", "\r\n").encode("utf-16"),
        f"Here are the rules:\n```yaml\n{WINTER}```".encode("utf-8-sig"),
        WINTER.replace("write_ins: false", "Write-ins: No").replace("[m12a1e1]", "m12a1e1").encode(),
        WINTER.replace("500", "500 pts").replace("da8a7b91", "DA8A7B91…").encode(),
        json.dumps(AS_JSON, indent="\t").encode(),
        write_event_rules(RULES).encode(),
    ],
)
def test_rules_are_read_as_people_save_them(data):
    assert read_event_rules(data) == RULES


def test_only_the_format_and_the_game_are_required():
    assert read_event_rules(HEAD.encode()) == EventRules(game="world-at-war")
    assert write_event_rules(EventRules(game="world-at-war")) == HEAD


def test_a_field_that_is_left_empty_is_left_out():
    empty = "".join(f"{name}:\n" for name in AS_JSON if name not in ("format", "game"))

    assert read_event_rules(f"{HEAD}{empty}".encode()) == EventRules(game="world-at-war")


def test_a_revision_of_digits_alone_comes_back_as_it_was():
    rules = EventRules(game="g", revision="001234e5")

    assert read_event_rules(write_event_rules(rules).encode()) == rules


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("baned:\n  - m12a1", "line 3: “baned” is not a field here; is it “banned”?"),
        ("year: 1942\nyear: 1943", "line 4: “year” is given twice"),
        ("most_copies: 1\nMost copies: 2", "line 4: “Most copies” is given twice"),
        ("most_copies: two", "line 3, most_copies: this should be a whole number (it is “two”)"),
        ("most_copies: 0", "line 3, most_copies: this should be greater than or equal to 1"),
        ("write_ins: maybe", "line 3, write_ins: this should be true or false"),
        ("revision: da8a", "line 3, revision: this should be the data's hash"),
        ("limits: 500", "line 3, limits: this should be a set of “name: value” fields"),
        ("limits:\n  Points: lots", "line 4, limits.Points: this should be a number"),
        ("limits:\n  gold: 5", "line 4, limits.gold: Battlefield Evolution: World at War has no cost “gold”"),
        ("limits:\n  points: 5\n  pts: 6", "line 5, limits.pts: “pts” is the same cost as “points”"),
        ("house_limits:\n  suport: 1", "has no category “suport”; is it support (Support)?"),
        ("banned:\n  - m12a1\n  - m12a1e2", "line 5, banned[2]: "),
        ("banned: [m12a1e2]", "with the id “m12a1e2”; is it m12a1e1 (M12A1E1, option in M12 "),
        ("banned: [US Army]", "is it us-army (US Army, faction)?"),
        (f"banned: [{'a, ' * bounds.MOST_BANS}a]", "line 3, banned: an event may ban at most 1,000 things"),
        ("limits: {points: 1,000}", "line 3, limits: “000” has no number; write “name: 1000”"),
        ("house_limits: {support:1}", "line 3, house_limits: “support:1” has no number"),
        ("limits:\npoints: 500", "line 4, points: a limit goes under “limits”"),
        ("name: Cup", "line 3, name: the event's name goes in “event”"),
        ("forces: []", "line 3, forces: this is a list, and not an event's rules"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_refused_with_its_line(lines, said):
    assert said in refusal(f"{HEAD}{lines}\n")


@pytest.mark.parametrize("field", ['"baned": []', '"game": "x"', '"year": true', '"banned": ["nothing"]'])
def test_a_mistake_in_json_has_its_line_too(field):
    assert refusal(f'{{\n\t"format": 1,\n\t"game": "world-at-war",\n\t{field}\n}}').startswith("line 4")


def test_costs_and_categories_may_go_by_their_names():
    opened = open_event_rules(f"{HEAD}limits: {{PTS: 5}}\nhouse_limits: {{Support: 1}}".encode())

    rules = opened.for_game(rulebook("world-at-war"))

    assert (rules.limits, rules.house_limits) == ({"points": 5}, {"support": 1})


def test_a_search_finds_a_thing_once_with_the_units_that_have_it():
    game = rulebook("brinewick-example")

    (maul,) = search_things(game, "great MAUL")

    assert (maul.id, maul.detail) == ("great-maul", "option in Lock Captain and Kiln Mother")
    assert search_things(game, "graet maul") == [maul]
    assert search_things(game, "harpoon")[0].id == "harpoon-team"


def test_community_data_is_searched_without_compiling_a_faction():
    gun = {"id": "gun", "name": "Tank gun", "type": "upgrade"}
    game = battlescribe_xml.rulebook(
        {
            "categoryEntries": [{"id": "tanks", "name": "Tanks"}],
            "sharedSelectionEntries": [
                {"id": "T1", "name": "Tank", "type": "model", "selectionEntries": [gun]}
            ],
        },
        {"entryLinks": [{"id": "link", "name": "Tank", "targetId": "T1", "type": "selectionEntry"}]},
    )

    assert [(each.id, each.detail) for each in search_things(game, "tank")] == [
        ("T1", "unit"),
        ("tanks", "category"),
        ("gun", "option in Tank"),
    ]
    assert [thing_called(game, key).id for key in ("link", "link::t1")] == ["link", "T1"]
    assert not any(each.is_compiled for each in game.factions)
