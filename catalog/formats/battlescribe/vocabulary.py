"""All that the reader understands of BattleScribe's format and New Recruit's dialect.

Anything else is reported and not followed, so a word that the format gains can never pass unnoticed.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial

from catalog.formats.battlescribe.markup import Element, number
from catalog.rules import Kind, Named, Op, Reach, Reached, Scope, Test, Within
from catalog.rules import primitives as p


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_QUERY = _words(
    "id field scope value percentValue shared includeChildSelections includeChildForces childId childName"
    " traverseAssociationGroup"
)
_ENTRY = _words("id name hidden publicationId page book sortIndex exportable")
# New Recruit's editor leaves a condition's attributes on what it is pasted over, to no effect.
_PICKED = (
    _ENTRY
    | _QUERY
    | _words(
        "type collective import categoryEntryId defaultAmount defaultSelectionEntryId step"
        " flatten collapsible"
    )
)
_TOLD = _ENTRY | _QUERY | {"type"}
_MODIFIED = _words("modifiers modifierGroups comment")
_CONDITIONAL = _words("conditions conditionGroups localConditionGroups comment")
_INFO = _MODIFIED | _words("profiles rules infoGroups infoLinks")
_CONTAINER = _INFO | _words("constraints categoryLinks")
_CHOICES = _CONTAINER | _words(
    "selectionEntries selectionEntryGroups entryLinks costs associations associationLinks"
)
_FORCE = _CONTAINER | _words("forceEntries forceEntryLinks costs readme")
_FILE = _words(
    "comment readme publications costTypes profileTypes categoryEntries forceEntries forceEntryLinks"
    " selectionEntries entryLinks rules infoLinks catalogueLinks sharedSelectionEntries"
    " sharedSelectionEntryGroups sharedRules sharedProfiles sharedInfoGroups sharedAssociations"
    " sharedForceEntries"
)
_NOTHING = _words("comment")

# Each element's attributes, and its children.
_UNDERSTOOD: dict[str, tuple[frozenset[str] | None, frozenset[str]]] = {
    "gameSystem": (None, _FILE),
    "catalogue": (None, _FILE),
    "selectionEntry": (_PICKED, _CHOICES),
    "selectionEntryGroup": (_PICKED, _CHOICES),
    "entryLink": (_PICKED | {"targetId"}, _CHOICES),
    "forceEntry": (_ENTRY, _FORCE),
    "forceEntryLink": (_ENTRY | _words("targetId type import"), _FORCE),
    "categoryEntry": (_ENTRY, _CONTAINER),
    "categoryLink": (_ENTRY | _words("targetId primary type"), _CONTAINER),
    "infoGroup": (_TOLD, _INFO),
    "infoLink": (_TOLD | _words("targetId import"), _INFO),
    "rule": (_TOLD, _INFO | {"description"}),
    "profile": (
        _TOLD | _words("typeId typeName profileTypeId profileTypeName"),
        _INFO | _words("characteristics attributes"),
    ),
    "costType": (_words("id name defaultCostLimit hidden"), _MODIFIED),
    "constraint": (_QUERY | _words("type message negative automatic"), _NOTHING),
    "condition": (_QUERY | _words("type queryFromSelf"), _NOTHING),
    "repeat": (_QUERY | _words("repeats roundUp"), _NOTHING),
    "conditionGroup": (_words("id type min max"), _CONDITIONAL | {"repeats"}),
    "localConditionGroup": (_QUERY | _words("type repeats roundUp"), _CONDITIONAL),
    "modifier": (
        _words("id type field value scope affects join position arg skipIfPresent automatic"),
        _CONDITIONAL | {"repeats"},
    ),
    "modifierGroup": (_words("id type"), _CONDITIONAL | _MODIFIED | {"repeats"}),
    "association": (
        _QUERY | _ENTRY | _words("min max label action defaultSelectionEntryId import"),
        _CONDITIONAL,
    ),
    "associationLink": (_ENTRY | _words("targetId type import"), _NOTHING),
}
CHECKED_ELEMENTS = tuple(_UNDERSTOOD)

KINDS = {kind.value: kind for kind in (Kind.UNIT, Kind.MODEL, Kind.UPGRADE, Kind.MOUNT, Kind.CREW)}
TESTS = {test.value: test for test in Test}
_TYPES: dict[str, Collection[str | None]] = {
    "selectionEntry": {*KINDS},
    "constraint": {"min", "max", "exactly"},
    "condition": {*TESTS, "always", "never"},
    "localConditionGroup": {*TESTS, "always", "never"} - {Test.IS, Test.IS_NOT, Test.BEFORE},
    "conditionGroup": {"and", "or", "not", "count"},
    "modifier": {*Op, p.INFO} - {Op.SHIFT},
    "modifierGroup": {None, "and"},
}
_SCOPES = {scope.value: scope for scope in Named}
_QUERIES = ("constraint", "condition", "repeat", "localConditionGroup", "association")
# A scope, a field or what is counted can also be an id.
_COUNTED_FIELDS = {*p.COUNTS}
_COUNTED = {p.ANY, p.ROSTER, *KINDS}
_LAYOUT = _words("childForcesLabel sortIndex flatten collapsible exportable")
SHOWN_FIELDS = {
    *_LAYOUT,
    p.NAME,
    p.PAGE,
    p.TEXT,
    p.ANNOTATION,
    p.INFO,
    p.AMOUNT,
    p.DEFAULT,
    "readme",
    "warning",
    "info",
}
_CHANGED_FIELDS = SHOWN_FIELDS | {p.HIDDEN, p.CATEGORY, "error"}
_REACH_WORDS = _words("self entries forces recursive group associations")

# These only arrange or describe things, so no list can come out wrong for want of them.
_COSMETIC = _LAYOUT | _words(
    "id name description comment readme alias noindex subType childName message kind publicationId page"
    " attributes defaultValue formatRules"
)
# New Recruit keeps gaining such words, and names them for what they are.
_DECORATION = re.compile(r"(?i)(label|colou?r|icon|image|tooltip)(s|url)?$")
# Nor can it for anything on these, whose modifiers are judged by themselves.
_ONLY_TOLD = ("rule", "profile", "infoGroup", "infoLink")
_DIGIT = re.compile(r"\d")

IsDefined = Callable[[str], bool]


def _is_cosmetic(name: str) -> bool:
    return name in _COSMETIC or bool(_DECORATION.search(name))


def scope_named(text: str) -> Scope:
    return _SCOPES.get(text) or Within(text)


@lru_cache(maxsize=4096)
def reach_of(scope: str, affects: str) -> Reach | None:
    """From a modifier's `scope` and `affects`. None where the path names more than one filter."""
    words, what, table = affects.split(".") if affects else [], Reached.PICKS, ""
    for place, word in enumerate(words):
        if word in (Reached.PROFILES, Reached.RULES):
            words, what, table = words[:place], Reached(word), ".".join(words[place + 1 :])
            break
    filters = [word for word in words if word and word not in _REACH_WORDS]
    if len(filters) > 1:
        return None
    table = " ".join(table.casefold().split())
    return Reach(
        p.FORCE if scope == p.FACTION else scope_named(scope or p.SELF),
        itself="self" in words or not ("entries" in words or "forces" in words),
        picks="entries" in words,
        forces="forces" in words,
        deep="recursive" in words,
        joined="group" in words,
        attached="associations" in words,
        only="".join(filters),
        what=what,
        table="" if table == "all" else table,
    )


