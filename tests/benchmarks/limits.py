"""What it costs to refuse, or to read, each of the heavy files: `python -m tests.benchmarks.limits [WORD]`.

Each is read in a new process. Its CPU time and its peak memory include those of PDFium's process.
"""

import multiprocessing
import resource
import sys
from pathlib import Path

from catalog.formats.bad_input import BadInputError
from catalog.formats.books.pdf import confined
from tests.catalog.heavy_files import cases
from tests.games import packs


def cpu():
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(each.ru_utime + each.ru_stime for each in used)


def measure(name, read, data):
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    packs()
    started = cpu()
    try:
        read(data)
        outcome = "read"
    except BadInputError as error:
        outcome = error.cause
    confined._end_idle()
    # Linux's own figure, since getrusage remembers the parent's peak.
    own = int(Path("/proc/self/status").read_text(encoding="ascii").partition("VmHWM:")[2].split()[0])
    peak = own + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"{cpu() - started:5.2f} s {peak // 1024:4} MB  {name}, {len(data) // 1024:,} KB: {outcome[:70]}")


if __name__ == "__main__":
    for name, read, make, _ in cases():
        if not sys.argv[1:] or any(word in name for word in sys.argv[1:]):
            process = multiprocessing.get_context("spawn").Process(target=measure, args=(name, read, make()))
            process.start()
            process.join()
            if process.exitcode:
                print(f"Did not finish: {name}")
