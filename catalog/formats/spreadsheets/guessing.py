"""Tells what a sheet is of, by its title or its file's name, and by its heads."""

import re
from itertools import accumulate
from pathlib import PurePath

from catalog.formats.names import fold
from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets import heads as words
from catalog.formats.spreadsheets.columns import KINDS, Column, Kind, by_head, columns_of, head_key
from catalog.formats.spreadsheets.grid import Row, Sheet
from catalog.formats.spreadsheets.kinds import GAME, SHEETS

_MOST_TITLE_ROWS, _MOST_TITLE_CELLS = 50, 1000  # Above the heads. Each is tried as a head of every kind.
LISTS = ("weapons", "traits", "rules", "factions")  # These may go on in Weapon 2, and so on.
_BY_HEADS_ALONE = ("models", "options", "limits", GAME)
_ORDINAL = re.compile(r"^\d(?:st|nd|rd|th)|#?\d\d?$")


def _without_note(key: str) -> str:
    return key.partition("(")[0] if key.endswith(")") else key


class Heads:
    """Those of one kind of sheet, in one game."""

    def __init__(self, pack: s.Pack, kind: Kind) -> None:
        self.kind, self.columns = kind, columns_of(pack, kind)
        self.own = by_head(self.columns)
        self.like: dict[str, Column] = {}
        for column in self.columns:
            keys = {*words.LIKE.get(column.field, ())}
            keys |= {head_key(SHEETS[kind].many)} if column.field == "name" else set()
            keys |= words.LIKE_FOR_MODELS.get(column.field, set()) if kind == "models" else set()
            self.like = dict.fromkeys(keys, column) | self.like

    def sure(self, head: str) -> Column | None:
        key = head_key(head)
        column = self.own.get(key) or self.own.get(_without_note(key))
        return None if column and column.field == "cost_each" else column

    def likely(self, head: str) -> Column | None:
        key = head_key(head)
        if column := self.like.get(key) or self.like.get(_without_note(key)):
            return column
        column = self.own.get(bare := _ORDINAL.sub("", key)) or self.like.get(bare)
        return column if column and column.field in LISTS else None

    def found_in(self, row: Row) -> set[Column]:
        cells = filter(None, set(row.cells))
        return {column for cell in cells if (column := self.sure(cell) or self.likely(cell))}

    def fit(self, row: Row) -> int:
        """How many of its columns the row has the heads of, if it has those that are needed."""
        found, sheet = self.found_in(row), SHEETS[self.kind]
        if not found:
            return 0
        fields = {column.field for column in found}
        if self.kind == GAME:
            is_enough = "is_whole" in fields
        elif self.kind == "limits":
            is_enough = bool(fields & {"categories", "units"} and fields & {"least", "most"})
        else:
            is_named = any(getattr(self.sure(cell), "field", "") == "name" for cell in row.cells if cell)
            is_named |= "name" in fields and len(found) > 1
            is_enough = (is_named if sheet.has("name") else len(found) > 1) and (
                "inside" in fields or not sheet.parents
            )
        return len(found) if is_enough else 0

    def row_in(self, sheet: Sheet) -> Row:
        """Failing any known head, the first row that is as full as any."""
        above = accumulate((len(set(row.cells)) for row in sheet.rows), initial=0)
        rows = [row for row in sheet.rows[:_MOST_TITLE_ROWS] if next(above) <= _MOST_TITLE_CELLS]
        if self.fit(best := max(rows, key=self.fit)):
            return best
        return max(rows, key=lambda row: len({cell for cell in row.cells if cell}))


def kind_named(title: str) -> Kind:
    """The last that it names: "Heavy weapon teams" are units."""
    found = re.findall(r"[^\W\d_]+", fold(title).removesuffix("template"))
    for end in range(len(found), 0, -1):
        for key in ("".join(found[max(end - 2, 0) : end]), found[end - 1]):
            for kind, sheet in SHEETS.items():
                names = {head_key(sheet.many), head_key(kind), *words.TITLES.get(kind, ())}
                if key in {*names, sheet.one} if kind in KINDS else key in names and end == len(found):
                    return kind
    return ""


def title_of(sheet: Sheet, file: str) -> str:
    return sheet.title if kind_named(sheet.title) else PurePath(file).stem


def guess_kind(known: dict[Kind, Heads], sheet: Sheet, file: str = "", is_whole: bool = False) -> Kind:
    """Blank, if it is none. The sheets of a whole game are what their titles say."""
    title = title_of(sheet, file)
    named = kind_named(title)
    fits, rows = {}, {}
    for kind in dict.fromkeys([*KINDS, *_BY_HEADS_ALONE, *filter(None, [named])]):
        rows[kind] = known[kind].row_in(sheet)
        fits[kind] = known[kind].fit(rows[kind])
    if fits[GAME]:
        return GAME
    if fits.get(named) and (is_whole or (named not in KINDS and fits[named] == max(fits.values()))):
        return named
    if not any(fits.values()):
        return ""
    if named in ("options", "limits") and not fits[named] and head_key(title) == named:
        return named  # It lacks a column, and must not pass for units.
    # Units too may have a Min and a Max.
    if len(list(filter(None, rows["limits"].cells))) > fits["limits"] and max(fits[k] for k in KINDS):
        fits["limits"] = 0
    best = max(fits, key=lambda kind: fits[kind])
    if not fits["units"] and len(known["units"].found_in(rows[best])) > fits[best] and named != best:
        return ""  # Units whose names have no known head, and not the weapons that they carry.
    if best in KINDS and fits["units"] and fits["weapons"] and rows["units"] is rows["weapons"]:
        is_weapons = _is_of_weapons(known["units"], known["weapons"], rows[best], named, title)
        return "weapons" if is_weapons else "units"
    return best


def _is_of_weapons(units: Heads, weapons: Heads, row: Row, named: Kind, title: str) -> bool:
    for_units = for_weapons = 0
    others = set()  # Columns of units, which a list of weapons may well have too.
    for cell in filter(None, row.cells):
        unit, weapon = units.sure(cell) or units.likely(cell), weapons.sure(cell) or weapons.likely(cell)
        if unit and unit.field == "weapons":
            for_units += 1
        elif unit and not weapon and unit.field not in ("stat", "count", "training"):
            others.add(unit.field)
        else:
            for_units += not weapon and bool(unit or head_key(cell) in words.UNIT_STATS)
            for_weapons += not unit and bool(weapon or head_key(cell) in words.WEAPON_STATS)
    if named == "weapons":
        is_plain = not others or len(re.findall(r"[^\W\d_]+", title)) == 1
        return for_weapons > for_units or (not for_units and is_plain)
    if weapons.fit(row) > units.fit(row):
        return True
    return named != "units" and for_weapons > 0 and not for_units and others <= {"troop_type"}
