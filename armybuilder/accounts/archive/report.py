"""What came of a restore, in a player's words."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from armybuilder.accounts.counts import counted
from armybuilder.lists.writer import RefusedError
from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import one_line

MOST_LINES = 100  # Of each kind.
_LONGEST_LINE = 600
_ORDER = ("list", "list in the bin", "result", "game", "collection", "event")


class Report:
    def __init__(self) -> None:
        self.back = Counter(dict.fromkeys(_ORDER, 0))
        self.here = Counter(dict.fromkeys(_ORDER, 0))  # What the player had already.
        self._notes: dict[str, None] = {}
        self._problems: dict[str, None] = {}

    def note(self, text: str) -> None:
        self._notes[one_line(text)[:_LONGEST_LINE]] = None

    def problem(self, what: str, cause: object) -> None:
        self._problems[one_line(f"{what}: {str(cause).rstrip('.')}.")[:_LONGEST_LINE]] = None

    @contextmanager
    def trying(self, what: str) -> Iterator[None]:
        """One thing that cannot come back does not stop the rest."""
        try:
            yield
        except (BadInputError, RefusedError) as error:
            self.problem(what, error)

    def as_json(self) -> dict[str, Any]:
        lines = {"notes": [*self._notes], "problems": [*self._problems]}
        for each in lines.values():
            if (more := len(each) - MOST_LINES) > 0:
                each[MOST_LINES:] = [f"And {more:,} more."]
        return {"back": counted(self.back), "here": counted(self.here), **lines}
