"""Reads YAML or JSON into a schema, and says on which line a mistake is."""

import difflib
import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from types import NoneType
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import decode, one_line, printable
from catalog.formats.yaml_text import Path as Path
from catalog.formats.yaml_text import TooManyValuesError, read_yaml
from catalog.formats.yaml_text import field_name as field_name
from catalog.formats.yaml_text import write_yaml as write_yaml

Line = Annotated[str, AfterValidator(one_line)]
Text = Annotated[str, AfterValidator(lambda text: printable(text).strip())]

# Of field names and values. Parsing takes time and memory for each, however short it is.
MOST_VALUES = 150_000
_MOST_BLOCKS = 100  # Of code, in one paste.
_JSON_TEXT = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
# Markdown's block of code. A fence that is indented, after other text, may be part of a note.
_FENCED = re.compile(
    r"""(?:\A(?:[ \t]*+\n)*+(?P<indent>[ \t]*+)|^)(?P<fence>```++|~~~++)
    (?:[^\n:`{]*+$|\w++(?=[ \t]*+\{))?  # The language.
    (?P<code>.*?)
    (?:^(?(indent)(?P=indent))(?P=fence)[`~]*+|(?<![`~])(?P=fence)[`~]*+\s*+\Z|\Z)""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_COMMUNITY_FILE = re.compile(r'(?:\s*+//.*+)*+\s*+(?:<\?xml|\{\s*+"(?:gameSystem|catalogue|roster)"\s*+:)')


def _failing_fast(schema: Any) -> Any:
    """Stops each list at its first mistake. Only that is shown, and a file can have one in every value."""
    if isinstance(schema, dict):
        if schema.get("type") == "list":
            schema["fail_fast"] = True
        for key, inner in schema.items():
            if key not in ("metadata", "default") or "type" not in schema:
                _failing_fast(inner)
    return schema


class _FieldError(ValueError):
    """It is found in the set of fields, and has the line of this one."""

    def __init__(self, cause: str, name: str) -> None:
        super().__init__(cause)
        self.name = name


class Schema(BaseModel):
    """Field names are read in any case, and a field left empty is one left out."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    # How many one file may have, and the rule that says so. Reading stops there.
    most_in_a_file: ClassVar[tuple[int, str]] = (30_000, "the file may have at most {:,} things of one kind")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return _failing_fast(handler(source))

    @model_validator(mode="before")
    @classmethod
    def _tidy_fields(cls, data: Any, info: ValidationInfo) -> Any:
        if isinstance(counts := info.context, Counter):
            counts[cls] += 1
            most, rule = cls.most_in_a_file
            if counts[cls] > most:
                raise BadInputError(rule.format(most))
        data = cls.from_shorthand(data)
        if not isinstance(data, dict):
            return data
        fields, known = {}, cls.model_fields
        for key, value in data.items():
            name = key if key in known else field_name(key)
            if name not in known:
                close = difflib.get_close_matches(name[:200], known, n=1)
                hint = f"; is it “{close[0]}”?" if close else ""
                raise _FieldError(f"“{str(key)[:200]}” is not a field here{hint}", name)
            if name in fields:
                raise _FieldError(f"“{key}” is given twice", name)
            fields[name] = value
        return {name: value for name, value in fields.items() if value is not None or cls._keeps_null(name)}

    @classmethod
    @cache
    def _keeps_null(cls, name: str) -> bool:
        return NoneType in get_args(cls.model_fields[name].annotation)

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
            return schema.model_validate(self.data, context=Counter())
        except ValidationError as error:
            first = error.errors(include_url=False)[0]
            inner = first.get("ctx", {}).get("error")
            place = self.place(first["loc"], inner.name if isinstance(inner, _FieldError) else "")
            raise BadInputError(cause_of(first), place=place) from None


def cause_of(error: Any) -> str:
    if error["type"] == "missing":
        return "this is required"
    if error["type"] in ("model_type", "dict_type"):
        return "this should be a set of “name: value” fields"
    if error["type"] == "decimal_type":
        return "this should be a number"
    cause = str(error["msg"]).removeprefix("Value error, ").replace("Input should", "this should")
    cause = cause.replace(", unable to parse string as an integer", "").replace(
        "valid integer", "whole number"
    )
    cause = cause.replace("valid decimal", "number").replace("valid string", "text").replace("a text", "text")
    cause = cause.replace("a valid list", "a list, such as [one, another]")
    cause, typed = cause.replace(" after validation", ""), error["input"]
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
        read_json = _read_lined_json if json_lines else _read_json
        document = read_json(text, most_values) or Document(*read_yaml(text, most_values))
    except RecursionError:
        raise BadInputError("the file is nested too deeply") from None
    if document.data is None:
        raise BadInputError("the file is empty")
    if not isinstance(document.data, dict):
        raise BadInputError(f"this is not {what}: it should start with “format: 1”")
    return document


def _unfenced(text: str) -> str:
    """A file as it is pasted from a chat, without the words around it. Its lines keep their numbers."""
    if "```" not in text and "~~~" not in text:
        return text
    found = list(islice(_FENCED.finditer(text), _MOST_BLOCKS + 1))
    if len(found) > _MOST_BLOCKS:
        raise BadInputError(f"a text may have at most {_MOST_BLOCKS} blocks of code; give only the file")
    blocks = [block for block in found if block["code"].strip()]
    ours = [block for block in blocks if re.search(r"(?i)\bformat['\"]?\s*:", block["code"])]
    if not blocks:
        return _FENCED.sub("", text)
    if len(ours) > 1:
        line = text.count("\n", 0, ours[1].start()) + 1
        raise BadInputError("a second file starts here; give one at a time", place=f"line {line}")
    block = (ours or blocks)[0]
    return "\n" * text.count("\n", 0, block.start("code")) + block["code"]


def _read_json(text: str, most_values: int) -> Document | None:
    # JSON is nearly YAML, but tabs and escaped emoji need JSON's own reader.
    if text.lstrip().startswith(("{", "[")) and sum(map(text.count, "{[,:")) > most_values:
        bare, texts = _JSON_TEXT.subn("0", text, most_values + 1)
        if max(texts, sum(map(bare.count, "{[,:")) - bare.count("[]") - bare.count("{}")) > most_values:
            raise TooManyValuesError(most_values)
    try:
        return Document(json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_unique), {})
    except ValueError:
        return None


def _read_lined_json(text: str, most_values: int) -> Document | None:
    spaced = text.replace("\t", " ")
    try:
        document = _read_json(text, most_values)
    except BadInputError:
        read_yaml(spaced, most_values)  # It refuses the same thing, with its line.
        raise
    if document:
        with suppress(BadInputError):
            document.lines = read_yaml(spaced, most_values)[1]
    return document


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for typed, value in pairs:
        key = printable(typed)
        if key in fields:
            raise BadInputError(f"“{key}” is given twice")
        fields[key] = value
    return fields
