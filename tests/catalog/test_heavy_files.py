"""Small files that ask for a lot are refused by name, or read. tests/benchmarks/limits.py has the costs."""

import io
import re
import sys
import tracemalloc
import zipfile
from dataclasses import replace
from decimal import Decimal

import pytest

from armybuilder.lists import writer
from armybuilder.lists.stored import army_to_data
from catalog.formats.bad_input import BadInputError
from catalog.formats.books.pdf.reading import read_pdf
from catalog.formats.list_files import read_list_file, write_list_file, write_list_json
from catalog.formats.spreadsheets.plan import plan_import
from catalog.formats.spreadsheets.workbooks import read_workbook
from catalog.formats.zips import open_zip, read_member
from catalog.rules import Army, Attachment, Force, Heading, Pick, WriteIn, bounds
from tests.catalog.books.test_pdf import NINE
from tests.catalog.heavy_files import MB, as_roster, cases, each, packed_pdf, row, xlsx, zipped
from tests.games import packs
from tests.lists.tabs import Tab

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems do not hold PDFium to a limit")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("read", "make", "cause"),
    [pytest.param(*case, id=name, marks=[linux_only] * ("page" in name)) for name, *case in cases()],
)
def test_each_is_refused_by_name_or_read(read, make, cause):
    if cause is None:
        read(make())
    else:
        with pytest.raises(BadInputError, match=re.escape(cause)):
            read(make())


@linux_only
@pytest.mark.slow
def test_a_book_is_read_after_one_that_ended_the_reader():
    with pytest.raises(BadInputError, match="page 1: this page takes far more memory"):
        read_pdf(packed_pdf("0 0 m 1 1 l S\n" * 2_000_000))
    assert read_pdf(NINE, "2") == [(2, "Leaf 2")]


def test_a_member_that_lies_about_its_size_is_not_inflated():
    data = zipped({"a": bytes(20 * MB)}).replace((20 * MB).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    archive = open_zip(data, 1)
    tracemalloc.start()
    with pytest.raises(zipfile.BadZipFile):
        read_member(archive, archive.infolist()[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < MB


def test_a_workbook_in_a_compression_with_no_bound_is_refused():
    with zipfile.ZipFile(io.BytesIO(xlsx(row("Name")))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with pytest.raises(BadInputError, match="unusual compression"):
        read_workbook(zipped(parts, zipfile.ZIP_BZIP2))


def test_cells_are_placed_and_joined_as_the_standard_says():
    strings = "<si><r><t>Ferry </t></r><r><t>Guard</t></r><rPh><t>reading</t></rPh></si>"
    rows = (
        '<row r="2"><c r="B2" s="1"/><c t="s"><v>0</v></c><c/><c t="b"><v>1</v></c></row><row r="3"/>'
        '<x:row><x:c t="str"><x:f>A1</x:f><x:v>_x0041_&amp;</x:v></x:c><x:c><x:v>1.50</x:v></x:c></x:row>'
        '<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    )
    (sheet,) = read_workbook(xlsx(rows, strings=strings))
    assert [(each.number, each.cells) for each in sheet.rows] == [
        (2, ["", "", "Ferry Guard", "", "True"]),
        (4, ["A&", "1.5"]),
    ]


LONG = "a" * bounds.MOST_TEXT


@pytest.mark.parametrize(
    "part",
    [
        Force("a", headings={"a": Heading(name=LONG)}),
        Force("a", headings={"a": Heading(note=LONG)}),
        Force("a", picks=(Pick("a", ref=LONG),)),
        Force("a", picks=(Pick("a", attachments=(Attachment(LONG),)),)),
        Force("a", picks=(Pick("a", write_in=WriteIn("a", stats={LONG: ""})),)),
        Force("a", note=LONG),
    ],
)
def test_every_text_counts_against_a_lists_limit(part):
    assert "at most 100,000 characters" in bounds.excess(Army("a", name="a", forces=(part,)))


def test_a_list_that_was_saved_past_a_limit_can_only_be_cut_down(guest):
    tab = Tab(guest)
    heavy = Force("a", headings={"a": Heading(note=2 * LONG)})
    army = replace(tab.army, forces=(*tab.army.forces, heavy, replace(heavy, uid="twin")))
    tab.list.versions.update(choices=army_to_data(army))

    assert "at most 100,000 characters" in tab.edit("settings", note="More").context["notice"]
    for kept in (2, 1):
        writer.apply(
            tab.list, lambda _, kept=kept: writer.Change(replace(army, forces=army.forces[:kept]), "")
        )
    assert tab.do("settings", note="More")


def test_a_rosters_odd_ids_and_limits_export_to_a_file_that_imports():
    limits = "".join(f'<costLimit name="{name}" value="5"/>' for name in ("", "pts", "PTS"))
    category = f'<category entryId=" a&#10;{"b" * 2000}" customName="Mine"/>'
    army = as_roster(
        f'<roster><costLimits>{limits}</costLimits><tags><tag id="house-limit:" name="1"/></tags>'
        f"<forces><force><categories>{category}</categories></force></forces></roster>".encode()
    )
    assert army.limits == {"unknown": 5, "PTS": 5}
    assert read_list_file(write_list_file(army).encode()).army == army


@pytest.mark.slow
@pytest.mark.parametrize("write", [write_list_file, write_list_json])
def test_the_largest_list_that_can_be_saved_exports_to_a_file_that_imports(write):
    """Every field is filled, as deep as it may lie, and with the characters that take most room."""
    texts = dict.fromkeys(("name", "note", "secret_note"), "\U0001f600")
    stats = {chr(0x4E00 + number): "" for number in range(bounds.MOST_STATS)}
    picks = [Pick("::", 2, label="\x9f" * 80, ref=chr(0x4E00 + number), **texts) for number in range(2860)]
    picks += [Pick("write-in", write_in=WriteIn("a", cost=Decimal(1), stats=stats)) for _ in range(115)]
    headed = Force("a", headings=dict.fromkeys(stats, Heading("a", "a")))
    force = Force("a", picks=tuple(picks), forces=tuple(replace(headed) for _ in range(35)))
    for _ in range(bounds.DEEPEST - 2):
        force = Force("a", forces=(force,))
    army = Army("a", forces=(force,))
    assert bounds.excess(army) == ""
    assert "100,000 characters" in bounds.excess(replace(army, note="a" * 12_000))

    assert read_list_file(write(army).encode()).army == army


def test_an_import_adds_only_so_many_factions_by_name():
    rows = "Name,Faction\n" + each("Unit #,Nation #\n", 201)
    plan = plan_import(packs()["ae-wwii"], rows.encode(), "units")
    assert [line.name for line in plan.rows if line.error] == ["Unit 201"]
    assert "at most 200 factions" in plan.rows[-1].error
