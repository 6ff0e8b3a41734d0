"""What one model has: its profiles, weapons and rules, and how choices change them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.library import Library, faction_id, force_is, has, order_id, stat_id
from catalog.rules import (
    Comparison,
    Condition,
    Effect,
    Info,
    Op,
    Profile,
    Query,
    Repeat,
    Rule,
    Table,
    Test,
    all_of,
    any_of,
    by_field,
    none_of,
    plain,
)
from catalog.rules import primitives as p

Item = TypeVar("Item", Profile, Rule)
_MOST_COPIES = 10  # Rows for a weapon that one option adds again and again. The option shows the full count.


@dataclass
class _Held(Generic[Item]):
    """One weapon or rule, however many choices give it, so that a model never has it twice."""

    item: Item
    always: bool = False
    gained: list[Condition] = field(default_factory=list)
    lost: list[Condition] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def gain(self, when: Condition | None, note: str) -> None:
        if when is None:
            self.always = True
        else:
            self.gained.append(when)
            self.notes.append(note)

    def compiled(self) -> Item:
        effects = [] if self.always else [Effect(Op.SET, p.HIDDEN, "false", any_of(*self.gained))]
        effects += [Effect(Op.SET, p.HIDDEN, "true", when) for when in self.lost]
        note = "" if self.always else "; ".join(self.notes)
        return replace(self.item, hidden=not self.always, effects=by_field(effects), note=note)


class Kit:
    def __init__(self, library: Library, unit: s.Unit, model: s.UnitModel) -> None:
        self.library, self.unit, self.model = library, unit, model
        self.weapons: dict[tuple[str, str], _Held[Profile]] = {}
        self.rules: dict[str, _Held[Rule]] = {}
        self.effects: list[Effect] = []
        # By the weapon given up: the queries that count its swaps. None is a swap that is always made.
        self.own_swaps: dict[str, list[Query | None]] = {}
        self.unit_swaps: dict[str, list[Query]] = {}
        self.offered: list[tuple[s.OptionWeapon, Condition | None, str]] = []
        self.name = model.name
        for carried in model.weapons:
            self.carry(carried, None, "", again=True)
        self.learn(model.rules, None, "")

    def carry(self, carried: s.ModelWeapon, when: Condition | None, note: str, again: bool = False) -> None:
        """With `again`, a weapon that the model already has is a second one, as with twin machine guns."""
        if carried.faction:
            in_faction = force_is(faction_id(carried.faction))
            when = all_of(when, in_faction) if when else in_faction
            note = ", ".join(filter(None, (note, self.library.faction_names[carried.faction])))
        weapon = self.library.weapons[carried.weapon or ""]
        weapon = replace(
            weapon, mount=carried.mount, traits=weapon.traits + self.library.traits(carried.traits)
        )
        key = (weapon.id, carried.mount)
        while again and key in self.weapons and (self.weapons[key].always or not carried.faction):
            key = (key[0], f"{key[1]}+")
        self.weapons.setdefault(key, _Held(weapon)).gain(when, note)

    def learn(self, rules: Iterable[str], when: Condition | None, note: str) -> None:
        for key in rules:
            self.rules.setdefault(key, _Held(self.library.rules[key])).gain(when, note)

    def take(self, option: s.Option, times: Query | None) -> None:
        """Applies an option as often as the query finds it picked or, with no query, once."""
        note = f"with {option.name}"
        arms = bool(option.model or option.adds_model or option.per_model)
        for change in option.weapons:
            if change.replaces and not (option.model or option.adds_model):
                assert times is not None
                self.unit_swaps.setdefault(change.replaces, []).append(times)
                self.offered += [(change, when, note) for when in _each_time(option, times)]
            elif arms:
                if change.replaces:
                    self.own_swaps.setdefault(change.replaces, []).append(times)
                for when in _each_time(option, times):
                    self.carry(change, when, note, again=True)
        taken = at_least([times], 1) if times else None
        if arms:
            self.learn(option.rules, taken, note)
        for name, value in option.stat_values.items():
            self.effects.append(Effect(Op.SET, stat_id(name), value, taken, cause=option.name))
        self.shift(option, taken, (Repeat(times),) if times else ())

    def _copies(self, weapon: str) -> list[tuple[str, str]]:
        return [key for key in self.weapons if key[0] == weapon]

    def _give_up(self, weapon: str, copies: int) -> int:
        """Returns how many of the copies the model did not have."""
        held = self._copies(weapon)[:copies]
        for key in held:
            del self.weapons[key]
        return copies - len(held)

    def _settle_swaps(self) -> None:
        """A model's own swaps come first. The unit's reach only a model that still has the weapon."""
        owed = {weapon: self._give_up(weapon, swaps.count(None)) for weapon, swaps in self.own_swaps.items()}
        own = {weapon: [each for each in swaps if each] for weapon, swaps in self.own_swaps.items()}
        for change, when, note in self.offered:
            if copies := len(self._copies(change.replaces or "")):
                if when and (picked := own.get(change.replaces or "")):
                    when = all_of(when, none_of(at_least(picked, copies)))
                self.carry(change, when, note, again=True)
        for weapon, copies in owed.items():
            self._give_up(weapon, copies)  # One that it has only by the unit's swap.
        # Of twin weapons, the model gives up the first and the unit the last.
        for step, kind in ((1, own), (-1, self.unit_swaps)):
            for weapon, picked in kind.items():
                for number, key in enumerate(self._copies(weapon)[::step] if picked else (), 1):
                    self.weapons[key].lost.append(at_least(picked, number))

    def promote(self, hero: s.HeroType, when: Condition | None) -> None:
        for weapon in hero.weapons:
            self.carry(s.ModelWeapon(weapon=weapon), when, f"as {hero.name}")
        self.learn(hero.rules, when, f"as {hero.name}")
        self.shift(hero, when, ())

    def shift(
        self, cause: s.Option | s.HeroType, when: Condition | None, repeats: tuple[Repeat, ...]
    ) -> None:
        for name, change in cause.stat_shifts.items():
            self.effects.append(Effect(Op.SHIFT, stat_id(name), plain(change), when, repeats, cause.name))

    def follow_orders(self) -> None:
        for order in self.library.pack.special_orders:
            if self.unit.troop_type in order.troop_types:
                taken = has(p.ROSTER, order_id(order.id))
                for weapon in order.weapons:
                    self.carry(s.ModelWeapon(weapon=weapon), taken, f"with the {order.name} order")

    def info(self, text: str = "", also: s.Sourced | None = None) -> Info:
        library, model = self.library, self.model
        self._settle_swaps()
        self.follow_orders()
        profiles = [
            Profile(
                id=f"{model.id}/{index}",
                name=row.row or self.name,
                table=library.columns[row.table].table,
                stats=library.stats(row, library.columns[row.table]),
                source=library.source(model, self.unit),
                effects=by_field(self.effects),
                row=row.row,
                names_its_holder=not row.row,
            )
            for index, row in enumerate(model.profiles)
        ]
        if model.traits:
            first = (
                profiles.pop(0) if profiles else Profile(model.id, self.name, Table("traits", "Profile"), ())
            )
            profiles.insert(0, replace(first, traits=library.traits(model.traits)))
        has_tables = any(not table.for_weapons for table in library.pack.tables)
        unknown = (
            ("profile", *(() if model.weapons else ("weapons",))) if has_tables and not model.profiles else ()
        )
        return Info(
            profiles=(*profiles, *(held.compiled() for held in self.weapons.values())),
            rules=tuple(held.compiled() for held in self.rules.values()),
            text=" ".join(filter(None, (model.text, text))),
            readings=library.readings_of(model) + (library.readings_of(also) if also else ()),
            unknown=unknown,
        )


def at_least(picks: list[Query], number: int) -> Condition:
    """That these options, all of one holder, are picked so often between them."""
    first, *others = picks
    return Comparison(first._replace(also=tuple(each.target for each in others)), Test.AT_LEAST, number)


def _each_time(option: s.Option, times: Query | None) -> list[Condition | None]:
    if times is None:
        return [None]
    return [at_least([times], number) for number in range(1, min(option.most, _MOST_COPIES) + 1)]
