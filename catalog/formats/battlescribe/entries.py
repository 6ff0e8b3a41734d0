"""Selection entries, groups, links, categories and force entries, as the engine's entries."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from catalog.formats.battlescribe.dataset import DataFile, Dataset
from catalog.formats.battlescribe.logic import Logic
from catalog.formats.battlescribe.markup import TRUE, Element, either, is_true, number
from catalog.formats.battlescribe.profiles import InfoReader, name_of
from catalog.formats.battlescribe.vocabulary import KINDS
from catalog.rules import Association, Effect, Entry, ForceType, Info, Kind, Limit, by_field
from catalog.rules import primitives as p

Placed = tuple[DataFile, Element]

_CHOICES = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_FORCES = ("forceEntries", "forceEntryLinks")
_LINKS = {"entryLink": "entry", "forceEntryLink": "force"}
_SORTING_PREFIX = re.compile(r"(\d{1,3})\. +(?=\S)")


@dataclass(slots=True)
class _Layer:
    """What one element says for itself. An entry is its own layer under those of the links that reach it."""

    hidden: bool
    collective: bool
    costs: dict[str, Decimal] = field(default_factory=dict)
    categories: list[str] = field(default_factory=list)
    primary: str = ""
    limits: list[Limit] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    unsupported: list[str] = field(default_factory=list)
    associations: list[Association] = field(default_factory=list)

    def under(self, link: "_Layer") -> "_Layer":
        return _Layer(
            self.hidden or link.hidden,
            self.collective or link.collective,
            self.costs | link.costs,  # A link's cost replaces its target's, for each type that it names.
            self.categories + link.categories,
            link.primary or self.primary,
            self.limits + link.limits,
            self.effects + link.effects,
            self.unsupported + link.unsupported,
            self.associations + link.associations,
        )


class EntryReader:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.infos = InfoReader(dataset)

    def entries(self, file: DataFile, elements: Iterable[Element]) -> list[Entry]:
        """A link to nothing offers nothing. The import's report counts those."""
        found, known = [], file.compiled["entries"]
        for element in elements:
            if element not in known:
                known[element] = self._entry(file, element)
            if entry := known[element]:
                found.append(entry)
        return found

    def _chain(self, file: DataFile, element: Element) -> list[Placed]:
        """An entry, then the links that lead to it, ending with this one. Empty for a link to nothing."""
        chain = [(file, element)]
        while kind := _LINKS.get(str(chain[0][1].tag)):
            target = self.dataset.find(chain[0][0], kind, chain[0][1].get("targetId", ""))
            if target is None or target in chain:
                return []
            chain.insert(0, target)
        return chain

    def _entry(self, file: DataFile, element: Element) -> Entry | None:
        if not (chain := self._chain(file, element)):
            return None
        own = chain[0][1]
        is_group = own.tag == "selectionEntryGroup"
        entry = self._merged(chain, Kind.GROUP if is_group else KINDS.get(own.get("type", ""), Kind.UPGRADE))
        entry.link = element.get("id", "") if len(chain) > 1 else ""
        section = element.getparent()
        holder = None if section is None else section.getparent()
        entry.on_link = holder is not None and holder.tag == "entryLink"
        if self.dataset.is_new_recruit:
            _arrange(entry, chain)
            _follow_idioms(entry)
        elif is_group:
            entry.default = element.get("defaultSelectionEntryId") or own.get("defaultSelectionEntryId", "")
        entry.load_children = lambda: in_order(
            child
            for holder_file, holder in chain
            for section in holder.iterchildren(*_CHOICES)
            for child in self.entries(holder_file, section)
        )
        return entry

    def _merged(self, chain: list[Placed], kind: Kind) -> Entry:
        own = chain[0][1]
        entry_id = own.get("id", "")
        layer, source = self._layer(*chain[0], entry_id), self.infos.source(*chain[0])
        for file, link in chain[1:]:
            layer, source = (
                layer.under(self._layer(file, link, entry_id)),
                source or self.infos.source(file, link),
            )
        return Entry(
            id=entry_id,
            key=entry_id,
            name=name_of(own),
            kind=kind,
            hidden=layer.hidden,
            collective=layer.collective,
            costs=layer.costs,
            categories=tuple(dict.fromkeys(layer.categories)),
            primary=layer.primary,
            limits=tuple(layer.limits),
            effects=by_field(each for each in layer.effects if not each.reach) if layer.effects else {},
            reaching=tuple(each for each in layer.effects if each.reach),
            associations=tuple(layer.associations),
            source=source,
            unsupported=tuple(dict.fromkeys(layer.unsupported)),
            load_info=lambda: self._info(chain, layer),
        )

    def _info(self, chain: list[Placed], layer: _Layer) -> Info:
        """An entry also has the rules and profiles of the categories that it is in, or may be put in."""
        info = self.infos.info(*chain)
        added = (effect.value for effect in layer.effects if effect.field == p.CATEGORY and not effect.reach)
        given = (
            self.infos.of_category(chain[-1][0], key) for key in dict.fromkeys((*layer.categories, *added))
        )
        if not (groups := tuple(filter(None, given))):
            return info
        unsupported = tuple(what for each in (info, *groups) for what in each.unsupported)
        reaching = tuple(effect for each in (info, *groups) for effect in each.reaching)
        return replace(info, groups=info.groups + groups, unsupported=unsupported, reaching=reaching)

    def _layer(self, file: DataFile, element: Element, target: str) -> _Layer:
        known: dict[Element, _Layer] = file.compiled["layers"]
        if element in known:
            return known[element]
        layer = _Layer(is_true(element, "hidden"), is_true(element, "collective"))
        logic = Logic(self.infos.conditions, self.infos.context)
        logic.follows(element)
        # Before categories could be linked, an entry named its one category.
        if (category := element.get("categoryEntryId")) and category != "(No Category)":
            layer.categories, layer.primary = [category], category
        for section in element:
            tag = section.tag
            if tag == "constraints":
                layer.limits += logic.limits(section, target)
            elif tag == "costs":
                amounts = (
                    (either(cost, "typeId", "costTypeId"), number(cost.get("value"))) for cost in section
                )
                layer.costs |= {key: Decimal(amount) for key, amount in amounts if amount is not None}
            elif tag in ("modifiers", "modifierGroups"):
                layer.effects += (
                    self.infos.with_what_it_shows(file, each) for each in logic.effects(section)
                )
            elif tag in ("associations", "associationLinks"):
                layer.associations += self._associations(file, section, logic)
            elif tag == "categoryLinks" and element.tag not in ("forceEntry", "forceEntryLink"):
                for link in section:
                    layer.categories.append(link.get("targetId", ""))
                    if not layer.primary and is_true(link, "primary"):  # Of two, the first stands.
                        layer.primary = link.get("targetId", "")
                    if len(link) and any(map(len, link)):  # The older formats leave empty sections.
                        self._add_category_limits(file, layer, link, logic)
        layer.unsupported = logic.unsupported
        known[element] = layer
        return layer

    def _associations(self, file: DataFile, section: Element, logic: Logic) -> Iterator[Association]:
        for element in section:
            found: Placed | None = (file, element)
            if element.tag == "associationLink" and logic.follows(element):
                found = self.dataset.find(file, "association", element.get("targetId", ""))
            if found and not is_true(element, "hidden") and (association := logic.association(found[1])):
                yield association

    def _add_category_limits(self, file: DataFile, layer: _Layer, link: Element, logic: Logic) -> None:
        """Limits on an entry's link to a category count all of that category."""
        linked = self._layer(file, link, link.get("targetId", ""))
        fields = {*p.MESSAGES, *(limit.id for limit in linked.limits)}
        layer.limits += [limit._replace(query=limit.query._replace(shared=True)) for limit in linked.limits]
        layer.effects += [effect for effect in linked.effects if effect.field in fields]
        logic.unsupported += linked.unsupported

    def category(self, file: DataFile, element: Element) -> Entry:
        """From a category entry, or from a force's link to one."""
        if element.tag != "categoryLink":
            return _as_category(self._merged([(file, element)], Kind.CATEGORY))
        key = element.get("targetId", "")
        if target := self.dataset.find(file, "category", key):
            return _as_category(self._merged([target, (file, element)], Kind.CATEGORY))
        self._layer(file, element, key)
        entry = self._merged([(file, element)], Kind.CATEGORY)
        entry.id = entry.key = key
        return entry

    def force_types(
        self, file: DataFile, holder: Element, above: tuple[Element, ...] = ()
    ) -> list[ForceType]:
        """`above` are the forces that hold these. A link back to one of them finds nothing."""
        found, known = [], file.compiled["forces"]
        for element in (each for section in holder.iterchildren(*_FORCES) for each in section):
            if element not in known and element not in above:
                known[element] = self.force_type(file, element, (*above, element))
            if force_type := known.get(element):
                found.append(force_type)
        return sorted(found, key=lambda each: _place(each.entry))

    def force_type(
        self, file: DataFile, element: Element, above: tuple[Element, ...] = ()
    ) -> ForceType | None:
        if not (chain := self._chain(file, element)):
            return None
        entry = self._merged(chain, Kind.FORCE)
        entry.link = element.get("id", "") if len(chain) > 1 else ""
        _arrange(entry, chain)
        entry.limits = tuple(
            _on_a_force(limit, entry.id, self.dataset.is_new_recruit) for limit in entry.limits
        )
        categories = tuple(
            self.category(holder_file, each)
            for holder_file, holder in chain
            for section in holder.iterchildren("categoryLinks", "categoryEntries")
            for each in section
        )
        inner = tuple(each for placed in chain for each in self.force_types(*placed, above))
        return ForceType(entry, categories, inner, closed=bool(categories))


