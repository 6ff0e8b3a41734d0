"""How the data's messages, and limits that have none, are put to a player."""

import pytest

from catalog.rules import details_of
from tests.battlescribe_xml import at_least, at_most, entry, modifier, named, when
from tests.catalog.battlescribe.games import pick, played
from tests.catalog.dialect.games import game, messages, nodes, profile


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{self} is not {this}", "Flag is not Flag"),
        ("Needs a {Machine Gun} or a {jeep}", "Needs a Machine Gun or a Jeep"),
        (
            "{roster}: not for {parent} in {force}, in {roster}",
            "This list: not for Squad in Patrol, in this list",
        ),
        ("", "The game's data flags Flag, and gives no reason."),
    ],
)
def test_our_reading_a_modifiers_message_reaches_the_player_with_no_braces(text, said):
    flag = entry("flag", modifiers=[modifier("add", "error", text)])
    book = game(entry("squad", selectionEntries=[flag]), entry("jeep"))
    assert messages(played(book, pick("squad", "flag"))) == [said]


def test_a_percentage_has_its_value_and_the_total_that_it_comes_to():
    text = "{current} {field} in {scope} is over {value}{%}, or {total}."
    share = at_most(25, field="limit::pts", scope="roster", percentValue=True, message=text)
    book = game(entry("tank", 60, constraints=[share]))
    assert messages(played(book, "tank", limits={"pts": 200})) == ["60 pts in this list is over 25%, or 50."]


@pytest.mark.parametrize(
    ("limit", "said"),
    [
        (at_most(1, childId="rider"), "Squad has 2 × Rider, and the most allowed is 1."),
        (at_most(1, childId="model"), "Squad has 2 × model, and the most allowed is 1."),
        (at_least(1, childId="horn"), "Squad needs 1 × Horn, and has none."),
    ],
)
def test_a_limit_with_a_child_id_names_what_it_counts(limit, said):
    kit = [entry("flag", constraints=[limit]), entry("rider", type="model"), entry("horn")]
    book = game(entry("squad", selectionEntries=kit))
    assert messages(played(book, pick("squad", "flag", pick("rider", count=2)))) == [said]


def test_a_group_is_not_named_after_a_holder_of_the_same_name():
    sizes = named("sizes", name="Size", constraints=[at_least(1)], selectionEntries=[entry("small")])
    book = game(entry("size", selectionEntryGroups=[sizes]))
    assert messages(played(book, "size")) == ["Size needs 1 choice, and has none."]


def test_a_forces_limits_speak_of_units_and_of_the_choices_that_move_them():
    limits = [at_most(1, scope="self"), at_most(0, id="size", field="pts", scope="self")]
    sized = modifier("set", "size", 500, when("atLeast", 1, "small"))
    system = {"forceEntries": [named("patrol", constraints=limits, modifiers=[sized])]}
    book = game(entry("squad", 10, type="unit"), entry("small"), system=system)
    assert messages(played(book, "squad", "squad")) == [
        "Patrol has 2 units, and the most allowed is 1.",
        "Patrol spends 20 pts, and its other choices allow none.",
    ]


def test_no_mark_is_left_in_the_name_of_a_profile_or_a_rule():
    veiled = named("veil", name="**Veil**", modifiers=[modifier("append", "name", "^^Psyker^^")])
    hero = entry("hero", profiles=[profile("shield") | {"name": "**Shield"}], rules=[veiled])
    shown = details_of(nodes(played(game(hero), "hero"), "hero")[0])
    assert [each.name for each in (*shown.profiles, *shown.rules)] == ["Shield", "Veil Psyker"]
