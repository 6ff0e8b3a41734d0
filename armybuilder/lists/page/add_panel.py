"""The add panel: what a force can take, by role, with what is available first."""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from armybuilder.collection.needs import is_fielded
from armybuilder.collection.spares import Spares
from armybuilder.lists.page.kit import key_stats
from armybuilder.lists.page.options import element_id, place_of, price_text, query_of
from armybuilder.lists.page.roles import in_order, role_key, role_of
from armybuilder.lists.page.setup import setting_offers
from catalog.formats.names import fold
from catalog.games.search import best_matches
from catalog.rules import (
    ForceNode,
    Offer,
    Pricer,
    Span,
    flattened,
    is_gate,
    is_setting,
    natural_order,
    offers_for,
)

_RUN = 6
_LONG_PANEL = 30
_FEW_SECTIONS = 2


def _short_id(*words: str) -> str:
    return hashlib.blake2s(" ".join(words).encode(), digest_size=4).hexdigest()


def read_orders(header: str) -> dict[str, str]:
    """The request's List-Order, which repeats the `order` of each section on the page."""
    return {key: marks for each in header.split() for key, _, marks in [each.partition(".")]}


@dataclass(frozen=True)
class AddRow:
    id: str
    query: str
    name: str
    count: int
    price: str
    reason: str
    stats: str
    owned: str
    is_misplaced: bool  # It has become available, or ceased to be, since its section was sorted.


@dataclass
class AddSection:
    """One role of the add panel."""

    id: str
    name: str
    symbol: str
    span: Span
    offers: list[Offer] = field(default_factory=list)
    is_open: bool = True
    is_gate: bool = False  # Its pick is what reveals the force's units.
    is_folded: bool = False  # The player cannot see into it, so its choices are left out.
    orders: Mapping[str, str] = field(default_factory=dict)
    spares: Spares | None = None

    @property
    def choices(self) -> list[AddRow]:
        return [row for _, rows in self.runs() for row in rows]

    @cached_property
    def _contents_id(self) -> str:
        return _short_id(self.id, *(offer.slot.key for offer in self.offers))

    @cached_property
    def _goes_last(self) -> list[bool]:
        """Which offers were unavailable when the page first drew them.

        An edit keeps that order: a row must not move from under a finger, and to sort is to price all.
        """
        marks = self.orders.get(self._contents_id)
        if marks is None:
            return [bool(offer.reason) for offer in self.offers]
        return [mark == "1" for mark in marks.ljust(len(self.offers))[: len(self.offers)]]

    @property
    def order(self) -> str:
        return f"{self._contents_id}.{''.join(str(int(last)) for last in self._goes_last).rstrip('0')}"

    def runs(self, unseen: Collection[str] = ()) -> Iterator[tuple[str, tuple[AddRow, ...]]]:
        """Its rows, a few at a time under an id. A run that is scrolled out of sight is not priced."""
        placed = sorted(zip(self.offers, self._goes_last, strict=True), key=lambda pair: pair[1])
        for start in range(0, len(placed), _RUN):
            run = placed[start : start + _RUN]
            run_id = _short_id(self.id, *(offer.slot.key for offer, _ in run))
            yield run_id, () if run_id in unseen else tuple(_row(*each, self.spares) for each in run)


def _row(offer: Offer, goes_last: bool, spares: Spares | None) -> AddRow:
    return AddRow(
        id=element_id(offer.holder, offer.slot),
        query=query_of(offer),
        name=offer.name,
        count=sum(pick.count for pick in offer.picked),
        price=price_text(offer),
        reason=offer.reason,
        stats=key_stats(offer.starter),
        owned=spares.text(offer.node) if spares else "",
        is_misplaced=goes_last != bool(offer.reason),
    )


def _comes_first(offer: Offer, force: ForceNode) -> bool:
    """In New Recruit's data, an optional pick that reveals units only adds retired ones and allies."""
    if offer.picked or not is_gate(offer.slot, force):
        return False
    return offer.span.is_open or not force.roster.rulebook.is_new_recruit


def waits_for_setup(force: ForceNode, pricer: Pricer) -> bool:
    """Whether the setting that decides which units the force is offered is still to be made."""
    if force.roster.rulebook.is_new_recruit:
        return False
    gates = [offer for offer in setting_offers(force, pricer) if is_gate(offer.slot, force)]
    is_made = (bool(pick.children or not pick.menu.top) for offer in gates for pick in offer.picked)
    return bool(gates) and not any(is_made)


def add_sections(
    force: ForceNode,
    text: str = "",
    folded: Collection[str] = (),
    pricer: Pricer | None = None,
    wanted: str = "",
    orders: Mapping[str, str] | None = None,
    spares: Spares | None = None,
    only_owned: bool = False,
) -> list[AddSection]:
    """Pricing is most of the work, and is not done for the sections whose ids are in `folded`.

    The `wanted` role comes first, with all that would count towards it. A search puts its best match first.
    """
    is_search = bool(text.strip())
    wanted = "" if is_search else wanted
    offers = [offer for offer in flattened(offers_for(force, pricer)) if not is_setting(offer.node)]
    if spares and only_owned:
        offers = [offer for offer in offers if spares.owns(offer.node) or not is_fielded(offer.node)]
    if is_search:
        categories = force.faction.codex.categories

        def role_name(offer: Offer) -> str:
            return category.name if (category := categories.get(offer.node.primary)) else ""

        offers = best_matches(text, _by_name(offers), lambda offer: offer.name, role_name)
    by_role: dict[str, list[Offer]] = {}
    for offer in offers:
        key = wanted if wanted and wanted in offer.node.categories else role_key(offer.node)
        by_role.setdefault(key, []).append(offer)
    keys = list(by_role) if is_search else in_order(force, list(by_role))
    is_short = len(offers) <= _LONG_PANEL or len(by_role) <= _FEW_SECTIONS
    sections = []
    for key in sorted(keys, key=lambda key: not (wanted and key == wanted)):
        role, members, is_wanted = role_of(force, key), by_role[key], bool(wanted) and key == wanted
        section_id = _short_id(force.uid, key, str(is_search), str(is_wanted))
        section = AddSection(
            section_id, role.name, role.symbol, role.span, orders=orders or {}, spares=spares
        )
        section.is_folded = section_id in folded
        section.is_gate = any(_comes_first(offer, force) for offer in members)
        section.is_open = is_search or is_short or is_wanted or section.is_gate or role.span.is_open
        if not section.is_folded:
            section.offers = members if is_search else _by_name(members)
        sections.append(section)
    return sections


def _by_name(offers: list[Offer]) -> list[Offer]:
    return sorted(offers, key=lambda offer: (place_of(offer), _alphabetical(offer.name)))


@lru_cache(maxsize=5000)
def _alphabetical(name: str) -> list[tuple[int, str]]:
    return natural_order(fold(name))
