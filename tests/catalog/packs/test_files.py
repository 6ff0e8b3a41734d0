import codecs
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import schema as s
from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.files import LARGEST_PACK, read_pack, write_pack
from catalog.formats.packs.json_schema import pack_json_schema
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.references import walk
from catalog.rules import details_of, evaluate_army
from tests.catalog.packs.fen import fen_war
from tests.catalog.packs.orchard import ORCHARD, army, orchard, pick
from tests.games import packs

TEXT = ORCHARD.decode()
EVERY_PACK = pytest.mark.parametrize(
    "pack", [orchard(), fen_war(), *packs().values()], ids=lambda pack: pack.id
)


def refusal(text):
    with pytest.raises(BadInputError) as caught:
        read_pack(text if isinstance(text, bytes) else text.encode(), "orchard.yaml")
    return str(caught.value)


def test_the_made_up_games_use_every_field_of_a_pack():
    """So that the tests which use it leave no field out."""
    items = [each for pack in (orchard(), fen_war()) for each in (pack, *(item for _, item in walk(pack)))]
    used = {name for item in items for name in item.model_dump(exclude_defaults=True)}
    every = {name for item in items for name in type(item).model_fields}
    assert every - used <= {"format", "type_word", "default_year", "measure", "per_category"}


@EVERY_PACK
def test_a_pack_is_exported_and_imported_unchanged(pack):
    written = write_pack(pack)
    again = read_pack(written.encode())
    assert (again, again.content_hash(), write_pack(again)) == (pack, pack.content_hash(), written)


def test_an_export_is_short_enough_to_read():
    written = write_pack(s.Pack.model_validate_json(orchard().frozen()))
    assert re.search(r'Move: 5"\s+Aim: 3\+\s+Wounds', written)
    assert written.startswith("format: 1\nid: orchard-war\nname: Orchard War\n")
    assert "costs:\n  - points\n  - acorns\n" in written
    assert "null" not in written


AWKWARD = [
    "no",
    "null",
    "~",
    "010",
    "1:2",
    "1e3",
    '6"',
    "4+",
    "- a",
    "a: b",
    "#1",
    "*",
    "<<",
    "=",
    "'",
    "a\u2028b",
]


@given(st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12), st.text(max_size=30))
def test_any_text_comes_back_from_an_export(name, prose):
    name = name if s.Stats(stats={"a": name}).stats["a"] else "blank"
    pack = s.Pack(
        id="010",
        name=name,
        summary=prose,
        factions=[{"id": "null", "name": name}],
        detachment_types=[{"id": "no", "name": name}],
        tables=[{"id": "1", "name": name, "for_weapons": True, "stats": [name]}],
        weapons=[{"id": "w", "name": name, "stats": {name: name}, "traits": [name]}],
    )
    assert read_pack(write_pack(pack).encode()) == pack


SAVED_AS = {
    "a byte-order mark": codecs.BOM_UTF8 + ORCHARD,
    "UTF-16": TEXT.encode("utf-16"),
    "Windows line ends": TEXT.replace("\n", "\r\n").encode(),
    "fields in capitals": re.sub(r"(?m)^\w+:", lambda key: key[0].upper(), TEXT).encode(),
    "ids in capitals": TEXT.replace("troop_type: infantry", "Troop Type: Infantry").encode(),
    "JSON": json.dumps(YAML(typ="safe").load(TEXT), indent="\t").encode(),
}


@pytest.mark.parametrize("data", SAVED_AS.values(), ids=SAVED_AS)
def test_a_pack_reads_the_same_however_it_was_saved(data):
    assert read_pack(data) == orchard()


