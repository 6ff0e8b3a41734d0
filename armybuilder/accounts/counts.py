"""Numbers of things, in words."""

from collections.abc import Mapping

from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list


def counted(counts: Mapping[str, int]) -> str:
    """Such as “2 lists, 1 list in the bin and 3 entries”. Empty for nothing."""
    return str(get_text_list([_amount(count, noun) for noun, count in counts.items() if count], "and"))


def _amount(count: int, noun: str) -> str:
    word, space, rest = noun.partition(" ")
    word = word[:-1] + pluralize(count, "y,ies") if word.endswith("y") else word + pluralize(count)
    return f"{count:,} {word}{space}{rest}"
