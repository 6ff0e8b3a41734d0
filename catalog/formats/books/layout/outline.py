"""Finds where each entry starts and ends, and which faction and type the headings above it give."""

import re

from catalog.formats.books.guide import Guide
from catalog.formats.books.labels import Field, Kind, field_of, kind_of, split_title
from catalog.formats.books.layout.blocks import Block, Fact, Prose, Title
from catalog.formats.books.layout.learning import faction_names
from catalog.formats.books.layout.lines import Line
from catalog.formats.books.layout.sections import Section, fields_of, is_type_line
from catalog.formats.books.layout.tables import Table
from catalog.formats.books.words import (
    as_name,
    is_about_play,
    is_same,
    prices_in,
    split_name,
    squeezed,
    trimmed,
)

# A unit has each of these once, near its top.
_HEAD = {Field.FACTION, Field.TYPE, Field.COST, Field.YEAR, Field.AVAILABILITY, Field.TRAINING}
_BODY = {Field.MODELS, Field.EQUIPMENT, Field.STATS}
_FILLERS = (
    r"(?i)\s+(?:assets?|units?|choices?|selections?|entries|sections|slots?|options|"
    r"(?:squads|teams|units) (?:and|&) \w+s)$"
)
_LOOK_AHEAD = 40


def read_outline(blocks: list[Block], guide: Guide) -> list[Section]:
    outline = _Outline(blocks, guide)
    for index in range(len(blocks)):
        outline.take(index)
    return outline.sections


