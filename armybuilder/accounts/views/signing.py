"""Signing up, in and out."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.views import LoginView, RedirectURLMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from armybuilder.accounts import belongings
from armybuilder.accounts.forms import SignInForm, SignUpForm
from armybuilder.accounts.visitors import CookieVisitor

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, **_about(self.request))


@method_decorator(never_cache, "dispatch")
class SignUp(RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "lists:mine"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, **_about(self.request), next=self.get_redirect_url())

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        player = form.save(commit=False)  # Hashing is slow, so it stays outside the transaction.
        try:
            with transaction.atomic():
                player.save()
        except IntegrityError:
            form.add_error("username", "That username was taken a moment ago. If that was you, sign in.")
            return self.form_invalid(form)
        messages.success(self.request, f"Welcome, {player.username}.")
        auth.login(self.request, player, PASSWORD_BACKEND)
        return super().form_valid(form)


def _about(request: HttpRequest) -> dict[str, Any]:
    return {"brings": belongings.after_the(belongings.in_words(CookieVisitor(request).guest))}


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    return leave(request, "You are signed out. Your lists are safe in your account.")


def leave(request: HttpRequest, farewell: str) -> HttpResponse:
    auth.logout(request)
    messages.success(request, farewell)
    response = redirect("home")
    # The browser may hold sheets for use offline, and the next person at it must not find them.
    response["Clear-Site-Data"] = '"cache", "storage"'
    return response
