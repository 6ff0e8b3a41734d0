import io

import openpyxl
import pytest

from armybuilder.collection.models import Collection, Holding
from armybuilder.collection.spreadsheets.matching import Matcher
from armybuilder.collection.spreadsheets.reading import Counted, read_counts
from armybuilder.collection.stock import Stock
from catalog.formats.bad_input import BadInputError
from tests.collection.games import GAME, PAGE, counts, step
from tests.collection.test_units import units
from tests.games import rulebook
from tests.hosting.forms import Form, shown

UPLOAD = f"{PAGE}spreadsheet/"


def read(data):
    data = data.encode() if isinstance(data, str) else data
    return [(row.name, row.owned, row.painted) for row in read_counts(data).rows]


@pytest.mark.parametrize(
    "text",
    [
        "Unit,Owned,Painted\nGuard,10,5\nFort,1,1",
        "My army;;\n;;\nName;Qty;Painted?\nTroops;;\nGuard;10,0;5\nFort;1;yes\nTotal;11;6",
        "Painted\tModels\tUnit name\tPoints\n50%\t10 models\tGuard\t60\n✓\tx1\tFort\t90",
        "Models,#,Unpainted\nGuard,10,5\nFort,1,",
        "Thing,Points,Quantity,Done\nGuard,60,10,5/10\nFort,90,1,TRUE",
        "Unit,Pts,Pieces,Painted\nGuard,60,10,5 of 10\nFort,90,1,all",
        "Guard,10,5\nFort,1,1",
        "Unit,Owned,Painted\nGuard,１０,５\nFort,1,1",
        "Unit,Painted\n10x Guard,5\nFort,x",
        "Unit,Qty,Painted\nGuard,2x5,5\nFort,1,Battle ready",
        "Unit,Squads,Models per unit,Painted\nGuard,2,5,5\nFort,1,,1",
        "Unit,Models,Models per unit,Painted\nGuard,10,5,5\nFort,1,1,1",
        "Unit,Painted,Unpainted\nTroops,,\nGuard,5,5\nFort,1,",
        "Unit,On sprue,Built,Primed,Painted\nGuard,2,-,3,5\nFort,0,,,1",
        "Unit,Built,Painted\nGuard,10,5\nFort,1,1",
    ],
)
def test_sheets_as_people_keep_them(text):
    assert read(text) == [("Guard", 10, 5), ("Fort", 1, 1)]


@pytest.mark.parametrize(
    "line",
    [
        *("10 Guard", "10xGuard", "10 x Guard", "- 10 Guard", "10 - Guard", "2 x 5 Guard", "2x5 Guard"),
        *("Guard x10", "Guard (10)", "Guard - 10", "Guard: 10", "• Guard (2x5)"),
    ],
)
def test_a_count_may_stand_beside_its_name(line):
    assert read(f"{line}\nFort") == [("Guard", 10, None), ("Fort", 1, None)]


def test_a_number_may_be_part_of_a_name():
    reading = read_counts(b"6 Pounder\n2x 6 Pounder\n6 Pounder x3\nWalker 2\n4 Xebecs")
    game = units(("gun", "6 Pounder", "kiln-clans"))
    lines = [each.line for each in Matcher(rulebook(GAME), Stock(game), {}).matches(reading.rows)]
    assert [(each.unit.key or each.unit.name, each.owned) for each in lines] == [
        ("gun", 1),
        ("gun", 2),
        ("gun", 3),
        ("Walker 2", 1),
        ("Xebecs", 4),
    ]


def test_a_status_that_is_not_known_is_named():
    reading = read_counts(b"Unit,Qty,Status\nA,2,Painted\nB,2,WIP\nC,2,Based")
    assert [row.painted for row in reading.rows] == [2, 0, 0]
    assert reading.notes[-1] == "Taken as not painted: “Based”."


@pytest.mark.parametrize(
    "text",
    [
        "Army,Unit,Qty\nKiln Clans,Goats,1\n,Officer,1\nSluice Wardens,,\n,Officer,1\n,Riders,1",
        "Unit,Qty\nKILN CLANS,\nTroops,\nGoats,1\nOfficer,1\nSluice Wardens,\nOfficer,1\nRiders,1",
        "KILN CLANS\nGoats\nOfficer\n\nSluice Wardens:\nOfficer\nRiders",
    ],
)
def test_the_faction_that_was_named_last_settles_a_doubt_and_rules_nothing_out(text):
    matches = Matcher(rulebook(GAME), Stock(two_armies()), {}).matches(read_counts(text.encode()).rows)
    assert [each.line.unit.key for each in matches if each.line] == ["", "b", "a", "riders"]


def test_a_workbook_has_formats_and_other_sheets():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in (["Unit", "Owned", "Painted"], ["Guard", 1000, 0.5], ["Total", "=SUM(B2:B2)"]):
        book.active.append(row)
    book.active["B2"].number_format, book.active["C2"].number_format = "#,##0", "0%"
    book.create_sheet("Paints").append(["Olive drab", 2])
    book.save(stream)
    assert read(stream.getvalue()) == [("Guard", 1000, 500)]
    assert read_counts(stream.getvalue()).problems == []
    assert "“Paints” has no column of units" in read_counts(stream.getvalue()).notes[-1]


