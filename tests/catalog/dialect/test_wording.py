"""How the data's messages, and limits that have none, are put to a player."""

import pytest

from tests.battlescribe_xml import at_most, entry, modifier
from tests.catalog.battlescribe.games import pick, played
from tests.catalog.dialect.games import game, messages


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
