import statistics
import time


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(rounds, *works):
    """Takes turns between the works, so that a busy moment on the machine weighs on all alike."""
    taken = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*taken, strict=True)]


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def ms(time_taken):
    return f"{time_taken * 1000:.1f} ms"
