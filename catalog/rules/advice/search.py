"""Searches for the smallest set of changes to a list's picks that makes it legal."""

import heapq
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from catalog.rules.advice import bulk
from catalog.rules.advice.plans import Move, Plan, carry_out, not_undone
from catalog.rules.advice.remedies import Remedies
from catalog.rules.advice.trials import Trials, is_about_cost, shortfall_of, size_of
from catalog.rules.evaluation.evaluate import Evaluation
from catalog.rules.findings import Code, Finding
from catalog.rules.lists.army import Army, Force, Pick


class _Manner(NamedTuple):
    """How a search goes about it. Its budgets are in picks evaluated."""

    budget: int
    trials: int  # So many more evaluations of the whole list, however long that is.
    budget_for_better: int  # Once there is an answer.
    width: int  # How many plans are tried at a time.
    thrift: int  # With 0, it goes on from the list that is nearest to legal, whatever that has given up.


_CAREFUL = _Manner(budget=24_000, trials=0, budget_for_better=6000, width=5, thrift=1)
_HASTY = _Manner(budget=24_000, trials=50, budget_for_better=3000, width=2, thrift=0)
_PATIENCE = 9000  # For a search that gets no nearer.
_PATIENT_TRIALS = 12
_BUDGET_FOR_NEEDLESS = 6000
_MOST_NEEDLESS = 20  # Of more moves than this, none is left out just to see.
_MOST_PROBLEMS_TRIED = 5
_PER_PROBLEM = 6.0  # More than a move weighs, so the search presses on before it looks around.


@dataclass(frozen=True)
class Mended:
    result: Evaluation
    moves: Plan = ()
    idle_steps: int = 0  # Those that left every problem as it was. Some open the way, and most are no use.
    plans: tuple[Plan, ...] = ()  # The same moves, by the step of the search that made them.

    @property
    def steps(self) -> tuple[str, ...]:
        return tuple(part.label for move in self.moves for part in move.parts or (move,))

    @cached_property
    def weight(self) -> float:
        return sum(move.weight for move in self.moves)


def make_legal(evaluation: Evaluation) -> Mended | None:
    """Leaves the year, limits, factions and force types alone. None where the search finds nothing."""
    if not evaluation.problems:
        return Mended(evaluation)
    if any(problem.breach is None for problem in evaluation.problems):
        return None  # It is about a setting, which no change to the picks can mend.
    found = None
    # A list that is far from legal needs more changes than can be weighed one by one.
    if bulk.fewest_steps(evaluation) * _CAREFUL.width * size_of(evaluation.army) <= _CAREFUL.budget:
        found = _Search(evaluation, _CAREFUL).run(_one_at_a_time)
    found = found or _Search(evaluation, _HASTY).run(_many_at_once)
    return found and _without_needless_moves(evaluation, found)


class _Search:
    def __init__(self, start: Evaluation, manner: _Manner) -> None:
        self.start, self.manner = start, manner
        self.trials = Trials(start, manner.budget + manner.trials * size_of(start.army))
        self.best: Mended | None = None
        self.seen = {_shape(start.army): 0.0}  # The lightest way to each list.

    def run(self, plans_for: Callable[[Remedies], list[Plan]]) -> Mended | None:
        start, trials, ticket = self.start, self.trials, itertools.count()
        nearest, give_up_at = _distance(start), trials.left - _patience(start)
        frontier: list[tuple[float, int, Mended, list[Plan] | None]] = [
            (nearest, next(ticket), Mended(start), None)
        ]
        while frontier and not trials.is_spent and (self.best or trials.left > give_up_at):
            rank, _, state, plans = heapq.heappop(frontier)
            if self.best and state.weight + 1 >= self.best.weight:
                continue
            if plans is None:
                trials.charge(state.result.army, 3)
                plans = plans_for(Remedies(state.result, start))
            if later := plans[self.manner.width :]:
                heapq.heappush(frontier, (rank + 1, next(ticket), state, later))
            nearer = None
            for step in self._steps(state, plans[: self.manner.width]):
                if step.result.problems:
                    if (far := _distance(step.result)) < nearest:
                        nearest, nearer = far, step.result
                    far += _PER_PROBLEM * step.idle_steps
                    heapq.heappush(
                        frontier, (self.manner.thrift * step.weight + far, next(ticket), step, None)
                    )
                elif self.best is None or step.weight < self.best.weight:
                    trials.left = min(trials.left, self.manner.budget_for_better)
                    self.best = step
            if nearer:
                give_up_at = trials.left - _patience(nearer)
        return self.best

    def _steps(self, state: Mended, plans: list[Plan]) -> Iterator[Mended]:
        to_beat = self.best.weight if self.best else math.inf
        for plan in plans:
            if state.weight + sum(move.weight for move in plan) >= to_beat or self.trials.is_spent:
                continue
            army, made = carry_out(plan, state.result.army)
            shape, weight = _shape(army), state.weight + sum(move.weight for move in made)
            if self.seen.get(shape, math.inf) <= weight + 1e-9:
                self.trials.charge(army)
            elif result := self.trials.run(army):
                self.seen[shape] = weight
                is_idle = result.problems == state.result.problems
                yield Mended(result, (*state.moves, *made), state.idle_steps + is_idle, (*state.plans, made))


