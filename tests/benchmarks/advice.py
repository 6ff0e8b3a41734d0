"""Advice for one list. The target is under a second."""

from dataclasses import replace
from functools import partial

from catalog.rules import advise, evaluate_army, make_legal, what_fits
from tests.benchmarks.timing import medians, ms
from tests.corpus.data import bench, bench_names

ROUNDS = 3


def run():
    for name in bench_names():
        report(name, *bench(name))


def report(name, rulebook, army):
    total = evaluate_army(rulebook, army).total
    over, under = (replace(army, limits={rulebook.main_cost.name: total * tenths / 10}) for tenths in (9, 11))

    def ask(adviser, about):
        return adviser(evaluate_army(rulebook, about))

    fixes, mending, fitting = medians(
        ROUNDS, partial(ask, advise, over), partial(ask, make_legal, over), partial(ask, what_fits, under)
    )
    mended = ask(make_legal, over)
    outcome = f"{len(mended.steps)} changes" if mended else "nothing found"
    print(f"{name}: fixes {ms(fixes)}, make it legal {ms(mending)} ({outcome}), what fits {ms(fitting)}")
