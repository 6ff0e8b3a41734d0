"""The skeleton of a game that is started from nothing."""

from collections.abc import Sequence

from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id, slug_of


def starter_pack(
    game_id: str,
    name: str,
    cost: str = "points",
    has_years: bool = False,
    factions: Sequence[str] = (),
    troop_types: Sequence[str] = (),
    stats: Sequence[str] = (),
    weapon_stats: Sequence[str] = (),
) -> s.Pack:
    pack = s.Pack(
        id=game_id,
        name=name,
        has_years=has_years,
        costs=[s.CostKind(name=cost)] if cost else [],
        detachment_types=[s.DetachmentType(id="detachment", name="Detachment")],
        tables=[
            s.StatTable(id="profile", name="Profile", stats=[s.Stat(name=each) for each in stats]),
            s.StatTable(
                id="weapon",
                name="Weapon",
                for_weapons=True,
                stats=[s.Stat(name=each) for each in weapon_stats],
            ),
        ],
    )
    for faction in factions:
        pack.factions.append(s.Faction(id=new_id(faction, [each.id for each in pack.factions]), name=faction))
    for troop_type in troop_types:
        pack.troop_types.append(new_troop_type(pack, troop_type))
    return pack


def new_troop_type(pack: s.Pack, name: str) -> s.TroopType:
    symbol = slug_of(name) if slug_of(name) in s.SYMBOLS else ""
    return s.TroopType(id=new_id(name, pack.category_names()), name=name, symbol=symbol)