def extensions(element: Element, is_defined: IsDefined | None = None) -> Iterator[tuple[str, bool]]:
    """Each thing in this one element that is not understood, and whether it could change a list.

    `is_defined` says whether the game has something of that id. Without it, the element's own file is asked.
    """
    tag = str(element.tag)
    if tag not in _UNDERSTOOD:
        yield f"element “{tag}”", True
        return
    get = element.get
    yield from _in_the_form(tag, get("type"), tuple(element.keys()))
    if tag in _QUERIES or tag == "modifier":
        yield from ((what, True) for what in _in_the_words(element, is_defined or partial(_is_in, element)))
    elif tag.startswith("selectionEntry") and (amounts := get("defaultAmount")):
        odd = (each for each in amounts.split(",") if each.strip() and number(each) is None)
        yield from (("a default amount that is not a number", False) for _ in odd)
    children = _UNDERSTOOD[tag][1]
    for child in element if len(element) else ():
        if child.tag not in children and not _says_nothing(child):
            yield f"“{child.tag!s}” in {_an(tag)}", not (_is_cosmetic(str(child.tag)) or tag in _ONLY_TOLD)


def _says_nothing(section: Element) -> bool:
    """The older formats leave empty sections everywhere, and editors fill in costs of 0."""
    if section.tag == "costs":
        return all(number(cost.get("value")) == 0 for cost in section)
    return not (len(section) or section.text or section.attrib)


