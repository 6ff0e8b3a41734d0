"""Opens a text or a file that is brought to an event."""

from armybuilder.events.entries import is_for
from armybuilder.events.models import Event
from armybuilder.lists.opening import OpenedList, open_list
from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import is_community_file
from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.list_files import read_list_file
from catalog.formats.list_texts.outline import is_list_text, read_text
from catalog.formats.list_texts.spelling import letters
from catalog.games.rulebooks import rulebook_of
from catalog.rules import Rulebook


def open_for(event: Event, data: bytes, source: str, player_id: int | None) -> OpenedList:
    """On the event's data. A list of another game is refused as that, since installing it would not help."""
    rulebook = rulebook_of(event.revision)
    try:
        opened = open_list(data, source, player_id, [rulebook])
    except BadInputError:
        if not (game := other_game(data, rulebook)):
            raise
    else:
        if opened.revision is None or is_for(event, opened.revision.game):
            return opened
        game = opened.revision.game.name
    raise BadInputError(f"That list is for {game[:120]}, and this event plays {event.revision.game}.")


def other_game(data: bytes, rulebook: Rulebook) -> str:
    """The game that a list says it is for, where that is not this one."""
    try:
        if is_list_text(data):
            name = read_text(data).game
            return "" if letters(name) == letters(rulebook.name) else name
        if is_community_file(data):
            roster = read_roster(data)
            is_same = roster.system_id == rulebook.system_id or roster.system_name == rulebook.name
            return "" if is_same else roster.system_name
        game = read_list_file(data).army.game
    except BadInputError:
        return ""
    return "" if game in (rulebook.id, rulebook.system_id) else game
