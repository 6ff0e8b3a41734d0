"""Lays a list's choices over its rulebook."""

from catalog.rules.evaluation.effects import changed_number, update_categories
from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Entry, Kind, Slot
from catalog.rules.game.rulebook import Rulebook
from catalog.rules.game.write_ins import write_in_entry
from catalog.rules.lists.army import Army, Force, Pick

# A category may rest on another. Real data settles in two passes.
_MOST_CATEGORY_PASSES = 4


def build(rulebook: Rulebook, army: Army) -> Roster:
    roster = Roster(rulebook, army)
    for force in army.forces:
        _place_force(roster, force)
    picks = list(roster.all_picks())
    _settle_categories(roster, picks)
    # What a scenario gives comes once, with the first force.
    for holder in (*roster.forces[:1], *picks):
        if holder.menu.given:
            place_given(holder)
    return roster


def _place_force(parent: ForceNode | Roster, force: Force) -> None:
    rulebook = parent.roster.rulebook
    faction = rulebook.faction(force.faction) or rulebook.common
    node = ForceNode(force, faction, faction.codex.force_type(force.type), parent)
    parent.forces.append(node)
    node.children = [place_pick(node, pick) for pick in force.picks]
    for inner in force.forces:
        _place_force(node, inner)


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


def _settle_categories(roster: Roster, picks: list[Node]) -> None:
    changing = [node for node in picks if node.slot.category_effects]
    for _ in range(_MOST_CATEGORY_PASSES):
        moved = [node for node in changing if update_categories(node)]
        if not moved:
            return
        for node in (roster, *roster.all_forces(), *picks):
            node.forget()


def place_given(holder: Node) -> None:
    given: list[Node] = []
    for slot in holder.menu.given:
        count = int(changed_number(Node(slot, holder), slot.entry.given, slot.entry.effects.get(p.GIVEN, ())))
        if count > 0:
            node = Node(slot, holder, count)
            node.uid = f"{holder.uid}-{holder.menu.given.index(slot)}"
            place_given(node)
            given.append(node)
    holder.given = given
