"""The moves that might clear a problem, likeliest first. None is trusted until it is evaluated."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from catalog.rules.advice.additions import Additions
from catalog.rules.advice.attaching import for_attachment
from catalog.rules.advice.moves import Mover
from catalog.rules.advice.plans import Move
from catalog.rules.advice.savings import spare, spenders, trims
from catalog.rules.building.prices import Pricer
from catalog.rules.evaluation.costs import total_costs
from catalog.rules.evaluation.effects import is_hidden
from catalog.rules.evaluation.emptiness import EMPTY
from catalog.rules.evaluation.evaluate import Evaluation, evaluate_army
from catalog.rules.evaluation.event_limits import BANNED
from catalog.rules.evaluation.limits import category_slots, imagine
from catalog.rules.evaluation.list_limits import COST_LIMIT, HOUSE_LIMIT, is_events_cost
from catalog.rules.evaluation.nodes import ForceNode, Node
from catalog.rules.evaluation.queries import measure
from catalog.rules.figures import plain
from catalog.rules.findings import Breach, Code, Finding
from catalog.rules.game import primitives as p
from catalog.rules.game.dependencies import IDENTITY, dependencies_of
from catalog.rules.game.primitives import Number, Query, Test, comparisons
from catalog.rules.lists import changes

_MOST_CANDIDATES = 40
_MOST_FIRST_UNITS = 10
_MOST_FEWER = 5


class Remedies:
    def __init__(
        self, evaluation: Evaluation, start: Evaluation | None = None, is_local: bool = False
    ) -> None:
        """With `is_local`, a problem's moves take time for the unit that has it, and not for the list."""
        self.is_local = is_local
        self.evaluation, self.roster, self.army = evaluation, evaluation.roster, evaluation.army
        self.mover = Mover(self.roster, start)
        self.adding = Additions(self.mover, is_local)
        self._found: dict[Finding, list[Move]] = {}

    @property
    def pricer(self) -> Pricer:
        return self.adding.pricer

    def for_problem(self, problem: Finding) -> list[Move]:
        if problem not in self._found:
            self._found[problem] = self._for_problem(problem)
        return list(self._found[problem])

    def _for_problem(self, problem: Finding) -> list[Move]:
        breach = problem.breach
        uids = (breach and breach.counted) or problem.picks
        nodes = [self.evaluation.nodes[uid] for uid in uids if uid in self.evaluation.nodes]
        moves: Iterable[Move]
        if breach is None:
            moves = self._for_setting(problem, nodes)
        elif breach.rule == EMPTY:
            moves = self.adding.for_emptiness(self.evaluation.nodes.get(breach.holder))
        elif breach.field == p.ATTACHED:
            moves = for_attachment(self.mover, problem, self.evaluation)
        elif problem.code is Code.DATA_ERROR:
            moves = self._for_error(breach, nodes[0])
        elif problem.code is Code.TOO_FEW:
            moves = self._for_shortage(breach)
        elif breach.field in ("", p.PICKS, p.FORCES):
            moves = self._for_surplus(problem, breach, nodes)
        else:
            moves = self._for_overspending(breach, nodes)
        return sorted(
            {move.label: move for move in moves}.values(), key=lambda move: move.weight + move.doubt
        )

    def _for_error(self, breach: Breach, node: Node) -> Iterator[Move]:
        """The data says only that something is wrong, so whatever its conditions ask after is tried."""
        if not isinstance(node, ForceNode):
            yield self.mover.remove(node)
            yield from self._replacements(node, breach)
        if self.is_local:
            return
        yield from self._enablers(node, breach)
        for query, missing in _lacking(node, breach):
            top = node.force if query.scope in (p.FORCE, p.ROSTER) else node
            if query.field == p.PICKS:
                yield from self.adding.of(top, (query.target,), math.ceil(missing), query.deep)
            else:
                yield from self.adding.suppliers(top, query.field, missing)
        # An error about the whole list may want one more of something that a force can hold just once.
        force, outer = node.force, node.force.parent
        if isinstance(outer, ForceNode) and any(each.scope == p.ROSTER for each in _rests_on(node, breach)):
            for move in self.adding.forces(outer, (force.entry.id,)):
                yield from self._with_first_unit(move)

    def _with_first_unit(self, adding_a_force: Move) -> Iterator[Move]:
        after = evaluate_army(self.roster.rulebook, adding_a_force.make(self.army))
        new = after.nodes.keys() - self.evaluation.nodes.keys()
        shortages = (each for each in after.problems if each.code is Code.TOO_FEW)
        if shortage := next((each for each in shortages if each.breach and each.breach.holder in new), None):
            moves = Remedies(after, self.mover.start).for_problem(shortage)
            yield from map(adding_a_force.then, moves[:_MOST_FIRST_UNITS])

    # Too many, hidden, out of service or unknown

    def _for_surplus(self, problem: Finding, breach: Breach, nodes: list[Node]) -> Iterator[Move]:
        surplus = math.ceil(breach.count - breach.bound) if breach.field else 0
        scope = self.evaluation.nodes.get(breach.holder)
        uids = set(problem.picks)
        flagged = [node for node in nodes if node.uid in uids]
        first = [
            move for node in flagged[::-1][:_MOST_CANDIDATES] for move in self._cuts(node, breach, scope)
        ]
        yield from first
        # What is flagged goes before what was allowed until it came, however little that is worth.
        floor = max((move.weight for move in first), default=0)
        for node in [each for each in reversed(nodes) if each.uid not in uids][:_MOST_CANDIDATES]:
            for move in self._cuts(node, breach, scope):
                yield replace(move, weight=max(move.weight, floor + move.loss / 100 + 0.001))
        if 1 < surplus == len(flagged) and all(node.count == 1 for node in flagged):
            yield self._remove_all(flagged)
        for node in nodes[-2:]:
            if not isinstance(node, ForceNode):
                yield from self._replacements(node, breach)
                yield from self._enablers(node, breach)
                yield from () if self.is_local else self._transfers(node, breach)
        rules = self.roster.rules  # What an event has set is not the player's to change.
        if problem.code is Code.IN_SERVICE and not (rules and rules.year):
            yield from self._years(nodes)
        elif breach.rule.startswith(BANNED):
            yield from self._types(nodes[0]) if isinstance(nodes[0], ForceNode) else ()
        elif problem.code is Code.NOT_ELIGIBLE and nodes and nodes[0].unit is nodes[0]:
            yield from self._types(nodes[0].force)
        elif breach.rule == HOUSE_LIMIT and not (rules and breach.subject in rules.house_limits):
            limits = {**self.army.house_limits, breach.subject: int(breach.count)}
            yield self.mover.setting(
                f"Raise the house limit to {breach.count}", partial(replace, house_limits=limits)
            )

    def _cuts(self, node: Node, breach: Breach, scope: Node | None) -> Iterator[Move]:
        surplus = math.ceil(breach.count - breach.bound) if breach.field else 0
        yield self.mover.remove(node, surplus if 0 < surplus < node.count else None)
        # Where each copy also lowers the bound, as a team of two does, fewer may be enough.
        if any(each.target == node.entry.id for each in node.entry.dependencies.get(breach.rule, ())):
            for fewer in range(1, min(surplus, node.count, _MOST_FEWER + 1)):
                yield self.mover.remove(node, fewer)
        if surplus and node.number > node.count * (scope.number if scope else 1):
            yield self.mover.remove_from_one(node, surplus)

    def _remove_all(self, nodes: Sequence[Node]) -> Move:
        singles = [self.mover.remove(node) for node in nodes]
        names = [move.label.removeprefix("Remove ") for move in singles]
        label = (
            f"Remove {' and '.join(names)}"
            if len(nodes) < 3
            else f"Remove the last {len(nodes)}: {names[0]} to {names[-1]}"
        )
        together = Move.of_all(label, singles)
        return replace(together, weight=together.weight - 0.01, parts=())

    def _replacements(self, node: Node, breach: Breach) -> Iterator[Move]:
        """Another member of its group, where just removing it would leave a required choice open."""
        holder = node.parent
        group = next((each for each in reversed(node.slot.groups) if each.entry.may_be_required), None)
        if holder and group and not any(target in group.tags for target in breach.targets):
            others = (slot for slot in group.entries() if slot is not node.slot)
            for new in self.adding.starters(holder, others)[:3]:
                yield self.mover.add(holder, new, node.count, [node])

    def _enablers(self, node: Node, breach: Breach) -> Iterator[Move]:
        """Adding or removing whatever the broken limit, the hiding or the error depends on."""
        if self.is_local:
            return
        queries = list(_rests_on(node, breach))
        for query in dict.fromkeys(each for each in queries if each.field == p.FORCES):
            yield from self.adding.forces(None, (query.target,))
            extra = [each for each in self.roster.all_forces() if each.answers_to(query.target)][1:]
            yield from (replace(self.mover.remove(each), doubt=1) for each in extra[-1:])
        asked = (query for query in queries if query.field in (p.PICKS, IDENTITY))
        targets = tuple(dict.fromkeys(query.target for query in asked if query.target != p.ANY))
        if not targets:
            return
        scopes = {query.scope for query in queries if query.field != IDENTITY}
        tops: list[Node] = [node.force]
        if p.ROSTER in scopes:
            tops = list(self.roster.all_forces())
        elif p.FORCE not in scopes and node.unit is not node and not isinstance(node, ForceNode):
            tops = [node.unit]
        adders = (move for top in tops for move in self.adding.of(top, targets, 1, deep=True))
        yield from sorted(adders, key=lambda move: move.weight + move.doubt)[:3]
        found = (each for top in tops for target in targets for each in top.matching(target, deep=True))
        causes = [each for each in found if each is not node]
        yield from (replace(move, doubt=1) for move in map(self.mover.remove, causes[-2:]))

    def _transfers(self, node: Node, breach: Breach) -> Iterator[Move]:
        """Moving a unit to another force of its faction, as from one regiment to the next."""
        if node.parent is node.force and (breach.rule == p.HIDDEN or breach.holder == node.force.uid):
            others = (each for each in self.roster.all_forces() if each is not node.force)
            able = (each for each in others if each.faction is node.force.faction)
            open_to_it = [each for each in able if not is_hidden(imagine(node.slot, each))]
            yield from (self.mover.transfer(node, force) for force in open_to_it[:2])

    def _years(self, nodes: list[Node]) -> Iterator[Move]:
        now = self.roster.year or 0
        spans = [each.entry.years for node in nodes for each in (node, *node.contents()) if each.entry.years]
        years = {span.start for span in spans if span.start and span.start > now}
        years |= {span.until for span in spans if span.until and span.until < now}
        for year in sorted(years, key=lambda year: abs(year - now)):
            yield self.mover.setting(f"Set the year to {year}", partial(replace, year=year))

    def _types(self, force: ForceNode) -> Iterator[Move]:
        outer = force.parent.type if isinstance(force.parent, ForceNode) else None
        for each in (outer.inner if outer else force.faction.codex.force_types)[:6]:
            if each is not force.type and not each.entry.hidden:
                label = f"Set the {self.roster.rulebook.force_word} type to {each.name}"
                yield self.mover.setting(label, partial(changes.update, uid=force.uid, type=each.key))

    def _for_setting(self, problem: Finding, nodes: list[Node]) -> Iterator[Move]:
        rulebook = self.roster.rulebook
        if nodes and nodes[0].force.faction is rulebook.common:
            for faction in rulebook.playable_factions:
                change = partial(changes.update, uid=nodes[0].uid, faction=faction.key)
                yield self.mover.setting(f"Set the faction to {faction.name}", change)
        elif nodes:
            yield from self._types(nodes[0].force)
        elif problem.code is Code.UNKNOWN_ENTRY:
            yield self.mover.setting("Clear the scenario", partial(replace, scenario="", role=""))

    # Too few

    def _for_shortage(self, breach: Breach) -> Iterator[Move]:
        holder = self.evaluation.nodes.get(breach.holder)
        missing = math.ceil(breach.bound - breach.count) if breach.field in (p.PICKS, p.FORCES) else 1
        if breach.field == p.FORCES:
            yield from self.adding.forces(holder, breach.targets)
            return
        tops = [holder] if holder else list(self.roster.all_forces())
        moves = [move for top in tops for move in self.adding.of(top, breach.targets, missing, breach.deep)]
        if breach.field not in p.COUNTS and p.ANY in breach.targets:
            moves += [
                move
                for top in tops
                for move in self.adding.suppliers(top, breach.field, breach.bound - breach.count)
            ]
        if not moves and breach.deep:
            forces = (top for top in tops if isinstance(top, ForceNode))
            moves = [move for force in forces for move in self.adding.bearers(force, breach.targets)]
        yield from moves or (move for top in tops for move in self.adding.revealers(top, breach.targets))
        if holder and not isinstance(holder, ForceNode):
            yield self.mover.give_up(holder)

    # Too costly

    def _for_overspending(self, breach: Breach, nodes: list[Node]) -> Iterator[Move]:
        excess, cost = breach.count - breach.bound, breach.field
        tops = nodes or [pick for force in self.roster.all_forces() for pick in force.children]
        options: list[tuple[Move, float]] = []
        for node, spent in spenders(tops, cost):
            options += self._savings(node, cost, float(spent), float(excess))
        for move, saved in options:
            # One that does not save enough needs another change after it.
            yield (
                move
                if saved >= excess
                else replace(move, doubt=move.weight * min(float(excess) / saved - 1, 20) + 1)
            )
        every = set(tops)
        outermost = [top for top in tops if every.isdisjoint(top.ancestors())]
        yield from trims(self.mover, outermost, cost, Decimal(excess))
        if owner := self.evaluation.nodes.get(breach.owner):
            yield from self._enablers(owner, breach)
        if breach.rule == COST_LIMIT and not is_events_cost(self.roster, cost):
            kind = next(kind for kind in self.roster.rulebook.costs if kind.id == cost)
            limits = {**self.army.limits, kind.name: Decimal(breach.count)}
            label = f"Raise the limit to {plain(breach.count)} {kind.name}"
            yield self.mover.setting(label, partial(replace, limits=limits))

    def cutbacks(self, problem: Finding) -> Iterator[Move]:
        """The whole units to drop, best value first, that stop just short of meeting a limit on a cost."""
        assert problem.breach is not None
        excess, cost = problem.breach.count - problem.breach.bound, problem.breach.field
        if uids := problem.breach.counted:
            picks = (self.evaluation.nodes[uid] for uid in uids)
            units = sorted((each for each in picks if each.parent is each.force), key=lambda each: each.order)
        else:
            units = [unit for force in self.roster.all_forces() for unit in force.children]
        counted = reversed(units)
        savings = [
            (self.mover.remove(unit), spent) for unit in counted if (spent := total_costs(unit)[cost]) > 0
        ]
        for move, spent in sorted(savings, key=lambda saving: saving[0].weight / float(saving[1])):
            if spent >= excess:
                return
            excess -= spent
            yield move

    def _savings(self, node: Node, cost: str, spent: float, excess: float) -> Iterator[tuple[Move, float]]:
        holder, each = node.parent, spent / node.count
        assert holder is not None
        most = node.count if holder is holder.force else spare(node)
        if copies := min(math.ceil(excess / each), most):
            yield self.mover.remove(node, copies), each * copies
            if holder.number > 1:
                copies = min(math.ceil(excess * holder.number / each), most)
                yield self.mover.remove_from_one(node, copies), each * copies / holder.number
        elif node.slot.groups:
            others = (slot for slot in node.slot.groups[-1].entries() if slot is not node.slot)
            for new in self.adding.starters(holder, others)[:4]:
                if (saved := spent - float(total_costs(new)[cost]) * node.count) > 0:
                    yield self.mover.add(holder, new, node.count, [node]), saved


def _rests_on(node: Node, breach: Breach) -> Iterator[Query]:
    field = breach.rule.partition(":")[0] if breach.rule.startswith("error:") else breach.rule
    slots = (node.slot, *node.slot.groups, *node.menu.speaking, *category_slots(node.force), node.force.slot)
    for entry in (slot.entry for slot in slots):
        if entry.id == breach.subject or (field == p.HIDDEN and entry.id in node.slot.tags):
            yield from entry.dependencies.get(field, ())
    yield from dependencies_of(node.entry.info.reaching).get(field, ())


def _lacking(node: Node, breach: Breach) -> Iterator[tuple[Query, Number]]:
    """Where one of the node's errors is a minimum in disguise, what it counts and how much is missing."""
    field, _, text = breach.rule.partition(":")
    errors = (effect for effect in node.entry.effects.get(field, ()) if effect.value == text)
    for query, test, least in (each for effect in errors for each in comparisons(effect.when)):
        is_of_picks = query.field == p.PICKS and query.target != p.ANY
        is_minimum = test is Test.LESS_THAN and (is_of_picks or node.roster.rulebook.cost_named(query.field))
        if is_minimum and (missing := least - (measure(node, query) or 0)) > 0:
            yield query, missing
