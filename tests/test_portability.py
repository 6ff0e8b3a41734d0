"""On Windows, text that is read or written with no encoding named is not UTF-8."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = [
    path
    for folder in ("armybuilder", "catalog", "tests", ".ci")
    for path in (ROOT / folder).rglob("*.py")
    if path.name != "make.py"  # A release's own record of how its data was made.
]
# Each with the number of arguments that come before the encoding.
TEXT_METHODS = {"read_text": 0, "write_text": 1}


def lacks_encoding(call):
    keywords = {each.arg: each.value for each in call.keywords}
    name = getattr(call.func, "attr", "")
    if "encoding" in keywords:
        return False
    if name in TEXT_METHODS:
        return len(call.args) == TEXT_METHODS[name]
    if name == "open":
        return len(call.args) == 1 and getattr(call.args[0], "value", None) in ("r", "w", "a", "x")
    return name in ("run", "Popen", "check_output") and "text" in keywords


def calls_without_encoding(source):
    return [
        node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call) and lacks_encoding(node)
    ]


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("path.read_text(); path.write_text(a); path.open('a'); subprocess.run(a, text=True)", 4),
        ("path.read_text('utf-8'); path.write_text(a, encoding='utf-8'); path.open('rb'); zip.open(name)", 0),
    ],
)
def test_a_missing_encoding_is_noticed(source, count):
    assert len(calls_without_encoding(source)) == count


@pytest.mark.slow
def test_all_text_is_read_and_written_in_a_named_encoding():
    found = [
        f"{path}:{call.lineno}" for path in SOURCES for call in calls_without_encoding(path.read_bytes())
    ]
    assert found == []