def _follow_idioms(entry: Entry) -> None:
    """What New Recruit's data says in roundabout ways."""
    if prefix := _SORTING_PREFIX.match(entry.name):
        entry.name = entry.name[prefix.end() :]
        entry.order = int(prefix[1]) if entry.order is None else entry.order
    if entry.effects:
        entry.hidden |= _hides_once_picked(entry)
        if entry.kind is not Kind.GROUP and not entry.amounts:
            entry.amounts = _lifted_minimum(entry)


def _hides_once_picked(entry: Entry) -> bool:
    """Data greets other programs with a required pick that hides in any force that has something in it."""
    effects = entry.effects.get(p.HIDDEN, ())
    if (
        len(effects) != 1
        or effects[0].value != "true"
        or not isinstance(when := effects[0].when, p.Comparison)
    ):
        return False
    asked = (when.query.scope, when.query.field, when.query.target, when.test, when.value)
    return asked == (p.FORCE, p.PICKS, p.ANY, p.Test.AT_LEAST, 1)


def _lifted_minimum(entry: Entry) -> tuple[int, ...]:
    """A minimum that the data always sets to 0 is its way to say what comes picked, and may be taken out."""
    for limit in entry.limits:
        if not limit.is_max and limit.value > 0 and limit.query.field == p.PICKS and not limit.query.percent:
            effects = entry.effects.get(limit.id, ())
            if any(each.op is p.Op.SET and each.when is None and number(each.value) == 0 for each in effects):
                return (int(limit.value),)
    return ()


