"""Up to three one-click fixes for each problem."""

import hashlib
from dataclasses import dataclass

from catalog.rules.advice.remedies import Remedies
from catalog.rules.advice.trials import Trials, made_worse, shortfall_of, size_of
from catalog.rules.evaluation.costs import Costs
from catalog.rules.evaluation.evaluate import Evaluation
from catalog.rules.findings import Finding

MOST_FIXES = 3
MOST_PROBLEMS = 25  # Later ones get their fixes as earlier ones are mended.
_BUDGET = 7000
_BUDGET_FOR_ALL = 10_000
_MOST_TRIALS = 12


@dataclass(frozen=True)
class Fix:
    label: str
    result: Evaluation
    price: Costs
    leaves: tuple[
        Finding, ...
    ]  # What it leaves to do. Empty for a fix that clears its problem and adds none.

    @property
    def id(self) -> str:
        return hashlib.blake2s(self.label.encode(), digest_size=5).hexdigest()


def advise(evaluation: Evaluation) -> dict[str, list[Fix]]:
    """By the problem's id."""
    remedies = Remedies(evaluation)
    # Each takes a trial of the whole list at the least.
    most = max(min(_BUDGET_FOR_ALL // size_of(evaluation.army), MOST_PROBLEMS), MOST_FIXES)
    return {problem.id: fixes_for(evaluation, problem, remedies) for problem in evaluation.problems[:most]}


def fixes_for(evaluation: Evaluation, problem: Finding, remedies: Remedies | None = None) -> list[Fix]:
    trials = Trials(evaluation, _BUDGET // min(len(evaluation.problems), MOST_PROBLEMS))
    moves = (remedies or Remedies(evaluation)).for_problem(problem)
    # A setting is another kind of cure, so the likeliest one gets its turn however many picks could change.
    setting = next((move for move in moves if move.is_setting), None)
    if setting and moves.index(setting) >= MOST_FIXES:
        moves.remove(setting)
        moves.insert(MOST_FIXES - 1, setting)
    clean: list[Fix] = []
    partial: list[Fix] = []
    last_resorts: list[Fix] = []
    for move in moves[:_MOST_TRIALS]:
        if len(clean) == MOST_FIXES or trials.is_spent:
            break
        result = trials.run(move.make(evaluation.army))
        if result is None or any(fix.result.army == result.army for fix in (*clean, *partial)):
            continue
        rest = next((each for each in result.problems if each.id == problem.id), None)
        if rest and shortfall_of(rest) >= shortfall_of(problem):
            continue
        leaves = (*([rest] if rest else []), *made_worse(evaluation, result))
        price = {key: cost - evaluation.costs[key] for key, cost in result.costs.items()}
        kind = last_resorts if move.is_last_resort else partial if leaves else clean
        kind.append(Fix(move.label, result, price, leaves))
    # A fix that keeps the unit goes before giving it up, even where it leaves more to do.
    keeping = clean or sorted(partial, key=lambda fix: len(fix.leaves))[: MOST_FIXES - len(last_resorts[:1])]
    return [*keeping, *(fix for fix in last_resorts if not (clean and fix.leaves))][:MOST_FIXES]
