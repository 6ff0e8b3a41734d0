"""Reads YAML or JSON into a schema, and says on which line a mistake is."""

import difflib
import io
import json
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, partial
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import decode, one_line, printable
from catalog.rules import for_json

Path = tuple[str | int, ...]
Line = Annotated[str, AfterValidator(one_line)]
Text = Annotated[str, AfterValidator(lambda text: printable(text).strip())]

# Of field names and values. Parsing takes time and memory for each, however short it is.
MOST_VALUES = 150_000
_DEEPEST = 60
# Markdown's block of code. A fence that is indented, after other text, may be part of a note.
_FENCED = re.compile(
    r"""(?:\A(?:[ \t]*+\n)*+(?P<indent>[ \t]*+)|^)(?P<fence>```++|~~~++)
    (?:[^\n:`{]*+$|\w++(?=[ \t]*+\{))?  # The language.
    (?P<code>.*?)
    (?:^(?(indent)(?P=indent))(?P=fence)[`~]*+|(?<![`~])(?P=fence)[`~]*+\s*+\Z|\Z)""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_COMMUNITY_FILE = re.compile(r'(?:\s*+//.*+)*+\s*+(?:<\?xml|\{\s*+"(?:gameSystem|catalogue|roster)"\s*+:)')


def field_name(key: object) -> str:
    return re.sub(r"[\s-]+", "_", str(key).strip()).lower()


class _FieldError(ValueError):
    """It is found in the set of fields, and has the line of this one."""

    def __init__(self, cause: str, name: str) -> None:
        super().__init__(cause)
        self.name = name


class Schema(BaseModel):
    """Field names are read in any case, and a field left empty is one left out."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _tidy_fields(cls, data: Any) -> Any:
        data = cls.from_shorthand(data)
        if not isinstance(data, dict):
            return data
        fields, known = {}, cls.model_fields
        for key, value in data.items():
            name = key if key in known else field_name(key)
            if name not in known:
                close = difflib.get_close_matches(name, known, n=1)
                hint = f"; is it “{close[0]}”?" if close else ""
                raise _FieldError(f"“{key}” is not a field here{hint}", name)
            if name in fields:
                raise _FieldError(f"“{key}” is given twice", name)
            fields[name] = value
        return {name: value for name, value in fields.items() if value is not None or cls._keeps_null(name)}

    @classmethod
    @cache
    def _keeps_null(cls, name: str) -> bool:
        return "None" in str(cls.model_fields[name].annotation)

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return data


SchemaT = TypeVar("SchemaT", bound=Schema)


@dataclass
class Document:
    """Every scalar is the text as typed, so that 1:2, 010 and "no" mean what the schema says they mean."""

    data: Any
    lines: dict[Path, int]

    def get(self, name: str) -> Any:
        return next((value for key, value in self.data.items() if field_name(key) == name), None)

    def place(self, path: Sequence[str | int], field: str = "") -> str:
        steps = [*(step if isinstance(step, int) else field_name(step) for step in path), field]
        known = (tuple(steps[:end]) for end in range(len(steps), 0, -1))
        line = next((self.lines[part] for part in known if part in self.lines), None)
        name = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
        return ", ".join(part for part in (line and f"line {line}", name) if part)

    def as_schema(self, schema: type[SchemaT]) -> SchemaT:
        try:
            return schema.model_validate(self.data)
        except ValidationError as error:
            first = error.errors()[0]
            inner = first.get("ctx", {}).get("error")
            place = self.place(first["loc"], inner.name if isinstance(inner, _FieldError) else "")
            raise BadInputError(cause_of(first), place=place) from None


def cause_of(error: Any) -> str:
    if error["type"] == "missing":
        return "this is required"
    if error["type"] in ("model_type", "dict_type"):
        return "this should be a set of “name: value” fields"
    cause = str(error["msg"]).removeprefix("Value error, ").replace("Input should", "this should")
    cause = cause.replace(", unable to parse string as an integer", "").replace(
        "valid integer", "whole number"
    )
    cause = cause.replace("valid decimal", "number").replace("valid string", "text").replace("a text", "text")
    typed = error["input"]
    if error["type"] in ("too_long", "string_too_long") and isinstance(typed, str):
        cause = f"this may have at most {error['ctx']['max_length']:,} characters"
    cause = cause[0].lower() + cause[1:]
    return f"{cause} (it is “{typed[:40]}”)" if isinstance(typed, str) else cause


def read_document(
    data: bytes, what: str, most_values: int = MOST_VALUES, json_lines: bool = False
) -> Document:
    """JSON's reader gives no lines. With `json_lines`, for small files, YAML's slower one finds them."""
    text = _unfenced(decode(data))
    if _COMMUNITY_FILE.match(text):
        raise BadInputError(
            f"this is a BattleScribe or New Recruit file, and not {what}; "
            "bring it as it was saved, with no fence or comment around it"
        )
    try:
        document = (_read_lined_json(text, most_values) if json_lines else _read_json(text)) or _read_yaml(
            text, most_values
        )
    except RecursionError:
        raise BadInputError("the file is nested too deeply") from None
    if document.data is None:
        raise BadInputError("the file is empty")
    if not isinstance(document.data, dict):
        raise BadInputError(f"this is not {what}: it should start with “format: 1”")
    return document


def _unfenced(text: str) -> str:
    """A file as it is pasted from a chat, without the words around it. Its lines keep their numbers."""
    blocks = [block for block in _FENCED.finditer(text) if block["code"].strip()]
    ours = [block for block in blocks if re.search(r"(?i)\bformat['\"]?\s*:", block["code"])]
    if not blocks:
        return _FENCED.sub("", text)
    if len(ours) > 1:
        line = text.count("\n", 0, ours[1].start()) + 1
        raise BadInputError("a second file starts here; give one at a time", place=f"line {line}")
    block = (ours or blocks)[0]
    return "\n" * text.count("\n", 0, block.start("code")) + block["code"]


def _read_json(text: str) -> Document | None:
    # JSON is nearly YAML, but tabs and escaped emoji need JSON's own reader.
    try:
        return Document(json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_unique), {})
    except ValueError:
        return None


