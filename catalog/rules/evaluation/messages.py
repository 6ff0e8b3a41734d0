"""The errors, warnings and notes that a game's data raises in its own words."""

import re
from collections.abc import Iterator

from catalog.rules.evaluation.effects import is_hidden, name_of
from catalog.rules.evaluation.limits import category_slots
from catalog.rules.evaluation.nodes import Node, Roster
from catalog.rules.evaluation.queries import active
from catalog.rules.evaluation.reach import effects_on
from catalog.rules.evaluation.scopes import scope_of
from catalog.rules.evaluation.wording import place_named
from catalog.rules.findings import Breach, Code, Finding, Level
from catalog.rules.game import primitives as p
from catalog.rules.game.scopes import Named

_PLACEHOLDER = re.compile(rf"\{{(this|{'|'.join(Named)})\}}")


def data_messages(roster: Roster) -> Iterator[Finding]:
    """Where several picks of one unit or force say the same thing, it is said once."""
    said: dict[tuple[Node, str], Finding] = {}
    for node, place in _speakers(roster):
        for finding in _messages(node, place):
            said.setdefault((place if place is place.force else place.unit, finding.message), finding)
    return iter(said.values())


def _speakers(roster: Roster) -> Iterator[tuple[Node, Node]]:
    """Each node that may have a message, with the pick or force that the message is shown on."""
    is_reached = not roster.reached.isdisjoint(p.MESSAGES)
    for force in roster.all_forces():
        yield from ((Node(slot, force), force) for slot in category_slots(force) if slot.entry.has_messages)
        for holder in (force, *force.descendants()):
            if is_reached or holder.entry.has_messages:
                yield holder, holder
            for slot in holder.menu.speaking:
                group = Node(slot, holder)
                if holder.matching(slot) or not is_hidden(group):
                    yield group, holder


def _messages(node: Node, place: Node) -> Iterator[Finding]:
    for field, code in p.MESSAGES.items():
        for effect, _ in active(node, effects_on(node, field)):
            message = _filled(effect.value or "The game's data flags {this}, and gives no reason.", node)
            key, source, picks = place.slot.key, str(node.entry.source), (place.uid,)
            if code is Code.DATA_ERROR:
                breach = Breach(f"{field}:{effect.value}", node.entry.id, place.uid, owner=place.uid)
                yield Finding(Level.PROBLEM, code, message, key, source, picks, breach=breach)
            else:
                yield Finding(Level.NOTE, code, message, key, source, picks)


def _filled(text: str, node: Node) -> str:
    def name(found: re.Match[str]) -> str:
        if found[1] in ("this", Named.SELF):
            return name_of(node)
        return place_named(scope_of(node, Named(found[1])), is_first=found.start() == 0)

    return _PLACEHOLDER.sub(name, text)
