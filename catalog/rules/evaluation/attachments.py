"""Attaches picks to each other, as a leader is to a squad, and checks that they may be."""

from collections.abc import Iterator, Sequence

from catalog.rules.evaluation.nodes import Link, Node
from catalog.rules.evaluation.queries import matches
from catalog.rules.evaluation.scopes import scope_of
from catalog.rules.evaluation.wording import told_apart
from catalog.rules.findings import Breach, Code, Finding, Level
from catalog.rules.game import primitives as p
from catalog.rules.game.primitives import Association, Query

# Stands for one that the game's data does not have, so that the player's choice is kept and shown.
_UNKNOWN = Association("", "Attached to", Query(p.SELF, ""), most=0, joins=True)


def candidates(node: Node, association: Association) -> list[Node]:
    """The picks that this one may be attached to."""
    query = association.query
    scope = scope_of(node, query.scope)
    found = matches(node, scope, query, query.target) if scope is not None else ()
    return [each for each in found if each is not node]


def links_from(node: Node, association: Association | None = None) -> list[Link]:
    return [
        link
        for link in node.links
        if link.source is node and (association is None or link.association is association)
    ]


def link_up(picks: Sequence[Node]) -> None:
    """First the player's attachments, and then those that the data requires and lets us choose."""
    by_ref = {node.pick.ref: node for node in reversed(picks) if node.pick and node.pick.ref}
    for node in picks if by_ref else ():
        for each in node.pick.attachments if node.pick else ():
            if (target := by_ref.get(each.to)) and target is not node and target not in node.attached():
                _link(Link(node, target, _meant(node, target, each.association)))
    for node in picks:
        for association in node.entry.associations:
            if association.fills_itself:
                _fill(node, association)


def _meant(node: Node, target: Node, name: str) -> Association:
    own = node.entry.associations
    named = [each for each in own if name.casefold() in (each.id.casefold(), each.name.casefold())] or own
    return next((each for each in named if target in candidates(node, each)), named[0] if named else _UNKNOWN)


def _fill(node: Node, association: Association) -> None:
    for target in sorted(candidates(node, association), key=lambda each: len(each.links) >= each.count):
        if _count(links_from(node, association)) >= association.least:
            return
        if target not in node.attached():
            _link(Link(node, target, association, is_chosen=False))


def _link(link: Link) -> None:
    for end in (link.source, link.target):
        end.links = [*end.links, link]


def _count(links: Sequence[Link]) -> int:
    return sum(1 if link.association.joins else link.target.count for link in links)


def attachment_problems(node: Node) -> Iterator[Finding]:
    for link in links_from(node):
        if link.is_chosen and link.target not in candidates(node, link.association):
            message = f"{told_apart(node)} cannot be attached to {told_apart(link.target)}."
            yield _problem(node, link.association, Code.NOT_ELIGIBLE, message, 1, 0, link.target)
    for association in node.entry.associations:
        links, least, most = links_from(node, association), association.least, association.most
        what = "unit" if association.joins else "model"
        if _count(links) < least:
            wanted = f"a {what}" if least == 1 else f"{least} {what}s"
            message = f"{told_apart(node)} must be attached to {wanted}."
            yield _problem(node, association, Code.TOO_FEW, message, _count(links), least)
        elif most is not None and len(links) > most:
            message = (
                f"{told_apart(node)} is attached to {len(links)} {what}s, and the most allowed is {most}."
            )
            yield _problem(node, association, Code.TOO_MANY, message, len(links), most)


def _problem(
    node: Node, association: Association, code: Code, message: str, count: int, bound: int, *others: Node
) -> Finding:
    uids = tuple(each.uid for each in others)
    breach = Breach(association.id, node.entry.id, node.uid, uids, p.ATTACHED, count, bound, owner=node.uid)
    source = str(node.entry.source)
    return Finding(Level.PROBLEM, code, message, node.slot.key, source, (node.uid, *uids), breach=breach)
