"""A change to a list, and how to make many of them in one pass over it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from catalog.rules.lists import changes
from catalog.rules.lists.army import Army, Force, Pick

_FEW = 8  # So few are made one after another, each with its own search of the list.


@dataclass(frozen=True)
class Move:
    label: str
    weight: float
    make: Callable[[Army], Army]
    doubt: float = 0.0  # How much more it is likely to take after it, which only sets the order of trials.
    is_setting: bool = False  # It changes the year, a limit or a force's type, and no pick.
    loss: float = 0.0  # The part of its weight that is for what it takes away.
    is_last_resort: bool = False  # It gives up the very thing that lacks something.
    parts: "tuple[Move, ...]" = ()  # Where it is several changes under one label.
    at: tuple[str, ...] = ()  # Where it changes just one pick, the uids of that and of those around it.
    takes: bool = False  # Whether it removes all of that pick.
    on_pick: Callable[[Pick], Pick] | None = None  # The same change, where `make` needs the rest of the list.

    @staticmethod
    def of_all(label: str, moves: "Sequence[Move]") -> "Move":
        weight = sum(move.weight for move in moves)
        return Move(label, weight, lambda army: carry_out(moves, army)[0], parts=tuple(moves))

    def then(self, other: "Move") -> "Move":
        label = f"{self.label}, and {other.label[:1].lower()}{other.label[1:]}"
        return Move(label, self.weight + other.weight, lambda army: other.make(self.make(army)), other.doubt)


Plan = tuple[Move, ...]


def carry_out(plan: Sequence[Move], army: Army) -> tuple[Army, Plan]:
    """With the moves that were made. One on a pick that is not there by its turn is left out."""
    made: set[int] = set()
    rest = plan
    if len(plan) > _FEW:
        sweep = _Sweep(plan)
        army = changes.without_loose_ends(replace(army, forces=tuple(map(sweep.over, army.forces))), army)
        made, rest = sweep.made, sweep.rest
    for move in rest:
        with suppress(changes.GoneError):
            army = move.make(army)
            made.add(id(move))
    return army, tuple(move for move in plan if id(move) in made)


def not_undone(moves: Sequence[Move]) -> list[Move]:
    """Without those that change what another of them removes."""
    takers = {move.at[0]: move for move in reversed(moves) if move.takes}
    return [move for move in moves if all(takers.get(uid, move) is move for uid in move.at)]


class _Sweep:
    """Makes each move on its own pick alone, and those inside a pick before those on it."""

    def __init__(self, plan: Sequence[Move]) -> None:
        self.made: set[int] = set()
        self.rest = [move for move in plan if not move.at]
        self._on: dict[str, list[Move]] = {}
        for move in plan:
            if move.at:
                self._on.setdefault(move.at[0], []).append(move)
        self._touched = {uid for move in plan for uid in move.at}

    def over(self, force: Force) -> Force:
        return replace(force, picks=self._changed(force.picks), forces=tuple(map(self.over, force.forces)))

    def _changed(self, picks: Sequence[Pick]) -> tuple[Pick, ...]:
        found: list[Pick] = []
        for pick in picks:
            if pick.uid not in self._touched:
                found.append(pick)
                continue
            now: Sequence[Pick] = [replace(pick, picks=self._changed(pick.picks))]
            for move in self._on.get(pick.uid, ()):
                now = self._after(move, now)
            found += now
        return tuple(found)

    def _after(self, move: Move, picks: Sequence[Pick]) -> Sequence[Pick]:
        """The first of `picks` is the move's own. Any others were set apart from it."""
        if not picks or picks[0].uid != move.at[0]:
            return picks
        if move.takes:
            picks = picks[1:]
        elif move.on_pick:
            picks = [move.on_pick(picks[0]), *picks[1:]]
        elif any(each.attachments for each in picks[0].walk()):
            self.rest.append(move)  # Their other ends are in the rest of the list.
            return picks
        else:
            try:
                picks = move.make(Army("", forces=(Force("", picks=tuple(picks)),))).forces[0].picks
            except changes.GoneError:
                return picks
        self.made.add(id(move))
        return picks
