"""20 players edit on a real server: first alone, then while others import packs and games and print big PDFs.

The targets are an edit's p95 within three times the quiet one, a prompt /healthz, and no 500.
"""

import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing
from http.client import HTTPException
from pathlib import Path

import psycopg

from catalog.formats.packs.files import write_pack
from tests.benchmarks.during_import import editor, longest_lock
from tests.benchmarks.timing import ms, p95
from tests.big_lists import long_list
from tests.catalog.editor.big_changes import wide_game
from tests.hosting.remote import RemoteGuest
from tests.hosting.sites import SECRET_KEY, Site, children_of, megabytes_of
from tests.shared import CORPUS, ROOT

EDITORS, PACK_IMPORTERS, PRINTERS = 20, 5, 10
GAMES = ("konflikt47.zip", "flamesofwar.zip", "boltaction.zip")
PACK_UNITS, PRINTED_UNITS = 1000, 150
PAUSE = (1, 3)  # Seconds between one player's edits.
QUIET, BUSY, LONGEST = 12, 30, 180  # Seconds. The load goes on until every kind of work has been done once.


def run():
    measure(is_postgres=False)
    key = {"ARMYBUILDER_SECRET_KEY": SECRET_KEY}
    again = [
        sys.executable,
        "-c",
        f"import django; django.setup(); import {__name__} as it; it.measure(True)",
    ]
    if subprocess.run(["bash", ROOT / ".ci" / "with-postgres", *again], env=os.environ | key).returncode:
        print("PostgreSQL was not measured.")


def measure(is_postgres):
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder) / "home", is_postgres)) as site:
        port = site.serve(ARMYBUILDER_RATE_FACTOR="100").port
        edits, others = [editor(port) for _ in range(EDITORS)], Others(port)
        quiet = Watch(site, port, edits)
        quiet.until(lambda taken: taken > QUIET)
        others.start()
        busy = Watch(site, port, edits)
        taken = busy.until(lambda taken: taken > LONGEST or (taken > BUSY and len(others.done) == 3))
        others.is_over.set()
        done = ", ".join(f"{count} {kind}" for kind, count in sorted(others.done.items()))
        statuses = others.statuses + quiet.statuses + busy.statuses
        print(
            f"{'PostgreSQL' if is_postgres else 'SQLite'}, {taken:.0f} s in which others finished {done}:\n"
            f"  edit p95 {ms(p95(busy.edits))} of {len(busy.edits)}, "
            f"{p95(busy.edits) / p95(quiet.edits):.1f} times the quiet {ms(p95(quiet.edits))}; "
            f"the slowest {ms(max(busy.edits))}\n"
            f"  /healthz p95 {ms(p95(busy.probes))}, the slowest {ms(max(busy.probes))}\n"
            f"  500s: {statuses[500]}; busy: {statuses[503]}; failed edits: {statuses['failed']}\n"
            f"  the longest {'writing transaction' if is_postgres else 'write lock'} {ms(busy.lock)}; "
            f"memory of all processes {memory_of(site.servers[0]):.0f} MB",
            flush=True,
        )


def memory_of(server):
    return sum(map(megabytes_of, (server.pid, *children_of(server))))


class Watch:
    """The editors, a probe of /healthz and a probe of the lock."""

    def __init__(self, site, port, edits):
        self.edits, self.probes, self.lock, self.statuses = [], [], 0, Counter()
        self.is_over = threading.Event()
        works = [(self.edit, each, random.Random(seed)) for seed, each in enumerate(edits)]
        works += [(self.probe, port), (self.watch_lock, site)]
        self.threads = [threading.Thread(target=work, args=rest) for work, *rest in works]

    def until(self, is_enough):
        began = time.monotonic()
        for each in self.threads:
            each.start()
        while not is_enough(time.monotonic() - began):
            time.sleep(0.2)
        self.is_over.set()
        for each in self.threads:
            each.join()
        return time.monotonic() - began

    def edit(self, edit, chance):
        pause = chance.uniform(0, PAUSE[0] * 2)
        while not self.is_over.wait(pause):
            began, pause = time.perf_counter(), chance.uniform(*PAUSE)
            status = edit().status
            self.edits.append(time.perf_counter() - began)
            self.statuses.update([status, *["failed"] * (status != 200)])

    def probe(self, port):
        while not self.is_over.wait(0.2):
            began = time.perf_counter()
            self.statuses[RemoteGuest().ask(port, "/healthz").status] += 1
            self.probes.append(time.perf_counter() - began)

    def watch_lock(self, site):
        if not site.database:
            self.lock = longest_lock(site.home / "armybuilder.sqlite3", self.is_over.is_set)
            return
        oldest = "SELECT max(now() - xact_start) FROM pg_stat_activity WHERE backend_xid IS NOT NULL"
        with psycopg.connect(site.variables["DATABASE_URL"], autocommit=True) as database:
            while not self.is_over.wait(0.02):
                [(age,)] = database.execute(oldest)
                self.lock = max(self.lock, age.total_seconds() if age else 0)


class Others:
    """Each is a guest of their own, who asks again as soon as they have an answer, or when told to."""

    def __init__(self, port):
        self.port, self.done, self.statuses, self.is_over = port, Counter(), Counter(), threading.Event()
        pack = wide_game(PACK_UNITS)
        texts = [
            json.dumps({"format": 1, **pack.model_dump(mode="json", exclude_defaults=True)}),
            write_pack(pack),
        ]
        self.works = [(self.import_packs, RemoteGuest(), texts[n % 2]) for n in range(PACK_IMPORTERS)]
        self.works += [(self.import_game, RemoteGuest(), name) for name in GAMES]
        for number in range(PRINTERS):
            guest = RemoteGuest()
            self.works.append(
                (self.print_list, guest, guest.open_list(port, long_list(number, PRINTED_UNITS)))
            )

    def start(self):
        for work in self.works:
            threading.Thread(target=self.keep_at, args=work, daemon=True).start()

    def keep_at(self, work, *arguments):
        try:
            work(*arguments)
        except (OSError, HTTPException):
            assert self.is_over.is_set()  # The server has been stopped under it.

    def insisting(self, ask):
        while (response := ask()).status == 503:
            self.statuses[503] += 1
            time.sleep(int(response.headers["Retry-After"]))
        self.statuses[response.status] += 1
        return response

    def import_packs(self, guest, text):
        form = {"text": text, "apart": 1}
        while self.insisting(lambda: guest.ask(self.port, "/editor/import/", form)).status == 302:
            self.done["packs"] += 1

    def import_game(self, guest, name):
        data = (CORPUS / "games" / name).read_bytes()
        answer = self.insisting(lambda: guest.upload(self.port, (name, data)))
        assert "Imported as revision" in guest.outcome(self.port, answer)
        self.done["games"] += 1

    def print_list(self, guest, path):
        # Typst remembers what it has set, so the options change.
        for paper, rules in itertools.cycle(itertools.product(("a4", "letter"), ("on", "off"))):
            address = f"{path}sheet.pdf?layout=roster&paper={paper}&rules={rules}"
            assert self.insisting(lambda address=address: guest.ask(self.port, address)).status == 200
            self.done["PDFs"] += 1
