"""Reads weapons, rules, hero types and special orders."""

import re
from decimal import Decimal

from catalog.formats.books.clauses import Changes, known_in, take_changes, times_per_list
from catalog.formats.books.entries import Entry
from catalog.formats.books.fragments import Fragment
from catalog.formats.books.guide import Guide
from catalog.formats.books.items import read_item
from catalog.formats.books.labels import Field, Kind, field_of_phrase
from catalog.formats.books.layout.blocks import Fact, Prose, Title
from catalog.formats.books.layout.learning import faction_names
from catalog.formats.books.layout.sections import Section
from catalog.formats.books.layout.tables import Row, Table
from catalog.formats.books.words import (
    as_name,
    is_title_case,
    key_of,
    prices_in,
    sentences_of,
    split_list,
    split_name,
    trimmed,
)
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id

_CARRIES = re.compile(
    r"(?i)\b(?:carr(?:y|ies)|(?:equipped|armed|issued) with|comes? with|(?:is|are) (?:also )?"
    r"(?:given|issued)|receives?|gains?|ha(?:s|ve))\s+([^.;]+)"
)
_OPEN_TO = re.compile(
    r"(?i)\b(?:available (?:to|for)|open to|(?:taken|chosen|used|selected) (?:only )?by|limited to|"
    r"restricted to)\b:?\s*(.+)"
)


def read_weapon(row: Row, section: Section, fragment: Fragment) -> Entry:
    name = row.name or section.title
    row.traits += [
        block.text
        for block in section.blocks
        if isinstance(block, Fact) and block.field in (Field.TEXT, Field.TRAITS, Field.RULES)
    ]
    # Two weapons of one table may differ by a letter, so no near name will do.
    fragment.guide.learn("weapons", as_name(name))
    weapon = fragment.named("weapons", name)
    fields = fragment.stats(row, "", weapon.name, True)
    weapon.table, weapon.stats, weapon.stat_readings = (
        fields["table"],
        fields["stats"],
        fields["stat_readings"],
    )
    is_sentence = [len(cell.split()) > 8 and "," not in cell[:40] for cell in row.traits]
    weapon.traits = fragment.traits(
        [cell for cell, is_long in zip(row.traits, is_sentence, strict=True) if not is_long], row.lines[1:]
    )
    remarks = [cell for cell, is_long in zip(row.traits, is_sentence, strict=True) if is_long]
    weapon.remark = " ".join([*remarks, *row.facts.values()])[: s.LONGEST_SHORT]
    return fragment.entry(Kind.WEAPON, weapon.id)


def read_rule(section: Section, fragment: Fragment) -> Entry:
    texts = [block.text for block in section.blocks if isinstance(block, Prose)]
    fragment.guide.learn("rules", as_name(section.title))
    return fragment.entry(Kind.RULE, fragment.rule(section.title, "\n".join(texts)))


