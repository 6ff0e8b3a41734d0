"""Tells data written for New Recruit from BattleScribe's. Both call themselves format 2.03."""

import re

from catalog.formats.battlescribe.json_form import WAS_JSON
from catalog.formats.battlescribe.markup import Element

_ATTRIBUTES = ("sortIndex", "flatten", "collapsible", "defaultAmount", "affects")
_SCOPES = (
    "(?:root-entry|unit|model|upgrade|model-or-unit|non-upgrade-entry|group|link)(?:-self)?|[a-z-]+-self"
)
# One pattern for each word, as a search is many times faster from a fixed start. Each must end in a tag.
_MARKS = [
    re.compile(rf"""{word}(?<=\s{word})\s*=\s*["']{value}["'][^<]*>""".encode())
    for word, value in (*((word, "[^\"'<]*+") for word in _ATTRIBUTES), ("scope", f"(?:{_SCOPES})"))
]


def is_new_recruit(head: Element, data: bytes) -> bool:
    """Whether a file was JSON, or has something that only New Recruit's editor writes."""
    return bool(head.get(WAS_JSON)) or any(mark.search(data) for mark in _MARKS)
