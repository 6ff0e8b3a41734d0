"""An event's bans and its limit on copies, as ordinary limits of the picks and forces that they bear on."""

from collections.abc import Iterator, Sequence

from catalog.rules.evaluation.effects import name_of
from catalog.rules.evaluation.nodes import ForceNode, Node
from catalog.rules.evaluation.queries import changed_number
from catalog.rules.evaluation.reach import effects_on
from catalog.rules.evaluation.settings import is_setting_slot
from catalog.rules.findings import Code
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Entry, Kind, Slot
from catalog.rules.game.primitives import Comparison, Limit, Query, Test, literal
from catalog.rules.game.write_ins import WRITE_IN
from catalog.rules.lists.event_rules import EventRules

BANNED = "event-ban"
COPIES = "event-copies"
_HOLDS_NOTHING = (Kind.GROUP, Kind.CATEGORY)


def event_limits(node: Node, rules: EventRules) -> Sequence[Limit]:
    if isinstance(node, ForceNode):
        return list(_on_force(node, rules))
    if node.entry.kind in _HOLDS_NOTHING or not node.known:
        return ()
    if ban := _ban(node, rules):
        # Write-ins share one id, and each needs a finding of its own.
        return (ban._replace(id=f"{ban.id}/{node.uid}") if node.entry.id == WRITE_IN else ban,)
    if rules.most_copies is not None and node.parent is node.force:
        return list(_copies(node, rules.most_copies, rules))
    return ()


def is_banned(node: Node) -> bool:
    rules = node.roster.rules
    return bool(rules and node.known and _ban(node, rules))


def ids_of(entry: Entry) -> set[str]:
    """All that a ban may call it."""
    return {each.casefold() for each in (entry.key, entry.id, entry.link) if each}


def _forbid(rules: EventRules, query: Query, message: str) -> Limit:
    return Limit(
        f"{BANNED}/{query.target}",
        True,
        0,
        query,
        code=Code.NOT_ELIGIBLE,
        message=literal(message),
        source=rules.source,
    )


def _on_force(force: ForceNode, rules: EventRules) -> Iterator[Limit]:
    banned, faction = force.roster.banned, force.faction
    if not banned.isdisjoint((faction.key.casefold(), faction.id.casefold())):
        target, name = faction.id, faction.name
    elif force.type and force.entry.id.casefold() in banned:  # Not its key, which a category may share.
        target, name = force.entry.id, force.entry.name
    else:
        return
    yield _forbid(rules, Query(p.ROSTER, target, p.FORCES, child_forces=True), f"This event bans {name}.")


def _ban(node: Node, rules: EventRules) -> Limit | None:
    entry, banned = node.entry, node.roster.banned
    is_written_in = entry.id == WRITE_IN
    if not banned and (rules.write_ins or not is_written_in):
        return None
    here = Query(p.PARENT, entry.id, shared=False)
    if is_written_in and not rules.write_ins:
        return _forbid(rules, here, f"{entry.name} is written in, and this event allows no write-ins.")
    if not banned.isdisjoint(ids_of(entry)):
        return _forbid(rules, here, f"This event bans {entry.name}.")
    for group in node.slot.groups:
        if not banned.isdisjoint(ids_of(group.entry)):
            return _forbid(rules, here, f"This event bans {entry.name}, with all of “{group.entry.name}”.")
    if key := _banned_category(node):
        category = node.force.faction.codex.categories.get(key)
        if node.slot.category_effects or p.CATEGORY in node.roster.reached:
            here = here._replace(where=Comparison(Query(p.SELF, key), Test.IS))  # Its twin may not be one.
        what = category.name if category else key
        return _forbid(rules, here, f"{name_of(node)} counts as {what}, which this event bans.")
    if fixed := _banned_part(node):
        return _forbid(rules, here, f"{name_of(node)} comes with {fixed.entry.name}, which this event bans.")
    return None


def _banned_category(node: Node) -> str:
    """A unit whose models share its category is banned once."""
    banned = node.roster.banned
    keys = (key for key in node.categories if key.casefold() in banned)
    return next((key for key in keys if all(key not in above.categories for above in node.ancestors())), "")


def _banned_part(holder: Node) -> Slot | None:
    """A fixed model is no pick, so the ban falls on the pick that it comes with."""
    for slot in holder.menu.given:
        if not holder.roster.banned.isdisjoint(ids_of(slot.entry)):
            part = Node(slot, holder)
            if changed_number(part, slot.entry.given, effects_on(part, p.GIVEN)) > 0:
                return slot
    return None


def _copies(unit: Node, most: int, rules: EventRules) -> Iterator[Limit]:
    entry = unit.entry
    if entry.is_order or is_setting_slot(unit.slot, unit.force):
        return
    # Data often repeats a unit under another id, to offer it in another role.
    first, *others = entry.aliases or unit.force.menu.namesakes.get(entry.known_as, (entry.id,))
    name = literal(entry.name)
    yield Limit(
        f"{COPIES}/{first}",
        True,
        most,
        Query(p.ROSTER, first, child_forces=True, also=tuple(others)),
        message=f"This list has $count × {name}, and this event allows $bound of any one unit.",
        source=rules.source,
        reason=f"This event allows {most} of any one unit.",
    )
