"""Restores the models that a player owns. A count that is on the site already stands."""

from django.db.models import Q

from armybuilder.accounts.archive.context import Restoring
from armybuilder.accounts.archive.layout import CollectionRecord, Part
from armybuilder.collection import writer
from armybuilder.collection.models import Collection, Holding
from armybuilder.collection.stock import Stock
from armybuilder.collection.units import units_of
from catalog.models import Game


def restore_collection(restoring: Restoring, part: Part) -> None:
    record, owner = restoring.archive.lines(part.file).record(1, CollectionRecord), restoring.owner()
    alike = Collection.objects.filter(owner=owner, game_slug=record.game).select_related("game__current")
    here = min(alike, key=lambda each: each.game_name != record.name, default=None)
    game = _game_of(restoring, record)
    if here and (here.game_name == record.name or game is None):
        game = here.game
    elif game:
        here = Collection.objects.filter(owner=owner, game=game).first()
    units = units_of(game.current if game else None)
    stock = Stock(units, here.holdings.all() if here else ())
    holdings = [
        Holding(**each.model_dump() | {"painted": min(each.painted, each.owned)}) for each in record.holdings
    ]
    new = [each for each in holdings if not any(stock.line(line.unit) for line in Stock(units, [each]))]
    if new:
        writer.take_in(owner, game, record.game, here.game_name if here else record.name, new)
    (restoring.report.back if new else restoring.report.here)["collection"] += 1
    if new and game is None:
        restoring.report.note(f"This site lacks “{record.name}”. Your collection of it is here all the same.")


def _game_of(restoring: Restoring, record: CollectionRecord) -> Game | None:
    """The one that the restored lists are in, before any other of that id."""
    same = Q(system_id=record.system_id) if record.system_id else Q(slug=record.game)
    played = Q(pk__in={each.game_id for each in restoring.revisions.values()})
    games = Game.objects.published().filter(same)
    for among in (games.filter(played), games.listed_for(restoring.owner())):
        if game := min(
            among, key=lambda each: (each.slug != record.game, each.name != record.name), default=None
        ):
            return game
    return None
