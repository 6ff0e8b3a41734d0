"""Knows a visitor by their sign-in or, without one, by a long-lived cookie."""

import hashlib
import re
import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import cached_property
from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.crypto import salted_hmac

from armybuilder.accounts.models import Player, new_guest_fields
from armybuilder.accounts.shared_games import RememberedGames
from armybuilder.hosting.outages import if_possible
from armybuilder.hosting.sessions import SessionStore
from catalog.views.visitors import HtmxRequest

COOKIE = "armybuilder_guest"
# The longest that browsers allow. Every page renews it.
COOKIE_LIFE = timedelta(days=400)
# Stands for the account that is signed in, and opens nothing. The page's script reads it, and clears the
# device when it changes or goes. It outlives the session's cookie, so that an expiry is noticed too.
ACCOUNT_COOKIE = "armybuilder_account"


class CookieVisitor:
    """The cookie is set on the first page, and the row made on the first save. Browsing creates no rows."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        token = request.COOKIES.get(COOKIE, "")
        self.is_new = not re.fullmatch(r"[\w-]{43}", token, re.ASCII)
        self.token = secrets.token_urlsafe(32) if self.is_new else token
        self.shared_games = RememberedGames(request)

    @property
    def was_signed_out(self) -> bool:
        """This browser had a sign-in, and this is the first request to find that it has none."""
        request = self.request
        if request.COOKIES.get(ACCOUNT_COOKIE):
            return not request.user.is_authenticated
        had_session = bool(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        return had_session and not request.user.is_authenticated and request.session.is_empty()

    @property
    def guest_key(self) -> str:
        return hashlib.sha256(self.token.encode()).hexdigest()

    @property
    def guest(self) -> Player | None:
        return None if self.is_new else Player.objects.filter(guest_key=self.guest_key).first()

    @cached_property
    def player(self) -> Player | None:
        user = self.request.user
        player = user if user.is_authenticated else self.guest
        # Once a day, and never in an edit, which has its queries counted.
        if player and self.request.method == "GET" and timezone.now() - player.last_seen > timedelta(days=1):
            with if_possible():
                Player.objects.filter(pk=player.pk).update(last_seen=timezone.now())
                if not player.is_guest:
                    cast(SessionStore, self.request.session).renew()
        return player

    @property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    def claim(self) -> int:
        if self.player is None:
            self.player, _ = Player.objects.get_or_create(
                guest_key=self.guest_key, defaults=new_guest_fields()
            )
        return self.player.pk


def _tell_the_device(visitor: CookieVisitor, response: HttpResponse) -> None:
    user, before = visitor.request.user, visitor.request.COOKIES.get(ACCOUNT_COOKIE, "")
    # A restored or emptied database may give the same id to someone else.
    who = f"{user.pk} {user.date_joined.timestamp():.0f}" if user.is_authenticated else ""
    now = who and salted_hmac("account", who, algorithm="sha256").hexdigest()[:20]
    if visitor.was_signed_out or (before and before != now):
        response["Sign-In-Ended"] = "1"  # For the service worker, which cannot read cookies.
        response.setdefault("Clear-Site-Data", '"cache"')
    # Only with a change or a renewal, so that an answer which was slow in coming cannot undo a later one.
    if now and (now != before or visitor.request.session.modified):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(ACCOUNT_COOKIE, now, COOKIE_LIFE, secure=secure, samesite="Lax")
    elif before and not now:
        response.delete_cookie(ACCOUNT_COOKIE, samesite="Lax")


def visitor_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HtmxRequest], HttpResponse]:
    def middleware(request: HtmxRequest) -> HttpResponse:
        request.visitor = visitor = CookieVisitor(request)
        response = get_response(request)
        # Another site's request comes without the cookie. A new one would replace it, and lose the lists.
        is_foreign = request.headers.get("Sec-Fetch-Site") == "cross-site" or response.status_code == 403
        if not (visitor.is_new and is_foreign):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, visitor.token, COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax"
            )
        # After a failure, the database may be gone, and that signs nobody out.
        if response.status_code < 500:
            if not (visitor.is_new and is_foreign):
                visitor.shared_games.write_cookie(response, COOKIE_LIFE)
            _tell_the_device(visitor, response)
        patch_vary_headers(response, ["Cookie"])
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware
