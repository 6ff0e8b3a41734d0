"""What reading a book gives: entries, each with the lines that it came from and its doubts."""

from typing import Any

from pydantic import BaseModel

from catalog.formats.books.labels import Kind
from catalog.formats.packs.references import walk
from catalog.formats.packs.schema import Pack, Reading

PARTS = {
    Kind.UNIT: "units",
    Kind.WEAPON: "weapons",
    Kind.RULE: "rules",
    Kind.HERO: "hero_types",
    Kind.ORDER: "special_orders",
}


class Doubt(BaseModel):
    """Something that the reader could not be sure of. What the entry holds is the likely reading."""

    message: str
    place: str = ""
    printed: str = ""  # The words to mark in the entry's lines.
    likely: str = ""
    reading: str = ""  # The id of the pack's reading that records it, where the author can give another.


class SourceLine(BaseModel):
    text: str
    place: str


class Entry(BaseModel):
    """`pack` holds the one item, and no more of the rest than its references need."""

    kind: Kind
    key: str
    pack: Pack
    lines: list[SourceLine]
    doubts: list[Doubt] = []
    options: list[str] = []  # A unit's, as printed.

    @property
    def item(self) -> Any:
        return next(each for each in getattr(self.pack, PARTS[self.kind]) if each.id == self.key)

    @property
    def name(self) -> str:
        return str(self.item.name)

    @property
    def place(self) -> str:
        return self.lines[0].place

    def read_as(self, number: int, value: str) -> None:
        """Puts the author's own reading of a stat in place of the likely one. A blank leaves it unknown."""
        if number >= len(self.doubts) or not (doubt := self.doubts[number]).reading or value == doubt.likely:
            return
        for _, holder in walk(self.pack):
            for name in [
                name for name, key in getattr(holder, "stat_readings", {}).items() if key == doubt.reading
            ]:
                holder.stats = {key: each for key, each in (holder.stats | {name: value}).items() if each}
            if isinstance(holder, Reading) and holder.id == doubt.reading:
                holder.we_use, holder.why = value or "Unknown", "The author read it so."
        doubt.likely, doubt.message = value, f"You read “{doubt.printed}” as {value or 'unknown'}."


class LeftOut(BaseModel):
    place: str
    text: str
    why: str


class Book(BaseModel):
    entries: list[Entry] = []
    left_out: list[LeftOut] = []
    skipped_lines: int = 0  # Of prose and headings.
