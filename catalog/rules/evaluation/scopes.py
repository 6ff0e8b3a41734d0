"""Finds a query's scope from one node, and the picks in it."""

from collections.abc import Callable, Hashable, Sequence

from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Kind
from catalog.rules.game.primitives import Query
from catalog.rules.game.scopes import WITH_SELF, Named, Scope

_HOLDS_NOTHING = (Kind.GROUP, Kind.CATEGORY)
_NOT_UPGRADES = (Kind.UNIT, Kind.MODEL, Kind.MOUNT, Kind.CREW)


def _itself(node: Node) -> Node | None:
    # What is picked from a group or in a category is held by its parent.
    return node.parent or node if node.entry.kind in _HOLDS_NOTHING else node


def _root_entry(node: Node) -> Node | None:
    unit = node.unit
    return None if unit.entry.kind in (*_HOLDS_NOTHING, Kind.FORCE) else unit


def _nearest(kinds: tuple[Kind, ...], with_self: bool) -> Callable[[Node], Node | None]:
    def find(node: Node) -> Node | None:
        found = node if with_self else node.parent
        while found is not None and found.entry.kind not in kinds:
            found = found.parent
        return node.roster if found is None and kinds is _NOT_UPGRADES else found

    return find


_FINDERS: dict[str, Callable[[Node], Node | None]] = {
    Named.SELF: _itself,
    Named.PARENT: lambda node: node.parent,
    Named.ANCESTOR: lambda node: node.unit,
    Named.FORCE: lambda node: node.force,
    Named.PRIMARY_CATEGORY: lambda node: node.force,
    Named.ROSTER: lambda node: node.roster,
    Named.FACTION: lambda node: node.roster,
    Named.ROOT_ENTRY: _root_entry,
    Named.ROOT_ENTRY_SELF: _root_entry,
} | {
    Named(scope + suffix): _nearest(kinds, bool(suffix))
    for suffix in ("", "-self")
    for scope, kinds in (
        (Named.UNIT, (Kind.UNIT,)),
        (Named.MODEL, (Kind.MODEL,)),
        (Named.UPGRADE, (Kind.UPGRADE,)),
        (Named.MODEL_OR_UNIT, (Kind.MODEL, Kind.UNIT)),
        (Named.NON_UPGRADE, _NOT_UPGRADES),
    )
}


def scope_of(node: Node, scope: Scope) -> Node | None:
    """The node whose contents a query measures."""
    if finder := _FINDERS.get(scope):
        return finder(node)
    if node is node.roster:
        return node
    # A category gathers picks from the whole force, so it is never one of them.
    if scope in node.force.faction.codex.categories:
        return node.force
    holder: Node | None = node
    while holder is not None:
        if scope in holder.slot.tags:
            return holder.parent if _is_group_of(holder, scope) else holder
        holder = holder.parent
    if node.roster.rulebook.is_new_recruit and (beside := node.force.matching(scope)):
        return beside[0]
    # An id that is not above this node means wherever it is in the list.
    return node.roster


def _is_group_of(node: Node, scope: str) -> bool:
    return node.slot.is_group or scope not in (node.entry.id, node.entry.link)


def picks_in(node: Node, scope: Node, query: Query, target: Hashable) -> Sequence[Node]:
    """Those that answer to `target`, before any filter."""
    if query.field == p.ATTACHED:
        return [each for each in scope.attached() if each.answers_to(target)]
    if isinstance(scope, ForceNode | Roster):
        picks = _picks_in_forces(node, scope, query, target)
    else:
        picks = scope.matching(target, query.deep)
        if query.inclusive or (query.scope in WITH_SELF and scope.answers_to(target)):
            picks = [scope, *picks]
        elif picks and query.scope not in p.NAMED_SCOPES and scope.roster.rulebook.is_new_recruit:
            picks = _under(query.scope, picks)
    if query.outermost:
        picks = [pick for pick in picks if not any(target in above.categories for above in pick.ancestors())]
    if not query.shared and isinstance(target, str):
        # Unshared, an entry's id does not reach its copies behind links.
        return [pick for pick in picks if not (pick.entry.link and pick.entry.id == target)]
    return picks


def _under(tag: str, picks: Sequence[Node]) -> list[Node]:
    return [pick for pick in picks if any(each.answers_to(tag) for each in (pick, *pick.ancestors()))]


def _picks_in_forces(node: Node, scope: ForceNode | Roster, query: Query, target: Hashable) -> Sequence[Node]:
    deep = query.deep
    if isinstance(scope, Roster):
        if query.scope not in p.NAMED_SCOPES:
            return _picks_elsewhere(scope, query, target)
        forces = list(scope.all_forces()) if query.child_forces else scope.forces
        if query.scope == p.FACTION and node is not scope:
            forces = [force for force in scope.all_forces() if force.faction is node.force.faction]
    else:
        forces = list(scope.all_forces()) if query.child_forces else [scope]
    # A force's type stands for all that is picked in such a force.
    picks = [
        pick
        for force in forces
        for pick in force.matching(p.ANY if force.entry.id == target else target, deep)
    ]
    if query.scope == p.PRIMARY_CATEGORY:
        return [pick for pick in picks if pick.unit.primary == node.unit.primary]
    if isinstance(scope, ForceNode) and query.scope in scope.faction.codex.categories:
        return _under(query.scope, picks)
    return picks


def _picks_elsewhere(roster: Roster, query: Query, target: Hashable) -> list[Node]:
    holders: list[Node] = []
    for force in roster.all_forces():
        if query.scope in force.slot.tags:
            holders += force.all_forces() if query.child_forces else [force]
    return list(dict.fromkeys(pick for holder in holders for pick in holder.matching(target, query.deep)))


def forces_in(node: Node, scope: Node, query: Query) -> list[ForceNode]:
    if isinstance(scope, Roster):
        return list(scope.all_forces()) if query.child_forces else scope.forces
    force = scope.force
    inner = list(force.all_forces())[1:] if query.child_forces else force.forces
    return inner if query.scope == p.PARENT and node is node.force else [force, *inner]


def is_instance(node: Node, query: Query) -> bool:
    scope, target, roster = query.scope, query.target, node.roster
    unit = scope_of(node, scope) if query.joined else None
    if unit and any(each is not unit and each.answers_to(target) for each in unit.joined()):
        return True
    if scope == p.SELF:
        return node.answers_to(target)
    if scope == p.ANCESTOR:
        # Real rosters count a pick among its own ancestors.
        above: Node | None = node
        while above is not None and above is not roster:
            if above.answers_to(target):
                return True
            above = above.parent
        return False
    if scope == p.FACTION:
        return node is not roster and target in node.force.categories
    if scope == p.PRIMARY_CATEGORY:
        return node.unit.primary == target
    if scope in p.NAMED_SCOPES:
        holder = scope_of(node, scope)
        return holder is not None and holder.answers_to(target)
    chain = (each for each in (node, *node.ancestors()) if each is not roster)
    return any(each.answers_to(scope) and each.answers_to(target) for each in chain)
