"""Gathers everything that there is to say about a list."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from catalog.rules.evaluation.attachments import attachment_problems
from catalog.rules.evaluation.costs import Costs
from catalog.rules.evaluation.doubts import doubts
from catalog.rules.evaluation.effects import has_place, hides_itself, is_hidden, name_of
from catalog.rules.evaluation.emptiness import emptiness
from catalog.rules.evaluation.event_limits import BANNED
from catalog.rules.evaluation.limits import LimitStatus, broken_limits
from catalog.rules.evaluation.list_limits import COST_LIMIT, HOUSE_SOURCE, house_category
from catalog.rules.evaluation.messages import data_messages
from catalog.rules.evaluation.nodes import ForceNode, Node, Roster
from catalog.rules.evaluation.order import MOST_PRICED_IN_ORDER
from catalog.rules.evaluation.queries import active
from catalog.rules.evaluation.reach import effects_on
from catalog.rules.evaluation.wording import force_type_name, sentence, title_of, with_article
from catalog.rules.figures import plain
from catalog.rules.findings import Breach, Code, Finding, Level
from catalog.rules.game import primitives as p
from catalog.rules.lists.event_rules import EventRules

_NO_LIMIT = " That goes by the list's total so far. Give the list a limit to have it checked."


def check(roster: Roster, costs: Costs | None = None) -> list[Finding]:
    """`costs` is not needed, since a limit measures for itself."""
    broken = list(broken_limits(roster))
    findings = [
        *_other_game(roster),
        *(_breach(found) for found in broken if found.limit.id == COST_LIMIT),
        *_unknown_limits(roster),
        *_scenario(roster),
        *(finding for force in roster.all_forces() for finding in _force(force)),
        *(finding for force in roster.all_forces() for finding in _picks(force)),
        *(_breach(found) for found in broken if found.limit.id != COST_LIMIT),
        *emptiness(roster, broken),
        *data_messages(roster),
        *doubts(roster),
        *_loops(roster),
        *_unpriced_copies(roster),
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
    limit, node, scope, query = found.limit, found.node, found.scope, found.query
    code = Code.TOO_FEW
    if limit.is_max:
        code = Code.TOO_MANY if query.field in p.COUNTS else Code.COST_LIMIT
    is_on_picks = limit.is_max and limit.id != COST_LIMIT
    counted = tuple(pick.uid for pick in found.counted() if pick.uid) if is_on_picks else ()
    concerned = [] if limit.is_max else [scope]
    if is_on_picks:
        # What is only doubtful is so for all of them.
        concerned = list(found.surplus() if limit.level is Level.PROBLEM else found.counted())
    if node is node.roster:
        entry, subject = limit.house_key, query.field if query.target == p.ANY else query.target
    else:
        # A list never names a group, so its finding names the pick that holds it.
        named = node.parent if node.slot.is_group and node.parent and node.parent is not node.force else node
        entry, subject = named.slot.key, node.entry.id
        if limit.id.startswith(BANNED) and query.target == node.force.faction.id:
            entry, subject = node.force.faction.key, query.target
    targets = (found.target, *query.also)
    owner = node.uid or (node.parent.uid if node.parent else "")
    return Finding(
        level=limit.level,
        code=limit.code or code,
        message=sentence(found) + (_NO_LIMIT if limit.code is Code.UNKNOWN_LIMIT else ""),
        entry=entry,
        source=limit.source or str(node.entry.source),
        picks=tuple(pick.uid for pick in concerned if pick.uid),
        house_key=limit.house_key,
        breach=Breach(
            limit.id,
            subject,
            scope.uid,
            targets,
            query.field,
            found.actual,
            found.bound,
            query.deep,
            owner,
            counted,
        ),
    )


def _other_game(roster: Roster) -> Iterator[Finding]:
    if roster.army.rules and not roster.rules:
        yield other_game(roster.army.rules, roster.rulebook.id, roster.rulebook.name)


def other_game(rules: EventRules, game: str, name: str) -> Finding:
    message = f"This list is for {name}, and the event is for another game."
    return Finding(Level.PROBLEM, Code.NOT_ELIGIBLE, message, game, rules.source)


def _unknown_limits(roster: Roster) -> Iterator[Finding]:
    for name, limit in roster.ruled.limits.items():
        if roster.rulebook.cost_named(name) is None:
            message = f"This game has no cost called “{name}”, so the limit of {plain(limit)} is not checked."
            yield Finding(Level.UNCHECKED, Code.UNKNOWN_LIMIT, message, name)
    for key, most in roster.ruled.house_limits.items():
        if roster.rules and key in roster.rules.house_limits and roster.rulebook.system_id:
            continue  # In community data each faction has its own categories, and this one may be another's.
        if house_category(roster, key) is None:
            message = f"This game has no category “{key}”, so its house limit of {most} is not checked."
            yield Finding(Level.UNCHECKED, Code.UNKNOWN_LIMIT, message, key, HOUSE_SOURCE)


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
    if lacks := force.faction.codex.lacks:
        message = (
            f"{force.faction.name} draws on “{'”, “'.join(lacks)}”, which did not come with the game, "
            "so some units and options are missing. Import the game's whole repository to have them."
        )
        yield Finding(Level.NOTE, Code.MISSING_DATA, message, force.faction.key)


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
            breach, source = Breach(p.HIDDEN, node.entry.id, node.uid, owner=node.uid), str(node.entry.source)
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
        if node.links or node.entry.associations:
            yield from attachment_problems(node)
        if node.children:
            yield from _picks(node)


def _why_hidden(node: Node) -> str:
    force, name = node.force, name_of(node)
    causes = [effect.cause for effect, _ in active(node, effects_on(node, p.HIDDEN)) if effect.cause]
    if causes:
        return causes[-1]
    if node.parent is not force:
        return f"{name} is not open to {title_of(node.unit)} with this list's other choices."
    if node.primary and not has_place(force, node.primary):
        return f"{name} has no place in {with_article(force_type_name(force))}."
    return f"{name} is not open to this {force_type_name(force)} with its other choices."


def _unpriced_copies(roster: Roster) -> Iterator[Finding]:
    if (roster.ordered_copies or 0) > MOST_PRICED_IN_ORDER:
        message = (
            f"This list has over {MOST_PRICED_IN_ORDER:,} copies of things whose price rises with each copy, "
            "so each pick's copies all cost what its first does."
        )
        yield Finding(Level.UNCHECKED, Code.UNSUPPORTED, message, doubts_total=True)


def _loops(roster: Roster) -> Iterator[Finding]:
    looped = {node for node, _ in roster.loops}
    if nodes := [node for node in roster.all_picks() if node in looped] if looped else []:
        names = ", ".join(dict.fromkeys(name_of(node) for node in nodes))
        message = (
            f"The costs of {names} depend on themselves in the game's data, so their base costs are used."
        )
        yield Finding(
            Level.UNCHECKED,
            Code.COST_LOOP,
            message,
            nodes[0].slot.key,
            picks=tuple(n.uid for n in nodes),
            doubts_total=True,
        )
