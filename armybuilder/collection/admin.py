from django.contrib import admin

from armybuilder.collection.models import Collection, Holding


@admin.register(Collection)
class CollectionAdmin(admin.ModelAdmin[Collection]):
    list_display = ["__str__", "owner"]
    list_select_related = ["owner"]
    readonly_fields = ["owner", "game"]

    def has_add_permission(self, request: object) -> bool:
        return False


@admin.register(Holding)
class HoldingAdmin(admin.ModelAdmin[Holding]):
    list_display = ["name", "owned", "painted", "collection"]
    list_select_related = ["collection"]
    readonly_fields = ["collection"]

    def has_add_permission(self, request: object) -> bool:
        return False
