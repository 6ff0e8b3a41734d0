"""The text that a PDF's page gives: its order, cells, headings and gaps."""

import math
import random

import pytest

from catalog.formats.books.pdf.reading import read_pdf
from tests.catalog.books.made_pdfs import (
    COLUMN_BREAK,
    PICTURE,
    book_pdf,
    drawn_pdf,
    long_book,
    shown,
    typeset,
)

GUARD = """## Ferry Guard
Type: Infantry
Composition: 1 Warden and 4 Guards
Equipment: Carbines and Boat Hooks

\tMove\tAim\tSave\tTraits
Warden\t5"\t3+\t5+\tLeader
Guard\t5"\t4+\t\t

Options:
- Add up to 5 Guards for +10 points each.
- One Guard may take a flag for +3 points."""
RIDERS = GUARD.replace("Ferry", "Marsh").replace("Guard", "Rider").replace("4+", "2+")
LEFT = [f"The left bank was held for {days} days by the guard" for days in range(2, 8)]
RIGHT = [f"On the right bank stood {men} men and a gun" for men in range(12, 18)]
WEAPONS = [
    ["Weapon", "Range", "Shots", "Damage", "Traits"],
    ["Carbine", '18"', "2", "D6", "Auto"],
    ["Boat Hook", "", "", "D3", "Reach"],
    ["", '6"', "1", "D3", ""],
]
WEAPON_LINES = ["\t".join(row) for row in WEAPONS]
ACROSS = f"#table(columns: (1fr,) * 5, {', '.join(f'[#`{cell}`.text]' for row in WEAPONS for cell in row)})\n"


def text_of(data):
    ((_, text),) = read_pdf(data)
    return text


def lines_of(data):
    return [line for line in text_of(data).split("\n") if line]


def two_columns(left=LEFT, right=RIGHT):
    return "#grid(columns: (1fr, 1fr), gutter: 12pt, [{}], [{}])\n".format(
        " \\ ".join(left), " \\ ".join(right)
    )


def column(lines, x, top=100, **how):
    return [shown(line, x, top + 12 * at, **how) for at, line in enumerate(lines)]


def cells(rows, top, xs=(50, 170, 250, 340, 450), pitch=12):
    return [
        shown(cell, x, top + pitch * at)
        for at, row in enumerate(rows)
        for x, cell in zip(xs, row, strict=False)
        if cell
    ]


def test_one_column_comes_back_as_it_was_written():
    page = f"# River Army\n\n{GUARD}\n\n{RIDERS}"
    assert lines_of(book_pdf(page)) == [line for line in page.split("\n") if line]
    assert text_of(book_pdf(f"{GUARD}\n\n{RIDERS}")) == f"{GUARD}\n\n{RIDERS}"


def test_two_columns_with_their_tables_level_come_one_after_the_other():
    book = book_pdf(f"{GUARD}\n{COLUMN_BREAK}\n{RIDERS}", columns=2, numbered=True)
    assert text_of(book) == f"{GUARD}\n\n{RIDERS}\n\n1"


def test_full_pages_lose_no_word_and_keep_their_order():
    text = long_book(2)
    pages = read_pdf(book_pdf(text, columns=2, size=8))
    assert " ".join(page for _, page in pages).split() == [word for word in text.split() if word[0] != "<"]


def test_three_columns():
    middle = [f"A ford lay {miles} miles off" for miles in range(2, 8)]
    left, right = ([line[:25].strip() for line in side] for side in (LEFT, RIGHT))
    page = column(left, 40) + column(middle, 220) + column(right, 400)
    assert lines_of(drawn_pdf("".join(page))) == left + middle + right


def test_headings_and_tables_across_the_page_stand_between_its_columns():
    title = "#align(center, text(20pt)[River Army])\n"
    source = f"{title}{two_columns()}== Weapons\n{ACROSS}{two_columns(RIGHT, LEFT)}"
    assert lines_of(typeset(source)) == [
        "# River Army",
        *LEFT,
        *RIGHT,
        "## Weapons",
        *WEAPON_LINES,
        *RIGHT,
        *LEFT,
    ]


def test_running_heads_and_page_numbers_stay_out_of_the_columns():
    furniture = [shown("River Army", 490, 40), shown("41", 50, 810)]
    body = column(LEFT, 50) + column(RIGHT, 305)
    for page in (furniture + body, body + furniture):
        assert lines_of(drawn_pdf("".join(page))) == ["River Army", *LEFT, *RIGHT, "41"]


@pytest.mark.parametrize("line_by_line", [False, True])
def test_a_columns_last_line_after_a_gap_is_no_running_foot(line_by_line):
    left, right = column(LEFT, 50), column(RIGHT, 305)
    left[-1] = shown(LEFT[-1], 50, 160, size=7)
    last = shown("Options:", 50, 186)
    across = [each for pair in zip(left, right, strict=True) for each in pair]
    page = [*across, last] if line_by_line else [*left, last, *right]
    assert lines_of(drawn_pdf("".join(page))) == [*LEFT, "Options:", *RIGHT]


