"""What an option needs its models to carry, and what it costs where each model pays."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.arms import copies_in, rows_needed
from catalog.formats.packs.compile.kit import MOST_COPIES, Kit, at_least
from catalog.formats.packs.compile.library import forbid
from catalog.formats.packs.compile.plan import Figure, UnitPlan, team_size
from catalog.formats.packs.compile.truths import Truth, as_condition, both, either, unless
from catalog.rules import Code, Effect, Limit, Op, Query, Repeat, literal, plain
from catalog.rules import primitives as p

Rules = Iterator[Limit | Effect]
Asked = Callable[[Kit], Truth]


class Swaps(UnitPlan):
    def price(self, option: s.Option) -> tuple[dict[str, Decimal], list[Effect]]:
        """Its cost in the unit as it comes, and what moves that. Only models that get something pay."""
        each = self.library.costs(option)
        if not option.per_model:
            return each, []
        if not (option.weapons or option.gives_up or option.weapon_changes) or self._is_for_all(option):
            more = (Repeat(Query(p.PARENT, self.extra_models)),)
            effects = [Effect(Op.INCREMENT, cost, plain(each[cost]), repeats=more) for cost in each]
            return self.library.costs(option, sum(model.count for model in self.fixed)), effects
        times = self._times(option)
        steps = [Effect(Op.SET, "", "0")]
        for time, taken in enumerate(times):
            steps += self._counting(partial(Kit.gains_by, option=option, time=time, taken=taken))
        steps.append(Effect(Op.AT_LEAST, "", "0"))
        # Each copy of the pick bears an equal share.
        for number, (taken, again) in enumerate(zip(times[1:], [*times[2:], False], strict=False), 2):
            steps.append(Effect(Op.DIVIDE, "", str(number), as_condition(both(taken, unless(again)))))
        effects = [
            step._replace(field=cost)
            for cost, amount in each.items()
            for step in (*steps, Effect(Op.MULTIPLY, "", plain(amount)))
            if amount
        ]
        payers = (m for m in self.fixed if self.kit(Figure(m)).gains_by(option, 0, True) is not False)
        return self.library.costs(option, sum(model.count for model in payers)), effects

    def _is_for_all(self, option: s.Option) -> bool:
        return all(self.kit(figure).gains_by(option, 0, True) is True for figure in self.figures)

    def _times(self, option: s.Option) -> list[Truth]:
        most = max(min(self.most_each(option), MOST_COPIES), 1)
        return [at_least([self.picks_of(option)], number + 1) for number in range(most)]

    def _counting(self, asked: Asked) -> Iterator[Effect]:
        """Effects, of no field yet, that add one for each model or team of the unit that passes."""

        def add(number: int, when: Truth, target: str = "", where: Truth = True) -> Iterator[Effect]:
            if when is not False and where is not False:
                repeats = (Repeat(Query(p.PARENT, target, where=as_condition(where))),) if target else ()
                yield Effect(Op.INCREMENT, "", str(number), as_condition(when), repeats)

        yield from add(1, asked(self.common_kit))
        for figure in self.figures:
            passes, model = asked(self.kit(figure)), figure.model
            if self.options_inside(figure) or not model.count:
                yield from add(1, True, self.entry_id(figure), where=passes)
            elif figure.option or figure.hero:
                yield from add(team_size(figure), passes, self.entry_id(figure))
            else:
                yield from add(model.count, passes)
                for target, change in self.given_changes(model):
                    yield from add(change, passes, target)
            if figure.option and figure.option.team > 1:
                yield from add(1, asked(self.team_kit(figure.option)), self.entry_id(figure))

    def needs(self, option: s.Option, figure: Figure | None) -> Rules:
        """A swap that takes nothing away would be a free weapon, or a price paid for nothing."""
        if option.model and not figure:
            figure = Figure(self.models[option.model])
        rules = list(self._needs_of_model(option, figure) if figure else self._needs_of_unit(option))
        for rule in rules:
            # A shared set may offer a unit what it can never take.
            if _is_never_met(rule, rules) and isinstance(rule, Limit):
                cause = rule.message.replace("$holder", literal(self.unit.name)).replace("$$", "$")
                yield Effect(Op.SET, p.HIDDEN, "true", cause=cause)
                return
        yield from rules
        factions = [each.faction for each in option.weapons]
        is_only_a_swap = option.replaced and not option.model_copy(update={"weapons": []}).changes_kit
        if is_only_a_swap and None not in factions and not (option.adds_model or option.training):
            yield from self.library.only_for(option.name, list(dict.fromkeys(filter(None, factions))))

    def _forbid(self, option: s.Option, rule: str, when: Truth, message: str) -> Iterator[Limit]:
        if when is not False:
            source = str(self.library.source(option, self.unit))
            yield forbid(self.option_id(option.id), rule, as_condition(when), message, source)

    def _name(self, weapon: str) -> str:
        return literal(self.library.weapons[weapon].name)

    def _lacks(self, option: s.Option, weapon: str) -> str:
        what = self._name(weapon)
        if option.gives_up and not (option.model or option.adds_model):
            what = f"model with {' and '.join(map(self._name, option.replaced))}"
        return f"$holder has no {what} for {literal(option.name)} to replace."

    def _nothing_to_change(self, option: s.Option) -> str:
        names = " or ".join(self._name(change.weapon) for change in option.weapon_changes)
        return f"$holder has no {names} for {literal(option.name)} to change."

    def _needs_of_model(self, option: s.Option, figure: Figure) -> Rules:
        arms = self.kit(figure).arms
        for weapon in option.replaced:
            had = arms.ever_has(weapon)
            is_there = either(had, self.common_kit.arms.ever_has(weapon))
            lacking = both(rows_needed(option, weapon)[0], unless(is_there))
            yield from self._forbid(option, f"lacks/{weapon}", lacking, self._lacks(option, weapon))
            if option is figure.option:
                continue
            rivals = self._rivals(option, weapon)
            is_taken_already = figure.option and weapon in figure.option.replaced
            if not is_taken_already and (carried := self._plain_count([figure.model], weapon, rivals)):
                yield from self._swap_limit(weapon, rivals, carried)
            elif (overdrawn := both(had, arms.is_overdrawn(weapon))) is not False:
                first, *others = (self.option_id(each.id) for each in rivals)
                message = f"$holder cannot give up its {self._name(weapon)} for so many options."
                query, when = Query(p.PARENT, first, also=tuple(others)), as_condition(overdrawn)
                yield Limit(
                    f"{first}/swaps/{weapon}", True, 0, query, when, code=Code.TOO_MANY, message=message
                )
        if option.weapon_changes:
            holders = [arms, *([self.team_kit(option).arms] if option.team > 1 else [])]
            held = either(*(each.has(change.weapon) for each in holders for change in option.weapon_changes))
            yield from self._forbid(option, "changes", unless(held), self._nothing_to_change(option))

    def _needs_of_unit(self, option: s.Option) -> Rules:
        clashes: dict[str, Truth] = {}
        for weapon in option.replaced:
            rivals = self._rivals(option, weapon)
            if carried := self._plain_count(self.unit.models, weapon, rivals):
                for limit in self._swap_limit(weapon, rivals, carried):
                    yield limit
                    clashes[weapon] = at_least(list(map(self.picks_of, rivals)), carried + 1)
        # An option that gives up weapons is all or nothing, so one of them stands for all.
        for weapon in option.gives_up[:1] or option.replaced:
            # Where two swaps clash, that is the one problem.
            applies = both(rows_needed(option, weapon)[0], unless(either(*clashes.values())))
            for time, taken in enumerate(self._times(option)):
                made = partial(_swap_made, option=option, time=time, weapon=weapon)
                when = both(applies, taken) if time else applies
                rule = f"lacks/{weapon}" + f"/{time}" * bool(time)
                yield from self._needs_one(option, rule, when, self._lacks(option, weapon), made)
        if option.weapon_changes:
            changed = partial(_has_any, weapons=[change.weapon for change in option.weapon_changes])
            yield from self._needs_one(option, "changes", True, self._nothing_to_change(option), changed)

    def _needs_one(self, option: s.Option, rule: str, when: Truth, message: str, asked: Asked) -> Rules:
        """Forbids the option, until one model passes."""
        steps = list(self._counting(asked))
        for limit in self._forbid(option, rule, when, message):
            yield limit
            if steps:
                steps += [Effect(Op.AT_LEAST, "", "0"), Effect(Op.MULTIPLY, "", str(s.HIGHEST_COUNT))]
                yield from (step._replace(field=limit.id) for step in steps)

    def _rivals(self, option: s.Option, weapon: str) -> list[s.Option]:
        """The options, this one among them, that take the weapon from the same models."""
        options = (each for each in self.unit.options if each.model == option.model and not each.adds_model)
        return [each for each in options if weapon in each.replaced]

    def _plain_count(self, models: list[s.UnitModel], weapon: str, rivals: list[s.Option]) -> int:
        """How many a model has to give up, where that never varies and each swap takes one. Else 0."""
        rows = [row for model in models for row in model.weapons if row.weapon == weapon]
        carried = max((copies_in(model.weapons, weapon) for model in models), default=0)
        is_plain = (
            not any(row.faction for row in rows)
            and not self.unit.givers(rivals[0], weapon)
            and all(rows_needed(each, weapon)[:carried] == [True] for each in rivals)
        )
        return carried if is_plain else 0

    def _swap_limit(self, weapon: str, rivals: list[s.Option], carried: int) -> Iterator[Limit]:
        """A weapon can be given up only as often as it is carried."""
        groups = {each.group for each in rivals}
        mates = [each for each in self.unit.options if each.group in groups]
        is_one_choice = len(groups) == 1 and "" not in groups and not any(each.group_most for each in mates)
        if (max(map(self.most_each, mates)) if is_one_choice else sum(map(self.most_each, rivals))) > carried:
            first, *others = (self.option_id(other.id) for other in rivals)
            message = f"$holder swaps its {self._name(weapon)} $count times, and has $bound to give up."
            reason = f"No {self.library.weapons[weapon].name} is left to give up."
            query = Query(p.PARENT, first, also=tuple(others))
            yield Limit(f"{first}/swaps/{weapon}", True, carried, query, message=message, reason=reason)


def _swap_made(kit: Kit, option: s.Option, time: int, weapon: str) -> Truth:
    return kit.swapped[option.id][time][weapon] if option.id in kit.swapped else False


def _has_any(kit: Kit, weapons: list[str]) -> Truth:
    return either(*map(kit.arms.has, weapons))


def _is_never_met(rule: Limit | Effect, rules: list[Limit | Effect]) -> bool:
    if not isinstance(rule, Limit) or rule.code is not Code.NOT_ELIGIBLE or rule.when is not None:
        return False
    return not any(isinstance(each, Effect) and each.field == rule.id for each in rules)
