"""The open unit's attachments: whom it leads, who leads it, and which model carries what."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

from catalog.display.attachments import association_title
from catalog.display.unit_cards import unit_cost
from catalog.rules import Association, Node, candidates, links_from, title_of, told_apart


@dataclass
class Partner:
    id: str
    query: str  # Names the attachment, for an edit's address.
    name: str
    cost: str
    hint: str
    is_attached: bool


@dataclass
class Attachments:
    """One heading, and the picks to choose from under it."""

    id: str
    title: str
    partners: list[Partner]
    query: str = ""
    one_of: bool = False
    is_optional: bool = True
    is_quiet: bool = False  # It makes no difference to price or verdict, so it starts folded.

    @property
    def chosen(self) -> str:
        return ", ".join(each.name for each in self.partners if each.is_attached)


def attachments_of(unit: Node) -> list[Attachments]:
    found = [
        _outgoing(node, association, f"attach-{node.uid}-{place}")
        for node in (unit, *unit.descendants())
        for place, association in enumerate(_associations(node))
    ]
    # Where one model alone can carry a thing, there is nothing to ask.
    found = [each for each in found if not (each.is_quiet and each.chosen and len(each.partners) == 1)]
    if leaders := list(_leaders(unit)):
        found.append(Attachments(f"leaders-{unit.uid}", "Leaders", leaders))
    return found


def _associations(node: Node) -> list[Association]:
    """With any that the list uses and the data does not have, so that the player can detach those."""
    return list(dict.fromkeys([*node.entry.associations, *(link.association for link in links_from(node))]))


def _outgoing(node: Node, association: Association, element_id: str) -> Attachments:
    attached = [link.target for link in links_from(node, association)]
    allowed = candidates(node, association)
    partners = [
        Partner(
            id=f"{element_id}-{other.uid}",
            query=_query(node, association, to=other.uid),
            name=told_apart(other),
            cost=unit_cost(other) if association.joins else "",
            hint=_with_whom(other, node) if other in allowed else "Not allowed",
            is_attached=other in attached,
        )
        for other in dict.fromkeys([*allowed, *attached])
    ]
    title = association_title(association)
    return Attachments(
        id=element_id,
        title=title if node is node.unit else f"{title_of(node)}: {title.lower()}",
        partners=partners,
        query=_query(node, association),
        one_of=association.most == 1,
        is_optional=not association.fills_itself,
        is_quiet=not association.joins,
    )


def _leaders(unit: Node) -> Iterator[Partner]:
    """Those that have joined the unit, and those of its force that may."""
    joined = {link.source: link.association for link in unit.links if link.target is unit}
    for other in dict.fromkeys([*unit.force.children, *joined]):
        able = (each for each in other.entry.associations if each.joins and unit in candidates(other, each))
        if association := joined.get(other) or next(able, None):
            yield Partner(
                id=f"leader-{unit.uid}-{other.uid}",
                query=_query(other, association, to=unit.uid),
                name=told_apart(other),
                cost=unit_cost(other),
                hint="" if other in joined else _with_whom(other, unit),
                is_attached=other in joined,
            )


def _query(node: Node, association: Association, **more: str) -> str:
    return urlencode({"uid": node.uid, "association": association.id, **more})


def _with_whom(other: Node, asker: Node) -> str:
    names = [told_apart(each) for each in other.attached() if each is not asker and each is each.unit]
    return f"With {', '.join(names)}" if names else ""
