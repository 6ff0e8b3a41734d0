"""Opens a list from a file, and finds the game that it is for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import is_zip
from catalog.formats.battlescribe.kinds import is_xml, kind_of
from catalog.formats.battlescribe.roster_reader import LARGEST_ROSTER, read_roster
from catalog.formats.list_files import read_list_file
from catalog.games.rulebooks import find_revision, find_system, rulebook_of
from catalog.models import Revision
from catalog.rules import (
    SHORTEST_REVISION,
    Army,
    Code,
    Evaluation,
    Finding,
    Level,
    Rulebook,
    evaluate_army,
    respell,
)

LARGEST_UPLOAD = LARGEST_ROSTER


@dataclass(frozen=True)
class OpenedList:
    army: Army
    rulebook: Rulebook
    revision: Revision | None  # None for a game that was read for this run only.
    notes: tuple[Finding, ...] = ()

    def evaluate(self) -> Evaluation:
        return evaluate_army(self.rulebook, self.army).with_notes(*self.notes)


def open_list(
    data: bytes, file: str, player_id: int | None = None, given: Sequence[Rulebook] = ()
) -> OpenedList:
    """Opens a list file or a BattleScribe roster. A game in `given` is used in place of the installed one."""
    try:
        opener = _open_roster if is_zip(data) or is_xml(data) or kind_of(data) else _open_list_file
        return opener(data, player_id, given)
    except BadInputError as error:
        raise error.in_file(file) from None


def _open_roster(data: bytes, player_id: int | None, given: Sequence[Rulebook]) -> OpenedList:
    roster, revision = read_roster(data), None
    rulebook = next((each for each in given if each.system_id and each.system_id == roster.system_id), None)
    if rulebook is None:
        revision = find_system(roster.system_id, roster.system_name, player_id)
        rulebook = rulebook_of(revision)
    army = roster.army(rulebook)
    notes = (*roster.notes(), *roster.total_notes(evaluate_army(rulebook, army)))
    return OpenedList(army, rulebook, revision, notes)


def _open_list_file(data: bytes, player_id: int | None, given: Sequence[Rulebook]) -> OpenedList:
    listed, revision = read_list_file(data), None
    rulebook = next((each for each in given if listed.army.game in (each.id, each.system_id)), None)
    if rulebook is None:
        revision = find_revision(listed.army.game, listed.revision, player_id)
        rulebook = rulebook_of(revision)
    notes = _revision_notes(listed.revision, rulebook, revision)
    return OpenedList(respell(rulebook, listed.army), rulebook, revision, tuple(notes))


def _revision_notes(named: str, rulebook: Rulebook, revision: Revision | None) -> Iterator[Finding]:
    used = rulebook.revision[:SHORTEST_REVISION]
    if named and not (named.startswith(used) and rulebook.revision.startswith(named)):
        message = (
            f"This list was built on data revision {named[:SHORTEST_REVISION]}, which is not installed. "
            f"Revision {used} is used."
        )
        yield Finding(Level.NOTE, Code.OTHER_REVISION, message)
    elif revision and revision.game.current_id not in (None, revision.pk):
        current = revision.game.current
        message = f"This list was built and is checked on data revision {used}. The current one is {current}."
        yield Finding(Level.NOTE, Code.OLDER_REVISION, message)
