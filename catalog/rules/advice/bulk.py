"""Plans of many moves, for a list that is far from legal. Each takes time in step with the list's size."""

import math
from collections.abc import Iterable, Iterator, Sequence

from catalog.rules.advice.plans import Move, Plan, not_undone
from catalog.rules.advice.remedies import Remedies
from catalog.rules.advice.trials import is_about_cost
from catalog.rules.evaluation.evaluate import Evaluation
from catalog.rules.evaluation.nodes import ForceNode
from catalog.rules.findings import Code, Finding
from catalog.rules.game import primitives as p

_MOST_THOROUGH = 12  # With more problems than this, each is mended where it is, with no look at the rest.


def cures(remedies: Remedies, problems: Sequence[Finding]) -> Plan:
    """One cure for each of these problems, which are all of a kind."""
    if problems[0].code is Code.TOO_FEW:
        # Two shortages in one place may have one cure, so each place gets one move.
        problems = list({each.picks: each for each in reversed(problems)}.values())
    else:
        # What is not allowed at all goes first, and may leave room for the rest.
        problems = [each for each in problems if each.breach and not each.breach.bound] or problems
    if len(problems) > _MOST_THOROUGH:
        remedies = Remedies(remedies.evaluation, remedies.mover.start, is_local=True)
    return _once_each(move for problem in problems for move in _cure(remedies, problem))


def retreat(remedies: Remedies, problems: Sequence[Finding]) -> Plan:
    """The last resort: without each unit that has one of these problems inside it."""
    nodes = remedies.evaluation.nodes
    holders = (nodes.get(each.breach.holder) for each in problems if each.breach)
    units = dict.fromkeys(each.unit for each in holders if each and not isinstance(each, ForceNode))
    return tuple(map(remedies.mover.give_up, units))


def _once_each(moves: Iterable[Move]) -> Plan:
    return tuple(not_undone(list({(move.label, move.at): move for move in moves}.values())))


def _cure(remedies: Remedies, problem: Finding) -> list[Move]:
    breach, many = problem.breach, []
    if breach and problem.code is not Code.TOO_FEW:
        if is_about_cost(problem):
            many = list(remedies.cutbacks(problem))
        elif breach.field == p.PICKS and len(problem.picks) > 1:
            many = list(_surplus(remedies, problem))
    return many or [move for move in remedies.for_problem(problem) if not move.is_setting][:1]


def _surplus(remedies: Remedies, problem: Finding) -> Iterator[Move]:
    """All that a maximum flags, but for the copies of the first that there is room for."""
    assert problem.breach is not None
    nodes = remedies.evaluation.nodes
    scope = nodes.get(problem.breach.holder)
    left = (problem.breach.count - problem.breach.bound) * (scope.number if scope else 1)
    for node in (nodes[uid] for uid in reversed(problem.picks)):
        yield remedies.mover.remove(node, max(math.ceil(left * node.count / node.number), 1))
        left -= node.number


def fewest_steps(evaluation: Evaluation) -> float:
    """Roughly how many changes the list needs, if they are made one at a time."""
    units = sum(len(force.children) for force in evaluation.roster.all_forces())

    def steps(problem: Finding) -> float:
        breach = problem.breach
        if breach and is_about_cost(problem) and not breach.holder and breach.count > breach.bound >= 0:
            return max(units * float((breach.count - breach.bound) / breach.count), 1)
        return max(len(problem.picks), 1)

    return sum(map(steps, evaluation.problems))
