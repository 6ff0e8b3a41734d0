from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from armybuilder.accounts.belongings import remove
from armybuilder.accounts.models import Player


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["username", "email", "last_seen", "is_staff"]
    list_filter = [("guest_key", admin.EmptyFieldListFilter), "is_staff", "is_active"]

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        remove(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            remove(player)
