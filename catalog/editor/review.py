"""A book's entry as its review shows it: what was read, beside the lines that it came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from catalog.editor.parts import PARTS
from catalog.editor.summaries import facts_of
from catalog.formats.books.entries import Entry, SourceLine
from catalog.formats.packs import schema as s
from catalog.formats.packs.sentences import limit_sentence
from catalog.games.books import entry_of
from catalog.models import BookEntry
from catalog.rules import plain, signed


@dataclass
class StatRows:
    columns: list[str]
    rows: list[tuple[str, list[tuple[str, bool]]]]  # Each value with whether it is in doubt.


@dataclass
class Piece:
    """The item itself, or one of its models or options."""

    name: str
    facts: str
    tables: list[StatRows]


class Review:
    def __init__(self, row: BookEntry, is_accepted: bool) -> None:
        self.number, self.is_accepted = row.pk, is_accepted
        self.route, self.key = PARTS[row.part].key, row.accepted_as  # Of its page in the editor.
        self.entry: Entry = entry_of(row)
        self.pack, self.item = self.entry.pack, self.entry.item

    @property
    def lines(self) -> Iterator[list[tuple[str, bool]]]:
        """Each line in parts, with whether the part is in doubt."""
        return (list(self._marked(line)) for line in self.entry.lines)

    def _marked(self, line: SourceLine) -> Iterator[tuple[str, bool]]:
        printed = [
            doubt.printed for doubt in self.entry.doubts if doubt.printed and doubt.place == line.place
        ]
        either = "|".join(map(re.escape, sorted(printed, key=len, reverse=True))) or "(?!)"
        text = re.sub(r"^#+ |\*\*", "", re.sub(r"<br ?/?>", " ", line.text))  # Markdown is not in the book.
        parts = re.split(rf"(?i)(?<![^\W_])({either})(?![^\W_]|\+)", text)
        return ((part, bool(index % 2)) for index, part in enumerate(parts))

    @property
    def summary(self) -> Piece:
        item = self.item
        facts = [] if isinstance(item, s.Weapon) else facts_of(self.pack, item)
        tables = self._tables([item]) if isinstance(item, s.Weapon) else []
        return Piece(item.name, " · ".join(filter(None, [*facts, *self._more_of(item)])), tables)

    @property
    def models(self) -> Iterator[Piece]:
        for model in getattr(self.item, "models", ()):
            weapons = [self._weapon(each) for each in model.weapons]
            most = model.most if model.most is not None else self.item.most_models
            size = f"{model.least} to {most}" if most is not None else f"{model.least} or more"
            price = f"{plain(model.cost)} each" if model.cost is not None else ""
            facts = [price, ", ".join(weapons), *self._more_of(model)]
            name = f"{model.count or size} × {model.name}"
            yield Piece(name, " · ".join(filter(None, facts)), self._tables(model.profiles))

    @property
    def options(self) -> Iterator[Piece]:
        for option in getattr(self.item, "options", ()):
            facts = [*facts_of(self.pack, option, self.item), *self._more_of(option)]
            facts += [f"Up to {option.most}"] * (option.most > 1 and not option.adds_model)
            yield Piece(option.name, " · ".join(filter(None, facts)), [])

    @property
    def limits(self) -> list[str]:
        return [limit_sentence(self.pack, limit) for limit in self.pack.limits]

    def _names(self, part: str, keys: Any) -> str:
        return ", ".join(each.name for each in getattr(self.pack, part) if each.id in (keys or ()))

    def _weapon(self, carried: s.ModelWeapon) -> str:
        notes = ", ".join(
            filter(None, [self._names("factions", [carried.faction]), carried.mount, *carried.traits])
        )
        return self._names("weapons", [carried.weapon]) + f" ({notes})" * bool(notes)

    def _more_of(self, item: Any) -> Iterator[str]:
        """What the editor's line about an item leaves out."""
        if isinstance(item, s.Unit):
            yield self._names("training_levels", [item.training])
            yield self._names("availabilities", [item.availability])
        if isinstance(item, s.Unit | s.Option) and item.in_service:
            yield f"From {item.in_service}" + f" to {item.until}" * bool(item.until)
        if isinstance(item, s.Priced):
            yield from (f"{plain(amount)} {name}" for name, amount in item.other_costs.items())
        if isinstance(item, s.HeroType):
            yield from (f"{name} {signed(change)}" for name, change in item.stat_shifts.items())
            yield self._names("factions", item.factions) or "Every faction"
        if isinstance(item, s.SpecialOrder):
            yield self._names("detachment_types", item.detachment_types) or "Every detachment type"
            yield f"At most {item.most_per_list} per list" if item.most_per_list else ""
        if isinstance(item, s.HeroType | s.SpecialOrder):
            yield self._names("troop_types", item.troop_types)
            yield self._names("weapons", item.weapons)
        yield ", ".join(getattr(item, "traits", ()))
        yield self._names("rules", getattr(item, "rules", ()))

    def _tables(self, holders: list[Any]) -> list[StatRows]:
        tables: dict[str, StatRows] = {}
        for holder in holders:
            if table := self.pack.table_of(holder):
                rows = tables.setdefault(table.id, StatRows([stat.name for stat in table.stats], []))
                cells = [(holder.stats.get(name, "?"), name in holder.stat_readings) for name in rows.columns]
                rows.rows.append((getattr(holder, "row", ""), cells))
        return list(tables.values())
