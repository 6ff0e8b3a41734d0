import pytest

from catalog.formats.bad_input import BadInputError
from catalog.games import own_games
from catalog.games.drafts import draft_as_pack
from catalog.games.rulebooks import pack_of
from catalog.models import Game
from tests.catalog.packs.orchard import army, orchard
from tests.factories import ArmyListFactory, GameFactory, PlayerFactory
from tests.games import packs


@pytest.fixture
def player(site):
    return PlayerFactory()


def test_a_copy_is_private_published_and_the_same_but_for_its_name(player):
    source = Game.objects.get(slug="world-at-war")
    first, second = (own_games.copy_game(source, player.pk, "World at War") for _ in range(2))
    assert (first.slug, second.slug) == ("world-at-war-2", "world-at-war-3")
    assert (first.visibility, first.copy_of) == ("private", source)
    assert pack_of(first.current) == own_games.renamed(packs()["world-at-war"], first.slug, "World at War")


def test_a_copy_has_what_was_published_and_not_the_draft(player):
    source = GameFactory(pack=orchard(), visibility="link")
    source.units.update(name="Not yet announced")
    assert draft_as_pack(own_games.copy_game(source, player.pk)).units == orchard().units


def test_a_bundled_game_cannot_be_edited(site):
    with pytest.raises(BadInputError, match="read-only"), own_games.editing(Game.objects.get(slug="ae-wwii")):
        pass


def test_two_players_each_import_their_own_game_of_one_id(player):
    games = [own_games.import_pack(orchard(), owner.pk) for owner in (player, PlayerFactory(), player)]
    assert games[0] == games[2] != games[1]
    assert games[0].revisions.count() == 1


def test_tried_drafts_are_cleared_away_unless_a_list_uses_them(player):
    game, trials = GameFactory(owner=player, pack=orchard()), []
    for cost in range(own_games.KEPT_TRIALS + 3):
        game.units.filter(slug="squad").update(cost=cost)
        trials.append(own_games.try_draft(game))
        if cost == 0:
            ArmyListFactory(army=army("squad"), revision=trials[0])
    assert set(game.revisions.all()) == {game.current, trials[0], *trials[2:]}
