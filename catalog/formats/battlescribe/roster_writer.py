"""Writes a list as a roster in BattleScribe's format 2.03, with all that other tools read in one."""

import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from decimal import Decimal

from lxml import etree

from catalog.formats.battlescribe.markup import Element
from catalog.formats.battlescribe.notes import join_notes
from catalog.formats.battlescribe.roster_reader import ATTACHMENT_TAG, HOUSE_LIMIT_TAG
from catalog.formats.list_files import write_in_data
from catalog.formats.text_files import printable
from catalog.rules import (
    BY_THE_PLAYER,
    WRITE_IN,
    CostKind,
    Details,
    Evaluation,
    Faction,
    ForceNode,
    Heading,
    Node,
    Slot,
    Source,
    details_of,
    final_rule,
    final_source,
    for_json,
    links_from,
    name_of,
    own_costs,
    plain,
)

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
NO_CATEGORY = "(No Category)"
_WARGEAR_TABLES = {"Melee Weapons", "Ranged Weapons", "Abilities"}  # As Yellowscribe knows them.


class _Names:
    """Other tools match names exactly, so each goes out with the stray spaces that the data gives it."""

    def __init__(self, faction: Faction) -> None:
        self.written = faction.load_written_names()

    def __call__(self, key: str, name: str) -> str:
        return self.written.get((key, name), name)


def write_rosz(evaluation: Evaluation) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("roster.ros", write_ros(evaluation))
    return stream.getvalue()


def write_ros(evaluation: Evaluation) -> bytes:
    army, rulebook = evaluation.roster.ruled, evaluation.rulebook
    root = etree.Element(f"{{{NAMESPACE}}}roster", nsmap={None: NAMESPACE})
    root.attrib.update({"id": "roster", "name": printable(army.name), "battleScribeVersion": "2.03"})
    root.attrib.update(
        {
            "gameSystemId": rulebook.system_id,
            "gameSystemName": _Names(rulebook.common)(rulebook.system_id, rulebook.name),
        }
    )
    if rulebook.system_revision.isdecimal():
        root.set("gameSystemRevision", rulebook.system_revision)
    # BattleScribe's totals have its hidden costs, and New Recruit's do not.
    _costs(
        root,
        (kind for kind in rulebook.costs if not (kind.hidden and rulebook.is_new_recruit)),
        evaluation.costs,
    )
    limits = _add(root, "costLimits")
    for name, limit in army.limits.items():
        kind = rulebook.cost_named(name)
        _add(
            limits,
            "costLimit",
            name=kind.written_name or kind.name if kind else name,
            typeId=kind.id if kind else name,
            value=plain(limit),
        )
    _forces(root, evaluation.roster.forces)
    _text(root, "customNotes", army.note)
    tags = _add(root, "tags")
    for key, most in army.house_limits.items():
        _add(tags, "tag", id=HOUSE_LIMIT_TAG + key, name=str(most))
    for link in (link for node in evaluation.roster.all_picks() for link in links_from(node)):
        if link.is_chosen:
            key = f"{ATTACHMENT_TAG}{link.source.uid}:{link.target.uid}"
            _add(tags, "tag", id=key, name=link.association.name or link.association.id)
    for section in [each for each in root.iter() if not (len(each) or each.text or each.attrib)]:
        # Yellowscribe fails on a rule with no description, but not on an empty one.
        if (parent := section.getparent()) is not None and section.tag != f"{{{NAMESPACE}}}description":
            parent.remove(section)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True, pretty_print=True)


def _add(parent: Element, tag: str, **attributes: str | None) -> Element:
    given = {name: printable(value) for name, value in attributes.items() if value is not None}
    return etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}", given)


def _text(parent: Element, tag: str, text: str) -> None:
    _add(parent, tag).text = printable(text) or None


def _cited(source: Source) -> dict[str, str | None]:
    return {"publicationId": source.id or None, "page": source.page or None}


def _costs(parent: Element, kinds: Iterable[CostKind], costs: Mapping[str, Decimal]) -> None:
    holder = _add(parent, "costs")
    for kind in kinds:
        _add(holder, "cost", name=kind.written_name or kind.name, typeId=kind.id, value=plain(costs[kind.id]))


def _forces(parent: Element, forces: Iterable[ForceNode]) -> None:
    holder = _add(parent, "forces")
    for force in forces:
        faction, choice = force.faction, force.choice
        names = _Names(faction)
        is_known = faction is not force.roster.rulebook.common
        element = _add(
            holder,
            "force",
            id=force.uid,
            name=names(force.entry.id, name_of(force)) if force.type else choice.type,
            entryId=force.slot.key,
            customName=choice.name or None,
            catalogueId=faction.id if is_known else choice.faction,
            catalogueName=names(faction.id, faction.name) if is_known else choice.faction,
            catalogueRevision=faction.revision if faction.revision.isdecimal() else None,
            **_cited(final_source(force, force.entry.source, force.entry.effects)),
        )
        _text(element, "customNotes", choice.note)
        _details(element, _force_details(force), names)
        _selections(element, force, names, [])
        publications = _add(element, "publications")
        for source in faction.codex.load_publications():
            _add(publications, "publication", id=source.id, name=source.title)
        _force_categories(_add(element, "categories"), force)
        _forces(element, force.forces)


