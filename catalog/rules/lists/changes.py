"""Edits to a list's tree. Each returns a new army, and none needs the rulebook."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from catalog.rules.lists.army import Army, Attachment, Force, Pick, new_uid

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
    """What was attached to it is set free."""
    gone: list[Force | Pick] = []

    def rewrite(siblings: list[Any], position: int) -> None:
        gone.extend(siblings.pop(position).walk())

    army = _rewrite(army, uid, rewrite)
    refs = {part.ref for part in gone if isinstance(part, Pick) and part.ref}
    for part in army.walk() if refs else ():
        if isinstance(part, Pick) and any(each.to in refs for each in part.attachments):
            kept = tuple(each for each in part.attachments if each.to not in refs)
            army = update(army, part.uid, attachments=kept)
    return _without_spare_refs(army) if any(getattr(part, "attachments", ()) for part in gone) else army


def _without_spare_refs(army: Army) -> Army:
    """So that attaching and then detaching leaves the list as it was."""
    picks = [part for part in army.walk() if isinstance(part, Pick)]
    used = {each.to for pick in picks for each in pick.attachments}
    for pick in picks:
        if pick.ref and pick.ref not in used:
            army = update(army, pick.uid, ref="")
    return army


def without_loose_ends(army: Army, before: Army) -> Army:
    """After many changes at once: no attachment to what has gone, and no ref that they have left spare."""
    used = {each.to for part in before.walk() if isinstance(part, Pick) for each in part.attachments}
    if not used:
        return army
    picks = [part for part in army.walk() if isinstance(part, Pick)]
    loose = used - ({pick.ref for pick in picks} & {each.to for pick in picks for each in pick.attachments})

    def tidy(pick: Pick) -> Pick:
        kept = tuple(each for each in pick.attachments if each.to not in loose)
        ref = "" if pick.ref in loose else pick.ref
        return replace(pick, ref=ref, attachments=kept, picks=tuple(map(tidy, pick.picks)))

    return _with_units(army, tidy)


def _with_units(army: Army, change: Callable[[Pick], Pick]) -> Army:
    def changed(force: Force) -> Force:
        return replace(force, picks=tuple(map(change, force.picks)), forces=tuple(map(changed, force.forces)))

    return replace(army, forces=tuple(map(changed, army.forces)))


def attach(army: Army, uid: str, other: str, association: str = "") -> Army:
    target = army.find(other)
    if not isinstance(target, Pick):
        raise GoneError(other)
    new = Attachment(target.ref or target.uid, association)
    army = update(army, other, ref=new.to)
    return swap(
        army, uid, lambda pick: [replace(pick, attachments=tuple(dict.fromkeys((*pick.attachments, new))))]
    )


def detach(army: Army, uid: str, other: str = "") -> Army:
    """From the other pick, or else from all."""
    ref = getattr(army.find(other), "ref", None)

    def freed(pick: Pick) -> list[Pick]:
        return [
            replace(pick, attachments=tuple(each for each in pick.attachments if other and each.to != ref))
        ]

    return _without_spare_refs(swap(army, uid, freed))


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
    """What is attached within it stays so in the copy, and the copy is attached to nothing else."""
    picks = [each for each in part.walk() if isinstance(each, Pick)]
    used = {each.to for pick in picks for each in pick.attachments}
    return _copy(part, {pick.ref: new_uid() for pick in picks if pick.ref in used})


def _copy(part: Part, refs: dict[str, str]) -> Part:
    picks = tuple(_copy(pick, refs) for pick in part.picks)
    if isinstance(part, Force):
        return replace(
            part, uid=new_uid(), picks=picks, forces=tuple(_copy(each, refs) for each in part.forces)
        )
    attachments = tuple(replace(each, to=refs[each.to]) for each in part.attachments if each.to in refs)
    return replace(part, uid=new_uid(), picks=picks, ref=refs.get(part.ref, ""), attachments=attachments)


def without_secrets(army: Army) -> Army:
    def bare(pick: Pick) -> Pick:
        return replace(pick, secret_note="", picks=tuple(map(bare, pick.picks)))

    return _with_units(army, bare)
