"""A selection has one note, and a pick has two. The secret one follows a line that says so."""

import re

_MARK = "[Secret note]"
# Where a player's own note has the mark as a line, that line is written with one more space after it.
_MARK_LINE = re.compile(rf"^{re.escape(_MARK)} *$", re.MULTILINE)
_SECRET_STARTS = re.compile(rf"^{re.escape(_MARK)}\n", re.MULTILINE)


def join_notes(note: str, secret: str) -> str:
    note = _MARK_LINE.sub(lambda line: f"{line[0]} ", note)
    return "\n\n".join(filter(None, (note, secret and f"{_MARK}\n{secret}")))


def split_notes(text: str) -> tuple[str, str]:
    note, *secret = _SECRET_STARTS.split(text, maxsplit=1)
    return _MARK_LINE.sub(lambda line: line[0].removesuffix(" "), note), "".join(secret)
