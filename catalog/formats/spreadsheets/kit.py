"""A cell of weapons, such as "2 x MG (hull) [Fixed]; Sabre & Pistol"."""

import re
from itertools import groupby, islice
from typing import Any

from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.lists import (
    COMMA,
    MOST_NAMES,
    escaped,
    hidden,
    listed,
    shown,
    spans,
    with_note,
)
from catalog.formats.spreadsheets.lookup import Lookup
from catalog.formats.spreadsheets.values import CellError, is_nothing, name_in, within
from catalog.formats.text_files import one_line

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS = {"a": 1, "an": 1, "a pair of": 2, "pair of": 2, "a brace of": 2, "brace of": 2}
_WORDS |= {word: number for number, word in enumerate(_NUMBERS, 1)}
_N = r"(?P<count>[1-9]\d?)"
# These are counts whatever follows. The others may be part of a name, as in 2 Pounder.
_TIMES = (rf"{_N} ?[x×*] (?P<name>.+)", rf"(?P<name>.+) [x×] ?{_N}", rf"(?P<name>.+?) ?\([x×] ?{_N}\)")
_COUNTED = (
    rf"{_N} ?[x×*] ?(?P<name>.+)",
    rf"[x×]{_N} (?P<name>.+)",
    rf"(?P<name>.+?) ?\({_N} ?[x×]?\)",
    rf"(?P<name>.+?)[x×*]{_N}",
    rf"(?P<count>[1-9]\d?|{'|'.join(sorted(_WORDS, key=len, reverse=True))}) (?P<name>.+)",
)
_PLURALS = (("s", ""), ("es", ""), ("'s", ""), ("ies", "y"), ("ves", "fe"), ("ves", "f"), ("ves", "ff"))
_MOST_NOTES = 4
_AND = r"(?i)\s*&\s*|\s\+\s|\+(?=[^\W\d])|\s(?:and|plus)\s"
_MAYBE_AND = r"(?i)\s*/\s*|\swith\s"


def kit_text(lookup: Lookup, weapons: list[Any], is_exact: bool = False) -> str:
    """A weapon that is not there is a dash, which keeps the others in their places."""

    def one(each: Any) -> str:
        if not each.weapon:
            return "-"
        if is_exact:
            name, traits = f"#{each.weapon}", map(escaped, each.traits)
            notes = [each.mount and f"mount: {escaped(each.mount)}", each.faction and f"#{each.faction}"]
        else:
            name, traits = lookup.name("weapons", each.weapon), each.traits
            notes = [each.mount, each.faction and lookup.name("factions", each.faction)]
        name += "".join(f" ({note})" for note in notes if note)
        return f"{name} [{'; '.join(traits)}]" if each.traits else name

    if is_exact:
        return "; ".join(map(one, weapons))
    runs = [(text, len(list(same))) for text, same in groupby(map(one, weapons))]
    return "; ".join(f"{n} x {text}" if n > 1 and text != "-" else "; ".join([text] * n) for text, n in runs)


