"""Reading a PDF of 100 full pages in two columns. The target is 10 s, of which its text may take 5."""

import time

from catalog.formats.books.pdf import read_pdf
from tests.benchmarks.timing import medians
from tests.catalog.books.made_pdfs import book_pdf, long_book

PAGES = 100
ROUNDS = 3


def run():
    data = book_pdf(long_book(PAGES), columns=2, size=8, numbered=True)
    pages = read_pdf(data)
    assert len(pages) == PAGES
    words = sum(len(text.split()) for _, text in pages)
    report(f"a PDF of {PAGES} pages and {words:,} words, as text", lambda: read_pdf(data))


def report(name, work):
    start = time.process_time()
    (taken,) = medians(ROUNDS, work)
    print(f"{name}: {taken:.1f} s ({(time.process_time() - start) / ROUNDS:.1f} s of CPU)")