class _Body:
    """The title, the facts and the prose of a hero type or an order."""

    def __init__(self, section: Section, fragment: Fragment) -> None:
        self.fragment, guide = fragment, fragment.guide
        prices = prices_in(section.title, guide.costs)
        self.name = as_name(section.title[: prices[0].start].rstrip(" (") if prices else section.title)[
            : s.LONGEST_NAME
        ]
        self.facts: dict[Field, str] = {}
        self.paragraphs: list[str] = []
        self.rules: list[str] = []
        waiting: Field | None = None
        for block in section.blocks:
            if isinstance(block, Fact):
                waiting = None if block.text else block.field
                self._note(block.field, block.text)
            elif (
                isinstance(block, Prose | Title)
                and waiting
                and (block.lines[0].depth or waiting not in self.facts)
            ):
                self._note(waiting, block.text)
            elif isinstance(block, Prose | Title):
                self._note(Field.TEXT, block.text)
        cost = self.facts.get(Field.COST, "")
        sentences = [each for each in self.sentences if re.search(r"(?i)\bcosts?\b", each)]
        prices = (
            prices
            or prices_in(cost, guide.costs)
            or prices_in(f"{cost} pts")
            or prices_in(" ".join(sentences), guide.costs)
        )
        self.cost = fragment.cost(prices[0]) if prices else Decimal(0)

    def _note(self, field: Field, text: str) -> None:
        name, rest = split_name(text)
        *before, last = sentences_of(text) or [""]
        label, _, value = last.partition(": ")
        if field is Field.TEXT and not name and value and (told := field_of_phrase(label)):
            self.paragraphs += [" ".join(before)] if before else []
            self.facts[told] = value
        elif name and field in (Field.TEXT, Field.RULES) and len(rest.split()) > 3:
            self.rules.append(self.fragment.rule(name, rest))
        elif field is Field.TEXT or (field is Field.RULES and len(text.split()) > 10):
            self.paragraphs.append(text)
        elif text:
            self.facts[field] = ", ".join(filter(None, (self.facts.get(field), text)))

    @property
    def sentences(self) -> list[str]:
        return [sentence for paragraph in self.paragraphs for sentence in sentences_of(paragraph)]

    @property
    def text(self) -> str:
        return "\n".join(filter(None, self.paragraphs))[: s.LONGEST_PROSE]

    @property
    def open_to(self) -> str:
        said = (found[1] for sentence in self.sentences if (found := _OPEN_TO.search(sentence)))
        return self.facts.get(Field.OPEN_TO) or next(said, "")

    def rule_ids(self) -> list[str]:
        listed = split_list(self.facts.get(Field.RULES, ""), self.fragment.guide.joined)
        gained = re.findall(
            r"(?:gains?|ha(?:s|ve)) the ([A-Z][\w' -]{2,30}?) (?:special )?(?:rule|ability|trait)", self.text
        )
        return self.rules + [self.fragment.rule(name) for name in listed + gained]

    def weapon_ids(self) -> list[str]:
        fragment, guide = self.fragment, self.fragment.guide
        names = [
            read_item(part, fragment).name
            for part in split_list(self.facts.get(Field.EQUIPMENT, ""), guide.joined)
        ]
        for found in _CARRIES.finditer(self.text):
            is_kit = re.match(r"(?i)carr|equip|armed|issued", found[0])
            known = known_in(found[1], "weapons", guide)
            parts = (
                [read_item(part, fragment).name for part in split_list(found[1], guide.joined)]
                if is_kit
                else []
            )
            names += known + [
                name
                for name in parts
                if is_title_case(name) and not known_in(name, "weapons", guide) and len(name.split()) < 5
            ]
        return [fragment.weapon(name) for name in names]


def read_hero(section: Section, fragment: Fragment) -> Entry:
    body, guide, changes = _Body(section, fragment), fragment.guide, Changes()
    stats = list(dict.fromkeys([*guide.stats[False].values(), *guide.model_columns]))
    for sentence in (body.facts.get(Field.STATS, ""), *body.sentences):
        found = Changes()
        rest = take_changes(sentence, stats, found)
        if found.values or (found.shifts and re.search(r"[+-]\d|\bby \d", rest)):
            fragment.doubt(f"Not every change of a stat is understood here: {sentence}", sentence)
        if found.shifts and re.search(
            r"(?i)\b(?:if|when|while|within|against|once per|until|during|whenever)\b", sentence
        ):
            fragment.doubt(
                f"A change of a stat seems to depend on play, so it stays text: {sentence}", sentence
            )
        else:
            changes.shifts |= found.shifts
    for row in (
        row
        for block in section.blocks
        if isinstance(block, Table) and not block.for_weapons
        for row in block.rows
    ):
        changes.shifts |= {
            name: Decimal(value) for name, value in row.stats[""].items() if re.fullmatch(r"[+-]\d", value)
        }
    unknown = [
        each for each in re.findall(r"(?<![\w+])[+-]\d ([A-Z]{1,3})\b", body.text) if each not in stats
    ]
    if unknown:
        fragment.doubt(
            f"Neither the game nor the pages have the stat {unknown[0]}, so that change stays text.",
            unknown[0],
        )
    types = list(known_in(body.open_to, "troop_types", guide))
    types += split_list(body.facts.get(Field.TYPE, ""), guide.joined, "and|or")
    factions = faction_names(body.facts.get(Field.FACTION, ""), guide) or known_in(
        body.open_to, "factions", guide
    )
    if (
        body.open_to
        and not factions
        and not types
        and not re.search(r"(?i)\b(?:all|any|every)\b", body.open_to)
    ):
        fragment.doubt(f"Who may take it is not understood, so anyone may: {body.open_to}", body.open_to)
    hero = s.HeroType(
        id=new_id(body.name, (), "hero"),
        name=body.name,
        cost=body.cost,
        text=body.text,
        factions=fragment.ids("factions", factions),
        troop_types=fragment.ids("troop_types", types),
        stat_shifts=changes.shifts,
        weapons=body.weapon_ids(),
        rules=body.rule_ids(),
    )
    fragment.pack.hero_types.append(hero)
    return fragment.entry(Kind.HERO, hero.id)


