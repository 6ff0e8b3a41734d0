"""What the labels and headings of army books stand for."""

import re
from enum import StrEnum
from functools import lru_cache

from rapidfuzz import fuzz, process

from catalog.formats.books.words import key_of, keys_of


class Field(StrEnum):
    FACTION = "faction"
    TYPE = "type"
    COST = "cost"
    YEAR = "year"
    AVAILABILITY = "availability"
    TRAINING = "training"
    MODELS = "models"
    EQUIPMENT = "equipment"
    RULES = "rules"
    TRAITS = "traits"
    OPTIONS = "options"
    LIMIT = "limit"
    DETACHMENTS = "detachments"
    USES = "uses"
    SECRET = "secret"
    STATS = "stats"
    TEXT = "text"
    OPEN_TO = "open to"  # Factions, detachment types or troop types: the names say which.


class Kind(StrEnum):
    UNIT = "unit"
    WEAPON = "weapon"
    RULE = "rule"
    HERO = "hero type"
    ORDER = "special order"
    PRICES = "price list"
    SKIPPED = "skipped"


_LABELS = {
    Field.FACTION: "faction, army, nation, nationality, allegiance, race, country, faction keyword, "
    "used by, side",
    Field.TYPE: "type, unit type, troop type, asset, asset type, class, category, role, battlefield role, "
    "classification, slot, unit class, force slot, troop class",
    Field.COST: "cost, point, pts, point cost, point value, price, unit cost, base cost, value, "
    "point/model, point per model, cost per model, pts/model",
    Field.YEAR: "in service, service, in service from, in service date, service date, introduced, year, "
    "date, available from, entered service, service year, period",
    Field.AVAILABILITY: "availability, rarity, avail, availability code",
    Field.TRAINING: "training, training level, quality, experience, troop quality",
    Field.MODELS: "composition, unit composition, unit, team, crew, model, unit size, squad, squad size, "
    "number, number of model, size, strength, personnel, member, section, consist of, number per unit",
    Field.EQUIPMENT: "equipment, weapon, wargear, armament, arm, gear, kit, armed with, "
    "weapon and equipment, weapon/armour, weapon/armor, weapon and armour, weapon and armor, "
    "standard equipment, loadout, carry, issued with",
    Field.RULES: "special rule, rule, special ability, ability, special, skill, unit rule, unit special rule",
    Field.TRAITS: "trait, keyword",
    Field.OPTIONS: "option, upgrade, wargear option, unit option, weapon option, equipment option, "
    "option and upgrade, variant, optional extra, optional upgrade",
    Field.LIMIT: "limit, restriction, limitation, maximum, max",
    Field.DETACHMENTS: "detachment, detachment type, platoon type, company type, formation type",
    Field.USES: "use",
    Field.SECRET: "secret note",
    Field.STATS: "stat, statistic, profile, characteristic, attribute, statline, stat line, "
    "unit profile, stat change",
    Field.TEXT: "note, effect, description, benefit, bonus, modifier",
    Field.OPEN_TO: "available to, open to, available for, taken by, may be taken by, eligible, allowed for",
}
_FIELDS = {key_of(label): field for field, labels in _LABELS.items() for label in labels.split(", ")}
# A longer label says what it is by one of its words, as in "Open to these factions".
_TELLING = {
    "detachment": Field.DETACHMENTS,
    "faction": Field.FACTION,
    "nation": Field.FACTION,
    "army": Field.FACTION,
}
_KINDS = {
    Kind.HERO: r"hero(?:ic)?(?: (?:type|archetype|class|upgrade|template))|(?<=new )hero",
    Kind.ORDER: r"(?:special|detachment) order|stratagem|(?<=new )order",
    Kind.WEAPON: r"(?:(?:ranged|melee|close combat|heavy|small|hand) )?"
    r"(?:weapon|armoury|armory|arsenal|armament)"
    r"(?: (?:table|profile|summary|chart|list|stat|and equipment))?",
    Kind.RULE: r"(?:(?:special|army|unit|vehicle|weapon|army special) )?(?:rule|trait|ability)|glossary",
    Kind.PRICES: r"(?:option|upgrade|wargear) (?:set|list)",
    Kind.UNIT: r"unit(?: entry| type)?|troop|army list|vehicle",
    Kind.SKIPPED: r"scenario|mission|campaign|content|fiction|story|battle report|credit|index|sample \w+",
}
TYPE_WORDS = keys_of(
    "infantry, support, specialist, armour, armor, walker, artillery, command, recon, transport, air, "
    "cavalry, hq, headquarters, elite, troop, core, special, rare, vehicle, tank, heavy support, "
    "fast attack, character, lord, hero, monster, war machine, aircraft, flyer, battleline, leader, "
    "armoured car, tank destroyer, dedicated transport, fortification, squad, auxiliary, beast, chariot, "
    "mercenary, regiment, officer, henchman"
)
TRAINING_WORDS = keys_of(
    "green, regular, veteran, elite, inexperienced, conscript, trained, untrained, raw, recruit, "
    "seasoned, crack"
)
FACINGS = frozenset(("front", "side", "rear", "back", "flank", "top", "turret", "hull", "left", "right"))


@lru_cache(maxsize=4096)
def field_of(label: str) -> Field | None:
    key = key_of(label.replace("&", "and").replace("(s)", ""))
    if key in _FIELDS:
        return _FIELDS[key]
    if len(key) > 5:  # A scanner's slip.
        squeezed = key.replace("1", "i").replace("0", "o").replace("rn", "m")
        close = process.extractOne(squeezed, list(_FIELDS), scorer=fuzz.ratio, score_cutoff=83)
        if close and abs(len(close[0]) - len(squeezed)) <= 1:
            return _FIELDS[close[0]]
    return None


def field_of_phrase(label: str) -> Field | None:
    words = key_of(label).split()
    if label.istitle() and len(words) > 1 and words[0] not in ("eligible", "allowed", "available"):
        return None  # The name of a rule, such as Army Standard.
    return next((field for word, field in _TELLING.items() if word in words), None)


@lru_cache(maxsize=4096)
def kind_of(words: str) -> Kind | None:
    """What a heading such as "New Special Orders" announces."""
    key = key_of(words.replace("&", "and"))
    lead = r"(?:\d+ )*(?:(?:new|additional|optional|the) )?"
    return next(
        (kind for kind, names in _KINDS.items() if re.fullmatch(f"{lead}(?:{names})(?: \\d+)?", key)), None
    )


def split_title(title: str) -> tuple[Kind | None, str]:
    """A title may say what it is, before its name or after it."""
    title = re.sub(r"^\d{1,2}(?:\.\d+)*[.)]\s+", "", title)
    before = re.fullmatch(r"(.+?)\s*(?::|\s[-–—])\s*(.+)", title)
    after = re.fullmatch(r"(.+?)\s*(?:[(\[]|\s[-–—]\s)(.+?)[)\]]?", title)
    if before and (kind := kind_of(before[1])):
        return kind, before[2]
    if after and (kind := kind_of(after[2]) or (Kind.HERO if key_of(after[2]) == "hero" else None)):
        return kind, after[1]
    return None, title
