"""Numbers, years, ticks and lists of names, as people type them in cells."""

import re
from collections.abc import Collection
from decimal import Decimal
from functools import lru_cache

from catalog.formats.names import fold
from catalog.formats.packs.schema import LATEST_YEAR, LONGEST_NAME, LONGEST_SHORT
from catalog.formats.spreadsheets.grid import Formatted, Number
from catalog.formats.text_files import one_line
from catalog.rules import NOT_IN_SOURCE, plain, split_traits

_UNKNOWN = {"?", "unknown", NOT_IN_SOURCE}
_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null", *_UNKNOWN}
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－−", "0123456789.,+--")
_YES = {"yes", "y", "true", "x", "1", "✓", "✔"}
_NO = {"no", "n", "false", "0"}
_EXPONENT = re.compile(r"(?i)[+-]?\d+(?:[.,](\d+))?e([+-]?\d{1,3})")
# In English, German, French, Spanish, Italian, Dutch and Portuguese, without their accents.
_MONTH = (
    "(?:jan(?:v|uary|uar)?|feb(?:ruary|ruar)?|fevr?|mar(?:ch|s|z)?|mrz|mrt|apr(?:il)?|a[bv]r|ma[yig]|mei|"
    "june?|juni|juin|giu|july?|juli|juil|lug|aug(?:ust)?|aout|ago|sept?(?:ember)?|set|o[ck]t(?:ober)?|ott|out|"
    "nov(?:ember)?|de[cz](?:ember)?|dic|ene|gen)\\.?"
)
_DAY = (
    rf"\d\d?\.?[-/ ]?{_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}(?:, \d{{4}})?"
    r"|[0-3]?\d([-/.])[0-3]?\d\1(?:19|20)\d\d|(?:19|20)\d\d([-/.])[01]?\d\2[0-3]?\d"
    # 6/12/24 is three ranges, and nobody types those with a 0 in front.
    r"|(?:0\d[-/.][0-3]\d|[0-3]\d[-/.]0\d)[-/.]\d\d"
)
_TIME = r"\d\d?:\d\d:\d\d(?: ?[ap]m)?|\d\d?:\d\d ?[ap]m|\d\d?:0\d|0\d:\d\d"
_DATE = re.compile(rf"(?:{_DAY})(?:[ t][\d:]{{4,8}}(?: ?[ap]m)?)?|{_TIME}")
_ERROR = re.compile(r"#(?:name\?|value!|ref!|div/0!|n/a|num!|null!|error!|##+)")


class CellError(Exception):
    """Says what is wrong with a cell. Whoever catches it knows which cell."""


def is_unknown(text: str) -> bool:
    return text.casefold() in _UNKNOWN


def is_nothing(text: str) -> bool:
    return text.casefold() in _NOTHING


def within(text: str, longest: int) -> str:
    if len(text) > longest:
        raise CellError(f"“{text[:30]}…” is longer than {longest:,} characters")
    return text


def name_in(text: str) -> str:
    if not (name := within(one_line(text), LONGEST_NAME)):
        raise CellError("a name is needed here")
    return name


def is_prose(text: str) -> bool:
    """Whether it is sentences, and not a list of names."""
    ends_a_sentence = re.search(r"\w\w[.!](\s|$)", text) and len(text.split()) > 3
    goes_on = text[:1].isupper() and re.search(r", [a-z]+ \w+ \w", text)
    return bool(ends_a_sentence or goes_on) or any(
        len(part.split()) > 5 or len(part) > LONGEST_NAME for part in split_traits(text)
    )


def _is_special(text: str) -> bool:
    bare = fold(text.lstrip("\\"))
    return is_nothing(bare) or bool(_DATE.fullmatch(bare) or _ERROR.fullmatch(bare))


def literally(text: str) -> str:
    """With a backslash before it, if it would be read as nothing or as a spreadsheet's mistake."""
    return f"\\{text}" if text and _is_special(text) else text


def read_text(text: str) -> str:
    return text[1:] if text.startswith("\\") and text[1:] and _is_special(text) else text


def read_stat(text: str) -> str:
    text = one_line(text)
    if _DATE.fullmatch(fold(text)):
        raise CellError(
            f"“{text}” looks like a date or a time that a spreadsheet made of something such as 6-12 or 1:2; "
            f"format the column as text and type it again, or write \\{text} if it is meant"
        )
    if _ERROR.fullmatch(fold(text)):
        raise CellError(f"this cell shows the error {text}; format it as text, and type it again")
    return "" if is_unknown(text) else within(read_text(text), LONGEST_SHORT)


