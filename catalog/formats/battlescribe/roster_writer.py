"""Writes a list as a roster that is valid against BattleScribe's 2.03 schema."""

import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from decimal import Decimal

from lxml import etree

from catalog.formats.battlescribe.markup import Element
from catalog.formats.battlescribe.notes import join_notes
from catalog.formats.battlescribe.roster_reader import HOUSE_LIMIT_TAG
from catalog.formats.list_files import write_in_data
from catalog.formats.text_files import printable
from catalog.rules import (
    BY_THE_PLAYER,
    WRITE_IN,
    Details,
    Evaluation,
    ForceNode,
    Heading,
    Node,
    Rulebook,
    Source,
    details_of,
    final_source,
    for_json,
    name_of,
    natural_order,
    own_costs,
    plain,
)

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
NO_CATEGORY = "(No Category)"


def write_rosz(evaluation: Evaluation) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("roster.ros", write_ros(evaluation))
    return stream.getvalue()


def write_ros(evaluation: Evaluation) -> bytes:
    army, rulebook = evaluation.army, evaluation.rulebook
    root = etree.Element(f"{{{NAMESPACE}}}roster", nsmap={None: NAMESPACE})
    root.attrib.update({"id": "roster", "name": printable(army.name), "battleScribeVersion": "2.03"})
    root.attrib.update({"gameSystemId": rulebook.system_id, "gameSystemName": rulebook.name})
    if rulebook.system_revision.isdecimal():
        root.set("gameSystemRevision", rulebook.system_revision)
    _costs(root, "costs", "cost", rulebook, evaluation.costs)
    limits = _add(root, "costLimits")
    for name, limit in army.limits.items():
        kind = rulebook.cost_named(name)
        _add(limits, "costLimit", name=name, typeId=kind.id if kind else name, value=plain(limit))
    _forces(root, evaluation.roster.forces)
    _text(root, "customNotes", army.note)
    tags = _add(root, "tags")
    for key, most in army.house_limits.items():
        _add(tags, "tag", id=HOUSE_LIMIT_TAG + key, name=str(most))
    for section in [each for each in root.iter() if not (len(each) or each.text or each.attrib)]:
        if (parent := section.getparent()) is not None:
            parent.remove(section)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True, pretty_print=True)


def _add(parent: Element, tag: str, **attributes: str | None) -> Element:
    given = {name: printable(value) for name, value in attributes.items() if value is not None}
    return etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}", given)


def _text(parent: Element, tag: str, text: str) -> None:
    _add(parent, tag).text = printable(text) or None


def _cited(source: Source) -> dict[str, str | None]:
    return {"publicationId": source.id or None, "page": source.page or None}


def _costs(parent: Element, section: str, tag: str, rulebook: Rulebook, costs: Mapping[str, Decimal]) -> None:
    holder = _add(parent, section)
    for kind in rulebook.costs:
        _add(holder, tag, name=kind.name, typeId=kind.id, value=plain(costs[kind.id]))


def _forces(parent: Element, forces: Iterable[ForceNode]) -> None:
    holder = _add(parent, "forces")
    for force in forces:
        faction, choice = force.faction, force.choice
        is_known = faction is not force.roster.rulebook.common
        element = _add(
            holder,
            "force",
            id=force.uid,
            name=name_of(force) if force.type else choice.type,
            entryId=force.slot.key,
            customName=choice.name or None,
            catalogueId=faction.id if is_known else choice.faction,
            catalogueName=faction.name if is_known else choice.faction,
            catalogueRevision=faction.revision if faction.revision.isdecimal() else None,
            **_cited(final_source(force, force.entry.source, force.entry.effects)),
        )
        _text(element, "customNotes", choice.note)
        _details(element, details_of(force))
        _selections(element, force)
        publications = _add(element, "publications")
        for source in faction.codex.load_publications():
            _add(publications, "publication", id=source.id, name=source.title)
        _force_categories(_add(element, "categories"), force)
        _forces(element, force.forces)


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


def _link_prefix(node: Node) -> str:
    """Every link on the way to a node's children."""
    return (
        ""
        if isinstance(node, ForceNode) or node.parent is None
        else _link_prefix(node.parent) + node.slot.prefix
    )


def _selections(parent: Element, holder: Node) -> None:
    section, prefix = _add(parent, "selections"), _link_prefix(holder)
    for node in holder.children:
        assert node.pick is not None
        pick, groups = node.pick, node.slot.groups
        element = _add(
            section,
            "selection",
            id=node.uid,
            name=name_of(node),
            entryId=prefix + node.slot.key,
            entryGroupId=prefix + groups[-1].key if groups else None,
            customName=pick.name or None,
            number=str(node.number),
            type=node.entry.kind.value,
            **_cited(final_source(node, node.entry.source, node.entry.effects)),
        )
        _text(element, "customNotes", join_notes(printable(pick.note), pick.secret_note))
        rules = _details(element, details_of(node))
        if pick.write_in:
            rule = _add(rules, "rule", id=WRITE_IN, name=str(BY_THE_PLAYER))
            _text(
                rule,
                "comment",
                json.dumps(write_in_data(pick.write_in), default=for_json, ensure_ascii=False),
            )
            _text(rule, "description", pick.write_in.text)
        _selections(element, node)
        _costs(element, "costs", "cost", node.roster.rulebook, own_costs(node))
        categories, known = _add(element, "categories"), node.force.faction.codex.categories
        by_name = sorted(
            known.keys() & node.categories, key=lambda key: (natural_order(known[key].name), key)
        )
        for place, key in enumerate(by_name):
            primary = str(key == node.primary).lower()
            _add(
                categories,
                "category",
                id=f"{node.uid}-{place}",
                name=known[key].name,
                entryId=key,
                primary=primary,
            )


def _details(parent: Element, final: Details) -> Element:
    """Returns the rules' section."""
    rules, profiles = _add(parent, "rules"), _add(parent, "profiles")
    for rule in final.rules:
        _text(
            _add(rules, "rule", id=rule.id, name=rule.name, hidden="false", **_cited(rule.source)),
            "description",
            rule.text or "",
        )
    for profile in final.profiles:
        kind = {"typeId": profile.table.id, "typeName": profile.table.name, **_cited(profile.source)}
        stats = _add(
            _add(profiles, "profile", id=profile.id, name=profile.name, hidden="false", **kind),
            "characteristics",
        )
        for stat in profile.stats:
            _add(stats, "characteristic", name=stat.name, typeId=stat.id).text = printable(stat.value or "")
    return rules
