"""An edit alone, as a phone makes it. The targets are a p95 under 50 ms, and under 30 KB sent."""

import gzip
import itertools
import random
import re
import statistics
import time

from armybuilder.lists import writer
from catalog.rules import Control, flattened, offers_for
from tests.benchmarks.site import bench_list, browser
from tests.benchmarks.timing import ms, p95
from tests.corpus.data import bench_names

EDITS = 100  # Each is undone, and the undo is timed too.


def run():
    for name in bench_names():
        client = browser()
        times, bodies = zip(*timed_edits(client, bench_list(client, name)), strict=True)
        sizes = [max(map(len, each)) / 1000 for each in (bodies, map(gzip.decompress, bodies))]
        print(
            f"{name}: edit p95 {ms(p95(times))}, median {ms(statistics.median(times))}, "
            f"at most {sizes[0]:.1f} KB sent ({sizes[1]:.0f} KB unzipped)"
        )


def timed_edits(client, army_list, count=EDITS):
    """The seconds and the body of each edit and each undo."""
    army_list.refresh_from_db()
    url, turns = army_list.get_absolute_url(), itertools.count(army_list.version)
    for action, fields in itertools.islice(edits(writer.load(army_list.newest()).evaluation.roster), count):
        response = client.get(url, {"open": fields.get("view-open", "")}, headers={"HX-Request": "true"})
        for step in (action, "undo"):
            has = re.findall(r'data-(?:digest|same)="([^"]+)"', gzip.decompress(response.content).decode())
            headers = {"HX-Request": "true", "List-Has": " ".join(has)}
            sent = {**fields, "tab": "bench", "turn": next(turns), "seen": response["List-Version"]}
            start = time.perf_counter()
            response = client.post(f"{url}edit/{step}", sent, headers=headers)
            taken = time.perf_counter() - start
            assert response.status_code == 200
            yield taken, response.content


def edits(roster):
    """Seeded edits, each with its unit open: mostly options, and some added or removed units."""
    choose = random.Random(1).choice
    forces = list(roster.all_forces())
    options = [
        offer
        for pick in roster.all_picks()
        for offer in flattened(offers_for(pick))
        if offer.control is not Control.FIXED and not (offer.control is Control.RADIO and offer.picked)
    ]
    for number in range(EDITS):
        force = choose(forces)
        if number % 5 == 0:
            yield "add", {"holder": force.uid, "entry": choose(list(flattened(offers_for(force)))).slot.key}
        elif number % 10 == 1:
            yield "remove", {"uid": choose(force.children).uid}
        else:
            offer = choose(options)
            fields = {"holder": offer.holder.uid, "entry": offer.slot.key, "view-open": offer.holder.unit.uid}
            yield "choose" if offer.control is Control.RADIO else "step", {**fields, "number": 1}
