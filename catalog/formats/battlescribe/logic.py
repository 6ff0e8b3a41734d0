"""Constraints, modifiers, conditions and repeats, as the engine's limits and effects."""

from collections.abc import Iterator

from catalog.formats.battlescribe.markup import TRUE, Element, is_true, number
from catalog.formats.battlescribe.vocabulary import unsupported
from catalog.rules import Comparison, Condition, Effect, Join, Joined, Limit, Op, Query, Repeat, Test
from catalog.rules import primitives as p

_TESTS = {test.value: test for test in Test}
_NEVER = Joined(Join.ANY, ())


# Real data repeats one condition on hundreds of entries, so each is read once, by its attributes.
Conditions = dict[tuple[tuple[str, str], ...], Condition]


class Logic:
    """Reads one entry's logic. What it cannot follow is left out whole, and named in `unsupported`."""

    def __init__(self, known: Conditions) -> None:
        self.unsupported: list[str] = []
        self.known = known

    def follows(self, element: Element, *expected: str) -> bool:
        is_astray = expected and element.tag not in expected
        found = [f"element “{element.tag!s}”"] if is_astray else unsupported(element)
        self.unsupported += found
        return not found

    def limits(self, constraints: Element, target: str) -> Iterator[Limit]:
        for element in constraints:
            is_max = element.get("type") == "max"
            # One that we cannot follow stays as no limit, so that its entry is looked at unpicked too.
            value = number(element.get("value")) if self.follows(element, "constraint") else None
            limit_id = element.get("id", "") if value is not None else ""
            yield Limit(limit_id, is_max, -1 if value is None else value, _query(element, target))

    def effects(
        self, holder: Element, when: tuple[Condition, ...] = (), repeats: tuple[Repeat, ...] = ()
    ) -> Iterator[Effect]:
        """`holder` is a list of modifiers or of their groups. A group's terms pass to all inside it."""
        for element in holder:
            before = len(self.unsupported)
            self.follows(element, "modifier", "modifierGroup")
            own_when, own_repeats = self._terms(element)
            if len(self.unsupported) > before:
                continue
            terms = (*when, *own_when)
            if element.tag == "modifier":
                condition = p.all_of(*terms) if terms else None
                field, value = element.get("field", ""), element.get("value", "")
                if field == p.HIDDEN and value in TRUE:
                    value = "true"
                yield Effect(Op(element.get("type", "")), field, value, condition, repeats + own_repeats)
            else:
                for inner in element.iterchildren("modifiers", "modifierGroups"):
                    yield from self.effects(inner, terms, repeats + own_repeats)

    def _condition(self, element: Element) -> Condition | None:
        key = tuple(element.items())
        if (key not in self.known or len(element)) and not self.follows(element, "condition"):
            return None
        if key not in self.known:
            self.known[key] = _comparison(element)
        return self.known[key]

    def _terms(self, element: Element) -> tuple[list[Condition], tuple[Repeat, ...]]:
        conditions: list[Condition] = []
        repeats = []
        for section in element:
            if section.tag == "conditions":
                conditions += filter(None, map(self._condition, section))
            elif section.tag == "conditionGroups":
                followed = (each for each in section if self.follows(each, "conditionGroup"))
                groups = [(each.get("type"), self._terms(each)[0]) for each in followed]
                conditions += [Joined(Join(join or ""), tuple(parts)) for join, parts in groups if parts]
            elif section.tag == "repeats":
                repeats += [_repeat(each) for each in section if self.follows(each, "repeat")]
        return conditions, tuple(repeats)


def _query(element: Element, target: str) -> Query:
    get = element.get
    return Query(
        get("scope") or p.PARENT,
        target,
        get("field") or p.PICKS,
        get("includeChildSelections") in TRUE,
        get("includeChildForces") in TRUE,
        get("percentValue") in TRUE,
        get("shared", "true") in TRUE,
    )


def _comparison(element: Element) -> Condition:
    target, value = element.get("childId"), number(element.get("value", "1")) or 0
    # With nothing named to count, BattleScribe's condition never holds. A limit needs nothing named.
    if not (target or element.get("field", "").startswith(p.LIMIT_OF)):
        return _NEVER
    return Comparison(_query(element, target or p.ANY), _TESTS[element.get("type", "")], value)


def _repeat(element: Element) -> Repeat:
    every, times = number(element.get("value")) or 0, int(number(element.get("repeats")) or 1)
    return Repeat(_query(element, element.get("childId") or p.ANY), every, times, is_true(element, "roundUp"))


def from_inside(effect: Effect) -> Effect:
    """A profile or rule is inside its pick, so real rosters take that pick for its parent."""
    repeats = tuple(repeat._replace(query=_query_from_inside(repeat.query)) for repeat in effect.repeats)
    return effect._replace(when=effect.when and _condition_from_inside(effect.when), repeats=repeats)


def _condition_from_inside(condition: Condition) -> Condition:
    if isinstance(condition, Joined):
        return Joined(condition.join, tuple(map(_condition_from_inside, condition.parts)))
    return condition._replace(query=_query_from_inside(condition.query))


def _query_from_inside(query: Query) -> Query:
    return query._replace(scope=p.SELF) if query.scope == p.PARENT else query
