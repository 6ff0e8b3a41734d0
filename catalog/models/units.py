"""Units, with their models, profiles, weapons and options."""

from django.db import models

from catalog.models.base import Dated, HasStats, Named, Ordered, amount, of_game, unique_in
from catalog.models.vocabulary import Availability, Faction, Rule, StatTable, TrainingLevel, TroopType, Weapon


class Unit(Dated):
    game = of_game("units")
    factions = models.ManyToManyField(Faction, blank=True)
    troop_type = models.ForeignKey(TroopType, models.RESTRICT, null=True, blank=True)
    availability = models.ForeignKey(Availability, models.RESTRICT, null=True, blank=True)
    training = models.ForeignKey(TrainingLevel, models.RESTRICT, null=True, blank=True)
    least_models = models.PositiveIntegerField(default=0)
    most_models = models.PositiveIntegerField(null=True, blank=True)
    text = models.TextField(blank=True)
    background = models.TextField(blank=True)
    rules = models.ManyToManyField(Rule, blank=True)


class UnitModel(Dated):
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="models")
    count = models.PositiveIntegerField(default=1)
    least = models.PositiveIntegerField(default=0)
    most = models.PositiveIntegerField(null=True, blank=True)
    leads = models.BooleanField(default=False)
    text = models.TextField(blank=True)
    traits = models.JSONField(default=list, blank=True)
    rules = models.ManyToManyField(Rule, blank=True)

    class Meta(Dated.Meta):
        constraints = [unique_in("unit")]


class Profile(Ordered, HasStats):
    model = models.ForeignKey(UnitModel, models.CASCADE, related_name="profiles")
    table = models.ForeignKey(StatTable, models.RESTRICT)
    row = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.model}: {self.row or self.table}"


class Carried(Ordered):
    # Deleting a weapon leaves the hole in view, for publishing to point at.
    weapon = models.ForeignKey(Weapon, models.SET_NULL, null=True, related_name="%(class)s_uses")
    faction = models.ForeignKey(Faction, models.RESTRICT, null=True, blank=True)
    mount = models.CharField(max_length=200, blank=True)
    traits = models.JSONField(default=list, blank=True)

    class Meta(Ordered.Meta):
        abstract = True

    def __str__(self) -> str:
        return str(self.weapon or "A deleted weapon")


class ModelWeapon(Carried):
    model = models.ForeignKey(UnitModel, models.CASCADE, related_name="weapons")


class OptionSet(Named):
    game = of_game("option_sets")


class SharedOptions(Ordered):
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="option_sets")
    option_set = models.ForeignKey(OptionSet, models.RESTRICT, related_name="uses")
    model = models.ForeignKey(UnitModel, models.RESTRICT, null=True, blank=True, related_name="option_sets")

    class Meta(Ordered.Meta):
        verbose_name_plural = "shared options"

    def __str__(self) -> str:
        return str(self.option_set)


class Option(Dated):
    # It belongs to one of these two.
    unit = models.ForeignKey(Unit, models.CASCADE, null=True, blank=True, related_name="options")
    option_set = models.ForeignKey(OptionSet, models.CASCADE, null=True, blank=True, related_name="options")
    cost = amount(default=0)
    text = models.TextField(blank=True)
    model = models.ForeignKey(UnitModel, models.RESTRICT, null=True, blank=True, related_name="options")
    per_model = models.BooleanField(default=False)
    most = models.PositiveIntegerField(default=1)
    for_every = models.PositiveIntegerField(null=True, blank=True)
    for_every_of = models.ForeignKey(
        UnitModel, models.RESTRICT, null=True, blank=True, related_name="counted_by"
    )
    most_per_unit = models.PositiveIntegerField(null=True, blank=True)
    most_per_list = models.PositiveIntegerField(null=True, blank=True)
    team = models.PositiveIntegerField(default=1)
    group = models.CharField(max_length=200, blank=True)
    group_most = models.PositiveIntegerField(null=True, blank=True)
    is_default = models.BooleanField(default=False)
    is_version = models.BooleanField(default=False)
    adds_model = models.ForeignKey(UnitModel, models.RESTRICT, null=True, blank=True, related_name="added_by")
    training = models.ForeignKey(TrainingLevel, models.RESTRICT, null=True, blank=True)
    rules = models.ManyToManyField(Rule, blank=True)
    gives_up = models.ManyToManyField(Weapon, blank=True, related_name="given_up_by")
    stat_shifts = models.JSONField(default=dict, blank=True)
    stat_values = models.JSONField(default=dict, blank=True)
    requires = models.ManyToManyField("self", symmetrical=False, blank=True, related_name="required_by")
    excludes = models.ManyToManyField("self", symmetrical=False, blank=True, related_name="excluded_by")

    class Meta(Dated.Meta):
        constraints = [unique_in("unit"), unique_in("option_set")]


class OptionWeapon(Carried):
    option = models.ForeignKey(Option, models.CASCADE, related_name="weapons")
    replaces = models.ForeignKey(Weapon, models.SET_NULL, null=True, blank=True, related_name="replaced_by")


class WeaponChange(Ordered):
    option = models.ForeignKey(Option, models.CASCADE, related_name="weapon_changes")
    weapon = models.ForeignKey(Weapon, models.CASCADE, related_name="changes")
    stat_shifts = models.JSONField(default=dict, blank=True)
    stat_values = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return f"Change to {self.weapon}"
