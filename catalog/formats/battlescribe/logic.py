"""Constraints, modifiers, conditions and repeats, as the engine's limits and effects.

Where New Recruit reads one of these otherwise than BattleScribe, the difference is settled here.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from catalog.formats.battlescribe.markup import TRUE, Element, is_true, number
from catalog.formats.battlescribe.vocabulary import (
    SHOWN_FIELDS,
    TESTS,
    IsDefined,
    reach_of,
    scope_named,
    unsupported,
)
from catalog.formats.rich_text import plain
from catalog.rules import (
    Association,
    Comparison,
    Condition,
    Doubt,
    Effect,
    Join,
    Joined,
    Limit,
    Named,
    Op,
    Query,
    Reached,
    Repeat,
    Some,
    Test,
)
from catalog.rules import primitives as p

_NEVER = Joined(Join.ANY, ())
_ALWAYS = Joined(Join.ALL, ())
_CONSTANTS = {"always": _ALWAYS, "never": _NEVER}

_STAGES = {
    op: stage
    for stage, ops in enumerate(
        (
            (Op.SET, Op.ADD, Op.REMOVE, Op.SET_PRIMARY, Op.UNSET_PRIMARY),
            (Op.APPEND, Op.PREPEND),
            (
                Op.INCREMENT,
                Op.DECREMENT,
                Op.MULTIPLY,
                Op.EXPONENT,
                Op.DIVIDE,
                Op.MODULO,
                Op.POWER,
                Op.TRIANGULAR,
            ),
            (Op.AT_LEAST, Op.AT_MOST),
            (Op.CUMULATIVE_ADD, Op.CUMULATIVE_MULTIPLY, Op.CUMULATIVE_POWER, Op.REPLACE),
        )
    )
    for op in ops
}
_IN_BATTLESCRIBE = (Op.INCREMENT, Op.DECREMENT, Op.APPEND)

_PLACEHOLDERS = {
    "current": "count",
    "value": "value",
    "total": "bound",
    "difference": "excess",
    "of": "what",
    "this": "this",
    "self": "this",
    "field": "measure",
    "scope": "place",
    "%": "percent",
} | {scope.value: f"in_{scope.name}" for scope in Named if scope != p.SELF}
_IN_BRACES = re.compile(r"\{([^{}]+)\}")
_NAMED_IN_A_LIST = {"this", *(scope.value for scope in Named)}

# Real data repeats one condition on hundreds of entries, so each is read once, by its attributes.
Conditions = dict[tuple[tuple[str, str], ...], Condition]


class _VerdictDoubt(Doubt):
    changes_price = False


class DisplayDoubt(_VerdictDoubt):
    changes_verdict = False


@dataclass(frozen=True)
class Context:
    """What reading one element needs to know of the whole game."""

    is_new_recruit: bool = False
    is_defined: IsDefined | None = None
    cost_ids: frozenset[str] = frozenset()
    name_of: Callable[[Element, str], str] = lambda near, key: ""
    force_ids: frozenset[str] = frozenset()  # Those of the game system.

    def bare(self, name: str) -> str:
        """A name has no styles, so New Recruit's marks go. In BattleScribe's data, stars are only stars."""
        return plain(name) if self.is_new_recruit and ("**" in name or "^^" in name) else name


class Logic:
    """Reads one entry's logic. What it cannot follow is left out whole, and named in `unsupported`."""

    def __init__(self, known: Conditions, context: Context | None = None, is_told: bool = False) -> None:
        """`is_told` is for a profile or a rule, whose own fields are only shown."""
        self.unsupported: list[str] = []
        self.known, self.context, self.is_told = known, context or Context(), is_told
        self.is_new_recruit = self.context.is_new_recruit

    def follows(self, element: Element, *expected: str) -> bool:
        is_astray = expected and element.tag not in expected
        found = [f"element “{element.tag!s}”"] if is_astray else unsupported(element, self.context.is_defined)
        self.unsupported += found
        return not found

    def _narrow(self, start: int, doubt: type[Doubt]) -> None:
        self.unsupported[start:] = map(doubt, self.unsupported[start:])

    def limits(self, constraints: Element, target: str) -> Iterator[Limit]:
        for element in constraints:
            kind, start = element.get("type"), len(self.unsupported)
            value = number(element.get("value")) if self.follows(element, "constraint") else None
            query = self._query(element, target)
            if value is None:
                self._narrow(start, _VerdictDoubt)
                # It stays as no limit, so that its entry is looked at unpicked too.
                yield Limit("", kind == "max", -1, query)
                continue
            # What is attached to a pick is never the pick itself.
            if counted := element.get("childId") or (p.ANY if query.field == p.ATTACHED else ""):
                query = query._replace(target=counted, shared=True)
            for is_max in (False, True) if kind == "exactly" else (kind == "max",):
                yield Limit(
                    element.get("id", ""),
                    is_max,
                    value,
                    query,
                    message=self._template(element) if element.get("message") else "",
                    signed=is_true(element, "negative"),
                    automatic=is_true(element, "automatic"),
                    of_others=counted not in ("", target),
                )

    def _template(self, element: Element) -> str:
        def filled(found: re.Match[str]) -> str:
            if word := _PLACEHOLDERS.get(found[1]):
                return f"${{{word}}}"
            return p.literal(self.context.name_of(element, found[1])) or found[1]

        return _IN_BRACES.sub(filled, p.literal(plain(element.get("message", ""))))

    def _message(self, element: Element) -> str:
        """Leaves in braces only what a list must fill in. Authors put names there, as well as ids."""

        def filled(found: re.Match[str]) -> str:
            if found[1] in _NAMED_IN_A_LIST:
                return found[0]
            return self.context.name_of(element, found[1]) or found[1]

        return _IN_BRACES.sub(filled, plain(element.get("value", "")).strip())

    def association(self, element: Element) -> Association:
        key, name, joins = (
            element.get("id", ""),
            element.get("name", "").strip(),
            element.get("action") == "group",
        )
        start = len(self.unsupported)
        self.follows(element, "association")
        conditions, _ = self._terms(element)
        if len(self.unsupported) > start:
            self._narrow(start, _VerdictDoubt)
            # The player is told to check it, so no attachment may be called wrong.
            return Association(key, name, Query(p.ROSTER, deep=True, child_forces=True), joins=joins)
        query = self._query(element, element.get("childId") or p.ANY)
        least, most = int(number(element.get("min")) or 0), number(element.get("max"))
        return Association(
            key,
            name,
            query._replace(shared=True, where=p.all_of(*conditions) if conditions else None),
            least,
            None if most is None or most < 0 else int(most),
            element.get("label", "").strip(),
            joins=joins,
            fills_itself=least > 0 and element.get("defaultSelectionEntryId") != "none",
        )

    def effects(
        self, holder: Element, when: tuple[Condition, ...] = (), repeats: tuple[Repeat, ...] = ()
    ) -> Iterator[Effect]:
        """`holder` is a list of modifiers or of their groups. A group's terms pass to all inside it."""
        for element in holder:
            start = len(self.unsupported)
            self.follows(element, "modifier", "modifierGroup")
            own_when, own_repeats = self._terms(element)
            if len(self.unsupported) > start:
                self._narrow(start, self._doubt_about(element))
                continue
            terms = (*when, *own_when)
            if element.tag == "modifier":
                yield self._effect(element, p.all_of(*terms) if terms else None, repeats + own_repeats)
            else:
                for inner in element.iterchildren("modifiers", "modifierGroups"):
                    yield from self.effects(inner, terms, repeats + own_repeats)

    def _doubt_about(self, element: Element) -> type[Doubt]:
        """What could go wrong for want of this modifier, or of those in this group."""
        kinds = {self._doubt_about_one(each) for each in element.iter("modifier")} or {Doubt}
        return next(kind for kind in (Doubt, _VerdictDoubt, DisplayDoubt) if kind in kinds)

    def _doubt_about_one(self, element: Element) -> type[Doubt]:
        field, scope, affects = (element.get(name, "") for name in ("field", "scope", "affects"))
        reach = reach_of(scope, affects)
        is_on_text = reach.what is not Reached.PICKS if reach and (scope or affects) else self.is_told
        if field in SHOWN_FIELDS or (is_on_text and field not in ("error", *self.context.cost_ids)):
            return DisplayDoubt
        is_a_limit = bool(element.xpath("boolean(ancestor::*/constraints/*[@id = $key])", key=field))
        return _VerdictDoubt if is_a_limit or field in (p.HIDDEN, "error") else Doubt

    def _effect(self, element: Element, when: Condition | None, repeats: tuple[Repeat, ...]) -> Effect:
        get = element.get
        kind, field, value = get("type", ""), get("field", ""), get("value", "")
        op, field = (Op.ADD, p.INFO) if kind == p.INFO else (Op(kind), field)
        if field == p.HIDDEN and value in TRUE:
            value = "true"
        elif field in p.MESSAGES:
            value = self._message(element)
        elif field in (p.NAME, p.ANNOTATION):
            value = self.context.bare(value)
        scope, affects, position = get("scope", ""), get("affects", ""), number(get("position"))
        is_new = self.is_new_recruit or op not in _IN_BATTLESCRIBE
        return Effect(
            op,
            field,
            value,
            when,
            repeats,
            stage=_STAGES[op] if self.is_new_recruit else 0,
            reach=reach_of(scope, affects) if scope or affects else None,
            join=get("join", " " if is_new else None),
            find=get("arg" if op is Op.REPLACE else "skipIfPresent", ""),
            position=int(position or 0) if is_new or position is not None else None,
        )

    def _condition(self, element: Element) -> Condition | None:
        key = tuple(element.items())
        if (key not in self.known or len(element)) and not self.follows(element, "condition"):
            return None
        if key not in self.known:
            self.known[key] = self._comparison(element)
        return self.known[key]

    def _terms(self, element: Element) -> tuple[list[Condition], tuple[Repeat, ...]]:
        conditions: list[Condition] = []
        repeats = []
        for section in element:
            tag = section.tag
            if tag == "conditions":
                conditions += [found for each in section if (found := self._condition(each)) is not None]
            elif tag == "conditionGroups":
                followed = (each for each in section if self.follows(each, "conditionGroup"))
                conditions += [_group(each, parts) for each in followed if (parts := self._terms(each)[0])]
            elif tag == "repeats":
                followed = (each for each in section if self.follows(each, "repeat"))
                repeats += [_repeat(each, self._counting(each)) for each in followed]
            elif tag == "localConditionGroups":
                for each in (each for each in section if self.follows(each, "localConditionGroup")):
                    query, kind = self._filtered(each), each.get("type", "")
                    conditions.append(_CONSTANTS.get(kind) or Comparison(query, TESTS[kind], _value(each)))
                    # A test that passes on finding none has nothing to repeat for.
                    if kind not in ("lessThan", "atMost") and _value(each) > 0:
                        repeats.append(_repeat(each, query))
        return conditions, tuple(repeats)

    def _filtered(self, element: Element) -> Query:
        query, parts = self._counting(element), self._terms(element)[0]
        # The list's index finds those of one kind at once, and the rest are then asked of few.
        for part in parts if query.target == p.ANY else ():
            if isinstance(part, Comparison) and part.test is Test.IS and part.query.scope == p.SELF:
                parts.remove(part)
                query = query._replace(target=part.query.target)
                break
        return query._replace(shared=True, where=p.all_of(*parts) if parts else None)

    def _comparison(self, element: Element) -> Condition:
        kind, value, query = element.get("type", ""), _value(element), self._counting(element)
        if kind in _CONSTANTS:
            return _CONSTANTS[kind]
        if self.is_new_recruit:
            if (kind, value, query.scope) == (Test.AT_LEAST, 0, p.SELF):
                kind = Test.GREATER_THAN
            # By real rosters, a parent is an instance of each force that it is in, however deep.
            is_of_a_force = kind in (Test.IS, Test.IS_NOT) and query.target in self.context.force_ids
            if is_of_a_force and query.scope == p.PARENT:
                query = query._replace(scope=p.ANCESTOR)
        # With nothing named to count, BattleScribe's condition never holds. A limit needs nothing named.
        elif not (element.get("childId") or query.field.startswith(p.LIMIT_OF) or kind == Test.BEFORE):
            return _NEVER
        return Comparison(query, TESTS[kind], value)

    def _counting(self, element: Element) -> Query:
        query = self._query(element, element.get("childId") or p.ANY)
        return query._replace(shared=True) if self.is_new_recruit and not query.shared else query

    def _query(self, element: Element, target: str) -> Query:
        get = element.get
        scope, field = scope_named(get("scope") or p.PARENT), get("field") or p.PICKS
        deep, child_forces = get("includeChildSelections") in TRUE, get("includeChildForces") in TRUE
        if self.is_new_recruit:
            scope = p.FORCE if scope == p.FACTION else scope
            deep = deep or field not in p.COUNTS
            child_forces = child_forces or (scope == p.ROSTER and (deep or field == p.FORCES))
        return Query(
            scope,
            target,
            field,
            deep,
            child_forces,
            get("percentValue") in TRUE,
            get("shared", "true") in TRUE,
            joined=get("traverseAssociationGroup") in TRUE,
            from_asker=get("queryFromSelf") in TRUE,
        )


