"""Finds what a cell names, and adds what the game lacks."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from catalog.formats.names import fold
from catalog.formats.packs import schema as s
from catalog.formats.packs.extent import MOST_OF_A_KIND, MOST_SIBLINGS
from catalog.formats.packs.ids import new_id, taken_ids
from catalog.formats.packs.starter import new_troop_type
from catalog.formats.spreadsheets.kinds import SHEETS
from catalog.formats.spreadsheets.lists import MOST_NAMES, shown
from catalog.formats.spreadsheets.values import CellError, loosely, name_in

# A name is all that these need. Anything else must have a row of its own.
_ADDED = (
    "factions",
    "troop_types",
    "availabilities",
    "training_levels",
    "detachment_types",
    "rules",
    "weapons",
)
# In one import, since each new one is compared with those before it. Of any other part, a game has a handful.
_MOST_ADDED, _MOST_OTHERS_ADDED = {"units": 1000, "rules": MOST_OF_A_KIND, "weapons": MOST_OF_A_KIND}, 200
# Namesakes are usual among these, so a name that fits two is refused.
_MUST_BE_ONE = ("units", "models", "options", "categories")
_WITH_ID = re.compile(r"(?:(.*) )?#(\w[\w-]*)")


def label_of(item: Any) -> str:
    return str(getattr(item, "name", None) or getattr(item, "id", ""))


def check_room(kind: str, items: Sequence[Any]) -> None:
    sheet = SHEETS[kind]
    if len(items) >= (most := MOST_OF_A_KIND if sheet.has("id") and not sheet.parents else MOST_SIBLINGS):
        raise CellError(f"an import may leave at most {most:,} {sheet.many} here")


class Index:
    """Of a list that may grow."""

    def __init__(self, items: Sequence[Any]) -> None:
        self.items, self.count = items, 0
        self._by_id: dict[str, Any] = {}
        self._by_name: dict[str, list[Any]] = defaultdict(list)

    def _catch_up(self) -> None:
        for item in self.items[self.count :]:
            self._by_id.setdefault(item.id, item)
            self._by_name[loosely(label_of(item))].append(item)
        self.count = len(self.items)

    def ids(self) -> Collection[str]:
        self._catch_up()
        return self._by_id

    def with_id(self, key: str) -> Any:
        self._catch_up()
        return self._by_id.get(key)

    def named(self, name: str) -> list[Any]:
        """By name or else by id, in any case."""
        self._catch_up()
        alike = self._by_name.get(loosely(" ".join(name.split())), [])
        same = [each for each in alike if fold(label_of(each)) == fold(name)]
        return same or alike or [each for each in [self.with_id(name.lower())] if each]

    def rename(self, item: Any, name: str) -> None:
        """Its old name still finds it, since other rows of the same import may use that."""
        self._catch_up()
        item.name = name
        self._by_name[loosely(name)] = [*(e for e in self._by_name[loosely(name)] if e is not item), item]


class Lookup:
    def __init__(self, pack: s.Pack, was: s.Pack | None = None) -> None:
        self.pack = pack
        self.was = was and Lookup(was)  # The game that this one replaces, whose names still hold.
        self.may_add = True
        self.added: list[str] = []  # What has been added, in words.
        self._counts = Counter[str]()  # Of what has been added.
        self._indexes: dict[int, Index] = {}
        self._categories: list[s.Named] = []

    def index(self, items: Sequence[Any]) -> Index:
        if id(items) not in self._indexes:
            self._indexes[id(items)] = Index(items)
        return self._indexes[id(items)]

    def among(self, part: str, holder: Any = None) -> Index:
        """Models and options are named only from inside their own unit or set."""
        if part in ("models", "options"):
            return self.index(getattr(holder, part, ()))
        if part != "categories":
            return self.index(getattr(self.pack, part))
        if (names := self.pack.category_names()) != {each.id: each.name for each in self._categories}:
            self._categories = [s.Named.model_construct(id=key, name=name) for key, name in names.items()]
        return self.index(self._categories)

    def matches(self, part: str, text: str, holder: Any = None) -> list[Any]:
        index, name = self.among(part, holder), shown(text)
        tagged = _WITH_ID.fullmatch(text)
        found = index.with_id(tagged[2].lower()) if tagged else None
        if (
            tagged
            and found
            and (not tagged[1] or any(each is found for each in index.named(shown(tagged[1]))))
        ):
            return [found]
        if named := index.named(name):
            return named
        if part == "availabilities" and (named := index.named(f"Availability {name}")):
            return named
        earlier = self.was.matches(part, text) if self.was else []
        return [found for each in earlier if (found := index.with_id(each.id))]

    def find(self, part: str, text: str, holder: Any = None) -> Any:
        found = self.matches(part, text, holder)
        if len(found) > 1 and part in _MUST_BE_ONE:
            ways = " or ".join(f"“{shown(text)} #{each.id}”" for each in found[:4])
            raise CellError(f"{len(found)} {part} are called “{shown(text)}”; write {ways}")
        return found[0] if found else None

    def key(self, part: str, text: str, holder: Any = None, may_add: bool = True) -> str:
        """The id of what the text names."""
        if found := self.find(part, text, holder):
            return str(found.id)
        if re.fullmatch(r"#[^\W\d][\w-]{0,79}", text):
            return text[1:].lower()  # Whether there is such a thing is checked with the whole game.
        name = name_in(shown(text))
        if self.may_add and may_add and part in _ADDED:
            return str(self.add(part, name).id)
        raise self.unknown(part, name, holder)

    def unknown(self, part: str, name: str, holder: Any = None) -> CellError:
        where = f"of {holder.name}" if part in ("models", "options") and holder else "of this game"
        names = [label_of(each) for each in self.among(part, holder).items[:1000]]
        close = difflib.get_close_matches(name[:200], names, n=1)
        hint = f"; is it “{close[0]}”?" if close else f": {', '.join(names)}" if 0 < len(names) <= 12 else ""
        return CellError(f"“{name[:60]}” is not among the {part.replace('_', ' ')} {where}{hint}")

    def add(self, part: str, name: str) -> Any:
        pack, items, noun = self.pack, getattr(self.pack, part), SHEETS[part].one
        check_room(part, items)
        self._counts[part] += 1
        if self._counts[part] > (most := _MOST_ADDED.get(part, _MOST_OTHERS_ADDED)):
            raise CellError(f"an import may add at most {most:,} {SHEETS[part].many} by their names alone")
        if part == "availabilities":
            noun, name = "code", f"Availability {name}" if len(name) <= 2 else name
        taken = self.index(items).ids() if part in ("rules", "weapons") else taken_ids(pack, part)
        item: Any = SHEETS[part].schema.model_validate({"id": new_id(name, taken), "name": name})
        if part == "troop_types":
            noun, item = pack.type_word, new_troop_type(pack, name)
        # A slip in one of these would take a unit out of its army or its slots, or a model out of its unit.
        is_hinted = part in ("factions", "troop_types", "units") and self._counts[part] <= _MOST_OTHERS_ADDED
        known = [each.name for each in items[:MOST_NAMES]] if is_hinted else []
        close = difflib.get_close_matches(name, known, n=1, cutoff=0.8)
        items.append(item)
        self.added.append(f"new {noun} {name}" + (f" (or did you mean {close[0]}?)" if close else ""))
        if part == "availabilities":
            # The sheet says nothing of what the code allows, so no list may pass for having kept to it.
            text, key = f"What {name} allows is not in the source.", new_id(item.id, taken_ids(pack, "gaps"))
            pack.gaps.append(s.Gap(id=key, text=text, kind="count", category=item.id))
        return item

    def name(self, part: str, key: str, holder: Any = None) -> str:
        """What a cell calls it: its name, with its id if that is not enough."""
        index = self.among(part, holder)
        if (item := index.with_id(key)) is None:
            return f"#{key}"
        name = label_of(item)
        return name if len(index.named(name)) == 1 else f"{name} #{key}"
