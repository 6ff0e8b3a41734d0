from django.apps import AppConfig
from django.db.models.signals import pre_migrate

from armybuilder.hosting.safety_copy import copy_before_migrating


class HostingConfig(AppConfig):
    name = "armybuilder.hosting"

    def ready(self) -> None:
        # As a signal, it also covers a `migrate` that is run by hand.
        pre_migrate.connect(copy_before_migrating, sender=self)
