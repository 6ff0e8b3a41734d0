"""How django-axes counts failed sign-ins, and what it says after too many."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from armybuilder.accounts.models import fold_name
from armybuilder.hosting.errors import too_many


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Sign-in ignores case, so a change of case must not buy more tries."""
    return fold_name(str((credentials or request.POST).get("username") or "")[:150])[:255]


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    return too_many(request, "wrong passwords", settings.AXES_COOLOFF_TIME.total_seconds())
