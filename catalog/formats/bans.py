"""Finds what an event may ban, by its name or its id."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

from catalog.formats.names import fold
from catalog.rules import Rulebook, Sort, Thing, ban_key

_SORTS = {sort: place for place, sort in enumerate(Sort)}
_LONGEST_SEARCH = 200


def thing_called(rulebook: Rulebook, banned: str) -> Thing | None:
    """What a ban's id names, if the game has it."""
    return rulebook.things.get(ban_key(banned))


def search_things(rulebook: Rulebook, words: str, most: int = 30) -> list[Thing]:
    """Those whose names have all the words, best first, or failing that those with a name that is near."""
    typed = " ".join(fold(words[:_LONGEST_SEARCH]).split())
    named = [(fold(each.name), each) for each in rulebook.things.values() if each.sort is not Sort.EXACT]
    parts = typed.split()
    found = [(name, each) for name, each in named if all(part in name for part in parts)]
    if exact := thing_called(rulebook, typed):
        found = [(typed, exact), *(each for each in found if each[1] is not exact)]
    if not found:
        # A word may be of the unit or faction that has it, as in "sergeant pistol".
        some = ((name, each) for name, each in named if any(part in name for part in parts))
        found = [(name, each) for name, each in some if all(p in f"{name} {fold(each.where)}" for p in parts)]
    if not found:
        return _near(typed, named, most)
    found.sort(key=lambda each: (each[0] != typed, _SORTS[each[1].sort], not each[0].startswith(typed), each))
    return [each for _, each in found[:most]]


def _near(typed: str, named: Iterable[tuple[str, Thing]], most: int) -> list[Thing]:
    spelt: dict[str, list[Thing]] = {}
    for name, thing in named:
        for text in (name, thing.id.casefold()):
            spelt.setdefault(text, []).append(thing)
    near = process.extract(typed, list(spelt), scorer=fuzz.ratio, limit=most, score_cutoff=70)
    things = (each for text, _, _ in near for each in sorted(spelt[text], key=lambda each: _SORTS[each.sort]))
    return list(dict.fromkeys(things))[:most]
