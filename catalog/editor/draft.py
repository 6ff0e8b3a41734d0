"""A game's draft as the editor's pages see it: each item with its name, its row and its page."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse

from catalog.editor.parts import PARTS, SECTIONS, Part, part_at
from catalog.editor.summaries import name_of, summary_of
from catalog.formats.documents import Path
from catalog.formats.packs.mistakes import Mistake, find_mistakes
from catalog.formats.packs.patches import Only
from catalog.formats.packs.references import at
from catalog.formats.packs.schema import Pack
from catalog.games import history
from catalog.games.drafts import add_named_items, draft_as_pack
from catalog.models import DraftStep, Game

LONG_PARTS = ("units", "weapons")  # Units first, since they name weapons.


@dataclass(frozen=True)
class Link:
    text: str
    url: str


class Draft:
    def __init__(
        self, game: Game, part: Part | None = None, keys: Collection[str] = (), real: Game | None = None
    ) -> None:
        """With a `part`, it is only as much of the draft as the pages of those items of it need.

        Where `game` is a loose copy to work on, addresses and keys are those of the `real` game.
        """
        self.game, self.part, self.keys, self.real = game, part, keys, real
        self.top = (part.parent or part.field) if part else ""
        self._numbers: dict[Path, list[int]] = {}

    @cached_property
    def pack(self) -> Pack:
        pack = draft_as_pack(self.game, self.only)
        for part in self.only:
            if self.top not in LONG_PARTS or (self.top, part) == ("units", "weapons"):
                add_named_items(self.game, pack, part)
        return pack

    @property
    def only(self) -> Only:
        """The units and weapons that it is about. Leaving out the rest keeps a save quick in a big game."""
        ids = {key.partition(".")[0] for key in self.keys}
        if not self.top or (self.top == "option_sets" and not ids):
            return {}
        if self.top == "option_sets":
            users = self.game.units.filter(option_sets__option_set__slug__in=ids)
            return {"units": set(users.values_list("slug", flat=True)), "weapons": ()}
        return {part: ids if part == self.top else () for part in LONG_PARTS}

    def afresh(self) -> "Draft":
        return Draft(self.game, self.part, self.keys, self.real)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return find_mistakes(self.pack)

    @cached_property
    def is_published(self) -> bool:
        return self.game.current is not None and self.game.current.content_hash == self.pack.content_hash()

    @property
    def name(self) -> str:
        return self.game.draft_title()["name"]

    @cached_property
    def mark(self) -> str:
        return history.mark_of(self.game)

    @cached_property
    def last_step(self) -> DraftStep | None:
        return history.last_step(self.game)

    @cached_property
    def next_step(self) -> DraftStep | None:
        return history.next_step(self.game)

    @property
    def sections(self) -> dict[str, list[tuple[Part, str]]]:
        """The parts of a game under their headings, each with its title in the game's own words."""
        return {
            heading: [(PARTS[name], PARTS[name].title(self.game)) for name in names]
            for heading, names in SECTIONS.items()
        }

    def url(self, route: str, *arguments: str) -> str:
        return reverse(f"editor:{route}", args=[(self.real or self.game).handle, *arguments])

    def items(self, part: Part, parent: "Item | None" = None) -> "list[Item]":
        start = (*parent.path, part.field) if parent else (part.field,)
        return [Item(self, (*start, index)) for index in range(len(at(self.pack, start)))]

    def find(self, part: Part, key: str) -> "Item | None":
        if self.real:  # The copy has the same items in the same order, in rows with other numbers.
            found = Draft(self.real, self.part, self.keys).find(part, key)
            return found and Item(self, found.path)
        parent = self.find(PARTS[part.parent], key.partition(".")[0]) if part.parent else None
        if part.parent and parent is None:
            return None
        return next((item for item in self.items(part, parent) if item.key == key), None)

    def holding(self, path: Path) -> "Item | None":
        """The item whose page has the field at this place in the pack."""
        if len(path) >= 4 and part_at(path[:4]):
            return Item(self, path[:4])
        return Item(self, path[:2]) if len(path) >= 2 else None

    def link(self, path: Path) -> Link:
        if item := self.holding(path):
            return Link(item.full_name, item.url)
        part = PARTS[str(path[0])]
        return Link(part.title(self.game), self.url("part", part.key))

    def row_numbers(self, item: "Item") -> list[int]:
        if item.path[:-1] not in self._numbers:
            self._numbers[item.path[:-1]] = list(item.siblings.values_list("pk", flat=True))
        return self._numbers[item.path[:-1]]


@dataclass
class Item:
    draft: Draft
    path: Path

    @property
    def part(self) -> Part:
        part = part_at(self.path)
        assert part is not None
        return part

    @property
    def index(self) -> int:
        return int(self.path[-1])

    @property
    def data(self) -> Any:
        return at(self.draft.pack, self.path)

    @cached_property
    def parent(self) -> "Item | None":
        return Item(self.draft, self.path[:-2]) if len(self.path) > 2 else None

    @property
    def siblings(self) -> Any:
        return getattr(self.parent.row if self.parent else self.draft.game, self.part.field)

    @cached_property
    def row(self) -> Any:
        if hasattr(self.data, "id"):
            return self.siblings.get(slug=self.data.id)
        return self.siblings.get(pk=self.draft.row_numbers(self)[self.index])

    @property
    def key(self) -> str:
        """Its id or, where it has none, its row's number. No id has a dot in it."""
        own = getattr(self.data, "id", None) or str(self.draft.row_numbers(self)[self.index])
        return f"{self.parent.key}.{own}" if self.parent else own

    @property
    def name(self) -> str:
        return name_of(self.draft.pack, self.data)

    @property
    def full_name(self) -> str:
        return (
            f"{self.parent.name}: {self.name}" if self.parent and self.parent.name != self.name else self.name
        )

    @property
    def summary(self) -> str:
        return summary_of(self.draft.pack, self.data, self.parent and self.parent.data)

    @property
    def url(self) -> str:
        if self.draft.real and not hasattr(self.data, "id"):  # Which row it will have is not known yet.
            return self.listing_url
        return self.draft.url("edit", self.part.key, self.key)

    @property
    def listing_url(self) -> str:
        """The page that lists it."""
        return f"{self.parent.url}#{self.part.key}" if self.parent else self.draft.url("part", self.part.key)

    @property
    def mistakes(self) -> list[str]:
        return [each.message for each in self.draft.mistakes if each.path[: len(self.path)] == self.path]
