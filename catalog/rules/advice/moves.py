"""Single changes to a list, each with its wording and how much of the player's list it gives up."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain

from catalog.rules.advice.plans import Move
from catalog.rules.building import choices
from catalog.rules.building.arrival import arrival
from catalog.rules.building.defaults import as_pick
from catalog.rules.evaluation.costs import main_cost
from catalog.rules.evaluation.effects import is_hidden, name_of
from catalog.rules.evaluation.evaluate import Evaluation
from catalog.rules.evaluation.limits import imagine
from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.evaluation.wording import title_of, told_apart, with_article
from catalog.rules.game.entries import Kind, Slot
from catalog.rules.game.rulebook import ForceType
from catalog.rules.lists import changes
from catalog.rules.lists.army import Army, Force, Pick

# A change weighs 1. What it takes away weighs more, and what it spends only breaks ties.
_PER_PICK_LOST = 0.02
_PER_UNIT_LOST = 0.25
_EARLIER_LOST = 0.0001  # Of equals, the last picked goes.
_PER_NOTE_LOST = 0.5
_WHOLE_LIST_LOST = 8.0
_LAST_ONE_LOST = 8.0  # An empty force or unit may be legal, and is no use to anyone.
_GIVING_UP = 3.0
_WHOLE_LIST_SPENT = 0.05
_TAGGED_ADDED = 0.1  # Authors tag what is retired or unofficial, as in "Golem [Legends]".
_MOST_ALTERATIONS = 4


def path_of(node: Node) -> tuple[str, ...]:
    """The uids of a pick and of those around it. Nothing, for a force."""
    return tuple(each.uid for each in (node, *node.ancestors()) if not isinstance(each, ForceNode | Roster))


def _cost(node: Node) -> float:
    return float(main_cost(node))


class Mover:
    """Moves are weighed and worded against `start`, the list as its player last saw it."""

    def __init__(self, roster: Roster, start: Evaluation | None = None) -> None:
        self.roster, self.start = roster, start
        self._first = start.roster if start else roster
        self.size = max(abs(_cost(self._first)), 1.0)
        self._as_it_comes: dict[Slot, Counter[Slot]] = {}

    @cached_property
    def _picked(self) -> Counter[str]:
        return Counter(node.entry.name for node in self._first.all_picks())

    @cached_property
    def _has_forces(self) -> bool:
        return sum(1 for _ in self.roster.all_forces()) > 1

    def _name(self, node: Node) -> str:
        return told_apart(self.start.nodes.get(node.uid, node) if self.start else node)

    def short_name(self, node: Node) -> str:
        """For a summary, where like parts of several units are counted together."""
        return self._name(node) if node.unit is node else title_of(node)

    def _role_of(self, new: Node) -> str:
        """Its main category, where its force also offers a unit of its name under another."""
        force = new.force
        namesakes = (
            imagine(slot, force)
            for slot in force.menu.slots.values()
            if slot.entry.name == new.entry.name and slot.entry.primary != new.entry.primary
        )
        category = force.faction.codex.categories.get(new.primary)
        return category.name if category and not all(map(is_hidden, namesakes)) else ""

    def _is_tailored(self, node: Node) -> bool:
        """Whether it is one of several like units, and the player has changed it from how it comes."""
        if node.parent is not node.force or len(node.force.matching(node.slot)) < 2:
            return False
        if node.slot not in self._as_it_comes:
            self._as_it_comes[node.slot] = _contents(arrival(node.slot, node.force))
        return self._as_it_comes[node.slot] != _contents(node)

    def _loss(self, node: Node, share: float = 1.0) -> float:
        parts = [node, *node.descendants()]
        words = sum(bool(pick.name or pick.note or pick.secret_note) for each in parts if (pick := each.pick))
        kept_in_it = _PER_PICK_LOST * min(len(parts), 8) + _PER_NOTE_LOST * (words + self._is_tailored(node))
        kept_in_it += _PER_UNIT_LOST * (node.unit is node) + _EARLIER_LOST / (1 + node.order)
        return share * (kept_in_it + _WHOLE_LIST_LOST * abs(_cost(node)) / self.size)

    def _place(self, node: Node, word: str, is_one_copy: bool = False) -> str:
        parent = node.parent
        if parent is None or isinstance(parent, ForceNode):
            is_one_of_many = parent is not None and self._has_forces
            return f" {word} {self._name(parent)}" if parent and is_one_of_many else ""
        places = []
        for holder in dict.fromkeys((parent, node.unit)):
            name = self._name(holder)
            # A version gives its model its own name, which would say nothing here.
            name = holder.entry.name if name == title_of(node) else name
            number = holder.count if holder is node.unit else holder.number // node.unit.count
            places.append(name if number == 1 else f"one {name}" if is_one_copy else f"all {number} × {name}")
        return f" {word} {' in '.join(places)}"

    def _what_goes(self, node: Node, copies: int) -> str:
        name = self._name(node)
        if node.count > 1:
            return f"{copies} × {name}" if copies < node.count else f"all {copies} × {name}"
        is_upgrade = node.known and node.entry.kind is Kind.UPGRADE and node.unit is not node
        return f"the {name} upgrade" if is_upgrade else name

    def remove(self, node: Node, copies: int | None = None) -> Move:
        """Some copies of a pick, or else all."""
        copies = min(copies or node.count, node.count)
        is_unclear = self._picked[node.entry.name] > 1 or node.number > node.count
        place = self._place(node, "from") if is_unclear and not isinstance(node, ForceNode) else ""
        # Inside counted picks it is lost from each of them.
        loss = self._loss(node, copies / node.count) + _emptying(node, copies)
        loss += _PER_PICK_LOST * min(node.number // node.count - 1, _MOST_ALTERATIONS)
        return Move(
            f"Remove {self._what_goes(node, copies)}{place}",
            1 + loss,
            lambda army: changes.set_count(army, node.uid, node.count - copies),
            loss=loss,
            at=(at := path_of(node)),
            takes=bool(at) and copies == node.count,
        )

    def give_up(self, node: Node) -> Move:
        """The last resort, for a pick that lacks something."""
        move = self.remove(node)
        return replace(move, weight=move.weight + _GIVING_UP, is_last_resort=True)

    def remove_from_one(self, node: Node, copies: int | None = None) -> Move:
        """From one copy of the counted picks that hold it, which is set apart from the rest."""
        copies = min(copies or node.count, node.count)
        counted = [holder for holder in node.ancestors() if holder.count > 1]

        def make(army: Army) -> Army:
            for holder in reversed(counted):
                army = changes.split(army, holder.uid)
            return changes.set_count(army, node.uid, node.count - copies)

        loss = self._loss(node, copies / node.number) + _emptying(node, copies)
        label = f"Remove {self._what_goes(node, copies)}{self._place(node, 'from', is_one_copy=True)}"
        return Move(label, 1 + loss, make, loss=loss, at=path_of([node, *counted][-1]))

    def remove_from_some(self, node: Node, copies: int, holders: int) -> Move:
        """From some copies of the one counted pick that holds it, which are set apart from the rest."""
        if holders == 1:
            return self.remove_from_one(node, copies)
        counted = next(each for each in node.ancestors() if each.count > 1)

        def in_two(pick: Pick) -> list[Pick]:
            rest = changes.fresh_copy(replace(pick, count=pick.count - holders))
            return [replace(pick, count=holders), rest] if pick.count > holders else [pick]

        def make(army: Army) -> Army:
            return changes.set_count(changes.swap(army, counted.uid, in_two), node.uid, node.count - copies)

        place = f"{holders} of the {counted.count} × {self._name(counted)}"
        place += "" if counted is node.unit else f" in {self._name(node.unit)}"
        loss = self._loss(node, copies * holders / node.number)
        label = f"Remove {self._what_goes(node, copies)} from {place}"
        return Move(label, 1 + loss, make, loss=loss, at=path_of(counted))

    def promote(self, old: Node, new: Node) -> Move:
        """Puts a starter in the place of one copy of a pick beside it, as a leader in a trooper's."""
        assert old.parent is not None
        removing, adding = self.remove(old, 1), self.add(old.parent, new)
        what = f"one {self._name(old)}" if old.count > 1 else self._name(old)
        label = f"Replace {what} with {name_of(new)}{self._place(new, 'in')}"
        weight = adding.weight + self._loss(old, 0.8 / old.count)
        return Move(label, weight, lambda army: adding.make(removing.make(army)), at=adding.at)

    def add(self, holder: Node, new: Node, copies: int = 1, in_place_of: Sequence[Node] = ()) -> Move:
        """`new` is a starter for the holder."""
        name = name_of(new)
        # Made once, so that a later move finds the same picks when a plan is carried out again.
        picks = cache(lambda: [as_pick(new) for _ in range(1 if _joins_a_stack(new) else copies)])

        def make(army: Army) -> Army:
            for old in in_place_of:
                army = changes.remove(army, old.uid)
            return _with_copies(army, holder, new, copies, picks())

        what = f"{copies} × {name}" if copies > 1 else with_article(name) if new.unit is new else name
        if holder is holder.force and (role := self._role_of(new)):
            what += f" ({role})"
        if in_place_of:
            if new.slot.groups and any(title_of(old) == name for old in in_place_of):
                what += f" from “{new.slot.groups[-1].entry.name}”"
            label = (
                f"Replace {' and '.join(map(self._name, in_place_of))} with {what}{self._place(new, 'in')}"
            )
        else:
            label = f"Add {what}{self._place(new, 'to')}"
        spent = _cost(new) * copies
        # Something put in a pick's place keeps part of what the player meant by it.
        lost = sum(self._loss(old, 0.8) for old in in_place_of)
        odd = _TAGGED_ADDED * (new.unit is new and name.endswith("]"))
        weight = 1 + lost + odd + _WHOLE_LIST_SPENT * spent / (self.size + abs(spent))
        return Move(label, weight, make, at=path_of(holder))

    def transfer(self, unit: Node, force: ForceNode) -> Move:
        def make(army: Army) -> Army:
            pick = army.find(unit.uid)
            if not isinstance(pick, Pick):
                raise changes.GoneError(unit.uid)
            return changes.add_pick(changes.swap(army, unit.uid, lambda _: []), force.uid, pick)

        return Move(f"Move {self._name(unit)} to {self._name(force)}", 1.2, make)

    def add_force(self, like: ForceNode, force_type: ForceType, holder: str = "") -> Move:
        force = Force(like.faction.key, force_type.key)

        @cache
        def filled() -> Force:
            found = choices.add_force(self.roster.rulebook, self.roster.army, force, holder).find(force.uid)
            assert isinstance(found, Force)
            return found

        label = f"Add {with_article(force_type.name)}"
        return Move(label, 2, lambda army: changes.add_force(army, filled(), holder))

    def setting(self, label: str, make: Callable[[Army], Army]) -> Move:
        # Offered after the gentlest change to the picks, and before the harsh ones.
        return Move(label, 3, make, is_setting=True)


