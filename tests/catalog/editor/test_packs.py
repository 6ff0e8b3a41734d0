from decimal import Decimal

import pytest
from django.urls import reverse

from catalog.formats.packs import schema as s
from catalog.formats.packs.files import read_pack, write_pack
from catalog.formats.packs.mistakes import find_mistakes
from catalog.games.drafts import draft_as_pack, store_draft
from catalog.games.rulebooks import pack_of
from tests.catalog.editor.conftest import Page, text_of
from tests.catalog.packs.orchard import ORCHARD, orchard
from tests.hosting.forms import Form, shown

IMPORT = reverse("editor:import")
DEARER = ORCHARD.decode().replace("cost: 30", "cost: 31")


def test_an_exported_pack_imports_as_the_same_game_for_another_player_and_is_not_published(editor, stranger):
    exported = editor.get("export").content
    assert read_pack(exported) == read_pack(editor.get("export-draft").content) == orchard()
    stranger.post(IMPORT, {"text": exported.decode()})
    game = stranger.player.games.get()
    assert draft_as_pack(game).content_hash() == editor.game.current.content_hash
    assert not game.revisions.exists()


def test_importing_ones_own_draft_asks_and_publishes_nothing(editor):
    editor.save("edit", "units", "sprayer", changes={"Cost in points": "31"})
    asked = editor.client.post(IMPORT, {"text": editor.get("export-draft").text})
    assert "nothing to replace" in text_of(asked)
    assert editor.game.revisions.count() == editor.client.player.games.count() == 1


@pytest.mark.parametrize(
    ("button", "drafts"),
    [
        ("Replace this draft", [("Orchard War", 31)]),
        ("Make a new game", [("Orchard War", 30), ("Orchard War (imported)", 31)]),
    ],
)
def test_importing_over_a_game_shows_what_would_change_and_asks(editor, button, drafts):
    asked = editor.client.post(IMPORT, {"text": DEARER})
    assert "cost: 30 → 31" in text_of(asked)
    assert editor.pack == orchard()
    Form(editor.client, IMPORT, button, response=asked).send(editor.client)
    games = editor.client.player.games.all()
    assert [(pack.name, pack.units[2].cost) for pack in map(draft_as_pack, games)] == drafts
    assert [pack_of(revision) for game in games for revision in game.revisions.all()] == [orchard()]


def test_a_replacement_never_sweeps_away_an_unseen_edit_and_can_be_undone(editor):
    asked = editor.client.post(IMPORT, {"text": DEARER})
    editor.save("edit", "units", "sprayer", changes={"Cost in points": "35"})
    again = Page(editor.client, asked, IMPORT).send()
    assert (again.status_code, editor.unit("sprayer").cost) == (409, 35)
    assert "cost: 35 → 31" in text_of(again)
    Page(editor.client, again, IMPORT).send()
    Form(editor.client, editor.url("game"), "Undo: Imported").send(editor.client)
    assert editor.unit("sprayer").cost == 35


def test_the_copy_of_a_draft_with_mistakes_of_every_sort_imports_as_that_draft(editor):
    pack = orchard()
    squad, barrow, sprayer = pack.units
    squad.models[0].weapons[0].weapon = None
    squad.options[0].weapons[0].replaces = "pips"
    squad.options[1].requires = [squad.options[1].id]
    squad.most_models, barrow.models[0].until = 1, 1800
    sprayer.other_costs["gold"] = Decimal(1)
    sprayer.models[0].profiles[0].stats["Luck"] = "1"
    pack.weapons[0].table = "hull"
    pack.special_orders[0].detachment_types, pack.special_orders[0].id = [], "squad"
    pack.limits = [s.Limit(categories=["gone"], least=Decimal(2), most=Decimal(1)), s.Limit()]
    pack.detachment_types = []
    store_draft(editor.game, pack)
    copy, count = editor.get("export-draft").text, len(find_mistakes(pack))
    editor.save("delete-game")
    said = shown(editor.client, editor.client.post(IMPORT, {"text": copy}))
    assert count > 12
    assert f"not published. It has {count} mistakes" in said
    assert draft_as_pack(editor.client.player.games.get()) == pack


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda pack: pack.units.append(pack.units[0]), "Two units have the id “squad”"),
        (lambda pack: pack.costs.append(pack.costs[0]), "Two costs"),
        (lambda pack: pack.units[0].options.append(pack.units[0].options[0]), "Two options"),
        (lambda pack: pack.units[0].rules.append("nowhere"), "names “nowhere”"),
        (lambda pack: setattr(pack.units[0].options[0], "model", "barrow"), "names “barrow”"),
        (lambda pack: setattr(pack.limits[1], "per", Decimal(0)), "above zero"),
    ],
)
def test_a_mistake_that_no_draft_can_hold_is_refused_at_its_line(guest, spoil, cause):
    spoil(pack := orchard())
    said = text_of(guest.post(IMPORT, {"text": write_pack(pack)}))
    assert cause in said
    assert "The pasted text, line " in said or "The pasted text: line " in said
    assert not guest.player.games.exists()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({}, "Choose a file"),
        ({"previewed": "x"}, "Choose a file"),
        ({"text": "format: 1\nid: [a]"}, "line 2"),
    ],
)
def test_a_pack_that_cannot_be_read_says_why(guest, data, cause):
    assert cause in text_of(guest.post(reverse("editor:import"), data))
