"""Single changes to a list, each with its wording and how much of the player's list it gives up."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from catalog.rules import changes, choices
from catalog.rules.army import Army, Force, Pick
from catalog.rules.costs import main_cost
from catalog.rules.defaults import as_pick
from catalog.rules.effects import name_of
from catalog.rules.entries import Kind
from catalog.rules.nodes import ForceNode, Node, Roster
from catalog.rules.rulebook import ForceType
from catalog.rules.wording import title_of, with_article

# A change weighs 1. What it takes away weighs more, and what it spends only breaks ties.
_PER_PICK_LOST = 0.25
_PER_NOTE_LOST = 0.5
_WHOLE_LIST_LOST = 8.0
_WHOLE_LIST_SPENT = 0.05


@dataclass(frozen=True)
class Move:
    label: str
    weight: float
    make: Callable[[Army], Army]
    doubt: float = 0.0  # How much more it is likely to take after it, which only sets the order of trials.
    is_setting: bool = False  # It changes the year, a limit or a force's type, and no pick.


def _cost(node: Node) -> float:
    return float(main_cost(node))


class Mover:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.size = max(abs(_cost(roster)), 1.0)

    @cached_property
    def _picked(self) -> Counter[str]:
        return Counter(node.entry.name for node in self.roster.all_picks())

    def _loss(self, node: Node, share: float = 1.0) -> float:
        parts = [node, *node.descendants()]
        words = sum(bool(pick.name or pick.note or pick.secret_note) for each in parts if (pick := each.pick))
        kept_in_it = _PER_PICK_LOST * min(len(parts), 8) + _PER_NOTE_LOST * words
        return share * (kept_in_it + _WHOLE_LIST_LOST * abs(_cost(node)) / self.size)

    def _place(self, node: Node, word: str) -> str:
        parent = node.parent
        if parent is None or isinstance(parent, ForceNode):
            is_one_of_many = parent is not None and sum(1 for _ in self.roster.all_forces()) > 1
            return f" {word} {_told_apart(parent)}" if parent and is_one_of_many else ""
        # A version gives its model its own name, which would say nothing here.
        name = (
            parent.entry.name
            if title_of(parent) == title_of(node) and not _has_twin(parent)
            else _told_apart(parent)
        )
        name = f"all {parent.count} × {name}" if parent.count > 1 else name
        return f" {word} {name}" + ("" if parent is node.unit else f" in {_told_apart(node.unit)}")

    def remove(self, node: Node, copies: int | None = None) -> Move:
        """Some copies of a pick, or else all."""
        copies = min(copies or node.count, node.count)
        name, share = _told_apart(node), copies / node.count
        if node.count > 1:
            name = f"{copies} × {name}" if copies < node.count else f"all {copies} × {name}"
        elif node.known and node.entry.kind is Kind.UPGRADE and node.unit is not node:
            name = f"the {name} upgrade"
        needs_place = not isinstance(node, ForceNode) and self._picked[node.entry.name] > 1
        return Move(
            f"Remove {name}{self._place(node, 'from') if needs_place else ''}",
            1 + self._loss(node, share),
            lambda army: changes.set_count(army, node.uid, node.count - copies),
        )

    def remove_from_one(self, node: Node) -> Move:
        """From one copy of a counted parent, which is set apart from the rest."""
        parent = node.parent
        assert parent is not None
        share = 1 / parent.count
        label = f"Remove {title_of(node)} from one {title_of(parent)}"
        return Move(
            label,
            1 + self._loss(node, share),
            lambda army: changes.remove(changes.split(army, parent.uid), node.uid),
        )

    def add(self, holder: Node, new: Node, copies: int = 1, in_place_of: Sequence[Node] = ()) -> Move:
        """`new` is a starter for the holder."""
        name = name_of(new)

        def make(army: Army) -> Army:
            for old in in_place_of:
                army = changes.remove(army, old.uid)
            return _with_copies(army, holder, new, copies)

        what = f"{copies} × {name}" if copies > 1 else with_article(name) if new.unit is new else name
        if in_place_of:
            label = (
                f"Replace {' and '.join(map(_told_apart, in_place_of))} with {what}{self._place(new, 'in')}"
            )
        else:
            label = f"Add {what}{self._place(new, 'to')}"
        spent = _cost(new) * copies
        # Something put in a pick's place keeps part of what the player meant by it.
        lost = sum(self._loss(old, 0.8) for old in in_place_of)
        return Move(label, 1 + lost + _WHOLE_LIST_SPENT * spent / (self.size + abs(spent)), make)

    def add_force(self, like: ForceNode, force_type: ForceType, holder: str = "") -> Move:
        force = Force(like.faction.key, force_type.key)
        rulebook = self.roster.rulebook
        return Move(
            f"Add {with_article(force_type.name)}",
            2,
            lambda army: choices.add_force(rulebook, army, force, holder),
        )

    def setting(self, label: str, make: Callable[[Army], Army]) -> Move:
        # Offered after the gentlest change to the picks, and before the harsh ones.
        return Move(label, 3, make, is_setting=True)


def _with_copies(army: Army, holder: Node, new: Node, copies: int) -> Army:
    pick = as_pick(new)
    if new.entry.stacks and not isinstance(holder, ForceNode):
        held = next((each for each in holder.matching(new.slot) if army.find(each.uid)), None)
        if held:
            return changes.set_count(army, held.uid, held.count + copies)
        return changes.add_pick(army, holder.uid, replace(pick, count=copies))
    picks: list[Pick] = [changes.fresh_copy(pick) for _ in range(copies)]
    return changes.swap(army, holder.uid, lambda part: [replace(part, picks=(*part.picks, *picks))])


def _has_twin(node: Node) -> bool:
    return _told_apart(node) != title_of(node)


def _told_apart(node: Node) -> str:
    """The node's title, with its place where a sibling has the same one."""
    title, parent = title_of(node), node.parent
    siblings: Iterable[Node] = (
        getattr(parent, "forces", ())
        if isinstance(node, ForceNode)
        else parent.matching(node.slot)
        if parent
        else ()
    )
    twins = [each for each in siblings if title_of(each) == title]
    return f"{title} #{twins.index(node) + 1}" if len(twins) > 1 and node in twins else title
