"""A unit and its models."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.heroes import HeroCompiler
from catalog.formats.packs.compile.library import forbid, has
from catalog.formats.packs.compile.options import OptionCompiler
from catalog.formats.packs.compile.plan import Figure, UnitPlan
from catalog.rules import (
    Code,
    Condition,
    Effect,
    Entry,
    Info,
    Kind,
    Level,
    Limit,
    Op,
    Query,
    Repeat,
    Years,
    by_field,
    literal,
    plain,
    year_limits,
)
from catalog.rules import primitives as p


class UnitCompiler(UnitPlan):
    @cached_property
    def _options(self) -> OptionCompiler:
        return OptionCompiler(self.library, self.unit)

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
                *self._unknown_type(),
                *self._unknown_profiles(self.id, self.fixed),
            ),
            effects=by_field(
                [
                    *library.only_for(unit.name, unit.factions),
                    *self._training_effects(),
                    *(effect for model in self.fixed for effect in self._default_prices(model)),
                ]
            ),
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
        children += self._options.entries(own)
        if self.fixed and self.heroes:
            children.append(HeroCompiler(self.library, self.unit).group(self.fixed[0]))
        return children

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
                own = self.dated(self.id, model, inherits=True)
                limits += [limit._replace(id=f"{limit.id}/{model.id}") for limit in own]
        return limits

    def _unknown_type(self) -> list[Limit]:
        if self.unit.troop_type or not self.pack.goes_by_troop_type:
            return []
        what = literal(f"{self.pack.type_word} of {self.unit.name}")
        message = f"The {what} is not in the source, so no limit on a type counts it."
        limit = forbid(self.id, "type", None, message, str(self.source))
        return [limit._replace(level=Level.UNCHECKED, code=Code.UNKNOWN_RULE)]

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

    def _given(self, model: s.UnitModel) -> Entry:
        effects = [
            Effect(Op.INCREMENT, p.GIVEN, str(change), repeats=(Repeat(Query(p.PARENT, target)),))
            for target, change in self.given_changes(model)
        ]
        if self.is_alone(model):
            effects += self._options.renamings(model, p.PARENT)
        return Entry(
            id=self.model_id(model),
            key=model.id,
            name=model.name,
            kind=Kind.MODEL,
            given=model.count,
            leads=model.leads,
            effects=by_field(effects),
            source=self.library.source(model, self.unit),
            load_info=lambda: self._options.kit(Figure(model)).info(),
        )

    def _model_group(self) -> Entry:
        group_id = f"{self.id}/models"
        models = [self._picked(model) for model in self.picked]
        return Entry(
            id=group_id,
            key=group_id,
            name="Models",
            kind=Kind.GROUP,
            limits=tuple(self.size_limits()),
            default=models[0].id,
            load_children=lambda: models,
        )

    def _picked(self, model: s.UnitModel) -> Entry:
        library, entry_id, name = self.library, self.model_id(model), literal(model.name)
        source = library.source(model, self.unit)
        here = Query(p.PARENT, entry_id)
        limits = [
            *self.dated(entry_id, model, bool(self.unit.in_service)),
            *self._unknown_profiles(entry_id, [model]),
        ]
        if model.least:
            message = f"$holder needs its leader: one {name}." if model.leads and model.least == 1 else ""
            limits.append(Limit(f"{entry_id}/least", False, model.least, here, message=message))
        if model.most is not None:
            limits.append(Limit(f"{entry_id}/most", True, model.most, here))
        if library.lacks_cost(model):
            limits.append(library.unknown_cost(entry_id, model.name, source))
        figure = Figure(model)
        heroes = [HeroCompiler(library, self.unit).group(None)] if self.heroes_inside(figure) else []
        return Entry(
            id=entry_id,
            key=model.id,
            name=model.name,
            kind=Kind.MODEL,
            costs=library.costs(model),
            cost_unknown=library.lacks_cost(model),
            categories=(self.extra_models,),
            limits=tuple(limits),
            effects=by_field(self._options.renamings(model, p.SELF)),
            leads=model.leads,
            is_version=True,
            years=Years(model.in_service or self.unit.in_service, model.until)
            if self.pack.has_years
            else None,
            source=source,
            load_children=lambda: [*self._options.entries(self.options_inside(figure), figure), *heroes],
            load_info=lambda: self._options.kit(figure).info(),
        )

    def _default_prices(self, model: s.UnitModel) -> Iterator[Effect]:
        """A model that has a default without picking it pays for it all the same."""
        options = self.unit.options
        for default in self.unit.defaults_for_all(model):
            changes = [(each, 1) for each in options if each.adds_model == model.id]
            changes += [(each, -each.team) for each in options if each.group == default.group]
            for cost, amount in self.library.costs(default).items():
                yield Effect(Op.INCREMENT, cost, plain(amount * model.count))
                for option, change in changes:
                    picks = Repeat(Query(p.SELF, self.option_id(option.id)))
                    yield Effect(Op.INCREMENT, cost, plain(amount * change), repeats=(picks,))

    def _training_effects(self) -> list[Effect]:
        effects = []
        for option in self.unit.options:
            if option.training:
                taken = has(p.SELF, self.option_id(option.id), deep=True)
                for level in self.pack.training_levels:
                    op = Op.ADD if level.id == option.training else Op.REMOVE
                    effects.append(Effect(op, p.CATEGORY, s.training_category(level.id), taken))
        return effects
