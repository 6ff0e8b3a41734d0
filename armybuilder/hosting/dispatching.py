"""Hands waitress's requests to their lanes. One that waits there has a connection, and no thread."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import partial
from typing import Any, cast

from django.db import connections
from django.http import HttpRequest, parse_cookie
from django.urls import Resolver404, resolve
from waitress.task import ThreadedTaskDispatcher

from armybuilder.accounts.visitors import COOKIE
from armybuilder.hosting.addresses import client_network
from armybuilder.hosting.busy import IN_LANE, IS_BUSY
from armybuilder.hosting.lanes import FORMS, HEALTH, LANES, Lane, lane_for, lanes_near
from armybuilder.hosting.queues import FairQueue, Ticket
from armybuilder.hosting.side_process import Application, SideProcess

logger = logging.getLogger(__name__)

LONGEST_WAIT = 30  # Seconds. Then the answer is "busy", well before a proxy gives up.
# A lane's second process costs memory, and must compile its own games. It is only for a real queue.
_SPARE_AFTER = 0.5
_KEPT_IDLE, _SPARE_KEPT_IDLE = 900, 60

Answerer = Callable[[Application, dict[str, Any], Any], Iterable[bytes]]
_answerer: ContextVar[Answerer | None] = ContextVar("answerer", default=None)


def in_lanes(site: Application) -> Application:
    """The application for a server that has a `Dispatcher`."""

    def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        environ[IN_LANE] = True
        answer = _answerer.get()
        return answer(site, environ, start_response) if answer else site(environ, start_response)

    return application


class Dispatcher(ThreadedTaskDispatcher):
    def __init__(self, threads: int, has_side_processes: bool = True) -> None:
        super().__init__()
        self.set_thread_count(threads)
        self._queues = {lane: FairQueue[Any](lane.most_own) for lane in (*LANES, FORMS, HEALTH)}
        self._first_sides: dict[Lane, SideProcess] = {}
        self._lane_threads: list[threading.Thread] = []
        for lane, queue in self._queues.items():
            for number in range(lane.threads):
                side = SideProcess() if lane.is_aside and has_side_processes else None
                if side and not number:
                    self._first_sides[lane] = side
                work = partial(_serve_lane, queue, side, is_spare=bool(side and number))
                self._lane_threads.append(
                    threading.Thread(target=work, name=f"{lane.name}-{number}", daemon=True)
                )
                self._lane_threads[-1].start()
        threading.Thread(target=self._turn_away_the_late, daemon=True).start()
        _route_of("/")  # Loads the views now, and not in the thread that reads every socket.

    def add_task(self, task: Any) -> None:
        """A task is a connection whose next request has arrived whole."""
        request = task.requests[0]
        route = "" if request.error or request.path.startswith("/static/") else _route_of(request.path)
        if lane := route and lane_for(request.command.upper(), route):
            if not self._queues[lane].put(_ticket(task)):
                self._turn_away(task)
        else:
            super().add_task(task)
        for near in lanes_near(route):
            if side := self._first_sides.get(near):
                side.wake()

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        """SQLite moves all data into its main file only when every connection to it has been closed."""
        deadline = time.monotonic() + timeout
        for queue in self._queues.values():
            queue.close()
        for thread in self._lane_threads:
            thread.join(max(deadline - time.monotonic(), 0))
        return super().shutdown(cancel_pending, timeout)

    def _turn_away(self, channel: Any) -> None:
        super().add_task(cast(Any, _TurnedAway(channel)))

    def _turn_away_the_late(self) -> None:
        while True:
            time.sleep(1)
            for queue in self._queues.values():
                for ticket in queue.give_up_on(LONGEST_WAIT):
                    self._turn_away(ticket.task)


def _route_of(path: str) -> str:
    try:
        match = resolve(path)
    except Resolver404:
        return ""
    return f"lists:edit/{match.kwargs['action']}" if match.view_name == "lists:edit" else match.view_name


def _ticket(channel: Any) -> Ticket[Any]:
    headers, request = channel.requests[0].headers, HttpRequest()
    request.META = {
        "REMOTE_ADDR": channel.addr[0],
        "HTTP_X_FORWARDED_FOR": headers.get("X_FORWARDED_FOR", ""),
    }
    address = client_network(request)
    return Ticket(channel, address, f"{address} {parse_cookie(headers.get('COOKIE', '')).get(COOKIE, '')}")


def _serve_lane(queue: FairQueue[Any], side: SideProcess | None, is_spare: bool) -> None:
    _answerer.set(side.answer if side else None)
    while not queue.is_closed:
        if ticket := queue.take(within=10, waited=_SPARE_AFTER if is_spare else 0):
            try:
                ticket.task.service()
            except Exception:
                logger.exception("A request could not be served")
            finally:
                queue.done(ticket)
        elif side:
            side.end_if_idle_for(_SPARE_KEPT_IDLE if is_spare else _KEPT_IDLE)
    if side:
        side.end_if_idle_for(0)
    connections.close_all()


class _TurnedAway:
    """Takes one of the server's own threads, only to say "busy"."""

    def __init__(self, channel: Any) -> None:
        self.channel, self.cancel = channel, channel.cancel

    def service(self) -> None:
        before = _answerer.set(lambda site, environ, start: site(environ | {IS_BUSY: True}, start))
        try:
            self.channel.service()
        finally:
            _answerer.reset(before)
