"""Community data may hold a whole company in one pick. At the table, each of its platoons is a unit."""

from catalog.rules import Kind, Node, Part, details_of, parts_of


def split_up(pick: Node) -> list[list[Part]]:
    """The parts of each block that the pick is printed as. Together they cost what it does."""
    members = _members(pick)
    inside = {node for member in members for node in (member, *member.descendants())}
    return [[part for part in parts_of(pick) if part.node not in inside], *map(parts_of, members)]


def _members(pick: Node) -> list[Node]:
    """None, unless it is only a holder of several units."""
    units = [child for child in pick.children if child.entry.kind is Kind.UNIT]
    has_models = any(child.entry.kind is Kind.MODEL for child in pick.contents())
    if len(units) < 2 or has_models or details_of(pick).profiles:
        return []
    return (
        units
        if all(any(details_of(each).profiles for each in (unit, *unit.descendants())) for unit in units)
        else []
    )
