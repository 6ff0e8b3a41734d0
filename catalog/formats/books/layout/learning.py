"""Learns the book's own names first, since an entry may use one that a later page gives."""

import re

from catalog.formats.books.guide import Guide
from catalog.formats.books.labels import Field, Kind
from catalog.formats.books.layout.blocks import Block, Fact, Prose, Title
from catalog.formats.books.layout.sections import Section
from catalog.formats.books.layout.tables import Table
from catalog.formats.books.words import (
    as_name,
    key_of,
    prices_in,
    split_list,
    squeezed,
)


def learn_facts(blocks: list[Block], guide: Guide) -> None:
    facts = [block for block in blocks if isinstance(block, Fact)]
    for fact in facts:
        if fact.field is Field.EQUIPMENT:
            _learn_nationalities(fact.text, guide)
        elif fact.field is Field.COST:
            _learn_costs(fact.text, guide)
    for fact in facts:
        for name in faction_names(fact.text, guide) if fact.field is Field.FACTION else ():
            guide.learn("factions", name)


def learn_tables(blocks: list[Block], guide: Guide) -> None:
    for table in (block for block in blocks if isinstance(block, Table)):
        columns = guide.weapon_columns if table.for_weapons else guide.model_columns
        for trait in (part for row in table.rows for cell in row.traits for part in cell.split(",")):
            guide.learn_trait(trait)
        for stats in (stats for row in table.rows for stats in row.stats.values()):
            guide.count({name: value for name, value in stats.items() if value}, table.for_weapons)
            columns += [name for name in stats if name not in columns]


def learn_sections(sections: list[Section], guide: Guide) -> None:
    for section in sections:
        if section.kind is Kind.WEAPON:
            for table in (block for block in section.blocks if isinstance(block, Table)):
                for name in filter(None, (row.name or section.title for row in table.rows)):
                    guide.learn("weapons", as_name(name))
                    guide.armed.add(squeezed(name))
        elif section.kind is Kind.RULE:
            guide.learn("rules", as_name(section.title))
        elif section.kind is Kind.PRICES:
            texts = [block.text for block in section.blocks if isinstance(block, Prose | Title)]
            priced = [text for text in texts if prices_in(text, guide.costs)]
            guide.price_lists[squeezed(section.title)] = (as_name(section.title), priced)
        guide.has_prices |= Field.COST in section.fields or bool(prices_in(section.title, guide.costs))


def faction_names(text: str, guide: Guide) -> list[str]:
    names = split_list(re.split(r"(?<=[a-z]{2})\.\s", text)[0], guide.joined, "and|or|&")
    names = [re.sub(r"(?i)^the\s|\s+only$", "", part) for name in names for part in name.split("/")]
    if any(key_of(name).split()[:1] in (["all"], ["any"], ["every"]) for name in names):
        return []
    return [guide.faction_in(name) or as_name(name) for name in names if 0 < len(name.split()) < 7]


def _learn_nationalities(text: str, guide: Guide) -> None:
    """A book may name nations where the game names armies. Their weapons show which is which."""
    for weapon, note in re.findall(r"([^,;()]+)\(([A-Z][a-z]+)(?: only)?\)", text):
        if len(factions := guide.issued.get(squeezed(weapon), ())) == 1 and not guide.faction_in(note):
            guide.other_names[squeezed(note)] = next(iter(factions))


def _learn_costs(text: str, guide: Guide) -> None:
    """As in "90 points and 2 coal"."""
    found = re.fullmatch(r"\d+ \w+(?:,| and| \+) \d+ ([A-Za-z]{2,20})\.?", text)
    if (
        found
        and found[1].lower() not in map(str.lower, guide.costs)
        and len(prices_in(text, guide.costs)) == 1
    ):
        guide.costs = (*guide.costs, found[1])[:5]
