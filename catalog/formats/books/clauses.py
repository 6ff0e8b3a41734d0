"""The parts of a sentence that say how often, since when, and what changes."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from catalog.formats.books.guide import Guide
from catalog.formats.books.values import likeness
from catalog.formats.books.words import NUMBER, YEAR, number_of, squeezed, without

MAY = (
    r"\b(?:may|can|could)(?:\s+(?:also|each|instead|then|further|all|additionally|now|optionally|"
    r"choose to|elect to))*\s+"
)
_WHOLE_LIST = r"(?:army|list|force|roster|side|warband|game)"
_ONE = rf"(?P<count>{NUMBER})"
_PER_LIST = re.compile(
    rf"(?i)(?:but |and )?(?:there (?:is|may be|can be) |limit(?:ed to|:| of)? |max(?:imum|\.)?(?: of)?"
    rf" |no more than |at most )?"
    rf"(?:only )?(?:0\s?[-–]\s?)?{_ONE}(?: [\w-]+){{0,4}}?"
    rf" (?:per|in (?:the|an?|each|any|your)(?: whole| entire| one)?) {_WHOLE_LIST}\b"
)
_NOT_TWICE = re.compile(
    r"(?i)\b(?:no|not|never|cannot)\b[^.]{0,60}\b(?:twice|more than once)\b|"
    r"\b(?:taken|chosen|selected|purchased|bought|picked|take|choose|select|purchase)\b[^.]{0,40}\bonce\b|"
    rf"\b{_WHOLE_LIST}\b[^.]{{0,30}}\b(?:only|more than) (?:\w+ )?one\b|"
    rf"\bonly one\b[^.]{{0,50}}\b(?:taken|chosen|selected)\b|^unique\b"
)
_FOR_EVERY = re.compile(
    rf"(?i)\b(?:for (?:every|each)|per|in every|(?<=one )in)(?: full)?"
    rf" {_ONE}(?P<of>(?: (?!may\b|can\b|in\b|one\b|for\b|up\b)[\w-]+){{0,2}})"
    r"(?: in (?:the|this|a) \w+)?"
)
_SINCE = re.compile(
    rf"(?i)(?:\b(?:from|since|in|(after)|available (?:from|in)|in service:?)\s+)?({YEAR})"
    rf"(?:\s+(?:onwards?|on|or later)\b|\+)?"
)
_ONLY_WITH = re.compile(
    r"(?i)\bonly (?:an? |the )?\w+ (?:with|that ha(?:s|ve)|armed with) (?P<one>.+?) (?:may|can)"
    r" \w+ (?:it|them|this|these)\b|"
    r"\b(?:(?:but )?only )?if (?:it|he|she|they|the (?!army|list|force)\w+) (?:also |already )?"
    r"(?:ha(?:s|ve)(?: taken)?|takes?|carr(?:y|ies)) (?P<two>[^,.;()]+)|"
    r"\b(?:requires?|needs?|only with):? (?P<three>[^,.;()]+)|"
    r"\b(?:only )?if (?P<four>[^,.;()]+?) (?:is|are) (?:also )?(?:taken|chosen|bought)"
)
_NOT_WITH = re.compile(
    r"(?i)\b(?:(?:but )?(?:not|never)(?: together)? with|(?:(?:it|this) )?(?:cannot|may not)"
    r" be (?:combined|taken) with|"
    r"unless (?:it|he|she|they) (?:ha(?:s|ve)|takes?)) ([^,.;()]+)"
)
_DIFFERENT = re.compile(r"(?i)\b(?:but )?not the same (?:\w+ )?twice|\bno duplicates|\beach (?:only )?once\b")


@dataclass
class Terms:
    """What a sentence says besides who takes what."""

    per_list: int | None = None
    for_every: int | None = None
    for_every_of: str = ""
    teams: int | None = None
    year: int | None = None
    needs: list[str] = field(default_factory=list)
    not_with: list[str] = field(default_factory=list)


def take_terms(text: str, terms: Terms) -> str:
    """Fills in `terms`, and gives the sentence without them."""
    if found := _PER_LIST.search(text):
        terms.per_list, text = number_of(found["count"]), without(text, found.span())
    if found := _FOR_EVERY.search(text):
        terms.for_every_of = found["of"].strip()
        terms.for_every, text = number_of(found["count"]) or None, without(text, found.span())
    if found := _NOT_WITH.search(text):
        terms.not_with.append(found[1])
        text = without(text, found.span())
    if found := _ONLY_WITH.search(text):
        terms.needs.append(next(filter(None, found.groups())))
        text = without(text, found.span())
    if (found := _SINCE.search(text)) and not re.search(
        r"(?i)\b(?:until|before|to|model|type) $", text[: found.start()]
    ):
        terms.year, text = int(found[2]) + bool(found[1]), without(text, found.span())
    return without(text, found.span()) if (found := _DIFFERENT.search(text)) else text


def times_per_list(sentence: str) -> int | None:
    """How often a list may have a thing. "Once per game" is how often it is used."""
    found = _PER_LIST.search(sentence)
    if found and not found[0].lower().endswith("game"):
        return number_of(found["count"])
    return (
        1
        if _NOT_TWICE.search(sentence)
        and not re.search(r"(?i)\b(?:turn|round|phase|per game|action)\b", sentence)
        else None
    )


@dataclass
class Changes:
    shifts: dict[str, Decimal] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)


def take_changes(text: str, stats: list[str], changes: Changes) -> str:
    """Fills in what the text does to these stats, and gives the text without that."""
    if not stats or not re.search(r"\d|\bone\b|\btwo\b", text):
        return text
    names = {squeezed(name): name for name in stats}
    # A stat of one or two letters is no word of the sentence only in its own case.
    either = "|".join(
        re.escape(name) if len(name) < 3 else f"(?i:{re.escape(name)}s?)"
        for name in sorted(stats, key=len, reverse=True)
    )
    stat, own = rf"(?<![\w'])(?:{either})(?![\w'])", r"(?:(?:his|her|its|their|the \w+'s|the|an?)\s+)?"
    several = rf"(?P<stats>{stat}(?:(?:,|,? and)\s+{own}{stat}(?!\s*[+-]\s?\d))*)"
    kind, amount = (
        r"(?:\s+(?:stat|score|value|characteristic|attribute|rating)s?)?",
        r"(?P<amount>\d+|one|two|three)\"?",
    )
    up, down = "increas|rais|improv|boost", "decreas|reduc|lower"
    for _ in stats:  # One verb may serve for several stats.
        text = re.sub(
            rf"((?i:{up}|{down})\w*)(\s+{own}{stat}{kind}\s+by\s+\w+\"?)"
            rf"(?:,|,? and)\s+(?={own}{stat}{kind}\s+by\b)",
            r"\1\2; \1 ",
            text,
        )
    shifts = (
        rf"(?<![\w+])(?P<sign>[+–-])\s?{amount}\s+(?:(?:bonus |penalty )?"
        rf"(?:to|on|in)\s+{own})?{several}{kind}",
        rf"{several}{kind}:?\s*(?P<sign>[+–-])\s?{amount}(?![\w+])",
        rf"(?i:(?P<sign>{up}|{down})\w*)\s+{own}{several}{kind}\s+by\s+\+?{amount}",
        rf"{own}{several}{kind}\s+(?:(?:is|are)\s+)?(?P<sign>{up}|{down})\w*\s+by\s+\+?{amount}",
    )
    for pattern in shifts:
        for _ in range(len(stats)):
            if not (found := re.search(pattern, text)):
                break
            sign = -1 if re.match(rf"(?i)[–-]|{down}", found["sign"]) else 1
            for name in re.findall(stat, found["stats"]):
                changes.shifts[names.get(squeezed(name), name)] = Decimal(sign * number_of(found["amount"]))
            text = without(text, found.span())
    value = (
        rf"(?:(?i:{up}|{down}|chang|mak)\w*\s+)?{own}(?P<stats>{stat}){kind}:?\s+(?:(?:is |are )?"
        rf"(?:\w+ed |rises |drops )?(?:from \S+ )?to |becomes? |of |is )?(?P<value>[^\s,;()]+?)\.?"
        rf"(?=[\s,;)]|$)(?:,? (?:in place|instead) of \S+)?"
    )
    for found in reversed(list(re.finditer(value, text))):
        if likeness(found["value"]) == 1 and found["value"] != "-":
            changes.values[names.get(squeezed(found["stats"]), found["stats"])] = found["value"]
            text = without(text, found.span())
    return text


def known_in(text: str, part: str, guide: Guide) -> list[str]:
    """The known names that the text has, as the longest runs of its words."""
    words, found = re.findall(r"[^\s,;:!?]+", text), []
    index = 0
    while index < len(words):
        runs = ((size, guide.known(part, " ".join(words[index : index + size]))) for size in range(5, 0, -1))
        size, name = next(((size, name) for size, name in runs if name), (1, None))
        found += [name] if name and name not in found else []
        index += size
    return found
