"""Importing the biggest community games through the real program, then searching one."""

import os
import subprocess
import sys
import tempfile
import time
import zipfile

from lxml import etree

from tests.benchmarks.timing import megabytes, ms, p95, seconds
from tests.shared import CORPUS, CURRENT

GAME = CORPUS / "games" / "boltaction.zip"
TODAYS = [CURRENT / "games" / f"{name}.zip" for name in ("wh40k-10e", "age-of-sigmar-4")]
SEARCHES = ("s", "sh", "sher", "sherman", "infantry squad", "mortar", "75mm", "recce", "tank hunter", "zzz")
ROUNDS = 10


def run():
    """Each part has a process to itself, so that neither time nor memory is anything else's."""
    with tempfile.TemporaryDirectory(prefix="armybuilder-bench-") as home:
        environment = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
        environment |= {"ARMYBUILDER_HOME": home, "DJANGO_SETTINGS_MODULE": "armybuilder.settings"}
        _measured(environment, "manage", "version")  # The first run sets the folder up.
        _report(environment, GAME)
        command = [sys.executable, "-c", f"import {__spec__.name} as bench; bench.search()"]
        subprocess.run(command, env=environment | {"ARMYBUILDER_LOG_LEVEL": "WARNING"}, check=True)
        for path in TODAYS:
            _report(environment, path)


def _report(environment, path):
    before = _parse(path)
    wall, usage = _measured(environment, "import", str(path))
    cpu, parse = usage.ru_utime + usage.ru_stime, (before + _parse(path)) / 2
    print(
        f"{path.stem} import: {wall:.1f} s ({cpu:.1f} s of CPU, {cpu / parse:.0f} times the parse "
        f"of {parse:.2f} s), peak {megabytes(usage):.0f} MB",
        flush=True,
    )


def _parse(path):
    """lxml's CPU for every file, with freeing the trees. They go one by one, to keep this process small."""
    taken = 0
    with zipfile.ZipFile(path) as archive:
        for data in (archive.read(name) for name in archive.namelist() if name.endswith((".gst", ".cat"))):
            start = time.process_time()
            etree.fromstring(data)
            taken += time.process_time() - start
    return taken


def _measured(environment, *arguments):
    start = time.perf_counter()
    command = [sys.executable, "-m", "armybuilder", *arguments]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{command} failed"
    return time.perf_counter() - start, usage


def search():
    """Whole requests, as the search box sends them while a player types."""
    import django

    django.setup()
    from django.test import Client
    from django.urls import reverse

    from catalog.models import Game

    client = Client(headers={"host": "localhost", "hx-request": "true"})
    game = Game.objects.get(origin=Game.Origin.BATTLESCRIBE)

    def request(address, text):
        assert client.get(address, {"q": text}).status_code == 200

    for what, address in (("its catalog", game.get_absolute_url()), ("all games", reverse("catalog:search"))):
        request(address, "")
        times = [seconds(lambda: request(address, text)) for text in SEARCHES * ROUNDS]  # noqa: B023
        print(f"{GAME.stem} search in {what}: p95 {ms(p95(times))}")


if __name__ == "__main__":
    run()
