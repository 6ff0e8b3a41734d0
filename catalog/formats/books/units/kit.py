"""Reads who is in a unit, and what each of them carries."""

import re

from catalog.formats.books.fragments import Fragment
from catalog.formats.books.items import Item, best_match, read_item
from catalog.formats.books.words import (
    NUMBER,
    as_name,
    is_nothing,
    is_same,
    key_of,
    keys_of,
    number_of,
    sentences_of,
    singular,
    split_list,
    squeezed,
    trimmed,
)
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id

ANYONE = keys_of("man, model, soldier, trooper, figure, member, one, other, warrior, crew, fighter")
_PEOPLE = ANYONE | keys_of(
    "spotter, loader, medic, observer, driver, gunner, officer, sergeant, corporal, lieutenant, captain, "
    "leader, nco, commander, assistant, operator, private, musician, champion, bearer, guard, scout, "
    "sniper, engineer, handler"
)
CARRIES = (
    r"(?:(?:is|are|comes?|both|all|each)\s+)*(?:(?:armed|equipped|issued|fitted)\s+with|with|"
    r"carr(?:y|ies|ying)|ha(?:s|ve)|wields?)"
)
_MOST_COPIES = 12


def is_person(name: str) -> bool:
    last = "".join(key_of(name).split()[-1:])
    return last in _PEOPLE or last.endswith("man")


def _is_each(thing: str, sentence: str) -> bool:
    """Three men with one mortar share it."""
    return not re.match(r"(?i)(?:one|1)\s", thing) or bool(re.search(r"(?i)\beach\b", sentence))


