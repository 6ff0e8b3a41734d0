from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password

from armybuilder.accounts.models import NAME_TAKEN, Player, fold_name

PASSWORD_HELP = "At least 8 characters, and not an easy guess."
EMAIL_HELP = "Used only to reset a forgotten password."


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match. Check both, and try again.",
    }


class ChoosesPassword(auth.SetPasswordMixin):  # type: ignore[type-arg]  # Generic only in the stubs.
    def validate_password_for_user(self, user: Player, password_field_name: str = "password2") -> None:
        """Django lists every weakness, under the field that only repeats the password."""
        field = password_field_name.replace("2", "1")
        assert isinstance(self, forms.BaseForm)
        try:
            if password := self.cleaned_data.get(field):
                validate_password(password, user)
        except forms.ValidationError as weaknesses:
            self.add_error(field, weaknesses.messages[0])


class SignUpForm(ChoosesPassword, auth.UserCreationForm[Player]):
    class Meta:
        model = Player
        fields = ["username", "email"]
        field_classes = {"username": auth.UsernameField}
        labels = {"email": "Email (optional)"}
        help_texts = {"username": "Letters, digits and . _ - + @, with no spaces.", "email": EMAIL_HELP}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].widget.attrs["autofocus"] = False  # The words above it are worth reading.
        self.fields["email"].widget.attrs["autocomplete"] = "email"
        _word_passwords(self.fields["password1"], self.fields["password2"], "Password")
        if not settings.SENDS_EMAIL:
            del self.fields["email"]

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        if Player.objects.filter(folded_username=fold_name(typed)).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return typed


class ResetForm(auth.PasswordResetForm):
    def get_users(self, email: str) -> Iterator[Player]:
        """The link goes to the address that the account has, and never to the one that was typed."""
        accounts = Player.objects.filter(folded_email=fold_name(email), is_active=True)
        return (each for each in accounts if each.has_usable_password())


class NewPasswordForm(ChoosesPassword, auth.SetPasswordForm):  # type: ignore[type-arg]  # Generic only in the stubs.
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _word_passwords(self.fields["new_password1"], self.fields["new_password2"], "New password")


class PasswordChangeForm(ChoosesPassword, auth.PasswordChangeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["old_password"].label = "Current password"
        _word_passwords(self.fields["new_password1"], self.fields["new_password2"], "New password")


def _word_passwords(first: forms.Field, second: forms.Field, label: str) -> None:
    first.label, first.help_text = label, PASSWORD_HELP
    second.label, second.help_text = f"{label}, again", ""


class ConfirmForm(forms.Form):
    """Asks for the password, so that a phone left on the table cannot give the account away."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, player: Player, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.player = player
        if player.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(ConfirmForm):
    email = forms.EmailField(
        required=False,
        max_length=254,
        help_text=f"{EMAIL_HELP} Leave it empty to have none.",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    field_order = ["email"]
