from dataclasses import replace

import pytest

from armybuilder.lists.stored import army_from_data, army_to_data
from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.battlescribe.roster_writer import write_ros, write_rosz
from catalog.formats.list_files import read_list_file, write_list_file, write_list_json
from catalog.rules import Pick, changes, evaluate_army, told_apart
from tests.corpus.data import assert_valid_rosz
from tests.leaders import game, host, led, pikes

ROUND_TRIPS = {
    "yaml": lambda army: read_list_file(write_list_file(army).encode()).army,
    "json": lambda army: read_list_file(write_list_json(army).encode()).army,
    "stored": lambda army: army_from_data(army_to_data(army)),
    "rosz": lambda army: read_roster(write_rosz(evaluate_army(game(), army))).army(game()),
}


def pairs(army):
    links = (link for node in evaluate_army(game(), army).roster.all_picks() for link in node.links)
    return {(told_apart(link.source), told_apart(link.target)) for link in links if link.is_chosen}


def typed(*picks):
    lines = ["format: 1", "game: marches", "forces:", "  - faction: marchers", "    picks:"]
    return read_list_file(
        "\n".join([*lines, *(f"      - {pick}" for pick in picks)]).encode(), "my.yaml"
    ).army


@pytest.mark.parametrize("form", ROUND_TRIPS)
def test_a_leader_and_a_banner_stay_attached(form):
    banner, army = Pick("banner"), led()
    first = army.forces[0].picks[2]
    army = changes.attach(changes.add_pick(army, first.uid, banner), banner.uid, first.picks[1].uid)
    assert pairs(ROUND_TRIPS[form](army)) == {("Warden", "Pikes #2"), ("Banner", "Pikeman")}


def test_a_roster_with_a_leader_is_valid_against_the_schema():
    assert_valid_rosz(write_rosz(evaluate_army(game(), led())))


def test_a_roster_whose_led_unit_another_program_removed_opens_with_a_free_leader():
    army = led()
    data = write_ros(evaluate_army(game(), army))
    data = data.replace(f'id="{army.forces[0].picks[3].uid}"'.encode(), b'id="another"')
    assert pairs(read_roster(data).army(game())) == set()


@pytest.mark.parametrize("free", [changes.detach, changes.remove])
def test_a_list_that_no_longer_has_an_attachment_has_no_trace_of_one(free):
    army = led()
    written = write_list_file(free(army, army.forces[0].picks[0].uid))
    assert "ref" not in written
    assert "attachments" not in written


def test_a_copy_of_a_force_has_its_own_pair_and_a_copy_of_a_unit_is_alone():
    army = led()
    force = army.forces[0]
    copy = changes.duplicate(army, force.uid).forces[1]
    assert copy.picks[0].attachments[0].to == copy.picks[3].ref != force.picks[3].ref
    assert changes.duplicate(army, force.picks[3].uid).forces[0].picks[4] == pikes()


@pytest.mark.parametrize("said", ["First", "[first]", "{to: first}", "[{To: FIRST, association: leading}]"])
def test_an_attachment_may_be_typed_in_any_of_its_forms(said):
    army = typed(f"{{entry: warden, attachments: {said}}}", "{entry: pikes, ref: first}")
    assert pairs(army) == {("Warden", "Pikes")}


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        (
            ["pikes", "{entry: warden, attachments: [frist]}"],
            "line 7, forces[1].picks[2].attachments[1]: no other pick has “ref: frist”",
        ),
        (["{entry: warden, ref: me, attachments: [me]}"], "no other pick has “ref: me”"),
        (["pikes", "{entry: warden, attachments: [{association: Leading}]}"], "to: this is required"),
        (
            ["{entry: pikes, ref: a}", "{entry: riders, ref: A}"],
            "line 7, forces[1].picks[2].ref: “a” is already the ref of another pick (line 6, ",
        ),
        ([f"{{entry: pikes, ref: {'a' * 201}}}"], "at most 200 characters"),
        (["{entry: pikes, ref: a}", *["{entry: warden, attachments: a}"] * 201], "at most 200 attachments"),
    ],
)
def test_a_mistake_is_named_with_its_place(picks, message):
    with pytest.raises(BadInputError) as refusal:
        typed(*picks)
    assert message in str(refusal.value)


def test_an_attachment_that_the_game_does_not_allow_is_kept_as_a_problem():
    army = host(Pick("warden"), Pick("riders"))
    army = changes.attach(army, *(pick.uid for pick in army.forces[0].picks))
    read = ROUND_TRIPS["yaml"](army)
    assert read == replace(army, game=read.game)
    assert [each.message for each in evaluate_army(game(), read).problems] == [
        "Warden cannot be attached to Riders."
    ]