def _as_category(entry: Entry) -> Entry:
    if entry.reaching:
        entry.unsupported += ("a modifier on a category that reaches other things",)
    return entry


def _arrange(entry: Entry, chain: list[Placed]) -> None:
    """How it is offered. A link's word on that stands over its target's."""
    get = {key: value for _, each in chain for key, value in each.items() if value}.get
    entry.default = get("defaultSelectionEntryId", "")
    if amounts := get("defaultAmount"):
        entry.amounts = tuple(int(number(each) or 0) for each in amounts.split(",") if each.strip())
    if (order := number(get("sortIndex"))) is not None:
        entry.order = int(order)
    entry.step = max(int(number(get("step")) or 1), 1)
    entry.flat, entry.folds = get("flatten") in TRUE, get("collapsible") in TRUE
    entry.exported = get("exportable", "true") in TRUE


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=_place)


def _place(entry: Entry) -> float:
    return math.inf if entry.order is None else entry.order


def _on_a_force(limit: Limit, own: str, is_new_recruit: bool) -> Limit:
    """A force's limit counts forces of its type, or what is picked in them. They cost all that they hold."""
    query = limit.query
    # New Recruit's data says "one in the list" of a hired regiment in selections, whatever its size.
    if is_new_recruit and (query.field, query.scope, query.target) == (p.PICKS, p.ROSTER, own):
        query = query._replace(field=p.FORCES, child_forces=True)
    if query.field == p.FORCES:
        return limit._replace(query=query._replace(shared=True))
    scope = p.FORCE if query.scope in (p.PARENT, p.SELF) else query.scope
    # A share of the force itself would always be all of it.
    scope = p.ROSTER if query.percent else scope
    target = query.target if scope in (p.ROSTER, p.FACTION) or query.target != own else p.ANY
    deep = query.deep or query.field != p.PICKS
    # A force inside another is found from the roster only through its parents.
    child_forces = query.child_forces or scope == p.ROSTER
    query = query._replace(scope=scope, target=target, deep=deep, child_forces=child_forces, shared=True)
    return limit._replace(query=query)
