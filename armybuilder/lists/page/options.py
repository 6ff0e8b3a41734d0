"""The open unit's option tree, and the add panel, ready for their templates."""

import hashlib
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from django.utils.safestring import SafeString

from armybuilder.lists.page.pieces import Pieces
from catalog.display.amounts import cost_text
from catalog.display.unit_cards import category_of
from catalog.formats.names import fold
from catalog.rules import (
    Control,
    ForceNode,
    Node,
    Offer,
    OfferGroup,
    Pricer,
    Slot,
    Span,
    category_name,
    category_span,
    flattened,
    is_gate,
    natural_order,
    offers_for,
    title_of,
    total_costs,
)

# A longer run of choices starts folded, unless it needs attention.
_LONG_GROUP = 8
_RUN = 6
_MANY_COPIES = 4
_LONG_PANEL = 30
_FEW_SECTIONS = 2


@dataclass
class Copy:
    """One pick of an entry, with the choices inside it."""

    node: Node
    title: str
    cost: str
    leads: bool
    problems: list[str]
    choices: "list[Choice | Group]"
    is_open: bool


@dataclass(frozen=True)
class Row:
    """One choice's control, name and price."""

    id: str
    query: str  # Names its holder and its entry, for an edit's address.
    name: str
    control: str
    count: int
    span: Span
    price: str
    reason: str
    hint: str
    radio_name: str = ""
    problems: tuple[str, ...] = ()
    order: float = math.inf  # Its place, where the data gives one.
    terms: str = ""


@dataclass
class Choice:
    row: SafeString
    has_copies: bool  # Each of its picks is shown apart, with tools of its own.
    copies: list[Copy]
    is_group = is_flat = False


@dataclass
class Group:
    id: str
    query: str
    name: str
    span: Span
    one_of: bool
    members: "list[Choice | Group]"
    is_open: bool
    is_flat: bool = False
    is_group = True


def _element_id(holder: Node, slot: Slot) -> str:
    return f"o{holder.uid}-{hashlib.blake2s(slot.key.encode(), digest_size=4).hexdigest()}"


def _place(offer: Offer) -> float:
    order = offer.slot.entry.order
    return math.inf if order is None else order


def _row(offer: Offer, radio_name: str = "", problems: tuple[str, ...] = ()) -> Row:
    holder, entry, rulebook = offer.holder, offer.slot.entry, offer.holder.roster.rulebook
    if offer.picked and offer.control in (Control.RADIO, Control.CHECK, Control.FIXED):
        price = cost_text(rulebook, total_costs(offer.picked[0]))
    else:
        price = cost_text(rulebook, offer.price, change=True)
        if offer.lowest_price and offer.lowest_price != offer.price:
            price = f"from {cost_text(rulebook, offer.lowest_price, change=True) or 0}"
    hint = f"In Service {entry.years.start or 'year not in source'}" if entry.years else ""
    if entry.step > 1 and offer.control in (Control.STEPPER, Control.COPIES):
        hint = f"in steps of {entry.step}"
    return Row(
        id=_element_id(holder, offer.slot),
        query=f"holder={holder.uid}&entry={quote(offer.slot.key)}",
        name=offer.name,
        control=offer.control,
        count=offer.span.count,
        span=offer.span,
        price="cost unknown" if entry.cost_unknown else price,
        reason="" if offer.reason in problems else offer.reason,
        hint=hint,
        terms=entry.terms,
        radio_name=radio_name,
        order=_place(offer),
        problems=problems,
    )


