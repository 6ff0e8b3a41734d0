"""What an import would do, for its author to read."""

from collections import Counter
from dataclasses import dataclass, field

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.kinds import GAME, TABS
from catalog.formats.spreadsheets.taken_for import TakenSheet

_VERBS = (("Add", "added"), ("Change", "changed"), ("Remove", "removed"), ("Same", "unchanged"))
_MOST_NOTES = 8
MOST_ERRORS = 100  # After so many wrong rows, the rest are not read.


class HeadsError(BadInputError):
    """One that the author may mend by saying what a sheet or a column is."""

    def __init__(self, error: BadInputError, file: str, sheets: list[TakenSheet]) -> None:
        super().__init__(error.cause, file, error.place)
        self.sheets = sheets


@dataclass
class PlannedRow:
    kind: str
    place: str
    name: str
    verb: str = "Mend"
    details: list[str] = field(default_factory=list)
    error: str = ""
    file: str = ""


@dataclass
class Plan:
    pack: s.Pack  # As it would be. It means nothing while there are errors.
    rows: list[PlannedRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sheets: list[TakenSheet] = field(default_factory=list)
    is_whole: bool = False  # Whether it replaces the game, or adds to it.
    notes_by_file: dict[str, list[str]] = field(default_factory=dict)

    def note(self, file: str, notes: list[str]) -> None:
        self.notes += notes
        self.notes_by_file.setdefault(file, []).extend(notes)

    @property
    def errors(self) -> list[PlannedRow]:
        return [row for row in self.rows if row.error]

    @property
    def summary(self) -> str:
        return self._summary(self.rows, self.notes)

    def summary_of(self, file: str) -> str:
        return self._summary([row for row in self.rows if row.file == file], self.notes_by_file.get(file, []))

    def _summary(self, rows: list[PlannedRow], notes: list[str]) -> str:
        counts = Counter((row.kind, row.verb) for row in rows)
        parts = [
            f"the game’s details {word}"
            if kind.key == GAME
            else f"{count} {kind.many if count > 1 else kind.one} {word}"
            for kind in TABS
            for verb, word in _VERBS
            if (count := counts[kind.key, verb]) and not (self.is_whole and verb == "Same")
        ]
        if len(notes) > _MOST_NOTES:
            notes = [*notes[:_MOST_NOTES], f"and {len(notes) - _MOST_NOTES} more"]
        return "; ".join([", ".join(parts) or "nothing changed", *notes])
