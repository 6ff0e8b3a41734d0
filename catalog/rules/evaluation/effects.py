"""Applies effects, in their order, to a number, a text, visibility or categories."""

import math
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal, InvalidOperation

from catalog.rules.evaluation.nodes import ForceNode, Node
from catalog.rules.evaluation.queries import holds, measure
from catalog.rules.figures import plain
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Slot
from catalog.rules.game.primitives import Effect, Effects, Number, Op

_NUMBER_IN_STAT = re.compile(r"\d+(?:\.\d+)?")
_DIE = re.compile(r"[^\W\d]\d")  # The 6 of D6 or W6 names a die, and is no figure.
_MOST_APPENDS = 100


def active(node: Node, effects: Iterable[Effect]) -> Iterator[tuple[Effect, int]]:
    """Each effect that applies here, with how many times."""
    for effect in effects:
        if effect.when is not None and not holds(node, effect.when):
            continue
        times = _times(node, effect) if effect.repeats else 1
        if times > 0:
            yield effect, times


def _times(node: Node, effect: Effect) -> int:
    times = 0
    for repeat in effect.repeats:
        found = measure(node, repeat.query)
        if found and found > 0 and repeat.every > 0:
            steps = Decimal(found) / repeat.every
            times += repeat.times * (math.ceil(steps) if repeat.round_up else math.floor(steps))
    return times


def _number(text: str) -> Decimal | None:
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    return number if number.is_finite() and abs(number.adjusted()) < 15 else None


def changed_number(node: Node, value: Number, effects: Iterable[Effect]) -> Number:
    for effect, times in active(node, effects):
        operand = _number(effect.value)
        if operand is None:
            continue
        if effect.op is Op.SET:
            value = operand
        elif effect.op is Op.INCREMENT:
            value += operand * times
        elif effect.op is Op.DECREMENT:
            value -= operand * times
    return value


def changed_text(node: Node, text: str, effects: Iterable[Effect]) -> str:
    for effect, times in active(node, effects):
        text = apply_to_text(text, effect, times)
    return text


def apply_to_text(text: str, effect: Effect, times: int) -> str:
    if effect.op is Op.SET:
        return effect.value
    if effect.op is Op.APPEND:
        return " ".join([text, *[effect.value] * min(times, _MOST_APPENDS)])
    operand = _number(effect.value)
    if operand is None:
        return text
    if effect.op is Op.SHIFT:
        return _shifted(text, operand * times)
    current = _number(text)
    if current is None or effect.op not in (Op.INCREMENT, Op.DECREMENT):
        return text
    return plain(current + operand * times * (1 if effect.op is Op.INCREMENT else -1))


def _shifted(text: str, change: Decimal) -> str:
    if (whole := _number(text)) is not None:
        return plain(whole + change)
    if len(_NUMBER_IN_STAT.findall(text)) == 1 and not _DIE.search(text):
        return _NUMBER_IN_STAT.sub(lambda found: plain(Decimal(found[0]) + change), text)
    # What moves in such a stat is the rulebook's to say, so the change is shown and not made.
    return f"{text} ({'+' if change > 0 else ''}{plain(change)})"


def name_of(node: Node) -> str:
    effects = node.entry.effects.get(p.NAME)
    return changed_text(node, node.entry.name, effects) if effects else node.entry.name


def changed_visibility(node: Node, hidden: bool, effects: Effects) -> bool:
    # The last effect that applies decides, so the rest need not be asked.
    for effect, _ in active(node, reversed(effects.get(p.HIDDEN, ()))):
        if effect.op is Op.SET:
            return effect.value == "true"
    return hidden


def hides_itself(node: Node) -> bool:
    return changed_visibility(node, node.entry.hidden, node.entry.effects)


def is_hidden(node: Node) -> bool:
    """Whether the data hides this entry here: itself, by a group, or by the force's slots."""
    parent = node.parent
    if isinstance(parent, ForceNode) and node.primary and not has_place(parent, node.primary):
        return True
    if not node.slot.may_hide:
        return False
    return hides_itself(node) or any(_hides_group(parent, group) for group in node.slot.groups if parent)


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
    """Applies the effects on a node's categories, and says whether they moved."""
    categories = dict.fromkeys(node.slot.categories)
    primary = node.entry.primary
    for effect, _ in active(node, node.slot.category_effects):
        if effect.op in (Op.ADD, Op.SET_PRIMARY):
            categories[effect.value] = None
        elif effect.op is Op.REMOVE:
            categories.pop(effect.value, None)
        if effect.op is Op.SET_PRIMARY:
            primary = effect.value
        elif effect.op in (Op.REMOVE, Op.UNSET_PRIMARY) and primary == effect.value:
            primary = ""
    moved = (tuple(categories), primary) != (node.categories, node.primary)
    node.categories, node.primary = tuple(categories), primary
    return moved
