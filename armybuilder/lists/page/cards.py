"""The middle of the builder: the total, the forces and their units, and the findings."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from django.utils.safestring import SafeString

from armybuilder.lists.page.forces import InnerForces, inner_forces
from armybuilder.lists.page.pieces import Pieces
from catalog.display.amounts import cost_text, rounded
from catalog.display.attachments import attached_units, attachment_texts
from catalog.display.unit_cards import (
    category_of,
    joint_cost,
    messages_by_uid,
    owner_of,
    places_of,
    problems_by_uid,
    tags_of,
    unit_cost,
)
from catalog.rules import (
    Code,
    Evaluation,
    Finding,
    ForceNode,
    Level,
    Node,
    Part,
    Span,
    category_span,
    force_type_name,
    is_gate,
    name_of,
    own_costs,
    parts_of,
    plain,
    title_of,
    total_costs,
)

_SHADES = 6


@dataclass
class Segment:
    """One category's share of the bar."""

    name: str
    amount: str
    start: str
    width: str
    shade: int


@dataclass(frozen=True)
class Line:
    title: str
    upgrades: str
    cost: str
    leads: bool = False


@dataclass(frozen=True)
class UnitCard:
    uid: str
    title: str
    subtitle: str
    symbol: str
    cost: str
    lines: tuple[Line, ...]
    note: str
    problems: tuple[str, ...]
    is_order: bool
    is_gate: bool
    is_open: bool
    messages: tuple[str, ...] = ()
    is_attached: bool = False
    group: Line | None = None  # What it and the cards after it make together.

    @property
    def html(self) -> SafeString:
        return self.drawn(Pieces())

    def drawn(self, pieces: Pieces) -> SafeString:
        return pieces.draw("lists/card.html", card=self)


@dataclass
class ForceCard:
    uid: str
    title: str
    subtitle: str
    depth: int
    cost: str
    units: list[UnitCard]
    orders: list[UnitCard]
    slots: list[tuple[str, Span]]
    problems: list[str]
    messages: list[str] = field(default_factory=list)
    ends: list[InnerForces] = field(default_factory=list)  # For each force whose last part this is.


@dataclass
class Check:
    finding: Finding
    places: list[tuple[str, str]]  # The uid and title of each unit or force concerned.
    counted_as: str = ""

    def __repr__(self) -> str:
        """Just what the page shows, since its digest is made from this."""
        finding = self.finding
        return repr(
            (self.id, finding.message, finding.source, finding.house_key, self.places, self.counted_as)
        )

    @property
    def id(self) -> str:
        return self.finding.id

    @property
    def asks_for_year(self) -> bool:
        return self.finding.code is Code.NO_YEAR


def bar(evaluation: Evaluation) -> list[Segment]:
    cost = evaluation.rulebook.main_cost
    if cost is None:
        return []
    spent: dict[str, Decimal] = {}
    for force in evaluation.roster.all_forces():
        spent[name_of(force)] = spent.get(name_of(force), 0) + own_costs(force)[cost.id]
        for unit in force.children:
            category = category_of(unit)
            name = category.name if category else "Other"
            spent[name] = spent.get(name, 0) + total_costs(unit)[cost.id]
    spent = {name: amount for name, amount in spent.items() if amount > 0}
    whole = max(sum(spent.values()), evaluation.roster.limits.get(cost.id, 0))
    segments, start = [], Decimal(0)
    for index, (name, amount) in enumerate(spent.items()):
        width = 100 * amount / whole
        segments.append(
            Segment(name, plain(rounded(amount)), f"{start:.2f}", f"{width:.2f}", index % _SHADES)
        )
        start += width
    return segments


def force_cards(evaluation: Evaluation, open_uid: str = "") -> Iterator[ForceCard]:
    problems, messages = problems_by_uid(evaluation), messages_by_uid(evaluation)
    for force in evaluation.roster.all_forces():
        cards = []
        for group in attached_units(force):
            cards += _as_one(group, [_unit_card(node, problems, messages, open_uid) for node in group])
        kind = [force_type_name(force)] if force.choice.name else []
        faction = force.choice.faction if force.faction is evaluation.rulebook.common else force.faction.name
        yield ForceCard(
            uid=force.uid,
            title=title_of(force),
            subtitle=" · ".join([faction, *kind]),
            depth=sum(1 for _ in force.ancestors()) - 1,
            cost=cost_text(evaluation.rulebook, total_costs(force), with_zero=True),
            units=[card for card in cards if not card.is_order],
            orders=[card for card in cards if card.is_order],
            slots=list(_slots(force)),
            problems=problems.get(force.uid, []),
            messages=messages.get(force.uid, []),
            ends=[inner for each in _ending_with(force) if (inner := inner_forces(each))],
        )


def _ending_with(force: ForceNode) -> Iterator[ForceNode]:
    for each in (force, *force.ancestors()):
        if isinstance(each, ForceNode) and list(each.all_forces())[-1] is force:
            yield each


def _as_one(group: list[Node], cards: list[UnitCard]) -> list[UnitCard]:
    """A unit and its leaders keep a card each, to open, under one heading."""
    if len(group) == 1:
        return cards
    heading = Line(" + ".join(card.title for card in cards), "", joint_cost(group))
    return [
        replace(card, is_attached=True, group=None if place else heading) for place, card in enumerate(cards)
    ]


def _slots(force: ForceNode) -> Iterator[tuple[str, Span]]:
    for key, slot in force.type.category_slots.items() if force.type else ():
        if slot.entry.may_be_required or (slot.entry.limits and force.matching(key)):
            span = category_span(force, key)
            if str(span) and (span.least or span.count):
                yield name_of(Node(slot, force)), span


def _unit_card(
    node: Node, problems: dict[str, list[str]], messages: dict[str, list[str]], open_uid: str
) -> UnitCard:
    rulebook, category = node.roster.rulebook, category_of(node)
    own, *models = parts_of(node)
    lines = [_line(part) for part in models]
    if own.upgrades or (any(own.costs.values()) and any(line.cost for line in lines)):
        lines.insert(
            0, Line("", own.upgrade_names or "Base cost", cost_text(rulebook, own.costs) if models else "")
        )
    cost = unit_cost(node)
    if cost == "0" and node.menu.top and not lines:
        # Community data often prices a unit by its choices, and requires none of them.
        lines = [Line("", "Nothing is chosen in it yet.", "")]
    return UnitCard(
        uid=node.uid,
        title=own.title,
        subtitle=" · ".join(filter(None, (tags_of(node), *attachment_texts(node)))),
        symbol=category.symbol if category else "",
        cost=cost,
        lines=tuple(lines),
        note=node.pick.note if node.pick else "",
        problems=tuple(problems.get(node.uid, ())),
        messages=tuple(messages.get(node.uid, ())),
        is_open=node.uid == open_uid,
        is_order=node.entry.is_order,
        is_gate=is_gate(node.slot, node.force),
    )


def _line(part: Part) -> Line:
    cost = "unknown" if part.node.entry.cost_unknown else cost_text(part.node.roster.rulebook, part.costs)
    return Line(part.title, part.upgrade_names, cost, part.leads and part.count == 1)


def checks(evaluation: Evaluation, level: Level) -> list[Check]:
    found = []
    for finding in evaluation.findings:
        if finding.level is level:
            owners = [owner_of(node) for node in places_of(evaluation, finding)]
            category = owners[0].force.faction.codex.categories.get(finding.house_key) if owners else None
            places = [(owner.uid, title_of(owner)) for owner in list(dict.fromkeys(owners))[:4]]
            found.append(Check(finding, places, category.counted_as or category.name if category else ""))
    return found
