"""Limits the rate of costly requests. They are chosen by route, and counted in the database."""

import threading
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from typing import Any

from django.conf import settings
from django.db.models import F
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from armybuilder.hosting.addresses import client_network
from armybuilder.hosting.errors import too_many
from armybuilder.hosting.models import Tally
from armybuilder.hosting.outages import if_possible
from armybuilder.lists.storage import TooFastError
from catalog.views.visitors import HtmxRequest

PERIOD = 600  # Seconds.


@dataclass(frozen=True)
class Rate:
    what: str
    per_player: int
    per_address: int  # A whole club may share one.
    # Routes by name, with * for anything: those that are costly to POST to, and those that always are.
    # One kind of edit is named as lists:edit/ACTION.
    posts: tuple[str, ...] = ()
    routes: tuple[str, ...] = ()

    def covers(self, method: str, route: str) -> bool:
        patterns = (*self.routes, *self.posts) if method == "POST" else self.routes
        return any(fnmatchcase(route, pattern) for pattern in patterns)


RATES = (
    Rate("requests for advice", 1500, 15_000, routes=("lists:advice",), posts=("lists:edit/fix",)),
    Rate("searches for a legal list", 150, 1500, routes=("lists:fix",), posts=("lists:edit/make-legal",)),
    Rate("comparisons", 600, 6000, routes=("lists:compare",)),
    Rate("PDFs and previews", 200, 1500, routes=("*:*pdf",)),
    Rate(
        "downloads",
        200,
        2000,
        routes=("lists:*yaml", "lists:*json", "lists:*rosz", "*:export*", "editor:sheet"),
    ),
    Rate("downloads of everything", 10, 100, routes=("accounts:download",)),
    Rate("restores", 10, 40, posts=("accounts:restore",)),
    Rate(
        "new lists",
        200,
        1000,
        posts=("lists:new", "lists:*copy", "events:list-copy", "lists:import", "example"),
    ),
    Rate("new lists for events", 200, 1000, posts=("enter:new", "enter:choose", "enter:use")),
    Rate("hand-ins and withdrawals", 120, 3000, posts=("enter:hand-in*", "enter:withdraw")),
    Rate("new events", 60, 200, posts=("events:new", "events:copy", "events:choose-game")),
    Rate("changes to events", 120, 600, posts=("events:edit", "events:trial", "events:judge")),
    Rate("lists entered for players", 300, 1000, posts=("events:enter", "events:replace")),
    Rate("downloads of an event's lists", 30, 100, posts=("events:download",)),
    Rate("opponents' lists", 200, 1000, posts=("play:opponent",)),
    Rate("reviews of pasted lists", 600, 3000, routes=("lists:review",)),
    Rate("installs and checks of games", 30, 100, posts=("catalog:install", "lists:install")),
    Rate("BattleScribe imports", 20, 60, posts=("catalog:import",)),
    Rate("readings of book pages", 60, 200, posts=("editor:read-book",)),
    Rate("pack and spreadsheet uploads", 120, 600, posts=("editor:import", "*:spreadsheet")),
    Rate(
        "new games and revisions",
        150,
        600,
        posts=("editor:new", "editor:copy", "editor:publish", "editor:try", "lists:keep"),
    ),
    Rate("changes to a collection", 3000, 15_000, posts=("collection:*",)),
    Rate("sign-ups", 60, 200, posts=("accounts:sign-up",)),
    Rate("sign-ins", 300, 300, posts=("accounts:sign-in", "admin:login")),
    Rate("tries at your password", 15, 200, posts=("accounts:password", "accounts:email", "accounts:delete")),
    Rate("password resets", 10, 30, posts=("accounts:reset",)),
)


def rate_for(method: str, route: str) -> Rate | None:
    return next((rate for rate in RATES if rate.covers(method, route)), None)


class RateLimitMiddleware(MiddlewareMixin):
    def process_view(self, request: HtmxRequest, *_: Any) -> HttpResponse | None:
        match = request.resolver_match
        assert match is not None
        route = f"lists:edit/{match.kwargs['action']}" if match.view_name == "lists:edit" else match.view_name
        rate = rate_for(request.method or "", route)
        if rate is None:
            return None
        now = timezone.now()
        ends_at = datetime.fromtimestamp((now.timestamp() // PERIOD + 1) * PERIOD, UTC)
        # The player comes first, so that one who is refused uses up nothing of their club's allowance.
        allowances = [(f"address {client_network(request)}", rate.per_address)]
        if player_id := request.visitor.player_id:
            allowances.insert(0, (f"player {player_id}", rate.per_player))
        for who, most in allowances:
            if not take(f"{rate.what} by {who}", most * settings.RATE_FACTOR, ends_at):
                return too_many(request, rate.what, (ends_at - now).total_seconds())
        return None

    def process_exception(self, request: HtmxRequest, error: Exception) -> HttpResponse | None:
        """Edits are counted by their writer, which needs no write of its own for it."""
        if isinstance(error, TooFastError):
            return too_many(request, "edits", error.wait.total_seconds())
        return None


class _Unstored:
    """This period's counts that the database could not take. Each process has its own."""

    MOST_KEYS = 50_000

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counts: Counter[tuple[str, datetime]] = Counter()

    def count(self, key: str, ends_at: datetime) -> int:
        return self._counts[key, ends_at]

    def take(self, key: str, most: int, ends_at: datetime) -> bool:
        with self._lock:
            if self._counts[key, ends_at] >= most:
                return False
            self._counts[key, ends_at] += 1
            while (oldest := next(iter(self._counts)))[1] < ends_at or len(self._counts) > self.MOST_KEYS:
                del self._counts[oldest]
            return True


_unstored = _Unstored()


def take(name: str, most: int, ends_at: datetime) -> bool:
    """Counts one more, unless there are `most` already. Safe across processes."""
    key = salted_hmac("tally", name, algorithm="sha256").hexdigest()  # No address is stored.
    unstored = _unstored.count(key, ends_at)
    with if_possible():
        return _take_stored(key, most - unstored, ends_at)
    stored = Tally.objects.filter(key=key, ends_at=ends_at).values_list("count", flat=True).first()
    return _unstored.take(key, most - (stored or 0), ends_at)


def _take_stored(key: str, most: int, ends_at: datetime) -> bool:
    if most <= 0:
        return False
    below_limit = Tally.objects.filter(key=key, ends_at=ends_at, count__lt=most)
    if below_limit.update(count=F("count") + 1):
        return True
    _, is_first = Tally.objects.get_or_create(key=key, ends_at=ends_at)
    if is_first:
        Tally.objects.filter(ends_at__lt=ends_at).delete()
        return True
    # Either the limit is reached, or another process made the row a moment ago.
    return bool(below_limit.update(count=F("count") + 1))
