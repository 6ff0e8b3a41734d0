"""What standard BattleScribe 2.03 can say. Anything else is reported, and not followed."""

from collections.abc import Iterator

from catalog.formats.battlescribe.markup import Element, number

_QUERY = {"field", "scope", "value", "percentValue", "shared", "includeChildSelections", "includeChildForces"}
_ENTRY = {"id", "name", "hidden", "publicationId", "page", "book"}
_PICKED = _ENTRY | {"collective", "import", "categoryEntryId"}
_MODIFIED = {"modifiers", "modifierGroups", "comment"}
_CONDITIONAL = {"conditions", "conditionGroups", "repeats", "comment"}
_INFO = _MODIFIED | {"profiles", "rules", "infoGroups", "infoLinks"}
_CONTAINER = _INFO | {"constraints", "categoryLinks"}
_CHOICES = _CONTAINER | {"selectionEntries", "selectionEntryGroups", "entryLinks", "costs"}
_FILE = {
    "comment",
    "readme",
    "publications",
    "costTypes",
    "profileTypes",
    "categoryEntries",
    "forceEntries",
    "selectionEntries",
    "entryLinks",
    "rules",
    "infoLinks",
    "catalogueLinks",
    "sharedSelectionEntries",
    "sharedSelectionEntryGroups",
    "sharedRules",
    "sharedProfiles",
    "sharedInfoGroups",
}

# Each element's attributes, and its children.
_STANDARD: dict[str, tuple[set[str] | None, set[str]]] = {
    "gameSystem": (None, _FILE),
    "catalogue": (None, _FILE),
    "selectionEntry": (_PICKED | {"type"}, _CHOICES),
    "selectionEntryGroup": (_PICKED | {"defaultSelectionEntryId"}, _CHOICES),
    "entryLink": (_PICKED | {"type", "targetId"}, _CHOICES),
    "forceEntry": (_ENTRY, _CONTAINER | {"forceEntries"}),
    "categoryEntry": (_ENTRY, _CONTAINER),
    "categoryLink": (_ENTRY | {"targetId", "primary"}, _CONTAINER),
    "infoGroup": (_ENTRY, _INFO),
    "infoLink": (_ENTRY | {"type", "targetId"}, _INFO),
    "rule": (_ENTRY, _INFO | {"description"}),
    "profile": (
        _ENTRY | {"typeId", "typeName", "profileTypeId", "profileTypeName"},
        _INFO | {"characteristics"},
    ),
    "costType": ({"id", "name", "defaultCostLimit", "hidden"}, {"comment"}),
    "constraint": (_QUERY | {"id", "type"}, {"comment"}),
    "condition": (_QUERY | {"childId", "type"}, {"comment"}),
    "repeat": (_QUERY | {"childId", "repeats", "roundUp"}, {"comment"}),
    "conditionGroup": ({"type"}, _CONDITIONAL),
    "modifier": ({"type", "field", "value"}, _CONDITIONAL),
    "modifierGroup": (set(), _CONDITIONAL | _MODIFIED),
}
_TYPES = {
    "selectionEntry": {"unit", "model", "upgrade"},
    "constraint": {"min", "max"},
    "condition": {
        "lessThan",
        "greaterThan",
        "equalTo",
        "notEqualTo",
        "atLeast",
        "atMost",
        "instanceOf",
        "notInstanceOf",
    },
    "conditionGroup": {"and", "or"},
    "modifier": {"set", "increment", "decrement", "append", "add", "remove", "set-primary", "unset-primary"},
}
_QUERIES = ("constraint", "condition", "repeat")
_WITH_FIELD = (*_QUERIES, "modifier")
# A scope or a field can be any id, so these can only be known by name.
_OTHER_SCOPES = {
    "root-entry",
    "unit",
    "model",
    "upgrade",
    "model-or-unit",
    "link",
    "group",
    "unit-self",
    "model-self",
}
_OTHER_FIELDS = {
    "error",
    "warning",
    "info",
    "annotation",
    "defaultAmount",
    "defaultSelectionEntryId",
    "associations",
}
# These only arrange or describe things, so no list can come out wrong for want of them.
_COSMETIC = {
    "sortIndex",
    "collapsible",
    "flatten",
    "defaultAmount",
    "defaultSelectionEntryId",
    "noindex",
    "alias",
    "childName",
    "description",
    "exportable",
    "message",
    "id",
    "name",
    "step",
    "subType",
    "automatic",
}

CHECKED_ELEMENTS = tuple(_STANDARD)


def extensions(element: Element) -> Iterator[tuple[str, bool]]:
    """Each thing in this one element that is not standard, and whether it could change a list."""
    tag = str(element.tag)
    if tag not in _STANDARD:
        yield f"element “{tag}”", True
        return
    attributes, children = _STANDARD[tag]
    if tag in _TYPES and element.get("type") not in _TYPES[tag]:
        yield f"{tag} type “{element.get('type', '')}”", True
    if attributes is not None and not attributes.issuperset(element.keys()):
        for name in sorted(set(element.keys()) - attributes):
            if (tag, name, element.get("type")) != ("modifierGroup", "type", "and"):
                yield f"“{name}” on {_an(tag)}", name not in _COSMETIC
    if tag in _QUERIES:
        if element.get("scope") in _OTHER_SCOPES:
            yield f"scope “{element.get('scope')}”", True
        if number(element.get("value", "1" if tag == "condition" else "")) is None:
            yield f"a {tag} whose value is not a number", True
    if tag in _WITH_FIELD and element.get("field") in _OTHER_FIELDS:
        yield f"field “{element.get('field')}”", element.get("field") not in _COSMETIC
    for child in element if len(element) else ():
        # The older formats leave empty sections everywhere.
        if child.tag not in children and (len(child) or child.text or child.attrib):
            yield f"“{child.tag!s}” in {_an(tag)}", child.tag not in _COSMETIC


def _an(tag: str) -> str:
    return f"an {tag}" if tag[0] in "ei" else f"a {tag}"


def unsupported(element: Element) -> list[str]:
    return [what for what, matters in extensions(element) if matters]
