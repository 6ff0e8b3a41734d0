"""`make corpus`: prices every roster, and takes every unit of every game to a sheet."""

import os
import sys
import traceback

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.corpus.data import game_paths, roster_index, rulebooks  # noqa: E402
from tests.corpus.rosters import evaluated, mispriced  # noqa: E402
from tests.corpus.units import every_offer, put_on_sheet  # noqa: E402
from tests.shared import CORPUS  # noqa: E402


def price_rosters():
    lines = roster_index()
    misses = [(line["roster"], miss) for line in lines if (miss := mispriced(line, evaluated(line)))]
    for name, miss in misses:
        print(f"MISS {name}: {miss}")
    print(f"{len(lines) - len(misses)} of {len(lines)} rosters price to their stored totals")
    return len(misses)


def play(rulebook):
    units = failures = 0
    for force, slot in every_offer(rulebook):
        units += 1
        try:
            put_on_sheet(force, slot)
        except Exception:  # One unit's crash is that unit's failure.
            failures += 1
            print(f"FAIL {force.faction.name}: {slot.entry.name}\n{traceback.format_exc()}")
    factions = len(rulebook.playable_factions)
    print(f"{rulebook.name}: {factions} factions open; {units - failures} of {units} units reach a sheet")
    return failures


def main():
    if not game_paths():
        sys.exit(f"There are no games in {CORPUS}. Set ARMYBUILDER_CORPUS.")
    failures = price_rosters() + sum(play(rulebook) for path in game_paths() for rulebook in rulebooks(path))
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
