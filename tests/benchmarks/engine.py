"""The engine against lxml's parse of the same files."""

import gc
from dataclasses import replace

from lxml import etree

from catalog.formats.battlescribe.archives import File, Unpacker
from catalog.formats.battlescribe.game import compile_dataset
from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.rules import evaluate_army, fresh_copy
from tests.benchmarks.timing import medians, ms
from tests.corpus.data import bench, bench_names
from tests.shared import CORPUS


def run():
    for name in bench_names():
        ratios(name)
    for name in bench_names():
        growth(name)


def ratios(name):
    files = list(Unpacker().unpack([File(name, (CORPUS / "bench" / f"{name}.zip").read_bytes())]))
    roster = (CORPUS / "bench" / f"{name}.ros").read_bytes()
    rulebook, army = bench(name)

    def parse():
        trees = [etree.fromstring(file.data) for file in files]
        del trees

    def open_cold():
        cold = compile_dataset(load_datasets(files, name)[0][0])
        evaluate_army(cold, read_roster(roster).army(cold))
        del cold
        gc.collect()  # A rulebook has cycles, so its trees are freed here, and not in a later timing.

    gc.collect()
    gc.freeze()  # What the process already holds is no part of any timing.
    parsed, evaluated = medians(45, parse, lambda: evaluate_army(rulebook, army))
    parsed_again, opened = medians(15, parse, open_cold)
    gc.unfreeze()
    print(f"{name} evaluate/parse={evaluated / parsed:.2f} open/parse={opened / parsed_again:.1f}")
    print(f"  parse {ms(parsed)}, evaluate {ms(evaluated)}, open {ms(opened)}")


def growth(name):
    rulebook, army = bench(name)
    forces = (
        replace(force, picks=tuple(fresh_copy(pick) for pick in force.picks * 10)) for force in army.forces
    )
    longer = replace(army, forces=tuple(forces))
    once, tenfold = medians(
        25, lambda: evaluate_army(rulebook, army), lambda: evaluate_army(rulebook, longer)
    )
    print(f"{name}: a list ten times as long costs {tenfold / once:.1f} times as much")