@pytest.mark.parametrize("count", [1, 2, 6])
def test_a_short_right_column_comes_last(count):
    assert lines_of(typeset(two_columns(right=RIGHT[:count]))) == LEFT + RIGHT[:count]


@pytest.mark.parametrize("order", ["right first", "line by line", "shuffled"])
def test_columns_are_found_in_whatever_order_they_are_drawn(order):
    left, right = column(LEFT, 50), column(RIGHT, 305)
    body = (
        right + left
        if order == "right first"
        else [s for pair in zip(left, right, strict=True) for s in pair]
    )
    page = [*body, shown("Weapons", 50, 200, size=13), *cells(WEAPONS, 220)]
    if order == "shuffled":
        random.Random(1).shuffle(page)
    assert lines_of(drawn_pdf("".join(page))) == [*LEFT, *RIGHT, "## Weapons", *WEAPON_LINES]


@pytest.mark.parametrize(
    "rows",
    [
        WEAPONS,
        [
            [f"May take a boat hook of {feet} feet", "", "", f"+{feet} points per model"]
            for feet in range(4, 9)
        ],
        [[f"Rule {letter}", "", "The unit may cross any river at will"] for letter in "ABCDE"],
    ],
    ids=["weapons", "prices", "labels"],
)
def test_a_table_alone_on_a_page_is_not_taken_for_columns(rows):
    lines = lines_of(drawn_pdf("".join(cells(rows, 100))))
    assert [line.split() for line in lines] == [" ".join(row).split() for row in rows]


def test_a_table_that_is_drawn_column_by_column_keeps_its_rows():
    page = sorted(cells(WEAPONS, 100), key=lambda command: float(command.split(" Tm")[0].split()[-2]))
    assert lines_of(drawn_pdf("".join(page))) == WEAPON_LINES


@pytest.mark.parametrize("align", ["left", "center", "right", "center + horizon"])
def test_a_wrapped_cell_is_whole(align):
    source = f"""#table(columns: (70pt, 40pt, 55pt, 130pt, 40pt), align: {align},
        [Type], [Size], [Close Combat], [Traits], [Save],
        [Heron Scout Strider], [3], [2xD10], [Lumbering, Long Legs, Open Topped, Amphibious], [4+],
        [Egret], [], [D6], [Quick], [5+])"""
    assert lines_of(typeset(source)) == [
        "Type\tSize\tClose Combat\tTraits\tSave",
        "Heron Scout Strider\t3\t2xD10\tLumbering, Long Legs, Open Topped, Amphibious\t4+",
        "Egret\t\tD6\tQuick\t5+",
    ]


def test_heads_that_all_but_touch_are_told_apart_by_their_figures():
    source = """#table(columns: 4, inset: (x: 2pt, y: 4pt), align: center,
        [Size], [Facing], [Target], [Save], [3], [Aft], [7+], [4+])"""
    assert lines_of(typeset(source)) == ["Size\tFacing\tTarget\tSave", "3\tAft\t7+\t4+"]


def test_a_heading_with_spread_letters_is_words():
    assert text_of(typeset("#text(tracking: 0.2em)[WEAPON LIST] \\ M S T W A")) == "WEAPON LIST\nM S T W A"


def test_a_table_across_columns_that_are_drawn_through_it():
    """As a recognition program gives it: each half of the table is in its column."""
    rows = [
        ["Weapon", "Range", "Damage", "Traits"],
        *[["Hook", '2"', f"{dice}D6", "Reach"] for dice in (1, 2, 3)],
    ]
    left = [*column(LEFT, 50), *cells([row[:2] for row in rows], 200, (50, 200)), *column(LEFT, 50, 280)]
    right = [
        *column(RIGHT, 305),
        *cells([row[2:] for row in rows], 200, (340, 450)),
        *column(RIGHT, 305, 280),
    ]
    assert lines_of(drawn_pdf("".join(left + right))) == [*LEFT, *RIGHT, *map("\t".join, rows), *LEFT, *RIGHT]


def test_facings_in_one_row_of_a_table_stay_apart():
    source = "#table(columns: 3, [Type], [Facing], [Save], [Heron], [Front \\ Rear], [4+ \\ 5+])"
    assert lines_of(typeset(source)) == ["Type\tFacing\tSave", "Heron\tFront\t4+", "\tRear\t5+"]


def test_two_tables_in_a_row_each_have_their_own_columns():
    stats = [["M", "A", "W"], ["4", "2", "1"]]
    page = cells(stats, 100, xs=(50, 70, 90)) + cells(WEAPONS, 124)
    assert lines_of(drawn_pdf("".join(page))) == ["M\tA\tW", "4\t2\t1", *WEAPON_LINES]


