"""Takes some changes out of a pack, and leaves those that were made between and after them."""

from collections.abc import Sequence
from typing import Any

from catalog.formats.packs import schema as s
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.patches import Pieces, pack_from, pieces_named_in, pieces_of


def without(pack: s.Pack, steps: Sequence[tuple[Pieces, bool]]) -> s.Pack:
    """`steps` led to the pack. Each, newest first, is the patch that takes it back and whether it is to go.

    What they added goes even if it was edited since, unless something that stays needs it.
    """
    now = pieces_of(pack)
    then, result = dict(now), dict(now)
    for back, is_to_go in steps:
        if is_to_go:
            result |= {key: _revert(result.get(key), then.get(key), was) for key, was in back.items()}
        then |= back
    # Values are kept by the name of their cost or column, which no reference shows.
    columns = {key: piece for key, piece in now.items() if key.partition("/")[0] in ("costs", "tables")}
    choices = [_with_what_it_needs(pack.id, each, now) for each in (result, result | columns)]
    known = {mistake.message for mistake in find_mistakes(pack)}
    return min(choices, key=lambda each: len({mistake.message for mistake in find_mistakes(each)} - known))


def _revert(now: Any, made: Any, was: Any) -> Any:
    """`now`, less the change from `was` to `made`. A value that has been changed again stays."""
    if made == was:
        return now
    if now == made or (was is None and isinstance(made, dict) and "id" in made):
        return was
    if isinstance(now, dict):
        made, was = made or {}, was or {}
        values = {key: _revert(now.get(key), made.get(key), was.get(key)) for key in {**now, **was}}
        return {key: value for key, value in values.items() if value is not None or _is_null(key, now, was)}
    if isinstance(now, list):
        now, made, was = (_by_key(each or []) for each in (now, made, was))
        reverted = (_revert(now.get(key), made.get(key), was.get(key)) for key in {**now, **was})
        return [item for item in reverted if item is not None]
    return now


def _is_null(key: str, *versions: dict[str, Any]) -> bool:
    """An option's cost of null is unknown, and one that is left out is 0."""
    return any(each.get(key, "") is None for each in versions)


def _by_key(items: list[Any]) -> dict[tuple[str, int], Any]:
    keyed: dict[tuple[str, int], Any] = {}
    for item in items:
        name, copy = item["id"] if isinstance(item, dict) and "id" in item else repr(item), 0
        while (name, copy) in keyed:
            copy += 1
        keyed[name, copy] = item
    return keyed


def _with_what_it_needs(game_id: str, pieces: Pieces, now: Pieces) -> s.Pack:
    while True:
        pack = pack_from(game_id, pieces)
        needed = {key: now[key] for key in pieces_named_in(pack) if key in now and not pieces.get(key)}
        if not needed:
            return pack
        pieces = pieces | needed
