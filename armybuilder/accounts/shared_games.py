"""Remembers the games that someone has shared with a visitor."""

from datetime import timedelta
from urllib.parse import quote, unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from armybuilder.accounts.models import Player
from armybuilder.hosting.outages import if_possible
from catalog.models import Game

COOKIE = "armybuilder_shared"
_LONGEST_COOKIE = 3000  # Browsers drop one of over 4 KB. Past this, the oldest game goes.


class RememberedGames:
    """In the account or else in a cookie, because a guest who only browses has no row."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        sent = request.COOKIES.get(COOKIE, "")[:_LONGEST_COOKIE]
        # A handle is its own proof: whoever knows it has the link.
        self._in_cookie = [unquote(each).replace("\0", "") for each in sent.split("|") if each]

    def add(self, game: Game) -> None:
        if account := self._account():
            with if_possible():
                if not account.shared_games.contains(game):
                    account.shared_games.add(game)
        elif game.handle not in self._in_cookie:
            self._in_cookie.append(game.handle)

    def remove(self, handle: str) -> None:
        if account := self._account():
            account.shared_games.remove(*Game.objects.filter(handle=handle))
        self._in_cookie = [each for each in self._in_cookie if each != handle]

    def handles(self) -> list[str]:
        account = self._account()
        return list(account.shared_games.values_list("handle", flat=True)) if account else self._in_cookie

    def _account(self) -> Player | None:
        """It takes over what the cookie holds, so that signing out leaves nothing in a club's browser."""
        user = self.request.user
        if not user.is_authenticated:
            return None
        if self._in_cookie:
            shared = Game.objects.filter(handle__in=self._in_cookie, visibility=Game.Visibility.LINK)
            with if_possible():
                user.shared_games.add(*shared)
                self._in_cookie = []
        return user

    def write_cookie(self, response: HttpResponse, life: timedelta) -> None:
        if self._in_cookie:
            self._account()
        handles = [quote(each, safe="") for each in self._in_cookie]
        while len(value := "|".join(handles)) > _LONGEST_COOKIE:
            del handles[0]
        if value:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(COOKIE, value, life, secure=secure, httponly=True, samesite="Lax")
        elif COOKIE in self.request.COOKIES:
            response.delete_cookie(COOKIE, samesite="Lax")
