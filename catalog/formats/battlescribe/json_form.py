"""New Recruit saves the same tree as JSON. It is turned into XML, so that there is one reader."""

import json
import re
from functools import lru_cache
from typing import Any

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import decode

# On the root of what was JSON. Such data is New Recruit's, and its lines are not those of the player's file.
WAS_JSON = "wasJson"

_DEEPEST = 256  # Of elements, as libxml2 has it for XML.
_LONGEST_TEXT = 2_000_000  # Escaped, it is about the most that libxml2 reads.
_TEXTS = ("description", "comment", "readme", "customNotes")
_NAME = re.compile(r"(?!xml)[A-Za-z_][\w.-]{0,99}", re.ASCII)
# XML has no way to say these, but for the three that are escaped.
_DROPPED = dict.fromkeys((*range(0x20), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF))
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_FREE_SIZE, _MOST_GROWN = 2**20, 2  # Real data is about as long in XML as in JSON.


def as_xml(data: bytes, tag: str, file: str) -> bytes:
    """A revision is named by the hash of this, so the same JSON must always give the same bytes."""
    parts: list[str] = []
    try:
        # Any scalar may look like a number, ids too, so each stays the text that it was written as.
        document = json.loads(decode(data), parse_int=str, parse_float=str, parse_constant=str, strict=False)
        if not isinstance(fields := document.get(tag), dict):
            raise BadInputError(f"“{tag}” should be an object")
        _write(tag, fields | {WAS_JSON: True}, parts, 1)
    except json.JSONDecodeError as error:
        cause = f"the JSON is cut short or damaged ({error.msg.removesuffix(' at')})"
        raise BadInputError(cause, file, f"line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise BadInputError(f"it may be nested at most {_DEEPEST} deep", file) from None
    except BadInputError as error:
        raise error.in_file(file) from None
    if sum(map(len, parts)) > _FREE_SIZE + _MOST_GROWN * len(data):
        raise BadInputError("as XML, the data may be at most twice as long as its JSON, and 1 MB more", file)
    return "".join(parts).encode()


def _write(tag: str, fields: dict[str, Any], parts: list[str], depth: int) -> None:
    if depth > _DEEPEST:
        raise RecursionError
    start = f"<{tag}"
    inside: list[tuple[str, Any]] = []
    for key, value in fields.items():
        if value.__class__ is bool:
            value = "true" if value else "false"
        role = _role(key)
        if role == "attribute" and value.__class__ is str:
            if value or key == "join":  # Elsewhere, empty means absent.
                start += f' {key}="{_escaped(value)}"'
        elif role and value:
            inside.insert(0 if key == "$text" else len(inside), (key, value))
    parts.append(start + ">")
    for key, value in inside:
        _write_inside(key, value, parts, depth)
    parts.append(f"</{tag}>")


def _write_inside(key: str, value: Any, parts: list[str], depth: int) -> None:
    if key == "$text":
        parts.append(_escaped(value) if isinstance(value, str) else "")
    elif isinstance(value, str):
        parts.append(f"<{key}>{_escaped(value)}</{key}>")
    elif isinstance(value, dict):
        _write(key, value, parts, depth + 1)
    elif all(isinstance(item, dict) for item in value):
        parts.append(f"<{key}>")
        for item in value:
            _write(_singular(key), item, parts, depth + 2)
        parts.append(f"</{key}>")
    elif all(isinstance(item, str | bool) for item in value):
        parts += (f"<{key}>{_escaped(str(item))}</{key}>" for item in value)
    else:
        raise BadInputError(f"“{key}” should be a list of objects")


@lru_cache(maxsize=1000)
def _role(key: str) -> str:
    """Nothing for a key that XML could not have, such as “$schema”, nor for the namespace."""
    if key == "$text" or key in _TEXTS:
        return "text"
    return "attribute" if _NAME.fullmatch(key) else ""


@lru_cache(maxsize=1000)
def _singular(key: str) -> str:
    name = re.sub(r"^shared([A-Z])", lambda found: found[1].lower(), key)
    return f"{name[:-3]}y" if name.endswith("ies") else name.removesuffix("s") or name


def _escaped(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise BadInputError(f"one text may have at most {_LONGEST_TEXT:,} characters")
    for character, escape in _ESCAPES.items():
        text = text.replace(character, escape)
    return text if text.isprintable() else text.translate(_DROPPED)
