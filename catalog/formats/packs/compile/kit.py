"""What one model has: its profiles, weapons and rules, and how choices change them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.arms import (
    Arms,
    Taking,
    added_by,
    for_faction,
    in_order_of_need,
    shown_when,
)
from catalog.formats.packs.compile.library import Library, has, order_id, stat_id
from catalog.formats.packs.compile.truths import Truth, as_condition, both, either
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
    by_field,
    plain,
)
from catalog.rules import primitives as p

MOST_COPIES = 10  # Rows for a weapon that one option adds again and again. The option shows the full count.


class Kit:
    """With no model, it is what a unit or a team holds in common. `settle` comes after every choice."""

    def __init__(self, library: Library, unit: s.Unit, model: s.UnitModel | None) -> None:
        self.library, self.unit, self.model = library, unit, model
        self.arms = Arms(library, unit, model)
        self.rules: dict[str, list[tuple[Truth, str]]] = defaultdict(list)
        self.effects: list[Effect] = []
        self.weapon_effects: dict[str, list[Effect]] = defaultdict(list)
        self._unit_swaps: list[Taking] = []
        # By the unit's option: for each time that it is taken, whether this model gives up each weapon.
        self.swapped: dict[str, list[dict[str, Truth]]] = {}
        self.learn(model.rules if model else (), True, "")

    def learn(self, rules: Iterable[str], when: Truth, note: str) -> None:
        for key in rules:
            self.rules[key].append((when, note))

    def take(self, option: s.Option, times: Query | None, most: int = 1, is_armed: bool = True) -> None:
        """Applies the model's own option as often as the query finds it picked or, with no query, once."""
        each_time = _each_time(times, most)
        for when in each_time:
            self.arms.give_up(option, when)
            self.arms.gain(enumerate(option.weapons if is_armed else ()), when, option)
        self.learn(option.rules, each_time[0], f"with {option.name}")
        self.effects += _changes(option, option.name, each_time[0], times)
        self.change_weapons(option, times)

    def share(self, option: s.Option, times: Query, most: int) -> None:
        """Applies an option of the whole unit. What it adds goes to each model, or else once to the unit."""
        each_time = _each_time(times, most)
        if option.replaced:
            self._unit_swaps.append(Taking(option, each_time))
        if not option.gives_up:
            if option.per_model == bool(self.model):
                for when in each_time:
                    self.arms.gain(added_by(option), when, option)
                self.learn(option.rules, each_time[0], f"with {option.name}")
            self.effects += _changes(option, option.name, each_time[0], times)
        self.change_weapons(option, times)

    def change_weapons(self, option: s.Option, times: Query | None) -> None:
        for change in option.weapon_changes:
            self.weapon_effects[change.weapon] += _changes(
                change, option.name, _each_time(times, 1)[0], times
            )

    def promote(self, hero: s.HeroType, when: Truth) -> None:
        for weapon in hero.weapons:
            self.arms.gain_if_lacking(weapon, when, f"as {hero.name}")
        self.learn(hero.rules, when, f"as {hero.name}")
        self.effects += _changes(hero, hero.name, when, None)

    def settle(self) -> "Kit":
        for option, each_time in in_order_of_need(self._unit_swaps):
            self.swapped[option.id] = made = [self.arms.swap_for_unit(option, when) for when in each_time]
            # An option that gives up weapons is all or nothing, for each model.
            if option.gives_up and (first := made[0][option.gives_up[0]]) is not False:
                self.learn(option.rules, first, f"with {option.name}")
                self.effects += _changes(option, option.name, first, None)
        for order in self.library.pack.special_orders if self.model else ():
            if self.unit.troop_type in order.troop_types:
                taken, note = has(p.ROSTER, order_id(order.id)), f"with the {order.name} order"
                for weapon in order.weapons:
                    self.arms.gain_if_lacking(weapon, taken, note, is_last=True)
        return self

    def gains_by(self, option: s.Option, time: int, taken: Truth) -> Truth:
        """Whether this model gets anything from an option of the unit, and so pays its share."""
        swaps = self.swapped[option.id][time].values() if option.id in self.swapped else ()
        if option.gives_up:
            return either(*swaps)
        others = [self.arms.has(change.weapon) for change in option.weapon_changes]
        if self.model:
            others += [for_faction(row.faction) for _, row in added_by(option)]
            others.append(bool(option.rules or option.stat_shifts or option.stat_values or option.training))
        return either(*swaps, both(taken, either(*others)))

    def weapons(self) -> list[Profile]:
        return [
            shown_when(copy, shown, self.weapon_effects[copy.profile.id]) for copy, shown in self.arms.final()
        ]

    def weapons_from(self, option: s.Option) -> Iterator[Profile]:
        """Each weapon that the option gives, once however often it is taken."""
        final = [each for each in self.arms.final() if each[0].origin[0] == option.id]
        for origin, copy in {copy.origin: copy for copy, _ in final}.items():
            shown = either(*(shown for each, shown in final if each.origin == origin))
            yield shown_when(copy, shown, self.weapon_effects[copy.profile.id])

    def _rules(self) -> Iterator[Rule]:
        """Each once, however many choices give it."""
        for key, ways in self.rules.items():
            rule, when = self.library.rules[key], either(*(when for when, _ in ways))
            if when is True:
                yield rule
            else:
                effects = by_field([Effect(Op.SET, p.HIDDEN, "false", as_condition(when))])
                yield replace(rule, hidden=True, effects=effects, note="; ".join(note for _, note in ways))

    def info(self, name: str = "", text: str = "", also: s.Sourced | None = None) -> Info:
        library, model = self.library, self.model
        assert model is not None
        name = name or model.name
        profiles = [
            Profile(
                id=f"{model.id}/{index}",
                name=row.row or name,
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
            first = profiles.pop(0) if profiles else Profile(model.id, name, Table("traits", "Profile"), ())
            profiles.insert(0, replace(first, traits=library.traits(model.traits)))
        has_tables = any(not table.for_weapons for table in library.pack.tables)
        unknown = (
            ("profile", *(() if model.weapons else ("weapons",))) if has_tables and not model.profiles else ()
        )
        return Info(
            profiles=(*profiles, *self.weapons()),
            rules=tuple(self._rules()),
            text=" ".join(filter(None, (model.text, text))),
            readings=library.readings_of(model) + (library.readings_of(also) if also else ()),
            unknown=unknown,
        )


def at_least(picks: list[Query], number: int) -> Condition:
    """That these options, all of one holder, are picked so often between them."""
    first, *others = picks
    return Comparison(first._replace(also=tuple(each.target for each in others)), Test.AT_LEAST, number)


def _each_time(times: Query | None, most: int) -> list[Truth]:
    if times is None:
        return [True]
    return [at_least([times], number) for number in range(1, max(min(most, MOST_COPIES), 1) + 1)]


def _changes(
    what: s.Option | s.HeroType | s.WeaponChange, cause: str, taken: Truth, times: Query | None
) -> Iterator[Effect]:
    when, repeats = as_condition(taken), (Repeat(times),) if times else ()
    for name, value in getattr(what, "stat_values", {}).items():
        yield Effect(Op.SET, stat_id(name), value, when, cause=cause)
    for name, change in what.stat_shifts.items():
        yield Effect(Op.SHIFT, stat_id(name), plain(change), when, repeats, cause)
