"""Profiles, rules and info groups."""

import re
from dataclasses import replace
from typing import NamedTuple

from catalog.formats.battlescribe.context import context_of
from catalog.formats.battlescribe.dataset import DataFile, Dataset
from catalog.formats.battlescribe.logic import Conditions, Context, DisplayDoubt, Logic, from_inside
from catalog.formats.battlescribe.markup import Element, either, is_true
from catalog.rules import (
    HIDDEN,
    NO_INFO,
    NO_SOURCE,
    SELF,
    Comparison,
    Effect,
    Info,
    Op,
    Profile,
    Query,
    Reach,
    Rule,
    Source,
    Stat,
    Table,
    Test,
    by_field,
)
from catalog.rules import primitives as p

_SECTIONS = ("profiles", "rules", "infoGroups", "infoLinks")


class _Read(NamedTuple):
    item: Profile | Rule | Info
    unsupported: list[str]
    reaching: list[Effect]  # What it does to other things than itself.


class InfoReader:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        shared = dataset.system.compiled
        self.conditions: Conditions = shared["conditions"]
        self.context: Context = shared["game"].get("context") or context_of(dataset)
        shared["game"]["context"] = self.context

    def source(self, file: DataFile, element: Element) -> Source:
        publication_id, book = element.get("publicationId", ""), element.get("book")
        page = element.get("page", "").strip()
        page = "" if page == "0" else page  # Older editors wrote 0 for no page.
        if not (publication_id or page or book):
            return NO_SOURCE
        found = self.dataset.find(file, "publication", publication_id)
        return Source(found[1].get("name", "") if found else book or "", page, publication_id)

    def info(self, *holders: tuple[DataFile, Element]) -> Info:
        """Everything that these elements hold or link to."""
        items: list[Profile | Rule | Info] = []
        unsupported: list[str] = []
        reaching: list[Effect] = []
        for file, holder in holders:
            for element in (each for section in holder.iterchildren(*_SECTIONS) for each in section):
                if read := self.item(file, element):
                    items.append(read.item)
                    unsupported += read.unsupported
                    reaching += read.reaching
        return Info(
            profiles=tuple(item for item in items if isinstance(item, Profile)),
            rules=tuple(item for item in items if isinstance(item, Rule)),
            groups=tuple(item for item in items if isinstance(item, Info)),
            unsupported=tuple(dict.fromkeys(unsupported)),
            reaching=tuple(reaching),
        )

    def of_category(self, file: DataFile, category: str) -> Info | None:
        """What a category gives to a pick for as long as the pick is in it."""
        known: dict[str, Info | None] = file.compiled["category infos"]
        if category not in known:
            found = self.dataset.find(file, "category", category)
            info = self.info(found) if found else NO_INFO
            outside = Comparison(Query(SELF, category), Test.IS_NOT)
            hiding = by_field([Effect(Op.SET, HIDDEN, "true", outside)])
            inside = outside._replace(test=Test.IS)
            reaching = tuple(
                each._replace(when=p.all_of(inside, each.when or inside)) for each in info.reaching
            )
            given = replace(info, effects=hiding, reaching=reaching)
            known[category] = None if info == NO_INFO else given
        return known[category]

    def item(self, file: DataFile, element: Element) -> _Read | None:
        """A profile, rule or group, with what it uses that we cannot follow. None for a link to nothing."""
        known: dict[Element, _Read] = file.compiled["infos"]
        if element in known:
            return known[element]
        logic = Logic(self.conditions, self.context, is_told=True)
        logic.follows(element)
        effects, reaching = [], []
        for section in element.iterchildren("modifiers", "modifierGroups"):
            for effect in logic.effects(section):
                effect = effect if self.context.is_new_recruit else from_inside(effect)
                if effect.field == p.INFO:
                    logic.unsupported.append(DisplayDoubt("add-info on a profile or a rule"))
                elif effect.reach or effect.field in p.MESSAGES:
                    # A profile's message is about the pick that has it.
                    reaching.append(effect._replace(reach=effect.reach or Reach()))
                else:
                    effects.append(effect)
        hidden = is_true(element, "hidden")
        item: Profile | Rule | Info
        if element.tag == "infoLink":
            found = self.dataset.find(file, "info", element.get("targetId", ""))
            target = self.item(*found) if found else None
            if target is None:
                return None
            item = _through_link(target.item, hidden, effects)
            logic.unsupported += target.unsupported
            reaching = target.reaching + reaching
        elif element.tag == "infoGroup":
            item = replace(self.info((file, element)), hidden=hidden, effects=by_field(effects))
            logic.unsupported += item.unsupported
            reaching += item.reaching
        elif element.tag == "rule":
            text = (element.findtext("description") or "").strip() or None
            source = self.source(file, element)
            item = Rule(
                element.get("id", ""),
                self.context.bare(name_of(element)),
                text,
                source,
                hidden=hidden,
                effects=by_field(effects),
                has_marks=True,
            )
        else:
            item = self._profile(file, element, hidden, effects)
        known[element] = _Read(item, logic.unsupported, reaching)
        return known[element]

    def with_what_it_shows(self, file: DataFile, effect: Effect) -> Effect:
        found = self.dataset.find(file, "info", effect.value) if effect.field == p.INFO else None
        read = self.item(*found) if found else None
        if read is None:
            return effect
        item = read.item
        if isinstance(item, Info):
            return effect._replace(shows=item)
        return effect._replace(shows=Info(rules=(item,)) if isinstance(item, Rule) else Info((item,)))

    def _profile(self, file: DataFile, element: Element, hidden: bool, effects: list[Effect]) -> Profile:
        stats = tuple(
            Stat(
                either(each, "typeId", "characteristicTypeId"),
                name_of(each),
                _text_of(each),
                has_marks=True,
            )
            for section in element.iterchildren("characteristics")
            for each in section
        )
        type_id = either(element, "typeId", "profileTypeId")
        found = self.dataset.find(file, "profileType", type_id)
        kind = name_of(found[1]) if found else either(element, "typeName", "profileTypeName")
        return Profile(
            id=element.get("id", ""),
            name=self.context.bare(name_of(element)),
            table=table_of(type_id, kind, stats),
            stats=stats,
            source=self.source(file, element),
            hidden=hidden,
            effects=by_field(effects),
        )


def name_of(element: Element) -> str:
    return " ".join(element.get("name", "").split())


def _text_of(characteristic: Element) -> str:
    # In some real data the text follows a stray element.
    text = "".join([characteristic.text or "", *(stray.tail or "" for stray in characteristic)])
    return (text or characteristic.get("value", "")).strip()


def table_of(type_id: str, name: str, stats: tuple[Stat, ...]) -> Table:
    # The format does not say which profiles are weapons, so their type's name or first column has to.
    is_weapon = bool(re.search("weapon", name, re.I)) or (len(stats) > 2 and stats[0].name.lower() == "range")
    return Table(type_id, name or "Profile", is_weapon)


def _through_link(
    target: Profile | Rule | Info, hidden: bool, effects: list[Effect]
) -> Profile | Rule | Info:
    if not (hidden or effects):
        return target
    earlier = [effect for each in target.effects.values() for effect in each]
    return replace(target, hidden=target.hidden or hidden, effects=by_field([*earlier, *effects]))
