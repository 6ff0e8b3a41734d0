"""Reads a unit's section into a unit."""

import re

from catalog.formats.books.entries import Entry
from catalog.formats.books.fragments import Fragment
from catalog.formats.books.items import best_match
from catalog.formats.books.labels import Field, Kind
from catalog.formats.books.layout.learning import faction_names
from catalog.formats.books.layout.sections import Section
from catalog.formats.books.units.kit import Crew
from catalog.formats.books.units.limits import read_limit
from catalog.formats.books.units.option_list import OptionList, as_printed
from catalog.formats.books.units.options import Options
from catalog.formats.books.units.parts import Parts, sort_parts
from catalog.formats.books.units.prices import read_cost
from catalog.formats.books.units.profiles import Profiles
from catalog.formats.books.words import (
    YEAR,
    as_digits,
    as_name,
    is_nothing,
    prices_in,
    split_list,
    squeezed,
    trimmed,
    without,
)
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id


def read_unit(section: Section, fragment: Fragment) -> Entry:
    parts = sort_parts(section, fragment)
    reader = _Unit(section, parts, fragment)
    reader.read()
    entry = fragment.entry(Kind.UNIT, reader.unit.id)
    entry.options = [as_printed(text, items) for text, items in parts.options]
    return entry


class _Unit:
    def __init__(self, section: Section, parts: Parts, fragment: Fragment) -> None:
        self.section, self.parts, self.fragment, self.guide = section, parts, fragment, fragment.guide
        name = self._read_title(section.title or next((row.name for row in parts.rows), ""))
        self.unit = s.Unit(id=new_id(name, (), "unit"), name=name[: s.LONGEST_NAME])
        fragment.pack.units.append(self.unit)
        self.crew = Crew(self.unit, fragment, [row.name for row in parts.rows if row.name])
        self.options = Options(self.crew)

    def _read_title(self, title: str) -> str:
        facts = self.parts.facts
        if prices := prices_in(title, self.guide.costs):
            facts[Field.COST].insert(0, title[prices[0].start :].strip(" \t)"))
            title = re.sub(r"(?i)\b(?:cost|points)\s*:?\s*$", "", title[: prices[0].start].rstrip(" \t(["))
        if limit := re.match(r"0\s?[-–]\s?\d\s+|(?=.*(\(0\s?[-–]\s?\d\)))", title):
            facts[Field.LIMIT].append((limit[1] or limit[0]).strip("() "))
            title = title.replace(limit[1] or limit[0], "")
        title = re.sub(r"^1 (?=[A-Z])", "", title)
        if size := re.search(r"\[(\d{1,2})\]", title):
            title = without(title, size.span())
            facts[Field.MODELS] = facts[Field.MODELS] or [f"{size[1]} {title}"]
        note = re.search(r"\s*(?:[(\[]([^()]+)[)\]]|(?:\t|\s[-–—]\s)([^\t]+))\s*$", trimmed(title))
        if note and self.guide.is_type(note[1] or note[2]):
            facts[Field.TYPE].append(note[1] or note[2])
            title = trimmed(title)[: note.start()]
        if not self.section.title:
            self.fragment.doubt("The entry has no title, so its name is that of its row of stats.")
        return as_name(title)

    def read(self) -> None:
        self._read_factions()
        self._read_type()
        self._read_year()
        self._read_models()
        profiles = Profiles(self.unit, self.parts.rows, self.fragment)
        OptionList(self.options).read(self.parts.options, read_cost(self.parts, self.options))
        profiles.place(self.parts.traits)
        self._read_rules()
        for text in self.parts.facts[Field.LIMIT]:
            if not read_limit(text, self.unit, self.fragment):
                self.fragment.keep_as_gap(text, "rule")
        texts = filter(None, [self.unit.text, *self.parts.facts[Field.TEXT]])
        self.unit.text = "\n".join(texts)[: s.LONGEST_PROSE]

    def _read_factions(self) -> None:
        facts, fragment = self.parts.facts, self.fragment
        said = facts[Field.FACTION] + facts[Field.OPEN_TO]
        names = [name for text in said for name in faction_names(text, self.guide)]
        if not said:
            words = self.unit.name.split()
            starts = (
                self.guide.faction_in(" ".join(words[:size])) for size in range(min(len(words) - 1, 3), 0, -1)
            )
            names = list(filter(None, [self.section.faction or next(filter(None, starts), "")]))
        self.unit.factions = fragment.ids("factions", names)
        self.crew.faction_order = names
        for name in names:
            if self.guide.is_first_news("factions", name):
                fragment.doubt(f"The game has no faction {name} so far. Taking this adds it.", name)
        if not said and not names and self.guide.names["factions"]:
            fragment.doubt("The pages name no faction for it, so every faction may take it.")

    def _read_type(self) -> None:
        facts, fragment, unit = self.parts.facts, self.fragment, self.unit
        text = next(iter(facts[Field.TYPE]), "")
        self.parts.traits += re.findall(r"\(([^()]+)\)", text)
        name, *more = split_list(re.sub(r"\([^()]*\)", "", text), self.guide.joined, "") or [""]
        self.parts.traits += more
        words = name.split()
        if len(words) > 1 and self.guide.is_training(words[0]) and not self.guide.known("troop_types", name):
            facts[Field.TRAINING].append(words[0])
            name = " ".join(words[1:])
        # A codex files its units under slots, and gives each a type of model too.
        if (
            self.section.troop_type
            and name
            and squeezed(name) != squeezed(self.section.troop_type)
            and self.section.is_filed
        ):
            self.parts.traits.append(name)
            name = ""
        if name := name or self.section.troop_type:
            unit.troop_type = fragment.named("troop_types", name).id
        for level in facts[Field.TRAINING][:1]:
            unit.training = fragment.named("training_levels", (split_list(level, (), "or") or [level])[0]).id
        for code in facts[Field.AVAILABILITY][:1]:
            code = re.sub(r"\s+\d[\d ]*$", "", trimmed(code))
            is_named = self.guide.known("availabilities", code) or len(code) > 3
            unit.availability = (
                None
                if is_nothing(code)
                else fragment.named("availabilities", code if is_named else f"Availability {code}").id
            )

    def _read_year(self) -> None:
        for text in self.parts.facts[Field.YEAR][:1]:
            mended = re.sub(r"\b[\dlIOS]{4}\b", lambda found: as_digits(found[0]), text)
            years = re.findall(
                rf"{YEAR}|(?<=\d{{4}}[-–])\d{{4}}|(?<=\d{{4}}[-–])\d\d\b|\b\d{{4}}(?=[-–])", mended
            )
            if not years:
                self.fragment.doubt(f"“{text}” is not a year, so the year is left unknown.", text)
                continue
            if mended != text:
                self.fragment.doubt(f"The year “{text}” is read as {mended}.", text, mended)
            self.unit.in_service, self.fragment.pack.has_years = int(years[0]) or None, True
            if len(years) > 1 and (until := int(years[0][: 4 - len(years[1])] + years[1])) >= int(years[0]):
                self.unit.until = until or None
        if self.guide.game.has_years and not self.parts.facts[Field.YEAR]:
            self.fragment.doubt("No In Service year is given, so it is left unknown.")

    def _read_models(self) -> None:
        crew, parts = self.crew, self.parts
        crew.is_team = parts.is_team or bool(re.search(r"(?i)\b(?:team|crew|battery)\b", self.unit.name))
        for text in parts.facts[Field.MODELS]:
            crew.read_models(text)
        if not self.unit.models:
            counted = [row for row in parts.rows if row.count]
            for row in counted:
                crew.read_models(f"{row.count} {row.name}")
            if not counted:
                name = next(iter(crew.row_names), self.unit.name)
                crew.add(name, 1).name = as_name(name)[: s.LONGEST_NAME]
            if not counted and (
                len(parts.rows) > 1 or (self.unit.name.endswith("s") and not parts.cost_label)
            ):
                self.fragment.doubt(
                    "The pages do not say how many models it has. It is read as one.", likely="1"
                )
        for text in parts.facts[Field.EQUIPMENT]:
            crew.read_equipment(text)
        crew.is_lone = crew.size == 1 and not crew.more
        if not any(model.weapons for model in self.unit.models) and not crew.choices and parts.weapons:
            crew.read_equipment("; ".join(parts.weapons))
            self.fragment.doubt("No equipment is listed, so every model carries the weapons of its table.")

    def _read_rules(self) -> None:
        unit, fragment = self.unit, self.fragment
        for name, text in self.parts.rules:
            note = re.search(r"\s*\(((?:only )?(?:if|when|with|unless)\b[^()]*|[^()]* only)\)", name)
            if not note:
                if text or self.guide.known("rules", name) or not re.search(r"[/(]\s?\d", name):
                    unit.rules.append(fragment.rule(name, text))
                else:
                    for model in unit.models:
                        model.traits += [] if name in model.traits else [name]
                continue
            key = fragment.rule(name[: note.start()], text)
            words = re.sub(
                r"(?i)\b(?:only|if|when|with|is|are|the|an?|taken|chosen|equipped|armed|it|has)\b",
                " ",
                note[1],
            )
            found = (
                best_match(words, {each.id: each.name for each in unit.options})
                if "unless" not in note[1]
                else []
            )
            models = self.crew.find(words)
            for holder in [each for each in unit.options if each.id in found] or models or [unit]:
                holder.rules.append(key)
            if found:
                fragment.doubt(f"“{name}” depends on an option. It is read as coming with that option.", name)
            elif not models:
                self.fragment.keep_as_gap(name, "condition")
