import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from catalog.games.drafts import draft_as_pack, store_draft
from tests.catalog.packs.orchard import orchard
from tests.factories import GameFactory
from tests.games import packs


@pytest.fixture
def game(site):
    return GameFactory(pack=orchard())


def test_a_draft_holds_everything_that_a_pack_can_say(game):
    assert draft_as_pack(game) == orchard()
    assert game.current.content_hash == orchard().content_hash()


def test_a_draft_is_made_of_related_rows(game):
    flag = game.units.get(slug="squad").options.get(slug="flag")
    assert (flag.model.name, flag.requires.get().name, flag.rules.get().name) == ("Boss", "Drill", "Brave")
    with pytest.raises(IntegrityError):
        game.factions.create(slug="moles", name="More moles")


def test_storing_replaces_the_whole_draft_and_keeps_the_games_id(game):
    store_draft(game, packs()["ae-wwii"])
    assert draft_as_pack(game) == packs()["ae-wwii"].model_copy(update={"id": "orchard-war"})


def test_options_with_one_id_stay_tied_within_their_own_units(game):
    pack = orchard()
    pack.units.append(pack.units[0].model_copy(update={"id": "twin"}))
    store_draft(game, pack)
    for unit in game.units.filter(slug__in=["squad", "twin"]):
        assert unit.options.get(slug="flag").requires.get().unit == unit


def test_reading_a_draft_takes_no_more_queries_as_it_grows(game):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            draft_as_pack(game)
        return len(captured)

    few, pack = queries(), orchard()
    pack.units += [pack.units[0].model_copy(update={"id": f"squad-{number}"}) for number in range(10)]
    store_draft(game, pack)
    assert queries() == few
