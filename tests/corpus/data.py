"""The community games and rosters, loaded as the product loads them."""

import io
import json
import zipfile
from functools import cache, lru_cache

from lxml import etree

from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.game import compile_dataset
from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.battlescribe.roster_reader import read_roster
from tests.shared import CORPUS, corpus


@lru_cache(maxsize=3)
def rulebooks(path):
    datasets, _ = load_datasets([File(path.name, path.read_bytes())], path.name)
    return [compile_dataset(dataset) for dataset in datasets]


def game(name):
    return rulebooks(CORPUS / "games" / f"{name}.zip")[0]


def game_paths():
    return sorted((CORPUS / "games").glob("*.zip"))


def bench_names():
    return sorted(path.stem for path in (CORPUS / "bench").glob("*.ros"))


def opened(roster_path, data_path):
    """A roster's rulebook, and its army."""
    roster = read_roster(roster_path.read_bytes())
    rulebook = next(each for each in rulebooks(data_path) if each.system_id == roster.system_id)
    return rulebook, roster.army(rulebook)


def bench(name):
    return opened(CORPUS / "bench" / f"{name}.ros", CORPUS / "bench" / f"{name}.zip")


def roster_index():
    """Sorted by data, so that each game is compiled once."""
    lines = (CORPUS / "rosters" / "index.jsonl").read_text(encoding="utf-8").splitlines()
    return sorted(map(json.loads, lines), key=lambda line: line["data"])


@cache
def roster_schema():
    text = corpus("Catalogue-2.03.xsd").read_bytes().replace(b"catalogueSchema", b"rosterSchema")
    return etree.XMLSchema(etree.fromstring(text))


def assert_valid_rosz(data, is_new_recruit=False):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        (name,) = archive.namelist()
        root = etree.fromstring(archive.read(name))
    if is_new_recruit:
        etree.strip_attributes(root, "from")
    roster_schema().assertValid(root)
