"""Says where the game's data does something that the engine cannot follow, once for each unit."""

from collections.abc import Iterator

from catalog.rules.evaluation.limits import category_slots
from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.evaluation.wording import title_of
from catalog.rules.findings import Code, Finding, Level


def doubts(roster: Roster) -> Iterator[Finding]:
    for force in roster.all_forces():
        own = [
            *_doubts_in(force),
            *(what for slot in category_slots(force) for what in slot.entry.unsupported),
        ]
        if own:
            yield _finding(force, own)
        for unit in force.children:
            if found := [what for node in (unit, *unit.descendants()) for what in _doubts_in(node)]:
                yield _finding(unit, found)


def _doubts_in(node: Node) -> tuple[str, ...]:
    entry = node.entry
    found = entry.unsupported + entry.info.unsupported
    # A minimum that we cannot follow may ask for something that is not picked.
    for slot in (*node.slot.groups, *node.menu.doubtful):
        found += slot.entry.unsupported
    return found


def _finding(node: Node, found: list[str]) -> Finding:
    price = any(getattr(each, "changes_price", True) for each in found)
    verdict = any(getattr(each, "changes_verdict", True) for each in found)
    if price:
        task = "Check its cost and its limits against your book."
    elif verdict:
        task = "Check against your book that it is allowed."
    else:
        task = "Check its stats and rules against your book."
    name = f"this {title_of(node)}" if isinstance(node, ForceNode) else node.entry.name
    message = f"The game's data has a rule for {name} that this builder cannot follow. {task}"
    level = Level.UNCHECKED if verdict else Level.NOTE
    return Finding(level, Code.UNSUPPORTED, message, node.entry.key, picks=(node.uid,), doubts_total=price)