def test_a_windows_code_page_keeps_its_letters():
    assert (
        read_pack(TEXT.replace("name: Moles", "name: Wühler").encode("cp1252")).factions[1].name == "Wühler"
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "line 2, format: pack format 2 is not known"),
        ("id: squad", "id: a squad", "line 45, units[1].id: an id is made of letters, digits and hyphens"),
        ("name: Squad", 'name: " "', "units[1].name: this cannot be blank"),
        ("format: 1", "", "“format: 1” is missing"),
        ("cost: 50", "cost: lots", "line 49, units[1].cost: this should be a number (it is “lots”)"),
        ("cost: 50", "cots: 50", "“cots” is not a field here; is it “cost”?"),
        ("weapons: [trowel]", "weapons: [spade]", "Boss names “spade”, which is not among the weapons."),
        ("{id: moles,", "{id: gnomes,", "Two factions have the id “gnomes”."),
        ("most: 3}\n  - {cat", "least: 4, most: 3}\n  - {cat", "has a minimum above its maximum (4 and 3)."),
        ("until: 1905", "until: 1900", "Barrow enters service after it leaves (1902 and 1900)."),
        ("{Aim: -1}", "{Luck: -1}", "Drill has the stat “Luck”, which the game does not."),
        ("bow, replaces: sling", "bow, replaces: bow", "Bows swaps “bow” for itself."),
        (
            "hose, replaces: sling}]}\n      - {id: pips, name: Pips, m",
            "hose, replaces: bow}]}\n      - {id: pips, name: Pips, m",
            "which no such model carries.",
        ),
        ("    detachment_types: [foot]\n    most_per", "    most_per", "Harvest is open to no patrol type"),
        ("requires: [drill]", "requires: [flag]", "Flag requires or excludes itself."),
        ("most_models: 7", "most_models: 4", "Squad comes with 5 models, and may have at most 4."),
        ("cost: 30", "least_models: 3", "Sprayer needs 3 models, and has no way to get past 2."),
        ("costs: [points, acorns]", "", "Squad has a cost, and the game has no costs."),
        ("per: 100", "per: 0", "needs that number, above zero."),
    ],
)
def test_a_mistake_is_refused_with_its_file_place_and_cause(old, new, message):
    assert old in TEXT
    said = refusal(TEXT.replace(old, new, 1))
    assert said.startswith("orchard.yaml: ")
    assert message in said


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"format: 1\ngame: orchard-war\nforces: []\n", "this is a list file, and not a pack"),
        (b"#" * (LARGEST_PACK + 1), "a pack may be at most 2 MB"),
    ],
    ids=["empty", "a list", "huge"],
)
def test_what_is_no_pack_is_refused(data, cause):
    assert cause in refusal(data)


def read_and_play(data):
    """A pack that is accepted must also compile, evaluate and come back from an export."""
    try:
        pack = read_pack(data, "damaged.yaml")
    except BadInputError as error:
        return str(error)
    assert find_mistakes(pack) == []
    units = [
        pick(
            unit.id, *(pick(each.id, *(o.id for o in unit.options)) for each in (*unit.models, *unit.options))
        )
        for unit in pack.units
    ]
    for node in evaluate_army(compile_pack(pack), army(*units, "harvest")).nodes.values():
        for each in (node, *node.given):
            details_of(each)
    assert s.Pack.model_validate_json(pack.frozen()) == pack
    return "damaged.yaml is whole"


@given(st.integers(0, len(ORCHARD)), st.integers(0, 40), st.binary(max_size=4))
def test_a_pack_with_damaged_bytes_is_read_or_refused(start, length, junk):
    assert read_and_play(ORCHARD[:start] + junk + ORCHARD[start + length :]).startswith("damaged.yaml")


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


AS_JSON = orchard().model_dump_json()
JUNK = [None, "", [], {}, [None], [[]], {"": ""}, True, -1, 0, 1, 1000, 0.0001, "1e99", "NaN", "$x", "\0"]
JUNK += [
    "x" * 300,
    "sling",
    "bow",
    "gnome",
    "boss",
    "barrow",
    "drill",
    "weapon",
    "hull",
    ["sling"],
    ["heroes"],
]


@given(st.lists(st.tuples(st.integers(0, 10**6), st.sampled_from(JUNK)), min_size=1, max_size=2))
@settings(max_examples=150)
@pytest.mark.slow
def test_a_pack_with_wrong_values_is_read_or_refused(damage):
    data = json.loads(AS_JSON)
    every = list(places(data))
    for number, value in damage:
        holder, key = every[number * 7919 % len(every)]
        holder[key] = value
    assert read_and_play(json.dumps(data).encode()).startswith("damaged.yaml")


@pytest.fixture(scope="module")
def validator():
    Draft202012Validator.check_schema(pack_json_schema())
    return Draft202012Validator(pack_json_schema())


@EVERY_PACK
def test_the_json_schema_accepts_every_export(validator, pack):
    assert list(validator.iter_errors(YAML(typ="safe").load(write_pack(pack)))) == []


def test_the_json_schema_accepts_a_pack_written_by_hand(validator):
    assert list(validator.iter_errors(YAML(typ="safe").load(TEXT.replace("id: moles", "id: кроты")))) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format: 1", ""),
        ("cost: 50", "cots: 50"),
        ("scope: list", "scope: army"),
        ("id: squad", "id: a squad"),
    ],
)
def test_the_json_schema_refuses_what_the_reader_does(validator, old, new):
    text = TEXT.replace(old, new)
    assert refusal(text)
    assert not validator.is_valid(YAML(typ="safe").load(text))


def test_the_json_schema_is_published(client, db):
    assert client.get("/editor/pack.schema.json").json() == pack_json_schema()
