"""The preview of a spreadsheet, and the downloads."""

import io

import pytest

from catalog.formats.packs.starter import starter_pack
from catalog.games.drafts import draft_as_pack
from tests.catalog.editor.conftest import Editor, Page, text_of
from tests.catalog.packs.orchard import orchard
from tests.factories import GameFactory


def preview(editor, data):
    return editor.client.post(editor.url("spreadsheet"), data)


def send(editor, response, changes=None):
    return Page(editor.client, response, editor.url("spreadsheet")).send(changes)


def test_a_changed_column_is_previewed_again_before_anything_is_written(editor):
    first = preview(editor, {"text": "Name,Nation,Worth\nScouts,Moles,20\n"})
    assert "read as units Name, Nation → Faction, Worth → left out" in text_of(first)
    second = send(editor, first, {"Worth": "is-points"})
    assert "Not imported yet" in text_of(second)
    assert "Points: 20" in text_of(second)
    assert editor.pack == orchard()
    assert send(editor, second).status_code == 302
    assert (editor.unit("scouts").cost, editor.unit("scouts").factions) == (20, ["moles"])


def test_a_sheet_is_given_another_kind(editor):
    first = preview(editor, {"text": "Name\nRake\n"})
    second = send(editor, first, {"This sheet is": "weapons", "again": "1"})
    assert "1 weapon added" in text_of(second)
    assert send(editor, second).url == editor.url("part", "weapons")
    assert (editor.pack.weapons[-1].name, editor.pack.units) == ("Rake", orchard().units)


def test_a_head_that_is_refused_can_be_told_what_it_is(editor):
    first = preview(editor, {"text": "Name,Pionts\nScouts,20\n"})
    assert (first.status_code, "is it “Points”?" in text_of(first)) == (400, True)
    send(editor, send(editor, first, {"Pionts": "is-points", "again": "1"}))
    assert editor.unit("scouts").cost == 20


def test_a_preview_of_one_game_is_not_accepted_into_another(editor):
    other = Editor(
        editor.client, GameFactory(owner=editor.game.owner, pack=orchard().model_copy(update={"id": "b"}))
    )
    assert send(other, preview(editor, {"text": "Name\nScouts\n"})).status_code == 200
    assert other.pack.units == orchard().units


def test_the_whole_game_is_downloaded_and_replaces_another_draft(editor):
    upload = io.BytesIO(editor.get("sheet", "game", "xlsx").content)
    upload.name = "orchard.xlsx"
    pack = starter_pack("shed", "Shed", factions=["Mice"])
    other = Editor(editor.client, GameFactory(owner=editor.game.owner, pack=pack))
    shown = preview(other, {"file": upload})
    assert "This file is the whole game, and replaces the draft." in text_of(shown)
    assert "Remove Mice" in text_of(shown)
    assert send(other, shown).url == other.url("game")
    assert draft_as_pack(other.game) == orchard().model_copy(update={"id": "shed"})


@pytest.mark.parametrize(
    ("kind", "status"), [("options", 200), ("stat-rows", 200), ("game", 404), ("owners", 404)]
)
def test_any_sheet_but_the_whole_game_is_a_csv_file(editor, kind, status):
    assert editor.get("sheet", kind, "csv").status_code == status
