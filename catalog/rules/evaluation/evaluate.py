"""The one calculation that every page, report and sheet shows."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from catalog.rules.evaluation.checks import check
from catalog.rules.evaluation.costs import Costs, total_costs
from catalog.rules.evaluation.nodes import Node, Roster
from catalog.rules.evaluation.tree import build
from catalog.rules.findings import Finding, Level, Verdict, verdict_of, verdict_text
from catalog.rules.game.rulebook import Rulebook
from catalog.rules.lists.army import Army


@dataclass(frozen=True)
class Evaluation:
    """A list's costs and findings. `details` and `offers` read final profiles and choices off its nodes."""

    roster: Roster
    costs: Costs  # By cost id.
    findings: tuple[Finding, ...]

    @property
    def rulebook(self) -> Rulebook:
        return self.roster.rulebook

    @property
    def army(self) -> Army:
        return self.roster.army

    @property
    def costs_by_name(self) -> dict[str, Decimal]:
        named: dict[str, Decimal] = {}
        for cost in self.rulebook.costs:
            # BattleScribe's totals have its hidden costs, and New Recruit's do not.
            if not (cost.hidden and self.rulebook.is_new_recruit):
                named[cost.name] = named.get(cost.name, 0) + self.costs[cost.id]
        return named

    @property
    def total(self) -> Decimal | None:
        """The main cost, or None in a game that has none."""
        cost = self.rulebook.main_cost
        return self.costs[cost.id] if cost else None

    @property
    def total_is_unsure(self) -> bool:
        """Whether something that could not be followed may change the total."""
        return any(finding.doubts_total for finding in self.findings)

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.findings)

    @property
    def verdict_text(self) -> str:
        return verdict_text(len(self.problems), len(self.unchecked))

    @property
    def problems(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.level is Level.PROBLEM]

    @property
    def unchecked(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.level is Level.UNCHECKED]

    @property
    def notes(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.level is Level.NOTE]

    @cached_property
    def nodes(self) -> dict[str, Node]:
        """Every force, pick and given unit, by uid."""
        forces = list(self.roster.all_forces())
        given = [node for force in forces for node in force.given]
        return {node.uid: node for node in (*forces, *given, *self.roster.all_picks())}

    def with_notes(self, *notes: Finding) -> "Evaluation":
        return replace(self, findings=(*self.findings, *notes))


def evaluate_army(rulebook: Rulebook, army: Army) -> Evaluation:
    roster = build(rulebook, army)
    costs = total_costs(roster)
    return Evaluation(roster, costs, tuple(check(roster)))
