"""Tells a table's head from other lines, and what each of its columns holds."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from catalog.formats.books.guide import Guide, nearest
from catalog.formats.books.labels import Field, field_of
from catalog.formats.books.values import is_value
from catalog.formats.books.words import key_of, keys_of, squeezed


class Role(Enum):
    NAME = auto()
    STAT = auto()
    FACING = auto()
    TRAITS = auto()
    COST = auto()
    COUNT = auto()
    FACT = auto()  # What a label would say elsewhere, such as the equipment.


@dataclass(frozen=True)
class Column:
    name: str
    role: Role


_NAMES = keys_of(
    "name, type, model, unit, profile, troop, vehicle, figure, item, unit name, model name, unit type"
)
_WEAPONS = keys_of(
    "weapon, weapon name, ranged weapon, melee weapon, missile weapon, armament, gun, weapon type"
)
_TRAITS = keys_of(
    "trait, note, special, special rule, rule, ability, keyword, property, quality, remark, effect, "
    "special ability, weapon trait, comment"
)
_WEAPON_STATS = keys_of(
    "range, rng, rof, rate of fire, shot, pen, penetration, ap, rend, damage, dmg, firepower, fp"
)
_STATS = _WEAPON_STATS | keys_of(
    "move, movement, speed, size, armour, armor, save, strength, str, toughness, wound, attack, morale, "
    "leadership, defence, defense, melee, shoot, fight, skill, hit, health, will, nerve, courage, target, "
    "close combat, to hit, to wound, damage value, hit point, front, side, rear, top, initiative, "
    "bravery, quality"
)
_FACINGS = keys_of("facing, arc, aspect, location, face")
_NO_HEAD = re.compile(r"[:,\d]|(?:\b[a-z]+ ){3}")
_KNOWN = _NAMES | _WEAPONS | _TRAITS | _STATS | _FACINGS | keys_of("cost, point, pts")


def is_head_word(word: str, guide: Guide) -> bool:
    return key_of(word) in _KNOWN or bool(
        guide.stat(word) or re.fullmatch(r"[A-Z](?:[A-Z]{1,2}|[a-z])?", word)
    )


def is_stat_name(word: str, guide: Guide) -> bool:
    return bool(guide.stat(word)) or key_of(word) in _STATS


def is_for_weapons(names: list[str], guide: Guide) -> bool:
    if key_of(names[0]) in _WEAPONS:
        return True
    weapons, models = (sum(squeezed(name) in guide.stats[kind] for name in names) for kind in (True, False))
    if weapons != models and max(weapons, models) > 1:
        return weapons > models
    keys = {key_of(name) for name in names}
    return bool(keys & {"range", "rng"}) and not keys & {"m", "move", "movement", "speed", "mv"}


def read_head(text: str, guide: Guide) -> list[Column]:
    """Empty if the line is no table's head."""
    if len(text) > 200 or text.endswith(".") or ("\t" not in text and _NO_HEAD.search(text)):
        return []
    cells = text.replace("\n", " ").split("\t")
    names = [cell.strip(" :") for cell in cells] if len(cells) > 1 else _phrases(text, guide)
    filled = [name for name in names if name]
    if len(filled) < 2 or any(len(name) > 28 or (is_value(name) and name != "#") for name in filled):
        return []
    known = sum(is_head_word(name, guide) for name in filled)
    if len(cells) == 1 and (len(filled) < 3 or known < 0.6 * len(filled)):
        return []
    columns = [_column(name, index, guide) for index, name in enumerate(names)]
    stats = sum(column.role is Role.STAT for column in columns)
    return columns if stats > 1 or (stats and known == len(filled) and len(filled) > 2) else []


def _phrases(text: str, guide: Guide) -> list[str]:
    words, phrases = text.split(), []
    while words:
        sizes = (size for size in (3, 2) if len(words) >= size)
        joined = (
            size
            for size in sizes
            if key_of(" ".join(words[:size])) in _KNOWN or _is_phrase(words[:size], guide)
        )
        size = next(joined, 1)
        phrases.append(" ".join(words[:size]))
        words = words[size:]
    return phrases


def _is_phrase(words: list[str], guide: Guide) -> bool:
    return " " in (guide.stat(" ".join(words)) or "")


def _abbreviated(name: str, guide: Guide) -> str | None:
    """The one stat of the game that this is short or long for, as Rng is for Range."""

    def is_short_for(short: str, long: str) -> bool:
        initials = "".join(word[0] for word in key_of(long).split())
        is_cut = len(short) > 2 and re.match(".*".join(map(re.escape, squeezed(short))), squeezed(long))
        return bool(is_cut) or (len(initials) > 1 and initials == squeezed(short))

    stats = {*guide.stats[False].values(), *guide.stats[True].values()}
    found = [stat for stat in stats if is_short_for(name, stat) or is_short_for(stat, name)]
    return found[0] if len(found) == 1 else None


def _column(name: str, index: int, guide: Guide) -> Column:
    key = key_of(name)
    if known := guide.stat(name):
        return Column(known, Role.STAT)
    if not index and (not key or key in _NAMES | _WEAPONS):
        return Column(name, Role.NAME)
    if key in _FACINGS or (not key and name != "#"):
        return Column(name, Role.FACING)
    if key in ("remark", "comment"):
        return Column(name, Role.FACT)
    if key in _TRAITS:
        return Column(name, Role.TRAITS)
    if field_of(name) is Field.COST and key != "value":
        return Column(name, Role.COST)
    if key in ("no", "qty", "number", "quantity", ""):
        return Column(name, Role.COUNT)
    if same := _abbreviated(name, guide):
        return Column(same, Role.STAT)
    if near := nearest(name, guide.stats[False] | guide.stats[True]):
        return Column(near, Role.STAT)
    if key not in _STATS | {"type"} and len(key) > 3 and field_of(name):
        return Column(name, Role.FACT)
    return Column(name.capitalize() if name.isupper() and len(name) > 3 else name, Role.STAT)
