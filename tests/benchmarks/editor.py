"""The CPU of a save in the editor. The target is at most twice as much with 1,000 units as with 100."""

import statistics
import time
from itertools import count, islice

from django.test import Client

from catalog.formats.packs.files import write_pack
from tests.benchmarks.timing import ms
from tests.catalog.editor.big_games import SAVES, big_game, send

ROUNDS = 9
SIZES = (100, 1000)


def run():
    client = Client(SERVER_NAME="localhost")
    homes = [client.post("/editor/import/", {"text": write_pack(big_game(size))}).url for size in SIZES]
    turns = count(100)
    for name, fill in SAVES.items():
        # The sizes take turns, so that a busy moment on the machine weighs on both alike.
        rounds = [
            [_timed(client, fill(client, home, turn)) for home in homes] for turn in islice(turns, ROUNDS)
        ]
        for part, what in enumerate(("the save", "with the next page")):
            small, big = (statistics.median(each[size][part] for each in rounds) for size in (0, 1))
            ratio = statistics.median(each[1][part] / each[0][part] for each in rounds)
            print(f"{name}, {what}: {ms(small)} with 100 units, {ms(big)} with 1,000, {ratio:.2f} times")


def _timed(client, form):
    start = time.process_time()
    page = send(client, form)
    saved = time.process_time()
    assert client.get(page).status_code == 200
    return saved - start, time.process_time() - start
