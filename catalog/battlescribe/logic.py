"""Constraints, modifiers, conditions and repeats, as the engine's limits and effects."""

from collections.abc import Iterator

from catalog.battlescribe.markup import Element, is_true, number
from catalog.battlescribe.vocabulary import unsupported
from catalog.rules import primitives as p
from catalog.rules.primitives import (
    Comparison,
    Condition,
    Effect,
    Join,
    Joined,
    Limit,
    Op,
    Query,
    Repeat,
    Test,
)

_TESTS = {test.value: test for test in Test}
_NEVER = Joined(Join.ANY, ())


# Real data repeats one condition on hundreds of entries, so each is read once, by its attributes.
Conditions = dict[tuple[tuple[str, str], ...], Condition]


class Logic:
    """Reads one entry's logic. What it cannot follow is left out whole, and named in `unsupported`."""

    def __init__(self, known: Conditions) -> None:
        self.unsupported: list[str] = []
        self.known = known

    def follows(self, element: Element) -> bool:
        found = unsupported(element)
        self.unsupported += found
        return not found

    def limits(self, constraints: Element, target: str) -> Iterator[Limit]:
        for element in constraints:
            is_max = element.get("type") == "max"
            # One that we cannot follow stays as no limit, so that its entry is looked at unpicked too.
            value = number(element.get("value")) if self.follows(element) else None
            limit_id = element.get("id", "") if value is not None else ""
            yield Limit(limit_id, is_max, -1 if value is None else value, _query(element, target))

    def effects(
        self, holder: Element, when: tuple[Condition, ...] = (), repeats: tuple[Repeat, ...] = ()
    ) -> Iterator[Effect]:
        """`holder` is a list of modifiers or of their groups. A group's terms pass to all inside it."""
        for element in holder:
            before = len(self.unsupported)
            self.follows(element)
            own_when, own_repeats = self._terms(element)
            if len(self.unsupported) > before:
                continue
            terms = (*when, *own_when)
            if element.tag == "modifier":
                condition = p.all_of(*terms) if terms else None
                op, field, value = (
                    Op(element.get("type", "")),
                    element.get("field", ""),
                    element.get("value", ""),
                )
                yield Effect(op, field, value, condition, repeats + own_repeats)
            else:
                for inner in element.iterchildren("modifiers", "modifierGroups"):
                    yield from self.effects(inner, terms, repeats + own_repeats)

    def _condition(self, element: Element) -> Condition | None:
        key = tuple(element.items())
        if (key not in self.known or len(element)) and not self.follows(element):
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
                groups = [(each.get("type"), self._terms(each)[0]) for each in section if self.follows(each)]
                conditions += [Joined(Join(join or ""), tuple(parts)) for join, parts in groups if parts]
            elif section.tag == "repeats":
                repeats += [_repeat(each) for each in section if self.follows(each)]
        return conditions, tuple(repeats)


def _query(element: Element, target: str) -> Query:
    get = element.get
    return Query(
        get("scope") or p.PARENT,
        target,
        get("field") or p.PICKS,
        get("includeChildSelections") == "true",
        get("includeChildForces") == "true",
        get("percentValue") == "true",
        get("shared") != "false",
    )


def _comparison(element: Element) -> Condition:
    target, value = element.get("childId"), number(element.get("value", "1"))
    # With nothing named to count, BattleScribe's condition never holds. A limit needs nothing named.
    if value is None or not (target or element.get("field", "").startswith(p.LIMIT_OF)):
        return _NEVER
    return Comparison(_query(element, target or p.ANY), _TESTS[element.get("type", "")], value)


def _repeat(element: Element) -> Repeat:
    every, times = number(element.get("value")) or 0, int(number(element.get("repeats")) or 1)
    return Repeat(_query(element, element.get("childId") or p.ANY), every, times, is_true(element, "roundUp"))
