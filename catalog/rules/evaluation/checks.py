"""Gathers everything that there is to say about a list."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from catalog.rules.evaluation.costs import Costs
from catalog.rules.evaluation.effects import active, has_place, hides_itself, is_hidden, name_of
from catalog.rules.evaluation.limits import LimitStatus, broken_limits, category_slots
from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.evaluation.wording import force_type_name, sentence, title_of, with_article
from catalog.rules.figures import plain
from catalog.rules.findings import Breach, Code, Finding, Level
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Entry

HOUSE_LIMIT = "House limit"


def check(roster: Roster, costs: Costs) -> list[Finding]:
    findings = [
        *_cost_limits(roster, costs),
        *_scenario(roster),
        *(finding for force in roster.all_forces() for finding in _force(force)),
        *(finding for force in roster.all_forces() for finding in _picks(force)),
        *map(_breach, broken_limits(roster)),
        *_house_limits(roster),
        *_unsupported(roster),
        *_loops(roster),
    ]
    order = list(Level)
    return sorted(_merged(findings), key=lambda finding: order.index(finding.level))


def _merged(findings: Iterable[Finding]) -> list[Finding]:
    """One gap in the data is one finding, however many picks it touches."""
    groups: dict[object, list[Finding]] = {}
    for position, finding in enumerate(findings):
        is_apart = finding.level is Level.PROBLEM
        groups.setdefault(position if is_apart else finding.message, []).append(finding)
    return [
        replace(group[0], picks=tuple(dict.fromkeys(uid for each in group for uid in each.picks)))
        if len(group) > 1
        else group[0]
        for group in groups.values()
    ]


def _breach(found: LimitStatus) -> Finding:
    limit, node, scope = found.limit, found.node, found.scope
    code = Code.TOO_FEW
    if limit.is_max:
        code = Code.TOO_MANY if found.query.field in (p.PICKS, p.FORCES) else Code.COST_LIMIT
    concerned = found.counted() if limit.is_max else [scope]
    targets = (found.target, *found.query.also)
    # A list never names a group, so its finding names the pick that holds it.
    named = node.parent if node.slot.is_group and node.parent and node.parent is not node.force else node
    return Finding(
        level=limit.level,
        code=limit.code or code,
        message=sentence(found),
        entry=named.slot.key,
        source=limit.source or str(node.entry.source),
        picks=tuple(pick.uid for pick in concerned if pick.uid),
        house_key=limit.house_key,
        breach=Breach(
            limit.id,
            node.entry.id,
            scope.uid,
            targets,
            found.query.field,
            found.actual,
            found.bound,
            found.query.deep,
        ),
    )


def _cost_limits(roster: Roster, costs: Costs) -> Iterator[Finding]:
    for name, limit in roster.army.limits.items():
        cost = roster.rulebook.cost_named(name)
        if cost is None:
            message = f"This game has no cost called “{name}”, so the limit of {plain(limit)} is not checked."
            yield Finding(Level.UNCHECKED, Code.UNKNOWN_LIMIT, message, name)
        elif (total := costs[cost.id]) > limit:
            message = (
                f"This list costs {plain(total)} {cost.name}, "
                f"{plain(total - limit)} over its limit of {plain(limit)}."
            )
            breach = Breach("cost-limit", cost.id, "", (p.ANY,), cost.id, total, limit)
            yield Finding(Level.PROBLEM, Code.COST_LIMIT, message, breach=breach)


def _scenario(roster: Roster) -> Iterator[Finding]:
    army = roster.army
    if not army.forces:
        yield Finding(Level.PROBLEM, Code.TOO_FEW, f"This list has no {roster.rulebook.force_word} yet.")
    if not army.scenario:
        return
    scenario = roster.rulebook.scenario(army.scenario)
    if scenario is None:
        message = f"This game has no scenario “{army.scenario}”."
        yield Finding(Level.PROBLEM, Code.UNKNOWN_ENTRY, message, army.scenario)
    elif army.role and not scenario.role(army.role):
        message = f"{scenario.name} has no role “{army.role}”."
        yield Finding(Level.PROBLEM, Code.UNKNOWN_ENTRY, message, army.role, str(scenario.source))
    elif scenario.roles and not army.role:
        message = f"No role is chosen for {scenario.name}, so what a role requires is not in this list."
        yield Finding(Level.UNCHECKED, Code.UNKNOWN_RULE, message, scenario.id, str(scenario.source))


def _force(force: ForceNode) -> Iterator[Finding]:
    choice, word, here = force.choice, force.roster.rulebook.force_word, (force.uid,)
    if force.faction is force.roster.rulebook.common:
        message = f"This game has no faction “{choice.faction}”."
        yield Finding(Level.PROBLEM, Code.UNKNOWN_ENTRY, message, choice.faction, picks=here)
    elif force.type is None and choice.type:
        message = f"{force.faction.name} has no {word} type “{choice.type}”."
        yield Finding(Level.PROBLEM, Code.UNKNOWN_ENTRY, message, choice.type, picks=here)
    elif force.type is None:
        yield Finding(Level.PROBLEM, Code.TOO_FEW, f"This {word} needs a type.", picks=here)
    elif hides_itself(force) or not _is_offered(force):
        # BattleScribe takes such a force off its menu and never faults a list that has one.
        message = f"The game's data does not offer {force_type_name(force)} here. Check that it is allowed."
        yield Finding(Level.UNCHECKED, Code.UNKNOWN_RULE, message, force.slot.key, picks=here)


def _is_offered(force: ForceNode) -> bool:
    """Whether its type belongs where it stands: at the top of the list, or inside its parent."""
    outer = force.parent.type if isinstance(force.parent, ForceNode) else None
    offered = outer.inner if outer else force.faction.codex.force_types
    return any(each.key == force.slot.key for each in offered)


def _picks(holder: Node) -> Iterator[Finding]:
    for node in holder.children:
        if not node.known:
            place = holder.force.faction.name if holder is holder.force else name_of(holder)
            message = (
                f"“{node.entry.name}” is not in the game's data for {place}. It is kept, and costs nothing."
            )
            breach = Breach("unknown", node.slot.key, node.uid)
            yield Finding(
                Level.PROBLEM, Code.UNKNOWN_ENTRY, message, node.slot.key, "", (node.uid,), "", breach
            )
            continue
        if is_hidden(node):
            breach, source = Breach(p.HIDDEN, node.entry.id, node.uid), str(node.entry.source)
            yield Finding(
                Level.PROBLEM,
                Code.NOT_ELIGIBLE,
                _why_hidden(node),
                node.slot.key,
                source,
                (node.uid,),
                "",
                breach,
            )
        if node.children:
            yield from _picks(node)


def _why_hidden(node: Node) -> str:
    force, name = node.force, name_of(node)
    causes = [
        effect.cause for effect, _ in active(node, node.entry.effects.get(p.HIDDEN, ())) if effect.cause
    ]
    if causes:
        return causes[-1]
    if node.parent is not force:
        return f"{name} is not open to {title_of(node.unit)} with this list's other choices."
    if node.primary and not has_place(force, node.primary):
        return f"{name} has no place in {with_article(force_type_name(force))}."
    return f"{name} is not open to this {force_type_name(force)} with its other choices."


def _house_limits(roster: Roster) -> Iterator[Finding]:
    forces = list(roster.all_forces())
    known = [force.faction.codex.categories for force in forces] or [roster.rulebook.common.codex.categories]
    for key, most in roster.army.house_limits.items():
        category = next((categories[key] for categories in known if key in categories), None)
        if category is None:
            message = f"This game has no category “{key}”, so its house limit of {most} is not checked."
            yield Finding(Level.UNCHECKED, Code.UNKNOWN_LIMIT, message, key, HOUSE_LIMIT)
            continue
        # A unit whose models share its category counts once.
        picks = [
            pick
            for force in forces
            for pick in force.matching(key, deep=True)
            if not any(key in above.categories for above in pick.ancestors())
        ]
        count = sum(pick.number for pick in picks)
        if count > most:
            what = category.counted_as or category.name
            message = f"The house limit on {what} is {most}, and this list has {count}."
            breach = Breach("house-limit", key, "", (key,), p.PICKS, count, most)
            uids = tuple(pick.uid for pick in picks)
            yield Finding(Level.PROBLEM, Code.TOO_MANY, message, key, HOUSE_LIMIT, uids, key, breach)


def _unsupported(roster: Roster) -> Iterator[Finding]:
    for force in roster.all_forces():
        for slot in category_slots(force):
            if slot.entry.unsupported:
                yield _cannot_follow(slot.entry, slot.entry.unsupported, force)
        for holder in (force, *force.descendants()):
            if used := holder.entry.unsupported + holder.entry.info.unsupported:
                yield _cannot_follow(holder.entry, used, holder)
            # A minimum that we cannot follow may ask for something that is not picked.
            for slot in (*holder.slot.groups, *holder.menu.doubtful):
                if slot.entry.unsupported:
                    yield _cannot_follow(slot.entry, slot.entry.unsupported, holder)


def _cannot_follow(entry: Entry, used: tuple[str, ...], place: Node) -> Finding:
    message = (
        f"The data for {entry.name} uses something that this builder cannot follow "
        f"({', '.join(dict.fromkeys(used))}). Check its cost, limits and stats by hand."
    )
    return Finding(Level.UNCHECKED, Code.UNSUPPORTED, message, entry.key, picks=(place.uid,))


def _loops(roster: Roster) -> Iterator[Finding]:
    looped = {node for node, _ in roster.loops}
    if nodes := [node for node in roster.all_picks() if node in looped] if looped else []:
        names = ", ".join(dict.fromkeys(name_of(node) for node in nodes))
        message = (
            f"The costs of {names} depend on themselves in the game's data, so their base costs are used."
        )
        yield Finding(
            Level.UNCHECKED, Code.COST_LOOP, message, nodes[0].slot.key, picks=tuple(n.uid for n in nodes)
        )
