import codecs
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import example as also
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog.formats.bad_input import BadInputError
from catalog.formats.list_files import LARGEST_LIST_FILE, read_list_file, write_list_file, write_list_json
from catalog.formats.text_files import one_line, printable
from catalog.rules import Force, Pick, WriteIn, WriteInWeapon, evaluate_army, respell
from tests.games import example, rulebook
from tests.generated import any_list, randoms
from tests.shared import LISTS

TROOP = (LISTS / "mixed-troop.yaml").read_text(encoding="utf-8").replace("Mixed troop", "Léon’s troop")
WRITERS = pytest.mark.parametrize("write", [write_list_file, write_list_json])


def read(text):
    return read_list_file(text.encode() if isinstance(text, str) else text, "troop.yaml").army


@WRITERS
@given(randoms)
def test_export_then_import_is_the_identity(write, random):
    _, army = any_list(random)

    listed = read_list_file(write(army, "abc123").encode())

    assert (listed.army, listed.revision) == (army, "abc123")


@WRITERS
@given(st.text(max_size=60))
@also("a\x85b\u2028c\u2029 d")
@settings(max_examples=150)
def test_any_text_survives_in_every_field(write, typed):
    line, text = one_line(typed), printable(typed).strip()
    unit = WriteIn(
        f"A{line}", cost=Decimal("12.5"), stats={"Aim": line}, weapons=(WriteInWeapon("Gun", {}, text),)
    )
    pick = Pick("write-in", name=line, note=text, secret_note=text, write_in=unit)
    force = Force("us-army", picks=(pick,), name=line, note=text)
    army = replace(example("mixed-troop"), name=line, note=text, forces=(force,))

    assert read(write(army)) == army


def test_an_export_holds_no_prices():
    assert "110" not in write_list_file(example("mixed-troop"))


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + TROOP.encode(),
        TROOP.encode("utf-16"),
        codecs.BOM_UTF16_BE + TROOP.encode("utf-16-be"),
        TROOP.encode("cp1252"),
        TROOP.replace("\n", "\r\n"),
        TROOP.replace("\n", "\r"),
        TROOP.replace("\n  ", "\n\u00a0\u00a0"),
        TROOP.replace("year: ", "year:\u00a0").replace("- m12a2", "-\u00a0m12a2"),
        f"\n---\n{TROOP}\n\n...\n",
        TROOP.replace("forces:", "Forces:").replace("year:", "YEAR:"),
        TROOP.replace("500", "500 pts"),
        TROOP.replace("1942", '"1942"'),
        TROOP.replace("m12a1", "M12A1").replace("world-at-war", "World-At-War").replace("points", "Points"),
        f"```yaml\n{TROOP}```\n",
        TROOP.replace("format: 1", "format: 1.0"),
    ],
    ids=range(15),
)
def test_a_file_as_people_save_it_reads_the_same_as_a_clean_one(saved):
    assert respell(rulebook("world-at-war"), read(saved)) == read(TROOP)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file is empty"),
        ("Dear diary", "this is not a list file"),
        (TROOP.replace("format: 1", "format: 2"), "line 2, format: list format 2 is not known"),
        (TROOP.replace("format: 1", ""), "“format: 1” is missing"),
        (TROOP.replace("year: 1942", "yaer: 1942"), "“yaer” is not a field here; is it “year”?"),
        (TROOP.replace("1942", "soon"), "line 5, year: this should be a whole number"),
        (TROOP.replace("500", "-5"), "line 6, limits.points"),
        (TROOP.replace("500", ".nan"), "line 6, limits.points"),
        (TROOP + "year: 1943\n", "line 16: “year” is given twice"),
        (
            TROOP.replace("- m12a2", "- {entry: m12a2, count: 1000000}"),
            "line 15, forces[1].picks[1].picks[4].count",
        ),
        (
            TROOP.replace("- m12a2", "- {entry: m12a2, count: 0}"),
            "count: this should be greater than or equal to 1",
        ),
        (TROOP.replace("[pintle-mg]}", "[pintle-mg}"), "line 12: this is not valid YAML or JSON"),
        (TROOP.replace("  - faction", "\t- faction"), "indent with spaces"),
        (TROOP + "#" * LARGEST_LIST_FILE, "at most"),
        (TROOP + '"a\\ud800": 1', "“a” is not a field here"),
        ('{"format": 1, "a\\ud800": 1}', "“a” is not a field here"),
        ('{"format": "\\ud800"}', "list format ? is not known"),
        ("[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[-30:],
)
def test_bad_input_gets_one_line_with_the_file_the_place_and_the_cause(text, cause):
    with pytest.raises(BadInputError) as refusal:
        read(text)

    (line,) = str(refusal.value).splitlines()
    assert line.startswith("troop.yaml")
    assert cause in line


