"""What an archive's own files say, and its limits. A field that this release does not know is passed over."""

from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, StringConstraints

from armybuilder.collection import models as collection
from armybuilder.events import models as events
from armybuilder.lists.models import LONGEST_TAG
from armybuilder.play import models as play
from catalog.formats.documents import Line, Text
from catalog.formats.packs.schema import Id
from catalog.models import Game, Revision

FORMAT = 1
KIND = "army-builder-archive"
MANIFEST = "manifest.json"

LARGEST_ARCHIVE = 100 * 2**20
MOST_FILES = 50_000
MOST_READ = 500 * 2**20  # Unpacked, in one restore.
LARGEST_PART = 64 * 2**20  # One list with its history, or one event with its entries.
LONGEST_LINE = 8 * 2**20
MOST_VALUES = 300_000  # In a line.
MOST_LINES = 1500
MOST_GAMES = 500
MOST_REVISIONS = 2500
MOST_PARTS = 4000  # Of each kind.


def _line(longest: int, least: int = 0) -> Any:
    """The bounds are on what is left after tidying."""

    def check(text: str) -> str:
        if not least <= len(text) <= longest:
            raise ValueError(f"this must have {least} to {longest:,} characters")
        return text

    return AfterValidator(check)


Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 2, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC))
]
Number = Annotated[int, Field(ge=1, le=10**8)]
Hash = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
Uid = Annotated[str, StringConstraints(pattern=r"^[0-9a-zA-Z_-]{1,32}$")]
Short = Annotated[Line, AfterValidator(lambda text: text[:200])]
Summary = Annotated[Line, AfterValidator(lambda text: text[:2000])]


class RevisionRecord(BaseModel):
    hash: Hash
    file: Short
    crc: int | None = None  # Finds the file again where zipping has changed its name.
    is_published: bool = True


class GameRecord(BaseModel):
    id: Id
    name: Annotated[Line, _line(120)]
    format: Revision.Format
    system_id: Short = ""
    is_own: bool = False
    visibility: Game.Visibility = Game.Visibility.PRIVATE
    copy_of: Id | None = None
    # Oldest first.
    revisions: Annotated[list[RevisionRecord], Field(max_length=MOST_REVISIONS, fail_fast=True)] = []
    current: Hash | None = None
    draft: Short = ""  # Its file, where it differs from what is published.
    draft_error: Short = ""  # Why it has none, where no pack could hold it.


class Part(BaseModel):
    name: Short
    file: Short


class Manifest(BaseModel):
    format: int
    games: Annotated[list[GameRecord], Field(max_length=MOST_GAMES, fail_fast=True)] = []
    lists: Annotated[list[Part], Field(max_length=MOST_PARTS)] = []
    events: Annotated[list[Part], Field(max_length=MOST_PARTS)] = []
    collections: Annotated[list[Part], Field(max_length=MOST_PARTS)] = []


class Pinned(BaseModel):
    game: int  # Its place among the manifest's, from 0.
    revision: Hash


class Choices(BaseModel):
    """A list file, and what a saved list has besides."""

    list_file: dict[str, Any]
    # The uid and last known name of each force and pick, in the file's order.
    marks: Annotated[list[tuple[Uid, Summary]], Field(fail_fast=True)] = []
    rules: dict[str, Any] | None = None  # An event's.


class VersionRecord(Pinned, Choices):
    number: Number
    created_at: Moment
    summary: Summary = ""
    original_summary: Summary = ""
    undo_to: Number | None = None
    redo_to: Number | None = None


class ResultRecord(BaseModel):
    version: Number
    key: Annotated[str, StringConstraints(pattern=r"^[-a-zA-Z0-9_]{1,40}$")]
    played_on: date
    outcome: play.Result.Outcome
    score: Annotated[int, Field(ge=0, le=play.HIGHEST_SCORE)]
    their_score: Annotated[int, Field(ge=0, le=play.HIGHEST_SCORE)]
    rounds: Annotated[int, Field(ge=1, le=play.LAST_ROUND)]
    opponent: Annotated[Line, _line(200)] = ""
    note: Annotated[Text, _line(2000)] = ""


class ListRecord(BaseModel):
    """The first line of a list's file. Its versions follow, newest first."""

    created_at: Moment  # What tells it from the player's other lists, on any site.
    kind: Literal["list", "bin", "entry"] = "list"
    total: Summary = ""
    verdict: Summary = ""
    is_shared: bool = False
    event: Moment | None = None  # The `created_at` of the event that it is built for.
    tags: Annotated[list[Annotated[Line, _line(LONGEST_TAG, 1)]], Field(max_length=100)] = []
    results: Annotated[list[ResultRecord], Field(max_length=play.MOST_RESULTS)] = []


class EventRecord(Pinned):
    """The first line of an event's file. Its entries follow."""

    created_at: Moment
    name: Annotated[Line, _line(events.LONGEST_NAME, 1)]
    notes: Annotated[Text, _line(events.LONGEST_NOTES)] = ""
    organiser: Annotated[Line, _line(events.LONGEST_PLAYER_NAME)] = ""
    rules: dict[str, Any]
    names: Annotated[dict[Summary, Short], Field(max_length=2000)] = {}
    time_zone: Annotated[Line, _line(64, 1)] = "UTC"
    deadline: Moment | None = None
    reveal: events.Event.Reveal = events.Event.Reveal.BY_HAND
    reveal_at: Moment | None = None


class EntryRecord(Choices):
    player: Annotated[Line, _line(events.LONGEST_PLAYER_NAME)] = ""
    is_own: bool = False
    is_by_organiser: bool = False
    handed_in_at: Moment
    status: events.Entry.Status = events.Entry.Status.WAITING
    comment: Annotated[Text, _line(events.LONGEST_COMMENT)] = ""


class HoldingRecord(BaseModel):
    key: Annotated[Line, _line(collection.LONGEST_NAME)] = ""
    name: Annotated[Line, _line(collection.LONGEST_NAME, 1)]
    faction: Annotated[Line, _line(collection.LONGEST_NAME)] = ""
    owned: Annotated[int, Field(ge=0, le=collection.HIGHEST_COUNT)]
    painted: Annotated[int, Field(ge=0, le=collection.HIGHEST_COUNT)] = 0
    in_units: bool = False


class CollectionRecord(BaseModel):
    game: Id
    name: Annotated[Line, _line(120)]
    system_id: Short = ""
    holdings: Annotated[list[HoldingRecord], Field(max_length=collection.MOST_HOLDINGS)]
