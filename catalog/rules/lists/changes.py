"""Edits to a list's tree. Each returns a new army, and none needs the rulebook."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from catalog.rules.lists.army import Army, Force, Pick, new_uid

Part = TypeVar("Part", Force, Pick)
Rewrite = Callable[[list[Any], int], None]


class GoneError(LookupError):
    """The edit is about something that is no longer in the list."""


def _rewrite(army: Army, uid: str, rewrite: Rewrite) -> Army:
    """Lets `rewrite` change the siblings of `uid`, given its position among them."""

    def within(parts: Sequence[Any]) -> tuple[Any, ...] | None:
        for position, part in enumerate(parts):
            if part.uid == uid:
                siblings = list(parts)
                rewrite(siblings, position)
                return tuple(siblings)
            for branch in ("picks", "forces"):
                if (inner := within(getattr(part, branch, ()))) is not None:
                    return (*parts[:position], replace(part, **{branch: inner}), *parts[position + 1 :])
        return None

    forces = within(army.forces)
    if forces is None:
        raise GoneError(uid)
    return replace(army, forces=forces)


def swap(army: Army, uid: str, change: Callable[[Any], Sequence[Force | Pick]]) -> Army:
    """Puts whatever `change` makes of a pick or a force in its place."""

    def rewrite(siblings: list[Any], position: int) -> None:
        siblings[position : position + 1] = change(siblings[position])

    return _rewrite(army, uid, rewrite)


def update(army: Army, uid: str, **fields: Any) -> Army:
    return swap(army, uid, lambda part: [replace(part, **fields)])


def remove(army: Army, uid: str) -> Army:
    return swap(army, uid, lambda part: [])


def add_pick(army: Army, holder: str, pick: Pick) -> Army:
    return swap(army, holder, lambda part: [replace(part, picks=(*part.picks, pick))])


def add_force(army: Army, force: Force, holder: str = "") -> Army:
    if not holder:
        return replace(army, forces=(*army.forces, force))
    return swap(army, holder, lambda part: [replace(part, forces=(*part.forces, force))])


def set_count(army: Army, uid: str, count: int) -> Army:
    return update(army, uid, count=count) if count > 0 else remove(army, uid)


def duplicate(army: Army, uid: str) -> Army:
    return swap(army, uid, lambda part: [part, fresh_copy(part)])


def split(army: Army, uid: str) -> Army:
    """Sets one copy of a counted pick apart, so that it can have options of its own."""

    def one_apart(pick: Pick) -> list[Pick]:
        if pick.count == 1:
            return [pick]
        return [replace(pick, count=1), fresh_copy(replace(pick, count=pick.count - 1))]

    return swap(army, uid, one_apart)


def trade_places(army: Army, uid: str, other: str) -> Army:
    def rewrite(siblings: list[Any], position: int) -> None:
        for place, sibling in enumerate(siblings):
            if sibling.uid == other:
                siblings[position], siblings[place] = sibling, siblings[position]
                return
        raise GoneError(other)

    return _rewrite(army, uid, rewrite)


def fresh_copy(part: Part) -> Part:
    picks = tuple(fresh_copy(pick) for pick in part.picks)
    if isinstance(part, Force):
        return replace(
            part, uid=new_uid(), picks=picks, forces=tuple(fresh_copy(each) for each in part.forces)
        )
    return replace(part, uid=new_uid(), picks=picks)


def without_secrets(army: Army) -> Army:
    def bare(pick: Pick) -> Pick:
        return replace(pick, secret_note="", picks=tuple(map(bare, pick.picks)))

    def bare_force(force: Force) -> Force:
        return replace(
            force, picks=tuple(map(bare, force.picks)), forces=tuple(map(bare_force, force.forces))
        )

    return replace(army, forces=tuple(map(bare_force, army.forces)))
