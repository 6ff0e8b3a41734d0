"""Links a trait with a value, such as Wheels/12", to its one rule, Wheels/X"."""

import re
from collections.abc import Iterable
from functools import lru_cache

from catalog.rules.game.info import Rule, Trait

_PLACEHOLDER = re.compile(r"\bX\b")
_MEASURE = r"[\d½¼¾.,]+\S?\s+"  # A size in front of a name, as in a 3" blast.
_INCH_MARKS = str.maketrans("”“″", '"""')


def split_traits(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[;\n]|,(?!\d)(?![^()]*\))", text) if part.strip()]


@lru_cache(maxsize=4096)
def _pattern(rule_name: str) -> re.Pattern[str]:
    parts = _PLACEHOLDER.split(rule_name.translate(_INCH_MARKS), maxsplit=1)
    if len(parts) == 1:
        return re.compile(f"({_MEASURE})?{re.escape(parts[0])}", re.IGNORECASE)
    return re.compile("(.+?)".join(map(re.escape, parts)), re.IGNORECASE)


def find_trait(text: str, rules: Iterable[Rule]) -> Trait:
    spelling = text.translate(_INCH_MARKS)
    found = [(rule, match) for rule in rules if (match := _pattern(rule.name).fullmatch(spelling))]
    if not found:
        return Trait(text)
    rule, match = max(found, key=lambda pair: len(pair[0].name))
    return Trait(text, rule, (match[1] or "").strip())
