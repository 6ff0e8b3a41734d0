"""Every real roster through our own texts, and with all its ids gone: `python -m tests.corpus.texts`."""

import json
from collections import Counter

from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.list_texts.rosters import match_by_name
from catalog.formats.list_texts.writing import CHAT_MESSAGE, write_long, write_short
from catalog.rules import evaluate_army
from tests.catalog.list_texts.reading import essence, read
from tests.corpus.data import opened
from tests.shared import CORPUS, CURRENT


def main():
    counts, too_long = Counter(), []
    for folder in (CURRENT / "rosters", CORPUS / "rosters"):
        lines = map(json.loads, (folder / "index.jsonl").read_text(encoding="utf-8").splitlines())
        for line in sorted(lines, key=lambda line: line["data"]):
            rulebook, army = opened(folder / line["roster"], folder / line["data"])
            evaluation = evaluate_army(rulebook, army)
            counts["rosters"] += 1
            for write in (write_short, write_long):
                again = read(write(evaluation), rulebook)[1]
                counts[f"the same after {write.__name__}"] += essence(again) == essence(evaluation)
            if len(write_short(evaluation)) > CHAT_MESSAGE:
                too_long.append(int(evaluation.total))
            named = without_ids(folder / line["roster"], rulebook)
            counts["with no ids, the same total"] += named.total == evaluation.total
            counts["with no ids, the same verdict"] += named.verdict == evaluation.verdict
    print(*(f"{count} {what}" for what, count in counts.items()), sep="\n")
    print(f"Totals of those too long for one message: {sorted(too_long)}")


def without_ids(path, rulebook):
    roster = read_roster(path.read_bytes())
    for place, element in enumerate(roster.root.iter("selection", "force")):
        element.set("entryId", f"gone-{place}")
    army = roster.army(rulebook)
    found = match_by_name(rulebook, army)
    return evaluate_army(rulebook, found.army if found else army)


if __name__ == "__main__":
    main()
