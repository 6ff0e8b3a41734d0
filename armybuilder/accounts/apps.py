from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "armybuilder.accounts"

    def ready(self) -> None:
        from armybuilder.accounts.belongings import bring_along

        # As a signal, it covers every way in: signing up, a password reset and the admin's own form too.
        user_logged_in.connect(bring_along)
