"""How often an option may be taken: by its holder, for the unit's size, in the unit and in the list."""

from collections.abc import Iterator

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.plan import Figure, UnitPlan, team_size
from catalog.formats.packs.option_sets import as_written
from catalog.formats.packs.sentences import ratio_text
from catalog.rules import Code, Effect, Limit, Op, Query, Repeat, Within, literal
from catalog.rules import primitives as p

Rules = Iterator[Limit | Effect]


def list_tag(option: s.Option) -> str:
    """The category of every unit's option of this id."""
    return f"option:{as_written(option).id}"


class Allowances(UnitPlan):
    def list_most(self, option: s.Option) -> int | None:
        return self.library.most_per_list.get(as_written(option).id)

    def unit_most(self, option: s.Option) -> int | None:
        """A `most` that is more than one picked model could swap can only be meant for the whole unit."""
        if option.most_per_unit is not None or option.for_every:
            return option.most_per_unit
        return option.most if option.most > self.most_each(option) else None

    def as_enforced(self, option: s.Option) -> s.Option:
        mosts = {"most_per_unit": self.unit_most(option), "most_per_list": self.list_most(option)}
        return option.model_copy(update=mosts)

    def _mates(self, option: s.Option) -> list[s.Option]:
        """The options of its group, where they are alternatives, and so share their allowances."""
        members = [each for each in self.unit.options if option.group and each.group == option.group]
        return [] if any(each.group_most for each in members) else members

    def _shared_unit_most(self, option: s.Option) -> int | None:
        mates = self._mates(option)
        if mates and all(each.most_per_unit is None and self.unit_most(each) for each in mates):
            return max(each.most for each in mates)
        return None

    def allowances(self, option: s.Option, inside: Figure | None) -> Rules:
        entry_id = self.option_id(option.id)
        if inside or not option.for_every:
            yield Limit(f"{entry_id}/most", True, self.most_each(option), Query(p.PARENT, entry_id))
        if option.for_every and not self._mates(option):
            yield from self._by_size(entry_id, option.name, option)
        if (most := self.unit_most(option)) not in (None, self._shared_unit_most(option)):
            yield self._in_unit(entry_id, option.name, most or 0)
        if (most := self.list_most(option)) is not None:
            often = "once" if most == 1 else f"{most} times"
            rule = f"{as_written(option).name} may be taken only {often} per list."
            query = Query(p.ROSTER, list_tag(option), deep=True, child_forces=True)
            message = f"{literal(rule)} This list has $count."
            yield Limit(f"{list_tag(option)}/most", True, most, query, message=message, reason=rule)

    def group_allowances(self, group_id: str, options: list[s.Option], inside: Figure | None) -> Rules:
        first = options[0]
        stated = max(option.group_most or 0 for option in options)
        is_by_size = bool(first.for_every) and not stated
        if inside or not is_by_size:
            most = stated or max(map(self.most_each, options))
            yield Limit(f"{group_id}/most", True, most, Query(p.PARENT, group_id))
        if is_by_size:
            yield from self._by_size(group_id, first.group, first)
        if shared := self._shared_unit_most(first):
            yield self._in_unit(group_id, first.group, shared)

    def _in_unit(self, entry_id: str, name: str, most: int) -> Limit:
        rule = f"{name}: at most {most} in the unit."
        query, message = Query(Within(self.id), entry_id, deep=True), f"{literal(rule)} $holder has $count."
        return Limit(f"{entry_id}/in-unit", True, most, query, message=message, reason=rule)

    def _by_size(self, entry_id: str, name: str, option: s.Option) -> Rules:
        limit_id, rule = f"{entry_id}/by-size", f"{name}: {ratio_text(self.unit, option)}."
        message = f"{literal(rule)} $holder has $count, and may have $bound."
        query = Query(Within(self.id), entry_id, deep=True)
        yield Limit(limit_id, True, 0, query, message=message, reason=rule)
        models, given = Query(Within(self.id), self.extra_models), sum(model.count for model in self.fixed)
        if model := self.models.get(option.for_every_of or ""):
            adders = (self.option_id(each.id) for each in self.unit.options if each.adds_model == model.id)
            models, given = Query(Within(self.id), self.model_id(model), also=tuple(adders)), model.count
        repeat = Repeat(models, option.for_every or 1, besides=given)
        yield Effect(Op.INCREMENT, limit_id, str(option.most), repeats=(repeat,))

    def enough_models(self, model: s.UnitModel) -> Rules:
        """A unit cannot upgrade more models than it has."""
        stand_ins, name = self.stand_ins(model), literal(model.name)
        first, *others = map(self.entry_id, stand_ins)
        message = f"$holder has $count upgraded models, and only $bound × {name} to upgrade."
        query = Query(p.PARENT, first, also=tuple(others))
        limit = Limit(f"{self.model_id(model)}/upgrades", True, model.count, query, message=message)
        teams = [each for each in stand_ins if team_size(each) > 1]
        if teams:
            sizes = ", ".join(f"{literal(t.option.name)} takes {t.option.team}" for t in teams if t.option)
            message = f"$holder has no {name} left for so many choices: each {sizes}."
            limit = limit._replace(message=message, code=Code.TOO_MANY, signed=True)
        yield limit
        # Extra models can be upgraded too. A team is counted once, and takes the rest from the bound.
        changes = [(extra, 1) for extra in self.extras(model)]
        changes += [(self.entry_id(each), 1 - team_size(each)) for each in teams]
        for target, change in changes:
            yield Effect(Op.INCREMENT, limit.id, str(change), repeats=(Repeat(Query(p.PARENT, target)),))
