"""The pack format as a JSON Schema, for editors that complete and check YAML."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from catalog.formats.packs.schema import Pack

# Each of these may be written as the value of its one required field.
_SHORTHANDS = {
    "CostKind": "name",
    "Stat": "name",
    "ModelWeapon": "weapon",
    "OptionWeapon": "weapon",
    "SharedOptions": "option_set",
}


class _AsRead(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> dict[str, Any]:
        # The reader takes every scalar as the text typed, so a stat or an id may look like a number.
        return {**super().str_schema(schema), "type": ["string", "number", "boolean"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _portable(node: Any) -> Any:
    """A pattern's \\w takes in every alphabet here, and only ASCII in JSON Schema."""
    if isinstance(node, list):
        return [_portable(each) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        key: value.replace("\\w", "\\w\u00aa-\uffff") if key == "pattern" else _portable(value)
        for key, value in node.items()
    }


def pack_json_schema() -> dict[str, Any]:
    schema: dict[str, Any] = _portable(Pack.model_json_schema(schema_generator=_AsRead))
    for part in (schema, *schema["$defs"].values()):
        for name, field in part["properties"].items():
            if name not in (*part.get("required", ()), "format"):
                # A field left empty is one left out.
                about = {key: field.pop(key) for key in ("description", "default") if key in field}
                choices = field["anyOf"] if list(field) == ["anyOf"] else [field]
                choices = [each for each in choices if each != {"type": "null"}]
                part["properties"][name] = {**about, "anyOf": [*choices, {"type": "null"}]}
    for name, field in _SHORTHANDS.items():
        full = schema["$defs"][name]
        schema["$defs"][name] = {"anyOf": [full["properties"][field], full]}
    schema["required"].insert(0, "format")
    return {"$schema": _AsRead.schema_dialect, **schema, "title": "Army Builder pack"}
