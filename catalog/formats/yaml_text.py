"""YAML to plain data, with every scalar as text and the line of every value; and back."""

import io
import re
import warnings
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

import yaml as libyaml
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import printable
from catalog.rules import for_json

Path = tuple[str | int, ...]

DEEPEST = 60
_TOO_DEEP = "the file is nested too deeply, or repeats itself too often"
_MOST_REPEATED = 2**21  # Characters that aliases may add.
_MOST_DIRECTIVES = 100  # libyaml compares each with all before it.
# libyaml is thirty times as fast as ruamel.yaml, but refuses some YAML 1.2 that people type and that
# releases read, such as the anchors &élite and &m1.rifle. So ruamel.yaml gets a second try at a short text.
_LONGEST_RETRIED = 2**17
_MOST_RETRIED = 8000  # Names and values.
_LOADER = getattr(libyaml, "CBaseLoader", libyaml.BaseLoader)
_NULLS = ("", "~", "null", "Null", "NULL")
_UNREADABLE = (libyaml.YAMLError, YAMLError, ValueError, OverflowError, AssertionError)
# What YAML 1.1 takes for something else than text (yaml.org/type), and 1.2 may not: 1:2 is 62 there.
_NOT_TEXT_IN_1_1 = re.compile(
    r"""y|n|yes|no|on|off|true|false|null|~|=|<<|[-+]?\.(?:inf|nan)
    |[-+]?(?:0b[01_]+|0x[\da-f_]+|\d[\d_]*(?::\d+)*(?:\.[\d_.]*)?|\.[\d_.]*)(?:e[-+]?\d+)?
    |\d{4}-\d\d?-\d\d?(?:[t\s]+\d\d?:.*)?""",
    re.IGNORECASE | re.VERBOSE,
)


class _Node(NamedTuple):
    line: int
    kind: str  # "text", "null", "merge", "list" or "mapping".
    value: Any  # A mapping's keys and values take turns in a list.


class TooManyValuesError(BadInputError):
    def __init__(self, most: int, place: str = "") -> None:
        super().__init__(f"the file may have at most {most:,} names and values", place=place)


@lru_cache(maxsize=1000)
def _short_field_name(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip()).lower()


def field_name(key: object) -> str:
    text = str(key)
    return _short_field_name(text) if len(text) < 100 else _short_field_name.__wrapped__(text)


def read_yaml(text: str, most_values: int) -> tuple[Any, dict[Path, int]]:
    if text.count("%TAG") > _MOST_DIRECTIVES:
        raise BadInputError(f"the file may have at most {_MOST_DIRECTIVES} %TAG lines")
    if "\u00a0" in text:  # Text pasted from a web page is often indented with spaces that do not break.
        text = re.sub(r"(?m)^ *+\u00a0[ \u00a0]*", lambda indent: " " * len(indent[0]), text)
        text = re.sub(r"(?m)^( *+(?:- )*+(?:-|\w++:))\u00a0", r"\1 ", text)
    try:
        root = _tree(libyaml.parse(text, _LOADER), most_values)
    except _UNREADABLE as error:
        root = _retried(text, error)
    expansion = _Expansion(most_values, len(text) + _MOST_REPEATED)
    return root and expansion.plain(root, ()), expansion.lines


def _retried(text: str, error: Exception) -> _Node | None:
    if len(text) <= _LONGEST_RETRIED:
        try:
            with warnings.catch_warnings(action="ignore"):
                return _tree(YAML(typ="safe", pure=True).parse(text), _MOST_RETRIED)
        except TooManyValuesError:
            pass
        except _UNREADABLE as second:
            error = second
    mark = getattr(error, "problem_mark", None) or getattr(error, "context_mark", None)
    problem = getattr(error, "problem", "") or getattr(error, "context", "") or str(error).partition("\n")[0]
    if mark and text[mark.index : mark.index + 1] == "\t":
        raise BadInputError("indent with spaces, and not with tabs", place=f"line {mark.line + 1}")
    if not mark and (character := getattr(error, "character", None)) is not None:
        line = text.count("\n", 0, text.find(chr(character))) + 1
        cause = f"there is an invisible character here (U+{character:04X}); type the line again"
        raise BadInputError(cause, place=f"line {line}")
    if problem.startswith("mapping values are not allowed"):
        problem = "check the indent, and put quotes around text that has “: ” in it"
    raise _invalid(problem, mark.line + 1 if mark else 0)


def _invalid(problem: str, line: int) -> BadInputError:
    return BadInputError(f"this is not valid YAML or JSON ({problem})", place=f"line {line}" if line else "")


