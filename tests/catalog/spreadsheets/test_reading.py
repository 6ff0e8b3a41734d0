"""Files as people save them read the same as clean ones, or say what is wrong and where."""

import csv
import datetime
import io
import zipfile
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import schema as s
from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.spreadsheets import cells
from catalog.formats.spreadsheets.exporting import rows_of
from catalog.formats.spreadsheets.kinds import SHEETS, TABS
from catalog.formats.text_files import printable
from tests.catalog.packs.orchard import orchard
from tests.catalog.spreadsheets.conftest import imported, planned, workbook
from tests.catalog.spreadsheets.generated import WORDS

ROWS = [
    ["Name", "Faction", "Type", "Points", "In Service", "Availability", "Weapons", "Source", "Move", "Aim"],
    ["Füsiliers", "Gnomes", "Infantry", "110", "1903", "Rare", "Sling, Bow", "Page 4", '6"', "4+"],
    ["Diggers", "Moles", "Support", "12.5", "1901–1904", "", "Trowel", "", "1:2", "+1"],
]


def text(rows=ROWS, delimiter=",", **options):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, **{"lineterminator": "\n", **options}).writerows(rows)
    return stream.getvalue()


def with_cell(head, value):
    rows = [list(row) for row in ROWS]
    rows[1][ROWS[0].index(head)] = value
    return rows


CLEAN = text()


def test_a_row_becomes_a_unit_whose_id_is_its_name_as_a_slug():
    *_, first, second = imported(CLEAN).units
    model = s.UnitModel(
        id="fusiliers",
        name="Füsiliers",
        weapons=["sling", "bow"],
        profiles=[{"table": "profile", "stats": {"Move": '6"', "Aim": "4+"}}],
    )
    assert first == s.Unit(
        id="fusiliers",
        name="Füsiliers",
        factions=["gnomes"],
        troop_type="infantry",
        cost=110,
        in_service=1903,
        availability="rare",
        source="Page 4",
        models=[model],
    )
    assert (second.cost, second.in_service, second.until) == (Decimal("12.5"), 1901, 1904)
    assert second.models[0].profiles[0].stats == {"Move": "1:2", "Aim": "+1"}


SAVED_AS = {
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": text(delimiter="\t").encode("utf-16"),
    "a Windows code page": text(lineterminator="\r\n").encode("cp1252"),
    "old Mac line ends": text(lineterminator="\r"),
    "semicolons and decimal commas": text(delimiter=";").replace("12.5", "12,5"),
    "a declared separator": "sep=;\n" + text(delimiter=";"),
    "everything quoted": text(quoting=csv.QUOTE_ALL),
    "spaces after the commas": CLEAN.replace(",", ", ").replace(",  ", ", "),
    "a title above the heads": 'My army, by name; type\n"Autumn, 1903",,,\n\n' + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "ruled lines": CLEAN.replace("\nDiggers", "\n---,-,,===\nDiggers") + "```\n",
    "full stops in names": CLEAN.replace("Infantry", "Infantry.").replace("Rare", "R.A.R.E."),
    "years with thousands": text(with_cell("In Service", "1,903")),
    "a blank first column": text([["", *row] for row in ROWS]),
    "heads in another case": text([[head.upper().replace(" ", "_") for head in ROWS[0]], *ROWS[1:]]),
    "columns in another order": text([row[::-1] for row in ROWS]),
    "other words for the heads": CLEAN.replace("Name", "Unit").replace("Points", "Cost (pts)"),
    "heads repeated on each page": text([*ROWS[:2], ROWS[0], ROWS[2]]),
    "a total at the foot": CLEAN + "Total,,,122.5\n",
    "a subtotal among the rows": text([*ROWS[:2], ["Sub-total:", "", "", "110"], ROWS[2]]),
    "a column of one's own": text(
        [[*row, own] for row, own in zip(ROWS, ["Painted", "yes", "no"], strict=True)]
    ),
    "names in another case": CLEAN.replace("Gnomes", "GNOMES").replace("Sling", "sling"),
    "a cost with its unit": text(with_cell("Points", "110 pts")),
    "a year saved as a decimal": text(with_cell("In Service", "1903.0")),
    "cells that Excel keeps as text": CLEAN.replace("1:2", '"=""1:2"""').replace("+1", "'+1"),
    "cells pasted from a spreadsheet": "\n".join("\t".join(row) for row in ROWS),
    "a workbook": workbook(Sheet1=ROWS),
    "a workbook with numbers": workbook(Notes=[["Read me"]], Army=[["1903"], [], *with_cell("Points", 110)]),
}


