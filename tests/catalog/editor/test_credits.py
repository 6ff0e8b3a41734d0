"""Who is named as the source of each entry in a copy, and who sees a draft's words."""

import pytest
from django.urls import reverse

from catalog.formats.packs.references import walk
from catalog.games import own_games
from catalog.games.credits import BY_THE_AUTHOR
from catalog.games.rulebooks import pack_of
from catalog.games.spreadsheets import import_spreadsheets
from catalog.models import Game
from tests.catalog.editor.conftest import Editor, text_of
from tests.catalog.packs.orchard import army, orchard
from tests.factories import ArmyListFactory, GameFactory

BOOK = orchard().source


@pytest.fixture
def copy(guest):
    return Editor(
        guest, own_games.copy_game(GameFactory(pack=orchard(), visibility="listed"), guest.player.pk)
    )


def the_authors(pack):
    own = [item for _, item in walk(pack) if getattr(item, "source", "") == BY_THE_AUTHOR]
    return [getattr(item, "name", type(item).__name__) for item in own]


@pytest.mark.slow
def test_what_an_author_adds_to_a_copy_is_not_credited_to_the_originals_book(copy):
    copy.save("add", "units", changes={"Name": "Scouts", "Weapon 1": "Catapult"})
    copy.save("add", "options", "squad", changes={"Name": "Drum"})
    copy.save("add", "limits", changes={"units": "squad", "At most": "7"})
    copy.save("add", "rules", changes={"Name": "Sly", "Source": "My notes"})
    copy.save("edit", "units", "sprayer", changes={"Cost in points": "31"})
    copy.client.post(copy.url("duplicate", "barrow"))
    assert the_authors(copy.pack) == ["Catapult", "Drum", "Barrow (copy)", "Scouts", "Limit"]
    copy.save("publish")
    for unit, is_the_books in (("scouts", False), ("sprayer", True)):
        page = copy.client.get(reverse("catalog:unit", args=[copy.game.handle, unit]))
        assert (BOOK in text_of(page)) == is_the_books


def test_an_author_may_say_that_an_entry_is_from_the_book_after_all(copy):
    copy.save("add", "units", changes={"Name": "Scouts"})
    copy.save("edit", "units", "scouts", changes={"Source": ""})
    assert the_authors(copy.pack) == []


def test_a_new_main_source_is_for_the_authors_entries_and_not_the_originals(copy):
    copy.save("about", changes={"Main source": "My book"})
    copy.save("add", "units", changes={"Name": "Scouts"})
    assert [unit.source for unit in copy.pack.units] == [BOOK, BOOK, BOOK, ""]
    copy.save("discard")
    assert copy.pack.units == orchard().units


def test_a_spreadsheet_into_a_copy_is_the_authors_too(site):
    game, _ = import_spreadsheets([("units.csv", b"Name,Points\nScouts,20\n")], "club", "world-at-war")
    assert the_authors(pack_of(game.current)) == ["Scouts"]


def test_a_drafts_words_show_to_nobody_else_until_they_are_published(editor, stranger):
    Game.objects.filter(pk=editor.game.pk).update(visibility="listed")
    theirs = ArmyListFactory(owner=stranger.player, army=army("squad")).get_absolute_url()
    fields = ["name", "summary", "source", "force_word", "type_word", "covers", "lacks"]
    editor.save("about", changes=dict.fromkeys(fields, "Hushhush"))
    editor.save("edit", "units", "squad", changes={"Name": "Hushhush"})
    editor.client.post(editor.url("try"))
    handle = editor.game.handle
    pages = [
        "/",
        "/lists/",
        "/editor/",
        theirs,
        f"{theirs}sheet.txt",
        editor.url("copy"),
        editor.url("export"),
    ]
    pages += [reverse(name, args=[handle]) for name in ("catalog:game", "catalog:about", "lists:new")]
    pages += [reverse("lists:choose-game"), reverse("catalog:search") + "?q=hush"]

    def telling():
        responses = {page: stranger.get(page) for page in pages}
        assert {response.status_code for response in responses.values()} == {200}
        return {page for page, response in responses.items() if "Hushhush" in response.text}

    assert telling() == set()
    assert "Hushhush" in text_of(editor.client.get("/editor/"))
    editor.save("publish")
    assert telling() >= set(pages) - {theirs, f"{theirs}sheet.txt"}


def test_staff_with_the_link_do_not_see_a_game_that_was_never_published(guest, admin_client):
    game = own_games.start_game(guest.player.pk, orchard())
    Game.objects.filter(pk=game.pk).update(visibility="link")
    assert admin_client.get(reverse("editor:sharing", args=[game.handle])).status_code == 404
