"""Tells from a file's first bytes which of BattleScribe's and New Recruit's files it is."""

import re
from enum import StrEnum

HEAD = 8 * 2**10  # So much of a file is enough.


class Kind(StrEnum):
    SYSTEM = "gameSystem"
    CATALOGUE = "catalogue"
    ROSTER = "roster"
    INDEX = "dataIndex"
    GALLERY = "gallery"


DATA = (Kind.SYSTEM, Kind.CATALOGUE)

_XML_ROOT = re.compile(rb"(?:\s+|<\?.*?\?>|<!--.*?-->)*+<(?:[\w.-]+:)?(\w+)", re.DOTALL)
# The first field that holds more than a scalar.
_JSON_ROOT = re.compile(
    rb'\{(?:\s*"[^"]*"\s*:\s*(?:"(?:[^"\\]|\\.)*+"|[\w.+-]+)\s*,)*+\s*"(\w+)"\s*:\s*([{[])', re.DOTALL
)
_XML_KINDS = {kind.encode(): kind for kind in (*DATA, Kind.ROSTER, Kind.INDEX)}
_JSON_KINDS = {(kind.encode(), b"{"): kind for kind in (*DATA, Kind.ROSTER)} | {
    (b"repositoryFiles", b"["): Kind.INDEX,
    (b"repositories", b"["): Kind.GALLERY,
}
_REPOSITORY = re.compile(rb"https://github\.com/[\w.-]{1,40}/[\w.-]{1,100}")


def _head(data: bytes) -> bytes:
    """All that is looked for is ASCII, which UTF-16 only pads."""
    return data[:HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def is_xml(data: bytes) -> bool:
    return _head(data).startswith(b"<")


def kind_of(data: bytes) -> Kind | None:
    head = _head(data)
    if found := _XML_ROOT.match(head):
        return _XML_KINDS.get(found[1])
    found = _JSON_ROOT.match(head)
    return _JSON_KINDS.get((found[1], found[2])) if found else None


def described(data: bytes) -> str:
    """What a file is that was brought in another's place, and what to do about it."""
    match kind_of(data):
        case Kind.ROSTER:
            return "this is a roster, which opens as a list, and not a game system or catalogue"
        case Kind.SYSTEM | Kind.CATALOGUE:
            return "this is game data, which is added with “import” or uploaded as a game, and not a roster"
        case Kind.INDEX:
            found = _REPOSITORY.search(_head(data))
            return (
                "this is a repository's index, which only names its files; bring the game's .bsr, "
                f"or the zip of {found[0].decode() if found else 'its repository'}"
            )
        case Kind.GALLERY:
            return (
                "this is a gallery, which only says where games are kept; "
                "bring one game's .bsr, or the zip of its repository"
            )
    return ""
