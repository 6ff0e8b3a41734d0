"""Players edit their lists on a real server, before and while another uploads a big game. The target is 2."""

import itertools
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from tests.benchmarks.timing import ms, p95, seconds
from tests.hosting.remote import RemoteGuest
from tests.hosting.sites import Site
from tests.shared import CURRENT, LISTS

GAME = CURRENT / "games" / "wh40k-10e.zip"
PLAYERS = 3
PAUSE = 0.2  # Seconds between one player's edits.
USUAL = 20  # Seconds.


def run():
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder) / "home", False)) as site:
        port, uploader = site.serve().port, RemoteGuest()
        editors = [editor(port) for _ in range(PLAYERS)]

        def upload():
            answer = uploader.upload(port, (GAME.name, GAME.read_bytes()))
            assert "Imported as revision" in uploader.outcome(port, answer)

        during(lambda: time.sleep(5), editors, site)  # The worker starts, and the server warms up.
        _, usual, _ = during(lambda: time.sleep(USUAL), editors, site)
        taken, busy, lock = during(upload, editors, site)
        print(
            f"while {GAME.name} is imported ({taken:.0f} s): edit p95 {ms(p95(busy))}, "
            f"{p95(busy) / p95(usual):.1f} times the usual {ms(p95(usual))}; the slowest {ms(max(busy))}; "
            f"the write lock was held for at most {ms(lock)}"
        )
        uploader = RemoteGuest()
        print(f"the same game from another player: {seconds(upload):.1f} s")


def editor(port):
    guest, years = RemoteGuest(), itertools.cycle([1943, 1944])
    path = guest.open_list(port, (LISTS / "mixed-troop.yaml").read_text(encoding="utf-8"))

    def edit():
        return guest.ask(port, f"{path}edit/settings", {"year": next(years)}, {"HX-Request": "true"})

    return edit


def during(work, editors, site):
    """The time of the work, of each edit meanwhile, and of the longest stretch that anyone had the lock."""

    def keep_editing(edit):
        times = []
        while not working.done():
            began = time.perf_counter()
            assert edit().status == 200
            times.append(time.perf_counter() - began)
            time.sleep(PAUSE)
        return times

    with ThreadPoolExecutor(len(editors) + 2) as pool:
        working = pool.submit(seconds, work)
        lock = pool.submit(longest_lock, site.home / "armybuilder.sqlite3", working.done)
        edits = [each for times in pool.map(keep_editing, editors) for each in times]
    return working.result(), edits, lock.result()


def longest_lock(path, is_over):
    longest, last_free = 0, time.perf_counter()
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
        while not is_over():
            try:
                database.executescript("BEGIN IMMEDIATE; ROLLBACK")
                last_free = time.perf_counter()
            except sqlite3.OperationalError:
                longest = max(longest, time.perf_counter() - last_free)
            time.sleep(0.005)
    return longest
