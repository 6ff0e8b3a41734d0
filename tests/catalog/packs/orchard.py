"""A made-up game, and a short way to write lists for it."""

from pathlib import Path

from catalog.packs.files import read_pack
from catalog.rules.army import Army, Force, Pick

ORCHARD = (Path(__file__).parent / "orchard-war.yaml").read_bytes()


def orchard():
    return read_pack(ORCHARD)


def pick(entry, *inner, count=1):
    return Pick(entry, count, tuple(pick(each) if isinstance(each, str) else each for each in inner))


def patrol(*picks, faction="gnomes", type="foot"):
    return Force(faction, type, pick("", *picks).picks)


def army(*parts, year=1904, **settings):
    forces = parts if parts and isinstance(parts[0], Force) else (patrol(*parts),)
    return Army("orchard-war", forces=forces, year=year, **settings)
