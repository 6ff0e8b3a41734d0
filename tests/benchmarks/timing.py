import statistics
import sys
import time

TURN = 5


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(rounds, *works):
    """The works take turns, so that a busy moment on the machine weighs on all alike.

    A turn is several runs, because the allocator bills part of one work's clean-up to whatever runs next.
    """
    taken = [[] for _ in works]
    for done in range(0, rounds, TURN):
        for times, work in zip(taken, works, strict=True):
            times += [seconds(work) for _ in range(min(TURN, rounds - done))]
    return [statistics.median(times) for times in taken]


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def ms(time_taken):
    return f"{time_taken * 1000:.1f} ms"


def megabytes(usage):
    """A process's peak memory."""
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
