"""Reads pages, and tells what was read in few words."""

from catalog.formats.books.packs import blank_game, with_entries
from catalog.formats.books.reading import BookFile, lines_of, read_book
from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.files import read_pack, write_pack
from catalog.rules import plain
from tests.games import packs


class Read:
    def __init__(self, pages, game="", faction=""):
        self.game = packs()[game] if game else blank_game("book", "Book")
        data = pages.encode() if isinstance(pages, str) else pages
        self.book = read_book(lines_of([BookFile("pages", data)]), self.game, faction)
        self.pack, _ = with_entries(self.game, self.book.entries, "The book")
        self.doubts = [doubt for entry in self.book.entries for doubt in entry.doubts]

    def __getitem__(self, name):
        parts = (self.pack.units, self.pack.hero_types, self.pack.special_orders, self.pack.weapons)
        return next(item for part in parts for item in part if item.name == name)

    @property
    def names(self):
        return [entry.name for entry in self.book.entries]

    @property
    def readings(self):
        return {doubt.printed: doubt.likely for doubt in self.doubts if doubt.likely}

    @property
    def unit(self):
        return self[self.names[0]]

    def rulebook(self):
        return compile_pack(read_pack(write_pack(self.pack).encode()))


def crew(unit):
    return [(model.count, model.name, [each.weapon for each in model.weapons]) for model in unit.models]


def stats(model):
    return [" ".join([each.row, *each.stats.values()]).strip() for each in model.profiles]


def told(item):
    """An option's fields, but for its name."""
    fields = item.model_dump(exclude_defaults=True, exclude={"id", "name", "text", "group"})
    if "weapons" in fields:
        fields["weapons"] = ["<".join(filter(None, (each.weapon, each.replaces))) for each in item.weapons]
    return " ".join(f"{name}={_short(value)}" for name, value in fields.items())


def _short(value):
    if isinstance(value, dict):
        return ",".join(f"{name}:{_short(each)}" for name, each in value.items())
    if isinstance(value, list):
        return ",".join(map(_short, value))
    return plain(value) if hasattr(value, "quantize") else str(value)