def _tree(events: Iterable[Any], most_values: int) -> _Node | None:
    """Stops as soon as the text is past a limit. The two parsers' events have the same names."""
    roots: list[_Node] = []
    inside, anchors, count = [roots], dict[str, _Node](), 0
    for event in events:
        name, line = type(event).__name__, event.start_mark.line + 1
        if name == "ScalarEvent":
            node = _Node(line, _kind_of_scalar(event), event.value)
        elif name in ("MappingStartEvent", "SequenceStartEvent"):
            node = _Node(line, "mapping" if name == "MappingStartEvent" else "list", [])
        elif name == "AliasEvent":
            if event.anchor not in anchors:
                raise _invalid(f"found undefined alias {event.anchor[:40]!r}", line)
            node = anchors[event.anchor]
        else:
            if name in ("MappingEndEvent", "SequenceEndEvent"):
                inside.pop()
            elif name == "DocumentStartEvent" and roots:
                raise _invalid("a second document starts here", line)
            continue
        if (count := count + 1) > most_values:
            raise TooManyValuesError(most_values, f"line {line}")
        if len(inside) > DEEPEST + 1:
            raise BadInputError(_TOO_DEEP, place=f"line {line}")
        inside[-1].append(node)
        if event.anchor:
            anchors[event.anchor] = node
        if name.endswith("StartEvent"):
            inside.append(node.value)
    return roots[0] if roots else None


def _kind_of_scalar(event: Any) -> str:
    if event.tag:
        return next((kind for kind in ("null", "merge") if str(event.tag).endswith(f":{kind}")), "text")
    if event.style:
        return "text"
    return "null" if event.value in _NULLS else "merge" if event.value == "<<" else "text"


class _Expansion:
    """Follows aliases, which let a small file stand for a huge one."""

    def __init__(self, values: int, characters: int) -> None:
        self.values, self.characters = values, characters
        self.lines: dict[Path, int] = {}

    def plain(self, node: _Node, path: Path, depth: int = 0) -> Any:
        self.lines[path] = node.line
        self._spend(node, depth)
        if node.kind == "list":
            return [self.plain(item, (*path, index), depth + 1) for index, item in enumerate(node.value)]
        if node.kind == "mapping":
            return self._fields(node, path, depth)
        return None if node.kind == "null" else node.value

    def _spend(self, node: _Node, depth: int) -> None:
        self.values -= 1
        self.characters -= len(node.value) if isinstance(node.value, str) else 0
        if self.values < 0 or self.characters < 0 or depth > DEEPEST:
            raise BadInputError(_TOO_DEEP, place=f"line {node.line}")

    def _fields(self, node: _Node, path: Path, depth: int) -> dict[str, Any]:
        """Its own fields win over merged ones, and of `<<: [*a, *b]`, those of a win over those of b."""
        pairs = list(zip(node.value[::2], node.value[1::2], strict=True))
        merged: dict[str, Any] = {}
        for key, value in pairs:
            if key.kind == "merge":
                merged |= self._merged(value, key.line, path, depth + 1)
                self.lines[path] = node.line
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if not isinstance(key.value, str):
                raise BadInputError("a field's name must be plain text", place=f"line {key.line}")
            self.characters -= len(key.value)
            if key.kind != "merge":
                if (name := printable(key.value)) in fields:
                    raise BadInputError(f"“{name[:200]}” is given twice", place=f"line {key.line}")
                inner = (*path, field_name(name))
                fields[name] = self.plain(value, inner, depth + 1)
                self.lines[inner] = key.line
        return merged | fields

    def _merged(self, given: _Node, line: int, path: Path, depth: int) -> dict[str, Any]:
        self._spend(given, depth)
        sources = given.value if given.kind == "list" else [given]
        if any(source.kind != "mapping" for source in sources):
            cause = "“<<” takes a set of fields, such as *a, or a list of them, such as [*a, *b]"
            raise BadInputError(cause, place=f"line {line}")
        merged: dict[str, Any] = {}
        # The first is read last, so that its lines are the ones that an error names.
        for fields in reversed([self.plain(source, path, depth) for source in reversed(sources)]):
            for name, value in fields.items():
                merged.setdefault(name, value)
        return merged


def write_yaml(data: Any) -> str:
    """Reads the same in YAML 1.1 and 1.2."""
    yaml = YAML(pure=True)
    yaml.width = 2**30  # A folded line can come back with other spaces in it.
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.ignore_aliases = lambda *_: True
    yaml.representer.add_representer(Decimal, lambda writer, number: writer.represent_data(for_json(number)))
    yaml.representer.add_representer(str, _as_text)
    stream = io.StringIO()
    yaml.dump(data, stream)
    return stream.getvalue()


def _as_text(writer: Any, text: str) -> Any:
    # The two versions disagree on what ends a line, and our reader mends spaces that do not break.
    needs_escapes = re.search("[\n\r\x85\u2028\u2029\u00a0]", text)
    style = '"' if needs_escapes else "'" if _NOT_TEXT_IN_1_1.fullmatch(text) else None
    return writer.represent_scalar("tag:yaml.org,2002:str", text, style=style)
