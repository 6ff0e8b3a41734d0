"""A second copy of the site, which answers a lane's requests one at a time, at a lower priority.

Over its pipes go a pickled environment and the body, and back come the pickled head and pieces of the answer.
"""

import gc
import io
import logging
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from django.conf import settings
from django.core.handlers.wsgi import LimitedStream
from django.template.loader import render_to_string

logger = logging.getLogger("armybuilder.side_process")

Application = Callable[[dict[str, Any], Any], Iterable[bytes]]

# As a worker's: no lower, since requests wait for it while it has SQLite's write lock.
_NICENESS = 5
_SET_BY_SERVE = ("ALLOWED_HOSTS", "STANDS_IN_FOR_WORKERS")
_LARGEST_IN_MEMORY = 16 * 2**20
_PIECE = 2**16
_LOST = (OSError, EOFError, pickle.UnpicklingError)


class SideProcess:
    """The server's end. The process starts when it is first needed, and ends with its pipe."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._is_ready = False
        self._needed_at = 0.0
        self._changing = threading.Lock()

    def wake(self) -> None:
        """Does not wait for it."""
        with self._changing:
            self._needed_at = time.monotonic()
            if self._process and self._process.poll() is None:
                return
            self._end()
            command = [sys.executable, "-P", "-m", "armybuilder.hosting.side_process"]
            variables = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}  # The code that runs here.
            try:
                self._process = subprocess.Popen(
                    command, env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
            except OSError as error:
                logger.warning("A side process cannot be started: %s", error)

    def end_if_idle_for(self, seconds: float) -> None:
        """Only that gives its memory back."""
        with self._changing:
            if time.monotonic() - self._needed_at >= seconds:
                self._end()

    def answer(self, site: Application, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if not (pipes := self._pipes()):
            return site(environ, start_response)
        requests, answers = pipes
        # The whole answer is taken at once, so that a slow download holds neither process nor thread.
        body = SpooledTemporaryFile(_LARGEST_IN_MEMORY)  # noqa: SIM115
        try:
            _send(requests, {key: each for key, each in environ.items() if isinstance(each, str | bool)})
            shutil.copyfileobj(environ["wsgi.input"], requests)
            requests.flush()
            status, headers = pickle.load(answers)
            while piece := pickle.load(answers):
                body.write(piece)
        except _LOST as error:
            logger.error("A side process ended in the middle of a request: %r", error)
            self.end_if_idle_for(0)
            start_response("500 Internal Server Error", [("Content-Type", "text/html; charset=utf-8")])
            return [render_to_string("500.html").encode()]
        self._needed_at = time.monotonic()
        start_response(status, headers)
        size = body.tell()
        body.seek(0)
        return environ["wsgi.file_wrapper"](body) if size > _PIECE else [body.read()]

    def _pipes(self) -> tuple[IO[bytes], IO[bytes]] | None:
        self.wake()
        if not ((process := self._process) and process.stdin and process.stdout):
            return None
        if not self._is_ready:
            try:
                _send(process.stdin, {name: getattr(settings, name) for name in _SET_BY_SERVE})
                self._is_ready = pickle.load(process.stdout)
            except _LOST:
                logger.warning("A side process did not start, so the server does its work.")
                self.end_if_idle_for(0)
                return None
        return process.stdin, process.stdout

    def _end(self) -> None:
        if self._process:
            with suppress(OSError), self._process as process:
                process.kill()
        self._process, self._is_ready = None, False


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _answer_one(site: Application, requests: IO[bytes], answers: IO[bytes]) -> None:
    environ, head = pickle.load(requests), list[object]()
    body = LimitedStream(cast(Any, requests), int(environ.get("CONTENT_LENGTH") or 0))
    environ |= {"wsgi.input": body, "wsgi.errors": sys.stderr}
    response: Any = site(environ, lambda status, headers: head.extend((status, headers)))
    with closing(response):
        while body.read(_PIECE):  # What the site refused to read.
            pass
        _send(answers, head)
        for piece in filter(None, response):
            _send(answers, bytes(piece))
    _send(answers, None)


def main() -> None:
    # The server lets requests in hand finish, and a signal may have gone to all of its processes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    requests, answers = sys.stdin.buffer, io.BufferedWriter(io.FileIO(os.dup(1), "w"))
    os.dup2(2, 1)  # A stray print must not reach the pipe.

    from django.urls import get_resolver

    from armybuilder.hosting.handler import Site
    from armybuilder.startup import set_up_django

    set_up_django()
    site = Site()
    get_resolver().check()  # Loads every view.
    gc.freeze()
    with suppress(EOFError, BrokenPipeError):
        for name, value in pickle.load(requests).items():
            setattr(settings, name, value)
        _send(answers, True)
        while True:
            _answer_one(site, requests, answers)
    os._exit(0)  # Compiled games need not be taken apart, just to exit.


if __name__ == "__main__":
    main()
