"""A pack as separate pieces, so that a change to it is as small as what it changes.

| Key | Piece |
| --- | --- |
| `about` | The game's name and its other single fields |
| `units` | The ids of that part, in order. For a part with no ids, such as `limits`, its whole list |
| `units/squad` | One item. In a patch, None stands for an item that is not there |
"""

import json
from collections.abc import Collection, Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel

from catalog.formats.packs.references import REFERENCES, walk
from catalog.formats.packs.schema import Pack, training_category

Pieces = dict[str, Any]
# Of each part that it names, only the items with these ids. Any other part is meant whole.
Only = Mapping[str, Collection[str]]

ABOUT = "about"
# Later parts refer to earlier ones.
PARTS: dict[str, type[BaseModel]] = {
    name: kind
    for name, field in Pack.model_fields.items()
    for kind in get_args(field.annotation)
    if isinstance(kind, type) and issubclass(kind, BaseModel)
}
WITH_IDS = [name for name, kind in PARTS.items() if "id" in kind.model_fields]
ABOUT_FIELDS = [name for name in Pack.model_fields if name not in ("format", "id", *PARTS)]


def pieces_of(pack: Pack) -> Pieces:
    data = pack.model_dump(mode="json", exclude_defaults=True)
    pieces: Pieces = {ABOUT: {name: data[name] for name in ABOUT_FIELDS if name in data}}
    for part in PARTS:
        items = data.get(part, [])
        if part in WITH_IDS:
            pieces[part] = [item["id"] for item in items]
            pieces |= {f"{part}/{item['id']}": item for item in items}
        else:
            pieces[part] = items
    return pieces


def pack_from(game_id: str, pieces: Pieces) -> Pack:
    """An item that its part's order leaves out comes last."""
    data = {"id": game_id, **pieces[ABOUT]}
    for part in PARTS:
        data[part] = pieces[part]
        if part in WITH_IDS:
            items = dict.fromkeys(pieces[part]) | items_in(pieces, part)
            data[part] = [item for item in items.values() if item]
    return Pack.model_validate(data)


def patch_between(old: Pieces, new: Pieces) -> Pieces:
    """The pieces that turn the old into the new."""
    return {key: new.get(key) for key in {**new, **old} if old.get(key) != new.get(key)}


def items_in(pieces: Pieces, part: str) -> dict[str, Any]:
    """By their ids."""
    start = f"{part}/"
    return {key.removeprefix(start): item for key, item in pieces.items() if key.startswith(start)}


def reach_of(patch: Pieces) -> Only:
    """What must be read of a draft to see all that the patch would replace."""
    return {part: set(items_in(patch, part)) for part in PARTS if part in WITH_IDS or part not in patch}


def size_of(pieces: Pieces) -> int:
    """The bytes that they add to a frozen pack, but for the names of its parts."""
    return sum(
        len(json.dumps(piece, ensure_ascii=False).encode()) + len(", ")
        for key, piece in pieces.items()
        if piece is not None and key not in WITH_IDS
    )


def pieces_named_in(pack: Pack) -> Iterator[str]:
    """The keys of the pieces that its references may mean."""
    for _, item in walk(pack):
        yield from (f"readings/{key}" for key in getattr(item, "stat_readings", {}).values())
        for field, value in item:
            for key in value if isinstance(value, list) else [value]:
                if not isinstance(key, str) or field not in REFERENCES:
                    continue
                if REFERENCES[field] in WITH_IDS:
                    yield f"{REFERENCES[field]}/{key}"
                elif REFERENCES[field] == "categories":
                    yield from (f"troop_types/{key}", f"availabilities/{key}")
                    yield f"training_levels/{key.removeprefix(training_category(''))}"
