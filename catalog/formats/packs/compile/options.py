"""A unit's options, with their prices and what ties them together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.kit import at_least
from catalog.formats.packs.compile.library import forbid, has
from catalog.formats.packs.compile.plan import UnitPlan
from catalog.rules import (
    Condition,
    Effect,
    Entry,
    Info,
    Kind,
    Limit,
    Op,
    Query,
    Repeat,
    Within,
    Years,
    all_of,
    by_field,
    literal,
    none_of,
    plain,
)
from catalog.rules import primitives as p


class OptionCompiler(UnitPlan):
    def entries(self, options: Sequence[s.Option]) -> list[Entry]:
        entries = []
        for option in options:
            members = [each for each in options if each.group == option.group]
            if not option.group:
                entries.append(self._option(option))
            elif option is members[0]:
                entries.append(self._one_of(option.group, members))
        return entries

    def _one_of(self, name: str, options: list[s.Option]) -> Entry:
        group_id = f"{self.id}/group:{name}"
        here = Query(p.PARENT, group_id)
        default = next((self.option_id(option.id) for option in options if option.is_default), "")
        limits = [Limit(f"{group_id}/most", True, max(option.most for option in options), here)]
        if default:
            limits.append(Limit(f"{group_id}/least", False, 1, here))
        members = [self._option(option) for option in options]
        return Entry(
            group_id,
            group_id,
            name,
            Kind.GROUP,
            limits=tuple(limits),
            default=default,
            source=self.source,
            load_children=lambda: members,
        )

    def _option(self, option: s.Option) -> Entry:
        library, entry_id = self.library, self.option_id(option.id)
        source = library.source(option, self.unit)
        model = self.models[option.model] if option.model else None
        stands_in = model if model and model.count and not self.is_alone(model) else None
        limits = [
            Limit(f"{entry_id}/most", True, option.most, Query(p.PARENT, entry_id)),
            *self.dated(entry_id, option, inherits=True),
            *self._ties(option, str(source)),
            *self._something_to_swap(option, str(source)),
            *(self.size_limits() if option.adds_model else ()),
            *(self._enough_models(stands_in) if stands_in else self._enough_weapons(option)),
        ]
        each = library.costs(option)
        per_model = [
            Effect(Op.INCREMENT, cost, plain(amount), repeats=(Repeat(Query(p.PARENT, self.extra_models)),))
            for cost, amount in each.items()
            if option.per_model
        ]
        # Extra models can be upgraded too.
        more_to_upgrade = [
            Effect(Op.INCREMENT, limits[-1].id, "1", repeats=(Repeat(Query(p.PARENT, extra)),))
            for extra in (self.extras(stands_in) if stands_in else ())
        ]
        if library.lacks_cost(option):
            limits.append(library.unknown_cost(entry_id, option.name, source))
        adds = self.models[option.adds_model] if option.adds_model else None
        return Entry(
            id=entry_id,
            key=option.id,
            name=option.name,
            kind=Kind.MODEL if stands_in or (adds and not adds.count) else Kind.UPGRADE,
            costs=library.costs(option, sum(each.count for each in self.fixed)) if option.per_model else each,
            cost_unknown=library.lacks_cost(option),
            categories=(self.extra_models,) if adds else (),
            limits=tuple(limits),
            effects=by_field(per_model + more_to_upgrade),
            is_version=option.is_version,
            years=Years(option.in_service, option.until) if option.in_service or option.until else None,
            source=source,
            load_info=lambda: self._option_info(option, stands_in, adds),
        )

    def _option_info(self, option: s.Option, stands_in: s.UnitModel | None, adds: s.UnitModel | None) -> Info:
        library = self.library
        if model := stands_in or (adds if adds and not adds.count else None):
            kit = self.kit(model)
            kit.name = option.name
            kit.take(option, None)
            return kit.info(option.text, option)
        # What an option gives the unit once is its own. What it gives to models is in their kit.
        once = not option.model and not option.per_model
        weapons = [each for each in option.weapons if once and not each.replaces]
        return Info(
            profiles=tuple(replace(library.weapons[each.weapon or ""], mount=each.mount) for each in weapons),
            rules=tuple(library.rules[key] for key in option.rules) if once else (),
            text=option.text,
            readings=library.readings_of(option),
        )

    def _is_taken(self, option: s.Option, beside: s.Option) -> Condition:
        """Two options of one picked model are tied on that model alone."""
        target = self.option_id(option.id)
        on_one_model = option.model and option.model == beside.model and not self.models[option.model].count
        return has(p.PARENT, target) if on_one_model else has(Within(self.id), target, deep=True)

    def _ties(self, option: s.Option, source: str) -> list[Limit]:
        """Requires and excludes."""
        entry_id, name, limits = self.option_id(option.id), literal(option.name), []
        for other in self.unit.options:
            target, taken = self.option_id(other.id), self._is_taken(other, beside=option)
            if other.id in option.requires:
                message = f"{name} requires {literal(other.name)}."
                limits.append(forbid(entry_id, f"requires/{other.id}", none_of(taken), message, source))
            if other.id in option.excludes or option.id in other.excludes:
                first, second = sorted((name, literal(other.name)))
                message = f"{first} and {second} cannot be taken together."
                limit = forbid(entry_id, f"excludes/{other.id}", taken, message, source)
                if option.model == other.model and option.most == other.most == 1:
                    # Both options then carry the same limit, so that one clash is one problem.
                    one, two = sorted((entry_id, target))
                    pair = Query(p.PARENT, one, also=(two,))
                    limit = limit._replace(id=f"{one}/excludes/{two}", value=1, query=pair)
                limits.append(limit)
        return limits

    def _something_to_swap(self, option: s.Option, source: str) -> Iterator[Limit]:
        """A swap that takes nothing away would be a free weapon, or a price paid for nothing."""
        entry_id = self.option_id(option.id)
        for weapon in option.replaced:
            if (lacking := self._is_lacking(option, weapon)) is not None:
                name = literal(self.library.weapons[weapon].name)
                message = f"$holder has no {name} for {literal(option.name)} to replace."
                yield forbid(entry_id, f"lacks/{weapon}", lacking, message, source)

    def _is_lacking(self, option: s.Option, weapon: str) -> Condition | None:
        carriers = self.unit.carriers(option, weapon)
        givers = [self._is_taken(other, beside=option) for other in self.unit.givers(option, weapon)]
        if not carriers:
            return none_of(*givers)
        # The models' own swaps come first, and may leave none for the unit's.
        own = [
            Query(Within(self.id), self.option_id(other.id), deep=True)
            for other in self.unit.options
            if other.model and weapon in other.replaced
        ]
        if option.model or option.adds_model or not own or not all(model.count for model in carriers):
            return None
        extras = [has(Within(self.id), extra) for model in carriers for extra in self.extras(model)]
        copies = sum(model.count for model in carriers)
        return all_of(at_least(own, copies), none_of(*givers, *extras))

    def _enough_weapons(self, option: s.Option) -> Iterator[Limit]:
        """A weapon can be given up only as often as it is carried."""
        for weapon in option.replaced:
            rivals = [
                other
                for other in self.unit.options
                if other.model == option.model and weapon in other.replaced
            ]
            carried = max(
                Counter(model.id for model in self.unit.carriers(option, weapon)).values(), default=1
            )
            is_one_choice = option.group and all(other.group == option.group for other in rivals)
            if (max if is_one_choice else sum)([other.most for other in rivals]) > carried:
                first, *others = (self.option_id(other.id) for other in rivals)
                name = literal(self.library.weapons[weapon].name)
                message = f"$holder swaps its {name} $count times, and has $bound to give up."
                query = Query(p.PARENT, first, also=tuple(others))
                yield Limit(f"{first}/swaps/{weapon}", True, carried, query, message=message)

    def _enough_models(self, model: s.UnitModel) -> list[Limit]:
        """A unit cannot upgrade more models than it has."""
        first, *others = self.stand_ins(model)
        message = f"$holder has $count upgraded models, and only $bound × {literal(model.name)} to upgrade."
        query = Query(p.PARENT, first, also=tuple(others))
        return [Limit(f"{self.model_id(model)}/upgrades", True, model.count, query, message=message)]
