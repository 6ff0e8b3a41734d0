"""Writes BattleScribe XML from plain data that has the XML's names as keys."""

import io
import zipfile

from lxml import etree

from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.game import compile_dataset
from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.battlescribe.survey import check_links

_IMPORTED = ("selectionEntry", "selectionEntryGroup", "entryLink")
_DEFAULTS = {
    "selectionEntry": {"type": "upgrade"},
    "entryLink": {"type": "selectionEntry"},
    "catalogueLink": {"importRootEntries": True},
    "constraint": {"shared": False, "field": "selections", "scope": "parent"},
    "condition": {"shared": False},
    "conditionGroup": {"type": "and"},
    "repeat": {"shared": False, "value": 1, "repeats": 1},
}
# Where order has a meaning, it is the schema's, and not that of the keys.
_ORDER = ("modifiers", "modifierGroups", "profiles", "rules", "infoGroups", "infoLinks")


def element(tag, fields):
    made = etree.Element(tag)
    fields = {**_DEFAULTS.get(tag, {}), **({"import": True} if tag in _IMPORTED else {}), **fields}
    for name in sorted(fields, key=lambda name: _ORDER.index(name) if name in _ORDER else len(_ORDER)):
        value = fields[name]
        if isinstance(value, list):
            single = name.removeprefix("shared").replace("ies", "y").removesuffix("s")
            etree.SubElement(made, name).extend(
                element(single[0].lower() + single[1:], each) for each in value
            )
        elif name == "description":
            etree.SubElement(made, name).text = str(value)
        elif (tag, name) == ("characteristic", "value"):
            made.text = str(value)
        else:
            made.set(name, str(value).lower() if isinstance(value, bool) else str(value))
    return made


def files(system, *catalogues):
    system = {"id": "system", "name": "Test Game", "battleScribeVersion": "2.03", **system}
    made = [File("game.gst", etree.tostring(element("gameSystem", system), pretty_print=True))]
    for place, catalogue in enumerate(catalogues, 1):
        fields = {
            "id": f"faction-{place}",
            "name": f"Faction {place}",
            **catalogue,
            "gameSystemId": system["id"],
        }
        made.append(
            File(f"faction-{place}.cat", etree.tostring(element("catalogue", fields), pretty_print=True))
        )
    return made


def rulebook(system, *catalogues):
    (dataset,), _ = load_datasets(files(system, *catalogues), "the test's data")
    check_links(dataset)
    return compile_dataset(dataset)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """`members` are pairs of a path and its bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for path, data in members:
            archive.writestr(path, data)
    return stream.getvalue()


def repository(given):
    """Zipped as a repository's download is, with things beside the data."""
    others = [("README.md", b"# Data"), (".github/old.cat", b"junk"), ("backups/old.cat", b"junk")]
    return File("game-main.zip", zipped((f"game-main/{name}", data) for name, data in (*given, *others)))


# Short ways to say the format's parts. An id stands for a name too.


def named(key, **fields):
    return {"id": key, "name": key.replace("-", " ").capitalize(), **fields}


def entry(key, cost=None, category=None, **fields):
    if cost is not None:
        fields["costs"] = [{"name": "pts", "typeId": "pts", "value": cost}]
    if category:
        fields["categoryLinks"] = [{"id": f"{key}-{category}", "targetId": category, "primary": True}]
    return named(key, **fields)


def link(key, target, cost=None, **fields):
    return entry(key, cost, targetId=target, **fields)


def slot(category, *constraints, **fields):
    return named(f"{category}-slot", targetId=category, constraints=list(constraints), **fields)


def at_most(value, **fields):
    return {"id": "most", "type": "max", "value": value, **fields}


def at_least(value, **fields):
    return {"id": "least", "type": "min", "value": value, **fields}


def when(test, value, child, scope="force", **fields):
    query = {"field": "selections", "scope": scope, "childId": child, "shared": True}
    return {"type": test, "value": value, **query, **fields}


def for_every(value, child, scope="force", **fields):
    return {"value": value, "field": "selections", "scope": scope, "childId": child, "shared": True, **fields}


def modifier(kind, field, value, *conditions, **fields):
    return {"type": kind, "field": field, "value": value, "conditions": list(conditions), **fields}
