"""Choices in an address, and in the cookie that remembers them."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import urlencode

from armybuilder.sheets.choices import PAPERS, Choices

COOKIE = "armybuilder_sheet"
_COOKIE_LIFE = timedelta(days=400)
# These suit a player's printer. Cards and the opponent's copy are asked for each time.
_REMEMBERED = ("paper", "rules", "ink")


def choices_of(request: HttpRequest) -> Choices:
    """The address has the last word, then the cookie. A value that means nothing is passed over."""
    remembered = _from_cookie(request)

    def chosen(name: str, *values: str) -> str:
        """The first of `values` is the default."""
        given = (request.GET.get(name, "").lower(), remembered.get(name))
        return next((value for value in given if value in values), None) or values[0]

    return Choices(
        paper=chosen("paper", *PAPERS),
        rules=chosen("rules", "on", "off") == "on",
        ink_saving=chosen("ink", "full", "saving") == "saving",
        cards=chosen("layout", "roster", "cards") == "cards",
        # Any doubt is settled on the side of keeping the secret.
        opponent=request.GET.get("copy", "mine") != "mine",
    )


def _from_cookie(request: HttpRequest) -> dict[str, str]:
    pairs = (pair.partition("-") for pair in request.COOKIES.get(COOKIE, "").split("."))
    return {name: value for name, _, value in pairs if name in _REMEMBERED}


def as_fields(choices: Choices) -> dict[str, str]:
    return {
        "layout": "cards" if choices.cards else "roster",
        "paper": choices.paper,
        "rules": "on" if choices.rules else "off",
        "ink": "saving" if choices.ink_saving else "full",
        "copy": "opponent" if choices.opponent else "mine",
    }


def query(given: QueryDict, **changes: str) -> str:
    """What an address says about the sheet, such as "?copy=opponent", to carry into a link."""
    fields = {name: given.get(name, "") for name in ("version", *as_fields(Choices()))} | changes
    kept = urlencode({name: value for name, value in fields.items() if value})
    return f"?{kept}" if kept else ""


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if any(name in request.GET for name in _REMEMBERED):
        fields = as_fields(choices_of(request))
        response.set_cookie(
            COOKIE,
            ".".join(f"{name}-{fields[name]}" for name in _REMEMBERED),
            _COOKIE_LIFE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response
