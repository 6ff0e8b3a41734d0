"""The bundled games and their example lists, with no database."""

from functools import cache

from catalog.formats.list_files import read_list_file
from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.files import bundled_packs
from catalog.rules import evaluate_army
from tests.shared import LISTS


@cache
def packs():
    return {pack.id: pack for pack in bundled_packs()}


@cache
def rulebook(game):
    return compile_pack(packs()[game])


def example(name):
    return read_list_file((LISTS / f"{name}.yaml").read_bytes()).army


def evaluated(army):
    """An army of a bundled game, or the name of an example."""
    army = example(army) if isinstance(army, str) else army
    return evaluate_army(rulebook(army.game), army)
