"""A made-up game, and a short way to write lists for it."""

from functools import cache
from pathlib import Path

from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.files import read_pack
from catalog.rules import Army, Force, Pick, evaluate_army

ORCHARD = (Path(__file__).parent / "orchard-war.yaml").read_bytes()


@cache
def _read():
    return read_pack(ORCHARD)


def orchard():
    """A copy that the test may change."""
    return _read().model_copy(deep=True)


def pick(entry, *inner, count=1):
    return Pick(entry, count, tuple(pick(each) if isinstance(each, str) else each for each in inner))


def patrol(*picks, faction="gnomes", type="foot"):
    return Force(faction, type, pick("", *picks).picks)


def army(*parts, year=1904, **settings):
    forces = parts if parts and isinstance(parts[0], Force) else (patrol(*parts),)
    return Army("orchard-war", forces=forces, year=year, **settings)


def judged(army, pack=None):
    return evaluate_army(compile_pack(pack or orchard()), army)


def problems(evaluation):
    return [(finding.code.value, finding.message) for finding in evaluation.problems]
