"""Turns a unit that a player wrote into a list into a part of a pack."""

from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id, taken_ids
from catalog.formats.packs.starter import new_troop_type
from catalog.rules import WriteIn, WriteInWeapon, by_row, plain, split_traits


def add_write_in(pack: s.Pack, written: WriteIn, faction_key: str) -> s.Unit:
    """Adds the unit, and any weapon, type or stat column that it needs. Nothing typed is dropped.

    Where the pack has just this unit already, that one is returned.
    """
    columns = [stat.name for table in pack.tables if not table.for_weapons for stat in table.stats]
    profiles = [
        s.Profile(table=table, row=row, stats=stats)
        for row, typed in by_row(written.stats, columns).items()
        for table, stats in _rows(pack, typed, for_weapons=False).items()
    ]
    model = s.UnitModel(
        id=new_id(written.name, (), "model"),
        name=written.name,
        count=written.models,
        profiles=profiles,
        weapons=[s.ModelWeapon(weapon=_weapon(pack, weapon)) for weapon in written.weapons],
    )
    unit = s.Unit(
        id=new_id(written.name, taken_ids(pack, "units"), "unit"),
        name=written.name,
        cost=written.cost if pack.costs else None,
        in_service=written.year,
        factions=[
            each.id for each in pack.factions if faction_key.casefold() in (each.id, each.name.casefold())
        ],
        troop_type=_troop_type(pack, written.category),
        text=written.text
        if pack.costs or not written.cost
        else f"{written.text}\nCost: {plain(written.cost)}",
        source="Entered by the player",
        models=[model],
    )
    for known in pack.units:
        if known == unit.model_copy(update={"id": known.id}):
            return known
    pack.units.append(unit)
    return unit


def _troop_type(pack: s.Pack, key: str) -> str | None:
    for each in pack.troop_types:
        if key.casefold() in (each.id, each.name.casefold()):
            return each.id
    if not key:
        return None
    pack.troop_types.append(new_troop_type(pack, key))
    return pack.troop_types[-1].id


def _weapon(pack: s.Pack, written: WriteInWeapon) -> str:
    stats = {name.casefold(): value for name, value in written.stats.items() if value}
    traits = split_traits(written.traits)
    for known in pack.weapons:
        has = {name.casefold(): value for name, value in known.stats.items()}
        agrees = stats.items() <= has.items() and set(traits) <= set(known.traits)
        if agrees and known.name.casefold() == written.name.casefold():
            return known.id
    rows = _rows(pack, dict(written.stats), for_weapons=True)
    table, values = next(iter(rows.items()), (None, {}))
    key = new_id(written.name, taken_ids(pack, "weapons"), "weapon")
    pack.weapons.append(s.Weapon(id=key, name=written.name, table=table, stats=values, traits=traits))
    return key


def _rows(pack: s.Pack, stats: dict[str, str], for_weapons: bool) -> dict[str, dict[str, str]]:
    """The stats by table. A weapon has one row, and a model one in each table that its stats touch."""
    left = {name.casefold(): (name, value) for name, value in stats.items() if name and value}
    if not left:
        return {}
    tables = [table for table in pack.tables if table.for_weapons == for_weapons]
    if not tables:
        name = "Weapon" if for_weapons else "Profile"
        tables = [s.StatTable(id=new_id(name, taken_ids(pack, "tables")), name=name, for_weapons=for_weapons)]
        pack.tables += tables
    tables.sort(key=lambda table: -sum(stat.name.casefold() in left for stat in table.stats))
    rows: dict[str, dict[str, str]] = {}
    for table in tables[:1] if for_weapons else tables:
        for stat in table.stats:
            if typed := left.pop(stat.name.casefold(), None):
                rows.setdefault(table.id, {})[stat.name] = typed[1]
    for name, value in left.values():
        tables[0].stats.append(s.Stat(name=name))
        rows.setdefault(tables[0].id, {})[name] = value
    return rows