def _value(element: Element) -> p.Number:
    return number(element.get("value", "1")) or 0


def _group(element: Element, parts: list[Condition]) -> Condition:
    kind = element.get("type", "")
    if kind == "count":
        least, most = number(element.get("min")), number(element.get("max"))
        is_open = most is None or most < 0
        return Some(tuple(parts), 1 if least is None else int(least), None if is_open else int(most or 0))
    return p.none_of(p.all_of(*parts)) if kind == "not" else Joined(Join(kind), tuple(parts))


def _repeat(element: Element, query: Query) -> Repeat:
    return Repeat(
        query, _value(element), int(number(element.get("repeats")) or 1), is_true(element, "roundUp")
    )


def from_inside(effect: Effect) -> Effect:
    """BattleScribe puts a profile or rule inside its pick, and so takes that pick for its parent."""
    repeats = tuple(repeat._replace(query=_query_from_inside(repeat.query)) for repeat in effect.repeats)
    return effect._replace(when=effect.when and _condition_from_inside(effect.when), repeats=repeats)


def _condition_from_inside(condition: Condition) -> Condition:
    if isinstance(condition, Comparison):
        return condition._replace(query=_query_from_inside(condition.query))
    return condition._replace(parts=tuple(map(_condition_from_inside, condition.parts)))


def _query_from_inside(query: Query) -> Query:
    return query._replace(scope=p.SELF) if query.scope == p.PARENT else query
