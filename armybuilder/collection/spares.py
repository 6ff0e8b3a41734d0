"""What a list leaves over of a collection, for the builder's offers and its advice."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from armybuilder.collection.models import Holding
from armybuilder.collection.needs import Need, fielded, needs_of, unit_of
from armybuilder.collection.stock import Stock, amount_text
from armybuilder.collection.units import units_of
from catalog.models import Revision
from catalog.rules import Fit, Force, Node, Pick, Roster, build


class Spares:
    def __init__(self, stock: Stock, roster: Roster) -> None:
        self.stock, self.roster = stock, roster

    @cached_property
    def _used(self) -> dict[tuple[str, str], int]:
        """Only of what is owned, so that an edit measures no other unit."""
        return _counts(needs_of(filter(self.owns, fielded(self.roster)), self.stock))

    def owns(self, node: Node) -> bool:
        return self.stock.line(unit_of(self.stock.units, node)) is not None

    def text(self, node: Node) -> str:
        """Such as “Own 20 models, 10 spare”. Empty for a unit that is not owned."""
        line = self.stock.line(unit_of(self.stock.units, node))
        if line is None or node.entry.is_order:
            return ""
        owned = f"Own {amount_text(line.owned, line.in_units)}"
        if not (used := self._used.get(line.unit.identity)):
            return owned
        spare = line.owned - used
        return f"{owned}, {-spare:,} short" if spare < 0 else f"{owned}, {spare or 'none'} spare"

    def allow(self, fit: Fit) -> bool:
        """Whether the models that it adds, if any, are owned and not in the list yet."""
        before = fit.holder.force.choice
        after = fit.move.make(self.roster.army).find(before.uid)
        assert isinstance(after, Force)
        freed = _counts(self._needs(before, _not_in(after, before.picks)))
        for need in self._needs(after, _not_in(before, after.picks)):
            identity = need.line.unit.identity
            more = need.count - freed.get(identity, 0)
            if more > 0 and self._used.get(identity, 0) + more > need.line.owned:
                return False
        return True

    def _needs(self, force: Force, picks: tuple[Pick, ...]) -> list[Need]:
        """Of just these picks, since to lay out the whole list for each offer would take too long."""
        if not picks:
            return []
        army = replace(self.roster.army, forces=(replace(force, picks=picks, forces=()),))
        nodes = fielded(build(self.roster.rulebook, army))
        return needs_of((node for node in nodes if node.pick), self.stock)


def spares_of(player_id: int, revision: Revision, roster: Roster) -> Spares | None:
    """None for a player with no collection in this game, who pays for one small query and no more."""
    holdings = list(Holding.objects.of(player_id, revision))
    return Spares(Stock(units_of(revision), holdings), roster) if holdings else None


def _not_in(force: Force, picks: tuple[Pick, ...]) -> tuple[Pick, ...]:
    there = {pick.uid: pick for pick in force.picks}
    return tuple(pick for pick in picks if there.get(pick.uid) != pick)


def _counts(needs: Iterable[Need]) -> dict[tuple[str, str], int]:
    return {need.line.unit.identity: need.count for need in needs}
