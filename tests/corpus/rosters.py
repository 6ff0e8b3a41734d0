"""Players' rosters against the totals that BattleScribe stored in them."""

from catalog.rules import evaluate_army
from tests.corpus.data import opened
from tests.shared import CORPUS


def evaluated(line):
    """`line` is from the rosters' index."""
    return evaluate_army(*opened(CORPUS / "rosters" / line["roster"], CORPUS / "rosters" / line["data"]))


def mispriced(line, evaluation):
    """The costs that differ, each as what is stored and what we make it."""
    stored = {name.strip(): cost for name, cost in line["costs"].items()}
    ours = {name: float(cost) for name, cost in evaluation.costs_by_name.items()}
    pairs = {name: (stored.get(name, 0), ours.get(name, 0)) for name in stored | ours}
    return {name: pair for name, pair in pairs.items() if abs(pair[0] - pair[1]) > 0.001}
