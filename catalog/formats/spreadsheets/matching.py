"""Finds the thing in a game that a row is about, or makes it."""

import re
from collections import defaultdict
from operator import attrgetter
from typing import Any

from catalog.formats.names import fold
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id, slug_of, taken_ids
from catalog.formats.spreadsheets.fields import checked
from catalog.formats.spreadsheets.kinds import SHEETS
from catalog.formats.spreadsheets.lookup import Lookup, check_room
from catalog.formats.spreadsheets.values import CellError, name_in

Within = tuple[Any, ...]
# What makes two of them one, where they have no id.
_SAME_BY = {
    "limits": (
        "categories",
        "units",
        "scope",
        "detachment_types",
        "factions",
        "measure",
        "per_category",
        "per_categories",
    ),
    "alliances": ("faction",),
    "profiles": ("table", "row"),
}


def siblings(pack: s.Pack, kind: str, within: Within) -> list[Any]:
    return getattr(within[-1] if within else pack, kind)  # type: ignore[no-any-return]


def most_like(kind: str, item: Any, items: list[Any]) -> Any:
    """Among things with no id, the same one, or else the first that is about the same things."""
    about = attrgetter(*_SAME_BY[kind])
    key, has_per = about(item), bool(getattr(item, "per", None))
    alike = [each for each in items if about(each) == key and bool(getattr(each, "per", None)) == has_per]
    return next((each for each in alike if each == item), next(iter(alike), None))


def typed_id(text: str) -> str:
    key = text.lower().removeprefix("#")
    return key if re.fullmatch(r"\w[\w-]{0,79}", key) else slug_of(key)


class Matcher:
    def __init__(self, lookup: Lookup) -> None:
        self.lookup, self.pack = lookup, lookup.pack
        self.typed: dict[str, set[str]] = defaultdict(set)  # The ids that rows ask for, by kind.

    def item(self, kind: str, within: Within, key: str, name: str, factions: list[str]) -> tuple[Any, bool]:
        """With whether it is new. `name` is any words to make an id of, where the kind has no names."""
        sheet, items = SHEETS[kind], siblings(self.pack, kind, within)
        index = self.lookup.index(items)
        name = name_in(name) if sheet.has("name") else name
        if key:
            same = [each for each in [index.with_id(key)] if each]
        else:
            named = index.named(name if sheet.has("name") else slug_of(name))
            # Two factions may each have a unit of one name.
            same = [e for e in named if not (factions and e.factions) or set(factions) & set(e.factions)]
        if len(same) > 1:
            raise CellError(
                f"the game has {len(same)} {sheet.many} called “{name}”; add an Id column to say which"
            )
        if same:
            if sheet.has("name") and fold(name) != fold(same[0].name) and name.casefold() != same[0].id:
                for model in getattr(same[0], "models", ()):
                    model.name = name if model.name == same[0].name else model.name
                index.rename(same[0], name)
            return same[0], False
        check_room(kind, items)
        new = blank(kind)
        new.id = checked(sheet.schema, "id", key or self._new_id(kind, within, name))
        if sheet.has("name"):
            new.name = name
        if factions:
            new.factions = factions
        if kind == "units" and not self.lookup.was:
            self.lookup.added += [
                f"{name} is a new unit, and not the model of that name in {unit.name}"
                for unit in items
                if len(unit.models) > 1 and any(fold(model.name) == fold(name) for model in unit.models)
            ]
        items.append(new)
        return new, True

    def _new_id(self, kind: str, within: Within, name: str) -> str:
        if within:
            # An option of the same name in another unit shares its id, and so its limit for a list.
            inside = [
                each for part in ("models", "options", "roles") for each in getattr(within[0], part, ())
            ]
            taken = {each.id for each in (*inside, *self.pack.hero_types)}
        else:
            taken = taken_ids(self.pack, kind) | self.typed[kind]
        # Lists know a unit by its id, so it keeps that when the whole game is replaced.
        was = self.lookup.was
        holder = was and within and was.find("units", f"#{within[0].id}")
        for each in was.matches(kind, name, holder) if was and kind != "roles" else ():
            if each.id not in taken:
                return str(each.id)
        key = new_id(name, taken, SHEETS[kind].one.replace(" ", "-"))
        if key != slug_of(name) and not within:
            self.lookup.added.append(f"{name[:60]} has the id {key}")
        return key


def blank(kind: str) -> Any:
    """What must be given is blank, until its cell is read."""
    schema = SHEETS[kind].schema
    needed: dict[str, Any] = {name: "" for name, field in schema.model_fields.items() if field.is_required()}
    return schema.model_construct(**needed)
