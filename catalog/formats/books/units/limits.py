"""Reads how many of a unit a list may have."""

import re
from decimal import Decimal

from catalog.formats.books.fragments import Fragment
from catalog.formats.books.words import NUMBER, number_of, prices_in, trimmed
from catalog.formats.packs import schema as s

_LIST = r"army|list|force|roster|warband|side"
_PART = r"platoon|detachment|company|formation|battalion|band|battlegroup"
_MOST = rf"(?:0\s?[-–]\s?(?P<range>\d\d?)|(?P<most>{NUMBER}))"
_PER = (
    rf"(?:per|in (?:an?|each|any|the|your)|for (?:every|each))(?: full)?"
    rf" (?:(?P<points>\d[\d,]*) ?(?:pts|points)|(?:\w+ )?(?P<scope>{_LIST}|{_PART}))"
)
_LEAD = (
    r"(?:(?:limit(?:ed to)?|max(?:imum|\.)?(?: of)?|only|at most|no more than|up to|there may be|"
    r"you may (?:only )?\w+):? )*"
)
_LIMITS = (
    re.compile(rf"(?i)\(?{_LEAD}{_MOST}(?: [\w'-]+){{0,8}}? {_PER}\)?"),
    re.compile(
        rf"(?i)(?:an?|each|your|no) (?:\w+ )?(?P<scope>{_LIST}|{_PART}) (?:may|can|cannot)"
        rf"(?: only| not)? \w+ {_LEAD}(?:more than )?{_MOST}(?: [\w'-]+){{0,5}}"
    ),
    re.compile(rf"(?i){_LEAD}0\s?[-–]\s?(?P<range>\d\d?)|(?P<unique>unique)"),
)


def _match(text: str) -> dict[str, str] | None:
    text = trimmed(text)
    if len(text) > 160 or re.search(r"(?i)\b(?:swap|replace|exchange|carry|upgrade|if|unless)\w*", text):
        return None
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _LIMITS)), None)
    is_priced = found and prices_in(text) and not found.groupdict().get("points")
    return (
        {name: value for name, value in found.groupdict().items() if value}
        if found and not is_priced
        else None
    )


def is_limit(text: str) -> bool:
    return _match(text) is not None


def read_limit(text: str, unit: s.Unit, fragment: Fragment) -> bool:
    found = _match(text) or ({"most": trimmed(text)} if re.fullmatch(NUMBER, trimmed(text)) else None)
    if not found:
        return False
    most = number_of(found.get("range") or found.get("most") or "1")
    limit = s.Limit(units=[unit.id], most=Decimal(most), scope="list")
    if re.fullmatch(_PART, found.get("scope", "").lower()):
        limit.scope = "detachment"
    if points := found.get("points"):
        limit.per = Decimal(points.replace(",", ""))
    if not found.keys() & {"scope", "points", "unique"}:
        fragment.doubt(f"“{text}” does not say in what. It is read as at most {most} in a list.", text)
    fragment.pack.limits.append(limit)
    return True
