"""A unit, with its models, options and heroes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from catalog.packs import schema as s
from catalog.packs.compile.kit import Kit
from catalog.packs.compile.library import Library, forbid, has, unit_id
from catalog.rules import primitives as p
from catalog.rules.entries import Entry, Kind, Years
from catalog.rules.figures import plain
from catalog.rules.findings import Code, Level
from catalog.rules.info import Info
from catalog.rules.primitives import Condition, Effect, Limit, Op, Query, Repeat, by_field, literal, none_of
from catalog.rules.years import year_limits


class UnitCompiler:
    """A model that comes with the unit is given, and not picked.

    A hero or a one-model option takes the place of one given model: it is a model of its own, and the
    given ones are one fewer. On a picked model, it is an upgrade inside that model. A model that is the
    only one of its kind, such as a sergeant or a tank, keeps its place and takes any number of options.
    """

    def __init__(self, library: Library, unit: s.Unit) -> None:
        self.library, self.pack, self.unit = library, library.pack, unit
        self.id = unit_id(unit.id)
        self.source = library.source(unit)
        self.models = {model.id: model for model in unit.models}
        self.fixed = [model for model in unit.models if model.count]
        self.picked = [model for model in unit.models if not model.count]
        self.heroes = [
            hero
            for hero in self.pack.hero_types
            if not hero.troop_types or unit.troop_type in hero.troop_types
        ]
        # The category of every pick that makes the unit bigger, for options that are paid per model.
        self.extra_models = f"{self.id}/extra"

    def entry(self) -> Entry:
        unit, library = self.unit, self.library
        costs: dict[str, Decimal] = library.costs(unit)
        for model in self.fixed:
            for cost, amount in library.costs(model, model.count).items():
                costs[cost] = costs.get(cost, 0) + amount
        unpriced = library.lacks_cost(unit) and (not unit.models or any(map(library.lacks_cost, self.fixed)))
        training = s.training_category(unit.training) if unit.training else None
        return Entry(
            id=self.id,
            key=unit.id,
            name=unit.name,
            kind=Kind.UNIT,
            costs=costs,
            cost_unknown=unpriced,
            categories=tuple(filter(None, (training, unit.troop_type, unit.availability))),
            primary=unit.troop_type or "",
            limits=(
                *self._unit_years(),
                *([library.unknown_cost(self.id, unit.name, self.source)] if unpriced else []),
                *self._unknown_profiles(self.id, self.fixed),
            ),
            effects=by_field([*library.only_for(unit.name, unit.factions), *self._training_effects()]),
            factions=tuple(unit.factions),
            years=self._years(),
            source=self.source,
            load_children=self._children,
            load_info=self._info,
        )

    def free_entry(self, when: Condition) -> Entry:
        """The unit at its smallest, as a scenario gives it."""
        models = [replace(self._given(model), given=model.count or model.least) for model in self.unit.models]
        return replace(
            self.entry(),
            costs={},
            cost_unknown=False,
            limits=(),
            effects=by_field([Effect(Op.INCREMENT, p.GIVEN, "1", when)]),
            load_children=lambda: [model for model in models if model.given],
        )

    def _info(self) -> Info:
        unit = self.unit
        return Info(
            rules=tuple(self.library.rules[key] for key in unit.rules),
            text=unit.text,
            background=unit.background,
            readings=self.library.readings_of(unit),
            unknown=() if unit.models else ("profile",),
        )

    def _children(self) -> list[Entry]:
        children = [self._given(model) for model in self.fixed]
        if self.picked:
            children.append(self._model_group())
        own = [option for option in self.unit.options if not option.model or self.models[option.model].count]
        children += self._grouped(own)
        if self.fixed and self.heroes:
            children.append(self._hero_group([self._hero(hero, self.fixed[0]) for hero in self.heroes]))
        return children

    # Years and gaps

    def _years(self) -> Years | None:
        if not self.pack.has_years:
            return None
        known = [model.in_service for model in self.fixed if model.in_service]
        first = min((model.in_service for model in self.picked if model.in_service), default=None)
        return Years(self.unit.in_service or max(known, default=first), self.unit.until)

    def _unit_years(self) -> list[Limit]:
        unit = self.unit
        if not self.pack.has_years:
            return []
        limits = []
        if unit.in_service or unit.until or not unit.models or not all(m.in_service for m in self.fixed):
            limits += year_limits(self.id, unit.name, Years(unit.in_service, unit.until), str(self.source))
        for model in self.fixed:
            if model.in_service or model.until:
                own = self._dated(self.id, model, inherits=True)
                limits += [limit._replace(id=f"{limit.id}/{model.id}") for limit in own]
        return limits

    def _dated(self, entry_id: str, item: s.UnitModel | s.Option, inherits: bool) -> list[Limit]:
        """With `inherits`, an item that gives no first year has none of its own to be unknown."""
        if not self.pack.has_years:
            return []
        source = str(self.library.source(item, self.unit))
        limits = year_limits(entry_id, item.name, Years(item.in_service, item.until), source)
        return [limit for limit in limits if not (inherits and limit.code is Code.UNKNOWN_YEAR)]

    def _unknown_profiles(self, entry_id: str, models: Iterable[s.UnitModel]) -> list[Limit]:
        if all(table.for_weapons for table in self.pack.tables):
            return []
        return [
            forbid(
                entry_id,
                f"profile/{model.id}",
                None,
                f"The profile of the {literal(model.name)} is not in the source.",
                str(self.library.source(model, self.unit)),
            )._replace(level=Level.NOTE, code=Code.UNKNOWN_PROFILE)
            for model in models
            if not model.profiles
        ]

    # Models

    def _model_id(self, model: s.UnitModel) -> str:
        return f"{self.id}/model:{model.id}"

    def _option_id(self, option: str) -> str:
        return f"{self.id}/option:{option}"

    def _hero_id(self, hero: s.HeroType) -> str:
        return f"hero:{hero.id}"

    def _kit(self, model: s.UnitModel) -> Kit:
        """The model's kit, as the options of the whole unit change it."""
        kit = Kit(self.library, self.unit, model)
        for option in self.unit.options:
            is_own = option.model == model.id and self._is_alone(model)
            if is_own or not (option.model or option.adds_model):
                kit.take(option, Query(self.id, self._option_id(option.id)))
        return kit

    def _is_alone(self, model: s.UnitModel) -> bool:
        return model.count == 1 and not self._extras(model)

    def _renamings(self, model: s.UnitModel, scope: str) -> list[Effect]:
        versions = [each for each in self.unit.options if each.model == model.id and each.is_version]
        return [Effect(Op.SET, p.NAME, each.name, has(scope, self._option_id(each.id))) for each in versions]

    def _stand_ins(self, model: s.UnitModel) -> list[str]:
        """The picks that each take the place of one of these given models."""
        options = [self._option_id(option.id) for option in self.unit.options if option.model == model.id]
        heroes = [self._hero_id(hero) for hero in self.heroes] if self.fixed[:1] == [model] else []
        return heroes if self._is_alone(model) else options + heroes

    def _extras(self, model: s.UnitModel) -> list[str]:
        return [self._option_id(option.id) for option in self.unit.options if option.adds_model == model.id]

    def _given(self, model: s.UnitModel) -> Entry:
        effects = [
            Effect(op, p.GIVEN, "1", repeats=(Repeat(Query(p.PARENT, target)),))
            for op, targets in ((Op.DECREMENT, self._stand_ins(model)), (Op.INCREMENT, self._extras(model)))
            for target in targets
        ]
        if self._is_alone(model):
            effects += self._renamings(model, p.PARENT)
        return Entry(
            id=self._model_id(model),
            key=model.id,
            name=model.name,
            kind=Kind.MODEL,
            given=model.count,
            leads=model.leads,
            effects=by_field(effects),
            source=self.library.source(model, self.unit),
            load_info=lambda: self._kit(model).info(),
        )

    def _size_limits(self) -> list[Limit]:
        """The fewest and the most models, however they are added."""
        unit, group_id = self.unit, f"{self.id}/models"
        has_extras = any(option.adds_model for option in unit.options)
        here, source = Query(p.PARENT, self.extra_models if has_extras else group_id), str(self.source)
        given = sum(model.count for model in self.fixed)
        more = "more " if given else ""
        limits = []
        # Where the models' own minimums make up the unit's, one missing model is one problem.
        if unit.least_models - given > sum(model.least for model in self.picked):
            message = f"$holder needs at least $bound {more}models, and has $count."
            limits.append(
                Limit(f"{group_id}/least", False, unit.least_models - given, here, None, message=message)
            )
        if unit.most_models is not None:
            message = f"$holder has $count {more}models, and the most allowed is $bound."
            limits.append(
                Limit(f"{group_id}/most", True, max(unit.most_models - given, 0), here, message=message)
            )
        return [limit._replace(source=source) for limit in limits]

    def _model_group(self) -> Entry:
        group_id = f"{self.id}/models"
        models = [self._picked(model) for model in self.picked]
        return Entry(
            id=group_id,
            key=group_id,
            name="Models",
            kind=Kind.GROUP,
            limits=tuple(self._size_limits()),
            default=models[0].id,
            load_children=lambda: models,
        )

    def _picked(self, model: s.UnitModel) -> Entry:
        library, entry_id, name = self.library, self._model_id(model), literal(model.name)
        source = library.source(model, self.unit)
        here = Query(p.PARENT, entry_id)
        limits = [
            *self._dated(entry_id, model, bool(self.unit.in_service)),
            *self._unknown_profiles(entry_id, [model]),
        ]
        if model.least:
            message = f"$holder needs its leader: one {name}." if model.leads and model.least == 1 else ""
            limits.append(Limit(f"{entry_id}/least", False, model.least, here, message=message))
        if model.most is not None:
            limits.append(Limit(f"{entry_id}/most", True, model.most, here))
        if library.lacks_cost(model):
            limits.append(library.unknown_cost(entry_id, model.name, source))
        options = [option for option in self.unit.options if option.model == model.id]
        heroes = [] if self.fixed else self.heroes

        def info() -> Info:
            kit = self._kit(model)
            for option in options:
                kit.take(option, Query(p.SELF, self._option_id(option.id)))
            for hero in heroes:
                kit.promote(hero, has(p.SELF, self._hero_id(hero)))
            return kit.info()

        inner_heroes = [self._hero_group([self._hero(hero, None) for hero in heroes])] if heroes else []
        return Entry(
            id=entry_id,
            key=model.id,
            name=model.name,
            kind=Kind.MODEL,
            costs=library.costs(model),
            cost_unknown=library.lacks_cost(model),
            categories=(self.extra_models,),
            limits=tuple(limits),
            effects=by_field(self._renamings(model, p.SELF)),
            leads=model.leads,
            is_version=True,
            years=Years(model.in_service or self.unit.in_service, model.until)
            if self.pack.has_years
            else None,
            source=source,
            load_children=lambda: [*self._grouped(options), *inner_heroes],
            load_info=info,
        )

    # Options

    def _grouped(self, options: Sequence[s.Option]) -> list[Entry]:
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
        default = next((self._option_id(option.id) for option in options if option.is_default), "")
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
        library, entry_id = self.library, self._option_id(option.id)
        source = library.source(option, self.unit)
        model = self.models[option.model] if option.model else None
        stands_in = model if model and model.count and not self._is_alone(model) else None
        limits = [
            Limit(f"{entry_id}/most", True, option.most, Query(p.PARENT, entry_id)),
            *self._dated(entry_id, option, inherits=True),
            *self._ties(option, str(source)),
            *(self._size_limits() if option.adds_model else ()),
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
            for extra in (self._extras(stands_in) if stands_in else ())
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
            kit = self._kit(model)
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

    def _ties(self, option: s.Option, source: str) -> list[Limit]:
        """Requires and excludes. Two options of one picked model are tied on that model alone."""
        entry_id, name, limits = self._option_id(option.id), literal(option.name), []
        for other in self.unit.options:
            on_one_model = (
                option.model and option.model == other.model and not self.models[option.model].count
            )
            target = self._option_id(other.id)
            taken = has(p.PARENT, target) if on_one_model else has(self.id, target, deep=True)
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

    def _enough_weapons(self, option: s.Option) -> Iterator[Limit]:
        """A weapon can be given up only as often as it is carried."""
        holders = [model for model in self.unit.models if option.model in (None, model.id)]
        for weapon in dict.fromkeys(each.replaces for each in option.weapons if each.replaces):
            rivals = [
                other
                for other in self.unit.options
                if other.model == option.model and any(each.replaces == weapon for each in other.weapons)
            ]
            carried = max([1, *(sum(each.weapon == weapon for each in model.weapons) for model in holders)])
            is_one_choice = option.group and all(other.group == option.group for other in rivals)
            if (max if is_one_choice else sum)([other.most for other in rivals]) > carried:
                first, *others = (self._option_id(other.id) for other in rivals)
                name = literal(self.library.weapons[weapon].name)
                message = f"$holder swaps its {name} $count times, and has $bound to give up."
                query = Query(p.PARENT, first, also=tuple(others))
                yield Limit(f"{first}/swaps/{weapon}", True, carried, query, message=message)

    def _enough_models(self, model: s.UnitModel) -> list[Limit]:
        """A unit cannot upgrade more models than it has."""
        first, *others = self._stand_ins(model)
        message = f"$holder has $count upgraded models, and only $bound × {literal(model.name)} to upgrade."
        query = Query(p.PARENT, first, also=tuple(others))
        return [Limit(f"{self._model_id(model)}/upgrades", True, model.count, query, message=message)]

    def _training_effects(self) -> list[Effect]:
        effects = []
        for option in self.unit.options:
            if option.training:
                taken = has(p.SELF, self._option_id(option.id), deep=True)
                for level in self.pack.training_levels:
                    op = Op.ADD if level.id == option.training else Op.REMOVE
                    effects.append(Effect(op, p.CATEGORY, s.training_category(level.id), taken))
        return effects

    # Heroes

    def _hero_group(self, heroes: list[Entry]) -> Entry:
        group_id = f"{self.id}/heroes"
        message = "$holder has $count heroes, and a unit may have one."
        limit = Limit(f"{group_id}/most", True, 1, Query(self.id, group_id, deep=True), message=message)
        return Entry(
            group_id,
            group_id,
            "Make a model a hero",
            Kind.GROUP,
            limits=(limit,),
            source=heroes[0].source,
            load_children=lambda: heroes,
        )

    def _hero(self, hero: s.HeroType, stands_in: s.UnitModel | None) -> Entry:
        library, entry_id = self.library, self._hero_id(hero)

        def info() -> Info:
            if stands_in is None:
                return Info(text=hero.text, readings=library.readings_of(hero))
            kit = self._kit(stands_in)
            kit.name = hero.name
            kit.promote(hero, None)
            return kit.info(hero.text, hero)

        unpriced = library.lacks_cost(hero)
        return Entry(
            id=entry_id,
            key=hero.id,
            name=hero.name,
            kind=Kind.MODEL if stands_in else Kind.UPGRADE,
            costs=library.costs(hero),
            cost_unknown=unpriced,
            categories=(s.HEROES,),
            limits=(library.unknown_cost(entry_id, hero.name, library.source(hero)),) if unpriced else (),
            effects=by_field(library.only_for(hero.name, hero.factions)),
            source=library.source(hero),
            load_info=info,
        )
