from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps

from armybuilder.accounts import belongings
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import files
from catalog.formats.packs import schema as s
from catalog.formats.packs.references import uses_of
from catalog.games import history, own_games
from catalog.games.drafts import store_draft
from catalog.models import DraftStep, Game
from tests.catalog.editor.conftest import text_of
from tests.catalog.packs.orchard import army, orchard
from tests.catalog.packs.test_changes import with_everything
from tests.factories import ArmyListFactory
from tests.games import packs
from tests.hosting.forms import Form, shown


def press(editor, label, page=None):
    return shown(editor.client, Form(editor.client, page or editor.url("game"), label).send(editor.client))


def set_cost(editor, cost):
    editor.save("edit", "units", "sprayer", changes={"Cost in points": str(cost)})


def add_faction(editor, name, batch=""):
    pack = editor.pack
    pack.factions.append(s.Faction(id=name, name=name))
    with own_games.editing(editor.game, f"Up to {name}", batch):
        store_draft(editor.game, pack)


def import_another_game(editor):
    with own_games.editing(editor.game):
        store_draft(editor.game, packs()["ae-wwii"])


def first_key(editor, part):
    return str(getattr(editor.game, part).first().pk)


def deletable(pack, part):
    items = enumerate(getattr(pack, part))
    return next(item.id for n, item in items if not any(use.holds for use in uses_of(pack, (part, n))))


EDITS = {
    "a unit with a new weapon and type": lambda e: e.save(
        "add", "units", changes={"Name": "Scouts", "Weapon 1": "Sling", "new_type": "Spies"}
    ),
    "a unit's stats": lambda e: e.save("edit", "units", "sprayer", changes={"Aim": "2+"}),
    "an option": lambda e: e.save("edit", "options", "squad.flag", changes={"Name": "Banner"}),
    "a weapon": lambda e: e.save("edit", "weapons", e.pack.weapons[0].id, changes={"Range": "99"}),
    "a cost's name": lambda e: e.save("edit", "costs", first_key(e, "costs"), changes={"Name": "gold"}),
    "a limit": lambda e: e.save("add", "limits", changes={"units": "squad", "At most": "7"}),
    "the game's name": lambda e: e.save("about", changes={"Name": "Other", "Summary": "New"}),
    "a deleted weapon": lambda e: e.save("delete", "weapons", deletable(e.pack, "weapons")),
    "a deleted rule": lambda e: e.save("delete", "rules", "brave"),
    "a deleted unit": lambda e: e.save("delete", "units", deletable(e.pack, "units")),
    "a deleted limit": lambda e: e.save("delete", "limits", first_key(e, "limits")),
    "a copy": lambda e: e.client.post(e.url("duplicate", "squad")),
    "a move": lambda e: e.client.post(e.url("move", "units", "sprayer"), {"step": "up"}),
    "a whole import": import_another_game,
}


QUICK = ("a unit with a new weapon and type", "a deleted weapon", "a whole import")


@pytest.mark.parametrize(
    "edit", [pytest.param(x, marks=() if x in QUICK else pytest.mark.slow) for x in EDITS]
)
def test_an_edit_is_one_step_that_is_undone_and_redone_whole(editor, edit):
    EDITS[edit](editor)
    edited, step = editor.pack, {"step": editor.game.steps.get().pk}
    assert edited != orchard()
    for route, pack in (("undo", orchard()), ("redo", edited), ("undo", orchard())):
        editor.client.post(editor.url(route), step)
        assert editor.pack == pack
        assert 0 < len(pack.frozen()) - Game.objects.get(pk=editor.game.pk).draft_size < 500


def test_a_save_that_changes_nothing_or_is_refused_is_no_step(editor):
    editor.save("edit", "factions", "moles")
    assert editor.open("edit", "units", "sprayer").send({"Name": ""}).status_code == 400
    assert not editor.game.steps.exists()