def _types_in(sentence: str, guide: Guide) -> list[str]:
    subject = _CARRIES.split(sentence)[0]
    usual = [word for word in re.findall(r"\b[A-Z][a-z]+", subject) if guide.is_type(word)]
    return known_in(subject, "troop_types", guide) + [
        word for word in usual if not guide.known("troop_types", word)
    ]


def read_order(section: Section, fragment: Fragment) -> Entry:
    body, guide = _Body(section, fragment), fragment.guide
    takers = re.search(
        r"(?i)(?:^|[.\n]\s*)(?:only )?([\w ,]+?) detachments? (?:may|can) (?:take|select|choose|use)"
        r" (?:this|it)",
        body.text,
    )
    said = body.facts.get(Field.DETACHMENTS) or body.open_to or (takers[1] if takers else "")
    said = re.sub(r"(?i)^(?:the )?following[\w ]*:?\s*", "", said)
    said, *more = sentences_of(said) or [""]
    said = re.sub(r"(?i)\s+(?:detachments?(?: types?)?|only)\b|^(?:the|an?)\s", "", said)
    is_all = bool(re.match(r"(?i)(?:all|any|every)\b", said))
    names = (
        []
        if is_all
        else [name for name in split_list(said, guide.joined, "and|or|&") if len(name.split()) < 5]
    )
    if except_for := re.search(r"(?i)\b(?:except|but)(?: for)? (.+)", said):
        barred = {key_of(name) for name in split_list(except_for[1], (), "and|or")}
        names = [name for name in guide.names["detachment_types"].values() if key_of(name) not in barred]
    if not names and not is_all and len(guide.names["detachment_types"]) > 1:
        fragment.doubt("The pages do not say which detachment types may take it, so all may.")
    counts = (
        times_per_list(sentence) for sentence in (*body.sentences, *more, body.facts.get(Field.LIMIT, ""))
    )
    gifts = [
        each
        for each in body.sentences
        if re.search(r"(?i)\b(?:all|every|each)\b", each) and _CARRIES.search(each)
    ]
    gifts = [each for each in gifts if known_in(each, "weapons", guide)]
    uses = re.match(r"(\d\d?)\b(?:\s*\((.+)\))?", body.facts.get(Field.USES, ""))
    order = s.SpecialOrder(
        id=new_id(body.name, (), "order"),
        name=body.name,
        cost=body.cost,
        text=body.text,
        detachment_types=fragment.ids("detachment_types", [trimmed(name) for name in names]),
        most_per_list=next(filter(None, counts), None),
        weapons=[fragment.weapon(name) for each in gifts for name in known_in(each, "weapons", guide)],
        troop_types=fragment.ids("troop_types", [name for each in gifts for name in _types_in(each, guide)]),
        rules=body.rule_ids(),
        uses=int(uses[1]) if uses else 0,
        use_choices=split_list(uses[2] or "", (), "or") if uses else [],
        secret_prompt=body.facts.get(Field.SECRET, "")[: s.LONGEST_SHORT],
    )
    fragment.pack.special_orders.append(order)
    return fragment.entry(Kind.ORDER, order.id)
