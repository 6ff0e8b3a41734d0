"""A worker's process. `workers.py` starts it, and starts another whenever it ends."""

import gc
import logging
import os
import signal
import sys
import threading
import time
from importlib import import_module

logger = logging.getLogger("armybuilder.worker")

# A request gets three quarters of a core that they share. No lower, since requests wait for a worker
# while it has SQLite's write lock.
_NICENESS = 5
_LOOKS_EVERY = 0.25  # Seconds.
_UPKEEP_EVERY = 15
_BIG_JOB = 3  # Seconds of work, after which the process ends, as only that gives its memory back.


def _end_with_the_parent() -> None:
    """The pipe closes however the parent ends. A job can be cut off anywhere, and is then run again."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _work(worker_id: str) -> None:
    from django.db import DatabaseError, InterfaceError, connection

    from catalog.games.contents import drop_abandoned
    from catalog.games.loose_games import drop_abandoned_games
    from catalog.jobs import upkeep
    from catalog.jobs.running import run_next

    next_upkeep = 0.0
    while True:
        try:
            if time.monotonic() >= next_upkeep:
                next_upkeep = time.monotonic() + _UPKEEP_EVERY
                upkeep.rescue_abandoned()
                upkeep.forget_old_jobs()
                drop_abandoned()
                drop_abandoned_games()
                upkeep.start_repeated()
            before = time.process_time()
            if not run_next(worker_id, if_stuck=lambda: os._exit(1)):
                time.sleep(_LOOKS_EVERY)
            elif time.process_time() - before > _BIG_JOB:
                connection.close()
                os._exit(0)  # A big game need not be taken apart, just to exit.
            else:
                upkeep.start_repeated()
        except (DatabaseError, InterfaceError) as error:
            logger.warning("A worker cannot reach the database: %s", error)
            connection.close()
            time.sleep(5)


def main(worker_id: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent.
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    from django.conf import settings

    from armybuilder.startup import set_up_django

    set_up_django()
    import_module(settings.ROOT_URLCONF)  # With it comes every kind of job, so the first starts at once.
    gc.freeze()  # An import collects often, and need not walk Django and our code each time.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    _work(worker_id)


if __name__ == "__main__":
    main(sys.argv[1])