def test_undo_takes_back_only_the_step_that_its_page_named(editor):
    set_cost(editor, 31)
    other_tab = Form(editor.client, editor.url("game"), "Undo: Changed Sprayer")
    set_cost(editor, 32)
    assert "the draft has changed" in shown(editor.client, other_tab.send(editor.client))
    assert editor.unit("sprayer").cost == 32
    form = Form(editor.client, editor.url("game"), "Undo")
    del form.fields["form-key"]
    assert "Undone: Changed Sprayer" in shown(editor.client, form.send(editor.client))
    assert "has already been undone" in shown(editor.client, form.send(editor.client))
    assert editor.unit("sprayer").cost == 31


@pytest.mark.slow
@pytest.mark.parametrize("step", ["", "x", "-1", "9" * 40, "²"])
def test_a_step_that_is_not_there_undoes_nothing(editor, step):
    set_cost(editor, 31)
    assert "Nothing was undone" in shown(
        editor.client, editor.client.post(editor.url("undo"), {"step": step})
    )


def test_undo_stays_on_its_page_unless_that_has_gone(editor):
    page = editor.save("add", "units", changes={"Name": "Scouts"}).url
    set_cost(editor, 31)
    assert Form(editor.client, page, "Undo").send(editor.client).url == page
    assert Form(editor.client, page, "Undo").send(editor.client).url == editor.url("part", "units")
    away = Form(editor.client, editor.url("game"), "Redo", next="//example.com/")
    assert away.send(editor.client).url == editor.url("game")


def test_the_history_goes_back_and_forth_several_steps_but_only_those_it_showed(editor):
    for name in ("ants", "bees", "wasps"):
        add_faction(editor, name)
    assert "Undone: 2 steps" in press(editor, "Undo to here", editor.url("history"))
    assert editor.pack.factions[-1].id == "ants"
    old_page = Form(editor.client, editor.url("history"), "Undo")
    assert "Redone: 2 steps" in press(editor, "Redo to here", editor.url("history"))
    assert "Nothing was undone" in shown(editor.client, old_page.send(editor.client))
    assert editor.pack.factions[-1].id == "wasps"


def test_consecutive_steps_of_one_batch_are_one(editor):
    add_faction(editor, "ants", "book")
    other_tab = Form(editor.client, editor.url("game"), "Undo")
    add_faction(editor, "bees", "book")
    assert "Nothing was undone" in shown(editor.client, other_tab.send(editor.client))
    assert "Undone: Up to bees" in press(editor, "Undo")
    assert editor.pack == orchard()
    press(editor, "Redo")
    set_cost(editor, 31)
    add_faction(editor, "wasps", "book")
    assert [str(step) for step in editor.game.steps.all()] == ["Up to bees", "Changed Sprayer", "Up to wasps"]


def test_a_batch_is_taken_back_whole_around_other_edits_and_that_can_be_undone(editor):
    add_faction(editor, "ants", "book")
    set_cost(editor, 31)
    add_faction(editor, "bees")
    add_faction(editor, "wasps", "book")
    before = editor.pack
    own_games.take_back(editor.game, "book", "Took back the book")
    assert [each.id for each in editor.pack.factions[len(orchard().factions) :]] == ["bees"]
    assert editor.unit("sprayer").cost == 31
    press(editor, "Undo: Took back the book")
    assert editor.pack == before


def test_a_batch_whose_start_is_forgotten_is_not_half_taken_back(editor, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 2)
    for name, batch in (("ants", "book"), ("bees", ""), ("wasps", "book"), ("flies", "book")):
        add_faction(editor, name, batch)
    with pytest.raises(BadInputError, match="no longer in the history"):
        own_games.take_back(editor.game, "book")
    with pytest.raises(BadInputError, match="nothing of that"):
        own_games.take_back(editor.game, "")


@pytest.mark.parametrize(("limit", "value", "kept"), [("MOST_STEPS", 2, 2), ("LARGEST_HISTORY", 1, 1)])
def test_the_oldest_steps_make_room_and_the_newest_always_stays(editor, monkeypatch, limit, value, kept):
    monkeypatch.setattr(history, limit, value)
    for name in "abc":
        add_faction(editor, name)
    assert [str(step) for step in editor.game.steps.all()] == ["Up to b", "Up to c"][-kept:]