class KitReader:
    def __init__(self, lookup: Lookup, models: int = 1, may_add: bool = True) -> None:
        self.lookup, self.models, self.may_add = lookup, models, may_add

    def read(self, text: str) -> list[s.ModelWeapon]:
        """A dash among them is a weapon with no id."""
        found = (
            name
            for line in spans(hidden(text), r"[;\n]", self._weapon)
            for part in spans(line, COMMA, self._known)
            for name in self._joined(within(part, 2000))
        )
        names = list(islice(found, MOST_NAMES + 1))
        carried = [each for name in names if len(names) <= MOST_NAMES for each in self._carried(name)]
        if max(len(names), len(carried)) > MOST_NAMES:
            raise CellError(f"a model may carry at most {MOST_NAMES} weapons")
        return carried

    def _joined(self, text: str) -> list[str]:
        if self._known(text) or is_nothing(text):
            return [text]
        text = re.sub(r"(?i)^(and|&) ", "", text)
        choices = spans(text, r"(?i)\sor\s", self._known)
        if len(choices) > 1 and any(map(self._known, choices)):
            raise CellError(
                f"“{shown(text)[:60]}” is a choice; put the usual weapon here, and the other under Options"
            )
        names = []
        for part in spans(text, _AND, self._known):
            pieces = spans(part, _MAYBE_AND, self._known)
            names += pieces if all(map(self._known, pieces)) else [part]
        # Where none of them is known, nothing says that Ball & Chain is two.
        return names if any(self._known(name) or _count(name, _TIMES) for name in names) else [text]

    def _carried(self, text: str) -> list[s.ModelWeapon]:
        if known := self._known(text):
            if (
                self.models > 1
                and len(known) == self.models
                and not re.search(r"(?i)\d ?[x×*]|[x×*] ?\d", text)
            ):
                name = self.lookup.name("weapons", str(known[0].weapon))
                raise CellError(
                    f"“{shown(text)}” can be read in two ways, since weapons are for each model; "
                    f"write “{name}” for one each, or “{len(known)} x {name}” for {len(known)} each"
                )
            return known
        if is_nothing(text):
            return [s.ModelWeapon(weapon=None)]
        count, text = _count(text, _TIMES) or (1, text)
        name, traits = with_note(text, "[]")
        key = self.lookup.key("weapons", name, may_add=self.may_add)
        if self.lookup.added and re.search(_AND, name):
            self.lookup.added[-1] += " (if that is two weapons, put a semicolon between them)"
        elif self.lookup.added and (counted := _count(name, _COUNTED[-1:])) and name.endswith("s"):
            self.lookup.added[-1] += f" (if that is a number of them, write {counted[0]} x and the name)"
        return [s.ModelWeapon(weapon=key, traits=_traits(traits)) for _ in range(count)]

    def _known(self, text: str) -> list[s.ModelWeapon]:
        """What the text says, if the game has its weapon."""
        if len(text) > 2000 or text == "-":
            return []
        ways = [(1, text)]
        if not self.lookup.find("weapons", text):
            counts = [found for way in (*_TIMES, *_COUNTED) if (found := _count(text, (way,)))]
            # "Twin MG (2)" is not on a mount called 2, and "2 Pounder (hull)" is not two of anything.
            ways = [*counts, *ways] if re.search(r"\([\dx× ]+\)$", text) else [*ways, *counts]
        for count, name in ways:
            if one := self._noted(name):
                return [one.model_copy(deep=True) for _ in range(count)]
        return []

    def _noted(self, text: str) -> s.ModelWeapon | None:
        name, traits = (text, "") if self._weapon(text) else with_note(text, "[]")
        notes: list[str] = []
        while not (weapon := self._weapon(name)):
            name, note = with_note(name)
            if not note or len(notes) == _MOST_NOTES:
                return None
            notes.insert(0, note)
        faction = self.lookup.find("factions", notes[-1]) if notes else None
        mount = shown(", ".join(notes[:-1] if faction else notes).removeprefix("mount: "))
        return s.ModelWeapon(
            weapon=weapon.id,
            mount=within(one_line(mount), s.LONGEST_SHORT),
            faction=faction and faction.id,
            traits=_traits(traits),
        )

    def _weapon(self, name: str) -> Any:
        singles = [name[: -len(end)] + stem for end, stem in _PLURALS if name.lower().endswith(end)]
        return next(filter(None, (self.lookup.find("weapons", each) for each in [name, *singles])), None)


def _count(text: str, ways: tuple[str, ...]) -> tuple[int, str] | None:
    for way in ways:
        if found := re.fullmatch(way, text, re.IGNORECASE):
            count = found["count"].casefold()
            return int(count) if count.isdecimal() else _WORDS.get(count, 1), found["name"]
    return None


def _traits(text: str) -> list[str]:
    return [name_in(shown(each)) for each in listed(text)]
