"""A workbook is read as it is shown."""

from decimal import Decimal

import pytest

from catalog.formats.bad_input import BadInputError
from catalog.formats.spreadsheets.number_formats import as_shown
from tests.catalog.spreadsheets.conftest import imported, new_game, opened, planned, saved, workbook


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        ("1", "+0;-0;0", "+1"),
        ("-1", "+0;-0;0", "-1"),
        ("0", '+0;-0;"–"', "–"),
        ("1", "\\+General", "+1"),
        ("4", '0\\"', '4"'),
        ("4.5", 'General\\"', '4.5"'),
        ("4", '0"+"', "4+"),
        ("6", '"D"0', "D6"),
        ("30", '0" cm"', "30 cm"),
        ("0.5", "# ?/?", "1/2"),
        ("0.5", "#\\ ?/?", "1/2"),
        ("1.5", '# ?/?\\"', '1 1/2"'),
        ("2", "# ??/??", "2"),
        ("1.5", "?/?", "3/2"),
        ("0.5", "# ?/4", "2/4"),
        ("0.3", "# ?/10", "3/10"),
        ("0.25", "0%", "25%"),
        ("2.5", "0", "3"),
        ("2.5", "0.00", "2.50"),
        ("2.5", "0.##", "2.5"),
        ("7", "000", "007"),
        ("1200", "#,##0", "1,200"),
        ("-3", "#,##0_);[Red](#,##0)", "(3)"),
        ("5", '_(* #,##0_);_(* \\(#,##0\\);_(* "-"_);_(@_)', "5"),
        ("5", "[$€-407]0", "€5"),
        ("80.5", "0.00E+00", "8.05E+01"),
        ("7", '[>6]"–";0"+"', "–"),
        ("12", '0"-"0', "1-2"),
        ("4", "@", "4"),
    ],
)
def test_a_number_is_shown_by_its_format(number, code, shown):
    assert as_shown(Decimal(number), code) == shown


def changed(rows, formats=(), merged=()):
    book = opened(workbook(Army=rows))
    for cell, code in dict(formats).items():
        book.active[cell].number_format = code
    for cells in merged:
        book.active.merge_cells(cells)
    return saved(book)


def test_stats_are_as_shown_and_prices_and_years_are_their_numbers():
    rows = [
        ["Name", "Aim", "Move", "Rate", "Points", "Year", "Models"],
        ["Scouts", 1, 4, 0.5, 1200.5, 1941, 5],
    ]
    formats = {"B2": "+0", "C2": '0\\"', "D2": "# ?/?", "E2": '#,##0" gold"', "F2": "#,##0", "G2": '0" men"'}
    (unit,) = imported(changed(rows, formats), new_game()).units
    assert unit.models[0].profiles[0].stats == {"Aim": "+1", "Move": '4"', "Rate": "1/2"}
    assert (unit.cost, unit.in_service, unit.models[0].count) == (Decimal("1200.5"), 1941, 5)


def test_a_price_of_nothing_that_is_shown_as_a_dash_is_still_known():
    assert imported(changed([["Name", "Points"], ["Levy", 0]], {"B2": '0;-0;"-"'})).units[-1].cost == 0


def test_a_merged_cell_holds_for_every_row_and_column_that_it_covers():
    rows = [
        ["The fen army"],
        ["Faction", "Name", "Move", "Aim"],
        ["Foot"],
        ["Fenfolk", "Scouts", 6, 4],
        [None, "Spies", "*"],
    ]
    pack = imported(changed(rows, merged=["A1:D1", "A3:D3", "A4:A5", "C5:D5"]), new_game())
    assert [(unit.name, unit.factions) for unit in pack.units] == [
        ("Scouts", ["fenfolk"]),
        ("Spies", ["fenfolk"]),
    ]
    assert pack.units[1].models[0].profiles[0].stats == {"Move": "*", "Aim": "*"}


def test_a_name_merged_down_is_one_unit_with_all_its_weapons():
    rows = [["Name", "Points", "Weapons"], ["Scouts", 40, "Sling"], [None, None, "Bow"]]
    unit = imported(changed(rows, merged=["A2:A3", "B2:B3"])).units[-1]
    assert (unit.cost, [each.weapon for each in unit.models[0].weapons]) == (40, ["sling", "bow"])


def test_a_head_merged_across_is_one_column():
    rows = [["Name", None, "Weapons", None], ["Scouts", None, "Sling", "Bow"]]
    unit = imported(changed(rows, merged=["A1:B1", "C1:D1", "A2:B2"])).units[-1]
    assert (unit.name, [each.weapon for each in unit.models[0].weapons]) == ("Scouts", ["sling", "bow"])


def test_heads_may_take_two_rows():
    rows = [
        ["Name", "Front", "Rear", "Profile", None],
        [None, "Plate", "Plate", "Move", "Aim"],
        ["Cart", 3, 1, 6, 4],
    ]
    model = imported(changed(rows, merged=["A1:A2", "D1:E1"])).units[-1].models[0]
    assert [(row.row, row.stats) for row in model.profiles] == [
        ("", {"Move": "6", "Aim": "4"}),
        ("Front", {"Plate": "3"}),
        ("Rear", {"Plate": "1"}),
    ]


def test_too_many_merged_cells_are_refused():
    book = opened(workbook(Army=[["Name", *"x" * 150]]))
    book.active["A900"] = "Scouts"
    book.active.merged_cells.add("B1:XFD1048576")
    with pytest.raises(BadInputError, match="at most 100,000 merged cells"):
        planned(saved(book))


def test_a_coded_character_is_that_character():
    rows = [
        ["Name", "Weapons", "Notes"],
        ["Scouts_x000D_", "Sling_x000D_\nBow", "One_x000D_\nTwo_xD83D__xDE42_"],
    ]
    unit = imported(workbook(Army=rows)).units[-1]
    assert (unit.name, unit.text, len(unit.models[0].weapons)) == ("Scouts", "One\nTwo🙂", 2)
