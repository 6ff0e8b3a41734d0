"""Tells a player that they were signed out from somewhere else."""

from django.contrib import messages
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from armybuilder.accounts.visitors import CookieVisitor
from catalog.views.visitors import HtmxRequest

NOTICE = (
    "You were signed out: your password was changed, your sign-in expired, or your account was deleted. "
    "Sign in to see your lists."
)
# After these, it would be old news.
_ENTRANCES = (
    "accounts:sign-in",
    "accounts:sign-up",
    "accounts:sign-out",
    "accounts:admin-sign-out",
    "admin:login",
)


class SignOutNoticeMiddleware(MiddlewareMixin):
    def process_request(self, request: HtmxRequest) -> None:
        """As a message, it waits for the next page if this request is an edit or a download."""
        if request.path == reverse("health"):  # It must answer without the database.
            return
        if isinstance(request.visitor, CookieVisitor) and request.visitor.was_signed_out:
            is_at_an_entrance = request.method == "POST" and request.path in map(reverse, _ENTRANCES)
            if not is_at_an_entrance:
                messages.error(request, NOTICE)

    def process_response(self, request: HtmxRequest, response: HttpResponseBase) -> HttpResponseBase:
        """An error page takes the message, but nobody reads one that a script has asked for."""
        is_unread = request.htmx or "text/html" not in request.headers.get("Accept", "text/html")
        storage = messages.get_messages(request)
        has_shown_messages = response.status_code >= 400 and getattr(storage, "used", False)
        if is_unread and has_shown_messages and any(each.message == NOTICE for each in storage):
            messages.error(request, NOTICE)
        return response