def _read_lined_json(text: str, most_values: int) -> Document | None:
    spaced = text.replace("\t", " ")
    try:
        document = _read_json(text)
    except BadInputError:
        _read_yaml(spaced, most_values)  # It refuses the same thing, with its line.
        raise
    if document:
        with suppress(BadInputError):
            document.lines = _read_yaml(spaced, most_values).lines
    return document


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for typed, value in pairs:
        key = printable(typed)
        if key in fields:
            raise BadInputError(f"“{key}” is given twice")
        fields[key] = value
    return fields


class _CountingComposer(Composer):
    """Stops reading as soon as a file has too many values."""

    def __init__(self, loader: YAML, most: int) -> None:
        super().__init__(loader)
        self.most, self.count = most, 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.count += 1
        if self.count > self.most:
            place = f"line {self.parser.peek_event().start_mark.line + 1}"
            raise BadInputError(f"the file may have at most {self.most:,} names and values", place=place)
        return super().compose_node(parent, index)


def _read_yaml(text: str, most_values: int) -> Document:
    # Text pasted from a web page is often indented with spaces that do not break.
    text = re.sub(r"(?m)^[ \u00a0]+", lambda indent: " " * len(indent[0]), text)
    text = re.sub(r"(?m)^( *(?:- )*(?:-|\w+:))\u00a0", r"\1 ", text)
    yaml = YAML(typ="safe", pure=True)
    yaml.Composer = partial(_CountingComposer, most=most_values)  # type: ignore[assignment]
    try:
        with warnings.catch_warnings(action="ignore"):
            root = yaml.compose(text)
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = f"this is not valid YAML or JSON ({error.problem or error.context})"
        if "'\\t'" in cause:
            cause = "indent with spaces, and not with tabs"
        raise BadInputError(cause, place=f"line {mark.line + 1}" if mark else "") from None
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        raise BadInputError(f"this is not valid YAML or JSON ({str(error).splitlines()[0]})") from None
    lines: dict[Path, int] = {}
    return Document(root and _plain(root, (), lines), lines)


def _plain(node: Node, path: Path, lines: dict[Path, int]) -> Any:
    line = node.start_mark.line + 1
    lines[path] = line
    # Aliases let a small file stand for a huge one.
    if len(lines) > MOST_VALUES or len(path) > _DEEPEST:
        raise BadInputError(
            "the file is nested too deeply, or repeats itself too often", place=f"line {line}"
        )
    if isinstance(node, SequenceNode):
        return [_plain(item, (*path, index), lines) for index, item in enumerate(node.value)]
    if isinstance(node, MappingNode):
        fields: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value in node.value:
            place = f"line {key.start_mark.line + 1}"
            if not isinstance(key.value, str):
                raise BadInputError("a field's name must be plain text", place=place)
            name = printable(key.value)
            if name in fields:
                raise BadInputError(f"“{name}” is given twice", place=place)
            inner = _plain(value, (*path, field_name(name)), lines)
            lines[*path, field_name(name)] = key.start_mark.line + 1
            if name == "<<" and isinstance(inner, dict):
                merged = inner
            else:
                fields[name] = inner
        return merged | fields
    return None if str(node.tag).endswith(":null") else node.value


def write_yaml(data: Any) -> str:
    yaml = YAML(pure=True)
    yaml.width = 4096  # A folded line can come back with other spaces in it.
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.ignore_aliases = lambda *_: True
    yaml.representer.add_representer(Decimal, lambda writer, number: writer.represent_data(for_json(number)))
    yaml.representer.add_representer(str, _as_text)
    stream = io.StringIO()
    yaml.dump(data, stream)
    return stream.getvalue()


def _as_text(writer: Any, text: str) -> Any:
    # Other programs may read YAML 1.1, in which a rate of fire of 1:2 is the number 62.
    is_unclear = re.fullmatch(r"(?i)[+-]?\d[\d_]*(?::\d+)+(?:\.\d*)?|yes|no|on|off", text)
    return writer.represent_scalar("tag:yaml.org,2002:str", text, style="'" if is_unclear else None)
