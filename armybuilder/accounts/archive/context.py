"""What the steps of one restore share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from armybuilder.accounts.archive.layout import Pinned
from armybuilder.accounts.archive.opening import Opened
from armybuilder.accounts.archive.report import Report
from catalog.formats.bad_input import BadInputError
from catalog.models import Revision


@dataclass
class Restoring:
    archive: Opened
    owner: Callable[[], int]  # Asked at each step, since a guest may sign in meanwhile.
    report: Report = field(default_factory=Report)
    # By the game's place in the archive, and the hash that the archive claims.
    revisions: dict[tuple[int, str], Revision] = field(default_factory=dict)
    # The rows that stand for something in the archive already, so that twins do not become one.
    claimed: set[object] = field(default_factory=set)

    def revision(self, pinned: Pinned) -> Revision:
        if found := self.revisions.get((pinned.game, pinned.revision)):
            return found
        raise BadInputError("the game data that it was built on did not come back")
