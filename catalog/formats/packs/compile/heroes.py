"""The hero types that one of a unit's models may take."""

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.plan import Figure, UnitPlan
from catalog.rules import Entry, Info, Kind, Limit, Query, Within, by_field


class HeroCompiler(UnitPlan):
    def group(self, stands_in: s.UnitModel | None) -> Entry:
        heroes = [self._hero(hero, stands_in) for hero in self.heroes]
        group_id = f"{self.id}/heroes"
        message = "$holder has $count heroes, and a unit may have one."
        limit = Limit(
            f"{group_id}/most", True, 1, Query(Within(self.id), group_id, deep=True), message=message
        )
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
        library, entry_id = self.library, self.hero_id(hero)

        def info() -> Info:
            if stands_in is None:
                return Info(text=hero.text, readings=library.readings_of(hero))
            return self.kit(Figure(stands_in, hero=hero)).info(hero.name, hero.text, hero)

        only_for = library.only_for(hero.name, hero.factions)
        if self.unit.factions and set(self.unit.factions).isdisjoint(hero.factions):
            only_for = [effect._replace(when=None) for effect in only_for]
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
            effects=by_field(only_for),
            leads=stands_in is not None and stands_in.count == 1 and stands_in.leads,
            terms=f"in place of {stands_in.name}" if stands_in and len(self.unit.models) > 1 else "",
            source=library.source(hero),
            load_info=info,
        )