class _Outline:
    def __init__(self, blocks: list[Block], guide: Guide) -> None:
        self.blocks, self.guide = blocks, guide
        self.sections: list[Section] = []
        self.current: Section | None = None
        self.kind: Kind | None = None  # What the last heading announced.
        self.faction, self.troop_type = guide.faction, ""
        self.level = 0  # Of that heading. A higher one ends what it announced.
        self.is_filed = False
        self.open: Fact | None = None

    def take(self, index: int) -> None:
        block = self.blocks[index]
        if isinstance(block, Title):
            self._title(block, index)
        elif isinstance(block, Table):
            self._table(block)
        elif isinstance(block, Fact):
            self._fact(block)
        elif self.kind in (Kind.RULE, Kind.HERO, Kind.ORDER) and self._names_entry(block):
            name, text = split_name(block.text)
            self._start(self.kind, name, []).add(Prose(block.lines, text))
        elif not self._unit() and self._is_rule(*split_name(block.text)):
            name, text = split_name(block.text)
            self._start(Kind.RULE, name, []).add(Prose(block.lines, text))
        elif self.current:
            self.current.add(block)

    def _is_rule(self, name: str, text: str) -> bool:
        """A trait may be explained anywhere, and a weapon's own rule under its table."""
        is_taken = self.current is not None and self.current.kind in (Kind.HERO, Kind.ORDER)
        is_named = self.guide.is_trait(name) or (bool(name) and self.kind is Kind.WEAPON)
        return is_named and not is_taken and self.kind is not Kind.SKIPPED and is_about_play(text)

    def _names_entry(self, block: Prose) -> bool:
        # Under a title of its own, a name in the text is one of the entry's rules.
        return bool(split_name(block.text)[0]) and not (
            self.current and self.current.title_lines and self.kind != Kind.RULE
        )

    def _start(self, kind: Kind, title: str, lines: list[Line]) -> Section:
        self.current = Section(kind, title, lines, self.faction, self.troop_type, self.is_filed)
        self.open = None
        self.sections.append(self.current)
        return self.current

    def _unit(self) -> Section | None:
        return self.current if self.current and self.current.kind is Kind.UNIT else None

    def _fact(self, fact: Fact) -> None:
        unit = self._unit()
        is_second = unit and fact.field in unit.fields & {Field.TYPE, Field.FACTION} and unit.fields & _BODY
        if not fact.text and not unit and (kind := kind_of(fact.label)):
            self.kind, self.current = kind, None
        elif (
            not self.current
            and fact.field is Field.FACTION
            and (names := faction_names(fact.text, self.guide))
        ):
            self.faction = names[0]
        elif self.kind is not Kind.SKIPPED and (
            is_second or (not self.current and fact.field in _HEAD | _BODY)
        ):
            self._start(Kind.UNIT, "", []).add(fact)  # Its title is lost.
        elif self.current:
            self.current.add(fact)
        self.open = fact

    def _table(self, table: Table) -> None:
        unit = self._unit()
        if table.for_weapons:
            if self.current and self.current.kind is Kind.WEAPON and not table.rows[0].name:
                self.current.add(table)
                return
            self.sections.append(Section(Kind.WEAPON, "", [], blocks=[table]))
            if self.current and self.current.kind in (Kind.UNIT, Kind.HERO, Kind.ORDER):
                self.current.add(table)
        elif self.current and (unit or self.current.kind is Kind.HERO):
            self.current.add(table)
        else:
            for row in table.rows:
                self._start(Kind.UNIT, row.name, []).add(Table(row.lines, [row], False))
            self.current = self.current if len(table.rows) == 1 else None

    def _title(self, title: Title, index: int) -> None:
        kind, name = split_title(title.text)
        name = re.sub(r"(?i)\s*\(?\bcont(?:inued|'d|\.)\)?$", "", name)
        if (
            self.current
            and is_same(name, self.current.title)
            and not self._ahead(index) & self.current.fields & (_HEAD | _BODY)
        ):
            return  # The entry's name again, at the top of its next page.
        if 0 < title.lines[0].level < self.level:
            self.kind, self.level = None, 0
        if kind:
            self.kind = kind if kind is Kind.SKIPPED else self.kind if self.kind is kind else None
            self.current = None if kind is Kind.SKIPPED else self._start(kind, name, title.lines)
        elif self._is_label(title, index):
            self._fact(Fact(title.lines, "", field_of(name.rstrip(":")) or Field.TEXT, name))
        elif self.current and self._is_value(title, self._after(index)):
            self.current.add(title)
        elif (announced := kind_of(name)) and not self.guide.is_type(name):
            self.kind, self.current, self.level = announced, None, title.lines[0].level
        elif self._is_heading(name, index):
            self.kind = self.current = None
        elif found := self._kind_started(title, name, index):
            self._start(found, name, title.lines)
        elif self.current and self.current.kind is Kind.UNIT:
            self.current.add(title)
        else:
            self.current = None

    def _is_label(self, title: Title, index: int) -> bool:
        label, after = field_of(title.text.rstrip(":")), self._after(index)
        if not self.current or not label or self.current.kind is Kind.RULE:
            return False
        if kind_of(title.text) and self.current.kind is not Kind.UNIT:
            return False
        if self.current.kind is Kind.PRICES and label is not Field.OPTIONS:
            return False
        if isinstance(after, Table) and after.for_weapons:
            return label is not Field.EQUIPMENT
        if isinstance(after, Title) and self._ahead(index + 1) & (_HEAD | _BODY) & self.current.fields:
            return False
        if kind_of(title.text):
            own, above = (
                title.lines[0].level,
                self.current.title_lines[0].level if self.current.title_lines else 0,
            )
            return label not in self.current.fields and not 0 < own < above
        return True

    def _is_value(self, title: Title, after: Block | None) -> bool:
        """The line under a label that has nothing after it, or the type under a unit's name."""
        unit = self._unit()
        if not unit:
            return False
        last = unit.blocks[-1] if unit.blocks else None
        if isinstance(last, Fact) and not last.text and not title.lines[0].level:
            return True
        models = " ".join(
            each.text for each in unit.blocks if isinstance(each, Fact) and each.field is Field.MODELS
        )
        if (
            isinstance(after, Table)
            and not after.for_weapons
            and not after.rows[0].name
            and squeezed(title.text) in squeezed(models)
        ):
            after.rows[0].name = title.text  # The name of one of its models, over that model's stats.
            return True
        return (
            not unit.fields & _BODY and Field.TYPE not in unit.fields and is_type_line(title.text, self.guide)
        )

    def _is_heading(self, name: str, index: int) -> bool:
        """Takes the faction or the type from a heading that gives one."""
        name = re.sub(r"\s*\([a-z][^()]*\)$", "", name)
        guide, bare = self.guide, re.sub(_FILLERS, "", trimmed(name))
        after, ahead = self._after(index), self._ahead(index)
        is_plural = bare != trimmed(name) and name.lower().endswith("s") and guide.is_type(bare)
        if prices_in(name) or (
            not is_plural
            and ahead & {Field.COST, Field.TYPE, Field.MODELS}
            and not guide.known("factions", bare)
        ):
            return False
        if (
            self._unit()
            and self.open
            and self.open.field is Field.TRAITS
            and not self.blocks[index].lines[0].after_gap
        ):
            return False
        if (
            is_plural
            or (guide.is_type(bare) and Field.STATS not in ahead)
            or (guide.is_type(bare) and self._is_roll(after))
        ):
            self.troop_type = guide.known("troop_types", bare) or as_name(bare)
            self.is_filed = not guide.game.troop_types or (
                guide.is_in_game("troop_types", bare) and not guide.game.units
            )
            return True
        listed = re.fullmatch(
            r"(?i)(?:(?:armies|forces) of (?:the )?(.+)|(?:the )?(.+?(?: army)?)"
            r" (?:(?<=army )list|forces|faction))",
            re.sub(r"(?i)^the .+ army$", r"\g<0> list", bare),
        )
        is_above_type = isinstance(after, Title) and guide.is_type(re.sub(_FILLERS, "", after.text))
        is_above_type = (
            is_above_type
            and not self._ahead(index + 1)
            and not (self._unit() and not self.blocks[index].lines[0].after_gap)
        )
        known = guide.known("factions", bare) or guide.known(
            "factions", re.sub(r"(?i)^the\s|\s(?:army|forces)$", "", bare)
        )
        if known or listed or (is_above_type and len(bare.split()) < 5 and not re.search(r"\d", bare)):
            said = (listed[1] or listed[2]) if listed else bare
            self.faction, self.troop_type = known or guide.faction_in(said) or as_name(said), ""
            guide.learn("factions", self.faction)
            return True
        return not ahead and bare != trimmed(name) and self._is_long_heading(bare.split())

    def _is_long_heading(self, words: list[str]) -> bool:
        """Such as a faction, a family of vehicles and their type, all in one."""
        if len(words) < 2 or not self.guide.is_type(words[-1]):
            return False
        self.is_filed = False
        self.troop_type = self.guide.known("troop_types", words[-1]) or as_name(words[-1])
        starts = (" ".join(words[:size]) for size in range(len(words) - 1, 0, -1))
        said = " ".join(words[:-1])
        is_name = len(words) < 5 and not re.search(
            r"(?i)[\d\"]|^(?:new|additional|more|other|light|heavy)\b", said
        )
        known = next(filter(None, map(self.guide.faction_in, starts)), "")
        self.faction = known or (
            as_name(said) if is_name else self.faction if len(words) == 2 else self.guide.faction
        )
        return True

    def _is_roll(self, block: Block | None) -> bool:
        """Whether it is a table of whole units, one to a row."""
        return (
            isinstance(block, Table)
            and not block.for_weapons
            and sum(bool(row.cost) for row in block.rows) > 1
        )

    def _kind_started(self, title: Title, name: str, index: int) -> Kind | None:
        ahead, after, unit = self._ahead(index), self._after(index), self._unit()
        is_priced = bool(prices_in(name, self.guide.costs))
        if (
            self._is_roll(after)
            and not isinstance(self._after(index + 1), Fact)
            and not any(squeezed(name) in squeezed(row.name) for row in getattr(after, "rows", ()))
        ):
            self.current = None if not unit or unit.fields & _BODY else self.current
            return None
        if Field.DETACHMENTS in ahead and not ahead & _BODY:
            return Kind.ORDER
        if self.kind in (Kind.HERO, Kind.ORDER, Kind.RULE) and not ahead & {
            Field.MODELS,
            Field.TYPE,
            Field.STATS,
        }:
            return self.kind if isinstance(after, Prose | Fact) else None
        if isinstance(after, Table) and after.for_weapons and not after.rows[0].name:
            return Kind.WEAPON
        if (
            self.kind is Kind.WEAPON
            and not ahead & _BODY
            and Field.TYPE not in ahead
            and self._has_own_weapon(index)
        ):
            return Kind.WEAPON
        if self.kind is Kind.SKIPPED and Field.STATS not in ahead and not (ahead & _HEAD and ahead & _BODY):
            return None
        facts = ahead & (_HEAD | _BODY)
        is_over = not unit or Field.OPTIONS in unit.fields
        if not facts and is_over and isinstance(after, Prose) and self._is_rule(name, after.text):
            return Kind.RULE
        if not unit:
            is_listed = is_priced and bool(self.troop_type or ahead) and self.kind in (None, Kind.UNIT)
            return Kind.UNIT if facts or is_listed else self._price_list(index)
        if not unit.fields:
            # Of two titles in a row, the second is the name if the price or the facts are its own.
            is_subtitle = not is_priced and (prices_in(unit.title) or not facts)
            return None if is_subtitle else Kind.UNIT
        in_options = self.open is not None and self.open.field is Field.OPTIONS
        says_again = ahead & unit.fields & (_HEAD | _BODY | {Field.OPTIONS})
        has_own_price = is_priced and (facts or (not in_options and "+" not in name))
        stands_apart = (title.lines[0].level or title.lines[0].after_gap) and unit.fields & _BODY
        if says_again or has_own_price or (stands_apart and ahead & _HEAD and len(ahead) > 1):
            return Kind.UNIT
        return self._price_list(index) if title.lines[0].level and not in_options else None

    def _price_list(self, index: int) -> Kind | None:
        """A titled list of priced things, which units' options refer to."""
        items = self.blocks[index + 1 : index + 5]
        priced = [each for each in items if isinstance(each, Prose) and each.depth and prices_in(each.text)]
        return Kind.PRICES if len(priced) > 1 else None

    def _has_own_weapon(self, index: int) -> bool:
        tables = (each for each in self.blocks[index + 1 : index + 4] if isinstance(each, Table | Title))
        table = next(tables, None)
        return isinstance(table, Table) and table.for_weapons and not table.rows[0].name

    def _after(self, index: int) -> Block | None:
        return self.blocks[index + 1] if index + 1 < len(self.blocks) else None

    def _ahead(self, index: int) -> set[Field]:
        """The facts between a title and the next."""
        found: set[Field] = set()
        last: Block = self.blocks[index]
        for at, block in enumerate(self.blocks[index + 1 : index + _LOOK_AHEAD]):
            if isinstance(block, Title):
                label = field_of(block.text.rstrip(":"))
                is_value = (isinstance(last, Fact) and not last.text) or (
                    last is not self.blocks[index] and isinstance(last, Title)
                )
                is_under = (
                    not at
                    and is_type_line(block.text, self.guide)
                    and not isinstance(self._after(index + 1), Title)
                )
                if label and not self.guide.is_type(block.text) and not (kind_of(block.text) and not found):
                    found.add(label)
                elif not (is_value or is_under):
                    break
            found |= fields_of(block)
            last = block
        return found
