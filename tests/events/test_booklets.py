"""The PDF of a big event is many booklets, set one after another."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import django
import pytest

BOOKLETS = 8


def peaks():
    """In MB, after each booklet. It is Linux's own figure, since getrusage remembers the parent's peak."""
    django.setup()
    from armybuilder.events.exports import booklet_of
    from tests.sheets.reading import sheet_of, troop, walkers

    found = []
    for booklet in range(BOOKLETS):
        units = [walkers(name=f"Unit {booklet}.{number}") for number in range(30)]
        booklet_of([sheet_of(troop(*units), compact=True)], "Cup")
        status = Path("/proc/self/status").read_text(encoding="ascii")
        found.append(int(status.partition("VmHWM:")[2].split()[0]) // 1024)
    return found


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory as Linux reports it")
def test_memory_does_not_grow_with_the_number_of_booklets():
    """Without `forget_documents`, each of these adds some 40 MB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        first, *_, last = fresh.submit(peaks).result()

    assert last - first < 60
