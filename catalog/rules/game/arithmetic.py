"""What one effect does to a number or a text."""

import re
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from functools import lru_cache

from catalog.rules.figures import plain
from catalog.rules.game.primitives import Effect, Number, Op

_NUMBER_IN_STAT = re.compile(r"\d+(?:\.\d+)?")
_SIGNED_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
# A dash after a word is a hyphen, and no sign.
_FIGURE = re.compile(r"(?P<sign>\+|(?<![a-z])[-−–])?(?P<size>\d*\.?\d+)")
_DIE = re.compile(r"[^\W\d]\d")  # The 6 of D6 or W6 names a die, and is no figure.
_MOST_APPENDS = 100
_LONGEST_TEXT = 100_000  # Replacements can double a text again and again.
_LARGEST = 10**15


def _series(v: Decimal, k: int) -> Decimal:
    """1 + v + … + v^(k-1)."""
    return Decimal(k) if v == 1 else (v**k - 1) / (v - 1)


# From the present number, the effect's value, and how many times it applies.
_FORMULAS: dict[Op, Callable[[Number, Decimal, int], Number]] = {
    Op.SET: lambda n, v, k: v,
    Op.INCREMENT: lambda n, v, k: n + v * k,
    Op.DECREMENT: lambda n, v, k: n - v * k,
    Op.MULTIPLY: lambda n, v, k: n * v**k,
    Op.EXPONENT: lambda n, v, k: n * v**k,
    Op.DIVIDE: lambda n, v, k: n / v**k,
    Op.MODULO: lambda n, v, k: n % v,
    Op.POWER: lambda n, v, k: n ** (v**k),
    Op.TRIANGULAR: lambda n, v, k: n + v * k * (k + 1) / 2,
    Op.AT_LEAST: lambda n, v, k: max(n, v),
    Op.AT_MOST: lambda n, v, k: min(n, v),
    Op.CUMULATIVE_ADD: lambda n, v, k: n + v * (k + 1) / 2,
    Op.CUMULATIVE_MULTIPLY: lambda n, v, k: n * v * _series(v, k),
    Op.CUMULATIVE_POWER: lambda n, v, k: n * _series(v, k) / k,
}


@lru_cache(maxsize=2000)
def _number(text: str) -> Decimal | None:
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    return number if number.is_finite() and abs(number.adjusted()) < 15 else None


def apply_to_number(value: Number, effect: Effect, times: int) -> Number:
    """A sum that has no answer, such as a division by zero, changes nothing."""
    operand, formula = _number(effect.value), _FORMULAS.get(effect.op)
    if operand is None or formula is None:
        return value
    try:
        changed = formula(value, operand, times)
    except ArithmeticError:
        return value
    return changed if -_LARGEST < changed < _LARGEST else Decimal(_LARGEST).copy_sign(changed)


def apply_to_text(text: str, effect: Effect, times: int) -> str:
    op = effect.op
    if op is Op.SET:
        return effect.value
    if op is Op.APPEND or op is Op.PREPEND:
        return _joined(text, effect, times)
    if op is Op.REPLACE:
        return _replaced(text, effect)
    operand = _number(effect.value)
    if operand is None:
        return text
    if op is Op.SHIFT:
        return _shifted(text, operand * times)
    if effect.position is not None:
        return _worked_in(text, effect, times)
    whole = _number(text)
    if whole is None or op not in _FORMULAS:
        return text
    changed = apply_to_number(whole, effect, times)
    return "+" * (text.startswith("+") and changed >= 0) + plain(changed)


def _joined(text: str, effect: Effect, times: int) -> str:
    if effect.join is None:
        return " ".join([text, *[effect.value] * min(times, _MOST_APPENDS)])
    if effect.find and effect.find in text:
        return text
    parts = (text, effect.value) if effect.op is Op.APPEND else (effect.value, text)
    return effect.join.join(parts) if text else effect.value


def _replaced(text: str, effect: Effect) -> str:
    if not effect.find:
        return text or effect.value
    if text.count(effect.find) * len(effect.value) > _LONGEST_TEXT - len(text):
        return text
    return _at(effect.position or 0, re.compile(re.escape(effect.find)), text, lambda _: effect.value)


def _worked_in(text: str, effect: Effect, times: int) -> str:
    """Changes the numbers in a text such as D6+1, and keeps the rest."""
    if effect.op not in _FORMULAS:
        return text
    if not text and effect.op not in (Op.AT_LEAST, Op.AT_MOST):
        text = "0"
    return _at(
        effect.position or 0,
        _SIGNED_NUMBER,
        text,
        lambda found: plain(round(Decimal(apply_to_number(Decimal(found), effect, times)), 2)),
    )


def _at(position: int, pattern: re.Pattern[str], text: str, change: Callable[[str], str]) -> str:
    """Changes one match, counting from 1 or back from -1, or with 0 every one."""
    if position == 0:
        return pattern.sub(lambda found: change(found[0]), text)
    matches = list(pattern.finditer(text))
    if abs(position) > len(matches):
        return text
    found = matches[position - 1 if position > 0 else position]
    return text[: found.start()] + change(found[0]) + text[found.end() :]


def _moved(sign: str, size: Decimal, change: Decimal) -> str:
    """A figure that is written with its sign keeps one."""
    is_minus = sign not in ("", "+")
    moved = (-size if is_minus else size) + change
    if moved < 0:
        return (sign if is_minus else "-") + plain(-moved)
    return ("+" if sign == "+" or (sign and moved) else "") + plain(moved)


def _shifted(text: str, change: Decimal) -> str:
    if len(_NUMBER_IN_STAT.findall(text)) == 1 and not _DIE.search(text):
        return _FIGURE.sub(lambda found: _moved(found["sign"] or "", Decimal(found["size"]), change), text)
    # What moves in such a stat is the rulebook's to say, so the change is shown and not made.
    return f"{text} ({'+' if change > 0 else ''}{plain(change)})"
