"""A big change is made in a loose game, to keep the write lock short. tests/benchmarks/locks.py times it."""

from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from catalog.formats.bad_input import BadInputError
from catalog.games import changing, drafts, own_games, publishing, rewriting
from catalog.games.drafts import draft_as_pack
from catalog.games.history import Edit
from catalog.games.loose_games import drop_abandoned_games, loose_game
from catalog.games.rewriting import StaleDraftError, snapshot
from catalog.models import Game, IndexRow, Option, RevisionContent, Unit
from tests.catalog.editor.big_changes import each_change, wide_game
from tests.catalog.packs.orchard import orchard
from tests.conftest import new_guest
from tests.factories import GameFactory
from tests.hosting.forms import Form
from tests.hosting.gaps import in_each_gap, taken_back
from tests.hosting.locks import holds


@pytest.fixture
def all_is_big(monkeypatch):
    def from_now_on():
        monkeypatch.setattr(rewriting, "MOST_ROWS_WRITTEN", 0)
        monkeypatch.setattr(rewriting, "MOST_ROWS_READ", 0)

    return from_now_on


def rows():
    return [model.objects.count() for model in (Game, Unit, Option, RevisionContent, IndexRow)]


@pytest.mark.slow
def test_every_change_comes_out_the_same_in_a_copy_and_no_lock_has_a_statement_for_each_unit(
    transactional_db, all_is_big
):
    def outcomes():
        guest, found = new_guest(), []
        for name, seen in each_change(guest, 12, holds):
            games = Game.objects.filter(owner_id=guest.player.pk).order_by("pk")
            found.append((name, [(draft_as_pack(game), list(map(str, game.steps.all()))) for game in games]))
            longest[name] = max(each.statements for each in seen)
        return found

    before, longest = rows(), {}
    in_place = outcomes()
    all_is_big()
    assert outcomes() == in_place
    assert max(longest.values()) < 80, longest
    assert rows() == before


def test_a_game_that_fails_half_way_leaves_nothing(guest, monkeypatch):
    source, before = Game.objects.get(slug="ae-wwii"), rows()
    monkeypatch.setattr(own_games, "publish", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        own_games.copy_game(source, guest.player.pk)
    assert rows() == before


def test_nobody_sees_a_game_before_it_is_whole(guest, monkeypatch):
    def fill_and_look(game, pieces):
        drafts.fill_draft(game, pieces)
        seen.append(
            ("Orchard" in guest.get("/editor/").text, guest.get(f"/games/{game.handle}/").status_code)
        )

    seen = []
    monkeypatch.setattr(own_games, "fill_draft", fill_and_look)
    own_games.start_game(guest.player.pk, orchard())
    assert seen == [(False, 404)]
    assert "Orchard" in guest.get("/editor/").text


def test_what_a_killed_process_was_writing_goes_after_an_hour(site):
    before, writing = rows(), loose_game()
    drafts.fill_draft(writing.__enter__(), {"units": ["a"], "units/a": {"id": "a", "name": "A"}})
    assert drop_abandoned_games() == 0
    Game.objects.exclude(loose_since=None).update(loose_since=timezone.now() - timedelta(minutes=61))
    assert (drop_abandoned_games(), rows()) == (1, before)
    writing.__exit__(None, None, None)


def test_an_edit_that_comes_between_is_never_lost(guest, all_is_big, monkeypatch):
    game = own_games.start_game(guest.player.pk, orchard())
    all_is_big()

    def another_tab_saves(name):
        with own_games.editing(game):
            game.units.filter(slug="sprayer").update(name=name)

    old = snapshot(game)
    another_tab_saves("First")
    with pytest.raises(StaleDraftError):
        changing.change_draft(game, old, wide_game(5, game_id=game.slug), Edit("Imported"))
    monkeypatch.setattr(publishing, "index_rows", lambda _: another_tab_saves("Second") or [])
    with pytest.raises(StaleDraftError):
        publishing.publish_draft(game)
    assert (draft_as_pack(game).units[2].name, game.revisions.count()) == ("Second", 0)
    assert not Game.objects.exclude(loose_since=None).exists()
    assert not RevisionContent.objects.exclude(loose_since=None).exists()


def test_a_game_that_is_deleted_meanwhile_is_not_brought_back(guest):
    game = own_games.start_game(guest.player.pk, orchard())
    old = snapshot(game)
    own_games.delete_game(game)
    with pytest.raises(BadInputError, match="has just been deleted"):
        changing.change_draft(game, old, wide_game(5), Edit("Imported"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "button"),
    [
        ("publish/", "Publish"),
        ("discard/", "Discard"),
        ("about/", "Save"),
        ("eligibility/", "Save"),
        ("edit/units/sprayer/", "Save"),
    ],
)
def test_a_game_that_another_tab_deletes_during_a_request_is_no_server_error(guest, address, button):
    game = GameFactory(owner=guest.player, pack=orchard())
    game.units.update(name="Changed")
    form, gaps = Form(guest, f"/editor/games/{game.handle}/{address}", button), []
    with taken_back(), in_each_gap(gaps.append):
        assert form.send(guest).status_code == 302

    def answer_if_deleted_in(gap):
        passed = count()
        with taken_back(), in_each_gap(lambda _: next(passed) == gap and own_games.delete_game(game)):
            return form.send(guest).status_code

    assert {answer_if_deleted_in(gap) for gap in (3, 4, len(gaps) // 2, len(gaps) - 1)} <= {302, 404}
