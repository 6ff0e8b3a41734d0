"""The author's guide says what the program does."""

import re
from pathlib import Path

from ruamel.yaml import YAML

from catalog.formats.packs import schema as s
from catalog.formats.packs.files import read_pack
from catalog.formats.packs.sentences import limit_sentence
from catalog.rules import Army, Force
from tests.catalog.packs.orchard import judged, pick
from tests.catalog.spreadsheets.conftest import imported
from tests.games import packs

DOCS = Path(__file__).parents[3] / "docs"
GUIDE = "".join(
    (DOCS / f"{page}.md").read_text(encoding="utf-8") for page in ("authoring", "packs", "spreadsheets")
)


def block(language):
    return re.search(rf"(?s)```{language}\n(.*?)```", GUIDE)[1].encode()


def test_the_worked_example_gives_a_legal_list():
    army = Army(
        "club-war", forces=(Force("us-army", picks=(pick("rifle-squad", "machine-gunner"),)),), year=1942
    )
    evaluation = judged(army, read_pack(block("yaml")))
    assert (evaluation.verdict_text, evaluation.total) == ("Legal", 92)


def test_each_limit_reads_as_the_guide_says():
    pack = read_pack(block("yaml"))
    pack.force_word = "detachment"
    pack.troop_types += [s.TroopType(id=name, name=name) for name in ("Support", "Armour")]
    rows = re.findall(r"(?m)^\| (.+) \| `(\{.+\})` \|$", GUIDE)
    assert len(rows) == 7
    for sentence, fields in rows:
        assert limit_sentence(pack, s.Limit(**YAML(typ="safe").load(fields))) == sentence


def test_the_spreadsheet_imports_into_world_at_war():
    _, squad, car = imported(block("csv"), packs()["world-at-war"]).units
    assert (squad.cost, car.until, [each.mount for each in car.models[0].weapons]) == (80, 1943, ["hull"] * 2)
