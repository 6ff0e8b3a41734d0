"""The words that people put at the head of a column, and in the title of a sheet."""

import re
from functools import lru_cache

from catalog.formats.names import fold

_LONGEST_HEAD = 500  # Any cell may be tried as one.


def head_key(head: str) -> str:
    return _key(head[:_LONGEST_HEAD])


@lru_cache(maxsize=8192)
def _key(head: str) -> str:
    return re.sub(r"[\s_-]+", "", fold(head)).strip("\"'*:")


def _keys(words: str) -> frozenset[str]:
    return frozenset(head_key(word) for word in words.split(","))


# A field's head is its name, unless it has another here.
HEADS = {
    "text": "Text",
    "count": "Count",
    "model": "For model",
    "is_default": "Default",
    "is_version": "Version",
    "stat_shifts": "Stat changes",
    "stat_values": "New stats",
    "stats": "Other stats",
    "remark": "Notes",
    "troop_type": "Type",
    "in_service": "In Service",
}

_COSTS = ("points", "point", "pts", "pt", "cost", "price")
_BEFORE_COST = ("", "base", "unit", "total", "extra", "points", "point", "pts")
_AFTER_COST = ("", "cost", "value", "pts", "points", "in points", "per unit")
_WEAPONS = "weapon, weapons, equipment, wargear, armament, armaments, arms, armed with, gear, kit, loadout"
_WHICH_WEAPON = (
    "main, primary, secondary, ranged, melee, missile, close combat, other, default, second, first"
)

# Other heads for a field. They count only where no column of the game's, and no plainer head, has the place.
LIKE = {
    "name": _keys("title, entry, squad, squad name, unit title, troop, troop name, item"),
    "factions": _keys(
        "faction, nation, nations, nationality, country, army, armies, army list, army name, side, force, "
        "race, allegiance, faction name, warband"
    ),
    "troop_type": _keys(
        "unit type, type of unit, troop class, unit class, class, category, unit category, role, unit role, "
        "battlefield role, slot, kind, asset type, troop types"
    ),
    "cost": frozenset(head_key(a + b + c) for a in _BEFORE_COST for b in _COSTS for c in _AFTER_COST)
    | {"pv"},
    "cost_each": frozenset(head_key(a + b) for a in _COSTS for b in ("each", "per model", "/model")),
    "in_service": _keys(
        "year, years, from year, service, service year, service years, in service year, in service date, "
        "introduced, year introduced, available from"
    ),
    "availability": _keys("availability code, avail, rarity"),
    "training": _keys("training level, experience"),
    "count": _keys(
        "models, number of models, no. of models, no of models, # of models, # models, model count, "
        "unit size, squad size, figures"
    ),
    "weapons": _keys(f"{_WEAPONS}, weapon(s), weapons & equipment, weapons and equipment, gives, gains, adds")
    | {head_key(f"{which}weapon{end}") for which in _WHICH_WEAPON.split(",") for end in ("", "s")},
    "traits": _keys("trait, keyword, keywords, tags, properties, qualities"),
    "rules": _keys(
        "rule, rules, special rule, special rules, special, specials, ability, abilities, special ability, "
        "special abilities, unit rules, weapon rules, rules text, skills, effect, effects"
    ),
    "text": _keys("note, notes, description, comment, comments, remarks, effect, rule text, rules text"),
    "remark": _keys("description, comment, comments, remarks"),
    "background": _keys("fluff, lore, history, flavour, flavor, flavour text, flavor text"),
    "source": _keys("book, reference"),
    "least": _keys("min, minimum, at least"),
    "most": _keys("max, maximum, at most, up to"),
    "least_models": _keys("min models, minimum models, min size"),
    "most_models": _keys("max models, maximum models, max size"),
    "most_per_unit": _keys("max per unit"),
    "most_per_list": _keys("max per list, max per army, most per army"),
    "leads": _keys("leader, is leader"),
    "model": _keys("model, for, taken by, who"),
    "replaces": _keys("replace, in place of, instead of, swaps"),
    "adds_model": _keys("adds models, extra model, extra models"),
    "categories": _keys("category, type, types, troop type, unit type, slot, of, what"),
    "units": _keys("unit"),
    "detachment_types": _keys("detachment, detachments, detachment type"),
    "row": _keys("facing"),
}

# On a sheet of units, these could be a row's number, or how many the author owns.
LIKE_FOR_MODELS = {"count": _keys("number, no., quantity, qty, how many"), "cost": LIKE["cost_each"]}

# What tells a sheet of weapons from one of units, in a game that has no stats to tell them by.
WEAPON_STATS = _keys(
    "range, rng, damage, dmg, dam, ap, pen, penetration, armour piercing, armor piercing, piercing, rof, "
    "rate, rate of fire, shots, blast, ammo, reach, calibre, caliber, firepower, short range, long range, "
    "max range, reload"
)
UNIT_STATS = _keys(
    "move, movement, mv, m, speed, wounds, w, hp, health, hit points, morale, leadership, ld, courage, save, "
    "sv, armour, armor, toughness, t, defence, defense, ws, bs, initiative"
)
# Words that name a sheet, besides its own.
TITLES = {
    "units": _keys("troops, squads, teams, crews, vehicles, roster"),
    "weapons": _keys("armoury, armory, arsenal, wargear, guns, arms, equipment, weaponry, armament"),
    "options": _keys("upgrades"),
    "profiles": _keys("facings"),
}
# What a row between others says, when it is a heading.
HEADINGS = _keys(
    "infantry, cavalry, artillery, armour, armor, support, specialists, vehicles, tanks, walkers, aircraft, "
    "command, hq, headquarters, heroes, characters, leaders, troops, core, elite, elites, special, rare, "
    "transports, monsters, war machines, fast attack, heavy support, allies, units, weapons, melee, ranged, "
    "small arms"
)
