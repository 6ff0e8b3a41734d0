"""Makes a form take effect once. Sent again, as by a double tap, it gets the first answer, cookies and all.

A form carries its page's `{% form_key %}`. A POST without one is passed on as it is.
"""

import hashlib
import secrets
import time
from datetime import timedelta
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from django.utils.safestring import SafeString

from armybuilder.hosting.busy import IN_LANE, IS_BUSY, asking_again
from armybuilder.hosting.models import Receipt
from armybuilder.hosting.outages import if_possible
from catalog.write_lock import delete_in_steps

FIELD = "form-key"
# Names the page that this browser last sent a form from. A player who has since acted on another page has
# seen the first answer, and means it when they go back and send the form again.
LAST_FORM = "armybuilder_form"
LIFE = timedelta(minutes=15)
# Seconds that a repeat waits for news of the first request. Under `serve` it has waited in its lane instead,
# so the first can only be in another process, and the page that says so asks again.
PATIENCE, PATIENCE_IN_A_LANE = 10, 1
LARGEST_PAGE = 100_000  # Bytes. A larger answer is an upload's preview, which changes nothing.
_PAUSE = 0.05

register = template.Library()


@register.simple_tag(takes_context=True)
def form_key(context: template.Context) -> SafeString:
    """New with each page, and shared by its forms."""
    key = vars(context["request"]).setdefault("form_key", secrets.token_hex(16))
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, key)


class ReceiptMiddleware(MiddlewareMixin):
    """It stands outside sessions and the CSRF check, because signing in changes the cookies of both."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponseBase | None:
        if request.method != "POST" or not (key := _key(request)):
            return None
        if request.resolver_match and request.resolver_match.view_name == "accounts:sign-out":
            with if_possible():  # A full disk must not keep a player signed in at a club's computer.
                return self._claim(request, key)
            return None
        return self._claim(request, key)

    def _claim(self, request: HttpRequest, key: str) -> HttpResponseBase | None:
        page = vars(request)["form_page"] = _digest(key)[:16]
        asked = _what_is_asked(request)
        cookies = {
            "csrf_cookie": _digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")),
            "last_form": request.COOKIES.get(LAST_FORM, "")[:16],
        }
        forget_old_receipts()
        deadline = time.monotonic() + (PATIENCE_IN_A_LANE if request.META.get(IN_LANE) else PATIENCE)
        while time.monotonic() < deadline:
            receipt, is_first = Receipt.objects.get_or_create(asked=asked, defaults=cookies)
            if is_first:
                vars(request)["receipt"] = receipt
                return None
            if receipt.status is None:
                time.sleep(_PAUSE)
            elif _is_repeat(receipt, page, **cookies):
                return _answer_again(request, receipt)
            else:
                receipt.delete()
        return asking_again(request, "409.html", 409, seconds=2)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.method != "POST" or request.META.get(IS_BUSY):  # Then the form was not even looked at.
            return response
        if receipt := vars(request).get("receipt"):
            with if_possible():  # What was done stays done, and the player must hear so.
                _keep(receipt, request, response)
        # Last, so that they replace any that the layers inside have made for a visitor they took for new.
        for cookie in vars(request).get("first_cookies", ()):
            response.cookies.load(cookie)
        if (page := vars(request).get("form_page")) or LAST_FORM in request.COOKIES:
            secure = settings.SESSION_COOKIE_SECURE
            page = page or secrets.token_hex(8)
            response.set_cookie(LAST_FORM, page, secure=secure, httponly=True, samesite="Lax")
        return response


def forget_old_receipts() -> None:
    delete_in_steps(Receipt.objects.filter(created_at__lt=timezone.now() - LIFE))


def _key(request: HttpRequest) -> str:
    # Django's admin draws its own forms, whose CSRF token is also new with each page.
    is_admin = request.resolver_match is not None and request.resolver_match.namespace == "admin"
    return request.POST.get("csrfmiddlewaretoken" if is_admin else FIELD, "")


def _digest(value: object) -> str:
    return salted_hmac("receipt", ascii(value), algorithm="sha256").hexdigest()


def _what_is_asked(request: HttpRequest) -> str:
    """The same form with other answers, or by another button, is another request."""
    files = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append((field, upload.name, content.hexdigest()))
    return _digest((request.get_full_path(), sorted(request.POST.lists()), files))


def _is_repeat(receipt: Receipt, page: str, csrf_cookie: str, last_form: str) -> bool:
    """The browser's cookies are those of before the first answer or, if that reached it, of after."""
    is_same_browser = csrf_cookie in (receipt.csrf_cookie, receipt.next_csrf_cookie)
    return is_same_browser and last_form in (receipt.last_form, page)


def _keep(receipt: Receipt, request: HttpRequest, response: HttpResponseBase) -> None:
    if (
        not isinstance(response, HttpResponse)
        or response.status_code >= 400
        or len(response.content) > LARGEST_PAGE
    ):
        receipt.delete()  # Nothing was done, so another try is judged afresh.
        return
    csrf = response.cookies.get(settings.CSRF_COOKIE_NAME)
    # A cookie that is only renewed, as a guest's is, stays out of the database.
    new = [each for each in response.cookies.values() if each.value != request.COOKIES.get(each.key)]
    Receipt.objects.filter(pk=receipt.pk).update(
        status=response.status_code,
        headers=dict(response.headers),
        cookies=[each.OutputString() for each in new],
        next_csrf_cookie=_digest(csrf.value) if csrf else "",
        body=response.content,
        player_id=request.user.pk,
    )


def _answer_again(request: HttpRequest, receipt: Receipt) -> HttpResponseBase:
    vars(request)["first_cookies"] = receipt.cookies
    if place := receipt.headers.get("Location"):
        return HttpResponseRedirect(place, status=receipt.status, headers=receipt.headers)
    return HttpResponse(bytes(receipt.body), status=receipt.status, headers=receipt.headers)
