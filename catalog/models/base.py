"""What the models of a game's draft have in common. Their fields mirror those of a pack."""

from typing import Any

from django.db import models

from catalog.models.games import Game


def of_game(related_name: str) -> "models.ForeignKey[Game, Game]":
    return models.ForeignKey(Game, models.CASCADE, related_name=related_name)


def amount(**options: Any) -> "models.DecimalField[Any, Any]":
    return models.DecimalField(max_digits=10, decimal_places=3, null=True, blank=True, **options)


def unique_in(parent: str, field: str = "slug") -> models.UniqueConstraint:
    return models.UniqueConstraint(fields=[parent, field], name=f"%(class)s_{field}_unique_in_{parent}")


class Ordered(models.Model):
    position = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
        ordering = ["position", "pk"]


class Named(Ordered):
    slug = models.SlugField("id", max_length=80, allow_unicode=True)
    name = models.CharField(max_length=120)

    class Meta(Ordered.Meta):
        abstract = True
        constraints = [unique_in("game")]

    def __str__(self) -> str:
        return self.name


class Sourced(Named):
    source = models.CharField(max_length=200, blank=True)
    readings = models.ManyToManyField("catalog.Reading", blank=True)

    class Meta(Named.Meta):
        abstract = True


class Priced(Sourced):
    cost = amount()
    other_costs = models.JSONField(default=dict, blank=True)

    class Meta(Sourced.Meta):
        abstract = True


class Dated(Priced):
    in_service = models.PositiveIntegerField("In Service from", null=True, blank=True)
    until = models.PositiveIntegerField("In Service until", null=True, blank=True)

    class Meta(Priced.Meta):
        abstract = True


class HasStats(models.Model):
    # Each game has its own columns, so values are kept by the column's name.
    stats = models.JSONField(default=dict, blank=True)
    stat_readings = models.JSONField(default=dict, blank=True)

    class Meta:
        abstract = True
