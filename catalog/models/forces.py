"""What shapes a whole force: heroes, special orders, scenarios, limits, and the gaps in them."""

from django.db import models

from catalog.models.base import Named, Ordered, Priced, Sourced, amount, of_game, unique_in
from catalog.models.units import Unit
from catalog.models.vocabulary import DetachmentType, Faction, Rule, TroopType, Weapon


class HeroType(Priced):
    game = of_game("hero_types")
    cost = amount(default=0)
    text = models.TextField(blank=True)
    factions = models.ManyToManyField(Faction, blank=True)
    troop_types = models.ManyToManyField(TroopType, blank=True)
    stat_shifts = models.JSONField(default=dict, blank=True)
    weapons = models.ManyToManyField(Weapon, blank=True)
    rules = models.ManyToManyField(Rule, blank=True)


class SpecialOrder(Priced):
    game = of_game("special_orders")
    cost = amount(default=0)
    text = models.TextField(blank=True)
    detachment_types = models.ManyToManyField(DetachmentType, blank=True, related_name="special_orders")
    most_per_list = models.PositiveIntegerField(null=True, blank=True)
    weapons = models.ManyToManyField(Weapon, blank=True)
    troop_types = models.ManyToManyField(TroopType, blank=True)
    rules = models.ManyToManyField(Rule, blank=True)
    uses = models.PositiveIntegerField(default=0)
    use_choices = models.JSONField(default=list, blank=True)
    secret_prompt = models.CharField(max_length=200, blank=True)


class Scenario(Sourced):
    game = of_game("scenarios")
    kind = models.CharField(max_length=200, blank=True)
    text = models.TextField(blank=True)
    objective = models.TextField(blank=True)
    scenario_rules = models.JSONField(default=list, blank=True)


class ScenarioRole(Named):
    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="roles")
    text = models.TextField(blank=True)
    free_units = models.ManyToManyField(Unit, blank=True)

    class Meta(Named.Meta):
        constraints = [unique_in("scenario")]


class Limit(Ordered):
    class Scope(models.TextChoices):
        DETACHMENT = "detachment"
        LIST = "list"

    class Measure(models.TextChoices):
        COUNT = "count"
        COST = "cost"
        PERCENT = "percent"

    game = of_game("limits")
    # A category may be a troop type, an availability, a training level, orders or heroes.
    categories = models.JSONField(default=list, blank=True)
    units = models.ManyToManyField(Unit, blank=True)
    scope = models.CharField(max_length=10, choices=Scope, default=Scope.DETACHMENT)
    detachment_types = models.ManyToManyField(DetachmentType, blank=True, related_name="limits")
    factions = models.ManyToManyField(Faction, blank=True, related_name="limits")
    measure = models.CharField(max_length=7, choices=Measure, default=Measure.COUNT)
    least = amount()
    most = amount()
    per = amount()
    per_category = models.CharField(max_length=100, blank=True)
    per_categories = models.JSONField(default=list, blank=True)
    source = models.CharField(max_length=200, blank=True)

    class Meta(Ordered.Meta):
        constraints = [
            models.CheckConstraint(condition=~models.Q(per__lte=0), name="limit_per_is_above_zero")
        ]

    def __str__(self) -> str:
        return f"Limit on {', '.join(self.categories) or 'units'}"


class Alliance(Ordered):
    game = of_game("alliances")
    faction = models.ForeignKey(Faction, models.RESTRICT, related_name="alliances")
    allies = models.ManyToManyField(Faction, blank=True, related_name="allied_in")
    most_detachments = models.PositiveIntegerField(null=True, blank=True)
    most_percent = amount()
    source = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Allies of {self.faction}"


class Gap(Ordered):
    class Kind(models.TextChoices):
        COUNT = "count"
        SLOTS = "slots"
        OTHER = "other"

    game = of_game("gaps")
    slug = models.SlugField("id", max_length=80, allow_unicode=True)
    text = models.TextField()
    kind = models.CharField(max_length=5, choices=Kind, default=Kind.OTHER)
    category = models.CharField(max_length=100, blank=True)
    units = models.ManyToManyField(Unit, blank=True, related_name="gaps")
    source = models.CharField(max_length=200, blank=True)

    class Meta(Ordered.Meta):
        constraints = [unique_in("game")]

    def __str__(self) -> str:
        return self.text
