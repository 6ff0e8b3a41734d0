"""A made-up game of a few lines, to which each test adds the units and rules that it is about."""

from collections import Counter
from functools import cache
from pathlib import Path
from textwrap import dedent

from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.files import read_pack
from catalog.rules import Army, Force, details_of, evaluate_army, flattened, offers_for, parts_of
from tests.catalog.packs.orchard import pick

HEAD = """\
format: 1
id: fen-war
name: Fen War
force_word: band
costs: [points]
factions: [{id: fenfolk, name: Fenfolk}, {id: riverfolk, name: Riverfolk}, {id: hillfolk, name: Hillfolk}]
detachment_types: [{id: band, name: Band}]
troop_types: [{id: infantry, name: Infantry}, {id: cavalry, name: Cavalry}, {id: support, name: Support}]
tables: [{id: weapon, name: Weapon, for_weapons: true, stats: [Range]}]
weapons:
  - {id: pike, name: Pike}
  - {id: sabre, name: Sabre}
  - {id: pistol, name: Pistol}
  - {id: axe, name: Axe}
  - {id: pot, name: Pot}
  - {id: gun, name: Gun, stats: {Range: "30"}}
  - {id: bow, name: Bow, stats: {Range: "18"}}
"""
GUARDS = "{id: guard, name: Guard, count: 5, weapons: [pike]}"
PICKED = "{id: guard, name: Guard, count: 0, cost: 10, weapons: [pike]}"
REEVE = "{id: reeve, name: Reeve, weapons: [sabre, pistol]}"


@cache
def _read():
    return read_pack((Path(__file__).parent / "fen-war.yaml").read_bytes())


def fen_war():
    """A whole game, with every rule that the orchard's leaves out. The test may change its copy."""
    return _read().model_copy(deep=True)


def game(text):
    return read_pack((HEAD + dedent(text)).encode())


def unit_text(models, *options, key="unit", more=""):
    """Each option is its id, and then its other fields."""
    parts = (option.partition(", ") for option in options)
    listed = ", ".join(f"{{id: {key}, name: {key.capitalize()}, {rest}}}" for key, _, rest in parts)
    return (
        f"{{id: {key}, name: {key.capitalize()}, cost: 45, models: [{models}], options: [{listed}], {more}}}"
    )


def one_unit(models, *options):
    return game(f"units: [{unit_text(models, *options)}]")


def swap(old, new):
    return f"weapons: [{{weapon: {new}, replaces: {old}}}]"


def band(*picks, faction="fenfolk"):
    return Force(faction, "band", pick("", *picks).picks)


def listed(pack, *forces, **settings):
    return evaluate_army(compile_pack(pack), Army("fen-war", forces=forces, **settings))


def taking(pack, *options, faction="fenfolk", **settings):
    return listed(pack, band(pick("unit", *options), faction=faction), **settings)


def n(count, entry, *inner):
    return pick(entry, *inner, count=count)


def carried(evaluation, place=0):
    """Each weapon on a unit's sheet, with how many of the unit's models hold it."""
    for part in parts_of(evaluation.roster.forces[0].children[place]):
        for node in part.nodes:
            weapons = (each for each in details_of(node).profiles if each.table.for_weapons)
            yield from ((weapon, part.count) for weapon in weapons)


def kit(evaluation):
    found = Counter()
    for weapon, count in carried(evaluation):
        found[weapon.id] += count
    return dict(found)


def said(evaluation):
    return [each.message for each in evaluation.problems]


def offer(holder, key):
    return next((each for each in flattened(offers_for(holder)) if each.slot.key == key), None)


def unit_of(evaluation, place=0):
    return evaluation.roster.forces[0].children[place]
