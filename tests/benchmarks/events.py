"""An event of 256 lists of about 2,000 points: its table, judging them all again, and its PDF."""

import resource
import subprocess
import sys
import time
from dataclasses import replace
from itertools import cycle
from uuid import uuid4

from armybuilder.startup import prepare
from tests.benchmarks.timing import medians, megabytes, ms
from tests.shared import CURRENT

GAME = CURRENT / "games" / "wh40k-10e.zip"
TEXTS = [CURRENT / "texts" / f"00{number}.txt" for number in range(1, 7)]  # Players' own, of that game.
LISTS = 256
ROUNDS = 5


def run():
    """The PDF has a process to itself, as it has in a worker, so that the memory is its own."""
    subprocess.run([sys.executable, "-m", "armybuilder", "import", GAME], check=True, capture_output=True)
    for part in ("table", "pdf"):
        program = f"import {__spec__.name} as bench; bench.{part}()"
        subprocess.run([sys.executable, "-c", program], check=True)


def table():
    prepare()
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from armybuilder.events import jobs
    from armybuilder.events.models import Event
    from tests.benchmarks.site import browser

    client = browser()
    event = full_event(client)

    def open_table():
        assert client.get(event.get_absolute_url()).status_code == 200

    with CaptureQueriesContext(connection) as queries:
        open_table()
    count = len(queries)
    (taken,) = medians(ROUNDS, open_table)
    print(f"Event of {LISTS} lists: the table in {count} queries and {ms(taken)}")

    event.rules, event.rules_version = replace(event.rules, most_copies=2), event.rules_version + 1
    event.save()
    jobs.judge_again(Event.objects.get(pk=event.pk))
    taken = worked()
    assert event.entries.filter(rules_version=event.rules_version).count() == LISTS
    print(f"Event of {LISTS} lists: judged again in {taken}")


def pdf():
    prepare()
    from armybuilder.events.jobs import Download
    from armybuilder.events.models import Event
    from catalog.jobs.starting import start

    event = Event.objects.latest("created_at")
    arguments = {"event": str(event.pk), "kind": "pdf", "printer": {}}
    job = start(Download, "The sheets", arguments, event.organisers.get().player_id)
    taken = worked()
    job.refresh_from_db()
    size, peak = job.result["size"] / 2**20, megabytes(resource.getrusage(resource.RUSAGE_SELF))
    print(f"Event of {LISTS} lists: PDF of {size:.0f} MB in {taken}, peak {peak:.0f} MB")


def worked():
    """Runs what waits, as a worker does, and says how long that took."""
    from catalog.jobs.running import run_next

    start, cpu = time.perf_counter(), time.process_time()
    while run_next("bench"):
        pass
    return f"{time.perf_counter() - start:.1f} s ({time.process_time() - cpu:.1f} s of CPU)"


def full_event(client):
    """The texts are entered as an organiser does it, and those entries copied under other names."""
    from armybuilder.events.models import Entry, Event
    from catalog.games.rulebooks import rulebook_of
    from catalog.models import Game

    game = Game.objects.get(slug__startswith="warhammer-40-000-10")
    limit = f"limit-{rulebook_of(game.current).main_cost.id}"
    sent = {"name": "Grand Clash", limit: 2000, "most_copies": 3, "time_zone": "UTC", "reveal": "hand"}
    address = client.post(f"/events/new/{game.handle}/", sent).url
    for path in TEXTS:
        with path.open("rb") as file:
            assert client.post(f"{address}lists/new/", {"name": path.stem, "file": file}).status_code == 302
    event = Event.objects.latest("created_at")
    # Each has its own name, since Typst remembers what it has set.
    copies = zip(range(LISTS - len(TEXTS)), cycle(event.entries.values()))
    Entry.objects.bulk_create(
        Entry(**fields | {"id": uuid4(), "player_name": f"Player {number}"}) for number, fields in copies
    )
    return event
