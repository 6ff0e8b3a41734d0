"""The only writer of collections."""

from collections.abc import Callable, Iterable

from django.db import transaction

from armybuilder.accounts.models import Player
from armybuilder.collection.models import MOST_GAMES, MOST_HOLDINGS, Collection, Holding
from armybuilder.collection.stock import Line, Stock
from armybuilder.collection.units import Units, units_of
from catalog.formats.bad_input import BadInputError
from catalog.models import Game

Change = Callable[[Stock], Iterable[Line]]  # Gives the lines as they are to be. One of none is removed.


def change(player_id: int, game: Game, make: Change, units: Units | None = None) -> list[Line]:
    """Runs under the player's lock, so that changes which arrive together are all counted."""
    units = units or units_of(game.current)
    with transaction.atomic():
        _lock(player_id)
        collection = Collection.objects.filter(owner_id=player_id, game=game).first()
        collection = collection or Collection(owner_id=player_id, game=game)
        collection.game_slug, collection.game_name = game.slug, game.name
        return _write(collection, units, make)


def take_in(player_id: int, game: Game | None, slug: str, name: str, holdings: Iterable[Holding]) -> None:
    """Unsaved holdings, from an archive or another collection. Taken in twice, they count once."""
    units = units_of(game.current if game else None)
    brought = Stock(units, holdings)
    with transaction.atomic():
        _lock(player_id)
        own = Collection.objects.filter(owner_id=player_id, game=game)
        collection = (own if game else own.filter(game_slug=slug, game_name=name)).first()
        collection = collection or Collection(owner_id=player_id, game=game, game_slug=slug, game_name=name)
        _write(collection, units, lambda stock: [(stock.line(e.unit) or e).at_least(e) for e in brought])


@transaction.atomic
def move(collection: Collection, player_id: int, game: Game | None) -> None:
    slug, name = (game.slug, game.name) if game else (collection.game_slug, collection.game_name)
    take_in(player_id, game, slug, name, collection.holdings.all())
    collection.delete()


@transaction.atomic
def hand_over(guest_id: int, player_id: int) -> None:
    """Where both have a unit, the higher counts stand."""
    _lock(guest_id)
    _lock(player_id)
    theirs = set(Collection.objects.filter(owner_id=player_id).values_list("game", flat=True)) - {None}
    guests = Collection.objects.filter(owner_id=guest_id)
    guests.exclude(game__in=theirs).update(owner_id=player_id)
    for collection in guests.select_related("game__current"):
        try:
            move(collection, player_id, collection.game)
        except BadInputError:
            # Too many for one collection. It is kept beside the other, as that of a game that has gone.
            Collection.objects.filter(pk=collection.pk).update(owner_id=player_id, game=None)


@transaction.atomic
def remove(collection: Collection) -> None:
    _lock(collection.owner_id)
    collection.delete()


def _lock(player_id: int) -> None:
    Player.objects.select_for_update(no_key=True).only("pk").filter(pk=player_id).first()


def _write(collection: Collection, units: Units, make: Change) -> list[Line]:
    is_new = collection._state.adding
    stock = Stock(units, () if is_new else collection.holdings.all())
    lines = {line.unit.identity: line for line in make(stock)}
    # Written afresh, a unit that one update renamed is still found when a later one changes its key.
    renewed = {line.unit.identity: line for line in stock if line.unit.identity in stock.outdated}
    changed = (renewed | {key: line for key, line in lines.items() if line != stock.line(line.unit)}).values()
    old = [pk for line in changed for pk in stock.rows.get(line.unit.identity, ())]
    new = [line for line in changed if line.owned]
    count = sum(map(len, stock.rows.values())) - len(old) + len(new)
    if count > MOST_HOLDINGS:
        raise BadInputError(f"A collection holds at most {MOST_HOLDINGS:,} different units of one game.")
    if is_new and new and Collection.objects.filter(owner_id=collection.owner_id).count() >= MOST_GAMES:
        raise BadInputError(f"A collection holds at most {MOST_GAMES} games. Remove one first.")
    if not count and not is_new:
        collection.delete()
    elif old or new:
        collection.save()
        Holding.objects.filter(pk__in=old).delete()
        Holding.objects.bulk_create(_holding(collection, line) for line in new)
    return list(lines.values())


def _holding(collection: Collection, line: Line) -> Holding:
    unit = line.unit
    return Holding(
        collection=collection,
        key=unit.key,
        name=unit.name,
        faction=unit.faction,
        owned=line.owned,
        painted=line.painted,
        in_units=line.in_units,
    )
