"""Evaluates changed lists within a budget, and says how they differ from the list that they came from."""

from catalog.rules.evaluation.evaluate import Evaluation, evaluate_army
from catalog.rules.evaluation.order import MOST_PRICED_IN_ORDER
from catalog.rules.findings import Finding
from catalog.rules.game import primitives as p
from catalog.rules.lists import bounds
from catalog.rules.lists.army import Army

# What an evaluation costs before its first pick, counted in picks.
_OVERHEAD = 25


class Trials:
    """The budget is counted in picks evaluated and not in seconds, so every machine gives the same advice."""

    def __init__(self, evaluation: Evaluation, budget: int) -> None:
        self.rulebook, self.left = evaluation.rulebook, budget

    @property
    def is_spent(self) -> bool:
        return self.left <= 0

    def charge(self, army: Army, times: int = 1) -> None:
        self.left -= times * size_of(army)

    def run(self, army: Army) -> Evaluation | None:
        """None for a list that is too big to save."""
        self.charge(army)
        if bounds.excess(army):
            return None
        result = evaluate_army(self.rulebook, army)
        if (copies := result.roster.ordered_copies or 0) <= MOST_PRICED_IN_ORDER:
            self.left -= copies // 2
        return result


def size_of(army: Army) -> int:
    """What evaluating it costs."""
    return sum(1 for _ in army.walk()) + _OVERHEAD


def shortfall_of(problem: Finding) -> float:
    """How far a problem is from being met, in picks or in cost."""
    return abs(float(problem.breach.count - problem.breach.bound)) if problem.breach else 1.0


def is_about_cost(problem: Finding) -> bool:
    return problem.breach is not None and problem.breach.field not in ("", *p.COUNTS)


def made_worse(before: Evaluation, after: Evaluation) -> list[Finding]:
    """The problems that are new, or further from being met."""
    old = {problem.id: shortfall_of(problem) for problem in before.problems}
    return [problem for problem in after.problems if shortfall_of(problem) > old.get(problem.id, -1)]
