"""Which effects bear on a node: its own, and those that reach it from other picks."""

from collections.abc import Iterable, Iterator, Sequence

from catalog.rules.evaluation.nodes import Carried, ForceNode, Node
from catalog.rules.evaluation.scopes import scope_of
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Kind
from catalog.rules.game.info import Profile, Rule
from catalog.rules.game.primitives import Effect
from catalog.rules.game.scopes import Reach, Reached


def effects_on(node: Node, field: str, part: Profile | Rule | None = None) -> Sequence[Effect | Carried]:
    """All that could change a field of the node, or of one of its profiles or rules, in their order."""
    if part is not None:
        own = part.effects.get(field, ())
    else:
        own = node.slot.category_effects if field == p.CATEGORY else node.entry.effects.get(field, ())
    if field not in node.roster.reached:
        return own
    carried = sorted(_reaching(node, field, part), key=lambda each: each.carrier.order)
    return sorted((*own, *carried), key=lambda each: effect_of(each).stage) if carried else own


def effect_of(each: Effect | Carried) -> Effect:
    return each.effect if isinstance(each, Carried) else each


def _reaching(node: Node, field: str, part: Profile | Rule | None) -> Iterator[Carried]:
    start: Node | None = node
    while start is not None:
        for each in start.reaching.get(field, ()) if start.reaching else ():
            reach = each.effect.reach
            assert reach is not None
            # One effect on categories may bring the node within the next one's reach.
            is_kept = not reach.only or field == p.CATEGORY or node.answers_to(reach.only)
            if is_kept and _is_for(reach, part):
                is_covered = (
                    (reach.itself or each.is_joined) if start is node else _covers(reach, start, node)
                )
                if is_covered:
                    yield each
        start = start.parent


def _is_for(reach: Reach, part: Profile | Rule | None) -> bool:
    if isinstance(part, Profile):
        return reach.what is Reached.PROFILES and reach.table in ("", part.table.name.casefold())
    return reach.what is (Reached.PICKS if part is None else Reached.RULES)


def _covers(reach: Reach, start: Node, node: Node) -> bool:
    """`node` is somewhere inside `start`."""
    if node.entry.kind is Kind.CATEGORY or not (reach.deep or node.parent is start):
        return False
    if isinstance(node, ForceNode):
        return reach.forces
    return reach.picks and (reach.forces or node.force is start.force)


def carried_by(node: Node) -> Iterator[Carried]:
    """What a pick or a force does to other things, by itself or through its profiles and rules."""
    for effect in (*node.entry.reaching, *node.entry.info.reaching):
        yield Carried(node, effect)


def spread(nodes: Iterable[Node], within: Node | None = None) -> None:
    """Leaves each effect that these picks carry at the node where it starts, if that is inside `within`."""
    groups = set()
    for node in nodes:
        carried = list(carried_by(node)) if node.entry.reaching or node.entry.info.reaching else []
        for group in node.slot.groups:
            # A group carries its effects once, when anything is picked from it.
            if group.entry.reaching and (group, node.parent) not in groups:
                groups.add((group, node.parent))
                carrier = Node(group, node.parent)
                carrier.order = node.order
                carried += [Carried(carrier, effect) for effect in group.entry.reaching]
        for each in carried:
            for start, is_joined in _starts(each):
                if within is None or within is start or within in start.ancestors():
                    start.reaching = start.reaching or {}
                    here = each._replace(is_joined=True) if is_joined else each
                    start.reaching.setdefault(each.effect.field, []).append(here)
                    start.roster.reached.add(each.effect.field)


def _starts(each: Carried) -> list[tuple[Node, bool]]:
    reach = each.effect.reach
    start = scope_of(each.carrier, reach.scope) if reach else None
    # An id that finds nothing reaches nothing.
    if reach is None or start is None or (start is start.roster and reach.scope not in p.NAMED_SCOPES):
        return []
    firsts = start.attached() if reach.attached else [start]
    others = (
        [node for first in firsts for node in first.joined() if node not in firsts] if reach.joined else []
    )
    return [*((node, reach.attached) for node in firsts), *((node, True) for node in dict.fromkeys(others))]
