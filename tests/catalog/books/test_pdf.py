"""Which pages of a PDF are read, and which files are refused."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from catalog.formats.bad_input import BadInputError
from catalog.formats.books.pdf import reading as pdf
from catalog.formats.books.pdf.reading import is_pdf, read_pdf
from tests.catalog.books.made_pdfs import PICTURE, drawn_pdf, locked_pdf, scanned_pdf, shown

NINE = drawn_pdf(*(shown(f"Leaf {number}", 50, 50) for number in range(1, 10)))


def refusal(data, pages=""):
    with pytest.raises(BadInputError) as caught:
        read_pdf(data, pages)
    return str(caught.value)


def test_a_pdf_is_known_by_its_content():
    assert is_pdf(NINE)
    assert is_pdf(b"\r\n\r\n" + NINE)
    assert read_pdf(b"\r\n\r\n" + NINE, "2") == [(2, "Leaf 2")]
    assert not is_pdf(b"")
    assert not is_pdf(b"Copied from a %PDF-1.4 file")


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("", range(1, 10)),
        (" All ", range(1, 10)),
        ("2-4, 7", [2, 3, 4, 7]),
        ("7,2 – 3;3,", [2, 3, 7]),
        ("pp. 2 to 3 and p5.", [2, 3, 5]),
        ("Pages 1 4\xa06", [1, 4, 6]),
        ("8-", [8, 9]),
        ("-2", [1, 2]),
        ("8-, 2", [2, 8, 9]),
        ("2, 8-9, -1", [1, 2, 8, 9]),
        ("3..4", [3, 4]),
    ],
)
def test_a_range_is_read_as_people_type_it(typed, numbers):
    assert read_pdf(NINE, typed) == [(number, f"Leaf {number}") for number in numbers]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("iv", "“iv” is not a page or a range of pages. Write them as in 12-40, 55"),
        ("1-2-3", "“1-2-3” is not a page"),
        ("-", "“-” is not a page"),
        ("1.5", "“1.5” is not a page"),
        ("9" * 5000, "is not a page"),
        ("0", "there is no page 0. Choose from 1 to 9"),
        ("8-12", "there is no page 12. Choose from 1 to 9"),
        ("5-3", "the range 5-3 runs backwards"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_range_is_refused(typed, says):
    assert says in refusal(NINE, typed)


def test_a_scan_is_refused_even_with_a_shops_stamp():
    stamped = drawn_pdf(PICTURE + shown("Order 1234, not for resale", 50, 820))
    for scan in (scanned_pdf(2), stamped):
        assert "this PDF has no text to read, as in a scan. Run it through a text recognition" in refusal(
            scan
        )


def test_a_picture_among_pages_of_text_is_an_empty_page():
    book = drawn_pdf(PICTURE, shown("Ferry Guard", 50, 50))
    assert read_pdf(book) == [(1, ""), (2, "Ferry Guard")]
    assert "the chosen pages have no text" in refusal(book, "1")


def test_text_in_a_font_that_names_no_letters_is_refused():
    assert "fonts do not say which letters" in refusal(
        drawn_pdf(shown("\x01\x03\x04\x05 \x06\x07\x0e", 50, 50))
    )


def test_a_locked_pdf_is_refused():
    assert "this PDF is locked. Open it with its password" in refusal(locked_pdf())


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7\n", NINE[:200]], ids=len)
def test_a_damaged_pdf_is_refused(data):
    refusal(locked_pdf())  # PDFium remembers its last error.
    assert "this PDF is damaged, and cannot be opened. Download or save" in refusal(data)


def test_a_pdf_of_no_pages_is_not_taken_for_a_locked_one():
    refusal(locked_pdf())
    assert "damaged" in refusal(drawn_pdf())


def test_a_damaged_page_is_named_and_the_others_can_be_read():
    damaged = NINE.replace(b"[4 0 R 6 0 R", b"[4 0 R 0 0 R")
    assert refusal(damaged).startswith("page 2: this page is damaged.")
    assert read_pdf(damaged, "1") == [(1, "Leaf 1")]


def test_a_longer_book_is_read_by_ranges():
    book = drawn_pdf(*[shown("Leaf", 50, 50)] * (pdf.MOST_PAGES + 1))
    assert "at most 500 pages can be read at once, and this PDF has 501. Choose a range" in refusal(book)
    assert len(read_pdf(book, "2-")) == 500


@pytest.mark.parametrize(
    ("limit", "most", "says"),
    [
        ("MOST_BYTES", 1024, "a PDF may be at most 1 KB. Save the pages that you need"),
        ("MOST_CHARACTERS_ON_A_PAGE", 5, "page 1: a page may have at most 5 characters"),
        (
            "MOST_CHARACTERS",
            12,
            "at most 12 characters can be read at once. Choose a range that ends before page 3",
        ),
    ],
)
def test_too_much_is_refused(monkeypatch, limit, most, says):
    monkeypatch.setattr(pdf, limit, most)
    assert says in refusal(NINE)


def test_threads_read_at_the_same_time():
    with ThreadPoolExecutor(2) as threads:
        results = list(threads.map(read_pdf, [NINE] * 8))
    assert results == [read_pdf(NINE)] * 8