def test_a_step_that_later_work_in_the_admin_depends_on_is_refused_whole(editor):
    editor.save("add", "troop-types", changes={"Name": "Spies"})
    editor.game.units.update(troop_type=editor.game.troop_types.get(slug="spies"))
    before = editor.pack
    assert "cannot be undone" in press(editor, "Undo")
    assert editor.pack == before


def test_discarding_shows_what_goes_and_can_be_undone(editor):
    set_cost(editor, 31)
    assert "cost: 30 → 31" in text_of(editor.get("discard"))
    old_page = editor.open("discard")
    editor.save("about", changes={"Name": "Other"})
    edited = editor.pack
    assert old_page.send().status_code == 409
    editor.save("discard")
    assert editor.pack == orchard()
    press(editor, "Undo: Discarded the draft")
    assert editor.pack == edited


def test_an_edit_past_the_size_of_a_game_is_refused_and_leaves_no_step(editor, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_GAME", len(orchard().frozen()) + 3000)
    editor.save("edit", "units", "sprayer", changes={"Notes": "x" * 1900})
    response = editor.open("edit", "units", "barrow").send({"Notes": "x" * 1900})
    assert "A game may hold at most" in text_of(response)
    assert (editor.unit("barrow").text, editor.game.steps.count()) == ("", 1)


def test_a_proposal_is_accepted_only_by_the_draft_that_it_was_made_for(editor):
    def proposal():
        new = editor.pack
        new.units[2].cost += 1
        return own_games.propose(history.mark_of(editor.game), editor.pack, new)

    first = proposal()
    assert own_games.accept(editor.game, first, "Dearer")
    assert not own_games.accept(editor.game, first)
    second = proposal()
    editor.game.units.filter(slug="sprayer").update(name="Renamed in the admin")
    assert not own_games.accept(editor.game, second)
    assert editor.unit("sprayer").cost == 31


def test_a_pack_that_names_what_is_not_there_changes_nothing(editor):
    pack = orchard()
    pack.units[0].cost, pack.units[2].rules = Decimal(1), ["nowhere"]
    with pytest.raises(BadInputError, match="no rule with the id “nowhere”"):
        store_draft(editor.game, pack)
    assert editor.pack == orchard()


def test_a_deleted_account_leaves_no_history_even_where_its_game_stays(editor):
    editor.save("about", changes={"Name": "A secret"})
    ArmyListFactory(army=army("squad"))
    belongings.remove(editor.client.player)
    assert not DraftStep.objects.exists()
    assert Game.objects.get(pk=editor.game.pk).draft_title()["name"] == orchard().name


def test_shared_options_alliances_and_weapon_changes_are_undone_and_redone(editor):
    first, second = with_everything(), with_everything()
    second.option_sets[0].options[0].weapon_changes[0].weapon = "bow"
    second.units[0].option_sets[0].model = second.units[0].options[1].for_every_of = "gnome"
    second.alliances[0].allies, second.gaps[0].units = [], ["squad"]
    states = [orchard(), first, second, orchard()]
    for pack in states[1:]:
        with own_games.editing(editor.game):
            store_draft(editor.game, pack)
        assert editor.pack == pack
    for step, pack in zip(editor.game.steps.reverse(), states[-2::-1], strict=True):
        history.turn(editor.game, step.pk, undo=True)
        assert editor.pack == pack


def test_an_upgrade_holds_back_a_name_that_was_not_published(editor):
    Game.objects.filter(pk=editor.game.pk).update(name="A secret", summary="")
    import_module("catalog.migrations.0003_draft_history").hold_back_unpublished_titles(apps, None)
    game = Game.objects.get(pk=editor.game.pk)
    assert (game.name, game.summary) == (orchard().name, orchard().summary)
    assert (editor.pack.name, editor.pack.summary) == ("A secret", "")
