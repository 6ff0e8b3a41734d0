"""Today's four games, whole: all of their data is followed, and each faction can be made legal."""

import pytest

from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.game import compile_dataset
from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.battlescribe.survey import survey
from catalog.rules import Verdict
from tests.corpus.current import made_legal
from tests.shared import current

pytestmark = pytest.mark.slow

CHAPTERS = (
    *("Black Templars", "Blood Angels", "Dark Angels", "Deathwatch", "Imperial Fists", "Iron Hands"),
    *("Raven Guard", "Salamanders", "Space Wolves", "Ultramarines", "White Scars"),
)
# docs/new-recruit.md says why the data allows these no legal list.
NEVER_LEGAL = {
    "bolt-action-3": set(),
    "wh40k-10e": set(),
    "wh40k-11e-leaders": {
        *("Chaos - Titanicus Traitoris", "Imperium - Adeptus Titanicus"),
        *(f"Imperium - Adeptus Astartes - {each}" for each in CHAPTERS),
        *("Imperium - Astra Militarum", "Xenos - Aeldari", "Xenos - Drukhari"),
    },
    "age-of-sigmar-4": {
        "Ogor Mawtribes - Beastclaw Alfrostun",
        "Ogor Mawtribes - Mawseeker Gollop",
        "Ogor Mawtribes - Meatfist Mawtribe",
        "۞ Regiments of Renown",
    },
}


@pytest.mark.parametrize("name", NEVER_LEGAL)
def test_nothing_is_unsupported_and_a_new_list_of_each_faction_is_made_legal(name):
    path = current("games", f"{name}.zip")
    (dataset,), _ = load_datasets([File(path.name, path.read_bytes())], path.name)
    assert survey(dataset).unsupported == {}

    rulebook = compile_dataset(dataset)
    mended = {faction.name: made_legal(rulebook, faction) for faction in rulebook.playable_factions}

    assert {name for name, each in mended.items() if each is None} == NEVER_LEGAL[name]
    assert {each.result.verdict for each in mended.values() if each} == {Verdict.LEGAL}