@lru_cache(maxsize=4096)
def _in_the_form(tag: str, kind: str | None, attributes: tuple[str, ...]) -> tuple[tuple[str, bool], ...]:
    known = _UNDERSTOOD[tag][0]
    found = [(f"{tag} type “{kind or ''}”", True)] if tag in _TYPES and kind not in _TYPES[tag] else []
    for name in sorted(set(attributes) - known) if known is not None else ():
        found.append((f"“{name}” on {_an(tag)}", not (_is_cosmetic(name) or tag in _ONLY_TOLD)))
    return tuple(found)


def _in_the_words(element: Element, is_defined: IsDefined) -> Iterator[str]:
    def is_id(word: str) -> bool:
        # Real data names ids that exist nowhere. Those have digits, which no word of the format has.
        return bool(_DIGIT.search(word)) or is_defined(word)

    tag, get = element.tag, element.get
    scope, field, counted = get("scope"), get("field"), get("childId")
    if scope and scope not in _SCOPES and not is_id(scope):
        yield f"scope “{scope}”"
    fields = _CHANGED_FIELDS if tag == "modifier" else _COUNTED_FIELDS
    decorates = tag == "modifier" and (field in ("alias", "noindex") or _DECORATION.search(field or ""))
    if field and field not in fields and not (decorates or is_id(field.removeprefix(p.LIMIT_OF))):
        yield f"field “{field}”"
    # An entry of an unknown type is reported by itself, so any other word counts nothing.
    if counted in _SCOPES and counted not in _COUNTED and not is_id(counted or ""):
        yield f"childId “{counted}”"
    if tag == "modifier":
        if scope in (p.ANCESTOR, p.PRIMARY_CATEGORY):  # Neither is one pick or force to start from.
            yield f"scope “{scope}” on a modifier"
        reach = reach_of(scope or "", get("affects", ""))
        if reach is None or (reach.only and reach.only not in _COUNTED and not is_id(reach.only)):
            yield f"affects “{get('affects')}”"
        if get("position") and not isinstance(number(get("position")), int):
            yield "a modifier whose position is not a whole number"
    elif tag == "association":
        if get("action", "group") not in ("", "group"):
            yield f"association action “{get('action')}”"
    elif number(get("value", "" if tag in ("constraint", "repeat") else "1")) is None:
        yield f"a {tag!s} whose value is not a number"


def _is_in(element: Element, key: str) -> bool:
    return bool(element.getroottree().xpath("boolean(//*[@id = $key or @typeId = $key])", key=key))


def _an(tag: str) -> str:
    return f"an {tag}" if tag[0] in "aei" else f"a {tag}"


def unsupported(element: Element, is_defined: IsDefined | None = None) -> list[str]:
    return [what for what, matters in extensions(element, is_defined) if matters]
