import json

import pytest

from catalog.formats.packs.files import read_pack
from catalog.models import Game
from tests.catalog.books.made_pdfs import PAGE_BREAK, book_pdf, locked_pdf, scanned_pdf

ENTRY = """{} - 60 points
In Service: 1942
Asset: Support
Type\tSize\tMove\tClose Combat\tTarget\tSave\tKill
Otter\t2\t6"\t2xD6\t64\t5+\t7+
Unit: Otter with MG
Options: A radio may be added for +5 points.
"""


@pytest.fixture(autouse=True)
def pages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "river war.txt").write_text(ENTRY.format("Otter Carrier"), encoding="utf-8")


def test_a_pack_goes_to_standard_output_and_doubts_to_standard_error(program):
    games = Game.objects.count()
    done = program("extract", "--from", "world-at-war", "--faction", "US Army", "river war.txt")
    pack = read_pack(done.stdout.encode())
    assert (done.returncode, pack.id, [unit.cost for unit in pack.units]) == (
        0,
        "world-at-war-book",
        [None, 60],
    )
    assert done.stderr.splitlines() == [
        "river war.txt, line 5: doubt: Otter Carrier: Otter: Target “64” is read as 6+, "
        "since the other values there are scores.",
        "Read 1 unit, with 1 doubt. Skipped 0 lines of prose and headings.",
    ]
    assert Game.objects.count() == games


def test_a_new_game_as_json_imports_and_prices_a_list(program, tmp_path):
    assert program("extract", "-o", "pack.JSON", "river war.txt").returncode == 0
    assert json.loads((tmp_path / "pack.JSON").read_text(encoding="utf-8"))["id"] == "river-war"
    assert program("import", "pack.JSON").returncode == 0
    force = {
        "faction": "army",
        "type": "detachment",
        "picks": [{"entry": "otter-carrier", "picks": [{"entry": "radio"}]}],
    }
    (tmp_path / "list.json").write_text(
        json.dumps({"format": 1, "game": "river-war", "forces": [force]}), encoding="utf-8"
    )
    assert "65 points" in program("check", "list.json").stdout


def test_a_range_of_a_pdfs_pages(program, tmp_path):
    text = f"\n{PAGE_BREAK}\n".join(ENTRY.format(name) for name in ("Otter", "Beaver", "Mink"))
    (tmp_path / "book.pdf").write_bytes(book_pdf(text))
    done = program("extract", "--pages", "2-3", "book.pdf")
    assert [unit.name for unit in read_pack(done.stdout.encode()).units] == ["Beaver", "Mink"]
    assert "book.pdf, page 2: doubt" in done.stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [(scanned_pdf, "OCR"), (locked_pdf, "password"), (lambda: b"Just a story.\n", "An entry needs a title")],
)
def test_pages_that_cannot_be_read_are_refused_with_what_to_do(program, tmp_path, data, cause):
    (tmp_path / "book").write_bytes(data())
    done = program("extract", "-o", "pack.yaml", "book")
    assert done.returncode == 2
    assert cause in done.stderr
    assert "book: " in done.stderr
    assert not (tmp_path / "pack.yaml").exists()


def test_an_unknown_game_is_refused(program):
    done = program("extract", "--from", "nothing", "river war.txt")
    assert done.returncode == 2
    assert "world-at-war" in done.stderr
