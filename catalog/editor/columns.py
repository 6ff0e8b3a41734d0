"""Values go by the name of their cost, stat column or rule, so they must follow when that changes."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.db.models import Q

from catalog import models
from catalog.formats.packs.renames import retitled
from catalog.models import CostKind, Game, Reading, StatTable
from catalog.rules import Rule
from catalog.write_lock import update_in_steps


def _options(game: Game) -> Any:
    return models.Option.objects.filter(Q(unit__game=game) | Q(option_set__game=game))


def _priced(game: Game) -> list[Any]:
    inside = [models.UnitModel.objects.filter(unit__game=game), _options(game)]
    return [row for rows in (game.units, game.hero_types, game.special_orders, *inside) for row in rows.all()]


def _rekey(rows: Iterable[Any], attributes: list[str], old: str, new: list[str]) -> None:
    rows = list(rows)
    for attribute in attributes:
        changed = []
        for row in rows:
            values = getattr(row, attribute)
            moved = {
                key: value
                for name, value in values.items()
                for key in (new if name.casefold() == old.casefold() else [name])
            }
            if moved != values:
                setattr(row, attribute, moved)
                changed.append(row)
        update_in_steps(changed, [attribute])


def rename_cost(game: Game, old: str, new: str) -> None:
    _rekey(_priced(game), ["other_costs"], old, [new])


def forget_cost(cost: CostKind) -> None:
    """Drops a cost's values. Where it was the first cost, the second takes its place."""
    first, *others = cost.game.costs.all()
    rows = _priced(cost.game)
    if cost != first:
        _rekey(rows, ["other_costs"], cost.name, [])
        return
    for row in rows:
        values = {name.casefold(): value for name, value in row.other_costs.items()}
        row.cost = values.get(others[0].name.casefold(), row.cost and 0) if others else type(row)().cost
    update_in_steps(rows, ["cost"])
    if others:
        _rekey(rows, ["other_costs"], others[0].name, [])


def rename_stat(table: StatTable, old: str, new: str | None) -> None:
    """With no new name, the values go."""
    game, names = table.game, [new] if new else []
    weapons = list(table.weapon_set.all())
    if table == game.tables.filter(for_weapons=True).first():
        weapons += game.weapons.filter(table=None)
    _rekey([*table.profile_set.all(), *weapons], ["stats", "stat_readings"], old, names)
    if table.for_weapons:
        keys = {weapon.pk for weapon in weapons}
        changes = [
            each for each in models.WeaponChange.objects.filter(weapon__game=game) if each.weapon_id in keys
        ]
        _rekey(changes, ["stat_shifts", "stat_values"], old, names)
        return
    # A stat change holds for every table with a column of that name.
    others = models.Stat.objects.filter(table__game=game, table__for_weapons=False).exclude(table=table)
    names += [stat.name for stat in others if stat.name.casefold() == old.casefold()][:1]
    _rekey(_options(game), ["stat_shifts", "stat_values"], old, names)
    _rekey(game.hero_types.all(), ["stat_shifts"], old, names)


def rename_rule(rule: models.Rule) -> None:
    """Traits link to a rule by its name. The rule must not have been saved yet."""
    game = rule.game
    rules = [Rule(slug, name, None) for slug, name in game.rules.values_list("slug", "name")]
    renamed = cache(lambda trait: retitled(trait, rules, {rule.slug: rule.name}))
    kinds: list[Any] = [
        game.weapons.all(),
        models.UnitModel.objects.filter(unit__game=game),
        models.ModelWeapon.objects.filter(model__unit__game=game),
        models.OptionWeapon.objects.filter(option__in=_options(game)),
    ]
    changed = []
    for row in (row for rows in kinds for row in rows):
        if (traits := list(map(renamed, row.traits))) != row.traits:
            row.traits = traits
            changed.append(row)
    update_in_steps(changed, ["traits"])


def forget_reading(reading: Reading) -> None:
    game = reading.game
    rows: list[Any] = [*game.weapons.all(), *models.Profile.objects.filter(table__game=game)]
    rows = [row for row in rows if reading.slug in row.stat_readings.values()]
    for row in rows:
        row.stat_readings = {name: key for name, key in row.stat_readings.items() if key != reading.slug}
    update_in_steps(rows, ["stat_readings"])
