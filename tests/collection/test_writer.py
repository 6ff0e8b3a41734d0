import pytest

from armybuilder.accounts.models import Player
from armybuilder.collection import writer
from armybuilder.collection.models import Holding
from catalog.models import Game

pytestmark = pytest.mark.django_db


def counts(player):
    rows = Holding.objects.filter(collection__owner=player)
    return {each.name: (each.owned, each.painted) for each in rows}


def give(player, game, **owned):
    holdings = [Holding(name=name, owned=count, painted=painted) for name, (count, painted) in owned.items()]
    writer.take_in(player.pk, game, "slug", "A game", holdings)


def test_signing_in_keeps_the_higher_counts():
    guest, player = Player.objects.create(username="guest"), Player.objects.create(username="player")
    both, one = Game.objects.create(slug="both", name="Both"), Game.objects.create(slug="one", name="One")
    give(guest, both, Rifles=(20, 2), Tank=(1, 1))
    give(guest, one, Scouts=(3, 0))
    give(guest, None, Riders=(5, 0))
    give(player, both, Rifles=(10, 10))
    writer.hand_over(guest.pk, player.pk)
    assert counts(player) == {"Rifles": (20, 10), "Tank": (1, 1), "Scouts": (3, 0), "Riders": (5, 0)}
    assert not guest.collections.exists()
