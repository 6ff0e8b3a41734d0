"""Whatever is done to a file, a reader gives a result or a clear refusal, and never another exception."""

import copy
import json
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from armybuilder.lists.opening import open_list
from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.roster_writer import write_rosz
from catalog.games.importing import import_battlescribe
from catalog.games.rulebooks import rulebook_of
from tests.battlescribe_xml import repository, zipped
from tests.catalog.battlescribe.games import ROSTER, as_json, json_files, sample, sample_files
from tests.corpus.units import every_offer, put_on_sheet

BOOK = sample()
ODD_VALUES = [
    *(
        "",
        " ",
        "-1",
        "0",
        "0.5",
        "1e9",
        "-1e9",
        "1e400",
        "1e-400",
        "NaN",
        "²",
        "true",
        "::",
        "$x {0} %s",
        "x" * 300,
    ),
    *(
        "self",
        "parent",
        "ancestor",
        "roster",
        "primary-category",
        "any",
        "forces",
        "limit::pts",
        "year",
        "given",
    ),
    *("hidden", "category", "name", "write-in", "instanceOf", "append", "set-primary"),
]
ODD_ATTRIBUTES = [
    "hidden",
    "percentValue",
    "includeChildSelections",
    "library",
    "collective",
    "scope",
    "field",
]


def damaged_xml(data, random):
    """Well-formed still, with attributes and elements lost, changed, renamed, copied and moved."""
    root = etree.fromstring(data)
    values = [value for element in root.iter() for value in element.values()]
    for _ in range(random.randint(1, 8)):
        elements = list(root.iter())
        element, other = random.choice(elements), random.choice(elements)
        attribute = random.choice(element.keys() * 3 + ODD_ATTRIBUTES)
        match random.randrange(8):
            case 0:
                element.attrib.pop(attribute, None)
            case 1 if element is not root:
                element.getparent().remove(element)
            case 2:
                element.tag = other.tag
            case 3:
                other.append(copy.deepcopy(element))
            case 4 | 5:
                element.set(attribute, random.choice(values))
            case _:
                element.set(attribute, random.choice(ODD_VALUES))
    return etree.tostring(root)


def damaged_json(data, random):
    """Valid still, with fields and items replaced by values of any shape."""

    def holders(value):
        if isinstance(value, dict | list) and value:
            yield value
            for inner in value.values() if isinstance(value, dict) else value:
                yield from holders(inner)

    document = json.loads(data)
    for _ in range(random.randint(1, 4)):
        holder = random.choice(list(holders(document)))
        keys = [*holder, "$text", "s", "shareds", "a:b", "comment"] if isinstance(holder, dict) else [0]
        shapes = [None, True, -1, 1e300, [], {}, [1, "a"], [None], [[]], [{}], {"a": {}}, "<\x00\udc00"]
        holder[random.choice(keys)] = random.choice([*shapes, random.choice(ODD_VALUES)])
    return json.dumps(document).encode()


def damaged_bytes(data, random):
    data = bytearray(data)
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(data))
        data[start : start + random.choice([1, 1, 1, 20, len(data) // 2])] = random.randbytes(1)
    return bytes(data)


@contextmanager
def clear_if_refused():
    try:
        yield
    except BadInputError as error:
        refusal = error
    else:
        return
    assert refusal.cause
    assert refusal.file
    assert "\n" not in str(refusal)


def import_and_play(given):
    imported = []
    with clear_if_refused():
        imported = import_battlescribe(given, "game.zip")
    for each in imported:
        book = rulebook_of(each.revision)
        for offer in every_offer(book):
            put_on_sheet(*offer)
        with clear_if_refused():
            write_rosz(open_list(ROSTER, "mine.ros", given=[book]).evaluate())


def open_and_export(data):
    evaluation = None
    with clear_if_refused():
        evaluation = open_list(data, "mine.ros", given=[BOOK]).evaluate()
    if evaluation:
        assert (
            open_list(write_rosz(evaluation), "again.rosz", given=[BOOK]).evaluate().costs == evaluation.costs
        )


seeds = st.randoms(use_true_random=True)
pytestmark = pytest.mark.usefixtures("site")


@pytest.mark.slow
@settings(max_examples=100)
@given(seeds)
def test_game_data_with_its_parts_damaged_is_played_or_refused(random):
    system, faction, other = sample_files()
    if random.random() < 0.4:
        system = File(system.name, damaged_xml(system.data, random))
    import_and_play([system, File(faction.name, damaged_xml(faction.data, random)), other])


@settings(max_examples=100)
@given(seeds)
def test_game_data_with_its_bytes_damaged_is_played_or_refused(random):
    *given, (name, data) = random.choice([sample_files()[:2], [repository(sample_files())]])
    import_and_play([*given, File(name, damaged_bytes(data, random))])


@settings(max_examples=200)
@given(seeds)
def test_a_roster_with_its_parts_damaged_is_opened_or_refused(random):
    open_and_export(damaged_xml(ROSTER, random))


@settings(max_examples=200)
@given(seeds)
def test_a_roster_with_its_bytes_damaged_is_opened_or_refused(random):
    open_and_export(damaged_bytes(random.choice([ROSTER, zipped([("a.ros", ROSTER)])]), random))


@settings(max_examples=25)
@given(seeds)
def test_damaged_json_is_played_or_refused(random):
    damaged = random.choice([damaged_json, damaged_json, damaged_bytes])
    system, (name, data), _ = json_files()
    import_and_play([system, File(name, damaged(data, random))])
    open_and_export(damaged(as_json(ROSTER), random))