def test_bullets_leaders_and_stretched_spaces_make_no_cells():
    source = """#set list(body-indent: 1.5em)
- May take a flag #box(width: 1fr, repeat[.]) 5 points

#block(width: 150pt)[They held the long bridge #linebreak(justify: true) all winter.]"""
    assert lines_of(typeset(source)) == [
        "• May take a flag .... 5 points",
        "They held the long bridge",
        "all winter.",
    ]


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["The whole sec-", "tion may swim"], "The whole section may swim"),
        (["An anti-", "tank gun"], "An anti-tank gun"),
        (["A co-", "axial gun, or a co-axial hook"], "A co-axial gun, or a co-axial hook"),
        (["A hull-", "mounted gun, mounted on a hull"], "A hull-mounted gun, mounted on a hull"),
        (["The Mark-", "IV and GEW-", "43"], "The Mark-IV and GEW-43"),
        (["AMPHIB-", "IOUS"], "AMPHIBIOUS"),
        (["Save: -", "and so on"], "Save: -\nand so on"),
    ],
)
def test_a_word_that_a_line_end_parts_is_joined(lines, text):
    assert text_of(drawn_pdf("".join(column(lines, 50)))) == text


def test_typeset_hyphens_ligatures_and_rare_characters():
    words = "Officers of amphibious reconnaissance shuffle off fifty 1½ 𝔸 Übung requisitioned ferries"
    text = text_of(
        typeset(f"#set par(justify: true)\n#block(width: 70pt)[{words}] 2#super[nd] _Staff_ *Car*:")
    )
    assert text.split() == [*words.split(), "2nd", "Staff", "Car:"]


@pytest.mark.parametrize("stated", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", ["1 0 0 1 0 0", "0 1 -1 0 842 0", "-1 0 0 -1 595 842", "0 -1 1 0 0 595"])
def test_a_turned_page_reads_as_an_upright_one(stated, turn):
    page = "".join([f"{turn} cm\n", *column(LEFT, 50), *column(RIGHT, 305), *cells(WEAPONS, 220)])
    size = "842 595" if turn.startswith("0") else "595 842"
    book = drawn_pdf(page, page_keys=f"/MediaBox [0 0 {size}] /Rotate {stated}")
    assert lines_of(book) == LEFT + RIGHT + WEAPON_LINES


@pytest.mark.parametrize("degrees", [-2, 0.7, 3])
@pytest.mark.parametrize("words_are_turned", [True, False])
def test_a_skewed_scans_invisible_words_are_read(degrees, words_are_turned):
    chance, page = random.Random(2), [PICTURE]
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    spots = [
        (word, x + 26 * place, 100 + 12 * at)
        for x in (60, 310)
        for at in range(8)
        for place, word in enumerate(f"{word}{(at + x) % 9}" for word in ["ban", "han", "nab", "pan"] * 2)
    ]
    table = [
        (cell, 60 + 100 * place, 220 + 12 * at)
        for at, row in enumerate(WEAPONS)
        for place, cell in enumerate(row)
    ]
    for word, x, y in spots + table:
        turned = (x * cos + y * sin, y * cos - x * sin + chance.uniform(-0.6, 0.6))
        page.append(shown(word, *turned, turn=degrees * words_are_turned, invisible=True))
    prose = [" ".join(word for word, _, _ in spots[at : at + 8]) for at in range(0, len(spots), 8)]
    assert lines_of(drawn_pdf("".join(page))) == prose + WEAPON_LINES


@pytest.mark.parametrize("aside", [0, 0.3, 1])
def test_what_is_drawn_twice_to_look_bold_is_read_once(aside):
    def page(x):
        return (
            column(LEFT, x)
            + column(RIGHT, 255 + x)
            + cells([["Bull", "1100", "11"]], 220, xs=(x, x + 80, x + 160))
        )

    expected = [*LEFT, *RIGHT, "Bull\t1100\t11"]
    assert lines_of(drawn_pdf("".join(page(50) + page(50 + aside)))) == expected
    in_pairs = [each for pair in zip(page(50), page(50 + aside), strict=True) for each in pair]
    assert lines_of(drawn_pdf("".join(in_pairs))) == expected


@pytest.mark.parametrize("aside", [30, 90])
def test_letters_that_are_each_drawn_twice_are_read_once(aside):
    widths = {"B": 667, "u": 556, "l": 222, "1": 556, "0": 556}
    doubled = [
        " ".join(f"({letter}) {widths[letter] - aside} ({letter}) {aside}" for letter in word)
        for word in ("Bull", "1100")
    ]
    assert text_of(drawn_pdf(f"BT /F 10 Tf 50 700 Td [{' ( ) '.join(doubled)}] TJ ET")) == "Bull 1100"


def test_a_margins_tab_comes_last_and_watermarks_and_cropped_text_are_left_out():
    others = [
        shown("INFANTRY", 20, 160, 20, turn=90),
        shown("SAMPLE", 80, 200, 60, turn=45),
        shown("a.indd", 50, 835),
    ]
    book = drawn_pdf(
        "".join(others + column(LEFT, 50)), page_keys="/MediaBox [0 0 595 842] /CropBox [0 20 595 842]"
    )
    assert lines_of(book) == [*LEFT, "INFANTRY"]


def test_prose_is_no_heading_beside_a_tables_small_print():
    page = column(LEFT, 50) + column(RIGHT * 2, 50, top=200, size=7)
    assert lines_of(drawn_pdf("".join(page))) == LEFT + RIGHT * 2
