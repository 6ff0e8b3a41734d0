"""Lists as players paste them, and real rosters through our own texts."""

import json

import pytest

from catalog.formats.list_texts.results import Outcome
from catalog.formats.list_texts.writing import CHAT_MESSAGE, write_long, write_short
from catalog.rules import Code, evaluate_army
from tests.catalog.list_texts.reading import DAMAGE, essence, read
from tests.corpus.data import bench, rulebooks
from tests.shared import corpus, current

pytestmark = pytest.mark.slow

# The two things that one of the texts itself leaves open.
PROBLEMS = {"010.txt": 2}


@pytest.mark.parametrize("place", range(13))
def test_a_real_text_comes_to_its_total_however_a_chat_has_treated_it(place):
    line = json.loads(current("texts", "index.jsonl").read_text(encoding="utf-8").splitlines()[place])
    (rulebook,) = rulebooks(current("texts", line["data"]))
    text = current("texts", line["text"]).read_text(encoding="utf-8")

    found, evaluation = read(text, rulebook)

    assert evaluation.total == found.stated_total == line["total"]
    assert [each.text for each in found.lines if each.outcome is Outcome.UNMATCHED] == []
    assert len(found.lines) == sum(bool(row.strip()) for row in text.split("\n"))
    assert len(evaluation.problems) == PROBLEMS.get(line["text"], 0)
    short = write_short(evaluation)
    assert len(short) <= CHAT_MESSAGE
    assert essence(read(short, rulebook)[1]) == essence(evaluation)
    for name in sorted(DAMAGE)[place % 3 :: 3]:
        again = read(DAMAGE[name](text), rulebook)[1]
        codes = {each.code for each in again.findings} & {Code.UNKNOWN_ENTRY, Code.STORED_TOTAL}
        assert (name, again.total, codes) == (name, line["total"], set())


@pytest.mark.parametrize("name", ["boltaction", "konflikt47", "marines"])
def test_a_benchmark_roster_fits_a_chat_message_and_reads_back_the_same(name):
    corpus()
    evaluation = evaluate_army(*bench(name))

    assert len(write_short(evaluation)) <= CHAT_MESSAGE
    for write in (write_short, write_long):
        assert essence(read(write(evaluation), evaluation.rulebook)[1]) == essence(evaluation)
