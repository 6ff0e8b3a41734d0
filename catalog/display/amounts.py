"""Costs as pages and sheets show them."""

from collections.abc import Mapping
from decimal import Decimal

from catalog.rules import Evaluation, Rulebook, plain, signed

BETWEEN_COSTS = " · "
UNSURE = "(uncertain)"  # Follows a total that something unchecked could change.


def rounded(amount: Decimal | int) -> Decimal:
    """To the two decimals that a cost is shown with. Sums are made of the exact amounts."""
    return Decimal(plain(Decimal(f"{Decimal(amount):.2f}")))


def shown_costs(
    rulebook: Rulebook, costs: Mapping[str, Decimal], with_zero: bool = False
) -> list[tuple[Decimal, str]]:
    """Amounts with their cost's name, the main cost first. With `with_zero`, that one always shows."""
    main = rulebook.main_cost
    costs = {key: rounded(amount) for key, amount in costs.items() if amount}
    shown = (
        [(costs.get(main.id, Decimal(0)), main.name)] if main and (with_zero or costs.get(main.id)) else []
    )
    return shown + [
        (costs[kind.id], kind.name)
        for kind in rulebook.costs
        if kind is not main and not kind.hidden and costs.get(kind.id)
    ]


def cost_text(
    rulebook: Rulebook, costs: Mapping[str, Decimal], with_zero: bool = False, change: bool = False
) -> str:
    """Such as "110", or "+15 · +1 CP". The main cost goes without its name."""
    main = rulebook.main_cost
    figure = signed if change else plain
    # A zero before another cost would read as its first digit: "0 · 3 CP".
    shown = shown_costs(rulebook, costs) or shown_costs(rulebook, costs, with_zero)
    return BETWEEN_COSTS.join(
        figure(amount) if main and name == main.name else f"{figure(amount)} {name}" for amount, name in shown
    )


def total_text(evaluation: Evaluation) -> str:
    """Such as "475 / 500 points". Empty in a game that has no costs."""
    rulebook, limits = evaluation.rulebook, evaluation.roster.limits
    kinds = sorted(rulebook.costs, key=lambda kind: kind is not rulebook.main_cost)
    figures = [
        f"{plain(total)} / {plain(limits[kind.id])} {kind.name}"
        if kind.id in limits
        else f"{plain(total)} {kind.name}"
        for kind in kinds
        for total in [rounded(evaluation.costs[kind.id])]
        if not kind.hidden and (kind is rulebook.main_cost or kind.id in limits or total)
    ]
    if figures and evaluation.total_is_unsure:
        figures[0] += f" {UNSURE}"
    return " · ".join(figures)
