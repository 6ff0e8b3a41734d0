"""Our YAML means the same to readers of 1.1 and of 1.2, and merges are read as yaml.org/type/merge says."""

from decimal import Decimal

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from catalog.formats.bad_input import BadInputError
from catalog.formats.documents import read_document, write_yaml
from catalog.formats.packs.files import bundled_packs, write_pack
from catalog.formats.text_files import printable

TRAPS = [
    *(
        "no",
        "No",
        "ON",
        "off",
        "yes",
        "y",
        "N",
        "true",
        "null",
        "~",
        "=",
        "<<",
        "",
        " ",
        "-",
        "?",
        "---",
        "...",
    ),
    *("1:30", "-1:30.5", "010", "09", "0o10", "0x1F", "0b11", "1_000", "1_0.5", "1e3", "1.5e+3", "+.5", "._"),
    *(
        ".inf",
        "-.INF",
        ".NaN",
        "2026-05-01",
        "2026-5-1 9:30:00 +1",
        "2001-12-14t21:59:43.10-05:00",
        "0_",
        "1.",
    ),
    *(
        "a: b",
        "a #b",
        "?a",
        ":a",
        "a:",
        "*a",
        "&a",
        "!a",
        "%a",
        "a\tb",
        "a\n b\n",
        "\u00a0a",
        "a\ufeff",
        "\x9f",
    ),
    *("a:\u00a0b", "```", "a\n```\nb", "\U0001f600", "a" * 200),
]
texts = st.one_of(
    st.sampled_from(TRAPS), st.text("019_:.+-eExob TZ", max_size=7), st.text(max_size=8).map(printable)
)


def assert_all_read_it_alike(data):
    written = write_yaml(data)
    for loader in (yaml.SafeLoader, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        assert yaml.load(written, loader) == data
    assert YAML(typ="safe", pure=True).load(written) == data
    assert read(written) == data


def read(text):
    return read_document(text.encode(), "a file").data


def test_texts_that_look_like_something_else_stay_texts():
    assert_all_read_it_alike({"keys": {text: text for text in TRAPS}, "items": TRAPS})


def test_single_letters_are_quoted_for_readers_that_keep_to_the_standard():
    assert write_yaml({"y": "N", "a": "4+"}) == "'y': 'N'\na: 4+\n"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.dictionaries(texts, st.one_of(texts, st.lists(texts, min_size=1, max_size=4)), min_size=1, max_size=5)
)
def test_any_texts_read_alike(data):
    assert_all_read_it_alike(data)


def test_numbers_read_alike():
    amounts = [Decimal(text) for text in ("0.001", "1E+3", "-2.5", "9999999.999", "10000000")]
    assert yaml.safe_load(write_yaml(amounts)) == [float(amount) for amount in amounts]


def test_a_pack_reads_alike():
    written = write_pack(bundled_packs()[0])
    assert yaml.safe_load(written) == YAML(typ="safe", pure=True).load(written)


ANCHORS = "a: &a {x: a, y: a}\nb: &b {x: b, z: b}\nc: &c {<<: *b, w: c}\n"


@pytest.mark.parametrize(
    ("fields", "merged"),
    [
        ("<<: *a", {"x": "a", "y": "a"}),
        ("<<: [*a, *b]", {"x": "a", "y": "a", "z": "b"}),
        ("<<: [*b, *a]", {"x": "b", "y": "a", "z": "b"}),
        ("x: own, <<: [*a, *b], z: own", {"x": "own", "y": "a", "z": "own"}),
        ("<<: [{y: new}, *c, *a]", {"x": "b", "y": "new", "z": "b", "w": "c"}),
        ("<<: []", {}),
        ("'<<': text", {"<<": "text"}),
    ],
)
def test_merges(fields, merged):
    text = f"{ANCHORS}d: {{{fields}}}"
    assert read(text)["d"] == yaml.safe_load(text)["d"] == merged


def test_a_merged_field_has_the_line_of_the_one_that_won():
    document = read_document(f"{ANCHORS}d: {{<<: [*a, *b]}}".encode(), "a file")
    assert [document.place(["d", name]) for name in "xz"] == ["line 1, d.x", "line 2, d.z"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("{<<: [*a, text]}", "line 4: “<<” takes a set of fields"),
        ("{<<: *e}", "line 4: this is not valid YAML or JSON .found undefined alias 'e'"),
        ("&d {<<: [*d]}", "repeats itself"),
        ("a\n---\nb: c", "line 5: this is not valid YAML or JSON .a second document"),
    ],
)
def test_bad_merges_and_aliases(fields, cause):
    with pytest.raises(BadInputError, match=cause):
        read(f"{ANCHORS}d: {fields}")


@pytest.mark.parametrize("start", ["", "# é\n" * 40_000], ids=["short", "long"])
def test_an_invisible_character_is_refused_with_its_line(start):
    line = start.count("\n") + 2
    with pytest.raises(
        BadInputError, match=rf"line {line}: there is an invisible character here \(U\+000C\)"
    ):
        read(f"{start}name: Élite\nnote: the end of a page\f\n")


def test_what_only_yaml_1_2_allows_is_still_read():
    assert read("a: {note: Choose one:}\nb: |\n  \tc") == {"a": {"note": "Choose one:"}, "b": "\tc"}
    assert read("a: &né.e [::b, c?]\nd: *né.e") == {"a": ["::b", "c?"], "d": ["::b", "c?"]}
