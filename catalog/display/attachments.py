"""Leaders and the units that they have joined, which pages and sheets show as one."""

from catalog.rules import Association, ForceNode, Link, Node, links_from, told_apart


def attached_units(force: ForceNode) -> list[list[Node]]:
    """The force's units, each alone or after its leaders. A group has the place of the unit that is led."""
    groups = {}
    for unit in force.contents():
        # A leader from another force stays there, so that each force's units add up to its cost.
        members = sorted((each for each in unit.joined() if each.parent is force), key=_is_led)
        groups[members[-1]] = members
    return [groups[unit] for unit in force.contents() if unit in groups]


def _is_led(unit: Node) -> bool:
    return not any(link.association.joins for link in links_from(unit))


def association_title(association: Association) -> str:
    """Such as "Leading". Data that says which model has an icon seldom gives that a name that means much."""
    return (association.name or "Attached to") if association.joins else "Carried by"


def attachment_text(link: Link) -> str:
    return f"{association_title(link.association)} {told_apart(link.target)}"


def attachment_texts(node: Node) -> list[str]:
    """Leaves out what the player did not choose, where any model will do."""
    return [attachment_text(link) for link in links_from(node) if link.is_chosen or link.association.joins]
