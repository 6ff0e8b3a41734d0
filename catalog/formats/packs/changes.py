"""What differs between two packs, in an author's words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import takewhile
from typing import Any, Literal

from pydantic import BaseModel

from catalog.formats.packs import schema as s
from catalog.formats.packs.references import REFERENCES, walk
from catalog.formats.packs.renames import Renames, followed, renamed_costs, renamed_stats
from catalog.formats.packs.sentences import limit_sentence
from catalog.rules import plain

_WORDS = {
    "in_service": "In Service from",
    "until": "In Service until",
    "least": "minimum",
    "most": "maximum",
    "has_years": "In Service years",
    "default_year": "usual year",
    "stat_shifts": "change to",
    "stat_values": "new value of",
    "stat_readings": "reading of",
    "other_costs": "cost in",
    "stats": "",
}
_KINDS: dict[type, str] = {
    s.UnitModel: "model",
    s.CostKind: "cost",
    s.Stat: "stat column",
    s.StatTable: "stat table",
    s.ScenarioRole: "role",
    s.TrainingLevel: "training level",
    s.Gap: "rule to check by hand",
    s.HeroType: "hero type",
    s.SpecialOrder: "special order",
    s.OptionSet: "set of options",
}
_KNOWN_BY: dict[type, str] = {s.Alliance: "faction", s.SharedOptions: "option_set", s.WeaponChange: "weapon"}
_LONGEST_QUOTE = 80
_AROUND = 4  # Words.


@dataclass(frozen=True)
class Change:
    verb: Literal["Added", "Removed", "Changed"]
    subject: str
    details: tuple[str, ...] = ()


def find_changes(old: s.Pack, new: s.Pack) -> list[Change]:
    was = _Wording(old)
    was.costs = renamed_costs(old, new)
    was.stats = {for_weapons: renamed_stats(old, new, for_weapons) for for_weapons in (False, True)}
    return list(_changes(was, _Wording(new), old, new, "The game", ""))


class _Wording:
    def __init__(self, pack: s.Pack) -> None:
        self.pack = pack
        self.names = {
            (path[-2], item.id): item.name for path, item in walk(pack) if isinstance(item, s.Named)
        }
        self.names |= {("categories", key): name for key, name in pack.category_names().items()}
        self.costs: Renames = {}
        self.stats: dict[bool, Renames] = {False: {}, True: {}}

    def renames(self, item: Any, field: str) -> Renames:
        """What the names in this field have become. A renaming is one change, and not one for each value."""
        if field in ("costs", "other_costs"):
            return self.costs
        return self.stats[isinstance(item, s.Weapon | s.WeaponChange) or getattr(item, "for_weapons", False)]

    def title(self, item: Any) -> str:
        if isinstance(item, s.Limit):
            return f"{limit_sentence(self.pack, item)} (limit)"
        if isinstance(item, s.Profile):
            return f"{item.row or self.value('table', item.table)} stats"
        if isinstance(item, s.Alliance):
            return f"Allies of {self.value('faction', item.faction)}"
        if isinstance(item, s.SharedOptions):
            return f"{self.value('option_set', item.option_set)} (shared options)"
        if isinstance(item, s.WeaponChange):
            return f"change to {self.value('weapon', item.weapon)}"
        name = getattr(item, "name", None) or getattr(item, "we_use", None) or item.text
        kinds = {**_KINDS, s.TroopType: self.pack.type_word, s.DetachmentType: f"{self.pack.force_word} type"}
        if isinstance(item, s.Rule) and item.general:
            return f"{name} (general rule)"
        return f"{name} ({kinds.get(type(item), type(item).__name__.lower())})"

    def value(self, field: str, value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(self.value(field, each) for each in value) or "none"
        if isinstance(value, s.ModelWeapon):
            notes = [value.mount, *value.traits, value.faction and self.value("faction", value.faction)]
            if replaces := getattr(value, "replaces", None):
                notes.append(f"for {self.value('weapon', replaces)}")
            said = ", ".join(filter(None, notes))
            return self.value("weapon", value.weapon) + (f" ({said})" if said else "")
        if isinstance(value, bool):
            return "yes" if value else "no"
        if value is None or value == "":
            return "blank"
        if isinstance(value, Decimal):
            return plain(value)
        return self.names.get((REFERENCES.get(field, ""), value), str(value))


def _keyed(items: list[Any], renames: Renames) -> dict[Any, Any]:
    seen: Counter[Any] = Counter()
    keyed = {}
    for item in items:
        if isinstance(item, s.Profile):
            key: Any = (item.table, item.row)
        elif isinstance(item, s.CostKind | s.Stat):
            key = renames.get(item.name.casefold(), item.name).casefold()
        elif field := _KNOWN_BY.get(type(item)):
            key = getattr(item, field)
        else:
            key = getattr(item, "id", None) or getattr(item, "name", None) or item.model_dump_json()
        seen[key] += 1
        keyed[key, seen[key]] = item
    return keyed


def _changes(was: _Wording, now: _Wording, old: Any, new: Any, title: str, within: str) -> Iterator[Change]:
    details: list[str] = []
    inner: list[Change] = []
    for field, after in new:
        before, word = getattr(old, field), _WORDS.get(field, field.replace("_", " "))
        if before == after:
            continue
        sample = [*before, *after][0] if isinstance(after, list) else None
        if isinstance(sample, BaseModel) and not isinstance(sample, s.ModelWeapon):
            olds, news = _keyed(before, was.renames(old, field)), _keyed(after, {})
            for key, item in news.items():
                name = within + now.title(item)
                if key in olds:
                    inside = f"{within}{getattr(item, 'name', '')}: "
                    inner += _changes(was, now, olds[key], item, name, inside)
                else:
                    inner.append(Change("Added", name))
            inner += [Change("Removed", within + was.title(olds[key])) for key in olds if key not in news]
            if [key for key in olds if key in news] != [key for key in news if key in olds]:
                details.append(f"the order of its {word or 'stats'}")
        elif isinstance(after, dict):
            before = followed(before, was.renames(old, field))
            for name in dict.fromkeys([*after, *before]):
                if before.get(name) != after.get(name):
                    values = was.value("", before.get(name)), now.value("", after.get(name))
                    details.append(f"{word} {name}: {' → '.join(values)}".strip())
        else:
            values = was.value(field, before), now.value(field, after)
            is_prose = isinstance(sample or after, str) and max(map(len, values)) > _LONGEST_QUOTE
            details.append(f"{word}: {' → '.join(_where_they_differ(*values) if is_prose else values)}")
    if details:
        yield Change("Changed", title, tuple(details))
    yield from inner


def _where_they_differ(*texts: str) -> list[str]:
    """Each text from its first changed word to its last, with a few around them."""
    words = [text.split() for text in texts]
    start = _alike(*words)
    end = _alike(*(each[start:][::-1] for each in words))
    start, end = max(start - _AROUND, 0), max(end - _AROUND, 0)
    return [" ".join(["…"][:start] + each[start : len(each) - end] + ["…"][:end]) for each in words]


def _alike(*texts: list[str]) -> int:
    """How many words they all begin with."""
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*texts, strict=False))))
