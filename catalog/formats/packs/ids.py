"""Ids for new things, so that nobody has to type one."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import count
from unicodedata import normalize

from catalog.formats.names import fold
from catalog.formats.packs import schema as s

_LONGEST = 60  # Leaves room for a number, or for a category's prefix.


@lru_cache(maxsize=4096)
def slug_of(name: str, fallback: str = "") -> str:
    # Latin letters lose their accents. In other alphabets, the mark makes another letter.
    letters = [bare if (bare := fold(each)).isascii() else each for each in normalize("NFC", name)]
    words = re.sub(r"[^\w\s-]", "", normalize("NFKC", "".join(letters)).lower())
    return re.sub(r"[-\s]+", "-", words).strip("-_")[:_LONGEST].strip("-_") or fallback


def new_id(name: str, taken: Collection[str], fallback: str = "entry") -> str:
    slug = slug_of(name, fallback)
    return next(each for n in count(1) if (each := slug if n == 1 else f"{slug}-{n}") not in taken)


def taken_ids(pack: s.Pack, part: str) -> set[str]:
    """The ids that a new item of this part of a pack cannot have."""
    if part in ("troop_types", "availabilities"):
        return set(pack.category_names())
    if part in ("units", "special_orders"):
        return {each.id for each in (*pack.units, *pack.special_orders)}
    if part == "hero_types":
        inside = {each.id for unit in pack.units for each in (*unit.models, *unit.options)}
        inside |= {option.id for each in pack.option_sets for option in each.options}
        return inside | {hero.id for hero in pack.hero_types}
    return {each.id for each in getattr(pack, part)}