def _force_details(force: ForceNode) -> Details:
    """A force also has the rules of its catalogue and of the game system."""
    own = details_of(force)
    general = (final_rule(force, rule) for rule in force.faction.codex.rules)
    return Details(own.profiles, [*own.rules, *(rule for rule in general if not rule.hidden)])


def _force_categories(holder: Element, force: ForceNode) -> None:
    slots = force.type.category_slots if force.type else {}
    names = {NO_CATEGORY: "Uncategorised"} | {key: name_of(Node(slot, force)) for key, slot in slots.items()}
    for place, key in enumerate({**names, **force.choice.headings}):
        heading = force.choice.headings.get(key, Heading())
        attributes = {"id": f"{force.uid}-{place}", "entryId": key, "customName": heading.name or None}
        _text(
            _add(holder, "category", name=names.get(key, key), primary="false", **attributes),
            "customNotes",
            heading.note,
        )


def _links_to(links: list[str], slots: Iterable[Slot]) -> list[str]:
    """The links that start an entry's path. What is written on a link is not reached through it."""
    for slot in slots:
        links = links[:-1] if slot.entry.on_link else links
        links = [*links, slot.entry.link] if slot.entry.link else links
    return links


def _selections(parent: Element, holder: Node, names: _Names, outer: list[str]) -> None:
    section = _add(parent, "selections")
    for node in holder.children:
        assert node.pick is not None
        pick, groups = node.pick, node.slot.groups
        links = _links_to(outer, (*groups, node.slot))
        element = _add(
            section,
            "selection",
            id=node.uid,
            name=names(node.entry.id, name_of(node)),
            entryId="::".join([*links, node.entry.key]),
            entryGroupId="::".join([*_links_to(outer, groups), groups[-1].entry.key]) if groups else None,
            customName=pick.name or None,
            number=str(node.number),
            type=node.entry.kind.value,
            **_cited(final_source(node, node.entry.source, node.entry.effects)),
        )
        _text(element, "customNotes", join_notes(printable(pick.note), pick.secret_note))
        rules = _details(element, details_of(node), names)
        if pick.write_in:
            rule = _add(rules, "rule", id=WRITE_IN, name=str(BY_THE_PLAYER))
            _text(
                rule,
                "comment",
                json.dumps(write_in_data(pick.write_in), default=for_json, ensure_ascii=False),
            )
            _text(rule, "description", pick.write_in.text)
        _selections(element, node, names, links)
        _costs(element, node.roster.rulebook.costs, own_costs(node))
        _categories(_add(element, "categories"), node, names)
        if groups and node.roster.rulebook.is_new_recruit and is_unit_wargear(element):
            element.set("from", "group")


def is_unit_wargear(selection: Element) -> bool:
    """Yellowscribe gives this to every model only if it says that it is `from` a group, as New Recruit's do.

    That attribute is not in the schema, so it is written nowhere else.
    """
    kinds = [each.get("type") for each in (selection, *selection.iterancestors("{*}selection"))]
    tables = {each.get("typeName") for each in selection.iterfind("{*}profiles/*")}
    return kinds[-1] == "unit" and set(kinds[:-1]) == {"upgrade"} and bool(tables & _WARGEAR_TABLES)


def _categories(holder: Element, node: Node, names: _Names) -> None:
    """In the data's order, from which PrettyScribe takes a unit's role."""
    known = node.force.faction.codex.categories
    shown = {key: names(key, known[key].name) for key in node.categories if key in known}
    if not shown and node.pick and node.pick.write_in:
        shown = {NO_CATEGORY: "Uncategorised"}  # Yellowscribe fails on a unit with none.
    for place, (key, name) in enumerate(shown.items()):
        primary = str(key == node.primary).lower()
        _add(holder, "category", id=f"{node.uid}-{place}", name=name, entryId=key, primary=primary)


def _details(parent: Element, final: Details, names: _Names) -> Element:
    """Returns the rules' section."""
    rules, profiles = _add(parent, "rules"), _add(parent, "profiles")
    for rule in final.rules:
        _text(
            _add(
                rules,
                "rule",
                id=rule.id,
                name=names(rule.id, rule.name),
                hidden="false",
                **_cited(rule.source),
            ),
            "description",
            rule.text or "",
        )
    for profile in final.profiles:
        kind = {
            "typeId": profile.table.id,
            "typeName": names(profile.table.id, profile.table.name),
            **_cited(profile.source),
        }
        stats = _add(
            _add(
                profiles,
                "profile",
                id=profile.id,
                name=names(profile.id, profile.name),
                hidden="false",
                **kind,
            ),
            "characteristics",
        )
        for stat in profile.stats:
            _add(stats, "characteristic", name=names(stat.id, stat.name), typeId=stat.id).text = printable(
                stat.value or ""
            )
    return rules
