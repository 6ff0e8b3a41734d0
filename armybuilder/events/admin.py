from django.contrib import admin

from armybuilder.events.models import Entry, Event, Organiser


class OrganiserInline(admin.TabularInline[Organiser, Event]):
    """An event whose only organiser has lost their cookie can be given another."""

    model = Organiser
    raw_id_fields = ["player"]
    extra = 0


@admin.register(Event)
class EventAdmin(admin.ModelAdmin[Event]):
    list_display = ["name", "deadline", "created_at"]
    search_fields = ["name"]
    fields = ["name", "notes", "revision", "deadline", "reveal_at"]
    readonly_fields = ["name", "revision", "deadline", "reveal_at"]
    inlines = [OrganiserInline]

    def has_add_permission(self, request: object) -> bool:
        return False


@admin.register(Entry)
class EntryAdmin(admin.ModelAdmin[Entry]):
    """Without the list itself, which is for its player and the organisers until the reveal."""

    list_display = ["__str__", "event", "status", "handed_in_at"]
    list_select_related = ["event"]
    search_fields = ["player_name", "event__name"]
    fields = ["event", "player_name", "status", "handed_in_at"]

    def has_add_permission(self, request: object) -> bool:
        return False

    def has_change_permission(self, request: object, obj: object = None) -> bool:
        return False
