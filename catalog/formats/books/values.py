"""What a stat's value looks like, and what a damaged one was likely to be."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from catalog.formats.books.words import as_digits

_DICE = r"(?:\d+\s?[+x]\s?)?\d*D\d+(?:\s?[+x-]\s?\d+)?"
_FIGURE = r"(?:[+x-]?\d+(?:\.\d+)?(?:½| 1/2)?|½)\s?(?:\"|\+{1,2}|cm|in|m|%)?\*{0,2}"
_ONE = rf"(?:[A-Z]{{1,2}}/)?(?:{_DICE}\"?|(?:S|Str|User)\s?[+x-]\s?\d+|{_FIGURE})(?:\s?\([^()]+\))?"
_WHOLE = re.compile(rf"(?i)(?:{_ONE}|-)(?:(?:\s?[/:,–-]\s?|\s(?=[A-Z]/))(?:{_ONE}|-)){{0,5}}|[-–—*]|n/?a")
_LOOSE = re.compile(r"(?:[A-Z]{1,2}/)?(?=.*\d|[lIOS]{1,2}[+\"]$)[\d\W½dDxXlIOSt]+(?:cm|in)?")
_WORDS = {"melee", "cc", "template", "user", "special", "close", "contact", "touch", "flame", "var", "x", "s"}
_SCORE, _DISTANCE = "9+", '9"'


@dataclass(frozen=True)
class Mended:
    likely: str  # Blank if there is no telling.
    why: str


@lru_cache(maxsize=8192)
def likeness(token: str) -> float:
    """How much a word looks like a stat's value, from 0 to 1."""
    token = token.rstrip(",;")
    if len(token) > 40:
        return 0
    if _WHOLE.fullmatch(token):
        return 1
    return 0.8 if _LOOSE.fullmatch(token) else 0.5 if token.lower() in _WORDS else 0


def is_value(token: str) -> bool:
    return likeness(token) > 0.5


def shape_of(value: str) -> str:
    return "dice" if re.search(r"(?i)d\d", value) else re.sub(r"\d+(?:\.\d+)?½?", "9", value)


def tokens_of(text: str) -> list[str]:
    """The words of a row, with a value that has spaces in it as one."""
    tokens: list[str] = []
    for word in re.findall(r"(?i)\d+ ?x ?D\d\S*|\d+ 1/2\"?|\d+ (?:cm|in)\b|\S+", text):
        mode = re.match(r"[A-Z]/", word)
        if (tokens and mode and re.match(r"[A-Z]/", tokens[-1]) and mode[0] not in tokens[-1]) or (
            tokens and re.fullmatch(r"\(\d+\+?\)", word) and is_value(tokens[-1])
        ):
            tokens[-1] += f" {word}"
        else:
            tokens.append(word)
    return tokens


def mend(value: str, column: Counter[str], is_weapons: bool) -> Mended | None:
    """None if nothing seems wrong. `column` counts the shapes of the column's values, this one's too."""
    others = column - Counter([shape_of(value)])
    usual = next(
        (shape for shape, _ in others.most_common() if shape in (_SCORE, _DISTANCE, "dice", "9")), ""
    )
    if others[usual] < others[shape_of(value)] and not (others[_SCORE] and re.fullmatch("[2-9][14]", value)):
        usual = ""
    elif others[_SCORE] and re.fullmatch("[2-9][14]", value):
        usual = _SCORE
    figures = _with_digits(value)
    if usual == _SCORE and (found := re.fullmatch(r"(1[0-2]|\d)\s?[14tf†÷*-]?", figures)):
        return Mended(f"{found[1]}+", "the other values there are scores")
    if usual == _DISTANCE and (found := re.fullmatch(r"(\d{1,3})\s?[x'°^`]+|(\d\d?)11", figures)):
        return Mended(f'{found[1] or found[2]}"', "the other values there are inches")
    if usual == "dice" and (found := re.fullmatch(r"(\d+x|)[0O](6|10)([+-]\d+)?", value)):
        return Mended(f"{found[1]}D{found[2]}{found[3] or ''}", "the other values there are dice")
    if value in ("S", "O") and usual == "9" and not is_weapons:  # A weapon may use its bearer's S.
        return Mended(as_digits(value), "a letter seems to stand for a digit")
    if _WHOLE.fullmatch(value) or value.lower() in _WORDS:
        return None
    if figures != value and _WHOLE.fullmatch(figures):
        return Mended(figures, "a letter seems to stand for a digit")
    if ";" in value and others["9:9"]:
        return Mended(value.replace(";", ":"), "the other values there have a colon")
    words = value.split()
    fitting = [word for word in words if _WHOLE.fullmatch(word) and shape_of(word) == usual]
    if len(fitting) == 1 and all(
        len(word) < 3 or not re.search(r"\w", word) for word in words if word != fitting[0]
    ):
        return Mended(fitting[0], "the rest of the cell seems to be a scrap")
    if (bare := value.strip(".,;:|'`~_^ ")) != value and _WHOLE.fullmatch(bare):
        return Mended(bare, "the rest of the cell seems to be a scrap")
    if re.search(r"[A-Za-z]{3}", value) or (re.fullmatch(r"[A-Za-z]+\d?", value) and not usual):
        return None  # Words, such as "Rapid Fire 2".
    return Mended("", "it does not look like a value") if usual or not re.search(r"\w", value) else None


def _with_digits(value: str) -> str:
    if not _LOOSE.fullmatch(value) and not re.fullmatch("[lIO]{1,2}", value):
        return value
    return value[:2] + as_digits(value[2:]) if re.match(r"[A-Z]/|S[+x-]\d", value) else as_digits(value)


def is_scrap(text: str) -> bool:
    """Among names, such as a model's traits."""
    return not re.search(r"[^\W\d_]{3}|[A-Z]{2}|[A-Z][a-z]?[A-Z\d]", text)
