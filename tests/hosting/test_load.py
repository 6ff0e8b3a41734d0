"""20 clients make 2,000 edits, while a worker imports games.

One server runs over SQLite or, with DATABASE_URL, two over PostgreSQL with `armybuilder worker` beside them.
"""

import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

import pytest

from tests.battlescribe_xml import repository
from tests.catalog.battlescribe.games import sample_files
from tests.hosting.remote import RemoteGuest

pytestmark = pytest.mark.slow
CLIENTS, EDITS_EACH, ON_ONE_LIST = 20, 100, 6
LONGEST_RUN = 900
EMPTY = "{format: 1, game: ae-wwii, forces: [{faction: red-army, type: infantry}]}"
ENTRY = "molotov-cocktails"


class Counter:
    """A list whose every edit adds one to a count, so that a lost or doubled edit shows in the total."""

    def __init__(self, port):
        self.guest = RemoteGuest()
        self.path = self.guest.open_list(port, EMPTY)
        page = self.guest.ask(port, self.path).data.decode()
        self.force = re.search(r'name="force" value="([^"]+)"', page)[1]
        self.acknowledged = []

    def add_one(self, port, request):
        form = {"holder": self.force, "entry": ENTRY, "number": 1, "request": request}
        response = self.guest.ask(port, f"{self.path}edit/step", form, {"HX-Request": "true"})
        assert response.status == 200
        self.acknowledged.append(int(response.headers["List-Version"]))

    def stored(self, port):
        """The count, and the number of edits in the history."""
        picks = json.loads(self.guest.ask(port, f"{self.path}list.json").data)["forces"][0]["picks"]
        count = sum(1 if pick == ENTRY else pick.get("count", 1) for pick in picks)
        return count, int(self.guest.ask(port, self.path).headers["List-Version"]) - 1


def upload_game(port):
    guest = RemoteGuest()
    return guest, guest.upload(port, repository(sample_files()))


@pytest.mark.parametrize("is_killed", [False, True], ids=["steady", "killed-mid-run"])
def test_no_acknowledged_edit_is_lost_or_doubled_under_load(new_site, is_killed, tmp_path):
    site = new_site()
    own_workers = {"ARMYBUILDER_WORKERS": "0" if site.database else "1"}
    servers = [site.serve(**own_workers) for _ in range(2 if site.database else 1)]
    if site.database:
        site.work()
    ports = [server.port for server in servers]
    counters = [Counter(ports[0]) for _ in range(CLIENTS - ON_ONE_LIST + 1)]
    targets = [counters[0]] * (ON_ONE_LIST - 1) + counters
    started = time.monotonic()
    half_done, retries = threading.Event(), []

    def client(number):
        for edit in range(EDITS_EACH):
            # As the builder does, it sends an edit again under the same key until it gets an answer.
            while True:
                assert time.monotonic() - started < LONGEST_RUN
                try:
                    targets[number].add_one(ports[(number + edit) % len(ports)], f"{number}-{edit}")
                    break
                except (ConnectionError, HTTPException):
                    retries.append(number)
                    time.sleep(0.25)
            if edit == EDITS_EACH // 2:
                half_done.set()

    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(client, number) for number in range(CLIENTS)]
        for each in clients:
            each.add_done_callback(lambda _: half_done.set())
        uploads = [upload_game(ports[0])]
        half_done.wait()
        uploads.append(upload_game(ports[0]))
        if is_killed:
            for server in servers:
                server.kill()
                server.wait()
            for port in ports:
                site.serve(port, **own_workers)
        else:
            seen = sum(len(counter.acknowledged) for counter in counters)
            site.run("backup", tmp_path / "mid-run.backup")
        for each in clients:
            each.result()
    print(f"{CLIENTS * EDITS_EACH} edits in {time.monotonic() - started:.0f} s, {len(retries)} retries")

    assert bool(retries) == is_killed
    for guest, answer in uploads:
        assert "Imported as revision" in guest.outcome(ports[-1], answer)
    assert "ERROR" not in site.log.read_text(encoding="utf-8")
    assert sum(len(counter.acknowledged) for counter in counters) == 2000
    for counter in counters:
        edits = targets.count(counter) * EDITS_EACH
        assert counter.stored(ports[-1]) == (edits, edits)
    if not is_killed:
        assert_is_one_moment(new_site(), tmp_path / "mid-run.backup", seen)


def assert_is_one_moment(site, backup, edits_before):
    """In a backup that read its tables at different times, lists would disagree with their histories."""
    site.run("restore", backup)
    code = (
        "from armybuilder.lists.models import ArmyList;"
        "print([[each.version, each.versions.count()] for each in ArmyList.objects.all()])"
    )
    lists = json.loads(site.python(code))
    assert [newest for newest, _ in lists] == [versions for _, versions in lists]
    assert sum(newest - 1 for newest, _ in lists) >= edits_before