def _joins_a_stack(new: Node) -> bool:
    return new.parent is not new.force and new.entry.stacks


def _with_copies(army: Army, holder: Node, new: Node, copies: int, picks: list[Pick]) -> Army:
    if _joins_a_stack(new):
        held = next((each for each in holder.matching(new.slot) if army.find(each.uid)), None)
        if held:
            return changes.set_count(army, held.uid, held.count + copies)
        return changes.add_pick(army, holder.uid, replace(picks[0], count=copies))
    return changes.swap(army, holder.uid, lambda part: [replace(part, picks=(*part.picks, *picks))])


def _emptying(node: Node, copies: int) -> float:
    return _LAST_ONE_LOST if copies == node.count and _is_the_last(node) else 0


def _is_the_last(node: Node) -> bool:
    """Whether it is all that its force has, or the only model of its unit."""
    holder = node.parent
    if holder is None or isinstance(node, ForceNode):
        return False
    if holder is node.force:
        return len(holder.children) == 1
    if holder.entry.kind is not Kind.UNIT or node.entry.kind is not Kind.MODEL:
        return False
    others = chain(holder.given, holder.matching(Kind.MODEL))
    return not any(each is not node and each.entry.kind is Kind.MODEL for each in others)


def _contents(node: Node) -> Counter[Slot]:
    found: Counter[Slot] = Counter()
    for each in node.descendants():
        found[each.slot] += each.number // node.number
    return found