class OptionTree:
    def __init__(
        self,
        unit: Node,
        problems: dict[str, list[str]],
        edit: str,
        pieces: Pieces | None = None,
        pricer: Pricer | None = None,
    ) -> None:
        """`edit` is the address under which the list's edits lie."""
        self.edit, self.pieces = edit, pieces or Pieces()
        self.pricer = pricer or Pricer(unit.roster)
        self.problems = problems
        self.leader = next((node for node in unit.descendants() if node.entry.leads), None)
        self.choices = self._inside(unit)
        self.strays = [
            node for node in unit.descendants() if not node.known and node.parent and node.parent.known
        ]

    def _inside(self, holder: Node) -> list[Choice | Group]:
        return list(self._items(holder, offers_for(holder, self.pricer), "")) if holder.menu.top else []

    def _items(
        self, holder: Node, items: Sequence[Offer | OfferGroup], radio_name: str
    ) -> Iterator[Choice | Group]:
        for item in items:
            if isinstance(item, Offer):
                yield self._choice(item, radio_name)
                continue
            group_id = _element_id(holder, item.slot)
            members = list(self._items(holder, item.members, group_id if item.one_of else radio_name))
            is_short = len(members) <= _LONG_GROUP and not item.slot.entry.folds
            is_open = is_short or bool(item.span.count) or item.span.is_open
            query = f"holder={holder.uid}&group={quote(item.slot.key)}"
            yield Group(
                group_id, query, item.name, item.span, item.one_of, members, is_open, item.slot.entry.flat
            )

    def _choice(self, offer: Offer, radio_name: str) -> Choice:
        copies = [self._copy(node, len(offer.picked)) for node in offer.picked]
        if offer.control is Control.COPIES:
            return Choice(self._drawn(_row(offer, radio_name)), True, copies)
        row = _row(offer, radio_name, tuple(problem for copy in copies for problem in copy.problems))
        return Choice(self._drawn(row), False, [copy for copy in copies if copy.choices])

    def _drawn(self, row: Row) -> SafeString:
        return self.pieces.draw("lists/panels/choice.html", item=row, edit=self.edit)

    def _copy(self, node: Node, among: int) -> Copy:
        problems = self.problems.get(node.uid, [])
        return Copy(
            node=node,
            title=title_of(node),
            cost=cost_text(node.roster.rulebook, total_costs(node)),
            leads=node is self.leader,
            problems=problems,
            choices=self._inside(node),
            is_open=among <= _MANY_COPIES or bool(problems),
        )


@dataclass
class AddSection:
    """One category of the add panel."""

    id: str
    name: str
    symbol: str
    span: Span
    offers: list[Offer] = field(default_factory=list)
    is_open: bool = True
    is_gate: bool = False  # Its pick is what reveals the force's units.
    is_folded: bool = False  # The player cannot see into it, so its choices are left out.

    @property
    def choices(self) -> list[Row]:
        return [row for _, rows in self.runs() for row in rows]

    def runs(self, unseen: Collection[str] = ()) -> Iterator[tuple[str, tuple[Row, ...]]]:
        """Its rows, a few at a time under an id. A run that is scrolled out of sight is not priced."""
        offers = sorted(self.offers, key=lambda offer: (_place(offer), natural_order(fold(offer.name))))
        for start in range(0, len(offers), _RUN):
            run = offers[start : start + _RUN]
            keys = " ".join([self.id, *(offer.slot.key for offer in run)])
            run_id = hashlib.blake2s(keys.encode(), digest_size=4).hexdigest()
            yield run_id, () if run_id in unseen else tuple(map(_row, run))


def _comes_first(offer: Offer, force: ForceNode) -> bool:
    """In New Recruit's data, an optional pick that reveals units only adds retired ones and allies."""
    if offer.picked or not is_gate(offer.slot, force):
        return False
    return offer.span.is_open or not force.roster.rulebook.is_new_recruit


def add_sections(
    force: ForceNode, text: str = "", folded: Collection[str] = (), pricer: Pricer | None = None
) -> list[AddSection]:
    """Pricing is most of the work, and is not done for the sections whose ids are in `folded`."""
    words = fold(text).split()
    order = list(force.type.category_slots) if force.type else []
    found: dict[str, AddSection] = {}
    count = 0
    for offer in flattened(offers_for(force, pricer)):
        category = category_of(offer.node)
        key = category.id if category else ""
        section = found.get(key)
        if section is None:
            name = category_name(force, category) if category else "Other"
            digest = hashlib.blake2s(f"{force.uid} {key} {bool(words)}".encode(), digest_size=4).hexdigest()
            section = AddSection(digest, name, category.symbol if category else "", category_span(force, key))
            section.is_folded = digest in folded
        if not words or all(word in fold(f"{offer.name} {section.name}") for word in words):
            found[key] = section
            count += 1
            section.is_gate |= _comes_first(offer, force)
            if not section.is_folded:
                section.offers.append(offer)
    for section in found.values():
        section.is_open = (
            bool(words)
            or count <= _LONG_PANEL
            or len(found) <= _FEW_SECTIONS
            or section.is_gate
            or section.span.is_open
        )
    return [
        found[key] for key in sorted(found, key=lambda key: order.index(key) if key in order else len(order))
    ]
