"""“Make it legal” on lists that are far from it. Ten times the list may take twelve times as long."""

import time
from functools import partial

from catalog.rules import evaluate_army, make_legal
from tests import big_lists
from tests.benchmarks.timing import ms

ROUNDS = 3
UNITS = (90, 900)  # The larger is near the most picks that a list may have.


def run():
    for kind in big_lists.KINDS:
        few, many = (least_cpu(partial(make_legal, evaluate_army(*kind(units)))) for units in UNITS)
        name = kind.__name__.replace("_", " ")
        print(f"{name}: {ms(few)} for {UNITS[0]} units, {ms(many)} for {UNITS[1]} ({many / few:.1f} times)")


def least_cpu(work):
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)
