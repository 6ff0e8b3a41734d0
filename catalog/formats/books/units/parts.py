"""Sorts a section's blocks by what they tell: facts, stats, rules, options and background."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from catalog.formats.books.clauses import known_in
from catalog.formats.books.fragments import Fragment
from catalog.formats.books.labels import Field, field_of
from catalog.formats.books.layout.blocks import Block, Fact, Prose, Title
from catalog.formats.books.layout.sections import Section, is_type_line
from catalog.formats.books.layout.tables import Row, Table
from catalog.formats.books.units.kit import CARRIES
from catalog.formats.books.units.limits import is_limit
from catalog.formats.books.values import is_scrap
from catalog.formats.books.words import (
    NUMBER,
    is_about_play,
    is_nothing,
    is_title_case,
    key_of,
    prices_in,
    sentences_of,
    split_list,
    split_name,
)
from catalog.formats.packs import schema as s

_OFFERS = re.compile(
    r"(?i)\b(?:may|can)\b|^(?:add|replace|upgrade|swap|exchange|equip|give|take|include|up to)\b"
)
_TAKES = re.compile(
    r"(?i)\b(?:may|can) (?:also )?(?:take|carry|add|buy|include|"
    r"be (?:added|given|equipped|raised|increased|fitted|armed))\b"
)
_SWAPS = re.compile(r"(?i)\b(?:may|can) (?:\w+ )?(?:be )?(?:swap|replace|exchange|upgrade)")


@dataclass
class Parts:
    facts: dict[Field, list[str]] = field(default_factory=lambda: defaultdict(list))
    rows: list[Row] = field(default_factory=list)
    weapons: list[str] = field(default_factory=list)  # Those of its own weapon table.
    traits: list[str] = field(default_factory=list)
    rules: list[tuple[str, str]] = field(default_factory=list)
    options: list[tuple[str, list[str]]] = field(default_factory=list)  # Each with the items under it.
    cost_label: str = ""
    is_team: bool = False


def sort_parts(section: Section, fragment: Fragment) -> Parts:
    sorter = _Sorter(fragment, section.title)
    for index, block in enumerate(section.blocks):
        sorter.take(block, section.blocks[index + 1] if index + 1 < len(section.blocks) else None)
    return sorter.parts


class _Sorter:
    def __init__(self, fragment: Fragment, title: str) -> None:
        self.title_words = set(key_of(title).split()) | {"unit"}
        self.fragment, self.guide, self.parts = fragment, fragment.guide, Parts()
        self.open: Field | None = None
        self.is_empty = False  # Whether the open label has had nothing yet.
        self.depth = 0  # Of the last option.
        self.heading = ""  # That of the prose which comes next.
        self.is_aside = False

    def take(self, block: Block, following: Block | None) -> None:
        if isinstance(block, Table):
            self._table(block)
        elif isinstance(block, Fact):
            self._fact(block)
        elif isinstance(following, Table) and following.rows[0].name == block.text:
            return
        elif is_scrap(block.text) and not prices_in(block.text) and not self.is_empty:
            self.fragment.doubt(
                f"“{block.text}” seems to be a scrap, and is left out.", block.text, lines=block.lines
            )
        else:
            self._text(block, following)
            self.is_empty = False

    def _table(self, table: Table) -> None:
        if table.for_weapons:
            self.parts.weapons += [row.name for row in table.rows if row.name]
            return
        self.open = None if self.open is not Field.OPTIONS else self.open
        for row in table.rows:
            last = self.parts.rows[-1] if self.parts.rows else None
            # A second table, such as that of the facings, goes on about the same model.
            if (
                last
                and row.name in ("", last.name)
                and not any(set(last.stats.get(face, ())) & set(stats) for face, stats in row.stats.items())
            ):
                for face, stats in row.stats.items():
                    last.stats.setdefault(face, {}).update(stats)
                last.traits, last.lines = last.traits + row.traits, last.lines + row.lines
            elif not any((each.name, each.stats) == (row.name, row.stats) for each in self.parts.rows):
                self.parts.rows.append(row)
            for label, text in row.facts.items():
                self._value(
                    field_of(label) or Field.TEXT,
                    f"{row.name}: {text}" if field_of(label) is Field.EQUIPMENT else text,
                )

    def _fact(self, fact: Fact) -> None:
        if fact.scrap:
            self.fragment.doubt(
                f"“{fact.scrap}” seems to be a scrap, and is left out.", fact.scrap, lines=fact.lines
            )
        self.open, self.is_empty, self.heading, self.is_aside = fact.field, not fact.text, "", False
        self.parts.is_team |= key_of(fact.label) in ("team", "crew")
        self.parts.cost_label += fact.label if fact.field is Field.COST else ""
        if fact.text and not (fact.field is Field.OPTIONS and field_of(fact.text)):
            self.depth = 0
            self._value(fact.field, fact.text)

    def _value(self, kind: Field, text: str) -> None:
        if is_nothing(text):
            return
        if (
            kind in (Field.RULES, Field.TRAITS, Field.MODELS, Field.EQUIPMENT)
            and re.search(r"\+\s?\d+ ?p(?:oin)?ts?\b", text)
            and not _OFFERS.search(text)
        ):
            kind = Field.OPTIONS
        if kind is Field.OPTIONS:
            self._option(text, 0)
        elif kind is Field.RULES:
            self._rule(text)
        elif kind is Field.TRAITS:
            self.parts.traits.append(text)
        elif kind in (Field.MODELS, Field.EQUIPMENT, Field.TEXT):
            # An option or a limit may follow in the same paragraph.
            kept = [
                sentence
                for sentence in sentences_of(text)
                if not self._stands_alone(sentence, is_listed=kind is not Field.TEXT)
            ]
            self.parts.facts[kind] += [" ".join(kept)] if kept else []
        else:
            self.parts.facts[kind].append(text)

    def _stands_alone(self, sentence: str, is_listed: bool = False) -> bool:
        if is_limit(sentence):
            self.parts.facts[Field.LIMIT].append(sentence)
        elif (
            _OFFERS.search(sentence) and (prices_in(sentence, self.guide.costs) or _SWAPS.search(sentence))
        ) or (is_listed and re.search(r"(?i)\b(?:may|can)\b", sentence)):
            self.parts.options.append((sentence, []))
        else:
            return False
        return True

    def _text(self, block: Title | Prose, following: Block | None) -> None:
        text, line, is_title = block.text, block.lines[0], isinstance(block, Title)
        is_item = bool(line.depth) or self.is_empty
        name, rest = split_name(text)
        is_priced = bool(prices_in(text, self.guide.costs))
        if (
            is_limit(text)
            and len(sentences_of(text)) == 1
            and not (line.depth and self.open is Field.OPTIONS)
        ):
            self.parts.facts[Field.LIMIT].append(text)
        elif (
            self.open is Field.OPTIONS
            and not self.is_aside
            and (is_item or is_priced or self._is_option(text, is_title))
        ):
            self._option(text, line.depth)
        elif (
            is_title
            and not self.parts.rows
            and not self.parts.facts.get(Field.TYPE)
            and not self.open
            and is_type_line(text, self.guide)
        ):
            self.parts.facts[Field.TYPE].append(text)
        elif (
            is_title
            and not is_priced
            and "," not in text
            and isinstance(following, Prose)
            and following.text.endswith((".", "!", '"'))
            and not following.depth
            and not split_name(following.text)[0]
            and self.open not in (Field.MODELS, Field.EQUIPMENT)
        ) or (is_title and line.level):
            self.heading, self.is_aside = text.rstrip(":"), True
        elif re.match(
            r"(?i)(?:each|every|this|the|all) [\w -]{2,30} (?:is|are) (?:equipped|armed) with\b", text
        ) or (
            self.open in (Field.MODELS, Field.EQUIPMENT)
            and not line.after_gap
            and re.match(rf"(?i)(?:each|every|the|all|both)\b[\w -]{{0,30}}? {CARRIES} ", text)
        ):
            self._value(Field.EQUIPMENT, text)
        elif self.heading:
            self._headed(self.heading, text)
            self.heading = ""
        elif (
            self.open
            and self.open is not Field.STATS
            and not self.is_aside
            and (
                is_item
                or (
                    is_title
                    and not line.after_gap
                    and self.open in (Field.MODELS, Field.EQUIPMENT, Field.RULES)
                )
            )
        ):
            if not (line.depth and is_priced and self._stands_alone(text)):
                self._value(self.open, text)
        elif name and self._is_models(rest):
            self.parts.facts[Field.MODELS].append(rest)
        elif _OFFERS.match(text) and text.endswith(":"):
            self.open = Field.OPTIONS
            self._option(text, line.depth)
        elif is_priced and (line.depth or _OFFERS.search(text)):
            self._option(text, line.depth)
        elif name:
            self._headed(name, rest)
        elif (
            self.open is Field.RULES
            and self.parts.rules
            and self.parts.rules[-1][1]
            and is_about_play(text)
            and not self.is_aside
        ):
            self.parts.rules[-1] = (self.parts.rules[-1][0], f"{self.parts.rules[-1][1]}\n{text}")
        elif (
            self._is_bare_list(text)
            and self.parts.rows
            and ("," in text or (not self.open and not line.after_gap))
        ):
            self._bare_list(text)
        elif not is_title:
            self._prose(text)

    def _is_bare_list(self, text: str) -> bool:
        names = [
            re.sub(r"\(.*\)|^\d+x? ", "", part).strip() for part in split_list(text, self.guide.joined, "")
        ]
        return (
            not self.is_aside
            and bool(names)
            and all(is_title_case(name) and len(name.split()) < 5 for name in names)
        )

    def _bare_list(self, text: str) -> None:
        """Names with no label before them."""
        is_kit = re.search(r"^\d+x |\([^()]*(?:\d\"|,)", text) or known_in(text, "weapons", self.guide)
        kind = Field.EQUIPMENT if is_kit else Field.TRAITS
        self.fragment.doubt(f"“{text}” has no label, and is read as {kind}.", text)
        self._value(kind, text)

    def _is_option(self, text: str, is_title: bool) -> bool:
        is_under = bool(self.parts.options) and self.parts.options[-1][0].endswith(":")
        return (is_title and is_under) or (
            bool(_OFFERS.search(sentences_of(text)[0]))
            and not (split_name(text)[0] and not _SWAPS.search(text))
        )

    def _is_models(self, text: str) -> bool:
        """A book may label the models by what they form, such as a fire team."""
        return bool(
            re.match(rf"(?i)(?:{NUMBER} )?[\w -]{{2,40}}(?:\(\w+ leader\))? with\b", text)
        ) and not is_about_play(re.sub(r"\(.*?\)", "", text))

    def _headed(self, name: str, text: str) -> None:
        if is_about_play(text) or (self.open is Field.RULES and not self.is_aside):
            self.parts.rules.append((name, text))
            self.is_aside = False

    def _prose(self, text: str) -> None:
        if self.is_aside:
            return
        kept = " ".join(sentence for sentence in sentences_of(text) if not self._stands_alone(sentence))
        if any(price.is_signed for price in prices_in(kept, self.guide.costs)):
            self.parts.options.append((kept, []))
        elif kept and self.open and is_about_play(kept) and self.parts.rows:
            self.parts.facts[Field.TEXT].append(kept)

    def _option(self, text: str, depth: int) -> None:
        options = self.parts.options
        above, items = options[-1] if options else ("", [])
        is_open = above.endswith(":") or bool(re.search(r"(?i)\b(?:following|these)\b[^:]*$", above))
        is_bare = not _OFFERS.search(text)
        if options and is_bare and (is_open or (depth > self.depth > 0)):
            items.append(text)
            return
        self.depth = depth
        # A paragraph may hold several options, each a sentence with its own verb.
        for index, sentence in enumerate(
            each for part in re.split(r";\s+(?=[^;]*\b(?:may|can)\b)", text) for each in sentences_of(part)
        ):
            is_own = (
                _OFFERS.search(sentence)
                and (prices_in(sentence) or _SWAPS.search(sentence) or _TAKES.search(sentence))
                and index
                and options
                and _OFFERS.search(options[-1][0])
            )
            if is_limit(sentence) and (
                not index or self.title_words & set(key_of(sentence).split()) - {"the", "of"}
            ):
                self.parts.facts[Field.LIMIT].append(sentence)
            elif not index or is_own or not options:
                options.append((sentence, []))
            else:
                options[-1] = (f"{options[-1][0]} {sentence}", [])

    def _rule(self, text: str) -> None:
        name, rest = split_name(text)
        names = split_list(text, self.guide.joined, "")
        if name and len(rest.split()) > 2:
            self.parts.rules.append((name, rest))
        elif (
            all(len(re.sub(r"\(.*\)", "", each).split()) < 6 for each in names)
            and len(sentences_of(text)) == 1
        ):
            for each in (each for each in names if not self._stands_alone(each)):
                told = re.fullmatch(r"([^()]+?)\s*\((?!if|when|with|only|unless)((?:\S+ ){4,}.+)\)", each)
                self.parts.rules.append((told[1], told[2]) if told else (each[: s.LONGEST_NAME], ""))
        elif found := re.match(r"([A-Z][\w' -]{2,30})(?:\.\s+|\s+\()(.{12,}?)\)?$", text):
            self.parts.rules.append((found[1], found[2]))
        elif not self._stands_alone(text):
            self.parts.facts[Field.TEXT].append(text)
