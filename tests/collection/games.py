"""A player of the made-up game, and what they own."""

from decimal import Decimal

from armybuilder.collection.models import Holding
from catalog.rules import Army, Force, Pick

GAME = "brinewick-example"
PAGE = f"/collection/games/{GAME}/"
JSON = {"Accept": "application/json"}


def army(*picks):
    picks = tuple(Pick(each) if isinstance(each, str) else each for each in picks)
    return Army(GAME, "Watch", (Force("sluice-wardens", "line", picks),), 1873, {"points": Decimal(750)})


def step(client, key, *steps, page=PAGE, **fields):
    sent = {"key": key, "name": key, "step": steps} | fields
    return client.post(f"{page}count/", sent, headers=JSON)


def counts(player):
    rows = Holding.objects.filter(collection__owner=player)
    return {each.name: (each.owned, each.painted) for each in rows}


def lines(client, address=PAGE):
    """What the page shows, by name."""
    rows = client.get(address).context["listing"].rows
    return {row.line.unit.name: (row.line.owned, row.line.painted) for row in rows}
