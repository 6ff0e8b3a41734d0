"""The draft's models in Django's admin. A change reaches players when its game is published."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django_tasks_db.models import DBTaskResult

from catalog import models
from catalog.formats.bad_input import BadInputError
from catalog.games.publishing import publish_draft


def inline(of: type[Model], parent: str) -> Any:
    options = {"model": of, "fk_name": parent, "extra": 0, "show_change_link": True}
    return type(f"{of.__name__}Inline", (admin.StackedInline,), options)


@admin.register(models.Game)
class GameAdmin(admin.ModelAdmin[models.Game]):
    list_display = ["name", "slug", "origin", "visibility", "current"]
    list_filter = ["origin", "visibility"]
    search_fields = ["name", "slug"]
    raw_id_fields = ["owner", "copy_of"]
    actions = ["publish"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[models.Game]:
        return super().get_queryset(request).filter(loose_since=None)

    @admin.action(description="Publish the drafts of the selected games", permissions=["change"])
    def publish(self, request: HttpRequest, games: QuerySet[models.Game]) -> None:
        for game in games.exclude(origin=models.Game.Origin.BATTLESCRIBE):
            try:
                self.message_user(request, f"{game} is at revision {publish_draft(game)}.")
            except BadInputError as error:
                self.message_user(request, str(error), messages.ERROR)


@admin.register(models.Revision)
class RevisionAdmin(admin.ModelAdmin[models.Revision]):
    list_display = ["__str__", "game", "format", "published_at"]
    list_filter = ["format"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: models.Revision | None = None) -> bool:
        return False


@admin.register(
    models.Alliance,
    models.Availability,
    models.CostKind,
    models.DetachmentType,
    models.Faction,
    models.Gap,
    models.HeroType,
    models.Limit,
    models.Reading,
    models.Rule,
    models.SpecialOrder,
    models.TrainingLevel,
    models.TroopType,
    models.Weapon,
)
class PartAdmin(admin.ModelAdmin[Any]):
    list_display = ["__str__", "game"]
    list_filter = ["game"]


@admin.register(models.StatTable)
class StatTableAdmin(PartAdmin):
    inlines = [inline(models.Stat, "table")]


@admin.register(models.Scenario)
class ScenarioAdmin(PartAdmin):
    inlines = [inline(models.ScenarioRole, "scenario")]


@admin.register(models.OptionSet)
class OptionSetAdmin(PartAdmin):
    inlines = [inline(models.Option, "option_set")]


@admin.register(models.Unit)
class UnitAdmin(PartAdmin):
    list_display = ["name", "game", "troop_type", "cost"]
    search_fields = ["name"]
    inlines = [
        inline(models.UnitModel, "unit"),
        inline(models.Option, "unit"),
        inline(models.SharedOptions, "unit"),
    ]


@admin.register(models.UnitModel)
class UnitModelAdmin(admin.ModelAdmin[models.UnitModel]):
    list_display = ["name", "unit", "cost", "in_service"]
    inlines = [inline(models.Profile, "model"), inline(models.ModelWeapon, "model")]


@admin.register(models.Option)
class OptionAdmin(admin.ModelAdmin[models.Option]):
    list_display = ["name", "unit", "cost"]
    inlines = [inline(models.OptionWeapon, "option"), inline(models.WeaponChange, "option")]


admin.site.register(
    [
        models.Profile,
        models.ModelWeapon,
        models.OptionWeapon,
        models.ScenarioRole,
        models.SharedOptions,
        models.Stat,
        models.WeaponChange,
    ]
)


# A task says no more than the id of its job.
admin.site.unregister(DBTaskResult)
