"""The small pack that one entry is read into, with its doubts."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from catalog.formats.books.entries import Doubt, Entry, SourceLine
from catalog.formats.books.guide import Guide
from catalog.formats.books.labels import Kind
from catalog.formats.books.layout.lines import Line
from catalog.formats.books.layout.tables import Row
from catalog.formats.books.values import is_scrap, mend, shape_of
from catalog.formats.books.words import Price, as_name, is_nothing, is_same, split_list, squeezed
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id
from catalog.rules import plain

_CLASSES: dict[str, Any] = {
    "factions": s.Faction,
    "troop_types": s.TroopType,
    "availabilities": s.Availability,
    "training_levels": s.TrainingLevel,
    "detachment_types": s.DetachmentType,
    "weapons": s.Weapon,
    "rules": s.Rule,
}


class Fragment:
    def __init__(self, guide: Guide, lines: Sequence[Line]) -> None:
        self.guide, self.lines = guide, lines
        self.pack = s.Pack(id="entry", name="Entry")
        self.doubts: list[Doubt] = []

    def entry(self, kind: Kind, key: str) -> Entry:
        if damaged := [line for line in self.lines if "\ufffd" in line.text]:
            self.doubt("Some of its letters could not be read.", "\ufffd", lines=damaged)
        lines = [SourceLine(text=line.printed, place=line.place) for line in self.lines]
        # Items were filled in bit by bit, so only now are they checked.
        pack = s.Pack.model_validate(self.pack.model_dump(exclude_defaults=True))
        return Entry(kind=kind, key=key, pack=pack, lines=lines, doubts=self.doubts)

    def doubt(self, message: str, printed: str = "", likely: str = "", lines: Sequence[Line] = ()) -> Doubt:
        among = lines or self.lines
        word = re.compile(
            rf"(?<![\w+]){re.escape(printed[:30])}(?![\w+])" if len(printed) < 30 else re.escape(printed[:30])
        )
        place = next((line for line in among if printed and word.search(line.text)), among[0]).place
        doubt = Doubt(message=message, place=place, printed=printed, likely=likely)
        if all(each.message != message for each in self.doubts):
            self.doubts.append(doubt)
        return doubt

    def named(self, part: str, name: str) -> Any:
        """The item of that name, as the game or the book spells it. One that is not there yet is added."""
        spelling = self.guide.known(part, name)
        if not spelling and (spelling := self.guide.near(part, name)):
            self.doubt(f"“{name}” is read as “{spelling}”, which it is close to.", name, spelling)
        spelling = (spelling or as_name(name))[: s.LONGEST_NAME]
        self.guide.learn(part, spelling)
        items = getattr(self.pack, part)
        if found := next((each for each in items if is_same(each.name, spelling)), None):
            return found
        taken = (
            self.pack.category_names()
            if part in ("troop_types", "availabilities")
            else [each.id for each in items]
        )
        items.append(_CLASSES[part](id=new_id(spelling, taken), name=spelling))
        return items[-1]

    def ids(self, part: str, names: Sequence[str]) -> list[str]:
        return [self.named(part, name).id for name in names]

    def name_of(self, part: str, key: str | None) -> str:
        return next((each.name for each in getattr(self.pack, part) if each.id == key), "")

    def weapon(self, name: str) -> str:
        weapon = self.named("weapons", name)
        if squeezed(weapon.name) not in self.guide.armed and not self.guide.is_in_game(
            "weapons", weapon.name
        ):
            self.doubt(f"{weapon.name} has no stats in these pages or in the game.", name)
        return str(weapon.id)

    def rule(self, name: str, text: str = "") -> str:
        rule = self.named("rules", name)
        rule.text = rule.text or text[: s.LONGEST_PROSE]
        return str(rule.id)

    def cost(self, price: Price) -> Decimal:
        if price.damaged:
            likely = plain(price.amount)
            self.doubt(f"The price “{price.damaged}” is read as {likely}.", price.damaged, likely)
        if price.amount and not self.pack.costs:
            self.pack.costs = [s.CostKind(name=name) for name in self.guide.costs]
            if self.guide.game.units and not self.guide.game.costs:
                self.doubt("This has a price, and the game has none so far. Taking it gives the game points.")
        return price.amount

    def set_price(self, item: s.Priced, price: Price, times: int = 1) -> None:
        item.cost = self.cost(price) * times
        item.other_costs = {name: amount * times for name, amount in price.others}

    def stats(self, row: Row, facing: str, owner: str, for_weapons: bool) -> dict[str, Any]:
        """The fields of a profile or a weapon, with its table added to the pack."""
        printed = {self.guide.stat(name) or name: value for name, value in row.stats[facing].items()}
        faced = {name for face, stats in row.stats.items() if face for name in stats} if not facing else ()
        printed = {name: value for name, value in printed.items() if value or name not in faced}
        stats, readings = {}, {}
        for name, value in printed.items():
            where = " ".join(filter(None, (f"{owner}:", facing, name)))
            column = self.guide.shapes[for_weapons, squeezed(name)]
            if column.total() < 2 and not for_weapons and re.fullmatch("[2-9][14]", value):
                column = Counter(map(shape_of, printed.values()))  # With no column to go by, its row will do.
            mended = mend(value, column, for_weapons) if value else None
            if mended and mended.likely:
                message = f"{where} “{value}” is read as {mended.likely}, since {mended.why}."
            elif mended:
                message = f"{where} “{value}” is left unknown, since {mended.why}."
            else:
                message = "" if value else f"{where} is blank, so it is left unknown."
            stats[name] = (mended.likely if mended else value)[: s.LONGEST_SHORT]
            if message:
                readings[name] = self._reading(
                    value, where, stats[name], mended.why if mended else "it is blank"
                )
                self.doubt(message, value, stats[name], row.lines[1:] or row.lines).reading = readings[name]
        if row.is_unsure:
            self.doubt(
                f"{owner}: the row does not line up with the table's head. Check each value.",
                lines=row.lines[-1:],
            )
        self._doubt_missing(row, owner, for_weapons)
        table = self._table(list(printed), for_weapons, "Facing" if facing else "Profile")
        return {
            "table": table,
            "stats": {name: value for name, value in stats.items() if value},
            "stat_readings": readings,
        }

    def _doubt_missing(self, row: Row, owner: str, for_weapons: bool) -> None:
        has = {squeezed(name) for stats in row.stats.values() for name in stats}
        tables = [
            [stat.name for stat in table.stats]
            for table in self.guide.game.tables
            if table.for_weapons == for_weapons
        ]
        lacks = [[name for name in names if squeezed(name) not in has] for names in tables]
        near = [lack for names, lack in zip(tables, lacks, strict=True) if len(lack) <= len(names) / 3]
        if near and all(near):
            self.doubt(f"{owner} has no {' or '.join(near[0])}, so that is left unknown.", lines=row.lines)

    def _reading(self, printed: str, where: str, likely: str, why: str) -> str:
        key = new_id(where, [each.id for each in self.pack.readings])
        has = f"“{printed}” for {where}" if printed else f"Nothing for {where}"
        self.pack.readings.append(
            s.Reading(id=key, source_has=has, we_use=likely or "Unknown", why=f"{why.capitalize()}.")
        )
        return key

    def _table(self, columns: list[str], for_weapons: bool, name: str) -> str:
        for table in self.pack.tables:
            if table.for_weapons == for_weapons and [stat.name for stat in table.stats] == columns:
                return table.id
        name = "Weapon" if for_weapons else name
        key = new_id(name, [table.id for table in self.pack.tables])
        stats = [s.Stat(name=column[: s.LONGEST_NAME]) for column in columns]
        self.pack.tables.append(s.StatTable(id=key, name=name, for_weapons=for_weapons, stats=stats))
        known = self.guide.stats[for_weapons]
        if known and (new := [column for column in columns if squeezed(column) not in known]):
            self.doubt(f"The game has no stat {' or '.join(new)} so far. Taking this adds it.", new[0])
        return key

    def traits(self, cells: Sequence[str], lines: Sequence[Line] = ()) -> list[str]:
        traits = []
        for trait in (part for cell in cells for part in split_list(cell, self.guide.joined, joiners="")):
            if is_nothing(trait):
                continue
            if is_scrap(trait) and not re.fullmatch(r'\d+"', trait):
                self.doubt(f"“{trait}” seems to be a scrap, and is left out.", trait, lines=lines)
            elif trait not in traits:
                traits.append(trait[: s.LONGEST_NAME])
        return traits

    def keep_as_gap(self, text: str, what: str) -> None:
        unit, gaps = self.pack.units[0], self.pack.gaps
        key = new_id(f"{unit.id} {what}", [gap.id for gap in gaps])
        gaps.append(s.Gap(id=key, text=f"{unit.name}: {text}"[: s.LONGEST_PROSE], units=[unit.id]))
        self.doubt(f"This {what} is not understood. It is kept as text, to check by hand: {text}", text)
