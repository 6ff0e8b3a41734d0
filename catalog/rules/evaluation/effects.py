"""Applies effects, in their order, to a text, visibility or categories."""

from collections.abc import Iterable, Iterator, Sequence

from catalog.rules.evaluation.nodes import Carried, ForceNode, Node
from catalog.rules.evaluation.queries import active
from catalog.rules.evaluation.reach import effect_of, effects_on
from catalog.rules.game import primitives as p
from catalog.rules.game.arithmetic import apply_to_text
from catalog.rules.game.entries import Slot
from catalog.rules.game.info import Profile, Rule
from catalog.rules.game.primitives import Effect, Effects, Op


def changed_text(node: Node, text: str, effects: Iterable[Effect | Carried]) -> str:
    for effect, times in active(node, effects):
        text = apply_to_text(text, effect, times)
    return text


def name_of(node: Node, part: Profile | Rule | None = None) -> str:
    """Of the node, or of one of its profiles or rules."""
    name = (part or node.entry).name
    if effects := effects_on(node, p.NAME, part):
        name = changed_text(node, name, effects)
    if (effects := effects_on(node, p.ANNOTATION, part)) and (note := changed_text(node, "", effects)):
        return f"{name} ({note})"
    return name


def changed_visibility(node: Node, hidden: bool, effects: Effects) -> bool:
    return ends_hidden(node, hidden, effects.get(p.HIDDEN, ()))


def ends_hidden(node: Node, hidden: bool, effects: Sequence[Effect | Carried]) -> bool:
    # The last effect that applies decides, so the rest need not be asked.
    for effect, _ in active(node, reversed(effects)) if effects else ():
        if effect.op is Op.SET:
            return effect.value == "true"
    return hidden


def hides_itself(node: Node) -> bool:
    return ends_hidden(node, node.entry.hidden, effects_on(node, p.HIDDEN))


def is_hidden(node: Node) -> bool:
    """Whether the data hides this entry here: itself, by a group, or by the force's slots."""
    parent = node.parent
    if isinstance(parent, ForceNode) and node.primary and not has_place(parent, node.primary):
        return True
    if not node.slot.may_hide and p.HIDDEN not in node.roster.reached:
        return False
    return (parent is not None and is_in_hidden_group(node.slot, parent)) or hides_itself(node)


def is_in_hidden_group(slot: Slot, holder: Node) -> bool:
    for group in slot.groups:
        if (group.may_hide or p.HIDDEN in holder.roster.reached) and _hides_group(holder, group):
            return True
    return False


def wanted_in(holder: Node, slots: Iterable[Slot] | None = None) -> Iterator[Slot]:
    """What the holder may need or start with, leaving out the groups that are hidden from it."""
    for slot in holder.menu.wanted if slots is None else slots:
        if not slot.is_door:
            yield slot
        elif not slot.leads_nowhere and not _hides_group(holder, slot):
            if slot.entry.may_be_required:
                yield slot
            yield from wanted_in(holder, slot.wanted)


def _hides_group(parent: Node, group: Slot) -> bool:
    if group not in parent.memo:
        parent.memo[group] = hides_itself(Node(group, parent))
    return bool(parent.memo[group])


def has_place(force: ForceNode, category: str) -> bool:
    """Whether the force's type takes units of this main category."""
    if force.type is None or not force.type.closed:
        return True
    slot = force.type.category_slots.get(category)
    return slot is not None and not (slot.may_hide and _hides_group(force, slot))


def update_categories(node: Node) -> bool:
    """Applies the effects on a node's categories, each seeing the last's result. Says whether they moved."""
    before = (node.categories, node.primary)
    node.categories, node.primary = node.slot.categories, node.entry.primary
    effects = effects_on(node, p.CATEGORY)
    applied = _change_categories(node, effects)
    if applied and node.roster.rulebook.is_new_recruit:
        # There, an effect may also wait for a category that a later one gives.
        waiting = (each for each in effects if effect_of(each) not in applied)
        _change_categories(node, [each for each in waiting if effect_of(each).op is Op.ADD])
    return (node.categories, node.primary) != before


def _change_categories(node: Node, effects: Sequence[Effect | Carried]) -> list[Effect]:
    applied = []
    for effect, _ in active(node, effects):
        applied.append(effect)
        op, key = effect.op, effect.value
        if op in (Op.ADD, Op.SET_PRIMARY) and key not in node.categories:
            node.categories += (key,)
        elif op is Op.REMOVE:
            node.categories = tuple(each for each in node.categories if each != key)
        if op is Op.SET_PRIMARY:
            node.primary = key
        elif op in (Op.REMOVE, Op.UNSET_PRIMARY) and node.primary == key:
            node.primary = ""
    return applied
