"""Seeded packs that fill every field of the schema, with text that is hard for a spreadsheet."""

import random
from decimal import Decimal

from catalog.formats.documents import Schema
from catalog.formats.packs import schema as s
from catalog.formats.spreadsheets.kinds import shape_of

WORDS = [
    *("Pike", "pike", "Pikes", "Guard", "Sabre & Pistol", "Hose, long", "2 x Pike", "2 Pikes", "Gun (2)"),
    *("MG (hull)", "a; b", "a [b]", "(", "]", "a: b", "a = b", "Aim +1", "Bow or Sling", "W (tracked)"),
    *("None", "-", "?", "unknown", "All", "Total", "INFANTRY", "Name", "Id", "Points", "Rules", "Weapons"),
    *("=1+1", "+1", "'=1", "@a", '6"', '"', "12-Jun", "1:02", "1,200", "1.200", "007", "8.05E+01", "#N/A"),
    *("\\", "\\?", "a\\;b", "#pike", "Pike #guard", "_x000D_", "Füße", "взвод", "🙂", "*", "yes", "free"),
    "It may run. It may not shoot, unless it has stood still for a turn.",
]
IDS = ["pike", "guard", "none", "total", "a--b", "x_", "2", "007", "взвод", "name", "all", "pike-2"]
AMOUNTS = [Decimal(each) for each in ("0", "1", "5", "12.5", "1.125", "-3", "1200", "0.001", "9999999")]


class _Maker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.ids = {}  # By part, as far as they have been made.
        self.names = []  # Of stats and costs.

    def item(self, schema, field="", given=None):
        data = dict(given or {})
        if schema in (s.Unit, s.OptionSet):
            self.ids |= {"models": [], "options": []}
        for name, info in schema.model_fields.items():
            chance = 1 if info.is_required() or name == "costs" else 0.9 if schema is s.Pack else 0.5
            is_wanted = self.random.random() < chance
            if name not in (*data, "format") and is_wanted:
                data[name] = self.value(schema, name)
        if None in (data.get(name) for name, info in schema.model_fields.items() if info.is_required()):
            return None
        if (data.get("until") or 99_999) < (data.get("in_service") or 0):
            del data["until"]
        if schema in (s.Stat, s.CostKind):
            self.names.append(data["name"])
        if "id" in data:
            self.ids.setdefault(field, []).append(data["id"])
        return schema.model_validate(data)

    def value(self, schema, field):
        shape, pick = shape_of(schema, field), self.random.choice
        if shape.many is dict:
            pairs = {pick(self.names * 20 + WORDS): self.one(shape, field) for _ in range(3)}
            return {name: each for name, each in pairs.items() if each is not None}
        if not shape.many:
            is_unknown = field == "cost" and self.random.random() < 0.2
            return None if is_unknown else self.one(shape, field)
        count = self.random.randint(1, 3)
        if not issubclass(shape.holds, Schema):
            return [each for _ in range(count) if (each := self.one(shape, field)) is not None]
        # Two of a kind may not share an id, nor two stats or costs a name.
        if "id" in shape.holds.model_fields:
            given = [{"id": key} for key in self.random.sample(IDS, count)]
        elif "name" in shape.holds.model_fields:
            given = [{"name": name} for name in self.random.sample(WORDS[1:], count)]
        else:
            given = [{}] * count
        items = [item for each in given if (item := self.item(shape.holds, field, each))]
        return [item for item in items if self.is_possible(item)]

    def is_possible(self, item):
        return not isinstance(item, s.Limit) or item.least is not None or item.most is not None

    def one(self, shape, field):
        pick = self.random.choice
        if shape.refers_to == "categories":
            return pick([*self.ids.get("troop_types", ()), *self.ids.get("availabilities", ()), s.HEROES])
        if shape.refers_to:
            return pick(self.ids.get(shape.refers_to) or [None])
        if shape.choices or field == "symbol":
            return pick(shape.choices or s.SYMBOLS)
        if shape.holds is int:
            return pick([1, 41, 1941, 40_000] if field in ("in_service", "until") else [1, 2, 10, 1000])
        if shape.holds is str:
            # The last of the words, twice, is longer than a name may be.
            return pick(WORDS) + (f"\n{pick(WORDS[:-1])}" if self.random.random() < 0.1 else "")
        return pick(AMOUNTS if shape.holds is Decimal else [True, False])


def generated_pack(seed):
    """Its references hold, but it may have other mistakes, as a draft may."""
    return _Maker(seed).item(s.Pack, given={"id": "made-up"})
