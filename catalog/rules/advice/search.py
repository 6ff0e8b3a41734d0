"""Searches for the smallest set of changes to a list's picks that makes it legal."""

import heapq
import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from catalog.rules.advice.moves import Move
from catalog.rules.advice.remedies import Remedies
from catalog.rules.advice.trials import Trials, is_about_cost, shortfall_of
from catalog.rules.army import Force, Pick
from catalog.rules.evaluate import Evaluation
from catalog.rules.findings import Code, Finding

_BUDGET = 90_000
_BUDGET_FOR_BETTER = 6000  # Once there is an answer.
_WIDTH = 5  # How many of a problem's moves are tried at a time.
_PER_PROBLEM = 6.0  # More than a move weighs, so the search presses on before it looks around.


@dataclass(frozen=True)
class Mended:
    result: Evaluation
    steps: tuple[str, ...]
    weight: float = 0.0


def make_legal(evaluation: Evaluation) -> Mended | None:
    """Leaves the year, limits, factions and force types alone. None where the search finds nothing."""
    if not evaluation.problems:
        return Mended(evaluation, ())
    if any(problem.breach is None for problem in evaluation.problems):
        return None  # It is about a setting, which no change to the picks can mend.
    trials, ticket = Trials(evaluation, _BUDGET), itertools.count()
    best: Mended | None = None
    seen = {_shape(evaluation): 0.0}
    frontier: list[tuple[float, int, Mended, list[Move] | None]] = [
        (0, next(ticket), Mended(evaluation, ()), None)
    ]
    while frontier and not trials.is_spent:
        rank, _, state, moves = heapq.heappop(frontier)
        if best and state.weight + 1 >= best.weight:
            continue
        if moves is None:
            trials.charge(state.result.army, 3)
            moves = [
                move
                for move in Remedies(state.result).for_problem(_first(state.result))
                if not move.is_setting
            ]
        if moves[_WIDTH:]:
            heapq.heappush(frontier, (rank + 1, next(ticket), state, moves[_WIDTH:]))
        for step in _steps(state, moves[:_WIDTH], trials, best.weight if best else math.inf):
            shape = _shape(step.result)
            if seen.get(shape, math.inf) <= step.weight:
                continue
            seen[shape] = step.weight
            if step.result.problems:
                heapq.heappush(frontier, (step.weight + _distance(step.result), next(ticket), step, None))
            elif best is None or step.weight < best.weight:
                trials.left = trials.left if best else min(trials.left, _BUDGET_FOR_BETTER)
                best = step
    return best


def _steps(state: Mended, moves: list[Move], trials: Trials, to_beat: float) -> Iterator[Mended]:
    for move in moves:
        weight = state.weight + move.weight
        if weight < to_beat and not trials.is_spent and (result := trials.run(move.make())):
            yield Mended(result, (*state.steps, move.label), weight)


def _first(evaluation: Evaluation) -> Finding:
    """What must go, then what must come, and only then the total, since both of those move it."""
    return min(
        evaluation.problems, key=lambda problem: (is_about_cost(problem), problem.code is Code.TOO_FEW)
    )


def _distance(evaluation: Evaluation) -> float:
    def far(problem: Finding) -> float:
        if problem.breach and is_about_cost(problem):
            return 1 + 4 * shortfall_of(problem) / max(abs(float(problem.breach.bound)), 1)
        return 1 + 0.5 * math.log2(max(shortfall_of(problem), 1))

    return _PER_PROBLEM * sum(map(far, evaluation.problems))


def _shape(evaluation: Evaluation) -> object:
    """The same for two lists that have the same picks in any order."""

    def of(part: Force | Pick) -> tuple[object, ...]:
        inner = frozenset(Counter(of(each) for each in (*part.picks, *getattr(part, "forces", ()))).items())
        what = (part.entry, part.count, repr(part.write_in)) if isinstance(part, Pick) else (part.type,)
        return (*what, part.name, part.note, inner)

    return tuple(map(of, evaluation.army.forces))