@pytest.mark.parametrize("data", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert imported(data) == imported(CLEAN)


@pytest.mark.parametrize(
    ("typed", "delimiter", "cost"),
    [
        ("1,200", ",", "1200"),
        ("1 200", ";", "1200"),
        ("1.200,5", ";", "1200.5"),
        ("1,200.50 points", "\t", "1200.5"),
        ("0,125", ";", "0.125"),
        ("−5", ",", "-5"),
        ("１２．５", ",", "12.5"),
        ("?", ",", None),
    ],
)
def test_a_cost_is_read_as_people_write_numbers(typed, delimiter, cost):
    assert imported(text(with_cell("Points", typed), delimiter)).units[-2].cost == (cost and Decimal(cost))


@pytest.mark.parametrize(
    ("data", "place", "cause"),
    [
        (text(with_cell("Points", "1.200"), ";"), "row 2, column D (Points)", "write 1200 or 1.2"),
        (text(with_cell("Points", "110/140")), "row 2, column D (Points)", "“110/140” is not a number"),
        (text(with_cell("Points", "1e9")), "row 2, column D (Points)", "is not a number"),
        (text(with_cell("In Service", "late 1903")), "row 2, column E (In Service)", "is not a year"),
        (text(with_cell("In Service", "1903-01")), "row 2, column E (In Service)", "ends before it starts"),
        (text(with_cell("In Service", "41")), "row 2, column E (In Service)", "lacks its century"),
        (text(with_cell("Name", "")), "row 2, column A (Name)", "a name is needed"),
        (text(with_cell("Name", "x" * 121)), "row 2, column A (Name)", "longer than 120"),
        (text([*ROWS, ROWS[1]]), "row 4, column A (Name)", "is also in row 2"),
        ("Name,Points\nScouts,12,5\n", "row 2, column C", "more cells than there are heads"),
        (workbook(A=with_cell("Move", datetime.time(1, 2))), "sheet A, row 2, column I (Move)", "a time"),
        (workbook(A=with_cell("Points", "=5*22")), "sheet A, row 2, column D (Points)", "no saved result"),
        (workbook(A=with_cell("Aim", "#NAME?")), "sheet A, row 2, column J (Aim)", "the error #NAME?"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_an_ambiguous_cell_names_its_row_and_column(data, place, cause):
    (row,) = planned(data).errors
    assert row.place == place
    assert cause in row.error


def zipped(**members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


REFUSED = {
    "the file is empty": "\n,,\n",
    "row 1: no row of column heads with “Name”": "Scouts,20\n",
    "row 1: no row of column heads": "Faction,Points,Weapons\nMoles,20,Sling\n",
    "row 1: there are no rows under the heads": "Name,Points\n",
    "row 1, column C: “Pts” is a second column for Points": "Name,Points,Pts\nScouts,1,2\n",
    "row 1, column B: “Pionts” is not a column here; is it “Points”?": "Name,Pionts\nScouts,1\n",
    "row 2: a quotation mark opens a cell and never closes it": 'Name,Points\n"Scouts,1\nSpies,2\n',
    "one import may have at most 1,000": "Name\n" + "".join(f"Unit {n}\n" for n in range(1001)),
    "a spreadsheet may be at most 1 MB": "x" * (cells.LARGEST_FILE + 1),
    "save it as XLSX or CSV": b"\xd0\xcf\x11\xe0 an old workbook",
    "not a readable XLSX file": workbook(A=ROWS)[:900],
    "unpacked, it may be at most 16 MB": zipped(big=b" " * (cells.LARGEST_UNPACKED + 1)),
    "declares XML entities": zipped(sheet=b'<!DOCTYPE a [<!ENTITY b "c">]><a/>'),
}


@pytest.mark.parametrize(("message", "data"), REFUSED.items(), ids=list(REFUSED))
def test_a_file_that_cannot_be_read_is_refused_by_name(message, data):
    with pytest.raises(BadInputError) as caught:
        planned(data)
    assert str(caught.value).startswith("units.csv: ")
    assert message in str(caught.value)


def assert_read_or_refused(data):
    """Whatever is accepted must make a game that can be stored, published and played."""
    try:
        plan = planned(data)
    except BadInputError as error:
        plan = None
        refusal = str(error)
    if plan is None:
        assert refusal.startswith("units.csv: ")
    elif plan.errors:
        assert all("row " in row.place for row in plan.errors)
    else:
        assert s.Pack.model_validate_json(plan.pack.frozen()) == plan.pack
        assert find_mistakes(plan.pack) == []
        assert compile_pack(plan.pack).common.codex.menu.slots


@given(st.sampled_from([CLEAN.encode(), CLEAN.encode("utf-16"), SAVED_AS["a workbook"]]), st.data())
@settings(max_examples=150)
def test_a_file_with_damaged_bytes_is_read_or_refused(data, draws):
    start = draws.draw(st.integers(0, len(data)))
    end = start + draws.draw(st.integers(0, 8))
    assert_read_or_refused(data[:start] + draws.draw(st.binary(max_size=4)) + data[end:])


@given(st.data())
def test_a_workbook_with_damaged_parts_is_read_or_refused(draws):
    with zipfile.ZipFile(io.BytesIO(SAVED_AS["a workbook with numbers"])) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = draws.draw(st.sampled_from([name for name in members if "theme" not in name]))
    start = draws.draw(st.integers(0, len(members[name])))
    junk = draws.draw(st.sampled_from([b"", b"9" * 12, b"<", b'"', b"-", b"e999"]))
    members[name] = members[name][:start] + junk + members[name][start + 1 :]
    assert_read_or_refused(zipped(**members))


HEADS = [
    *ROWS[0][1:],
    "Id",
    "Models",
    "Training",
    "Traits",
    "Notes",
    "acorns",
    "Front Plate",
    "Plate",
    "Range",
]
CELLS = [
    "",
    "-",
    "0",
    "-1",
    "7",
    "1000",
    "9" * 30,
    "0.0001",
    "NaN",
    "²",
    "٣",
    "🙂",
    "\x01",
    "/",
    "(",
    "a" * 119,
]
CELLS += [
    "Squad",
    "barrow",
    "Sprayer",
    "Harvest",
    "Elder",
    "Heroes",
    "Rare",
    "Bow",
    "3 x Sling (left)",
    "1,5",
]
CELL = st.sampled_from(CELLS) | st.text(max_size=5)


@pytest.mark.slow
@given(st.lists(st.sampled_from(HEADS), max_size=3, unique=True), st.data())
@settings(max_examples=150)
def test_any_text_in_any_cell_is_read_or_refused(heads, draws):
    row = st.lists(CELL, min_size=len(heads) + 1, max_size=len(heads) + 1)
    rows = draws.draw(st.lists(row, min_size=1, max_size=2))
    assert_read_or_refused(text([["Name", *heads], *rows], escapechar="\0"))


@pytest.mark.slow
@given(st.sampled_from([kind.key for kind in TABS]), st.data())
@settings(max_examples=150)
def test_any_text_in_any_cell_of_any_sheet_is_read_or_refused(kind, draws):
    heads, *rows = rows_of(orchard(), kind)
    row = draws.draw(st.sampled_from(rows)) if rows else ["Gnomes"] * len(heads)
    for index in draws.draw(st.lists(st.integers(0, len(heads) - 1), min_size=1, max_size=2)):
        row[index] = draws.draw(CELL | st.sampled_from(WORDS))
    assert_read_or_refused(workbook(**{SHEETS[kind].title: [heads, list(map(printable, row))]}))
