"""What a unit's models, options and heroes all need to know of each other."""

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.kit import Kit
from catalog.formats.packs.compile.library import Library, unit_id
from catalog.rules import Code, Limit, Query, Within, Years, year_limits
from catalog.rules import primitives as p


class UnitPlan:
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

    def model_id(self, model: s.UnitModel) -> str:
        return f"{self.id}/model:{model.id}"

    def option_id(self, option: str) -> str:
        return f"{self.id}/option:{option}"

    def hero_id(self, hero: s.HeroType) -> str:
        return f"hero:{hero.id}"

    def kit(self, model: s.UnitModel) -> Kit:
        """The model's kit, as the options of the whole unit change it."""
        kit = Kit(self.library, self.unit, model)
        for option in self.unit.options:
            is_own = option.model == model.id and self.is_alone(model)
            if is_own or not (option.model or option.adds_model):
                kit.take(option, Query(Within(self.id), self.option_id(option.id)))
        return kit

    def is_alone(self, model: s.UnitModel) -> bool:
        return model.count == 1 and not self.extras(model)

    def stand_ins(self, model: s.UnitModel) -> list[str]:
        """The picks that each take the place of one of these given models."""
        options = [self.option_id(option.id) for option in self.unit.options if option.model == model.id]
        heroes = [self.hero_id(hero) for hero in self.heroes] if self.fixed[:1] == [model] else []
        return heroes if self.is_alone(model) else options + heroes

    def extras(self, model: s.UnitModel) -> list[str]:
        return [self.option_id(option.id) for option in self.unit.options if option.adds_model == model.id]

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