def _patience(nearest: Evaluation) -> int:
    return _PATIENCE + _PATIENT_TRIALS * size_of(nearest.army)


def _on_picks(remedies: Remedies, problem: Finding) -> list[Move]:
    return [move for move in remedies.for_problem(problem) if not move.is_setting]


def _one_at_a_time(remedies: Remedies) -> list[Plan]:
    # A problem may have no cure until another is mended, as a warlord needs a hero to be one.
    problems = sorted(remedies.evaluation.problems, key=_urgency)[:_MOST_PROBLEMS_TRIED]
    return [(move,) for move in next(filter(None, (_on_picks(remedies, each) for each in problems)), [])]


def _many_at_once(remedies: Remedies) -> list[Plan]:
    evaluation = remedies.evaluation
    first = _first(evaluation)
    alike = [each for each in evaluation.problems if _urgency(each) == _urgency(first)]
    many = [bulk.cures(remedies, alike), bulk.retreat(remedies, alike)]
    singles: list[Plan] = [(move,) for move in _on_picks(remedies, first)]
    cures, retreat = ([plan] if len(plan) > 1 else [] for plan in many)
    plans = [*cures, *singles]
    return [*plans[: _HASTY.width], *retreat, *plans[_HASTY.width :]]


def _without_needless_moves(start: Evaluation, found: Mended) -> Mended:
    """A later move can make an earlier one needless, as by removing the unit that it changed."""
    trials = Trials(start, _BUDGET_FOR_NEEDLESS)
    if len(kept := not_undone(found.moves)) < len(found.moves):
        found = _with_only(kept, found, start, trials) or found
    for move in found.moves[:-1] if len(found.moves) <= _MOST_NEEDLESS else ():
        if trials.is_spent:
            break
        found = _with_only([each for each in found.moves if each is not move], found, start, trials) or found
    return found


def _with_only(moves: list[Move], found: Mended, start: Evaluation, trials: Trials) -> Mended | None:
    kept, army, plans = set(map(id, moves)), start.army, []
    for plan in found.plans:
        army, made = carry_out([move for move in plan if id(move) in kept], army)
        plans.append(made)
    trials.left -= max(size_of(start.army) - size_of(army), 0)  # The moves went over all of that.
    result = trials.run(army)
    if result is None or result.problems:
        return None
    return Mended(result, tuple(itertools.chain(*plans)), plans=tuple(plans))


def _urgency(problem: Finding) -> tuple[bool, bool, bool]:
    """What must go, then what must come, then the data's errors, which those may mend, and last the total."""
    return is_about_cost(problem), problem.code is Code.DATA_ERROR, problem.code is Code.TOO_FEW


def _first(evaluation: Evaluation) -> Finding:
    return min(evaluation.problems, key=_urgency)


def _distance(evaluation: Evaluation) -> float:
    def far(problem: Finding) -> float:
        if problem.breach and is_about_cost(problem):
            return 1 + 4 * shortfall_of(problem) / max(abs(float(problem.breach.bound)), 1)
        return 1 + 0.5 * math.log2(max(shortfall_of(problem), 1))

    return _PER_PROBLEM * sum(map(far, evaluation.problems))


def _shape(army: Army) -> object:
    """The same for two lists that have the same picks in any order."""

    def of(part: Force | Pick) -> tuple[object, ...]:
        inner = frozenset(Counter(of(each) for each in (*part.picks, *getattr(part, "forces", ()))).items())
        what = (
            (part.entry, part.count, repr(part.write_in), part.ref, part.attachments)
            if isinstance(part, Pick)
            else (part.type,)
        )
        return (*what, part.name, part.note, inner)

    return tuple(map(of, army.forces))
