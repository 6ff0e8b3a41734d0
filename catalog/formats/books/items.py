"""Reads the name of a thing that a model carries, and finds what a shortened name stands for."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from catalog.formats.books.fragments import Fragment
from catalog.formats.books.words import (
    NUMBER,
    key_of,
    number_of,
    singular,
    squeezed,
    trimmed,
)

_MOUNT = re.compile(
    r"(?i)(co-?axial|hull|turret|pintle|sponson|bow|rear|front|forward|nose|roof|arm|side)"
    r"(?:[- ]?mounted|[- ]?facing)?\s+(?:(\w+)-mounted\s+)?"
)


@dataclass
class Item:
    """A weapon as a list names it."""

    name: str
    count: int | None = None  # As a figure or a number's word. "A" gives none.
    notes: list[str] = field(default_factory=list)  # What stood in brackets.
    mount: str = ""


def read_item(text: str, fragment: Fragment) -> Item:
    guide, item = fragment.guide, Item(trimmed(text))

    def is_known() -> bool:
        return bool(guide.known("weapons", item.name))

    item.name = re.sub(
        r"(?i)^(?:(?:an?|the|his|her|its|their|some|both|of)\s+(?!pair|dozen))+|\s+each$", "", item.name
    )
    if (
        guide.known("weapons", bare := re.sub(r"(?i)^(?:additional|extra|second)\s+", "", item.name))
        and not is_known()
    ):
        item.name = bare
    count = re.match(rf"(?i)(?:(\d\d?)\s?x(?=\s|[A-Z])|({NUMBER}))\s*", item.name)
    if (
        count
        and not is_known()
        and not re.match(r"(?i)(?:mm|cm|in\b|inch|pdr|pounder|lb|cal)", item.name[count.end() :])
    ):
        item.count, item.name = number_of(count[1] or count[2]), item.name[count.end() :]
    while not is_known() and (
        note := re.search(r"\s*[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]$|\s+x\s?(\d\d?)$", item.name)
    ):
        item.name = item.name[: note.start()]
        if figure := re.fullmatch(r"x\s?(\d\d?)", note[1] or f"x{note[2]}"):
            item.count = int(figure[1])
        else:
            item.notes.insert(0, note[1])
    mount = _MOUNT.match(item.name)
    if (
        not is_known()
        and mount
        and (mount[0].islower() or "mounted" in mount[0] or guide.known("weapons", item.name[mount.end() :]))
    ):
        item.mount, item.name = (mount[2] or mount[1]).lower(), item.name[mount.end() :]
    if not is_known():
        item.name = _known_as(item.name, fragment) or (singular(item.name) if item.count else item.name)
    return item


def _known_as(name: str, fragment: Fragment) -> str | None:
    """A weapon of these pages that goes by its initials, or whose code is all that the scan kept."""
    guide, words = fragment.guide, key_of(name).split()
    if not words or guide.near("weapons", name):
        return None
    armed = [known for key, known in guide.names["weapons"].items() if key in guide.armed]
    short = [each for each in armed if _initials(each) == squeezed(name) or _initials(name) == squeezed(each)]
    if len(short) == 1:
        return short[0]
    is_code = len(words) == 2 and re.fullmatch(r"[a-z]+\d\w*", words[0])
    coded = [
        each for each in armed if is_code and key_of(each).split()[0] == words[0] and len(each.split()) == 2
    ]
    if len(coded) == 1 and not name.split()[-1][0].isupper():
        fragment.doubt(f"“{name}” is read as “{coded[0]}”, which has the same code.", name, coded[0])
        return coded[0]
    return None


def _initials(name: str) -> str:
    words = key_of(name).replace("submachine", "sub machine").replace("machinegun", "machine gun").split()
    return "".join(word[0] for word in words) if len(words) > 1 else "\0"


def best_match(words: str, names: dict[str, str]) -> list[str]:
    """The ids of the names that these words may be short or long for, by the closest kind of likeness."""
    said = key_of(words).split()
    keys = {key: key_of(name).split() for key, name in names.items()}
    tests: tuple[Callable[[list[str]], bool], ...] = (
        lambda name: "".join(name) == "".join(said),
        lambda name: set(said) <= set(name),
        lambda name: set(name) <= set(said),
        lambda name: _initials(" ".join(name)) == "".join(said) or _initials(words) == "".join(name),
    )
    matches = ([key for key, name in keys.items() if name and test(name)] for test in tests)
    return next(filter(None, matches), []) if said else []
