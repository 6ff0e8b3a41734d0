"""Numbers, prices and names, as army books write them in English."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from catalog.formats.names import fold

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {word: value for value, word in enumerate(_UNITS.split(), 1)}
_NUMBERS |= {"sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30}
_NUMBERS |= {"forty": 40, "fifty": 50, "once": 1, "twice": 2, "single": 1, "a pair of": 2, "a dozen": 12}
# Not the 20 of a 20mm gun, the 2 of a 2-pounder or the 7 of 7.5cm.
NUMBER = rf"(?:\d{{1,3}}(?![\w.,\"½/-]\w|[\w\"½+])|(?:{'|'.join(_NUMBERS)})(?![\w-]))"
YEAR = r"(?<![\w+.-])(?:1[0-9]{3}|20[0-9]{2})(?![\w\"]|\s*(?:pts?|points?)\b)"

_FIGURE = r"(?:\d 0\d|\d{1,3}(?:,\d{3})+|(?=[lIO]{0,2}\d)[\dlIOS]{1,5}(?:[.,]\d{1,2}(?!\d))?½?|½)"
_EACH = (
    r"(?P<each>\s*,?\s*(?:each\b|apiece\b|ea\b\.?|(?:per\b|/|for each\b)\s*"
    r"(?:extra |additional )?[a-z][\w-]*))?"
)
# Much quicker to rule out than the whole pattern.
_MAY_BE_PRICED = re.compile(r"[\t+]|[\dlIOS½]\s*[A-Za-z]{2}|(?i:free|no (?:\w+ )?(?:cost|charge))")
_SMALL_WORDS = {"a", "an", "and", "at", "by", "de", "der", "du", "for", "from", "in", "mit", "of", "on", "or"}
_SMALL_WORDS |= {"per", "the", "to", "von", "vs", "with"}
_DIGITS = str.maketrans("lI|OoS", "111005")
_IRREGULAR = {"men": "man", "ives": "ife", "lves": "lf", "rves": "rf", "ies": "y", "people": "person"}


@dataclass(frozen=True)
class Price:
    amount: Decimal
    start: int
    end: int
    is_each: bool = False
    per: str = ""  # The word after "per".
    is_signed: bool = False
    damaged: str = ""  # The figure as printed, if a letter stood for a digit.
    others: tuple[tuple[str, Decimal], ...] = ()  # In the game's further costs.


def number_of(word: str) -> int:
    return int(word) if word.isdecimal() else _NUMBERS.get(word.lower(), 1)


def as_digits(text: str) -> str:
    return text.translate(_DIGITS)


@lru_cache(maxsize=32)
def _price_pattern(costs: tuple[str, ...]) -> re.Pattern[str]:
    others = "|".join(map(re.escape, costs[1:])) or "(?!)"
    more = rf"(?P<others>(?:\s*(?:,|and|&|plus)?\s*\+?\d{{1,4}} (?:{others})\b)*)"
    unit = "|".join(
        filter(None, (*map(re.escape, costs[:1]), r"p[o0][il1]nts?|pts?|p[il1]s|credits?|crowns?|gold|gc"))
    )
    sign = r"(?P<sign>(?<![\w+])[+-]\s?|\+\s?)?"
    priced = rf"{sign}(?<![\w.])(?P<figure>(?-i:{_FIGURE}))\s*(?:{unit})\b"
    # After a row of dots, or with its sign at the end of a line, a figure needs no unit.
    bare = (
        r"(?:(?<=\t)|(?<=\s)(?=\+)|(?<=\()(?=\+))(?P<plus>[+-])?(?P<bare>\d{1,4})"
        r"(?=\)?\.?$|\s*(?:each|per\b|/[a-z]))"
    )
    free = (
        r"(?P<free>\b(?:for free|free of charge|(?:at|for) no (?:\w+ )?(?:cost|charge)|"
        r"no (?:\w+ )?cost)\b|\bfree(?=\)|\.?$))"
    )
    return re.compile(f"(?:{priced}|{bare}|{free}){more}{_EACH}", re.IGNORECASE)


def prices_in(text: str, costs: tuple[str, ...] = ()) -> list[Price]:
    prices: list[Price] = []
    if not _MAY_BE_PRICED.search(text):
        return prices
    for found in _price_pattern(costs).finditer(text):
        printed = found["figure"] or found["bare"] or "0"
        figure = (
            re.sub(r",(?=\d{3})", "", as_digits(printed))
            .replace(" ", "")
            .replace(",", ".")
            .replace("½", ".5")
        )
        if figure.count(".") > 1 or (amount := Decimal(figure)) >= 10**6:
            continue
        sign, each = (found["sign"] or found["plus"] or ""), found["each"] or ""
        # "Tank - 85 points" has a dash, and "-5 points" a minus.
        amount = -amount if sign == "-" else amount
        per = each.replace("/", " ").split()[-1].lower() if re.search("(?i)per|/|for", each) else ""
        damaged = printed if as_digits(printed) != printed or " " in printed else ""
        others = tuple(
            (name, Decimal(other[1]))
            for name in costs[1:]
            if (other := re.search(rf"(?i)(\d+) {re.escape(name)}", found["others"]))
        )
        prices.append(
            Price(
                amount,
                found.start(),
                found.end(),
                bool(each),
                per,
                sign.strip() == "+" or sign == "-",
                damaged,
                others,
            )
        )
    return prices


def without(text: str, *spans: tuple[int, int]) -> str:
    """The text with these parts cut out, and the brackets and commas that they leave."""
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]} {text[end:]}"
    return trimmed(re.sub(r"[(\[][\s,;/]*[)\]]", " ", text))


def trimmed(text: str) -> str:
    return re.sub(r" (?=[,.;:](?:\s|$))", "", " ".join(text.split())).strip(" ,;:–—-…").rstrip(". ,;:")


def singular(name: str) -> str:
    """Of a name's last word. It need only agree with itself, but players read it too."""
    if plural := re.fullmatch(r"(?i)(.+)(-at-arms| of .+|\s*\(.*\))", name):
        return singular(plural[1]) + plural[2]
    for ending, one in _IRREGULAR.items():
        if name.lower().endswith(ending) and not name.lower().endswith(("ives", "omen", "imen", "mbies")):
            return name[: -len(ending) + 1] + one[1:] if one[0] == ending[0] else name[: -len(ending)] + one
    if re.search(r"(?i)(kn|w|l)ives$", name):
        return name[:-3] + "fe"
    if re.search(r"(?i)(ch|sh|ss|ox|ero|edo)es$", name):
        return name[:-2]
    return name[:-1] if re.search(r"[^\Wsui]s$|[A-Z\d]s$|[a-z]{2}[^\Wsui]S$", name) else name