def test_counts_that_multiply_past_all_reason_are_refused():
    nested = "{entry: m12a1, count: 1000, picks: [{entry: pintle-mg, count: 1000}]}"

    with pytest.raises(BadInputError, match="multiply to more than"):
        read(TROOP.replace("- m12a2", f"- {nested}"))


SCRAPS = [
    b"",
    b"\0",
    b"\xff",
    b"\n",
    b": ",
    b"[",
    b"{",
    b"&a ",
    b"*a",
    b"!!set ",
    b"? ",
    b"1e999",
    b"~",
    b'"\\ud800"',
]


@pytest.mark.slow
@given(randoms)
@settings(max_examples=400)
def test_a_damaged_file_gives_a_result_or_a_refusal(random):
    army = example(random.choice(["mixed-troop", "veteran-sappers", "clear-the-field"]))
    data = random.choice([write_list_file, write_list_json])(army).encode()
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(data) + 1)
        data = data[:start] + random.choice(SCRAPS) + data[start + random.choice([0, 1, 4, 30]) :]

    try:
        outcome = evaluate_army(rulebook(army.game), read(data)).verdict_text
    except BadInputError as error:
        outcome = str(error)

    assert len(outcome.splitlines()) == 1


@pytest.mark.parametrize(
    "pasted",
    [
        "Here is my list:\n\n```yaml\nLIST```\n\nWhat do you think? Cost: 500",
        "~~~ yml\nLIST~~~",
        '````yaml title="mine"\nLIST````\n',
        "```\nLIST",
        "```LIST```",
        "  ```yaml\nLIST  ```\n",
        "Run\n```sh\narmybuilder check\n```\non\n```YAML \nLIST```",
    ],
)
def test_a_list_is_read_from_inside_a_markdown_fence(pasted):
    for text in (TROOP[TROOP.index("format") :], write_list_json(read(TROOP)) + "\n"):
        assert read(pasted.replace("LIST", text)) == read(TROOP)


def test_a_fence_in_a_note_is_part_of_the_note():
    text = TROOP + "note: |\n  ```\n  format: wedge\n  ```\n  Go.\n"
    for pasted in (text, f"Mine:\n```yaml\n{text}```\nThanks"):
        assert read(pasted).note == "```\nformat: wedge\n```\nGo."


def test_a_fenced_list_keeps_its_line_numbers_and_two_are_refused():
    with pytest.raises(BadInputError, match="line 7, year"):
        read(f"Mine:\n```yaml\n{TROOP.replace('1942', 'soon')}```")
    with pytest.raises(BadInputError, match="line 18: a second file starts here"):
        read(f"```\n{TROOP}```\n" * 2)


@pytest.mark.parametrize("field", ["limits", "house_limits"])
def test_a_field_left_empty_is_left_out(field):
    bare = b"format: 1\ngame: chess\nforces: [{faction: red}]\n"
    assert read_list_file(bare + f"{field}:\n".encode()) == read_list_file(bare)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("name: Round 1: walkers", "line 3: .*put quotes around text that has “: ” in it"),
        ("limits: {points: }", "line 3, limits.points: this should be a number$"),
        ("forces: red", r"line 3, forces: this should be a list, such as \[one, another\]"),
    ],
)
def test_a_slip_is_told_in_plain_words(typed, cause):
    with pytest.raises(BadInputError, match=cause):
        read_list_file(f"format: 1\ngame: chess\n{typed}\n".encode())
