"""The forces that can be added inside another, such as an army's regiments."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from catalog.display.amounts import cost_text
from catalog.formats.names import fold
from catalog.rules import ForceNode, force_offers, force_type_name, hired_force_offers, own_costs

_MOST_BUTTONS = 3


@dataclass
class ForceOffer:
    name: str
    query: str  # For the address of the edit that adds it.
    price: str


@dataclass
class InnerForces:
    """The buttons at the foot of a force."""

    holder: str
    offers: list[ForceOffer]
    has_more: bool


def _offers(holder: ForceNode, forces: Iterable[ForceNode]) -> list[ForceOffer]:
    return [
        ForceOffer(
            force_type_name(force),
            urlencode({"holder": holder.uid, "faction": force.faction.key, "type": force.choice.type}),
            cost_text(holder.roster.rulebook, own_costs(force), change=True),
        )
        for force in forces
    ]


def inner_forces(holder: ForceNode) -> InnerForces | None:
    if not (holder.type and holder.type.inner):
        return None
    own = force_offers(holder, holder.faction)
    shown = own if len(own) <= _MOST_BUTTONS else []
    return InnerForces(holder.uid, _offers(holder, shown), len(shown) < len(holder.type.inner))


def offers_by_faction(holder: ForceNode) -> list[tuple[str, list[ForceOffer]]]:
    found = {holder.faction.name: force_offers(holder, holder.faction)}
    for force in sorted(hired_force_offers(holder), key=lambda force: fold(force.entry.name)):
        found.setdefault(force.faction.name, []).append(force)
    return [(name, _offers(holder, forces)) for name, forces in found.items() if forces]
