"""Reading a PDF of 100 full pages in two columns. The target is 10 s."""

import time

from catalog.formats.books.packs import blank_game, with_entries
from catalog.formats.books.pdf.reading import read_pdf
from catalog.formats.books.reading import lines_of_text, read_book
from tests.benchmarks.timing import medians
from tests.catalog.books.made_pdfs import book_pdf, long_book

PAGES = 100
ROUNDS = 3


def run():
    data = book_pdf(long_book(PAGES), columns=2, size=8, numbered=True)
    pages, game = read_pdf(data), blank_game("book", "Book")
    assert len(pages) == PAGES
    words = sum(len(text.split()) for _, text in pages)
    entries = read_book(lines_of_text(pages), game).entries
    assert len(entries) == 12 * PAGES
    report(f"a PDF of {PAGES} pages and {words:,} words, as text", lambda: read_pdf(data))
    report(f"that text, as {len(entries):,} entries", lambda: read_book(lines_of_text(pages), game))
    report("those entries, as a pack", lambda: with_entries(game, entries))


def report(name, work):
    start = time.process_time()
    (taken,) = medians(ROUNDS, work)
    print(f"{name}: {taken:.1f} s ({(time.process_time() - start) / ROUNDS:.1f} s of CPU)")