def test_each_wrong_row_is_named_and_the_rest_are_read():
    reading = read_counts(b"Unit,Owned,Painted\nA,lots,\nB,2,3\n,4,\nC,-1,\nD,2.5,\nE,,2\nF,10000,\nG,1,0")
    assert [row.name for row in reading.rows] == ["G"]
    assert reading.problems[:3] == [
        "row 2, column B (Owned): “lots” is not a whole number from 0 to 9,999",
        "row 3, column C (Painted): 3 is more than the 2 that you own",
        "row 4, column A (Unit): there is a count, but no unit’s name",
    ]
    assert [each.partition(",")[0] for each in reading.problems[3:]] == ["row 5", "row 6", "row 7", "row 8"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\n", "empty"), ("1,2\n3,4", "no column has"), ("Unit\n" + "A\n" * 1001, "at most 1,000")],
    ids=["empty", "no names", "too long"],
)
def test_a_file_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(BadInputError, match=cause):
        read(text)


def two_armies():
    return units(
        ("a", "Officer", "sluice-wardens"),
        ("b", "Officer", "kiln-clans"),
        ("assault", "Rider Assault Squad", "kiln-clans"),
        ("riders", "Rider Squad", "kiln-clans"),
        ("heavy", "Heavy Rider Squad", "kiln-clans"),
        ("tank", "Walker II", "sluice-wardens"),
        ("moths", "Moth Guard", "kiln-clans"),
        ("swarm", "Marsh Moth Swarm", "sluice-wardens"),
    )


def chosen(*rows, **answers):
    counted = [
        Counted("", name, 1, 0, faction, False) for name, _, faction in (e.partition("@") for e in rows)
    ]
    first, *_ = Matcher(rulebook(GAME), Stock(two_armies()), answers).matches(counted)
    return first.line.unit.key, bool(first.choices)


@pytest.mark.parametrize(
    ("rows", "key", "is_asked"),
    [
        (["officer@Kiln"], "b", False),
        (["Officer"], "", True),
        (["Officer", "Walker II"], "a", True),
        (["Riders"], "riders", True),
        (["Riders (red cloaks)"], "riders", True),
        (["Moths", "Walker II"], "", True),
        (["Hevy Rider Squad"], "heavy", True),
        (["Walker III"], "", True),
        (["Rider Squad@Sluice Wardens"], "", True),
    ],
)
def test_a_name_in_doubt_is_asked_about_with_a_unit_chosen_only_if_one_stands_out(rows, key, is_asked):
    assert chosen(*rows) == (key, is_asked)


def test_the_forms_faction_is_that_of_rows_that_name_none():
    assert chosen("Officer", faction="kiln-clans") == ("b", False)
    assert chosen("Officer@Sluice Wardens", faction="kiln-clans") == ("a", False)


def test_an_import_is_previewed_takes_near_names_and_loses_nothing(guest):
    step(guest, "paddle-fort", "owned=3", "painted=3")
    step(guest, "lock-captain", "owned=1")
    before = counts(guest.player)
    text = (
        "Unit,Owned\nSluise Guard,10\nGate Sergeant,2\npaddle fort,2\nGoats,4\nStilt Scout,3\nRam Drovers,?"
    )
    preview = Form(guest, UPLOAD, "Preview", text=text).send(guest)
    assert "Row 7, column B (Owned)" in preview.text
    assert counts(guest.player) == before

    for _ in range(2):
        form = Form(guest, UPLOAD, "Import", response=preview, **{"row-4": "leave-out", "form-key": ""})
        assert "Imported 18 models. 1 row could not be read." in shown(guest, form.send(guest))
        assert counts(guest.player) == {
            "Sluice Guard": (12, 0),
            "Paddle Fort": (2, 2),
            "Goats": (4, 0),
            "Lock Captain": (1, 0),
        }


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_download_keeps_names_as_text_and_reads_back(guest, stranger, extension):
    step(guest, "sluice-guard", "owned=20", "painted=5")
    step(guest, "hired-ferrymen", "owned=2", in_units="true")
    for name in ("=1+1", '+"Böse", <b>', "Total", "007", "Sluice Guards", "10x Goats", "--"):
        step(guest, "", "owned=1", name=name)
    data = guest.get(f"/collection/{Collection.objects.get().pk}/collection.{extension}").content
    if extension == "csv":
        assert '"\'=1+1"' in data.decode()
    else:
        assert {cell.data_type for cell in openpyxl.load_workbook(io.BytesIO(data)).active["A"]} == {"s"}

    def held(client):
        rows = Holding.objects.filter(collection__owner=client.player)
        return set(rows.values_list("key", "name", "owned", "painted", "in_units"))

    expected = held(guest)
    for client in (guest, stranger):
        preview = Form(client, UPLOAD, "Preview", file=(f"mine.{extension}", data)).send(client)
        Form(client, UPLOAD, "Import", response=preview).send(client)
        assert held(client) == expected
