"""Reading each real pasted list with its game warm, and the length of its short text."""

import json
import statistics
import time

from catalog.formats.list_texts.matching import match_text
from catalog.formats.list_texts.outline import read_text
from catalog.formats.list_texts.writing import write_short
from catalog.rules import evaluate_army
from tests.benchmarks.timing import ms
from tests.corpus.data import rulebooks
from tests.shared import CURRENT


def run():
    index = CURRENT / "texts" / "index.jsonl"
    for line in map(json.loads, index.read_text(encoding="utf-8").splitlines() if index.exists() else ()):
        (rulebook,) = rulebooks(index.parent / line["data"])
        data, taken = (index.parent / line["text"]).read_bytes(), []
        for _ in range(6):
            start = time.process_time()
            evaluation = evaluate_army(rulebook, match_text(read_text(data), rulebook).army)
            taken.append(time.process_time() - start)
        print(
            f"{line['text']} first {ms(taken[0])}, warm {ms(statistics.median(taken[1:]))} of CPU, "
            f"total {evaluation.total} of {line['total']}, short {len(write_short(evaluation))} characters"
        )
