"""A player's roster, read and exported again, still has all that other tools read in it."""

import json

import pytest

from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.battlescribe.roster_writer import write_rosz
from catalog.rules import evaluate_army
from tests.corpus.data import assert_valid_rosz, opened
from tests.corpus.exports import lost
from tests.shared import corpus, current

pytestmark = pytest.mark.slow

# What a roster stores that its own data does not give for that list, by name.
STALE = {
    corpus: {
        "010.ros": {"The Sword of Asur"},  # The data has a strength of +2, and no modifier on it.
        "017.ros": {"Technomancer"},  # It has the cloak that sets its move to 10".
        # The data hides each of these in a list that lacks some pick, and the list lacks it.
        "096.ros": {"Terror Troops"},
        "100.rosz": {"Radical"},
        "110.rosz": {"Fireball"},
        "131.ros": {"2", "Outflank", "Scout"},
        "136.ros": {"Astral Blast"},
        "147.ros": {"Terror Troops"},
        "152.ros": {"Favoured of Ynnead"},
        "163.ros": {"Favoured of Ynnead"},
        # The data does not give the selection this category.
        "107.rosz": {"Allies"},
        "114.rosz": {"Allies"},
        "121.ros": {"Other"},
        "154.ros": {"Other"},
    },
    current: {},
}


@pytest.mark.parametrize("shared", [corpus, current], ids=lambda shared: shared.__name__)
def test_an_export_of_a_real_roster_loses_nothing_that_other_tools_read(shared):
    folder = shared("rosters")
    lines = [json.loads(line) for line in (folder / "index.jsonl").read_text(encoding="utf-8").splitlines()]
    losses = {}
    for line in sorted(lines, key=lambda line: line["data"]):
        rulebook, army = opened(folder / line["roster"], folder / line["data"])
        exported = write_rosz(evaluate_army(rulebook, army))
        assert_valid_rosz(exported, rulebook.is_new_recruit)
        assert read_roster(exported).army(rulebook) == army, line["roster"]
        details = (detail for _, _, detail in lost((folder / line["roster"]).read_bytes(), exported))
        if names := {detail[0] if isinstance(detail, tuple) else detail for detail in details}:
            losses[line["roster"]] = names
    assert lines
    assert losses == STALE[shared]
