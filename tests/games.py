"""The bundled games and their example lists, with no database."""

from functools import cache

from catalog.list_files import read_list_file
from catalog.packs.compile import compile_pack
from catalog.packs.files import bundled_packs
from catalog.rules.evaluate import evaluate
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
    return evaluate(rulebook(army.game), army)
