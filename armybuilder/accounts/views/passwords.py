"""Changing a password, and resetting a forgotten one."""

from typing import Any

from axes.utils import reset as lift_lockouts
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy
from django.views.decorators.http import require_http_methods

from armybuilder.accounts.forms import NewPasswordForm, PasswordChangeForm, ResetForm
from armybuilder.accounts.mail import takes_mail_for
from armybuilder.accounts.models import fold_name
from armybuilder.accounts.views.signing import PASSWORD_BACKEND


class ChangePassword(SuccessMessageMixin[Any], auth.PasswordChangeView):
    form_class = PasswordChangeForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:account")
    success_message = "Your password is changed. Any other device is signed out."


@require_http_methods(["GET", "HEAD", "POST"])
def ask_for_reset(request: HttpRequest) -> HttpResponse:
    form = ResetForm(request.POST if request.method == "POST" else None)
    context = {"form": form, "sends_email": settings.SENDS_EMAIL}
    if not (settings.SENDS_EMAIL and form.is_valid()):
        return render(request, "accounts/reset.html", context)
    if not takes_mail_for(form.cleaned_data["email"]):
        response = render(request, "accounts/reset.html", context | {"is_failing": True}, status=503)
        response["Retry-After"] = 300
        return response
    # The link comes from the settings, because a request can claim any host.
    scheme, _, host = settings.PUBLIC_URL.partition("://")
    form.save(
        domain_override=host,
        use_https=scheme == "https",
        subject_template_name="accounts/reset_subject.txt",
        email_template_name="accounts/reset_email.txt",
    )
    return render(request, "accounts/reset.html", context | {"is_sent": True})


class ResetPassword(auth.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("lists:mine")
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockouts(username=fold_name(form.user.username))
        messages.success(self.request, "Your password is changed, and you are signed in.")
        return super().form_valid(form)