class Crew:
    """A unit's models, while they are being read."""

    def __init__(self, unit: s.Unit, fragment: Fragment, row_names: list[str]) -> None:
        self.unit, self.fragment, self.row_names = unit, fragment, row_names
        self.more: dict[str, int] = {}  # How many more of a model the composition allows.
        self.choices: list[tuple[list[s.UnitModel], list[Item]]] = []  # As in "rifle or pistol".
        self.faction_order: list[str] = []  # The unit's factions, as printed.
        self.nations: list[str] = []  # Words in its equipment that may stand for them.
        self.is_team = False
        self.is_lone = False  # Whether it came as one model, such as a vehicle.
        self.common: list[s.ModelWeapon] = []  # What everyone carries, and so any who join.

    @property
    def main(self) -> s.UnitModel:
        return max(reversed(self.unit.models), key=lambda model: (model.count + model.least, not model.leads))

    @property
    def size(self) -> int:
        return sum(model.count + model.least for model in self.unit.models)

    def add(self, name: str, count: int) -> s.UnitModel:
        name = as_name(singular(trimmed(name)))[: s.LONGEST_NAME] or "Model"
        rows = [row for row in self.row_names if squeezed(row) == squeezed(name)]
        key = new_id(name, [each.id for each in (*self.unit.models, *self.unit.options)], "model")
        self.unit.models.append(s.UnitModel(id=key, name=as_name(rows[0]) if rows else name, count=count))
        return self.unit.models[-1]

    def find(self, words: str) -> list[s.UnitModel]:
        keys = best_match(words, {model.id: model.name for model in self.unit.models})
        if not keys and "".join(key_of(words).split()[-1:]) in ("leader", "nco", "commander"):
            keys = [model.id for model in self.unit.models if model.leads]
            keys = keys or [model.id for model in self.unit.models[:1] if model.count == 1]
        return [model for model in self.unit.models if model.id in keys]

    def row_model(self, words: str) -> list[s.UnitModel]:
        """The kind of that very name. One that has only a row of stats so far is added, with no models."""
        found = [model for model in self.unit.models if is_same(model.name, words)]
        if found or not any(is_same(row, words) for row in self.row_names):
            return found
        return [self.add_joiner(words)]

    def add_joiner(self, name: str) -> s.UnitModel:
        model = self.add(name, 0)
        model.most, model.weapons = 0, list(self.common)
        return model

    def read_models(self, text: str) -> None:
        for sentence in sentences_of(text):
            if self.unit.models and re.match(
                rf"(?i)(?:all|each|every|both|they|the)\b[\w ]{{0,30}}?\s(?!with){CARRIES}\s", sentence
            ):
                self.read_equipment(sentence)
            else:
                self._read_models(sentence)

    def _read_models(self, text: str) -> None:
        carriers: list[s.UnitModel] = []
        text = re.sub(r"(?i)^.*?\b(?:consists? of|comprises|is made up of|contains)\s", "", text)
        text = re.sub(
            r"(?i),\s*(?=(?:each |all |both )?(?:armed |equipped )?with\b)|\s+(?=led by\b)",
            lambda found: " " if "," in found[0] else ", ",
            text,
        )
        before = len(self.unit.models)
        for part in split_list(text, self.fragment.guide.joined, "and|&|plus|\\+"):
            who, *kit = re.split(rf"(?i)\s+{CARRIES}\s+|:\s*", part, maxsplit=1)
            if carriers and not kit and not self._is_model(who):
                self._give(carriers, who, _is_each(who, text))
                continue
            model = self._read_model(who)
            is_for_all = re.search(r"(?i)\b(?:all|both)\s+(?:armed |equipped )?with\b", part)
            carriers = (self.unit.models[before:] if is_for_all else [model]) if kit else []
            if kit:
                self._give(carriers, kit[0], _is_each(kit[0], text))

    def _is_model(self, text: str) -> bool:
        name = re.sub(rf"(?i)^(?:{NUMBER}|an?)\s+|\s*\(.*", "", text)
        rows = best_match(name, {row: row for row in self.row_names})
        return not self.fragment.guide.known("weapons", name) and (is_person(name) or bool(rows))

    def _read_model(self, text: str) -> s.UnitModel:
        leads = bool(re.search(r"(?i)\(.*\b(?:leader|leads|commander)\b.*\)|^led by", text))
        text = trimmed(re.sub(r"(?i)\(.*?\)|^led by\s|\s[–—-]\s\D+$", "", text))
        found = re.match(
            rf"(?i)(?:(up to )|between )?(?:(\d+|{NUMBER})\s?(?:[-–—]|to|and)\s?(?=\d|[a-z]+\s))?"
            rf"({NUMBER}|\d+(?=x?$|x\s|\+))x?(\+)?\s*",
            text,
        )
        name = re.sub(
            r"(?i)^(?:(?:an?|the|further|more|other|additional)\s+)+",
            "",
            text[found.end() :] if found else text,
        )
        most = min(number_of(found[3]), s.HIGHEST_COUNT) if found else 1
        least = 0 if found and found[1] else min(number_of(found[2]), most) if found and found[2] else most
        if found and found[4]:
            most = s.HIGHEST_COUNT
        if key_of(name) in ("", "model", "figure", "individual", "single model"):
            name = (
                self.row_names[0]
                if len(self.row_names) == 1
                else "Crew"
                if self.is_team
                else self.unit.name
                if most == 1 or not self.row_names
                else self.row_names[0]
            )
        same = [each for each in self.unit.models if squeezed(each.name) == squeezed(name)]
        model = same[0] if same and not least else self.add(name, least)
        model.leads |= leads
        if most > least:
            self.more[model.id] = most - least
        return model

    def read_equipment(self, text: str) -> None:
        named: list[s.UnitModel] = []
        if free := re.fullmatch(r"(?i)(.+ or .+?),? as (?:depicted|shown|modelled|modeled)\b.*", text):
            text = free[1].replace(",", " or")
        self.nations = list(
            dict.fromkeys(re.findall(r"\(([A-Z][a-z]+(?:an|ish|ese|ch|et)|US|USA|UK)\)", text))
        )
        # After "with:", semicolons part the things and not the clauses.
        text = "; ".join(
            re.sub(";", ",", each) if "with:" in each else each for each in map(trimmed, sentences_of(text))
        )
        for clause in re.split(
            r";\s*|,?\s+(?:while|but|except that)\s+|,\s*(?=(?:the |all )?(?:rest|others?|remaining)\b)", text
        ):
            found = re.match(rf"(?i)(.{{1,60}}?)(?:\s+{CARRIES}\s*:?\s|\s*:\s*|\s[-–—]\s)(.+)", clause)
            who = self._carriers(found[1], named) if found else []
            named += who if len(who) < len(self.unit.models) else []
            kit = found[2] if found and who else re.sub(rf"(?i)^{CARRIES}\s", "", clause)
            if swap := re.fullmatch(r"(?i)(.+?)\s+(?:instead|in place)(?: of (.+))?", trimmed(kit)):
                kit = swap[1]
                for model in who:
                    gone = (
                        best_match(read_item(swap[2], self.fragment).name, self.carried([model]))
                        if swap[2]
                        else [each.weapon for each in model.weapons[:1]]
                    )
                    model.weapons = [each for each in model.weapons if each.weapon not in gone]
            is_each = bool(who) or bool(re.search(r"(?i)\beach\b", clause))
            for part in split_list(kit, self.fragment.guide.joined, "and|&|plus|with"):
                self._give(who or list(self.unit.models), part, is_each)

    def _carriers(self, subject: str, named: list[s.UnitModel]) -> list[s.UnitModel]:
        models = self.unit.models
        if re.search(r"(?i)\b(?:others?|rest|remaining|else)\b", subject):
            return [model for model in models if model not in named]
        found = []
        for part in split_list(subject):
            words = re.sub(rf"(?i)^(?:(?:the|this|each|every|all|both|an?|{NUMBER})(?:\s+|$))+", "", part)
            matched = self.row_model(words) or self.find(words)
            count = re.match(rf"(?i){NUMBER}", part)
            if (
                not matched
                and key_of(words) in ANYONE
                and (count or named or len(split_list(subject)) > 1 or key_of(words) == "man")
            ):
                matched = [self.main]
            elif not matched and key_of(words) in ANYONE | {
                "",
                "unit",
                "squad",
                "they",
                "it",
                "he",
                "she",
                key_of(self.unit.name),
            }:
                matched = list(models)
            if count and len(matched) == 1:
                matched = [self._some_of(matched[0], number_of(count[0]))]
            found += matched
        return found

    def _some_of(self, model: s.UnitModel, count: int) -> s.UnitModel:
        """Sets that many apart as a kind of their own, since their kit differs."""
        if not 0 < count < model.count:
            return model
        model.count -= count
        apart = self.add(model.name, count)
        apart.name, apart.weapons = model.name, list(model.weapons)
        return apart

    def carried(self, models: list[s.UnitModel]) -> dict[str, str]:
        keys = [each.weapon for model in models for each in model.weapons if each.weapon]
        return {key: self.fragment.name_of("weapons", key) for key in keys}

    def _give(self, models: list[s.UnitModel], text: str, is_each: bool) -> None:
        if is_nothing(text):
            return
        if len(re.sub(r"\(.*\)", "", text).split()) > 9:
            self.fragment.doubt(f"“{text}” is not understood as equipment, and is kept as text.", text)
            self.unit.text = f"{self.unit.text}\n{text}".strip()
            return
        items = [
            read_item(part, self.fragment) for part in split_list(text, self.fragment.guide.joined, "or")
        ]
        items = [item for item in items if re.search(r"[^\W\d_]", item.name)]
        if len(items) > 1 and not all(item.notes for item in items):
            self.choices.append((models, items))
            return
        for item in items:
            self._give_item(models, item, is_each)

    def _give_item(self, models: list[s.UnitModel], item: Item, is_each: bool) -> None:
        fragment, count = self.fragment, item.count or 1
        is_general = not is_each and not (item.count and self.size > 1)
        key, factions, traits = fragment.weapon(item.name), [], []
        for note in item.notes:
            if only := [
                each
                for part in split_list(note)
                for each in self.find(re.sub(r"(?i)\s*\bonly\b\s*", "", part))
            ]:
                models = only
            elif said := self._factions(note, item.name):
                factions = said
            else:
                traits += fragment.traits([note])
        size = sum(model.count for model in models)
        if item.count and not is_each and size > 1:
            if count % size:
                if not self.is_team:
                    fragment.doubt(
                        f"{count} × {item.name} is read as for the unit, and not for each model.", item.name
                    )
                models = [self._some_of(max(reversed(models), key=lambda model: model.count), count)]
            count = max(count // size, 1)
        carried = [
            s.ModelWeapon(weapon=key, faction=each, mount=item.mount, traits=traits)
            for each in factions or [None]
        ]
        for model in models:
            model.weapons += carried * min(count, _MOST_COPIES)
        if is_general and len(models) == len(self.unit.models):
            self.common += carried * min(count, _MOST_COPIES)

    def _factions(self, note: str, weapon: str) -> list[str | None]:
        fragment, guide = self.fragment, self.fragment.guide
        own = [fragment.name_of("factions", key) for key in self.unit.factions] or list(
            guide.names["factions"].values()
        )
        names = [guide.faction_in(part, own) for part in split_list(note.replace("/", ","), (), "and|or")]
        if all(names):
            return [fragment.named("factions", name).id for name in names if name]
        # A book may go by nationalities where the game names armies.
        if len(self.nations) == len(self.faction_order) > 1 and note in self.nations:
            faction = self.faction_order[self.nations.index(note)]
            fragment.doubt(f"“{note}” is read as {faction}, by its place in the list.", note, faction)
            return [fragment.named("factions", faction).id]
        if len(own) > 1 and note in self.nations:
            fragment.doubt(
                f"“{note}” may name a faction, but not one of this unit's. All carry the {weapon}.", note
            )
        return []