@lru_cache(maxsize=16384)
def key_of(name: str) -> str:
    """The same for two spellings of one name: case, accents, hyphens, quotes and plurals do not count."""
    words = re.findall(r"[^\W_]+|[+½]", fold(name).replace("'", "").replace(".", ""))
    return " ".join(singular(word) if len(word) > 2 or word[0].isdigit() else word for word in words)


def keys_of(names: str) -> frozenset[str]:
    return frozenset(map(key_of, names.split(", ")))


@lru_cache(maxsize=16384)
def squeezed(name: str) -> str:
    """As `key_of`, and spaces do not count either."""
    return key_of(name).replace(" ", "")


def is_same(one: str, other: str) -> bool:
    return squeezed(one) == squeezed(other)


def is_title_case(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_][\w'’.-]*|\d[\w.]*", text) if word not in _SMALL_WORDS]
    return bool(words) and all(word[0].isupper() or word[0].isdigit() for word in words)


def as_name(text: str) -> str:
    """Headings are often all capitals, and a sentence's nouns have none."""
    text = trimmed(text)
    shouts = text.isupper() and not re.fullmatch(r".{,3}|\S*\d\S*", text)

    def word(found: re.Match[str]) -> str:
        each = found[0]
        if each.lower() in _SMALL_WORDS and found.start() and (each.islower() or (shouts and each != "A")):
            return each.lower()
        is_code = len(each) < 3 or not re.search("[AEIOUY]", each[1:]) or re.fullmatch(r"[IVX]+|.*\d.*", each)
        is_word = each.isupper() and re.fullmatch(r"(?i)[aeiou][^aeiou]{2}|.*[aeiouy].*[aeiouy].*", each)
        if shouts and (not is_code or (is_word and each.isalpha() and not re.fullmatch("[IVX]+", each))):
            return each.capitalize()
        return each[0].upper() + each[1:] if each.islower() else each

    return re.sub(r"[\w'’.]+", word, text)


def split_list(text: str, known: Iterable[str] = (), joiners: str = "and|&|plus") -> list[str]:
    """Commas and "and" part a list, but not inside brackets or a known name."""
    whole, joiners = [name for name in known if name.lower() in text.lower()], joiners or "(?!)"
    kept = [found.span() for found in re.finditer(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]", text)]
    kept += [found.span() for name in whole for found in re.finditer(re.escape(name), text, re.IGNORECASE)]
    parts, start = [], 0
    for found in re.finditer(rf"(?i)[;•·\t]|,(?!\d)|(?<=\S)\s+(?:{joiners})(?=\s)", text):
        if not any(first <= found.start() < last for first, last in kept):
            parts.append(text[start : found.start()])
            start = found.end()
    parts = [re.sub(rf"(?i)^\s*(?:{joiners})\s", "", part) for part in (*parts, text[start:])]
    return [name for part in parts if (name := trimmed(part))]


def sentences_of(text: str) -> list[str]:
    parts = re.split(
        r"(?<=[.!?])(?<!\b(?:Mk|No|Nr|St|Lt|Pz|Sd|Lf|vs)\.)(?<!\b(?:[mM]ax|Sgt|Cpl|Kfz|Mod|cal)\.)"
        r"(?<!\b(?:Ausf|Capt|Kpfw)\.)(?<!\.[A-Za-z]\.)\s+(?=[A-Z\"0])",
        text,
    )
    return [part.strip() for part in parts if part.strip()]


def is_nothing(text: str) -> bool:
    return trimmed(text).lower() in ("", "none", "nil", "n/a", "no", "nothing")


def split_name(text: str) -> tuple[str, str]:
    """The name before a colon or a dash, if there is one, and the rest."""
    found = re.match(r"([^:.!?]{2,50}?)\s*(?::\s*|\s[-–—]\s+|[–—])(?=\S)", text)
    if (
        not found
        or len(re.sub(r"\(.*\)", "", found[1]).split()) > 6
        or not found[1][0].isalnum()
        or found[1][0].islower()
    ):
        return "", text
    if re.search(r"\b(?:may|can|must|are|is|has|have|following)\b", found[1]):
        return "", text
    return found[1], text[found.end() :]


def is_about_play(text: str) -> bool:
    """Whether it is likelier a rule than a story."""
    words = (
        r"may|must|cannot|can't|rolls?|re-?rolls?|models?|units?|turns?|dice|ignores?|counts? as|tests?|phase"
    )
    return bool(re.search(rf"(?i)\b(?:{words}|actions?|mode|d6|d10|checks?)\b|\d\"|[+-]\d\b|\d\+", text))
