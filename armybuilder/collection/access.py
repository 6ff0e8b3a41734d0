"""Which collections a visitor has, and which of their games they can still open."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse

from armybuilder.collection.models import Collection
from catalog.models import Game
from catalog.views.visitors import HtmxRequest


def collections_of(request: HtmxRequest) -> QuerySet[Collection]:
    player_id = request.visitor.player_id
    own = Collection.objects.filter(owner_id=player_id) if player_id else Collection.objects.none()
    return own.select_related("game__current").defer("game__current__report")


def own_collection_or_404(request: HtmxRequest, collection_id: UUID) -> Collection:
    return get_object_or_404(collections_of(request), pk=collection_id)


def open_game(collection: Collection) -> Game | None:
    """None once it is deleted or made private. Its names are then only those that the player last saw."""
    game = collection.game
    return game if game and game.current_id and game.is_open_to(collection.owner_id) else None


def address_of(collection: Collection) -> str:
    if game := open_game(collection):
        return reverse("collection:game", args=[game.handle])
    return reverse("collection:kept", args=[collection.pk])
