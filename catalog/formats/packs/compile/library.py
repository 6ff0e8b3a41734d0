"""A pack's shared parts, ready for its units to draw on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from catalog.formats.packs import schema as s
from catalog.rules import (
    Code,
    Columns,
    Comparison,
    Condition,
    Effect,
    Level,
    Limit,
    Op,
    Profile,
    Query,
    Reading,
    Rule,
    Scope,
    Source,
    Stat,
    Table,
    Test,
    Trait,
    any_of,
    find_trait,
    literal,
    none_of,
)
from catalog.rules import primitives as p

_MOST_USUAL_ROWS = 6
_PLAIN_WEAPONS = Columns(Table("weapon", "Weapon", for_weapons=True), ())


def faction_id(slug: str) -> str:
    # A pack's ids are unique within their kind only, and the engine's are unique outright.
    return f"faction:{slug}"


def force_id(slug: str) -> str:
    return f"force:{slug}"


def unit_id(slug: str) -> str:
    return f"unit:{slug}"


def order_id(slug: str) -> str:
    return f"order:{slug}"


def stat_id(name: str) -> str:
    return f"stat:{name.casefold()}"


def has(scope: Scope, target: str, deep: bool = False) -> Condition:
    return Comparison(Query(scope, target, deep=deep, child_forces=True), Test.AT_LEAST, 1)


def force_is(*ids: str) -> Condition:
    return any_of(*(Comparison(Query(p.FORCE, each), Test.IS) for each in ids))


def forbid(entry_id: str, rule: str, when: Condition | None, message: str, source: str) -> Limit:
    query = Query(p.PARENT, entry_id)
    return Limit(
        f"{entry_id}/{rule}", True, 0, query, when, Level.PROBLEM, Code.NOT_ELIGIBLE, message, source
    )


def _usual_rows(pack: s.Pack, table: s.StatTable) -> tuple[str, ...]:
    profiles = (profile for unit in pack.units for model in unit.models for profile in model.profiles)
    rows = Counter(profile.row for profile in profiles if profile.row and profile.table == table.id)
    return tuple(row for row, _ in rows.most_common(_MOST_USUAL_ROWS))


class Library:
    def __init__(self, pack: s.Pack) -> None:
        self.pack = pack
        self.readings = {
            each.id: Reading(each.id, each.source_has, each.we_use, each.why) for each in pack.readings
        }
        self.columns = {
            table.id: Columns(
                Table(table.id, table.name, table.for_weapons, table.note, _usual_rows(pack, table), place),
                tuple(
                    Stat(stat_id(stat.name), stat.name, None, tracked=stat.tracked) for stat in table.stats
                ),
            )
            for place, table in enumerate(pack.tables)
        }
        self.rules = self._rules()
        self._traits: dict[str, Trait] = {}
        self.weapons = {weapon.id: self._weapon(weapon) for weapon in pack.weapons}
        self.faction_names = {faction.id: faction.name for faction in pack.factions}
        self.most_per_list: dict[str, int] = {}
        owners: list[s.OptionSet | s.Unit] = [*pack.option_sets, *pack.units]
        for option in (each for owner in owners for each in owner.options):
            if (most := option.most_per_list) is not None:
                self.most_per_list[option.id] = min(most, self.most_per_list.get(option.id, most))

    def source(self, *items: s.Sourced | s.Limit | s.Gap | s.Alliance) -> Source:
        return Source(next((item.source for item in items if item.source), self.pack.source))

    def readings_of(self, item: s.Sourced) -> tuple[Reading, ...]:
        return tuple(self.readings[key] for key in item.readings)

    def traits(self, texts: Iterable[str]) -> tuple[Trait, ...]:
        for text in texts:
            if text not in self._traits:
                self._traits[text] = find_trait(text, self.rules.values())
        return tuple(self._traits[text] for text in texts)

    def costs(self, item: s.Priced, times: int = 1) -> dict[str, Decimal]:
        others = {name.casefold(): amount for name, amount in item.other_costs.items()}
        amounts = [item.cost, *(others.get(cost.name.casefold()) for cost in self.pack.costs[1:])]
        pairs = zip(self.cost_ids, amounts, strict=False)
        return {cost: amount * times for cost, amount in pairs if amount is not None}

    @property
    def cost_ids(self) -> list[str]:
        return [f"cost:{cost.name.casefold()}" for cost in self.pack.costs]

    def lacks_cost(self, item: s.Priced) -> bool:
        return bool(self.pack.costs) and item.cost is None

    def unknown_cost(self, entry_id: str, name: str, source: Source) -> Limit:
        message = f"The cost of {literal(name)} is not in the source, so the total omits it."
        limit = forbid(entry_id, "cost", None, message, str(source))
        return limit._replace(level=Level.UNCHECKED, code=Code.UNKNOWN_COST)

    def only_for(self, name: str, factions: list[str]) -> list[Effect]:
        if not factions or set(factions) == set(self.faction_names):
            return []
        names = ", ".join(self.faction_names[key] for key in factions)
        outside = none_of(force_is(*map(faction_id, factions)))
        return [Effect(Op.SET, p.HIDDEN, "true", outside, cause=f"{name} is only for: {names}.")]

    def stats(self, item: s.Stats, columns: Columns) -> tuple[Stat, ...]:
        values = {name.casefold(): value for name, value in item.stats.items()}
        readings = {name.casefold(): self.readings[key] for name, key in item.stat_readings.items()}
        return tuple(
            replace(
                stat,
                value=values.get(stat.name.casefold()) or None,
                reading=readings.get(stat.name.casefold()),
            )
            for stat in columns.stats
        )

    def _rules(self) -> dict[str, Rule]:
        see_also = {rule.id: rule.see_also for rule in self.pack.rules}
        bare = {
            rule.id: Rule(
                rule.id, rule.name, rule.text or None, self.source(rule), self.readings_of(rule), rule.tracked
            )
            for rule in self.pack.rules
        }

        def reached(start: str) -> tuple[Rule, ...]:
            keys = [start]
            for key in keys:
                keys += [other for other in see_also[key] if other not in keys]
            return tuple(bare[key] for key in keys[1:])

        return {key: replace(rule, related=reached(key)) for key, rule in bare.items()}

    def _weapon(self, weapon: s.Weapon) -> Profile:
        tables = (each for each in self.columns.values() if each.table.for_weapons)
        columns = next((each for each in tables if weapon.table in (None, each.table.id)), _PLAIN_WEAPONS)
        return Profile(
            id=weapon.id,
            name=weapon.name,
            table=columns.table,
            stats=self.stats(weapon, columns),
            traits=self.traits(weapon.traits),
            source=self.source(weapon),
            readings=self.readings_of(weapon),
            rules=tuple(self.rules[key] for key in weapon.rules),
            remark=weapon.remark,
        )
