"""Opens a list from a file, and finds the game that it is for."""

from dataclasses import dataclass

from catalog.bad_input import BadInputError
from catalog.list_files import read_list_file
from catalog.models import Revision
from catalog.rulebooks import find_revision, rulebook_of
from catalog.rules.army import Army
from catalog.rules.evaluate import Evaluation, evaluate
from catalog.rules.findings import Code, Finding, Level
from catalog.rules.rulebook import Rulebook
from catalog.rules.spelling import respell

LARGEST_UPLOAD = 20 * 2**20


@dataclass(frozen=True)
class OpenedList:
    army: Army
    rulebook: Rulebook
    revision: Revision | None  # None for a game that was read for this run only.
    notes: tuple[Finding, ...] = ()

    def evaluate(self) -> Evaluation:
        return evaluate(self.rulebook, self.army).with_notes(*self.notes)


def open_list(
    data: bytes, file: str, player_id: int | None = None, given: Rulebook | None = None
) -> OpenedList:
    """`given` is used in place of the installed game of the same id."""
    try:
        listed = read_list_file(data)
        revision = None
        if given and given.id == listed.army.game:
            rulebook = given
        else:
            revision = find_revision(listed.army.game, listed.revision, player_id)
            rulebook = rulebook_of(revision)
    except BadInputError as error:
        raise error.in_file(file) from None
    notes = []
    if listed.revision and listed.revision != rulebook.revision:
        message = (
            f"This list was built on data revision {listed.revision[:8]}, which is not installed. "
            f"Revision {rulebook.revision[:8]} is used."
        )
        notes.append(Finding(Level.NOTE, Code.OTHER_REVISION, message))
    return OpenedList(respell(rulebook, listed.army), rulebook, revision, tuple(notes))
