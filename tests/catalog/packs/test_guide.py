"""The author's guide says what the program does."""

import re
from pathlib import Path

from ruamel.yaml import YAML

from catalog.formats.packs import schema as s
from catalog.formats.packs.files import read_pack
from catalog.formats.packs.sentences import alliance_sentence, limit_sentence
from catalog.rules import Army, Force
from tests.catalog.packs.fen import GUARDS, REEVE, game, unit_text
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
    pack.troop_types += [s.TroopType(id=name, name=name) for name in ("Support", "Armour", "Cavalry")]
    rows = re.findall(r"(?m)^\| ([^“\n]+) \| `(\{.+\})` \|$", GUIDE)
    assert len(rows) == 9
    for sentence, fields in rows:
        assert limit_sentence(pack, s.Limit(**YAML(typ="safe").load(fields))) == sentence


def test_the_examples_of_what_books_say_make_one_game():
    page = (DOCS / "packs.md").read_text(encoding="utf-8")
    sets, alliances = re.findall(r"(?s)```yaml\n((?:option_sets|alliances):.*?)```", page)
    options = re.findall(r"(?m)^\| “.+” \| `\{(.+)\}` \|$", page)
    assert len(options) == 7
    unit = unit_text(
        f"{GUARDS}, {REEVE}", *(f"o{n}, {each}" for n, each in enumerate(options)), "bow, weapons: [bow]"
    )
    pack = game(f"{sets}  - {unit}\n{alliances}")
    assert alliance_sentence(pack, pack.alliances[0]) in page.replace("\n", " ")


def test_the_spreadsheet_imports_into_world_at_war():
    _, squad, car = imported(block("csv"), packs()["world-at-war"]).units
    assert (squad.cost, car.until, [each.mount for each in car.models[0].weapons]) == (80, 1943, ["hull"] * 2)
