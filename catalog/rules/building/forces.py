"""Which forces may be added to a list, or inside another force."""

from collections.abc import Iterator

from catalog.rules.building import choices
from catalog.rules.evaluation.effects import hides_itself
from catalog.rules.evaluation.limits import limit_status, limits_on
from catalog.rules.evaluation.nodes import ForceNode, Roster
from catalog.rules.evaluation.tree import build
from catalog.rules.game import primitives as p
from catalog.rules.game.rulebook import Faction, ForceType, Rulebook
from catalog.rules.lists.army import Army, Force


def _imagined(holder: ForceNode | Roster, faction: Faction, force_type: ForceType) -> ForceNode:
    return ForceNode(Force(faction.key, force_type.key), faction, force_type, holder)


def _types_in(holder: ForceNode | Roster, faction: Faction) -> tuple[ForceType, ...]:
    if isinstance(holder, ForceNode):
        return holder.type.inner if holder.type else ()
    return faction.codex.force_types


def force_offers(holder: ForceNode | Roster, faction: Faction) -> list[ForceNode]:
    """Each force of this faction that the data offers here, as it would be."""
    every = (_imagined(holder, faction, each) for each in _types_in(holder, faction))
    return [force for force in every if not hides_itself(force)]


def hired_force_offers(holder: ForceNode) -> Iterator[ForceNode]:
    """Those that the data offers here only with the other faction that it names, as it does mercenaries."""
    for force_type in _types_in(holder, holder.faction):
        if hides_itself(_imagined(holder, holder.faction, force_type)):
            asked = {query.target for query in force_type.entry.dependencies.get(p.HIDDEN, ())}
            named = (each for each in holder.roster.rulebook.factions if each.id in asked)
            every = (_imagined(holder, faction, force_type) for faction in named)
            yield from (force for force in every if not hides_itself(force))


def is_required(offer: ForceNode) -> bool:
    """Whether the list is short of forces of this type."""
    minimums = (limit for limit in limits_on(offer) if limit.query.field == p.FORCES and not limit.is_max)
    return any((found := limit_status(offer, limit)) and found.is_broken for limit in minimums)


def with_required_forces(rulebook: Rulebook, army: Army, uid: str) -> Army:
    """Adds one force of each type that the game requires beside or inside this one."""
    roster = build(rulebook, army)
    force = next(each for each in roster.all_forces() if each.uid == uid)
    for holder in (roster, force):
        for offer in filter(is_required, force_offers(holder, force.faction)):
            army = choices.add_force(rulebook, army, offer.choice, holder.uid)
    return army
