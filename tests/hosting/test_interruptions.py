"""Long deletions go in steps. Between any two, the process may die or another player may act."""

from datetime import timedelta

import pytest
from django.db.models import F

from armybuilder.accounts import belongings
from armybuilder.accounts.models import Player
from armybuilder.events.models import Entry, Event
from armybuilder.hosting.tidying import tidy
from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from catalog.games import contents
from catalog.games.publishing import freeze_draft, make_current
from catalog.models import Game, Revision
from tests.accounts.test_deletion import list_on
from tests.factories import (
    ArmyListFactory,
    EntryFactory,
    EventFactory,
    GameFactory,
    ResultFactory,
)
from tests.hosting.gaps import if_killed


def tried(game, name):
    game.units.update(name=name)
    return freeze_draft(game)


@pytest.mark.slow
def test_an_account_whose_deletion_is_cut_short_stays_whole_or_goes_whole(guest):
    EntryFactory(event=EventFactory(organiser=guest.player))
    ArmyListFactory(owner=guest.player)
    key, found = guest.player.pk, set()

    def look():
        tidy()
        is_there = Player.objects.filter(pk=key).exists()
        found.add((is_there, *(model.objects.count() for model in (Event, Entry, ArmyList))))

    with if_killed(look):
        belongings.remove(guest.player)
    assert found == {(True, 1, 1, 1), (False, 0, 0, 0)}


@pytest.mark.slow
def test_a_half_deleted_list_breaks_no_page_nor_the_deletion_of_its_games_maker(guest, stranger):
    game = GameFactory(owner=stranger.player)
    army_list, found = list_on(game, guest.player, tried(game, "Tried")), set()
    ResultFactory(army_list=army_list)
    writer.move_to_bin(army_list)

    def look():
        found.update(guest.get(page).status_code for page in ("/", "/lists/", "/accounts/download/"))
        belongings.remove(Player.objects.get(pk=stranger.player.pk))

    with if_killed(look):
        writer.destroy(army_list)
    assert found == {200}


@pytest.mark.parametrize("use", ["published", "built on"])
def test_a_revision_that_comes_into_use_while_tidy_runs_stays(guest, monkeypatch, use):
    game = GameFactory(owner=guest.player)
    older, newer = tried(game, "Older"), tried(game, "Newer")
    Revision.objects.update(created_at=F("created_at") - timedelta(days=31))

    def use_it():
        return make_current(game, older) if use == "published" else list_on(game, guest.player, older)

    monkeypatch.setattr(contents, "let_others_write", use_it)
    assert tidy()["Unused revisions"] == 1
    assert list(Revision.objects.filter(pk__in=[older.pk, newer.pk])) == [older]
    assert Game.objects.get(pk=game.pk).current
