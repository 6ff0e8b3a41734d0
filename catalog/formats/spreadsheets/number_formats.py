"""Shows a number as a spreadsheet's format code does (ECMA-376, 18.8.31). openpyxl knows the dates."""

import operator
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from catalog.rules import plain

_TOKEN = re.compile(r'"[^"]*"?|[\\_*].|\[[^\]]*\]|General|E[+-]0+|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = {
    "<=": operator.le,
    ">=": operator.ge,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_DIGITS = ("0", "#", "?")
LONGEST_CODE = 255  # Excel's own limit.


def as_shown(number: Decimal, code: str) -> str:
    if code == "General" or not code or len(code) > LONGEST_CODE or abs(number) >= 10**15:
        return plain(number)
    tokens, has_sign = _section(number, code)
    size = abs(number) * 100 ** tokens.count("%")
    places = [i for i, token in enumerate(tokens) if token in (*_DIGITS, "@") or token.lower() == "general"]
    if not places:
        return _literal(tokens).strip()
    start, end = places[0], places[-1] + 1
    if tokens[start - 1 : start] == ["."]:
        start -= 1
    # A fixed denominator, an exponent and the commas that mean thousands all follow the last placeholder.
    while end < len(tokens) and re.fullmatch(r"[\d,]|[Ee][+-]0+", tokens[end]):
        end += 1
    if fixed := re.match(r"/\d+", "".join(tokens[end:])):
        end += len(fixed[0])
    figure = _figure(size, tokens[start:end])
    sign = "-" if has_sign and number < 0 and re.search("[1-9]", figure) else ""
    return " ".join(f"{sign}{_literal(tokens[:start])}{figure}{_literal(tokens[end:])}".split())


def _section(number: Decimal, code: str) -> tuple[list[str], bool]:
    """The part of the code that is for this number, and whether a minus goes before it."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if len(sections) > 1 and "@" in sections[-1]:
        sections.pop()  # It is for text.
    tests = [next(filter(None, map(_CONDITION.fullmatch, each)), None) for each in sections]
    if any(tests):
        for tokens, test in zip(sections, tests, strict=True):
            if test is None or _TESTS[test[1]](number, Decimal(test[2])):
                return tokens, "-" not in _literal(tokens)
        return ["General"], True
    if number < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if number == 0 and len(sections) > 2 else 0], True


def _literal(tokens: list[str]) -> str:
    def text(token: str) -> str:
        if token[0] == "[":  # A colour, a condition, or a currency with its language.
            return token[2:-1].partition("-")[0] if token[1:2] == "$" else ""
        if token[0] == '"':
            return token.strip('"')
        return {"\\": token[1:], "_": " ", "*": ""}.get(token[0], token)

    return "".join(map(text, tokens))


def _figure(size: Decimal, tokens: list[str]) -> str:
    pattern = _literal(tokens)
    if not any(token in _DIGITS for token in tokens):
        return plain(size)
    if fraction := re.fullmatch(r"([#0?]+ +)?[#0?]+ ?/ ?([1-9]\d*|[#0?]+)", pattern):
        return _fraction(size, bool(fraction[1]), fraction[2])
    if science := re.fullmatch(r"[#0]+\.?([#0]*)[Ee][+-](0+)", pattern):
        digits, _, power = f"{float(size):.{len(science[1])}E}".partition("E")
        return f"{digits}E{int(power):+0{len(science[2]) + 1}}"
    while tokens[-1] == ",":
        size, tokens = size / 1000, tokens[:-1]
    point = tokens.index(".") if "." in tokens else len(tokens)
    decimals = [token for token in tokens[point:] if token in _DIGITS][:10]
    whole, _, rest = f"{size.quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP):f}".partition(".")
    rest = rest.rstrip("0").ljust("".join(decimals).rfind("0") + 1, "0")
    return _whole(whole.lstrip("0"), tokens[:point]) + (f".{rest}" if point < len(tokens) else "")


def _whole(digits: str, tokens: list[str]) -> str:
    if "," in tokens:
        return re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits.zfill(tokens.count("0")))
    shown = ""
    for token in reversed(tokens):  # There may be text between the digits, as in 0"-"00.
        if token in _DIGITS:
            shown, digits = (digits[-1:] or token.strip("#?")) + shown, digits[:-1]
        else:
            shown = _literal([token]) + shown
    return digits + shown


def _fraction(size: Decimal, is_mixed: bool, below: str) -> str:
    if below[0] in _DIGITS:
        above, denominator = Fraction(size).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    else:
        above, denominator = int((size * int(below)).to_integral_value(ROUND_HALF_UP)), int(below)
    if not is_mixed:
        return f"{above}/{denominator}"
    whole, above = divmod(above, denominator)
    return f"{whole or ''} {above}/{denominator}".strip() if above else str(whole)
