"""What a unit's models, options and heroes all need to know of each other."""

from dataclasses import dataclass
from functools import cached_property

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.arms import most_carried, rows_needed
from catalog.formats.packs.compile.kit import MOST_COPIES, Kit
from catalog.formats.packs.compile.library import Library, has, unit_id
from catalog.formats.packs.option_sets import with_shared_options
from catalog.rules import Code, Limit, Query, Within, Years, year_limits
from catalog.rules import primitives as p


@dataclass(frozen=True, eq=False)
class Figure:
    """A kind of model as a list can have it: as it comes, as a hero, or as an option makes or adds it."""

    model: s.UnitModel
    option: s.Option | None = None
    hero: s.HeroType | None = None

    @property
    def key(self) -> tuple[str, str, str]:
        return self.model.id, self.option.id if self.option else "", self.hero.id if self.hero else ""


def team_size(figure: Figure) -> int:
    return figure.option.team if figure.option else 1


class UnitPlan:
    """A model that comes with the unit is given, and not picked.

    A hero or a one-model option takes the place of one given model: it is a model of its own, and the
    given ones are one fewer. On a picked model, it is an upgrade inside that model. A model that is the
    only one of its kind, such as a sergeant or a tank, keeps its place and takes any number of options.
    An extra model is one more of the given ones, unless it differs from them.
    """

    def __init__(self, library: Library, unit: s.Unit) -> None:
        unit = with_shared_options(library.pack, unit)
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
        self._kits: dict[tuple[str, str, str], Kit] = {}

    def model_id(self, model: s.UnitModel) -> str:
        return f"{self.id}/model:{model.id}"

    def option_id(self, option: str) -> str:
        return f"{self.id}/option:{option}"

    def hero_id(self, hero: s.HeroType) -> str:
        return f"hero:{hero.id}"

    def picks_of(self, option: s.Option) -> Query:
        """For an option that is picked in the unit itself. It may be asked from anywhere in the unit."""
        return Query(Within(self.id), self.option_id(option.id))

    @cached_property
    def unit_options(self) -> list[s.Option]:
        return [option for option in self.unit.options if not (option.model or option.adds_model)]

    def is_alone(self, model: s.UnitModel) -> bool:
        return model.count == 1 and all(option.adds_model != model.id for option in self.unit.options)

    def figure_of(self, option: s.Option) -> Figure | None:
        """The model of its own that a pick of the option is, if it is one."""
        if option.adds_model:
            figure = Figure(self.models[option.adds_model], option)
            differs = option.changes_kit or not figure.model.count or self.options_inside(figure)
            return figure if differs else None
        model = self.models.get(option.model or "")
        return Figure(model, option) if model and model.count and not self.is_alone(model) else None

    def options_inside(self, figure: Figure) -> list[s.Option]:
        """Those that are picked for each such model."""
        model = figure.model
        own = [option for option in self.unit.options if option.model == model.id]
        if not model.count:
            return own
        # Where the one that comes with the unit has to choose its weapons, so has each extra one.
        if figure.option and figure.option.adds_model and model.count == 1:
            required = {option.group for option in own if option.is_default and option.weapons}
            return [option for option in own if option.group in required]
        return []

    def heroes_inside(self, figure: Figure) -> list[s.HeroType]:
        return [] if self.fixed or figure.option else self.heroes

    def stand_ins(self, model: s.UnitModel) -> list[Figure]:
        """The picks that take the place of these given models."""
        heroes = [Figure(model, hero=hero) for hero in self.heroes] if self.fixed[:1] == [model] else []
        options = (option for option in self.unit.options if option.model == model.id)
        return heroes if self.is_alone(model) else [*(Figure(model, option) for option in options), *heroes]

    def extras(self, model: s.UnitModel) -> list[str]:
        """The picks that each add one more of these given models."""
        adders = (option for option in self.unit.options if option.adds_model == model.id)
        return [self.option_id(option.id) for option in adders if not self.figure_of(option)]

    @cached_property
    def figures(self) -> list[Figure]:
        added = (self.figure_of(option) for option in self.unit.options if option.adds_model)
        stand_ins = (figure for model in self.fixed for figure in self.stand_ins(model))
        return [*map(Figure, self.unit.models), *stand_ins, *filter(None, added)]

    def entry_id(self, figure: Figure) -> str:
        if figure.option:
            return self.option_id(figure.option.id)
        return self.hero_id(figure.hero) if figure.hero else self.model_id(figure.model)

    def given_changes(self, model: s.UnitModel) -> list[tuple[str, int]]:
        """How many each pick adds to these given models, or takes from them."""
        fewer = [(self.entry_id(each), -team_size(each)) for each in self.stand_ins(model)]
        return [*fewer, *((extra, 1) for extra in self.extras(model))]

    def most_swaps(self, option: s.Option) -> int | None:
        """How often one picked model could make the option's swap. None for any other option."""
        model = self.models.get(option.model or "")
        if model is None or model.count or not option.replaced:
            return None
        return min(
            max(most_carried(self.unit, model, weapon) // len(rows_needed(option, weapon)), 1)
            for weapon in option.replaced
        )

    def most_each(self, option: s.Option) -> int:
        """For one holder: the unit, or a picked model."""
        if option.for_every and (not option.model or self.models[option.model].count):
            return option.most_per_unit or MOST_COPIES
        return min(option.most, self.most_swaps(option) or option.most)

    def kit(self, figure: Figure) -> Kit:
        if figure.key not in self._kits:
            self._kits[figure.key] = self._kit(figure)
        return self._kits[figure.key]

    def _kit(self, figure: Figure) -> Kit:
        kit, is_alone = Kit(self.library, self.unit, figure.model), self.is_alone(figure.model)
        for option in self.unit.options:
            if not (option.model or option.adds_model):
                kit.share(option, self.picks_of(option), self.most_each(option))
            elif is_alone and option.model == figure.model.id:
                kit.take(option, self.picks_of(option), self.most_each(option))
        for default in self.unit.defaults_for_all(figure.model):
            if not (figure.option and figure.option.group == default.group):
                kit.take(default, None)
        if figure.option:
            kit.take(figure.option, None, is_armed=figure.option.team == 1)
        if figure.hero:
            kit.promote(figure.hero, True)
        for option in self.options_inside(figure):
            kit.take(option, Query(p.OWN_MODEL, self.option_id(option.id)), self.most_each(option))
        for hero in self.heroes_inside(figure):
            kit.promote(hero, has(p.OWN_MODEL, self.hero_id(hero)))
        return kit.settle()

    @cached_property
    def common_kit(self) -> Kit:
        """What options give the unit once, and no one model."""
        kit = Kit(self.library, self.unit, None)
        for option in self.unit_options:
            kit.share(option, self.picks_of(option), self.most_each(option))
        return kit.settle()

    def team_kit(self, option: s.Option) -> Kit:
        """The weapons that a team has between its models."""
        kit = Kit(self.library, self.unit, None)
        kit.arms.gain(enumerate(option.weapons), True, option)
        for other in self.unit_options:
            kit.change_weapons(other, self.picks_of(other))
        kit.change_weapons(option, None)
        return kit.settle()

    def size_limits(self) -> list[Limit]:
        """The fewest and the most models, however they are added."""
        unit, group_id = self.unit, f"{self.id}/models"
        has_extras = any(option.adds_model for option in unit.options)
        here, source = Query(p.PARENT, self.extra_models if has_extras else group_id), str(self.source)
        given = sum(model.count for model in self.fixed)
        more = "more " if given else ""
        limits = []
        missing = max(unit.least_models, 1) - given  # A unit of no models is no unit.
        # Where the models' own minimums make up the unit's, one missing model is one problem.
        if missing > sum(model.least for model in self.picked):
            message = f"$holder needs at least $bound {more}model{'s' * (missing > 1)}, and has $count."
            limits.append(Limit(f"{group_id}/least", False, missing, here, None, message=message))
        if unit.most_models is not None:
            message = f"$holder has $count {more}models, and the most allowed is $bound."
            limits.append(
                Limit(f"{group_id}/most", True, max(unit.most_models - given, 0), here, message=message)
            )
        return [limit._replace(source=source) for limit in limits]

    def dated(self, entry_id: str, item: s.UnitModel | s.Option, inherits: bool) -> list[Limit]:
        """With `inherits`, an item that gives no first year has none of its own to be unknown."""
        if not self.pack.has_years:
            return []
        source = str(self.library.source(item, self.unit))
        limits = year_limits(entry_id, item.name, Years(item.in_service, item.until), source)
        return [limit for limit in limits if not (inherits and limit.code is Code.UNKNOWN_YEAR)]