def is_yes(text: str) -> bool:
    return text.casefold() in _YES


def read_tick(text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise CellError(f"“{text[:40]}” is neither yes nor no")
    return is_yes(text)


def _figures(text: str) -> str:
    """A whole number, without its format. An exponent counts only if no digit was rounded away."""
    if isinstance(text, Formatted):
        return plain(text.number)
    if (found := _EXPONENT.fullmatch(text)) and int(found[2]) <= len(found[1] or "") < 20:
        return plain(Decimal(text.replace(",", ".")))
    return re.sub(
        r"^(\d\d?)[., '](\d{3})\b", r"\1\2", one_line(text).translate(_FULL_WIDTH)
    )  # Formatted with thousands.


def read_count(text: str) -> int | None:
    found = re.fullmatch(r"(?i)(?:[x×] ?)?(\d{1,6})(?:[.,]0{1,2})?(?: models?| ?[x×])?", _figures(text))
    # 1.000 is one to some, and a thousand to others.
    return int(found[1]) if found and not re.fullmatch(r"\d+[.,]000", text) else None


@lru_cache(maxsize=8192)
def loosely(name: str) -> str:
    """Hyphens, quotes and full stops come and go. Any other mark, as in Guard+ or Mk 1/2, counts."""
    bare = re.sub(r"""["'‘’“”]|\.(?!\d)""", "", fold(name))
    return " ".join(re.sub(r"[_-]", " ", bare).split())


def read_amount(text: str, cost_name: str, delimiter: str) -> Decimal:
    # A price is not rounded by its format, unless it is a formula's and has more decimals than a price may.
    if isinstance(text, Formatted) and "%" not in text and text.number == round(text.number, 3):
        text = Number(plain(text.number))
    text = within(text, LONGEST_SHORT)
    figure = re.sub(rf"(?i)\s*(points?|pts?\.?|{re.escape(cost_name)})$", "", text).translate(_FULL_WIDTH)
    figure = re.sub(r"(?<=\d)[\s'’](?=\d{3}(\D|$))", "", figure)
    if _EXPONENT.fullmatch(figure):
        figure = f"{Decimal(figure.replace(',', '.')):f}"
    elif not isinstance(text, Number):
        figure = _with_a_point(figure, text, delimiter)
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", figure):
        raise CellError(f"“{text[:40]}” is not a number")
    amount = Decimal(figure)
    if abs(amount) >= 10**7 or amount != round(amount, 3):
        raise CellError(f"“{text[:40]}” is not a number under 10,000,000, with at most three decimals")
    return amount


def _with_a_point(figure: str, text: str, delimiter: str) -> str:
    if one_group := re.fullmatch(r"([+-]?[1-9]\d{0,2})([.,])(\d{3})", figure):
        whole, mark, rest = one_group.groups()
        if mark == delimiter:  # Where commas part the cells, they are not the decimal mark.
            return whole + rest
        small = f"{whole}.{rest}0" if rest[-1] != "0" else f"{whole}.{rest}".rstrip("0").rstrip(".")
        raise CellError(f"“{text}” can be read in two ways; write {whole}{rest} or {small}")
    for group, decimal in (",.", ".,"):
        if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(\{group}\d{{3}})+(\{decimal}\d+)?", figure):
            return figure.replace(group, "").replace(decimal, ".")
    return figure.replace(",", ".")


def read_years(text: str) -> tuple[int, int | None]:
    """Such as "1941", "1941+", "1941–1943" or "1941-43"."""
    figures = _figures(text)
    found = re.fullmatch(
        r"(?i)(?:from )?(\d{1,5})(?:[.,]0+)?\s*(?:\+|onwards?|(?:[-–—]|to)\s*(\d{1,5})?)?", figures
    )
    if not found or not 1 <= int(found[1]) <= LATEST_YEAR:
        raise CellError(f"“{text[:40]}” is not a year, such as 1941, or two, such as 1941–1943")
    start, end = found.groups()
    until = int(start[: -len(end)] + end) if end else None
    if until is not None and until < int(start):
        raise CellError(f"“{text}” ends before it starts")
    return int(start), until


def read_names(text: str, known: Collection[str]) -> list[str]:
    """Semicolons, line ends or commas part them. A known name may have a comma in it."""
    folded = {fold(name) for name in known}
    parts = [text] if fold(text) in folded else [part.strip() for part in re.split(r"[;\n]", text)]
    return [name for part in parts for name in ([part] if fold(part) in folded else split_traits(part))]
