"""Lays a list's choices over its rulebook."""

from collections.abc import Sequence

from catalog.rules.evaluation.attachments import link_up
from catalog.rules.evaluation.effects import ends_hidden, update_categories
from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.evaluation.queries import changed_number
from catalog.rules.evaluation.reach import effects_on, spread
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Entry, Kind, Slot
from catalog.rules.game.rulebook import Faction, ForceType, Rulebook
from catalog.rules.game.write_ins import write_in_entry
from catalog.rules.lists.army import Army, Force, Pick

# A category may rest on another. Real data settles in two passes.
_MOST_CATEGORY_PASSES = 4


def build(rulebook: Rulebook, army: Army) -> Roster:
    roster = Roster(rulebook, army)
    for force in army.forces:
        _place_force(roster, force)
    forces, picks = list(roster.all_forces()), list(roster.all_picks())
    for order, node in enumerate(picks):
        node.order = order
    if rulebook.is_new_recruit:
        # A list is an instance of the force types that it has.
        roster.categories += (p.ROSTER, *(force.entry.id for force in forces))
    _settle(roster, forces, picks)
    if any(cost.hiding for cost in rulebook.costs):
        hidden = (cost.id for cost in rulebook.costs if ends_hidden(roster, cost.hidden, cost.hiding))
        roster.rulebook = rulebook.hiding(frozenset(hidden))
    # What a scenario gives comes once, with the first force.
    for holder in (*roster.forces[:1], *picks):
        if holder.menu.given:
            place_given(holder)
    return roster


def _settle(roster: Roster, forces: Sequence[ForceNode], picks: Sequence[Node]) -> None:
    spread([*forces, *picks])
    settle_categories(picks)
    # Who may join whom rests on categories, and what an effect reaches rests on who has joined.
    link_up(picks)
    if any(node.links for node in picks):
        for node in (roster, *forces, *picks):
            node.reaching = None
            node.forget()
        spread([*forces, *picks])
        settle_categories(picks)


def _place_force(parent: ForceNode | Roster, force: Force) -> None:
    rulebook = parent.roster.rulebook
    faction = rulebook.faction(force.faction) or rulebook.common
    node = ForceNode(force, faction, _force_type(parent, faction, force.type), parent)
    parent.forces.append(node)
    node.children = [place_pick(node, pick) for pick in force.picks]
    for inner in force.forces:
        _place_force(node, inner)


def _force_type(parent: ForceNode | Roster, faction: Faction, key: str) -> ForceType | None:
    """A force inside another takes its type from its parent's, since it may be of another faction."""
    outer = parent.type if isinstance(parent, ForceNode) else None
    inner = (each for each in (outer.inner if outer else ()) if each.key == key)
    return faction.codex.force_type(key) or next(inner, None)


def place_pick(parent: Node, pick: Pick) -> Node:
    slot: Slot | None
    if pick.write_in:
        slot = Slot(write_in_entry(parent.roster.rulebook, parent.force.faction.codex, pick.write_in))
    else:
        slot = parent.menu.find(pick.entry)
    node = Node(
        slot or Slot(Entry("", pick.entry, pick.label or pick.entry, Kind.UPGRADE)), parent, pick.count, pick
    )
    node.known = slot is not None
    node.children = [place_pick(node, inner) for inner in pick.picks]
    return node


def settle_categories(picks: Sequence[Node]) -> None:
    """In the list's order, each pick without its own earlier result.

    So where a hero leads a regiment that has no leader, the first hero does, and stays so.
    """
    changed: set[Node] = set()
    for _ in range(_MOST_CATEGORY_PASSES):
        moved = False
        for node in picks:
            before = (node.categories, node.primary)
            if not (node.slot.category_effects or p.CATEGORY in node.roster.reached):
                continue
            if node in changed:
                node.categories, node.primary = node.slot.categories, node.entry.primary
                _forget_around(node)
            if update_categories(node):
                changed.add(node)
                _forget_around(node)
            moved |= (node.categories, node.primary) != before
        if not moved:
            break
    for node in picks if changed else ():
        node.forget()  # Its costs may have been asked for too early.


def _forget_around(node: Node) -> None:
    for each in (node, *node.ancestors()):
        each.forget()


def place_given(holder: Node) -> None:
    given: list[Node] = []
    for slot in holder.menu.given:
        one = Node(slot, holder)
        count = int(changed_number(one, slot.entry.given, effects_on(one, p.GIVEN)))
        if count > 0:
            node = Node(slot, holder, count)
            node.uid = f"{holder.uid}-{holder.menu.given.index(slot)}"
            place_given(node)
            given.append(node)
    holder.given = given
