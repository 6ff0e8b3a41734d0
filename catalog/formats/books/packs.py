"""Makes a whole pack of a book's entries, on their own or on top of a game."""

from collections.abc import Sequence

from catalog.formats.books.entries import Entry
from catalog.formats.books.labels import Kind
from catalog.formats.books.merging import add_entry
from catalog.formats.packs import schema as s
from catalog.formats.packs.starter import starter_pack

UNNAMED_FACTION = s.Faction(id="army", name="Army")  # Where the pages name none, since a list needs one.


def blank_game(game_id: str, name: str) -> s.Pack:
    """Its costs, years and stats will be the book's."""
    game = starter_pack(game_id, name, cost="")
    # Entries do not say what a legal force is, so no list is called legal until the author has said.
    text = "What a detachment must contain is not in the pages."
    game.gaps.append(s.Gap(id="slots", kind="slots", text=text))
    return game


def with_entries(game: s.Pack, entries: Sequence[Entry], source: str = "") -> tuple[s.Pack, list[str]]:
    """A copy of the game that has them, and their ids there."""
    pack = game.model_copy(deep=True)
    keys = [add_entry(pack, entry, source) for entry in entries]
    if not pack.factions and any(entry.kind is Kind.UNIT for entry in entries):
        pack.factions.append(UNNAMED_FACTION)
    return pack, keys
