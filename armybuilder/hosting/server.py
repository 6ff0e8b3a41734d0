"""Waitress, made to fit the open-file limit, to bear a full disk, and to finish its requests before it stops.

Waitress 3.0 has no setting for the last two, so this leans on its channels. test_real_outages.py holds both.
"""

import logging
import signal
import socket
import sys
import time
from contextlib import suppress
from typing import Any, cast

from waitress import wasyncore
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.utilities import Error

from armybuilder.hosting.dispatching import Dispatcher, in_lanes
from armybuilder.hosting.handler import Site
from armybuilder.hosting.screening import LARGEST_UPLOADS

LONGEST_STOP = 30  # Seconds that requests in progress have to finish.
MOST_CONNECTIONS = 500  # A phone holds several open, and a club has many phones.
_FILES_A_CONNECTION = 3  # Its socket, and a temporary file each way.
_FILES_A_THREAD = 8  # The database's, and those that a view opens.
_SPARE_FILES = 160  # Most are for the lanes' threads and processes.

logger = logging.getLogger(__name__)


class Server:
    def __init__(self, listener: socket.socket, threads: int, has_side_processes: bool) -> None:
        self._stops = 0
        self._sockets: dict[int, Any] = {}
        self._waitress: Any = create_server(
            in_lanes(Site()),
            self._sockets,
            sockets=[listener],
            ident="armybuilder",
            _dispatcher=Dispatcher(threads, has_side_processes),
            connection_limit=connection_limit(threads),
            # Up to this, the site's own page explains the limit. Past it, the body is not even read.
            max_request_body_size=2 * max(LARGEST_UPLOADS.values()),
            # An answer is in memory already, and a full disk has no room for a copy.
            outbuf_overflow=sys.maxsize,
            # The site reads these itself, and only as far as ARMYBUILDER_PROXIES allows.
            clear_untrusted_proxy_headers=False,
        )
        cast(BaseWSGIServer, self._waitress).channel_class = _Channel  # One socket makes one server.
        for each in (signal.SIGTERM, signal.SIGINT):
            signal.signal(each, self._stop)

    def run(self) -> None:
        """Until a signal, and then until all is answered. A second Ctrl+C does not wait for that."""
        while not self._stops:
            self._turn(1)
        self._waitress.del_channel()
        self._waitress.socket.close()
        deadline, channels = time.monotonic() + LONGEST_STOP, self._waitress.active_channels
        self._turn(0)  # A request may have arrived, and not been read.
        while channels and self._stops < 2 and time.monotonic() < deadline:
            for channel in channels.values():
                if not (channel.request or channel.requests or channel.total_outbufs_len):
                    channel.will_close = True
            self._turn(0.1)
        if channels:
            logger.warning("Requests that did not finish in time, and were dropped: %d", len(channels))
        # A thread may still work for someone who has hung up.
        self._waitress.task_dispatcher.shutdown(timeout=3)

    def _turn(self, seconds: float) -> None:
        wasyncore.loop(seconds, use_poll=True, map=self._sockets, count=1)

    def _stop(self, number: int, _: object) -> None:
        # A wrapper such as uv may pass on a SIGTERM that this process has had already.
        self._stops = self._stops + 1 if number == signal.SIGINT else max(self._stops, 1)
        self._waitress.pull_trigger()


def connection_limit(threads: int) -> int:
    """As many as may all have their files. Past it, a connection waits for its turn."""
    others = _SPARE_FILES + _FILES_A_THREAD * threads
    allowed = _allow_open_files(others + _FILES_A_CONNECTION * MOST_CONNECTIONS)
    limit = max((allowed - others) // _FILES_A_CONNECTION, 10)
    if limit < MOST_CONNECTIONS:
        logger.warning("With a limit of %d open files, the site takes %d connections.", allowed, limit)
    return limit


def _allow_open_files(wanted: int) -> int:
    """Raises this process's own limit as far as it may, and says how many of `wanted` it has."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
    except (OSError, ValueError):
        return soft
    return raised


class _NoRoom(Error):
    code = 503
    reason = "Service Unavailable"


class _Nowhere(OverflowableBuffer):
    def append(self, _: bytes) -> None:
        pass


class _Parser(HTTPRequestParser):
    """A large body goes to a file. With no room it is still read, or no browser would show the answer."""

    def received(self, data: bytes) -> int:
        body: Any = self.body_rcv
        try:
            consumed = super().received(data)
        except OSError as error:
            logger.error("An upload cannot be stored: %s", error.strerror)
            with suppress(OSError):
                body.buf.close()
            body.buf = _Nowhere(0)
            consumed = super().received(data)
        if self.completed and body is not None and isinstance(body.buf, _Nowhere):
            self.error = _NoRoom(
                "The server could not save that, as it is out of room. Your browser still has what you "
                "entered. Leave this page open, and reload it in a few minutes to send it again."
            )
        return consumed


class _Channel(HTTPChannel):
    parser_class = _Parser
