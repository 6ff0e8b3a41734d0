import lxml.html
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from catalog.games import books
from catalog.games.drafts import draft_as_pack
from catalog.models import Book, Game
from tests.catalog.books.made_pdfs import scanned_pdf
from tests.catalog.editor.conftest import text_of
from tests.hosting.forms import Form

PAGES = """Otter <b>Carrier</b> & Co - 60 points
Faction: US Army
In Service: 1942
Asset: Support
Type\tSize\tMove\tClose Combat\tTarget\tSave\tKill
Otter\t2\t6"\t2xD6\t64\t5+\t7+
Unit: Otter with Harpoon

Weapon\tRange\tDamage
Harpoon\t12"\tD6
Net Gun\t6"\tD6
"""


def send(guest, game="copy world-at-war", text=PAGES, **more):
    return guest.post("/editor/book/", {"game": game, "text": text, "title": "River War", **more})


@pytest.fixture
def book(guest):
    assert send(guest).status_code == 302
    return Book.objects.get()


def added(book):
    pack = draft_as_pack(book.game)
    return [
        each.name
        for each in (*pack.units, *pack.weapons)
        if each.source == "River War" and getattr(each, "stats", True)
    ]


def accept(guest, book, number=0, **more):
    data = {"entry": book.entries.all()[number].pk, **more}
    return guest.post(book.get_absolute_url(), data, headers={"HX-Request": "true"})


def test_an_entry_stands_beside_its_lines_with_its_doubt_marked_and_nothing_is_added_yet(guest, book):
    html = lxml.html.fromstring(guest.get(book.get_absolute_url()).content.decode())
    assert html.xpath("//*[@class='printed']//mark/text()") == ["64"]
    assert html.xpath("//input[@name='doubt-0']/@value") == ["6+"]
    assert "<b>Carrier</b>" in html.find_class("printed")[0].text_content()
    assert "60 points · Support · US Army · From 1942" in html.find_class("as-read")[0].text_content()
    assert (book.game.copy_of.slug, added(book)) == ("world-at-war", [])


def test_one_tap_accepts_all_that_have_no_doubt(guest, book):
    Form(guest, book.get_absolute_url(), "no doubt (2)").send(guest)
    assert added(book) == ["Harpoon", "Net Gun"]
    assert "To check · 1 No doubt · 0 Accepted · 2" in text_of(guest.get(book.get_absolute_url()))


@pytest.mark.parametrize(("typed", "target"), [("6+", "6+"), (" 8+ ", "8+"), ("", None)])
def test_an_entry_is_accepted_once_with_the_authors_reading(guest, book, typed, target):
    for _ in range(2):
        assert "In the draft" in accept(guest, book, **{"doubt-0": typed}).content.decode()
    pack = draft_as_pack(book.game)
    assert len(pack.units) == 2
    assert pack.units[1].models[0].profiles[1].stats.get("Target") == target
    assert pack.readings[-1].we_use == (target or "Unknown")


def test_a_weapon_accepted_after_its_unit_gives_it_the_stats(guest, book):
    accept(guest, book)
    assert len(books.accepted_in(book, draft_as_pack(book.game))) == 1
    accept(guest, book, 1)
    assert [each.stats for each in draft_as_pack(book.game).weapons if each.name == "Harpoon"] == [
        {"Range": '12"', "Damage": "D6"}
    ]


def test_the_whole_book_is_taken_back_and_can_be_accepted_again(guest, book):
    before = draft_as_pack(book.game)
    for number in range(3):
        accept(guest, book, number)
    Form(guest, book.get_absolute_url(), "Take the whole book back").send(guest)
    assert draft_as_pack(book.game) == before == books.own_games.published_pack(book.game)
    accept(guest, book, 2)
    assert added(book) == ["Net Gun"]


def test_undo_puts_entries_back_among_those_that_wait(guest, book):
    accept(guest, book)
    Form(guest, book.get_absolute_url(), "Undo").send(guest)
    assert "To check · 1 No doubt · 2 Accepted · 0" in text_of(guest.get(book.get_absolute_url()))


def test_a_new_game_takes_the_books_costs_and_stats_and_can_be_published(guest):
    send(guest, "new", text="", uploads=[SimpleUploadedFile("war.txt", PAGES.encode("utf-16"))])
    book = Book.objects.get()
    for number in range(3):
        accept(guest, book, number)
    Form(guest, f"/editor/games/{book.game.handle}/publish/", "Publish").send(guest)
    pack = books.own_games.published_pack(Game.objects.get(pk=book.game_id))
    assert (pack.name, pack.has_years, pack.costs[0].name, pack.units[0].cost) == (
        "River War",
        True,
        "points",
        60,
    )


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"text": " "}, "Choose a file"),
        ({"text": "Only a story."}, "An entry needs a title"),
        ({"uploads": lambda: [SimpleUploadedFile("scan.pdf", scanned_pdf())]}, "scan.pdf: "),
        ({"game": "draft world-at-war"}, "Select a valid choice"),
    ],
)
def test_a_refusal_keeps_the_text_and_makes_no_game(guest, sent, cause):
    sent = {name: value() if callable(value) else value for name, value in sent.items()}
    response = send(guest, **sent)
    assert response.status_code == 400
    assert cause in text_of(response)
    assert sent.get("text", "Net Gun").strip() in text_of(response)
    assert not Game.objects.filter(owner=guest.player).exists()


def test_nobody_else_sees_or_changes_a_review(stranger, book):
    assert stranger.get(book.get_absolute_url()).status_code == accept(stranger, book).status_code == 404
    assert send(stranger, f"draft {book.game.handle}").status_code == 400
    send(stranger)
    own = Book.objects.first()
    assert stranger.post(own.get_absolute_url(), {"entry": book.entries.first().pk}).status_code == 404


def test_a_game_keeps_only_its_latest_reviews(guest, book, monkeypatch):
    monkeypatch.setattr(books, "KEPT_BOOKS", 2)
    for _ in range(2):
        send(guest, f"draft {book.game.handle}")
    assert book.game.books.count() == 2
    assert not Book.objects.filter(pk=book.pk).exists()
