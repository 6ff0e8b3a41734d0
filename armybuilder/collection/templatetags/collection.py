"""What the catalog's pages, which know nothing of collections, say about them."""

from django import template

from armybuilder.collection.models import Holding
from armybuilder.collection.stock import Stock
from armybuilder.collection.units import key_of, units_of
from catalog.models import Revision
from catalog.views.visitors import HtmxRequest

register = template.Library()


@register.simple_tag
def owned_count(request: HtmxRequest, revision: Revision, slot_key: str) -> int:
    if not (holdings := list(Holding.objects.of(request.visitor.player_id, revision))):
        return 0
    stock = Stock(units_of(revision), holdings)
    unit = stock.units.with_key(key_of(slot_key))
    line = stock.line(unit) if unit else None
    return line.owned if line else 0
