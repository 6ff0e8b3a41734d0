"""The terms that a game's units are described in."""

from django.db import models

from catalog.formats.packs.schema import SYMBOLS
from catalog.models.base import HasStats, Named, Ordered, Sourced, of_game, unique_in


class CostKind(Ordered):
    game = of_game("costs")
    name = models.CharField(max_length=120)

    class Meta(Ordered.Meta):
        constraints = [unique_in("game", "name")]

    def __str__(self) -> str:
        return self.name


class Faction(Named):
    game = of_game("factions")


class TroopType(Named):
    game = of_game("troop_types")
    symbol = models.CharField(max_length=20, blank=True, choices=[(each, each.title()) for each in SYMBOLS])


class Availability(Named):
    game = of_game("availabilities")

    class Meta(Named.Meta):
        verbose_name_plural = "availabilities"


class TrainingLevel(Named):
    game = of_game("training_levels")


class DetachmentType(Named):
    game = of_game("detachment_types")


class StatTable(Named):
    game = of_game("tables")
    for_weapons = models.BooleanField(default=False)
    note = models.CharField(max_length=200, blank=True)


class Stat(Ordered):
    table = models.ForeignKey(StatTable, models.CASCADE, related_name="stats")
    name = models.CharField(max_length=120)
    tracked = models.BooleanField(default=False)

    class Meta(Ordered.Meta):
        constraints = [unique_in("table", "name")]

    def __str__(self) -> str:
        return self.name


class Reading(Ordered):
    game = of_game("readings")
    slug = models.SlugField("id", max_length=80, allow_unicode=True)
    source_has = models.TextField()
    we_use = models.TextField()
    why = models.TextField()

    class Meta(Ordered.Meta):
        constraints = [unique_in("game")]

    def __str__(self) -> str:
        return self.we_use


class Rule(Sourced):
    game = of_game("rules")
    text = models.TextField(blank=True)
    general = models.BooleanField(default=False)
    tracked = models.BooleanField(default=False)
    see_also = models.ManyToManyField("self", symmetrical=False, blank=True)


class Weapon(Sourced, HasStats):
    game = of_game("weapons")
    table = models.ForeignKey(StatTable, models.RESTRICT, null=True, blank=True)
    traits = models.JSONField(default=list, blank=True)
    rules = models.ManyToManyField(Rule, blank=True)
    remark = models.CharField(max_length=200, blank=True)
