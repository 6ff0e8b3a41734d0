"""Bytes become the text that was typed, and data keeps the revision that it had."""

import re

import pytest

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.text_files import decode
from tests.catalog.battlescribe.games import ROSTER, as_json, only_game, sample, sample_files

NAMES = [
    ("cp1250", "Działo"),
    ("cp1250", "Těžký kulomet, průzkumníci"),
    ("cp1251", "Стрелковый взвод"),
    ("cp1252", "Léon’s Stoßtrupp"),
    ("cp1253", "Πεζικό διμοιρία"),
    ("cp932", "第一小隊の歩兵"),
    *((each, "Działo 🎲") for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
]


@pytest.mark.parametrize(("encoding", "name"), NAMES)
def test_a_short_file_reads_as_it_was_typed(encoding, name):
    text = f"Name;Cost;Type\n{name};10;Infantry\nRifle squad;20;Infantry\n"
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


def test_the_first_letter_outside_ascii_may_come_late():
    text = "Rifle squad;20\n" * 20_000 + "Działo;10\n"
    assert decode(text.encode()) == text


def test_a_picture_is_not_text():
    with pytest.raises(BadInputError, match="this is not a text file"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


@pytest.mark.parametrize(
    ("encoding", "name"), [("ISO-8859-2", "Śląsk"), ("windows-1250", "ł"), ("KOI8-R", "Я")]
)
def test_xml_is_in_the_encoding_that_it_declares(encoding, name):
    data = ROSTER.decode().replace("UTF-8", encoding).replace("Hill patrol", name).encode(encoding)
    assert read_roster(data).army(sample()).name == name


def prefixed(data):
    data = re.sub(rb"<(/?)(\w)", rb"<\1bs:\2", re.sub(rb' xmlns="[^"]*"', b"", data))
    return re.sub(rb"(<bs:\w+)", rb'\1 xmlns:bs="http://www.battlescribe.net/schema/x"', data, count=1)


def test_xml_may_have_namespace_prefixes():
    book = sample()
    assert read_roster(prefixed(ROSTER)).army(book) == read_roster(ROSTER).army(book)
    dataset = only_game([File(name, prefixed(data)) for name, data in sample_files()])
    assert [each.get("id") for each in dataset.catalogues["lowlanders"].listed("selectionEntries")] == [
        "militia"
    ]


SYSTEM = """<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!-- Kept by the club -->
<gameSystem id='hill' name="Légion d’été"  battleScribeVersion="2.03"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" \
xmlns="http://www.battlescribe.net/schema/gameSystemSchema">
  <rules><rule id="r" name="Größe">\
<description>6&quot; &#8211; <![CDATA[<far>]]></description></rule></rules>
</gameSystem>
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        ("UTF-8", "utf-8"),
        ("UTF-8", "utf-8-sig"),
        ("UTF-8", "utf-16"),
        ("UTF-16", "utf-16-be"),
        ("utf-16", "utf-8"),
        ("windows-1252", "cp1252"),
    ],
)
def test_xml_has_the_revision_that_the_first_release_gave_it(declared, encoding, line_end):
    data = SYSTEM.replace("UTF-8", declared).replace("\n", line_end).encode(encoding)
    assert only_game([File("a.gst", data)]).content_hash.startswith("e092e854f7c38c43")


def test_json_keeps_its_revision():
    assert only_game([File("a.json", as_json(SYSTEM.encode()))]).content_hash.startswith("aeec2a2c931bd507")
