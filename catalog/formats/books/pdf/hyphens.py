"""Joins the words that a hyphen parts at the end of a line."""

import re

# Only within a cell, which a vertical tab marks, or on to a line that has no cells.
_BROKEN = re.compile(r"(?<![\w-])((?:\w+-)*\w*[^\W\d])-(?:\v|\n(?![^\n]*\t))(\w+)")
_WORD = re.compile(r"\w+(?:-\w+)*")
# Typesetters seldom break a word just there, and these start many a compound.
_PREFIXES = frozenset({"anti", "non", "semi", "self", "half", "multi", "twin"})


def join_hyphenated(pages: list[str]) -> list[str]:
    """Whether the hyphen belongs to the word is told by how the other pages spell it."""
    if not any("-\n" in page or "-\v" in page for page in pages):
        return pages
    known = set(_WORD.findall(_BROKEN.sub(" ", "\n".join(pages)).lower()))

    def joined(broken: re.Match[str]) -> str:
        start, end = broken.groups()
        return f"{start}-{end}" if _is_compound(start, end, known) else start + end

    return [_BROKEN.sub(joined, page).replace("\v", "") for page in pages]


def _is_compound(start: str, end: str, known: set[str]) -> bool:
    if not (end[0].islower() or (start.isupper() and end.isalpha() and end.isupper())):
        return True
    start, end = start.lower(), end.lower()
    if f"{start}-{end}" in known:
        return True
    if start + end in known:
        return False
    return start in _PREFIXES or (min(len(start), len(end)) > 3 and start in known and end in known)
